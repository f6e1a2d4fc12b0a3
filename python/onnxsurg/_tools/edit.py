"""Everyday edits, by name."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Union

from .. import _capi as c
from .._data import Data
from .._library import array, encode, options, to_c
from .._model import Model
from .._types import DTypeLike, as_dtype
from . import Names, transform

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

AttributeValue = Union[int, float, str, Sequence[int], Sequence[float], Sequence[str]]


def _each(names: Names) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) + "," if isinstance(value, (list, tuple)) else str(value)


def _freeze(model: Model, name: str, value: ArrayLike) -> None:
    """An array is taken as it is; plain numbers get the input's type and shape."""
    native = model._native
    if hasattr(value, "dtype"):
        native.run(c.edit_freeze_input, name, Data.from_array(native, value))
    else:
        native.run(c.edit_freeze_input_text, name, _as_text(value))


@transform
def edit(
    model: Model,
    *,
    inline_functions: bool = False,
    set_attributes: Mapping[str, Mapping[str, AttributeValue]] | None = None,
    bypass: Names = (),
    add_outputs: Names = (),
    remove_outputs: Names = (),
    add_inputs: Names = (),
    freeze_inputs: Mapping[str, ArrayLike] | None = None,
    remove_inputs: Names = (),
    input_types: Mapping[str, DTypeLike] | None = None,
    output_types: Mapping[str, DTypeLike] | None = None,
    rename: Mapping[str, str] | None = None,
    rename_dims: Mapping[str, str] | None = None,
    strip_docs: bool = False,
    strip_metadata: bool = False,
) -> None:
    """Makes the edits in the order of these arguments, so all of them use the old names.

    `set_attributes` is such as {"/up/Resize": {"mode": "linear"}}. When an edit fails, a Model
    keeps those before it.
    """
    run = model._native.run
    if inline_functions:
        run(c.edit_inline_functions)
    for node, attributes in (set_attributes or {}).items():
        for attribute, value in attributes.items():
            run(c.edit_set_attribute, node, attribute, _as_text(value))
    for function, names in (
        (c.edit_bypass, bypass),
        (c.edit_add_output, add_outputs),
        (c.edit_remove_output, remove_outputs),
        (c.edit_add_input, add_inputs),
    ):
        for name in _each(names):
            run(function, name)
    for name, constant in (freeze_inputs or {}).items():
        _freeze(model, name, constant)
    for name in _each(remove_inputs):
        run(c.edit_remove_input, name)
    for function, types in ((c.edit_cast_input, input_types), (c.edit_cast_output, output_types)):
        for name, dtype in (types or {}).items():
            run(function, name, as_dtype(dtype))
    for function, new_names in ((c.edit_rename, rename), (c.edit_rename_dim, rename_dims)):
        for old, new in (new_names or {}).items():
            run(function, old, new)
    if strip_docs:
        run(c.edit_strip_docs)
    if strip_metadata:
        run(c.edit_strip_metadata)


@transform
def dynamic_batch(
    model: Model, inputs: Names | Mapping[str, int] = (), *, dim_name: str = "batch"
) -> None:
    """Makes a model that was exported at one batch size take any.

    `inputs` names those that hold the batch, or maps each to its axis. UnsupportedError names a
    node that might mix samples.
    """
    axes = inputs if isinstance(inputs, Mapping) else dict.fromkeys(_each(inputs), 0)
    listed = [c.BatchInput(encode(name), to_c(ctypes.c_int, axis)) for name, axis in axes.items()]
    chosen = options(c.DynamicBatchOptions, inputs=array(c.BatchInput, listed), dim_name=dim_name)
    model._tool(c.dynamic_batch, chosen)
