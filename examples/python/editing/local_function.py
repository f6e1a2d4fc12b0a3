"""Defines a local function with two attributes, and calls it for each layer."""

import numpy as np

import onnxsurg
from onnxsurg import AttributeKind, Reference

model = onnxsurg.Model(opset=18)

block = model.add_function("example", "GatedBlock")
block.add_parameter("weights")
block.defaults["slope"] = 0.1
x = block.add_input("x")
mixed = block.op.MatMul(x, block.op.Constant(value=Reference("weights", AttributeKind.TENSOR)))
gate = block.op.LeakyRelu(mixed, alpha=Reference("slope", AttributeKind.FLOAT))
block.add_output(block.op.Add(x, block.op.Div(gate, 2)), "y")

rng = np.random.default_rng(0)
tokens = model.graph.add_input("tokens", "float32", ["batch", "length", 4])
for _ in range(3):
    weights = rng.normal(size=(4, 4)).astype(np.float32)
    tokens = model.graph.op.GatedBlock(tokens, domain="example", weights=weights)
model.graph.add_output(tokens, "encoded")
model.save("out.onnx")
