"""Keeps only what lies between two tensors."""

import onnxsurg

model = onnxsurg.load("net.onnxtxt")
model.inputs = ["scaled"]
model.outputs = ["bounded"]
model.prune()
model.save("out.onnx")
