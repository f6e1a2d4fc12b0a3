"""Finds the opsets, ops and types that a runtime computes right."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

import numpy as np
import onnx

from .runner import HERE, Runner
from .samples import DEFAULT_OPSET, TYPES, Sample, make_sample

NEWEST_OPSET = 25  # The newest that the pinned onnxruntime runs, to give the expected results.

# What follows an op's name in an `ops` line, such as "input 0 float int32". An op may have several.
Support = dict[str, list[str]]


@cache
def op_texts() -> dict[str, str]:
    text = re.sub(r"#.*\n", "", (HERE / "ops.txt").read_text(encoding="utf-8"))
    entries = re.findall(r"((?:^\w.*\n)+)((?:^ .*\n)+)", text, re.MULTILINE)
    return {op: sample for ops, sample in entries for op in ops.split()}


def first_opset(op: str) -> int:
    schemas = onnx.defs.get_all_schemas_with_history()
    return min(schema.since_version for schema in schemas if schema.name == op)


def type_number(type_name: str) -> int:
    return int(onnx.helper.np_dtype_to_tensor_dtype(np.dtype(TYPES[type_name])))


@cache
def op_sample(op: str, type_name: str) -> Sample | None:
    """None when the op does not allow the type, or nothing here can say what it should give."""
    text = re.sub(r"\bT\b", type_name, re.sub(r"\bF\b", op, op_texts()[op]))
    text = text.replace("NUMBER", str(type_number(type_name)))
    for least in (DEFAULT_OPSET, 14):  # Opset 14 gave many ops their integer types.
        with suppress(Exception):
            return make_sample(text, max(least, first_opset(op)))
    return None


def typed_input(op: str) -> int | None:
    """The input of the op's node that T stands for, or None if the sample has no T."""
    text = op_texts()[op]
    typed = re.findall(r"\bT(?:\[[\dN,]*\])? (\w+)", text)
    call = re.search(r"\bF(?:<.*?>)?\((.*?)\)", text)
    if not typed or not call:
        return None
    return next((index for index, name in enumerate(call[1].split(", ")) if name in typed), 0)


def runs(runner: Runner, sample: Sample | None) -> bool:
    if not sample:
        return False
    if sample.judge(runner).is_right:
        return True
    returns_int64 = any(array.dtype == np.int64 for array in sample.results.values())
    return returns_int64 and sample.with_float_outputs().judge(runner).is_right


def measure_types(runner: Runner) -> list[str]:
    """A type that none of the plainest ops take is not tried with the others."""
    plainest = ("Concat", "Add", "Reshape")
    return [name for name in TYPES if any(runs(runner, op_sample(op, name)) for op in plainest)]


def measure_op(runner: Runner, op: str, candidates: list[str]) -> list[str]:
    index = typed_input(op)
    plainest = op_sample(op, "float")
    if plainest and not runs(runner, plainest):
        return []  # A runtime that lacks an op for float lacks it altogether.
    if index is None:
        return [""]
    types = [name for name in candidates if runs(runner, op_sample(op, name))]
    return [f"input {index} {' '.join(types)}"] if types else []


def measure_cast(runner: Runner) -> Iterator[str]:
    """With only 0 and 1, which every type holds. forms.txt tries other values."""
    for source in TYPES:
        text = f"({source}[2,3,4] mask) {{ y = Cast<to = NUMBER>(mask) }}"
        samples = {
            name: make_sample(text.replace("NUMBER", str(type_number(name)))) for name in TYPES
        }
        results = [name for name, sample in samples.items() if runs(runner, sample)]
        if results:
            yield f"input 0 {source} output 0 {' '.join(results)}"


def measure_opset(runner: Runner) -> int:
    """The newest opset at which the plainest model runs."""
    for opset in range(NEWEST_OPSET, 6, -1):
        verdict = make_sample("(float[2,3,4,5] x) { y = Relu(x) }", opset).judge(runner)
        if verdict.is_right:
            return opset
    raise RuntimeError(f"the runtime does not even run a Relu ({verdict.kind}): {verdict.reason}")


def measure_ops(runner: Runner) -> Support:
    types = measure_types(runner)
    support = {op: measure_op(runner, op, types) for op in op_texts()}
    support["Cast"] = list(measure_cast(runner))
    return {op: clauses for op, clauses in sorted(support.items()) if clauses}
