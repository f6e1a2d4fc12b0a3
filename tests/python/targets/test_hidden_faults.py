"""Faults inside functions and branches, and behind weights that are listed as inputs."""

import numpy as np
import onnx
import pytest

from support import assert_equivalent, evaluate, op_types, parse, run, transform, write
from support.command import findings_of

LISTED_K = """
g (float[N,6] x, int64[1] half) => (float[N,3] y) <int64[1] half = {2}> {
    width = Shape <start = 1> (x)  k = Div (width, half)  y, at = TopK (x, k)
}"""

STALE_BRANCH = """
g (float[N,2,3] x, bool c) => (float[N,6] y) <int64[1] rest = {-1}> {
    y = If (c) <
        then_branch = yes () => (float[N,6] t) <float[1,2,3] r> {
            r = Relu (x)  n = Shape <end = 1> (r)  s = Concat <axis = 0> (n, rest)
            flat = Reshape (r, s)  t = Softmax (flat)
        },
        else_branch = no () => (float[N,6] e) { e = Flatten (x) }>
}"""


def calling(body, opset):
    return parse(f"""
        <ir_version: 8, opset_import: ["": {opset}, "local": 1]>
        g (float[N,4] x) => (float[N,M] y) <int64 two = {{2}}> {{ y = local.Block (x, two) }}
        <domain: "local", opset_import: ["": {opset}]>
        Block (x, two) => (y) {{ {body} }}""")


def inputs_after_fix(model, *options, status=0):
    run("fix", write(model), "out.onnx", *options, status=status)
    return [each.name for each in onnx.load("out.onnx").graph.input]


def test_listed_weights_are_frozen_where_tensorrt_needs_their_values():
    findings = findings_of("check", write(LISTED_K), "--target", "trt8.4")
    assert {each["fixable"] for each in findings if each["severity"] == "error"} == {True}
    assert inputs_after_fix(LISTED_K, "--target", "trt8.4") == ["x"]
    feed = {"x": np.arange(12, dtype=np.float32).reshape(2, 6)}
    np.testing.assert_equal(evaluate(onnx.load("out.onnx"), feed), evaluate(parse(LISTED_K), feed))


@pytest.mark.parametrize(
    ("options", "status"),
    [("--target ort", 0), ("--target trt10", 0), ("--target trt8.4 --skip freeze_initializers", 1)],
)
def test_listed_weights_stay_otherwise(options, status):
    assert inputs_after_fix(LISTED_K, *options.split(), status=status) == ["x", "half"]


def test_listed_weights_stay_where_freezing_cures_nothing():
    model = """g (float[4] x, float w) => (int64[1,K] y) <float w = {2}> {
        t = Mul (x, w)  y = NonZero (t) }"""
    assert inputs_after_fix(model, "--target", "trt8.4", status=1) == ["x", "w"]


@pytest.mark.parametrize(("width", "nodes"), [("listed", []), ("fed", ["r", "y"])])
@pytest.mark.parametrize("command", [["check"], ["fix", "out.onnx"]])
def test_a_shape_from_listed_weights_is_not_taken_for_data(command, width, nodes):
    model = f"""g (float[N,6] x, int64[1] rest, int64[1] listed, int64[1] fed) => (float[?,?] y)
        <int64[1] rest = {{-1}}, int64[1] listed = {{3}}> {{
        s = Concat <axis = 0> (rest, {width})  r = Reshape (x, s)
        t = Shape (r)  y = Expand (r, t) }}"""
    findings = findings_of(command[0], write(model), *command[1:], "--target", "trt10")
    assert [each["node"] for each in findings if each["rule"] == "shape-from-data"] == nodes


def test_a_function_is_inlined_where_a_repair_needs_its_arguments():
    model = calling(
        "s = SplitToSequence <axis = 1> (x, two)  y = ConcatFromSequence <axis = 0> (s)", 17
    )
    run("fix", write(model), "out.onnx", "--target", "trt10")
    assert op_types(onnx.load("out.onnx")) == ["Split", "Concat"]
    assert_equivalent(model, onnx.load("out.onnx"))


def test_a_node_of_another_opset_is_repaired_in_a_function():
    body = "m = ReduceMean <axes = [1], keepdims = 0> (x)  y = Unsqueeze <axes = [1]> (m)"
    run("fix", write(calling(body, 18)), "out.onnx", "--target", "ort")
    assert_equivalent(calling(body, 12), onnx.load("out.onnx"))


def test_a_function_stays_where_inlining_cures_nothing():
    model = calling("u = Multinomial (x)  y = Cast <to = 1> (u)", 17)
    run("fix", write(model), "out.onnx", "--target", "trt10", status=1)
    assert len(onnx.load("out.onnx").functions) == 1


def test_a_stale_batch_in_a_branch_does_not_break_the_simplified_model():
    feeds = [{"x": np.ones((3, 2, 3), np.float32), "c": np.array(True)}]
    assert_equivalent(STALE_BRANCH, transform("simplify", STALE_BRANCH), feeds)


def test_a_stale_batch_in_a_branch_is_found_and_corrected():
    findings = findings_of("check", write(STALE_BRANCH), "--target", "ort")
    assert [(each["rule"], each["fixable"]) for each in findings] == [("declared-size-stale", True)]


def test_a_transpose_without_its_input_is_reported():
    model = write('g (float[2,3] x) => (float[3,2] y) { y = Transpose ("") }')
    findings = findings_of("check", model, "--target", "trt8.6")
    assert [each["op"] for each in findings if each["severity"] == "error"] == ["Transpose"]
