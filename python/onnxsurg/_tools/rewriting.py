"""Simplifying, and applying rules."""

from __future__ import annotations

from typing import Any

from .. import _capi as c
from .._errors import ArgumentError
from .._library import options
from .._model import InputShapes, Model, PathLike
from .._node import Node
from .._report import Report, take_report
from .._rules import Rules, RulesLike, as_rules
from . import Names, size_limit_option, transform


def _choice(skip: Names, only: Names, enable: Names, stop_after: int | None) -> dict[str, Any]:
    if stop_after is not None and stop_after < 0:
        raise ArgumentError(f"stop_after is a number of changes, not {stop_after}")
    stop_before = None if stop_after is None else stop_after + 1
    return {"skip": skip, "only": only, "enable": enable, "stop_before": stop_before}


@transform
def simplify(
    model: Model,
    *,
    target: str | None = None,
    target_file: PathLike | None = None,
    plugins: Names = (),
    skip: Names = (),
    only: Names = (),
    enable: Names = (),
    stop_after: int | None = None,
    rules: RulesLike = (),
    size_limit: int | None = None,
    freeze_initializers: bool = False,
    opset: int | None = None,
    input_shapes: InputShapes | None = None,
) -> None:
    """Makes a model smaller and plainer, with the same results up to float rounding.

    `skip`, `only` and `enable` name rewrites: see Rules.of_simplify(). Your `rules` run too.
    With `opset`, the model is converted first, so that its operators can be fused.
    """
    model.resize_inputs(input_shapes)
    with as_rules(rules)._applied_to(model) as own:
        chosen = options(
            c.SimplifyOptions,
            target=target,
            target_file=target_file,
            plugins=plugins,
            size_limit=size_limit_option(size_limit),
            freeze_initializers=freeze_initializers,
            rules=own,
            opset=opset or 0,
            **_choice(skip, only, enable, stop_after),
        )
        model._tool(c.simplify, chosen)


@transform
def rewrite(
    model: Model,
    rules: RulesLike,
    *,
    target: str | None = None,
    target_file: PathLike | None = None,
    plugins: Names = (),
    skip: Names = (),
    only: Names = (),
    enable: Names = (),
    stop_after: int | None = None,
    dry_run: bool = False,
) -> None:
    """Applies Rules, rule files or the text of rules until nothing changes."""
    choice = _choice(skip, only, enable, stop_after)
    with as_rules(rules)._applied_to(model) as own:
        model._tool(
            c.rewrite,
            own,
            options(
                c.RewriteOptions,
                target=target,
                target_file=target_file,
                plugins=plugins,
                dry_run=dry_run,
                **choice,
            ),
        )


def why_not(
    node: Node, rules: RulesLike | None = None, *, target: str | None = None, plugins: Names = ()
) -> Report:
    """Tries each rule at one node: a change for each that applies, a warning for each other one."""
    with (Rules.of_simplify() if rules is None else as_rules(rules))._applied_to(node.model) as own:
        chosen = options(c.RewriteOptions, target=target, plugins=plugins)
        return take_report(node._run(c.why_not, own, chosen), node.model)
