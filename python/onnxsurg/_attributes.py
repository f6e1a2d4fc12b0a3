"""A node's attributes as a mapping."""

from __future__ import annotations

import ctypes
import numbers
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _capi as c
from . import _graph
from ._data import Data, native_bytes, read_bytes, take_array
from ._errors import NotFoundError
from ._library import array, decode
from ._types import Type, native_type, read_type

if TYPE_CHECKING:
    from ._node import Node

AttributeKind = c.AttributeKind

_LIST_KINDS = {
    kind: AttributeKind.__members__[kind.name[:-1]]
    for kind in AttributeKind
    if kind.name[-1] == "S"
}


@dataclass(frozen=True)
class Reference:
    """In a function: the attribute takes its value from a parameter of the function."""

    parameter: str
    kind: AttributeKind


@dataclass(frozen=True)
class SparseTensor:
    """An encoded SparseTensorProto."""

    message: bytes


def _kind_for(value: Any, expected: AttributeKind) -> AttributeKind:
    if isinstance(value, numbers.Integral):
        return expected if expected == AttributeKind.FLOAT else AttributeKind.INT
    if isinstance(value, numbers.Real):
        return AttributeKind.FLOAT
    if isinstance(value, (str, bytes)):
        return AttributeKind.STRING
    if isinstance(value, Type):
        return AttributeKind.TYPE
    if isinstance(value, SparseTensor):
        return AttributeKind.SPARSE_TENSOR
    if hasattr(value, "__array__"):
        return AttributeKind.TENSOR
    hint = "; use add_subgraph()" if isinstance(value, _graph.Graph) else ""
    raise TypeError(f"an attribute cannot be set to {value!r}{hint}")


def _kind_for_list(values: list[Any], expected: AttributeKind) -> AttributeKind:
    kinds = {_kind_for(value, expected) for value in values}
    if kinds == {AttributeKind.INT, AttributeKind.FLOAT}:
        return AttributeKind.FLOAT
    if len(kinds) > 1:
        raise TypeError(f"the items of an attribute must be of one kind: {values!r}")
    return kinds.pop() if kinds else expected or AttributeKind.INT


class Attributes(MutableMapping[str, Any]):
    """The attributes that the node has itself.

    A value is an int, float, str, array, Graph, Type or SparseTensor, a list of those, or a
    Reference. A whole number that replaces a float, or a float default, is stored as a float.
    """

    def __init__(self, node: Node) -> None:
        self._node = node

    def __len__(self) -> int:
        return int(self._node._call(c.attribute_count))

    def __iter__(self) -> Iterator[str]:
        return iter([self._node._call(c.attribute_name, index) for index in range(len(self))])

    def __contains__(self, name: object) -> bool:
        return name in list(self)

    def kind(self, name: str) -> AttributeKind:
        """That of the attribute or of its default; UNDEFINED when there is neither."""
        return AttributeKind(self._node._call(c.attribute_describe, name)[0])

    def _item(self, name: str, kind: AttributeKind, index: int) -> Any:
        call = self._node._call
        if kind == AttributeKind.INT:
            return call(c.attribute_int, name)
        if kind == AttributeKind.FLOAT:
            return call(c.attribute_float, name)
        if kind == AttributeKind.TENSOR:
            return take_array(call(c.attribute_tensor, name, index))
        if kind == AttributeKind.GRAPH:
            return _graph.Graph(self._node, call(c.attribute_graph, name, index))
        if kind == AttributeKind.TYPE:
            return read_type(call(c.attribute_type, name, index))
        if kind == AttributeKind.SPARSE_TENSOR:
            return SparseTensor(read_bytes(call(c.attribute_sparse_tensor, name, index)))
        return decode(read_bytes(call(c.attribute_string, name, index)))

    def effective(self, name: str) -> Any:
        """The node's own value, or else the operator's default."""
        call = self._node._call
        with self._node._native.held():
            number, count = call(c.attribute_describe, name)
            kind = AttributeKind(number)
            if parameter := call(c.attribute_reference, name):
                return Reference(parameter, kind)
            if kind == AttributeKind.INTS:
                return call(c.attribute_ints, name)[0][:count]
            if kind == AttributeKind.FLOATS:
                return call(c.attribute_floats, name)[0][:count]
            if kind in _LIST_KINDS:
                return [self._item(name, _LIST_KINDS[kind], index) for index in range(count)]
            return self._item(name, kind, 0)

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise NotFoundError(f"the {self._node.op} node has no attribute '{name}'")
        return self.effective(name)

    def _set_one(self, name: str, kind: AttributeKind, value: Any) -> None:
        call, native = self._node._call, self._node._native
        if kind == AttributeKind.INT:
            call(c.attribute_set_int, name, value)
        elif kind == AttributeKind.FLOAT:
            call(c.attribute_set_float, name, float(value))
        elif kind == AttributeKind.STRING:
            call(c.attribute_set_bytes, name, native_bytes(value))
        elif kind == AttributeKind.TYPE:
            call(c.attribute_set_type, name, native_type(native, value))
        elif kind == AttributeKind.SPARSE_TENSOR:
            call(c.attribute_set_sparse_tensor, name, native_bytes(value.message))
        else:
            call(c.attribute_set_tensor, name, Data.from_array(native, value))

    def _set_list(self, name: str, kind: AttributeKind, values: list[Any]) -> None:
        native = self._node._native
        if kind == AttributeKind.FLOAT:
            setter, items = c.attribute_set_floats, array(ctypes.c_float, values)
        elif kind == AttributeKind.STRING:
            setter, items = c.attribute_set_strings, array(c.Bytes, map(native_bytes, values))
        elif kind == AttributeKind.SPARSE_TENSOR:
            messages = [native_bytes(value.message) for value in values]
            setter, items = c.attribute_set_sparse_tensors, array(c.Bytes, messages)
        elif kind == AttributeKind.TYPE:
            types = [native_type(native, value) for value in values]
            setter, items = c.attribute_set_types, array(ctypes.c_void_p, types)
        elif kind == AttributeKind.TENSOR:
            data = [Data.from_array(native, value) for value in values]
            pointers = [item._as_parameter_ for item in data]
            setter, items = c.attribute_set_tensors, array(ctypes.c_void_p, pointers)
        else:
            setter, items = c.attribute_set_ints, array(ctypes.c_int64, values)
        self._node._call(setter, name, items, len(items))

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(value, _graph.Graph) and self.get(name) == value:
            return
        expected = self.kind(name)
        expected = _LIST_KINDS.get(expected, expected)
        if isinstance(value, Reference):
            self._node._call(c.attribute_set_reference, name, value.kind, value.parameter)
        elif isinstance(value, (list, tuple, range)):
            self._set_list(name, _kind_for_list(list(value), expected), list(value))
        else:
            self._set_one(name, _kind_for(value, expected), value)

    def __delitem__(self, name: str) -> None:
        self._node._call(c.attribute_remove, name)

    def __or__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**self, **other}

    def copy(self) -> dict[str, Any]:
        """The attributes as they are now, in a plain dict."""
        return dict(self)

    def __repr__(self) -> str:
        return repr(dict(self))
