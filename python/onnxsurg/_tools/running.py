"""Running a model in the library's own evaluator."""

from __future__ import annotations

from typing import Any

from .. import _capi as c
from .._arrays import Arrays, Feed, read_arrays
from .._library import options
from . import AnyModel, Names, as_model


def run(model: AnyModel, inputs: Feed, *, tensors: Names = ()) -> dict[str, Any]:
    """Runs a model once, and returns its outputs and the inner `tensors` as read-only arrays.

    Each result is rounded to its tensor's type, so a float16 model overflows as it would on a GPU.
    It raises UnsupportedError for an operator that the evaluator lacks.
    """
    loaded = as_model(model)
    chosen = options(c.RunOptions, tensors=tensors)
    return read_arrays(Arrays(loaded._native.run(c.run, Arrays.of(loaded, inputs), chosen)))


def make_inputs(model: AnyModel, given: Feed | None = None, *, seed: int = 0) -> dict[str, Any]:
    """Returns the `given` inputs, and made-up ones for the rest, with small dynamic sizes."""
    loaded = as_model(model)
    inputs = Arrays.of(loaded, given or {})
    loaded._native.run(c.make_inputs, options(c.InputOptions, seed=seed), inputs)
    return read_arrays(inputs)
