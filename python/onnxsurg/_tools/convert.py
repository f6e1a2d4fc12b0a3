"""Writing a model in another opset or precision."""

from __future__ import annotations

from .. import _capi as c
from .._library import options
from .._model import Model
from .._report import Report
from .._types import DTypeLike, as_dtype
from . import Names, transform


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
) -> None:
    """Moves a model to another opset, IR version or precision.

    `precision` is "float16" in place of float, "float32" in place of 16-bit floats, or "int32" in
    place of int64. `keep_ops` and `keep_nodes` stay in the old type, and so do the inputs and
    outputs unless `convert_io` is set.
    """
    first = second = Report()
    if opset is not None or ir_version is not None:
        first = model._tool(
            c.convert, options(c.ConvertOptions, opset=opset, ir_version=ir_version)
        )
    if precision is not None:
        chosen = options(
            c.PrecisionOptions, keep_ops=keep_ops, keep_nodes=keep_nodes, convert_io=convert_io
        )
        second = model._tool(c.convert_precision, as_dtype(precision), chosen)
    model.report = Report(first.findings + second.findings, first.changes + second.changes)
