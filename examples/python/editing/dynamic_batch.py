"""Frees the batch size by hand. onnxsurg.dynamic_batch() does it for any model, with checks."""

import onnxsurg

model = onnxsurg.load("net.onnxtxt")
for tensor in model.inputs + model.outputs:
    tensor.shape = ("batch", *tensor.shape[1:])
model.node("flatten").inputs[1].value = [-1, 4]
model.save("out.onnx")
