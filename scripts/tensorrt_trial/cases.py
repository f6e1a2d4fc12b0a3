"""The models of a trial, their inputs, and what onnxruntime makes of them.

A file of cases has a JSON object on each line:

    name       for the report
    model      in ONNX's text syntax; or `file`, a path from the folder of the cases
    reference  likewise, with `reference_file`: what it is meant to compute, if it does not run
    feeds      each maps an input to its `shape`, `dtype`, and maybe its `values` or their `range`;
               or is the path of an .npz file
    fix_flags  further arguments of `onnxsurg fix`
    builder    `flags`, `workspace`, `level` or `build_only`, for TensorRT
    outcome    what a trial has recorded, with its `cause`
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx.reference import ReferenceEvaluator

Case = dict[str, Any]
Arrays = dict[str, Any]

DYNAMIC_SIZES = (2, 3)
SMALL_MODEL_BYTES = 1 << 16  # onnx's reference evaluator is too slow for more.


def read_cases(path: Path) -> list[Case]:
    """A model's own file is one case."""
    if path.suffix != ".jsonl":
        return [{"name": path.name, "file": path.name, "folder": path.parent}]
    lines = path.read_text(encoding="utf-8").splitlines()
    return [{**json.loads(line), "folder": path.parent} for line in lines]


def model_bytes(case: Case, text_key: str = "model", file_key: str = "file") -> bytes:
    """Empty if the case has neither key."""
    if text_key in case:
        return bytes(onnx.parser.parse_model(case[text_key]).SerializeToString())
    if file_key in case:
        return bytes(onnx.load(case["folder"] / case[file_key]).SerializeToString())
    return b""


def _make_array(entry: dict[str, Any], rng: np.random.Generator) -> Any:
    shape, dtype = entry["shape"], np.dtype(entry["dtype"])
    if "values" in entry:
        return np.array(entry["values"], dtype).reshape(shape)
    if dtype.kind in "iub":
        low, end = entry.get("range", (0, 2))
        return np.array(rng.integers(low, end, shape), dtype)
    if "range" in entry:
        low, high = entry["range"]
        return np.array(rng.uniform(low, high, shape), dtype)
    return np.array(rng.standard_normal(shape), dtype)


def _default_feed(model: onnx.ModelProto, dynamic_size: int) -> dict[str, Any]:
    stored = {tensor.name for tensor in model.graph.initializer}
    types = {i.name: i.type.tensor_type for i in model.graph.input if i.name not in stored}
    return {
        name: {
            "shape": [dim.dim_value or dynamic_size for dim in tensor.shape.dim],
            "dtype": onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type),
        }
        for name, tensor in types.items()
    }


def _make_feed(spec: dict[str, Any]) -> Arrays:
    rng = np.random.default_rng(0)
    return {name: _make_array(entry, rng) for name, entry in spec.items()}


def make_feeds(case: Case, model: onnx.ModelProto) -> list[Arrays]:
    """What the case leaves open is drawn at random."""
    specs = case.get("feeds") or [_default_feed(model, size) for size in DYNAMIC_SIZES]
    return [
        dict(np.load(case["folder"] / spec)) if isinstance(spec, str) else _make_feed(spec)
        for spec in specs
    ]


def _run_in_onnxruntime(model: bytes, feeds: list[Arrays]) -> list[Arrays]:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    names = [output.name for output in session.get_outputs()]
    return [dict(zip(names, session.run(None, feed), strict=True)) for feed in feeds]


def _run_in_reference(model: bytes, feeds: list[Arrays]) -> list[Arrays]:
    evaluator: Any = ReferenceEvaluator(onnx.load_from_string(model))
    names = evaluator.output_names
    return [dict(zip(names, map(np.asarray, evaluator.run(None, f)), strict=True)) for f in feeds]


def expected_results(model: bytes, feeds: list[Arrays]) -> list[Arrays] | None:
    """None where neither onnxruntime nor onnx's reference evaluator runs the model."""
    for run in [_run_in_onnxruntime, _run_in_reference][: 1 + (len(model) <= SMALL_MODEL_BYTES)]:
        try:
            return run(model, feeds)
        except Exception:
            continue
    return None


def difference(name: str, expected: Any, got: Any, tolerance: float) -> str | None:
    """Floats may differ by `tolerance` of the largest expected one."""
    if expected.shape != got.shape:
        return f"{name} is {list(got.shape)} instead of {list(expected.shape)}"
    if expected.dtype.kind in "iub":
        count = np.count_nonzero(expected != got)
        return f"{name} differs in {count} of {got.size} elements" if count else None
    if expected.dtype.itemsize == 2:
        tolerance = max(tolerance, 2e-2)
    expected, got = expected.astype(np.float64), got.astype(np.float64)
    finite = np.isfinite(expected)
    if not np.array_equal(expected[~finite], got[~finite], equal_nan=True):
        return f"{name} differs in its NaNs or infinities"
    scale = np.abs(expected[finite]).max(initial=1e-6)
    error = np.abs(expected[finite] - got[finite]).max(initial=0) / scale
    return None if error <= tolerance else f"{name} is off by {error:.2g} of its scale"
