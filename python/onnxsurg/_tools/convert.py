"""Writing a model in another opset or precision."""

from __future__ import annotations

from collections.abc import Sequence

from .. import _capi as c
from .._arrays import Feed, native_feeds
from .._library import options
from .._model import Model
from .._report import Report, take_report
from .._types import DTypeLike, as_dtype
from . import AnyModel, Names, as_model, transform


@transform
def convert(
    model: Model,
    *,
    opset: int | None = None,
    ir_version: int | None = None,
    precision: DTypeLike = None,
    keep_ops: Names = (),
    keep_nodes: Names = (),
    convert_io: bool = False,
    calibrate: Feed | Sequence[Feed] = (),
    max_error: float | None = None,
) -> None:
    """Moves a model to another opset, IR version or precision.

    `precision` is "float16" or "bfloat16" in place of float, "float32" in place of those two, or
    "int32" in place of int64. `keep_ops` and `keep_nodes`, in which * stands for any text, stay in
    the old type, and so do the inputs and outputs unless `convert_io` is set.

    For a 16-bit type the model is run first, on the inputs in `calibrate` or on made-up ones, and
    what would overflow stays in float. With `max_error`, so does enough that no output is off by
    more than that share of its scale.
    """
    first = second = Report()
    if opset is not None or ir_version is not None:
        first = model._tool(
            c.convert, options(c.ConvertOptions, opset=opset, ir_version=ir_version)
        )
    if precision is not None:
        chosen = options(
            c.PrecisionOptions,
            keep_ops=keep_ops,
            keep_nodes=keep_nodes,
            convert_io=convert_io,
            calibration=native_feeds(model, calibrate),
            max_error=max_error,
            keep_opset=opset is not None,
        )
        second = model._tool(c.convert_precision, as_dtype(precision), chosen)
    model.report = Report(first.findings + second.findings, first.changes + second.changes)


def diagnose(
    model: AnyModel, *, inputs: Feed | Sequence[Feed] = (), precision: DTypeLike = "float16"
) -> Report:
    """Names the first tensor that overflows in half precision, and the nodes to keep in float32.

    The model may be in half precision already, or in float32 for a runtime that will run it in
    `precision`. It runs on `inputs`, or on made-up ones.
    """
    loaded = as_model(model)
    chosen = options(c.PrecisionOptions, calibration=native_feeds(loaded, inputs))
    return take_report(loaded._native.run(c.diagnose, as_dtype(precision), chosen), loaded)
