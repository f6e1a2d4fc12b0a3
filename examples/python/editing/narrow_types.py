"""Makes a weight of a type that numpy lacks. The library converts it, so no ml_dtypes is needed."""

import numpy as np

import onnxsurg

model = onnxsurg.Model(opset=21)
x = model.graph.add_input("x", "bfloat16", ["batch", 4])
model.graph.add_output(model.graph.op.MatMul(x, np.full((4, 2), 0.5)), "y")
model.save("out.onnx")
