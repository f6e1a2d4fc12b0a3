"""Tensors: the edges of a graph."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _capi as c
from . import _graph, _node
from ._data import Data, take_array
from ._handle import Handle
from ._library import from_c
from ._types import Dim, DType, Type, native_type, read_type

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Use(NamedTuple):
    """Input `position` of `node`, or, when that is None, output `position` of `graph`."""

    node: _node.Node | None
    position: int
    graph: _graph.Graph


class Tensor(Handle):
    __slots__ = ()

    _STRUCT = c.Tensor

    @property
    def name(self) -> str:
        return str(self._call(c.tensor_name))

    @name.setter
    def name(self, name: str) -> None:
        self._call(c.tensor_rename, name)

    @property
    def graph(self) -> _graph.Graph:
        return _graph.Graph(self.model, self._call(c.tensor_graph))

    @property
    def is_input(self) -> bool:
        return bool(self._call(c.tensor_roles) & c.Role.INPUT)

    @property
    def is_output(self) -> bool:
        return bool(self._call(c.tensor_roles) & c.Role.OUTPUT)

    @property
    def is_initializer(self) -> bool:
        return bool(self._call(c.tensor_roles) & c.Role.INITIALIZER)

    @property
    def is_constant(self) -> bool:
        """From a Constant node, or an initializer that nobody may feed."""
        return bool(self._call(c.tensor_roles) & c.Role.CONSTANT)

    @property
    def producer(self) -> _node.Node | None:
        return _node.Node._optional(self.model, self._call(c.tensor_producer)[0])

    @property
    def uses(self) -> list[Use]:
        """In no set order. Those in subgraphs count too."""
        with self._native.held():
            uses = (c.Use * self._call(c.tensor_uses, None, 0))()
            self._call(c.tensor_uses, uses, len(uses))
        model = self.model
        return [
            Use(_node.Node._optional(model, use.node), use.index, _graph.Graph(model, use.graph))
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

    def _best_type(self) -> Type:
        inferred = self.inferred_type if self._native.allows(c.tensor_inferred_type) else None
        return inferred or self.type or Type()

    @property
    def dtype(self) -> DType:
        """The inferred element type, or else the stated one."""
        return self._best_type().dtype

    @property
    def shape(self) -> tuple[Dim, ...] | None:
        """The inferred shape, or else the stated one."""
        return self._best_type().shape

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
        return _node.Node._optional(self.model, self._run(c.tensor_dim_origin, axis))

    @property
    def value(self) -> NDArray[Any] | None:
        """The read-only data of an initializer or a Constant. Assign a new array to change it."""
        return take_array(self._call(c.tensor_data))

    @value.setter
    def value(self, values: ArrayLike | None) -> None:
        data = None if values is None else Data.from_array(self._native, values)
        self._call(c.tensor_set_data, data)

    def evaluate(self) -> NDArray[Any]:
        """Computes a tensor that depends on no input, and leaves the graph as it is."""
        return Data(self._run(c.tensor_evaluate)).to_array()

    def replace_uses(self, replacement: _graph.TensorLike) -> None:
        """All readers but the replacement's producer read it instead. Outputs keep their names."""
        self._call(c.tensor_replace_uses, self.graph._operand(replacement))

    def remove(self) -> None:
        self._call(c.tensor_remove)

    def _describe(self) -> str:
        stated = self.type
        return f"{self.name!r} {stated}" if stated else repr(self.name)
