"""Counts that reach an output: the user states them, or asks for padded outputs."""

import numpy as np
import onnx
import pytest

import onnxsurg
from support import assert_equivalent, evaluate, op_types, run, transform, write
from support.command import findings_of
from support.rule_cases import build

PICKING = """m = Greater(float_5, $0.)  [pick] n = NonZero(m)  at = Squeeze(n, $[0])
             rows = Gather(float_5x2, at)  y = Exp(rows)"""


def feed(*flags):
    return {
        "float_5": np.float32(flags),
        "float_5x2": np.arange(10, dtype=np.float32).reshape(5, 2),
    }


def test_check_prints_the_flag_and_fix_leaves_the_model_alone():
    model = build(PICKING, 17)
    (finding,) = findings_of("check", write(model), "--target", "trt8.6")
    assert "--count pick=N" in finding["cause"]
    assert "NonZero" in op_types(transform("fix", model, "--target", "trt8.6"))


@pytest.mark.parametrize("name", ["pick", "n"])
def test_a_stated_count_fixes_the_size(name):
    model = build(PICKING, 17)
    fixed = transform("fix", model, "--target", "trt8.4", "--count", f"{name}=2")
    assert_equivalent(model, fixed, [feed(0, 1, 0, 0, 1), feed(1, 1, 0, 0, 0)])
    too_many, first_two = (evaluate(fixed, feed(0, 1, 1, x, x))["y"] for x in (1, 0))
    assert np.array_equal(too_many, first_two)


def test_a_count_is_stated_for_suppression_in_python():
    model = build("[nms] y = NonMaxSuppression(float_1x3x4, float_1x1x3, $[3], $[0.5], $[0.])", 17)
    onnxsurg.fix(write(model), "trt10", counts={"nms": 2}).save("out.onnx")
    boxes = np.float32([[[0, 0, 1, 1], [0, 0, 1, 1], [2, 2, 3, 3]]])
    given = {"float_1x3x4": boxes, "float_1x1x3": np.float32([[[1, 3, 2]]])}
    assert_equivalent(model, onnx.load("out.onnx"), given)
    assert not [f for f in findings_of("check", "out.onnx", "--target", "trt10") if f["op"]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nothing=1", "no node is called 'nothing'"),
        ("rows=1", "not a NonZero"),
        ("pick=6", "at most 5"),
        ("pick", "NODE=N"),
        ("pick=-1", "NODE=N"),
        ("pick=1 --count n=2", "twice"),
    ],
)
def test_a_wrong_count_is_refused(words, cause):
    done = run("fix", write(build(PICKING, 17)), "out.onnx", "--count", *words.split(), status=2)
    assert cause in done.stderr


@pytest.mark.parametrize("flags", [(0, 1, 0, 1, 1), (0, 0, 0, 0, 0), (1, 1, 1, 1, 1)])
def test_padded_outputs_hold_zeros_past_their_count(flags):
    model = build(PICKING, 17)
    fixed = transform("fix", model, "--target", "trt8.4", "--enable", "pad_to_upper_bound")
    want, got = evaluate(model, feed(*flags))["y"], evaluate(fixed, feed(*flags))
    assert got["y_count"] == len(want)
    assert np.array_equal(got["y"], np.pad(want, [(0, 5 - len(want)), (0, 0)]))


def test_nothing_is_padded_past_what_can_run():
    text = """m = Greater(float_%d, $0.)  n = NonZero(m)  t = Transpose(n)  d = Sub(n, t)
              y = ReduceMax(d)"""
    for size, stays in ((46340, False), (46341, True)):
        fixed = transform("fix", build(text % size, 17), "--target", "trt10")
        assert ("NonZero" in op_types(fixed)) == stays


def test_a_slice_of_what_cannot_be_padded_is_not_padded_again_and_again():
    text = """m = Greater(float_9, $0.)  n = NonZero(m)  i = Squeeze(n, $[0])
              y = Gather(float_9, i)  k = Shape(y)  half = Div(k, $2)
              head = Slice(y, $[0], half)  y2 = ReduceSum(head)"""
    assert "Where" not in op_types(transform("fix", build(text, 17), "--target", "trt8.6"))
