"""What graphs, nodes and tensors have in common, and their lists."""

from __future__ import annotations

import abc
from collections.abc import Iterator, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from . import _capi as c
from ._errors import HandleError, NotFoundError
from ._library import Function, strings
from ._native import NativeModel

if TYPE_CHECKING:
    from ._model import Model

HandleT = TypeVar("HandleT", bound="Handle")
ItemT = TypeVar("ItemT")


class Metadata(MutableMapping[str, str]):
    def __init__(self, native: NativeModel, owner: int) -> None:
        self._native = native
        self._owner = owner

    def __len__(self) -> int:
        return int(self._native.call(c.metadata_count, self._owner))

    def __iter__(self) -> Iterator[str]:
        return iter(
            [self._native.call(c.metadata_entry, self._owner, i)[0] for i in range(len(self))]
        )

    def __getitem__(self, key: str) -> str:
        value: str | None = self._native.call(c.metadata_value, self._owner, key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        self._native.call(c.metadata_set, self._owner, key, value)

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self._native.call(c.metadata_set, self._owner, key, None)

    def __repr__(self) -> str:
        return repr(dict(self))


class Annotated:
    """Has a doc string and metadata."""

    __slots__ = ()

    _native: NativeModel
    _id: int

    @property
    def doc(self) -> str:
        return str(self._native.call(c.metadata_doc, self._id))

    @doc.setter
    def doc(self, text: str | None) -> None:
        self._native.call(c.metadata_set_doc, self._id, text or None)

    @property
    def metadata(self) -> MutableMapping[str, str]:
        return Metadata(self._native, self._id)


class Handle(Annotated):
    """A light reference to part of a model. Once that is removed, any use raises HandleError."""

    __slots__ = ("_id", "_native", "model")

    _STRUCT: ClassVar[Any]

    def __init__(self, model: Model, handle: Any) -> None:
        self.model = model
        self._native = model._native
        self._id = handle.id

    @classmethod
    def _optional(cls: type[HandleT], model: Model, handle: Any) -> HandleT | None:
        return cls(model, handle) if handle.id else None

    @classmethod
    def _handle_of(cls, value: Handle | None) -> Any:
        if value is not None and not isinstance(value, cls):
            raise TypeError(f"expected a {cls.__name__}, not {value!r}")
        return cls._STRUCT(value._id if value else 0)

    def _call(self, function: Function, *arguments: Any) -> Any:
        return self._native.call(function, self._STRUCT(self._id), *arguments)

    def _run(self, function: Function, *arguments: Any) -> Any:
        return self._native.run(function, self._STRUCT(self._id), *arguments)

    @property
    def alive(self) -> bool:
        """False once it has been removed, or its model is closed."""
        try:
            self._native.call(c.metadata_count, self._id)
        except HandleError:
            return False
        return True

    def _describe(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._describe() if self.alive else '(removed)'}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and other._id == self._id

    def __hash__(self) -> int:
        return hash(self._id)


def no_such_name(what: str, name: str, names: list[str]) -> NotFoundError:
    candidates = strings(names)
    meant = c.suggest(name, candidates, len(candidates))
    hint = f"; did you mean '{meant}'?" if meant else ""
    return NotFoundError(f"there is no {what} named '{name}'{hint}")


class View(Sequence[ItemT]):
    """A live list, indexed by position or by name.

    A loop over it meets the items that were there when it began, less those removed since.
    """

    def __init__(self, what: str) -> None:
        self._what = what

    @abc.abstractmethod
    def _items(self) -> list[ItemT]: ...

    def _position(self, index: int) -> int:
        count = len(self)
        if not -count <= index < count:
            raise IndexError(f"there is no {self._what} {index}: the count is {count}")
        return index % count

    def _at(self, position: int) -> ItemT:
        return self._items()[position]

    def _named(self, name: str) -> ItemT:
        named = {getattr(item, "name", ""): item for item in reversed(self._items())}
        if not name or name not in named:
            raise no_such_name(self._what, name, list(named))
        return named[name]

    def __len__(self) -> int:
        return len(self._items())

    def __iter__(self) -> Iterator[ItemT]:
        return (item for item in self._items() if getattr(item, "alive", True))

    def __reversed__(self) -> Iterator[ItemT]:
        return (item for item in self._items()[::-1] if getattr(item, "alive", True))

    @overload
    def __getitem__(self, key: int | str) -> ItemT: ...
    @overload
    def __getitem__(self, key: slice) -> list[ItemT]: ...
    def __getitem__(self, key: int | str | slice) -> ItemT | list[ItemT]:
        if isinstance(key, slice):
            return self._items()[key]
        return self._named(key) if isinstance(key, str) else self._at(self._position(key))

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
        return isinstance(other, Sequence) and self._items() == list(other)

    def __repr__(self) -> str:
        return repr(self._items())


class Walk(View[HandleT]):
    """A list that the library walks by first and next."""

    def __init__(self, what: str, first: Any, following: Any, find: Any = None) -> None:
        super().__init__(what)
        self._first = first
        self._following = following
        self._find = find

    def _items(self) -> list[HandleT]:
        items = []
        item = self._first()
        while item is not None:
            items.append(item)
            item = self._following(item)
        return items

    def _named(self, name: str) -> HandleT:
        found: HandleT | None = self._find(name) if self._find else None
        return found or super()._named(name)
