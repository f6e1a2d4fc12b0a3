"""Shrinking a model on which something fails."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import _capi as c
from .._arrays import Arrays, Feed, read_arrays
from .._library import fields_of, options
from .._model import Model
from . import AnyModel, as_model, same_kind


class Reduction(NamedTuple):
    """The smallest model that failed, of the kind that was given, and the inputs that it had.

    `cure` names a built-in rewrite, or "simplify", that takes the whole model past the failure.
    """

    model: Any
    inputs: dict[str, Any]
    calls: int
    finished: bool
    weights_replaced: bool
    needs_no_node: bool
    needs_dynamic_sizes: bool
    cure: str | None
    cure_is_complete: bool


def reduce(
    model: AnyModel,
    fails: Callable[[Model, dict[str, Any]], bool | None],
    *,
    inputs: Feed | None = None,
    cure: bool = True,
) -> Reduction:
    """Finds a small part of a model for which `fails(candidate, inputs)` is still true.

    `fails` returns False when the candidate works, and None when it fails in some other way.
    Ctrl-C within it ends the search with the best result so far.
    """
    whole = as_model(model)
    outcomes = {True: c.Outcome.FAILS, False: c.Outcome.PASSES, None: c.Outcome.FAILS_OTHERWISE}
    calls_made = 0

    def test(candidate: int, arrays: int, outcome: Any) -> c.Status:
        nonlocal calls_made
        try:
            with Model._of(c.model_clone(candidate)) as own:
                answer = fails(own, read_arrays(arrays))
        except KeyboardInterrupt:
            if calls_made == 0:
                raise
            return c.Status.ERROR_CANCELLED
        calls_made += 1
        outcome[0] = outcomes[None if answer is None else bool(answer)]
        return c.Status.OK

    def callback(_user: int, *arguments: Any) -> int:
        return whole._native.callbacks.guard(lambda: test(*arguments), c.Status.ERROR_ARGUMENT)

    given = None if inputs is None else Arrays.of(whole, inputs)
    chosen = options(c.ReduceOptions, inputs=given and given._as_parameter_, skips_cure=not cure)
    result = options(c.Reduction)
    whole._native.run(c.reduce, c.TestFn(callback), None, chosen, result)
    fields = fields_of(result)
    del fields["size"]
    fields["inputs"] = read_arrays(Arrays(result.inputs))
    fields["model"] = same_kind(model, Model._of(result.model))
    return Reduction(**fields)
