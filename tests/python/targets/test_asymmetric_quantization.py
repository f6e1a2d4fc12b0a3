"""Quantize and Dequantize pairs with a zero point, which TensorRT refuses."""

import numpy as np
import pytest

from support import evaluate, op_types, parse, transform

SYMMETRIC = ("--target", "trt8.6", "--enable", "symmetric_quantization")
PAIR = """g (float[N] x) => (float[N] y) {
    q = QuantizeLinear(x, scale, zero)  y = DequantizeLinear(q, scale, zero) }"""
WEIGHT = """g (float[3,256] x) => (float[3,256] y) {
    real = DequantizeLinear<axis = 0>(w, scale, zero)  y = Add(x, real) }"""
ZEROS = {"x": np.zeros((3, 256), np.float32)}


@pytest.mark.parametrize("zero", [np.uint8(0), np.uint8(37), np.int8(-128), np.int8(90)])
def test_activations_stay_in_int8_within_a_step_of_each_kind(zero):
    model = parse(PAIR, weights={"scale": np.float32(0.1), "zero": zero})
    kept = transform("fix", model, "--target", "trt8.6", "--strict", status=1)
    assert op_types(kept) == op_types(model)
    fixed = transform("fix", model, *SYMMETRIC)
    assert "QuantizeLinear" in op_types(fixed)
    feed = {"x": np.linspace(-40, 40, 4001, dtype=np.float32)}
    assert np.abs(evaluate(fixed, feed)["y"] - evaluate(model, feed)["y"]).max() < 0.151


def test_weights_are_quantized_anew_for_each_channel():
    scale = np.float32([0.1, 0.2, 0.4])
    w = np.tile(np.arange(256, dtype=np.uint8), (3, 1))
    model = parse(WEIGHT, weights={"w": w, "scale": scale, "zero": np.uint8([0, 100, 255])})
    fixed = transform("fix", model, *SYMMETRIC)
    assert op_types(fixed) == ["DequantizeLinear", "Add"]
    error = np.abs(evaluate(fixed, ZEROS)["y"] - evaluate(model, ZEROS)["y"])
    assert (error.max(axis=1) <= 1.01 * scale).all()


def test_weights_whose_steps_fit_are_moved_exactly_and_unasked():
    w = np.tile(np.arange(256, dtype=np.uint8) // 2, (3, 1))
    model = parse(WEIGHT, weights={"w": w, "scale": np.float32(0.1), "zero": np.uint8(37)})
    fixed = transform("fix", model, "--target", "trt8.6")
    np.testing.assert_array_equal(evaluate(fixed, ZEROS)["y"], evaluate(model, ZEROS)["y"])
