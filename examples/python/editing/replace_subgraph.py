"""Replaces a Min and a Max by one Clip. What is left unused goes."""

import onnxsurg

model = onnxsurg.load("net.onnxtxt")
model.tensor("bounded").replace_with(model.graph.op.Clip("scaled", min=0, max=6))
model.save("out.onnx")
