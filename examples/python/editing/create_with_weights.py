"""An array becomes a weight, of the element type that the op needs."""

import numpy as np

import onnxsurg

model = onnxsurg.Model(opset=17)
image = model.graph.add_input("image", "float32", ["batch", 3, 8, 8])
model.graph.add_output(model.graph.op.Conv(image, np.ones((4, 3, 3, 3)), strides=[2, 2]), "maps")
model.save("out.onnx")
