"""The cases of the repairs and the opset steps. Each module has a list CASES."""
