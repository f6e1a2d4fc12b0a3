from pathlib import Path

import numpy as np
import onnx
import pytest

from support import ROOT, assert_equivalent, evaluate, parse, run, transform, write

DOUBLE = "a (float[n] x) => (float[n] y) <float w = {2}> { [step] t = Mul(x, w) y = Identity(t) }"
SHIFT = "b (float[n] x) => (float[n] y) <float w = {1}> { [step] t = Add(x, w) y = Identity(t) }"
ONE = {"x": np.float32([3])}


def merge(first, second, *options):
    run("merge", write(first, "a.onnx"), write(second, "b.onnx"), "out.onnx", *options)
    merged = onnx.load("out.onnx")
    onnx.checker.check_model(merged, full_check=True)
    return merged


def refusal(first, second, *options):
    paths = write(first, "a.onnx"), write(second, "b.onnx")
    return run("merge", *paths, "out.onnx", *options, status=2).stderr


def results(model, feed):
    return {name: value.tolist() for name, value in evaluate(model, feed).items()}


def test_every_name_clashes():
    assert results(merge(DOUBLE, SHIFT), ONE) == {"y": [7]}


def test_kept_outputs_keep_their_names():
    assert results(merge(DOUBLE, SHIFT, "--keep-outputs"), ONE) == {"y": [6], "y_1": [7]}


def test_inputs_of_one_name_are_shared_unless_asked():
    both = "b (float[n] x, float[n] z) => (float[n] out) { out = Sub(z, x) }"
    assert results(merge(DOUBLE, both, "--connect", "y=z"), ONE) == {"out": [3]}
    separate = merge(DOUBLE, both, "--connect", "y=z", "--separate-inputs")
    assert results(separate, ONE | {"x_1": np.float32([1])}) == {"out": [5]}


def test_an_input_keeps_its_name_against_an_inner_tensor():
    second = "b (float[n] y, float[n] t) => (float[n] out) { out = Sub(y, t) }"
    assert results(merge(DOUBLE, second), ONE | {"t": np.float32([1])}) == {"out": [5]}


def test_an_input_that_is_an_output():
    assert results(merge(DOUBLE, "b (float[n] z) => (float[n] z) {}"), ONE) == {"z": [6]}


@pytest.mark.parametrize(("old", "new"), [(0, 1), (1, 0)])
def test_the_older_opset_is_converted(old, new):
    texts = {
        old: parse(
            "o (float[1,1] x, float[1] w = {1}) => (float[1,1] y) {"
            " t = Squeeze <axes = [0]> (x) u = Add(t, w) y = Unsqueeze <axes = [0]> (u) }",
            opset=8,
            ir_version=3,
        ),
        new: parse("n (float[1,1] x) => (float[1,1] y) { y = Neg(x) }", opset=18),
    }
    merged = merge(texts[0], texts[1])
    assert [opset.version for opset in merged.opset_import] == [18]
    assert [value.name for value in merged.graph.input] == ["x"]
    assert results(merged, {"x": np.float32([[3]])}) == {"y": [[-4 if old == 0 else -2]]}


def test_functions_of_one_name_and_subgraphs():
    text = """<ir_version: 8, opset_import: ["": 17, "local": 1]>
        g (float[1] x) => (float[1] y) <bool c = {1}> {
            y = If(c) <then_branch = t () => (float[1] z) { z = local.F(x) },
                       else_branch = e () => (float[1] z) { z = Abs(x) }>
        }
        <domain: "local", opset_import: ["": 17]> F (a) => (b) { b = OP(a, a) }"""
    assert results(merge(text.replace("OP", "Add"), text.replace("OP", "Mul")), ONE) == {"y": [36]}


def test_the_second_models_dimension_names_follow_the_connection():
    twice = "a (float[n] x) => (float[m] y) { y = Concat <axis = 0> (x, x) }"
    assert merge(twice, SHIFT).graph.output[0].type == onnx.helper.make_tensor_type_proto(
        1, ["2*n"]
    )


def test_an_export_cut_in_two_and_merged_again():
    source = next(iter(sorted((ROOT / "examples/models").glob("yolo*.onnx"))))
    nodes = onnx.load(source).graph.node
    cut = next(node for node in nodes if node.op_type == "Conv").output[0]
    run("extract", source, "head.onnx", "--outputs", cut)
    run(
        "extract", source, "tail.onnx", "--inputs", f"{cut},{onnx.load(source).graph.input[0].name}"
    )
    run("merge", "head.onnx", "tail.onnx", "whole.onnx")
    assert_equivalent(source, Path("whole.onnx"))


def test_what_cannot_be_joined():
    assert "is float[n], but" in refusal(DOUBLE, SHIFT.replace("float[n] x", "int64[n] x"))
    assert "float[n,1]" in refusal(DOUBLE, SHIFT.replace("float[n] x", "float[n,1] x"))
    assert "no output 'q'; the first model's outputs are 'y'" in refusal(
        DOUBLE, SHIFT, "--connect", "q=x"
    )
    assert "connected twice" in refusal(DOUBLE, SHIFT, "--connect", "y=x,y=x")
    assert "'p', 'q'" in refusal(DOUBLE, "b (float[n] p, float[n] q) => (r) { r = Add(p, q) }")
    custom = '<ir_version: 8, opset_import: ["my": N]> g (float x) => (float y) { y = my.Op(x) }'
    assert "versions 1 and 2 of my" in refusal(custom.replace("N", "1"), custom.replace("N", "2"))


def test_connects_names_that_hold_separators():
    first = 'a (float[1] x) => (float[1] "p=q", float[1] other) { "p=q" = Neg(x) other = Abs(x) }'
    second = 'b (float[1] "r,s") => (float[1] y) { y = Add("r,s", "r,s") }'
    assert evaluate(merge(first, second, "--connect", r"p\=q=r\,s"), ONE)["y"] == -6


def test_a_size_name_that_a_connection_contradicts_is_kept_apart():
    twice = "a (float[n] x) => (float[?] y) { r = Neg(x)  y = Concat<axis = 0>(r, r) }"
    count = """b (float[n] y, float[n] mask) => (int64[1] size, int64[1] all) {
        size = Shape(mask)  all = Shape(y)
    }"""
    merged = merge(twice, count)
    sizes = [value.type.tensor_type.shape.dim[0].dim_param for value in merged.graph.input]
    assert sizes == ["n", "second_n"]
    feed = ONE | {"mask": np.float32([1, 1])}
    assert results(transform("simplify", merged), feed) == {"size": [2], "all": [2]}


def test_the_new_name_of_a_size_is_not_one_that_is_taken():
    twice = "a (float[n] x) => (float[?] y) { r = Neg(x)  y = Concat<axis = 0>(r, r) }"
    count = """b (float[n] y, float[n] mask, float[second_n] other) => (int64[1] gap) {
        a = Shape(mask)  b = Shape(other)  gap = Sub(a, b)
    }"""
    feed = ONE | {"mask": np.ones(2, np.float32), "other": np.ones(5, np.float32)}
    simplified = transform("simplify", merge(twice, count, "--connect", "y"))
    assert results(simplified, feed) == {"gap": [-3]}


def test_unrelated_sizes_of_one_name_do_not_share_a_buffer():
    """onnxruntime would give a tensor of B the memory of one of A that is spelt alike."""
    first = "a (float[n] x) => (float y) { p = Neg(x)  q = Sin(p)  y = ReduceSum<keepdims = 0>(q) }"
    second = "b (float y, float[n] m) => (float[n] z) { r = Add(m, y)  s = Cos(r)  z = Abs(s) }"
    feed = {"x": np.zeros(2, np.float32), "m": np.zeros(5, np.float32)}
    assert results(merge(first, second, "--connect", "y"), feed) == {"z": [1] * 5}
