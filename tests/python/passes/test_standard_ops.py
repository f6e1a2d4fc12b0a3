"""simplify --enable standard_ops, on what onnxruntime's own optimiser saves."""

from pathlib import Path

import onnx
import onnxruntime

from support import assert_equivalent, parse, run, write
from support.rewrites import noise

BLOCK = """g (float[N,S,8] x) => (float[N,S,8] y) <float half = {0.5}> {
    a = com.microsoft.Attention<num_heads = 2>(x, qkv, biases)
    m = MatMul(a, w)  s = Mul(m, half)  g = Sigmoid(s)  y = Mul(s, g)
}"""


def test_an_optimised_model_gets_standard_ops_again():
    header = '<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>'
    weights = {"qkv": noise(8, 24), "biases": noise(24), "w": noise(8, 8)}
    model = parse(header + BLOCK, weights=weights)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = "fused.onnx"
    onnxruntime.InferenceSession(write(model), options)
    assert {node.domain for node in onnx.load("fused.onnx").graph.node} == {"com.microsoft"}

    run("simplify", "fused.onnx", "out.onnx", "--enable", "standard_ops")
    assert [each.domain for each in onnx.load("out.onnx").opset_import] == [""]
    assert_equivalent(model, Path("out.onnx"))
