"""Comparing two models in the library's own evaluator."""

from __future__ import annotations

import ctypes
from typing import Any

from .. import _capi as c
from .._arrays import read_arrays
from .._errors import GraphError
from .._library import fields_of, from_c
from .._model import Model
from .._tools import run_on_both
from .result import OutputError, Run, Verification
from .runner import VerifyError


def half_type(model: Model) -> int:
    return int(model._native.run(c.model_half_type))


def _read_run(run: Any) -> Run:
    shapes = {name: value.shape for name, value in read_arrays(run.inputs).items()}
    return Run(shapes, [OutputError(**fields_of(o)) for o in run.outputs[: run.output_count]])


def judge_natively(original: Model, options: ctypes.Structure, changed: Model) -> Verification:
    try:
        pointer = run_on_both(c.verify, original, changed, options)
    except GraphError as error:
        raise VerifyError(str(error)) from None
    try:
        result = pointer.contents
        return Verification(
            runs=[_read_run(run) for run in result.runs[: result.run_count]],
            problems=[from_c(result.problem)] if result.problem else [],
            notes=[from_c(result.note)] if result.note else [],
            engine="builtin",
            first_difference=from_c(result.first_difference),
        )
    finally:
        c.verification_free(pointer)
