"""Writing a model in another form."""

from __future__ import annotations

from .. import _capi as c
from .._library import options
from .._model import Model
from .._types import DTypeLike, as_dtype
from . import Names, transform


@transform
def convert(
    model: Model,
    *,
    precision: DTypeLike = None,
    keep_ops: Names = (),
    keep_nodes: Names = (),
    convert_io: bool = False,
) -> None:
    """Changes the precision: "float16" for float, "float32" for 16 bits, "int32" for int64.

    `keep_ops` and `keep_nodes` stay in the old type, as do the inputs and outputs unless
    `convert_io` is set.
    """
    if precision is not None:
        chosen = options(
            c.PrecisionOptions, keep_ops=keep_ops, keep_nodes=keep_nodes, convert_io=convert_io
        )
        model._tool(c.convert_precision, as_dtype(precision), chosen)
