"""Whether two models compute the same, and if not, which rewrite is to blame."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from .. import _capi as c
from .._arrays import Arrays, Feed, as_feeds, native_feeds, read_arrays
from .._errors import ArgumentError, Error, GraphError, UnsupportedError
from .._library import options
from .._model import InputShapes, Model
from .._report import Change
from .._tools import AnyModel, as_model
from .._tools.rewriting import simplify
from .._types import DType
from .builtin import half_type, judge_natively
from .result import Standard, Verification
from .runner import VerifyError

Engine = Literal["auto", "builtin", "onnxruntime"]

# Holds a changed model against the original.
Judge = Callable[[Model], Verification]

# Called as redo(model, stop_after=n), with None for no limit. Its result has the report.
Redo = Callable[..., Model]


def _find_culprit(judge: Judge, original: Model, redo: Redo) -> Change | None:
    """None unless `redo` itself goes from the original's results to others."""

    def differs(count: int) -> bool:
        return not judge(redo(original.copy(), stop_after=count))

    whole = redo(original.copy(), stop_after=None)
    changes = [change for change in whole.report.changes if change.number > 0]
    if not changes or judge(whole) or differs(0):
        return None

    good, bad = 0, len(changes)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if differs(changes[middle - 1].number) else (middle, bad)
    return changes[bad - 1]


@dataclass(frozen=True)
class _Job:
    original: Model
    changed: Model
    feeds: Sequence[Feed]
    seed: int
    tolerance: float | None
    any_interface: bool
    dynamic_batch: bool


def _in_evaluator(job: _Job) -> tuple[Verification, Judge]:
    chosen = options(
        c.VerifyOptions,
        inputs=native_feeds(job.original, job.feeds),
        seed=job.seed,
        tolerance=job.tolerance,
        exact=job.tolerance is not None,
        any_interface=job.any_interface,
        dynamic_batch=job.dynamic_batch,
    )
    judge = functools.partial(judge_natively, job.original, chosen)
    return judge(job.changed), judge


def _in_onnxruntime(job: _Job) -> tuple[Verification, Judge]:
    from .comparison import Comparison

    halves = {half_type(job.original), half_type(job.changed)}
    usual = 0.05 if DType.BFLOAT16 in halves else 0.02 if any(halves) else 0.001
    standard = Standard(usual if job.tolerance is None else job.tolerance, not job.any_interface)
    comparison = Comparison(job.original, job.changed, standard)
    feeds = [
        f if isinstance(f, Mapping) else read_arrays(Arrays.of(job.original, f)) for f in job.feeds
    ]
    comparison.run_original(feeds, job.seed)

    result = comparison.judge(job.changed)
    if any(halves):
        result.notes.append("onnxruntime computes most half nodes in float32, which hides overflow")
    if job.dynamic_batch:
        result.notes.append("only the original's batch size was tried")
    if not result:
        with contextlib.suppress(Error):
            traced, _ = _in_evaluator(replace(job, feeds=comparison.feeds))
            result = replace(result, first_difference=traced.first_difference)
    return result, comparison.judge


def _compare(job: _Job, engine: Engine) -> tuple[Verification, Judge]:
    """onnxruntime is the independent judge, but on a CPU it hides what half precision does."""
    has_runtime = importlib.util.find_spec("onnxruntime") is not None
    prefers_builtin = job.dynamic_batch or half_type(job.original) or half_type(job.changed)
    obstacle = ""
    if engine == "builtin" or (engine == "auto" and (prefers_builtin or not has_runtime)):
        try:
            return _in_evaluator(job)
        except UnsupportedError as error:
            if engine == "builtin":
                raise VerifyError(str(error)) from None
            obstacle = f"{error}; "
    if not has_runtime:
        raise VerifyError(f"{obstacle}verifying needs onnxruntime: pip install onnxruntime")
    return _in_onnxruntime(job)


def verify(
    original: AnyModel,
    changed: AnyModel,
    *,
    inputs: Feed | Sequence[Feed] = (),
    input_shapes: InputShapes | None = None,
    seed: int = 0,
    tolerance: float | None = None,
    any_interface: bool = False,
    dynamic_batch: bool = False,
    engine: Engine = "auto",
    bisect: Redo | None = simplify,
) -> Verification:
    """Runs both models, and reports the error of each output.

    Inputs that `inputs` does not supply are made from `seed`, at two sizes of each dynamic
    dimension. Floats may be off by `tolerance` times their output's largest value: by default
    0.001, or 0.02 with float16 and 0.05 with bfloat16. With `any_interface`, inputs and outputs may
    be renamed, retyped, or inner tensors of the original. With `dynamic_batch`, the changed model
    also runs on batches of 2 and 3 of the original's inputs.

    The engine "auto" is the built-in evaluator for half precision and for `dynamic_batch`, and
    otherwise onnxruntime if that is installed.

    When the results differ, `bisect` is run on the original with fewer and fewer changes, to find
    the rewrite that did it. For options of your own, pass `functools.partial(simplify, ...)`.
    """
    if engine not in ("auto", "builtin", "onnxruntime"):
        raise ArgumentError(f"the engine is auto, builtin or onnxruntime, not {engine}")
    first, second = as_model(original).copy(), as_model(changed)
    try:
        first.resize_inputs(input_shapes)
    except GraphError:
        first.set_input_shapes(input_shapes)
    job = _Job(first, second, as_feeds(inputs), seed, tolerance, any_interface, dynamic_batch)
    result, judge = _compare(job, engine)
    if result or bisect is None:
        return result
    try:
        return replace(result, culprit=_find_culprit(judge, first, bisect))
    except Error as error:
        return replace(result, notes=[*result.notes, f"bisection stopped: {error}"])
