"""Writes the tables that come from the pinned onnx and onnxruntime packages.

Run `python -m scripts.generate` in the repository's root. A generator is a module whose
`generate()` returns the content of each of its files, by path from that root.
"""
