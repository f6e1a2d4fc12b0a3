"""Nodes, and their lists of inputs and outputs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Optional

from . import _attributes, _graph, _tensor
from . import _capi as c
from ._errors import GraphError
from ._handle import Handle, View


class Operands(View[Optional["_tensor.Tensor"]]):
    """A node's inputs or outputs. None is an optional one that is omitted."""

    def __init__(self, node: Node, what: str) -> None:
        super().__init__(what)
        self._node = node
        self._count, self._get, self._set, self._resize = (
            (c.node_input_count, c.node_input, c.node_set_input, c.node_set_input_count)
            if what == "input"
            else (c.node_output_count, c.node_output, c.node_set_output, c.node_set_output_count)
        )

    def __len__(self) -> int:
        return int(self._node._call(self._count))

    def _at(self, position: int) -> _tensor.Tensor | None:
        return _tensor.Tensor._optional(self._node.model, self._node._call(self._get, position))

    def _items(self) -> list[_tensor.Tensor | None]:
        return [self._at(position) for position in range(len(self))]

    def __setitem__(self, index: int, tensor: _graph.TensorLike | None) -> None:
        """An index past the last lengthens the list."""
        position = index if index >= 0 else self._position(index)
        graph = self._node.graph
        handle = graph._operand(tensor) if self._what == "input" else graph._result(tensor)
        self._node._call(self._set, position, handle)

    def append(self, tensor: _graph.TensorLike | None) -> None:
        self[len(self)] = tensor

    def resize(self, count: int) -> None:
        """Drops operands from the end, or adds omitted ones."""
        self._node._call(self._resize, count)


class Node(Handle):
    __slots__ = ()

    _STRUCT = c.Node

    @property
    def name(self) -> str:
        return str(self._call(c.node_name))

    @name.setter
    def name(self, name: str) -> None:
        self._call(c.node_rename, name)

    @property
    def op(self) -> str:
        return str(self._call(c.node_op))

    @op.setter
    def op(self, op: str) -> None:
        self._call(c.node_set_op, self.domain, op)

    @property
    def domain(self) -> str:
        return str(self._call(c.node_domain))

    @domain.setter
    def domain(self, domain: str) -> None:
        self._call(c.node_set_op, domain, self.op)

    @property
    def overload(self) -> str:
        return str(self._call(c.node_overload))

    @property
    def graph(self) -> _graph.Graph:
        return _graph.Graph(self.model, self._call(c.node_graph))

    @property
    def next(self) -> Node | None:
        return Node._optional(self.model, self._call(c.node_next))

    @property
    def previous(self) -> Node | None:
        return Node._optional(self.model, self._call(c.node_previous))

    @property
    def inputs(self) -> Operands:
        return Operands(self, "input")

    @inputs.setter
    def inputs(self, tensors: Iterable[_graph.TensorLike | None]) -> None:
        handles = [self.graph._operand(tensor) for tensor in tensors]
        for position, handle in enumerate(handles):
            self._call(c.node_set_input, position, handle)
        self.inputs.resize(len(handles))

    @property
    def outputs(self) -> Operands:
        return Operands(self, "output")

    @property
    def output(self) -> _tensor.Tensor:
        """The first output."""
        tensor = self.outputs._at(0)
        if tensor is None:
            raise GraphError(f"the {self.op} node has no first output")
        return tensor

    @property
    def attributes(self) -> _attributes.Attributes:
        return _attributes.Attributes(self)

    @property
    def subgraphs(self) -> list[_graph.Graph]:
        graphs: list[Any] = []
        for name in self.attributes:
            kind = self.attributes.kind(name)
            if kind in (c.AttributeKind.GRAPH, c.AttributeKind.GRAPHS):
                value = self.attributes[name]
                graphs += value if isinstance(value, list) else [value]
        return [graph for graph in graphs if isinstance(graph, _graph.Graph)]

    def add_subgraph(self, attribute: str) -> _graph.Graph:
        """Sets the attribute to a new, empty graph."""
        return _graph.Graph(self.model, self._call(c.attribute_set_graph, attribute))

    def add_subgraphs(self, attribute: str, count: int) -> list[_graph.Graph]:
        """Sets the attribute to a list of new, empty graphs."""
        handles = (c.Graph * count)()
        self._call(c.attribute_set_graphs, attribute, count, handles)
        return [_graph.Graph(self.model, handle) for handle in handles]

    @property
    def callee(self) -> _graph.Function | None:
        """The local function that the node calls."""
        return _graph.Function._optional(self.model, self._call(c.node_callee))

    def move(self, before: Node | None = None, graph: _graph.Graph | None = None) -> None:
        """Puts the node ahead of `before`, or else last in `graph`, by default its own."""
        home = graph or (before or self).graph
        self._call(c.node_move, _graph.Graph._handle_of(home), Node._handle_of(before))

    def remove(self) -> None:
        """Raises GraphError while an output is in use."""
        self._call(c.node_remove)

    def _describe(self) -> str:
        inputs, outputs = (
            ", ".join(tensor.name if tensor else "" for tensor in operands)
            for operands in (self.inputs, self.outputs)
        )
        name = f"{self.name!r}: " if self.name else ""
        return f"{name}{outputs} = {self.domain}{'.' * bool(self.domain)}{self.op}({inputs})"
