"""`graph.op`: nodes that are checked, and inferred, at the line that makes them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, overload

from . import _capi as c
from . import _tensor
from ._data import Data
from ._handle import Handle
from ._types import as_dtype

if TYPE_CHECKING:
    from ._graph import Graph, TensorLike
    from ._node import Node
    from ._tensor import Tensor

_DTYPE_ATTRIBUTES = ("to", "dtype", "output_dtype")


class Op(Protocol):
    @overload
    def __call__(
        self, *inputs: TensorLike | None, outputs: None = None, **keywords: Any
    ) -> Tensor: ...
    @overload
    def __call__(
        self, *inputs: TensorLike | None, outputs: int | Sequence[str], **keywords: Any
    ) -> tuple[Tensor, ...]: ...


class Builder:
    """`graph.op.Mul(x, 2)` adds a node and returns its output, or a tuple if it has several.

    - Numbers, lists and arrays become constants of the type that the op needs there.
    - A keyword is an attribute or an input, whichever the op has in the model's opset.
    - A function as an attribute builds a subgraph: it gets the Graph, and returns its outputs.
    - `name=` and `domain=` are the node's. `outputs=` is a count or names, and gives a tuple.

    A node that is invalid raises GraphError, and leaves the graph as it was.
    """

    DynamicQuantizeLinear: Callable[..., tuple[Tensor, ...]]
    Split: Callable[..., tuple[Tensor, ...]]
    TopK: Callable[..., tuple[Tensor, ...]]

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def __getattr__(self, op: str) -> Op:
        if op.startswith("_"):
            raise AttributeError(op)
        build: Any = functools.partial(_build, self._graph, op)
        return build  # type: ignore[no-any-return]


def is_constant(operand: object) -> bool:
    return operand is not None and not isinstance(operand, (str, Handle))


def set_constants(node: Node, constants: Mapping[int, Any]) -> None:
    import numpy

    # Among constants alone an array decides the type, or else a float: Where(mask, 0, 0.5).
    given = [(index, numpy.asarray(v), not hasattr(v, "dtype")) for index, v in constants.items()]
    for index, values, literal in sorted(given, key=lambda g: (g[2], g[1].dtype.kind != "f")):
        node._run(c.node_set_constant, index, Data.from_array(node._native, values), literal)


def _build_body(node: Node, attribute: str, build: Callable[[Graph], Any]) -> None:
    body = node.add_subgraph(attribute)
    results = build(body)
    for result in results if isinstance(results, (list, tuple)) else [results]:
        tensor = _tensor.Tensor(body, body._operand(result))
        is_own = tensor.graph == body and not tensor.is_output
        body.add_output(tensor if is_own else body.op.Identity(tensor))


def _fill(node: Node, operands: dict[int, Any], keywords: Mapping[str, Any]) -> None:
    bodies = {}
    for keyword, value in keywords.items():
        index = node._call(c.node_input_index, keyword)
        if index >= 0 and operands.get(index) is not None:
            raise TypeError(f"{node.op} got its input '{keyword}' twice")
        if index >= 0:
            operands[index] = value
        elif keyword in _DTYPE_ATTRIBUTES and not node.domain and not hasattr(value, "parameter"):
            node.attributes[keyword] = as_dtype(value)
        elif callable(value):
            bodies[keyword] = value
        elif value is not None:
            node.attributes[keyword] = value
    for index, operand in operands.items():
        if not is_constant(operand):
            node.inputs[index] = operand
    constants = {index: operand for index, operand in operands.items() if is_constant(operand)}
    if constants:
        set_constants(node, constants)
    for attribute, build in bodies.items():
        _build_body(node, attribute, build)
    node._run(c.node_finish)


def _build(
    graph: Graph,
    op: str,
    /,
    *inputs: TensorLike | None,
    name: str | None = None,
    domain: str | None = None,
    outputs: int | Sequence[str] | None = None,
    **keywords: Any,
) -> Tensor | tuple[Tensor, ...]:
    if isinstance(outputs, str):
        raise TypeError("`outputs` is a count, or a list of names")
    names = () if outputs is None or isinstance(outputs, int) else outputs
    count = outputs if isinstance(outputs, int) else len(names)
    node = graph.add_node(op, (), count, name=name, domain=domain)
    with node._native.completing_node():
        try:
            _fill(node, dict(enumerate(inputs)), keywords)
            for tensor, tensor_name in zip(node.outputs, names):
                tensor.name = tensor_name
        except BaseException:
            node._call(c.node_discard)
            raise
    node._native.unchecked.pop(node._id, None)
    results = tuple(node.outputs)
    return results[0] if outputs is None and len(results) == 1 and op != "Split" else results
