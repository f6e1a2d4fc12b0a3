import numpy as np
import pytest

from support import parse, run, run_json, write

NETWORK = parse(
    """g (float[batch,3,height,width] image, float[2] gain = {1, 1}) => (float[?,?] y) {
        a = Conv <strides = [2, 2]> (image, w)
        b = Relu(a)
        c = ReduceMean <axes = [2, 3], keepdims = 0> (b)
        d = Relu(c)
        y = Gemm <transB = 1> (d, v)
    }""",
    weights={"w": np.ones((8, 3, 2, 2), np.float32), "v": np.ones((10, 8), np.float32)},
)


def test_figures():
    info = run_json("info", write(NETWORK), "--input-shape", "image:2,3,16,16", "--top", 2)
    assert (info["parameters"], info["weight_bytes"]) == (178, 712)
    assert info["multiply_adds"] == 2 * 8 * 8 * 8 * 12 + 2 * 10 * 8
    assert info["ops"] == {"Relu": 2, "Conv": 1, "Gemm": 1, "ReduceMean": 1}
    assert [(w["name"], w["bytes"]) for w in info["largest_weights"]] == [("w", 384), ("v", 320)]
    assert info["largest_activations"][0] == {"name": "a", "type": "float[2,8,8,8]", "bytes": 4096}
    assert [value["name"] for value in info["inputs"]] == ["image"]
    assert (info["opsets"], info["typical_shapes"]) == ({"": 17}, "")


def test_dynamic_sizes_get_a_profile():
    text = run("info", write(NETWORK, "my model.onnx")).stdout
    assert "batch = 1, height = 256, width = 256" in text and "y  float[batch,10]" in text
    assert "trtexec --onnx='my model.onnx'" in text and "--optShapes=image:1x3x256x256" in text


def test_a_profile_honours_sums_and_quotes_colons():
    model = 'g (float[1,past] "k:0", float[1,"past + 1"] mask) => (y) { y = Neg(mask) }'
    assert run_json("info", write(model))["typical_shapes"] == "'k:0':1x128,mask:1x129"


def test_a_decoders_mask_covers_its_cache():
    model = "g (int64[1,seq] ids, int64[1,total] mask, float[1,past] key) => (y) { y = Neg(key) }"
    assert run_json("info", write(model))["typical_shapes"] == "ids:1x128,mask:1x256,key:1x128"


@pytest.mark.parametrize("sizes", [("seq", '"past + 1"', "past"), ("s1", "s2", "s3")])
def test_a_cache_starts_empty_whatever_its_sizes_are_called(sizes):
    inputs = "int64[1,{}] ids, int64[1,{}] attention_mask, float[1,2,{},8] past_key".format(*sizes)
    summary = run_json("info", write(f"g ({inputs}) => (y) {{ y = Neg(past_key) }}"))
    assert summary["smallest_shapes"] == "ids:1x1,attention_mask:1x1,past_key:1x2x0x8"
    assert summary["largest_shapes"] == "ids:1x512,attention_mask:1x1024,past_key:1x2x512x8"


@pytest.mark.parametrize(
    ("inputs", "node", "count"),
    [
        ("float[5,2,3] a, float[3,7] b", "MatMul(a, b)", 5 * 2 * 3 * 7),
        ("float[3,2] a, float[3,7] b", "Gemm <transA = 1> (a, b)", 2 * 3 * 7),
        ("float[1,4,5] a, float[6,2,3] b", "Conv <group = 2> (a, b)", 6 * 3 * 2 * 3),
        ("float[1,4,5] a, float[4,2,3] b", "ConvTranspose(a, b)", 4 * 5 * 2 * 3),
        ("float[5,2,3] a, float[5,7,3] b", 'Einsum <equation = "...ij,...kj->...ik"> (a, b)', 210),
        (
            "float[5,2,3] a, float[1,16,3] w, float[1,16,4] r",
            "LSTM <hidden_size = 4> (a, w, r)",
            1120,
        ),
        ("float[1,2,5,4] q, float[1,2,7,4] k, float[1,2,7,3] v", "Attention(q, k, v)", 70 * 7),
    ],
)
def test_multiply_adds(inputs, node, count):
    info = run_json("info", write(parse(f"g ({inputs}) => (y) {{ y = {node} }}", opset=23)))
    assert (info["multiply_adds"], info["uncounted_nodes"]) == (count, 0)


def test_each_call_of_a_function_counts_and_unknown_shapes_are_owned_up_to():
    model = """<ir_version: 8, opset_import: ["": 17, "local": 1]>
        g (float[2,2] a, float[3,3] b, float[] c) => (x, y, z) {
            x = local.Square(a)
            y = local.Square(b)
            z = MatMul(c, c)
        }
        <domain: "local", opset_import: ["": 17]> Square (m) => (s) { s = MatMul(m, m) }"""
    info = run_json("info", write(model))
    assert (info["multiply_adds"], info["uncounted_nodes"]) == (8 + 27, 1)
