"""Turns an Add into an Elu, adds a node after it, and drops the input that is left unused."""

import onnxsurg

model = onnxsurg.load("net.onnxtxt")
node = model.node("shift")
node.inputs.remove("offset")
node.op = "Elu"
node.attributes["alpha"] = 0.5
node.output.insert_after(model.graph.op.Softmax)
model.prune(inputs=True)
model.save("out.onnx")
