"""`simplify --opset 23 --enable fuse_attention`, and what it reports."""

import onnx

from support import assert_equivalent, op_types, parse, run_json, write

TWO_BLOCKS = """g (float[2,2,4,4] q, float[2,2,4,4] k, float[2,2,4,4] v) => (float[2,2,4,4] y) {
    s = MatMul(q, k)  w = Softmax(s)  x = MatMul(w, v)
    t = MatMul(x, k)  u = Softmax<axis = 2>(t)  [second] y = MatMul(u, v)
}"""


def simplified(*options):
    source = write(parse(TWO_BLOCKS, 17))
    return run_json("simplify", source, "out.onnx", "--enable", "fuse_attention", *options)


def test_one_command_converts_fuses_and_says_why_not():
    report = simplified("--opset", 23)
    result = onnx.load("out.onnx")
    assert result.opset_import[0].version == 23 and op_types(result).count("Attention") == 1
    assert_equivalent(parse(TWO_BLOCKS, 17), result)
    assert report["hint"] == "1 of 2 attention blocks are fused"
    (finding,) = report["findings"]
    assert (finding["rule"], finding["node"]) == ("attention-not-fused", "second")
    assert "axis(along, n) == n - 1 is false" in finding["cause"]


def test_a_block_in_onnxruntimes_form_counts_as_fused():
    report = simplified("--opset", 23, "--enable", "vendor_attention")
    assert "MultiHeadAttention" in op_types(onnx.load("out.onnx"))
    assert report["hint"] == "1 of 2 attention blocks are fused"


def test_an_old_opset_is_named_as_the_obstacle():
    assert {finding["advice"] for finding in simplified()["findings"]} == {"add --opset 23"}


def test_a_target_without_the_operator_gets_none():
    report = simplified("--opset", 23, "--target", "trt8.6")
    assert "Attention" not in op_types(onnx.load("out.onnx"))
    assert report["hint"] == "0 of 2 attention blocks are fused"


def test_a_block_that_parts_batch_and_heads_only_around_the_softmax():
    model = parse(
        """g (float[6,5,4] q, float[6,4,5] k, float[6,5,4] v, float[6,5,5] bias, bool[2,1,1,5] hide)
        => (float[6,5,4] y)
        <float root = {2}, float low = {-3e38}, int64[4] apart = {2,3,5,5}, int64[3] one = {6,5,5}>
        {
            scaled = Div(k, root)  dots = MatMul(q, scaled)  biased = Add(dots, bias)
            heads = Reshape(biased, apart)  masked = Where(hide, low, heads)  w = Softmax(masked)
            flat = Reshape(w, one)  y = MatMul(flat, v)
        }""",
        23,
    )
    report = run_json("simplify", write(model), "out.onnx", "--enable", "fuse_attention")
    assert report["hint"] == "1 of 1 attention blocks are fused"
    assert_equivalent(model, onnx.load("out.onnx"))
