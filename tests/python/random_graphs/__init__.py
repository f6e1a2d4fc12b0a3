"""Seeded random models, and the comparison of a command's result with the original."""
