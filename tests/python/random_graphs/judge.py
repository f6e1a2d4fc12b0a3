"""Runs commands on a sample, and says how their results differ from the original."""

from __future__ import annotations

import contextlib
import copy
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper

from random_graphs.grown import Sample
from support import BUILD, op_types, write
from support.runtime import open_session

COMMANDS = [
    ("infer",),
    ("fold",),
    ("simplify",),
    ("fix", "--target", "trt8.4"),
    ("fix", "--target", "ort"),
    ("convert", "--fp16", "--int32"),
]

Results = list[list[Any]]


def results_of(model: onnx.ModelProto, sample: Sample) -> Results:
    session = open_session(model)
    return [session.run(None, feed) for feed in sample.feeds]


def reference_results(sample: Sample) -> Results | None:
    """None for a sample that is not valid. Gives untyped outputs the type and rank of a run."""
    try:
        results = results_of(sample.model, sample)
        for output, *values in zip(sample.model.graph.output, *results):
            (rank,) = {value.ndim for value in values}
            dtype = helper.np_dtype_to_tensor_dtype(values[0].dtype)
            output.type.CopyFrom(helper.make_tensor_type_proto(dtype, [None] * rank))
        onnx.checker.check_model(sample.model, full_check=True)
    except Exception:  # onnxruntime's errors have no common base.
        return None
    return results if sample.model.graph.output else None


def difference(want: Any, got: Any, tolerance: float) -> str | None:
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        return f"is {got.dtype}{list(got.shape)}, not {want.dtype}{list(want.shape)}"
    if want.dtype.kind != "f":
        return None if np.array_equal(got, want) else "has other values"
    scale = max(float(np.abs(want[np.isfinite(want)]).max(initial=0)), 1)
    tolerance = max(tolerance, 0.02) if want.dtype == np.float16 else tolerance
    close = np.allclose(got, want, rtol=0, atol=tolerance * scale, equal_nan=True)
    return None if close else "has other values"


def apply(command: Sequence[str], model: onnx.ModelProto) -> onnx.ModelProto | str:
    """The result, or why there is none. Findings that remain are no fault."""
    with tempfile.TemporaryDirectory() as folder:
        source, result = write(model, Path(folder, "in.onnx")), Path(folder, "out.onnx")
        words = [BUILD / "onnxsurg", command[0], source, result, *command[1:]]
        done = subprocess.run(words, capture_output=True, text=True, timeout=60, check=False)
        if done.returncode not in (0, 1) or not result.exists():
            return f"exit {done.returncode}: {done.stderr[:2000]}"
        return onnx.load(result)


def wrong_size(model: onnx.ModelProto, sample: Sample) -> str | None:
    """Checks each declared size that is a number, or a formula in the inputs' sizes."""
    graph = model.graph
    inner = [value for value in graph.value_info if value.type.HasField("tensor_type")]
    declared = copy.deepcopy([*graph.output, *inner])
    graph.output.extend(onnx.ValueInfoProto(name=value.name) for value in inner)
    for feed, results in zip(sample.feeds, results_of(model, sample)):
        sizes = {
            dim.dim_param: size
            for value in graph.input
            if value.name in feed
            for dim, size in zip(value.type.tensor_type.shape.dim, feed[value.name].shape)
        }
        for value, result in zip(declared, results):
            for dim, size in zip(value.type.tensor_type.shape.dim, result.shape):
                formula = str(dim.dim_value) if dim.HasField("dim_value") else dim.dim_param
                with contextlib.suppress(NameError, SyntaxError):
                    if eval(formula, dict(sizes)) != size:
                        return f"{value.name} has a size {size}, not {formula}, for {sizes}"
    return None


def fault(
    command: Sequence[str], sample: Sample, expected: Results, tolerance: float = 1e-3
) -> str | None:
    result = apply(command, sample.model)
    if isinstance(result, str):
        return None if "--opset" in command and result.startswith("exit 2") else result
    for ports in ("input", "output"):
        names = [[port.name for port in getattr(m.graph, ports)] for m in (sample.model, result)]
        if names[0] != names[1]:
            return f"the {ports}s are {names[1]}, not {names[0]}"
    try:
        onnx.checker.check_model(result, full_check=True)
        if "--fp16" in command:
            open_session(result)
            return None  # Its rounding changes comparisons, and with them even shapes.
        actual = results_of(result, sample)
    except Exception as error:
        # onnxruntime has fewer kernels at other opsets, to which a result may have been moved.
        lacks_kernel = "NOT_IMPLEMENTED" in str(error) and "ort" not in command
        moved = result.opset_import[0].version != sample.model.opset_import[0].version
        return None if lacks_kernel and moved else f"the result is refused: {error}"
    has_loop = "Loop" in op_types(sample.model)
    for feed, (wanted, got) in enumerate(zip(expected, actual)):
        for output, *values in zip(result.graph.output, wanted, got):
            # After no trips, onnxruntime takes the shape of a Loop's stack from declarations.
            is_open = has_loop and not any(value.size for value in values)
            if not is_open and (how := difference(*values, tolerance)):
                return f"{output.name} {how} for feed {feed}"
    return wrong_size(result, sample) if command[0] == "infer" else None
