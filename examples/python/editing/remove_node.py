"""Removes a node by letting its readers read its input."""

import onnxsurg

model = onnxsurg.load("net.onnxtxt")
for node in model.nodes:
    if node.op == "Dropout":
        node.output.replace_with(node.inputs[0])
model.save("out.onnx")
