"""The onnx package's operator tests, converted to other opsets and run in onnxruntime."""

import os
import subprocess

import numpy as np
import onnx
import pytest
from onnxruntime.capi import onnxruntime_pybind11_state as runtime_errors

from support import BUILD, all_nodes, evaluate
from support.operator_cases import operator_cases

# Each trip goes down to its first opset, and from there up to its second.
# ONNXSURG_EVERY_OPSET=1 tries every opset on every case, which takes minutes.
EVERY = bool(os.environ.get("ONNXSURG_EVERY_OPSET"))
TRIPS = [(down, 24) for down in range(7, 24)] if EVERY else [(9, 18), (11, 21), (13, 24), (17, 20)]
LEAST_CONVERTED = {9: 0.55, 11: 0.68, 13: 0.72, 17: 0.75}
CHANCE = ("bernoulli", "training_dropout", "random")
# onnx's own full check fails on these at some opsets, whoever wrote the model.
UNCHECKABLE = ("test_mvn",)
# onnxruntime fails on these as they are, or needs a locale for them.
UNRUNNABLE = (
    "negative_pad_axes",
    "reduce_max_empty_set_bool",
    "batchwise",
    "convinteger_with_padding",
    "maxunpool_export_4d",
    "strnormalizer",
)


def convert(model, opset):
    """None for a refusal, which must name an op and write nothing."""
    onnx.save(model, "in.onnx")
    command = [BUILD / "onnxsurg", "convert", "in.onnx", "out.onnx", "--opset", str(opset), "-q"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        assert done.returncode == 2
        assert any(f"({node.op_type})" in done.stderr for node in all_nodes(model)), done.stderr
        assert not os.path.exists("out.onnx")
        return None
    converted = onnx.load("out.onnx")
    os.remove("out.onnx")
    assert [entry.version for entry in converted.opset_import if not entry.domain] == [opset]
    onnx.checker.check_model(converted, full_check=model.graph.name not in UNCHECKABLE)
    return converted


def expect_outputs(case, model):
    fed = {value.name for value in model.graph.input}
    feed = {t.name: onnx.numpy_helper.to_array(t) for t in case.inputs if t.name in fed}
    results = evaluate(model, feed)
    for tensor in case.outputs:
        want, got = onnx.numpy_helper.to_array(tensor), results[tensor.name]
        assert (got.dtype, got.shape) == (want.dtype, want.shape)
        if want.dtype.kind == "f":
            loose = want.dtype == np.float16
            np.testing.assert_allclose(got, want, 1e-2 if loose else 1e-3, 2e-3 if loose else 1e-4)
        else:
            np.testing.assert_array_equal(got, want)


def runtime_disagrees(case, model):
    try:
        expect_outputs(case, model)
    except AssertionError:
        return True
    except Exception:  # It lacks the op or the opset, so the expected outputs alone are the judge.
        return False
    return False


def is_plain(case):
    types = {tensor.data_type for tensor in (*case.inputs, *case.outputs)}
    return max(types) <= onnx.TensorProto.UINT64 and not any(
        word in case.name for word in CHANCE + UNRUNNABLE
    )


def make_trip(case, opsets):
    """How many of the conversions were made and then judged by the runtime."""
    settings = [t.name for t in case.inputs[1:] if np.prod(t.dims) <= 8]
    original = model = case.with_constants(settings)
    for done, opset in enumerate(opsets):
        model = convert(model, opset)
        if model is None:
            return done
        try:
            expect_outputs(case, model)
        except runtime_errors.NotImplemented:
            return done
        except AssertionError:
            if not runtime_disagrees(case, original):
                raise
    return len(opsets)


@pytest.mark.parametrize("trip", TRIPS, ids=str)
def test_operator_tests_keep_their_outputs(trip):
    cases = [case for case in operator_cases() if is_plain(case) and "expanded" not in case.name]
    if not EVERY:
        cases = cases[TRIPS.index(trip) :: len(TRIPS)]
    failures, converted = [], 0
    for case in cases:
        try:
            converted += make_trip(case, trip) > 0
        except Exception as error:
            failures.append(f"{case.name}: {' '.join(str(error).split())[:250]}")
    assert not failures, "\n".join(failures)
    assert converted / len(cases) >= LEAST_CONVERTED.get(trip[0], 0.3)
