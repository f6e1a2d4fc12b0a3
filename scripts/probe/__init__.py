"""Measures what a runtime accepts, and writes it as a target file. See docs/runtimes.md."""
