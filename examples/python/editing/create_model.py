"""Builds a model from nothing. The output's type and shape are inferred."""

import onnxsurg

model = onnxsurg.Model(opset=17)
image = model.graph.add_input("image", "float32", ["batch", 3, 8, 8])
model.graph.add_output(model.graph.op.GlobalLpPool(image, p=2), "norms")
model.save("out.onnx")
