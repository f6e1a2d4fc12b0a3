"""Cutting parts out of models, and joining models. What is given is never changed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from .. import _capi as c
from .._library import array, encode, options
from .._model import Model
from .._node import Node
from .._report import take_report
from .._tensor import Tensor
from . import AnyModel, as_model, node_handle, run_on_both, same_kind

Tensors = Union[Tensor, str, Sequence[Union[Tensor, str]]]


def _matches(pattern: object, name: str) -> bool:
    return isinstance(pattern, str) and "*" in pattern and bool(c.name_matches(pattern, name))


def _tensor_handles(model: Model, tensors: Tensors) -> Any:
    found: list[Tensor] = []
    for wanted in [tensors] if isinstance(tensors, (Tensor, str)) else tensors:
        if not isinstance(wanted, str):
            found.append(wanted)
            continue
        everything = model.graph.tensors if "*" in wanted else ()
        matched = [t for t in everything if _matches(wanted, t.name)]
        found.extend(matched or [model.tensor(wanted)])
    return array(c.Tensor, map(Tensor._handle_of, found))


def extract(
    model: AnyModel,
    inputs: Tensors = (),
    outputs: Tensors = (),
    *,
    around: Node | str | None = None,
    depth: int = 1,
    replace_weights: bool = False,
) -> Any:
    """The part between `inputs` and `outputs`, which default to the model's, as a new model.

    `around` takes the nodes within `depth` steps of one instead. `replace_weights` puts made-up
    numbers in place of trained ones.
    """
    whole = as_model(model)
    chosen = options(
        c.ExtractOptions,
        inputs=_tensor_handles(whole, inputs),
        outputs=_tensor_handles(whole, outputs),
        around=None if around is None else node_handle(whole, around),
        depth=depth,
        replace_weights=replace_weights,
    )
    return same_kind(model, Model._of(whole._native.run(c.extract, chosen)))


class Stages(NamedTuple):
    """Each is a model of the kind that was split, or None when it would have no nodes."""

    before: Any
    middle: Any
    after: Any


def split(model: AnyModel, at: Node | str | Sequence[Node | str]) -> Stages:
    """Cuts around nodes that a runtime cannot take. The name of an op stands for all its nodes.

    Feed each stage by name with the model's inputs and the outputs of the stages before it.
    """
    whole = as_model(model)
    nodes: list[Node | str] = []
    for wanted in [at] if isinstance(at, (Node, str)) else at:
        matched = [
            node
            for node in whole.nodes
            if node.op == wanted or _matches(wanted, node.op) or _matches(wanted, node.name)
        ]
        nodes.extend(matched or [wanted])
    handles = array(c.Node, [node_handle(whole, node) for node in nodes])
    stages = options(c.Stages)
    whole._native.run(c.split, handles, len(handles), stages)
    made = [
        pointer and Model._of(pointer) for pointer in (stages.before, stages.middle, stages.after)
    ]
    return Stages(*(stage and same_kind(model, stage) for stage in made))


def merge(
    first: AnyModel,
    second: AnyModel,
    connect: Mapping[str, str] | Iterable[tuple[str, str]] = (),
    *,
    keep_outputs: bool = False,
    separate_inputs: bool = False,
) -> Any:
    """A new model that runs `first` and then `second`, at the higher of their opsets.

    `connect` pairs outputs of the first with inputs of the second. Without it, equal names are
    connected, or else the only output to the only input.
    """
    pairs = connect.items() if isinstance(connect, Mapping) else connect
    connections = [c.Connection(encode(output), encode(input)) for output, input in pairs]
    chosen = options(
        c.MergeOptions,
        connections=array(c.Connection, connections),
        keep_outputs=keep_outputs,
        separate_inputs=separate_inputs,
    )
    pointer, report = run_on_both(c.merge, as_model(first), as_model(second), chosen)
    merged = Model._of(pointer)
    merged.report = take_report(report, merged)
    return same_kind(first, merged)
