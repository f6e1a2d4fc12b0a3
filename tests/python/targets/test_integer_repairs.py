"""Integer repairs hold at the ends of their types' ranges, where random inputs seldom go."""

import numpy as np
import pytest

from support import assert_equivalent, evaluate, op_types, parse, transform
from support.rule_cases import build

EXTREMES = np.array([-(2**31), -257, -1, 0, 255, 256, 2**24 + 1, 2**24, 2**31 - 2, 2**31 - 1])
FEED = {"x": EXTREMES.astype(np.int32)}


@pytest.mark.parametrize(
    ("target", "result", "nodes"),
    [
        ("trt8.4", "int64[1] y", "y = ArgMax(x)"),
        ("trt8.5", "int64[1] y", "y = ArgMin(x)"),
        ("trt8.6", "int32[10] y", "y = Sign(x)"),
        ("trt8.6", "float[10] y", "b = Cast<to = 2>(x)  s = Add(b, b)  y = Cast<to = 1>(s)"),
        ("trt10", "uint8[10] y", "b = Cast<to = 2>(x)  t = Transpose(b)  y = Mul(t, b)"),
        ("trt10", "float[10] y", "s = Cast<to = 5>(x)  t = Transpose(s)  y = Cast<to = 1>(t)"),
        ("trt8.5", "uint8[10] y", "y = Cast<to = 2>(x)"),
    ],
)
def test_repair_keeps_every_value(target, result, nodes):
    model = f"g (int32[10] x) => ({result}) {{ {nodes} }}"
    fixed = transform("fix", model, "--target", target)
    assert len(op_types(fixed)) > len(op_types(model))
    assert_equivalent(model, fixed, FEED)


def test_a_product_that_float_could_round_stays_in_integers():
    model = parse("g (int32[2,2] x) => (int32[2,2] y) { y = MatMul(x, x) }")
    fixed = transform("fix", model, "--target", "trt10")
    assert_equivalent(model, fixed, [{"x": np.int32([[4099, 1], [1, 30001]])}], tolerance=0)


@pytest.mark.parametrize(
    ("repair", "old", "new"),
    [("int32_inputs", "int64", np.int32), ("float_inputs", "uint8", np.float32)],
)
def test_ports_change_type_on_request(repair, old, new):
    model = f"g ({old}[2] x) => ({old}[2] y) {{ y = Add(x, x) }}"
    fixed = transform("fix", model, "--target", "trt8.4", "--enable", repair)
    y = evaluate(fixed, {"x": np.array([3, 4], new)})["y"]
    assert (y.dtype, y.tolist()) == (new, [6, 8])


def test_the_lowest_int16_over_minus_one_wraps_around():
    model = build("a = Cast<to = 5>(int32_2)  q = Div(a, $int16(-1))  y = Cast<to = 1>(q)", 17)
    fixed = transform("fix", model, "--target", "trt8.6")
    assert_equivalent(model, fixed, [{"int32_2": np.int32([-32768, 5])}])
