"""Nodes, and their lists of inputs and outputs."""

from __future__ import annotations

import ctypes
import functools
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Union

from . import _attributes, _graph, _tensor
from . import _capi as c
from ._cache import Field, handle_array, ids_in
from ._errors import GraphError
from ._handle import Handle, read_strings, replace_entries
from ._library import Function
from ._lists import ListView
from ._native import NativeModel, may_spoil_node

# An omitted operand is None. Most never are, so type checkers are not made to ask.
MaybeTensor = Union["_tensor.Tensor", Any]


def _read_operands(
    function: Function, native: NativeModel, numbers: list[int]
) -> list[tuple[MaybeTensor, ...]]:
    nodes = handle_array(c.Node, numbers)
    ends = (ctypes.c_size_t * len(numbers))()
    handles = (c.Tensor * (4 * len(numbers)))()
    native.call(function, nodes, len(nodes), ends, handles, len(handles))
    if ends[-1] > len(handles):
        handles = (c.Tensor * ends[-1])()
        native.call(function, nodes, len(nodes), ends, handles, len(handles))
    tensors = tuple(_tensor.Tensor._many(native, ids_in(handles)[: ends[-1]]))
    return [tensors[start:end] for start, end in zip([0, *ends[:]], ends[:])]


class Operands(ListView[MaybeTensor]):
    """A node's inputs or outputs, as a list. None is an optional one that is omitted."""

    _tensors: Field[tuple[MaybeTensor, ...], None]
    _resize: Function

    def __init__(self, node: Node) -> None:
        self._native = node._native
        self._id = node._id

    @property
    def _node(self) -> Node:
        return Node._of(self._native, self._id)

    def _everyone(self) -> list[Operands]:
        return [getattr(node, f"{self._what}s") for node in self._node._everyone()]

    def _items(self) -> tuple[MaybeTensor, ...]:
        return self._tensors

    def __len__(self) -> int:
        return len(self._tensors)

    def __iter__(self) -> Iterator[MaybeTensor]:
        return iter(self._tensors)

    def _set(self, position: int, tensor: _graph.TensorLike | None) -> None:
        raise NotImplementedError

    def __setitem__(self, index: Any, tensor: Any) -> None:
        """An index past the last lengthens the list."""
        if isinstance(index, int):
            self._set(index if index >= 0 else self._position(index), tensor)
        else:
            super().__setitem__(index, tensor)

    def append(self, tensor: _graph.TensorLike | None) -> None:
        self[len(self)] = tensor

    def resize(self, count: int) -> None:
        """Drops operands from the end, or adds omitted ones."""
        self._node._call(self._resize, count)


class Inputs(Operands):
    _what = "input"
    _tensors: Field[tuple[MaybeTensor, ...], None] = Field(
        "", functools.partial(_read_operands, c.nodes_inputs)
    )
    _resize = c.node_set_input_count

    def _set(self, position: int, tensor: _graph.TensorLike | None) -> None:
        node = self._node
        node._call(c.node_set_input, position, node.graph._operand(tensor))

    def _assign(self, items: Iterable[Any]) -> None:
        node = self._node
        handles = [node.graph._operand(item) for item in list(items)]
        for position, handle in enumerate(handles):
            node._call(c.node_set_input, position, handle)
        self.resize(len(handles))


class Outputs(Operands):
    _what = "output"
    _tensors: Field[tuple[MaybeTensor, ...], None] = Field(
        "", functools.partial(_read_operands, c.nodes_outputs)
    )
    _resize = c.node_set_output_count

    def _set(self, position: int, tensor: _graph.TensorLike | None) -> None:
        """A tensor that another node makes is taken from it."""
        node = self._node
        handle = node.graph._result(tensor)
        taken = _tensor.Tensor._optional(node, handle)
        if taken and taken.graph == node.graph:
            taken._leave_producer()
        node._call(c.node_set_output, position, handle)

    def _assign(self, items: Iterable[Any]) -> None:
        node = self._node
        wanted = [_tensor.Tensor._optional(node, node.graph._result(item)) for item in list(items)]
        for tensor in filter(None, wanted):
            if tensor.is_input or tensor.is_initializer or tensor.graph != node.graph:
                raise GraphError(f"'{tensor.name}' cannot become an output of this node")
        for position in range(len(self)):
            self._set(position, None)
        self.resize(0)
        for position, output in enumerate(wanted):
            self._set(position, output)


class _OperandsField(Field[Operands, Iterable[Any]]):
    """The lists are live, so a node keeps its own for good."""

    def __init__(self, doc: str, kind: type[Operands]) -> None:
        self.__doc__ = doc
        self._kind = kind
        self.write = lambda node, items: getattr(node, self.name)._assign(items)

    if not TYPE_CHECKING:

        def __get__(self, node: Any, owner: type) -> Any:
            return self if node is None else node.__dict__.setdefault(self.name, self._kind(node))


def _read_first_outputs(native: NativeModel, numbers: list[int]) -> list[MaybeTensor]:
    """An edit is often followed by this read of one node, so that goes the shortest way."""
    if len(numbers) > 1:
        return [next(iter(each), None) for each in _read_operands(c.nodes_outputs, native, numbers)]
    number = native.call(c.node_output, c.Node(numbers[0]), 0).id
    return [_tensor.Tensor._of(native, number) if number else None]


def _read_ops(native: NativeModel, numbers: list[int]) -> list[str]:
    return list(map(sys.intern, read_strings(c.nodes_ops, native, numbers)))


class Node(Handle):
    """One operation in a graph. Make one with `graph.op` or `graph.add_node()`."""

    _STRUCT = c.Node

    name: Field[str, str] = Field(
        'Unique in its graph, or "".',
        functools.partial(read_strings, c.nodes_names),
        lambda node, name: node._call(c.node_rename, name),
    )
    op: Field[str, str] = Field(
        'Such as "Conv". Setting it keeps the operands and the attributes.',
        _read_ops,
        lambda node, op: node._call(c.node_set_op, node.domain, op),
    )
    inputs = _OperandsField("The tensors that it reads, as a live list.", Inputs)
    outputs = _OperandsField("The tensors that it makes, as a live list.", Outputs)

    _first_output: Field[MaybeTensor, None] = Field("", _read_first_outputs)

    def _everyone(self) -> list[Node]:
        return self._listed(self._native, c.graph_nodes, c.Graph())

    def _call(self, function: Function, *arguments: Any) -> Any:
        if may_spoil_node(function):
            self._native.unchecked[self._id] = None
        return self._native.call(function, c.Node(self._id), *arguments)

    @property
    def domain(self) -> str:
        """Empty for the standard's own ops."""
        return str(self._call(c.node_domain))

    @domain.setter
    def domain(self, domain: str) -> None:
        self._call(c.node_set_op, domain, self.op)

    @property
    def overload(self) -> str:
        """Picks among local functions of one name."""
        return str(self._call(c.node_overload))

    @overload.setter
    def overload(self, overload: str) -> None:
        self._call(c.node_set_overload, overload)

    @property
    def graph(self) -> _graph.Graph:
        """The graph that holds it."""
        return _graph.Graph(self, self._call(c.node_graph))

    @property
    def next(self) -> Node | None:
        """The node after it in its graph."""
        return Node._optional(self, self._call(c.node_next))

    @property
    def previous(self) -> Node | None:
        """The node before it in its graph."""
        return Node._optional(self, self._call(c.node_previous))

    @property
    def output(self) -> _tensor.Tensor:
        """The first output."""
        tensor: _tensor.Tensor | None = self._first_output
        if tensor is None:
            raise GraphError(f"the {self.op} node has no first output")
        return tensor

    @output.setter
    def output(self, tensor: _tensor.Tensor | str) -> None:
        self.outputs[0] = tensor

    @property
    def attributes(self) -> _attributes.Attributes:
        """Those that the node has itself, as a live dict."""
        return _attributes.Attributes(self)

    @attributes.setter
    def attributes(self, attributes: Mapping[str, Any]) -> None:
        replace_entries(self.attributes, attributes)

    @property
    def subgraphs(self) -> list[_graph.Graph]:
        """The graphs in its attributes, such as the branches of an If."""
        graphs: list[Any] = []
        for name in self.attributes:
            kind = self.attributes.kind(name)
            if kind in (c.AttributeKind.GRAPH, c.AttributeKind.GRAPHS):
                value = self.attributes[name]
                graphs += value if isinstance(value, list) else [value]
        return [graph for graph in graphs if isinstance(graph, _graph.Graph)]

    def add_subgraph(self, attribute: str) -> _graph.Graph:
        """Sets the attribute to a new, empty graph."""
        return _graph.Graph(self, self._call(c.attribute_set_graph, attribute))

    def add_subgraphs(self, attribute: str, count: int) -> list[_graph.Graph]:
        """Sets the attribute to a list of new, empty graphs."""
        handles = (c.Graph * count)()
        self._call(c.attribute_set_graphs, attribute, count, handles)
        return [_graph.Graph(self, handle) for handle in handles]

    @property
    def callee(self) -> _graph.Function | None:
        """The local function that the node calls."""
        return _graph.Function._optional(self, self._call(c.node_callee))

    def move(self, before: Node | None = None, graph: _graph.Graph | None = None) -> None:
        """Puts the node ahead of `before`, or else last in `graph`, by default its own."""
        home = graph or (before or self).graph
        self._call(c.node_move, _graph.Graph._handle_of(home), Node._handle_of(before))

    def remove(self) -> None:
        """Raises GraphError while an output is in use."""
        self._call(c.node_remove)

    def check(self) -> None:
        """Raises GraphError if its op, operands or attributes are invalid in the model's opset."""
        self._run(c.node_check)

    def __reduce__(self) -> tuple[Any, ...]:
        self.model.sort()
        return _node_at, (self.graph, self.graph.nodes.index(self))

    def _describe(self) -> str:
        inputs, outputs = (
            ", ".join(tensor.name if tensor else "" for tensor in operands)
            for operands in (self.inputs, self.outputs)
        )
        name = f"{self.name!r}: " if self.name else ""
        return f"{name}{outputs} = {self.domain}{'.' * bool(self.domain)}{self.op}({inputs})"


def _node_at(graph: _graph.Graph, position: int) -> Node:
    return graph.nodes[position]
