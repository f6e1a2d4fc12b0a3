"""Tensors: the edges of a graph."""

from __future__ import annotations

import ctypes
import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _capi as c
from . import _graph, _node
from ._cache import Field, handle_array
from ._data import Data, take_array
from ._handle import Handle, read_strings
from ._library import from_c
from ._native import NativeModel
from ._types import Dim, DType, DTypeLike, Type, native_type, read_type

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Use(NamedTuple):
    """Input `position` of `node`, or, when that is None, output `position` of `graph`."""

    node: _node.Node | None
    position: int
    graph: _graph.Graph


def _read_types(field: str, native: NativeModel, numbers: list[int]) -> list[Any]:
    """That field of each tensor's inferred type. A shape rule or kernel gets the stated one."""
    if native.allows(c.tensors_types):
        pointers = (ctypes.c_void_p * len(numbers))()
        native.run(c.tensors_types, handle_array(c.Tensor, numbers), len(numbers), pointers)
        types = pointers[:]
    else:
        types = [native.call(c.tensor_type, c.Tensor(number)) for number in numbers]
    values = {pointer: getattr(read_type(pointer) or Type(), field) for pointer in set(types)}
    return [values[pointer] for pointer in types]


class Tensor(Handle):
    """A value in a graph: an input, a weight, or the output of a node."""

    _STRUCT = c.Tensor

    name: Field[str, str] = Field(
        "Unique in its scope. Every use follows a new name.",
        functools.partial(read_strings, c.tensors_names),
        lambda tensor, name: tensor._call(c.tensor_rename, name),
    )
    dtype: Field[DType, DTypeLike] = Field(
        "The inferred element type, or else the stated one. Setting states it, and casts nothing.",
        functools.partial(_read_types, "dtype"),
        lambda tensor, dtype: tensor._restate(dtype=dtype),
    )
    shape: Field[tuple[Dim, ...] | Any, Sequence[Dim] | None] = Field(
        "The inferred shape, else the stated one, else None. Setting it reshapes nothing.",
        functools.partial(_read_types, "shape"),
        lambda tensor, shape: tensor._restate(shape=shape),
    )

    def _everyone(self) -> list[Tensor]:
        return self._listed(self._native, c.graph_tensors, c.Graph(), 0)

    def _restate(self, **changes: Any) -> None:
        self.type = dataclasses.replace(self.type or self.inferred_type or Type(), **changes)

    def _leave_producer(self) -> None:
        """Its producer gets a new tensor that nothing reads."""
        handle, index = self._call(c.tensor_producer)
        if handle.id:
            producer = _node.Node(self, handle)
            self._native.call(
                c.node_set_output, handle, index, self._handle_of(producer.graph.add_tensor())
            )

    @property
    def graph(self) -> _graph.Graph:
        """The graph that defines it."""
        return _graph.Graph(self, self._call(c.tensor_graph))

    @property
    def is_input(self) -> bool:
        """Whether it is an input of its graph."""
        return bool(self._call(c.tensor_roles) & c.Role.INPUT)

    @property
    def is_output(self) -> bool:
        """Whether it is an output of a graph."""
        return bool(self._call(c.tensor_roles) & c.Role.OUTPUT)

    @property
    def is_initializer(self) -> bool:
        """Whether the graph stores its values. A caller may still feed one that is an input."""
        return bool(self._call(c.tensor_roles) & c.Role.INITIALIZER)

    @property
    def is_constant(self) -> bool:
        """From a Constant node, or an initializer that nobody may feed."""
        return bool(self._call(c.tensor_roles) & c.Role.CONSTANT)

    @property
    def producer(self) -> _node.Node | None:
        """The node that makes it; None for an input or an initializer."""
        return _node.Node._optional(self, self._call(c.tensor_producer)[0])

    @property
    def uses(self) -> list[Use]:
        """In no set order. Those in subgraphs count too."""
        with self._native.held():
            uses = (c.Use * self._call(c.tensor_uses, None, 0))()
            self._call(c.tensor_uses, uses, len(uses))
        return [
            Use(_node.Node._optional(self, use.node), use.index, _graph.Graph(self, use.graph))
            for use in uses
        ]

    @property
    def consumers(self) -> list[_node.Node]:
        """The nodes that read it, each once."""
        return list(dict.fromkeys(use.node for use in self.uses if use.node))

    @property
    def type(self) -> Type | None:
        """What the model states, which may be nothing, or wrong. Setting it casts nothing."""
        with self._native.held():
            return read_type(self._call(c.tensor_type))

    @type.setter
    def type(self, type_: Type | None) -> None:
        self._call(c.tensor_set_type, native_type(self._native, type_))

    @property
    def inferred_type(self) -> Type | None:
        """What the library can prove. A dynamic size is an expression: "(height + 1)//2"."""
        with self._native.held():
            return read_type(self._run(c.tensor_inferred_type))

    @property
    def inferred_elements(self) -> list[Dim] | None:
        """The elements of a small tensor that is computed from shapes, such as [2, "batch"]."""
        with self._native.held():
            texts = (ctypes.c_char_p * self._run(c.tensor_inferred_elements, None, 0))()
            self._run(c.tensor_inferred_elements, texts, len(texts))
            elements = [from_c(text) for text in texts]
        return [int(e) if e and e.lstrip("-").isdigit() else e for e in elements] or None

    def dim_origin(self, axis: int) -> _node.Node | None:
        """The node that makes this size depend on data, such as a NonZero."""
        return _node.Node._optional(self, self._run(c.tensor_dim_origin, axis))

    @property
    def value(self) -> NDArray[Any] | None:
        """The read-only data of an initializer or a Constant. Assign a new array to change it."""
        return take_array(self._call(c.tensor_data))

    @value.setter
    def value(self, values: ArrayLike | None) -> None:
        data = None if values is None else Data.from_array(self._native, values)
        producer = self.producer
        if data and producer and (producer.op, producer.domain) == ("Constant", ""):
            producer.attributes.clear()
            producer._call(c.attribute_set_tensor, "value", data)
        else:
            self._call(c.tensor_set_data, data)

    def evaluate(self) -> NDArray[Any]:
        """Computes a tensor that depends on no input, and leaves the graph as it is."""
        return Data(self._run(c.tensor_evaluate)).to_array()

    def _replacement(self, replacement: _graph.TensorLike) -> Any:
        if isinstance(replacement, Tensor):
            return self._handle_of(replacement)
        return self.graph._operand(replacement)

    def replace_uses(self, replacement: _graph.TensorLike) -> None:
        """Its readers read the replacement instead, except those that compute the replacement.

        Outputs of the graph keep their names.
        """
        self._call(c.tensor_replace_uses, self._replacement(replacement))

    def replace_with(self, replacement: _graph.TensorLike) -> Tensor:
        """As replace_uses(), and removes the nodes that this leaves unused.

        An output of the graph takes the replacement's type. Returns the replacement.
        """
        handle = self._replacement(replacement)
        self._run(c.tensor_replace, handle)
        return Tensor(self, handle)

    def insert_after(self, build: Callable[[Tensor], Tensor]) -> Tensor:
        """Puts the nodes that `build` adds between the tensor and its readers.

        `build` gets the tensor and returns the new one: `t.insert_after(graph.op.Relu)`.
        """
        return self.replace_with(build(self))

    def remove(self) -> None:
        """Raises GraphError while it is in use, is an input or has a producer."""
        self._call(c.tensor_remove)

    def __reduce__(self) -> tuple[Any, ...]:
        return _graph.Graph.find_tensor, (self.graph, self.name)

    def _describe(self) -> str:
        stated = self.type
        return f"{self.name!r} {stated}" if stated else repr(self.name)
