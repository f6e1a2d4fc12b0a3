"""Live lists of nodes and tensors, indexed by position or by name."""

from __future__ import annotations

import abc
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._errors import NotFoundError
from ._handle import HandleT, no_such_name

if TYPE_CHECKING:
    from ._model import Model
    from ._native import NativeModel

ItemT = TypeVar("ItemT")


class View(Sequence[ItemT]):
    """A live list, indexed by position or by name."""

    _what: str

    @abc.abstractmethod
    def _items(self) -> Sequence[ItemT]: ...

    def _position(self, index: int) -> int:
        count = len(self)
        if not -count <= index < count:
            raise IndexError(f"there is no {self._what} {index}: the count is {count}")
        return index % count

    def _named(self, name: str) -> ItemT:
        named = {getattr(item, "name", ""): item for item in reversed(self._items())}
        if not name or name not in named:
            raise no_such_name(self._what, name, list(named))
        return named[name]

    def __len__(self) -> int:
        return len(self._items())

    def __iter__(self) -> Iterator[ItemT]:
        return iter(self._items())

    @overload
    def __getitem__(self, key: int | str) -> ItemT: ...
    @overload
    def __getitem__(self, key: slice) -> list[ItemT]: ...
    def __getitem__(self, key: int | str | slice) -> ItemT | list[ItemT]:
        if isinstance(key, str):
            return self._named(key)
        if isinstance(key, slice):
            return list(self._items()[key])
        try:
            return self._items()[key]
        except IndexError:
            raise IndexError(f"there is no {self._what} {key}: the count is {len(self)}") from None

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, str):
            return item in self._items()
        try:
            self._named(item)
        except NotFoundError:
            return False
        return True

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        items = self._items()
        item = self._named(value) if isinstance(value, str) else value
        return items.index(item, start, len(items) if stop is None else stop)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self._items()) == list(other)

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]

    def __repr__(self) -> str:
        return repr(list(self._items()))


class Loop:
    """Runs at the speed of a list until something may have been removed, and then checks each."""

    def __init__(self, items: list[Any], native: NativeModel) -> None:
        self._items = items
        self._unchecked: Any = iter(items)
        self._left = 0
        native.loops.add(self)

    def start_checking(self) -> None:
        self._left = operator.length_hint(self._unchecked)
        self._unchecked.__setstate__(len(self._items))

    def _checked(self) -> Iterator[Any]:
        yield from (item for item in self._items[len(self._items) - self._left :] if item.alive)

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain(self._unchecked, self._checked())


class Members(View[HandleT]):
    """The nodes or tensors of a graph or a model.

    A loop over them meets those that were there when it began, less those removed since.
    """

    def __init__(
        self,
        model: Model,
        what: str,
        graph_id: int,
        read: Callable[[], list[HandleT]],
        find: Callable[[str], HandleT | None],
    ) -> None:
        self._model = model
        self._what = what
        self._key = (what, graph_id)
        self._read = read
        self._find = find

    def _items(self) -> list[HandleT]:
        lists = self._model._cache.lists
        items = lists.get(self._key)
        if items is None:
            with self._model._native.held():
                items = lists[self._key] = self._read()
        return items

    def _named(self, name: str) -> HandleT:
        return self._find(name) or super()._named(name)

    def __iter__(self) -> Iterator[HandleT]:
        with self._model._native.held():
            return iter(Loop(self._items(), self._model._native))

    def __reversed__(self) -> Iterator[HandleT]:
        with self._model._native.held():
            return iter(Loop(self._items()[::-1], self._model._native))

    def remove(self, item: HandleT | int | str) -> None:
        """Removes it from the model. Raises GraphError while it is in use."""
        member: Any = self[item] if isinstance(item, (int, str)) else item
        member.remove()

    __delitem__ = remove


class ListView(View[ItemT], MutableSequence[ItemT]):
    """A View that changes as a list does. An item may also be named by its name."""

    @abc.abstractmethod
    def _assign(self, items: Iterable[Any]) -> None:
        """Makes the list hold these."""

    def _place(self, key: Any) -> Any:
        if isinstance(key, slice):
            return key
        return self._position(key) if isinstance(key, int) else self.index(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        items = list(self)
        items[self._place(key)] = value
        self._assign(items)

    def __delitem__(self, key: Any) -> None:
        items = list(self)
        del items[self._place(key)]
        self._assign(items)

    def remove(self, value: Any) -> None:
        del self[value]

    def insert(self, index: int, value: Any) -> None:
        self[index:index] = [value]

    def extend(self, values: Iterable[Any]) -> None:
        for value in list(values):
            self.append(value)

    def reverse(self) -> None:
        self._assign(self[::-1])

    def clear(self) -> None:
        self._assign([])
