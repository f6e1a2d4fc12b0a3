"""Shape inference and constant folding."""

from __future__ import annotations

from .. import _capi as c
from .._library import options
from .._model import InputShapes, Model
from . import size_limit_option, transform


@transform
def infer(
    model: Model, *, outputs_only: bool = False, input_shapes: InputShapes | None = None
) -> None:
    """Writes the inferred types and shapes into value_info and the outputs."""
    model.set_input_shapes(input_shapes)
    model._tool(c.infer, options(c.InferOptions, outputs_only=outputs_only))


@transform
def fold(
    model: Model,
    *,
    all: bool = False,
    size_limit: int | None = None,
    freeze_initializers: bool = False,
    input_shapes: InputShapes | None = None,
) -> None:
    """Replaces what is known beforehand by constants.

    `size_limit` is the bytes that one fold may add; `all` lifts it, and folds quantisation too.
    """
    model.resize_inputs(input_shapes)
    chosen = options(
        c.FoldOptions,
        all=all,
        size_limit=size_limit_option(size_limit),
        freeze_initializers=freeze_initializers,
    )
    model._tool(c.fold, chosen)
