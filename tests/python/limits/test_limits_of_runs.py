"""The limits of the evaluator."""

import numpy as np
import pytest

import onnxsurg
from support import parse
from support.limits import LIMITS, assert_both_sides


def window_taps(taps):
    text = f"g (float[1,1,N] x) => (y) {{ y = AveragePool<kernel_shape=[{taps}]>(x) }}"
    try:
        return onnxsurg.run(parse(text), {"x": np.ones((1, 1, taps))})["y"].item() == 1
    except onnxsurg.UnsupportedError:
        return False


@pytest.mark.parametrize("works_at", [window_taps])
def test_both_sides(works_at):
    assert_both_sides(works_at)


def test_an_input_that_is_too_large_is_not_made_up():
    size = LIMITS["MADE_UP_ELEMENTS"] + 1
    model = parse(f"g (float[{size}] x) => (y) {{ y = Neg(x) }}")
    with pytest.raises(onnxsurg.GraphError, match="too large to make up"):
        onnxsurg.make_inputs(model)


def why_not_measured(text):
    half = onnxsurg.convert(onnxsurg.load(parse(text)), precision="float16")
    return [finding.cause for finding in half.report.findings if finding.rule == "not-measured"]


def test_a_conversion_does_not_compute_a_huge_tensor():
    elements = LIMITS["RUN_TENSOR_MEGABYTES"] * 2**20 // 4 + 1
    text = "g (float[1] x) => (y) <int64[1] size = {%d}> { y = Expand(x, size) }"
    assert not why_not_measured(text % 1000)
    assert "Expand" in why_not_measured(text % elements)[0]


def test_a_conversion_does_not_wait_for_a_loop_without_end():
    text = """g (float[1] x) => (float[1] y) <int64 rounds = {%d}> { y = Loop(rounds, , x) <
        body = b (int64 i, bool go, float[1] s) => (bool go, float[1] s) { }> }"""
    assert not why_not_measured(text % 10)
    assert why_not_measured(text % (LIMITS["RUN_GIGA_STEPS"] * 10**9))
