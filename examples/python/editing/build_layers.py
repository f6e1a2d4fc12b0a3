"""A layer is a plain function of tensors. Each op takes the form of the model's opset."""

import numpy as np

import onnxsurg

model = onnxsurg.Model(opset=11)
op = model.graph.op
rng = np.random.default_rng(0)


def dense(x: onnxsurg.Tensor, inputs: int, outputs: int) -> onnxsurg.Tensor:
    return op.Relu(op.Gemm(x, rng.normal(size=(outputs, inputs)), np.ones(outputs), transB=1))


features = model.graph.add_input("features", "float32", ["batch", 16])
hidden = dense(dense(features, 16, 32), 32, 8)
model.graph.add_output(op.ReduceSum(op.Mul(hidden, 0.5), axes=[1]), "total")
model.save("out.onnx")
