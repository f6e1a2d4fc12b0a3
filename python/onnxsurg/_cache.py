"""Fields that are read from the library in bulk, and kept on their objects until the next edit.

A kept value is an ordinary attribute of the instance, so a walk runs at the speed of plain Python.
Only a Model holds its Cache, and nothing in the cache leads back to the Model: so a model that
nobody uses is freed at once, not by the garbage collector.
"""

from __future__ import annotations

import array
import ctypes
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

if TYPE_CHECKING:
    from ._native import NativeModel

ValueT = TypeVar("ValueT")
GivenT = TypeVar("GivenT")

# A read of one object costs as much as this many do in bulk.
_SINGLE_READ_COST = 32


def handle_array(struct: Any, ids: Iterable[int]) -> Any:
    numbers = array.array("Q", ids)
    return (struct * len(numbers)).from_buffer(numbers) if numbers else (struct * 0)()


def ids_in(handles: Any) -> list[int]:
    return array.array("Q", ctypes.string_at(handles, ctypes.sizeof(handles))).tolist()


class Cache:
    def __init__(self) -> None:
        self.handles: dict[int, Any] = {}  # One Python object for each node and tensor.
        self.lists: dict[object, list[Any]] = {}
        self._holders: dict[Field[Any, Any], list[Any]] = {}
        self._read_in_bulk: set[Field[Any, Any]] = set()

    def keep(self, field: Field[Any, Any], holders: Sequence[Any], values: Iterable[Any]) -> None:
        name = field.name
        self._holders.setdefault(field, []).extend(holders)
        for holder, value in zip(holders, values):
            holder.__dict__[name] = value

    def wants_bulk(self, field: Field[Any, Any], native: NativeModel) -> bool:
        """True once single reads have cost as much: a loop that keeps editing never gets there."""
        reads = len(self._holders.get(field, ()))
        if reads == 0 or reads % 16 or field in self._read_in_bulk:
            return False
        if reads * _SINGLE_READ_COST < native.node_count():
            return False
        self._read_in_bulk.add(field)
        return True

    def clear(self) -> None:
        for field, holders in self._holders.items():
            name = field.name
            for holder in holders:
                holder.__dict__.pop(name, None)
        self._holders.clear()
        self._read_in_bulk.clear()
        self.lists.clear()

    __del__ = clear


class Field(Generic[ValueT, GivenT]):
    """Like a property, but `read` gets the value for many ids at once.

    Its class has `_native`, `_id` and `_everyone()`, and hands assignments on to `write`.
    """

    def __init__(
        self,
        doc: str,
        read: Callable[[NativeModel, list[int]], Sequence[ValueT]],
        write: Callable[[Any, GivenT], object] | None = None,
    ) -> None:
        self.__doc__ = doc
        self.read = read
        self.write = write

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, holder: None, owner: type) -> Field[ValueT, GivenT]: ...
    @overload
    def __get__(self, holder: object, owner: type) -> ValueT: ...
    def __get__(self, holder: Any, owner: type) -> Any:
        if holder is None:
            return self
        native: NativeModel = holder._native
        with native.held():
            values = self.read(native, [holder._id])
            cache = native.cache()
            if cache is not None:
                cache.keep(self, [holder], values)
                if cache.wants_bulk(self, native):
                    everyone = holder._everyone()
                    cache.keep(self, everyone, self.read(native, [each._id for each in everyone]))
            return values[0]

    if TYPE_CHECKING:  # With a real one, Python would ask the field before the instance.

        def __set__(self, holder: object, value: GivenT) -> None: ...
