"""Repairs whose results cannot be compared with those of the original on the same inputs."""

import numpy as np
import pytest

from support import assert_equivalent, evaluate, random_feed, transform
from support.rule_cases import build


@pytest.mark.parametrize(
    "nodes",
    [
        "flat = Reshape(float_Nx2x3, $[%s,6])  y = Relu(flat)",
        "heads = Reshape(float_Nx4x6, $[%s,4,2,3])  y = Softmax(heads)",
        "y = Reshape(float_4xNx6, $[4,%s,3,2])",
    ],
)
def test_freed_size_runs_at_other_sizes(nodes):
    free = build(nodes % -1, 17)
    baked = build(nodes % 1, 17)
    baked.graph.output[0].CopyFrom(free.graph.output[0])
    assert_equivalent(free, transform("fix", baked, "--target", "ort"))


def test_bernoulli_keeps_its_odds():
    fixed = transform("fix", build("y = Bernoulli(float_4000)", 17), "--target", "trt10")
    drawn = evaluate(fixed, {"float_4000": np.full(4000, 0.2, np.float32)})["y"]
    assert set(drawn) == {0, 1}
    assert 0.15 < drawn.mean() < 0.25


def test_dynamic_quantization_runs_in_float():
    text = """q, step, origin = DynamicQuantizeLinear(float_Nx2)
              weights = Reshape($int8[-128,5,127,-3], $[2,2])
              sums = MatMulInteger(q, weights, origin, $int8(2))
              real = Cast<to = 1>(sums)  y = Mul(real, step)"""
    model = build(text, 17)
    fixed = transform("fix", model, "--target", "trt8.6")
    assert_equivalent(model, fixed)


@pytest.mark.parametrize(
    ("name", "target", "opset", "text"),
    [
        ("mod_by_division", "trt8.4", 17, "y = Mod<fmod = 1>(float_9, $0.3)"),
        (
            "range_by_division",
            "trt8.2",
            13,
            "k = Size(float_N)  n = Cast<to = 1>(k)  y = Range($0., n, $0.3)",
        ),
        ("keep_dynamic_axes", "trt8.6", 17, "s = Squeeze(float_Nx1x3)  y = Shape(s)"),
        ("guess_baked_sizes", "ort", 17, "y = Reshape(float_NxTx8, $[2,2,2,4])"),
        (
            "inner_double_as_float",
            "ort1.24",
            17,
            "w = Cast<to = 11>(float_4)  p = Erf(w)  y = Cast<to = 1>(p)",
        ),
        (
            "roi_align_two_samples",
            "trt8.4",
            17,
            "r = Unsqueeze($[0.,0.,2.,2.], $[0])  y = RoiAlign(float_1x1x4x4, r, $[0])",
        ),
    ],
)
def test_an_inexact_repair_runs_only_when_named(name, target, opset, text):
    model = build(text, opset)
    transform("fix", model, "--target", target, status=1)
    fixed = transform("fix", model, "--target", target, "--enable", name)
    if name == "inner_double_as_float":  # onnxruntime cannot run the original.
        model = build("y = Erf(float_4)", opset)
    assert_equivalent(model, fixed, random_feed(model))
