"""Runs commands on a sample, and says how their results differ from the original."""

from __future__ import annotations

import contextlib
import copy
import functools
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
from onnx import helper

from random_graphs.grown import Sample
from support import BUILD, op_types, run_json, write
from support.awkward import difference, misses
from support.runtime import open_session
from support.trials import known_misses

# The standard does not say what these make of NaN or an infinity, and onnxruntime varies.
VAGUE_ON_NAN = {
    "ArgMax", "ArgMin", "Cast", "CastLike", "GlobalMaxPool", "GridSample", "Hardmax", "MaxPool",
    "QuantizeLinear", "ReduceMax", "ReduceMin", "Resize",
}  # fmt: skip

Results = list[list[Any]]


@functools.cache
def targets() -> list[str]:
    return [target["name"] for target in run_json("targets")["targets"]]


def commands_for(seed: int) -> list[tuple[str, ...]]:
    """Over the seeds, `fix` meets every target and `convert` every opset."""
    return [
        ("infer",),
        ("fold",),
        ("simplify",),
        ("fix", "--target", "trt8.4"),
        ("fix", "--target", targets()[seed % len(targets())]),
        ("convert", "--opset", str(9 + seed % 15)),
        ("convert", "--fp16", "--int32"),
    ]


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


def awkward_fault(sample: Sample, result: onnx.ModelProto, tolerance: float) -> str | None:
    """Tries sizes of 0 and 1, unequal sizes, NaN and infinity."""
    # Large integers overflow, and rounding then decides comparisons.
    excused = {"large"}
    if VAGUE_ON_NAN.intersection(op_types(sample.model)):
        excused |= {"nan", "inf"}
    excused |= known_misses(sample.rule)
    found = misses(sample.model, result, sample.feeds[0], tolerance, excused)
    return next((f"on the feed {kind}, {how}" for kind, how in found.items()), None)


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
        # onnxruntime has fewer kernels than other opsets and other runtimes need.
        lacks_kernel = "NOT_IMPLEMENTED" in str(error) and command[0] in ("convert", "fix")
        for_another = not command[-1].startswith("ort")
        return None if lacks_kernel and for_another else f"the result is refused: {error}"
    has_loop = "Loop" in op_types(sample.model)
    for feed, (wanted, got) in enumerate(zip(expected, actual)):
        for output, *values in zip(result.graph.output, wanted, got):
            # After no trips, onnxruntime takes the shape of a Loop's stack from declarations.
            is_open = has_loop and not any(value.size for value in values)
            if not is_open and (how := difference(*values, tolerance)):
                return f"{output.name} {how} for feed {feed}"
    if command[0] == "infer":
        return wrong_size(result, sample)
    return None if result.graph == sample.model.graph else awkward_fault(sample, result, tolerance)
