"""Repairs whose results cannot be compared with those of the original on the same inputs."""

import numpy as np
import pytest

from support import assert_equivalent, evaluate, transform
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
