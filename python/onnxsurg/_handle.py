"""What graphs, nodes and tensors have in common."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from . import _capi as c
from ._cache import Cache, Field, handle_array, ids_in
from ._errors import HandleError, NotFoundError
from ._library import Function, strings
from ._native import NativeModel

if TYPE_CHECKING:
    from ._model import Model

HandleT = TypeVar("HandleT", bound="Handle")


class Metadata(MutableMapping[str, str]):
    """The key-value pairs of a model, graph, node or tensor, as a live dict."""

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
        """The doc string; "" when there is none."""
        return str(self._native.call(c.metadata_doc, self._id))

    @doc.setter
    def doc(self, text: str | None) -> None:
        self._native.call(c.metadata_set_doc, self._id, text or None)

    @property
    def metadata(self) -> MutableMapping[str, str]:
        """Key-value pairs that are saved with it."""
        return Metadata(self._native, self._id)

    @metadata.setter
    def metadata(self, entries: Mapping[str, str]) -> None:
        replace_entries(self.metadata, entries)


def replace_entries(mapping: MutableMapping[str, Any], entries: Mapping[str, Any]) -> None:
    wanted = dict(entries)
    mapping.update(wanted)
    for key in [key for key in mapping if key not in wanted]:
        del mapping[key]


class Handle(Annotated):
    """A light reference to part of a model. Once that is removed, any use raises HandleError."""

    _STRUCT: ClassVar[Any]

    def __new__(cls: type[HandleT], owner: Annotated, handle: Any) -> HandleT:
        return cls._of(owner._native, handle.id)

    @classmethod
    def _of(cls: type[HandleT], native: NativeModel, number: int) -> HandleT:
        cache = native.cache()
        found: HandleT | None = cache.handles.get(number) if cache else None
        if found is None:
            found = object.__new__(cls)
            found.__dict__.update(_native=native, _id=number)
            if cache:
                cache.handles[number] = found
        return found

    @classmethod
    def _many(cls, native: NativeModel, numbers: Iterable[int]) -> list[Any]:
        """None for the id 0."""
        cache = native.cache()
        known = (cache or Cache()).handles.get
        return [
            known(number) or (cls._of(native, number) if number else None) for number in numbers
        ]

    @classmethod
    def _listed(cls, native: NativeModel, function: Function, *arguments: Any) -> list[Any]:
        """The result of a function that fills an array up to its capacity, and gives the count."""
        with native.held():
            handles = (cls._STRUCT * native.call(function, *arguments, None, 0))()
            native.call(function, *arguments, handles, len(handles))
            return cls._many(native, ids_in(handles))

    @classmethod
    def _optional(cls: type[HandleT], owner: Annotated, handle: Any) -> HandleT | None:
        return cls(owner, handle) if handle.id else None

    @classmethod
    def _handle_of(cls, value: Handle | None) -> Any:
        if value is not None and not isinstance(value, cls):
            raise TypeError(f"expected a {cls.__name__}, not {value!r}")
        return cls._STRUCT(value._id if value else 0)

    def _call(self, function: Function, *arguments: Any) -> Any:
        return self._native.call(function, self._STRUCT(self._id), *arguments)

    def _run(self, function: Function, *arguments: Any) -> Any:
        return self._native.run(function, self._STRUCT(self._id), *arguments)

    if not TYPE_CHECKING:  # A type checker would then accept any attribute.

        def __setattr__(self, name: str, value: Any) -> None:
            field = getattr(type(self), name, None)
            if isinstance(field, Field) and field.write:
                field.write(self, value)
            elif isinstance(field, property):
                object.__setattr__(self, name, value)
            else:
                raise AttributeError(f"a {type(self).__name__} has no field '{name}' to set")

    @property
    def model(self) -> Model:
        """The model that it is part of."""
        return self._native.model()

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

    def __copy__(self: HandleT) -> HandleT:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and other._id == self._id

    def __hash__(self) -> int:
        return hash(self._id)


def no_such_name(what: str, name: str, names: list[str]) -> NotFoundError:
    candidates = strings(names)
    meant = c.suggest(name, candidates, len(candidates))
    hint = f"; did you mean '{meant}'?" if meant else ""
    return NotFoundError(f"there is no {what} named '{name}'{hint}")


def read_strings(function: Function, native: NativeModel, numbers: list[int]) -> list[str]:
    """Calls a function such as nodes_names()."""
    texts: Any = (ctypes.c_char_p * len(numbers))()
    handles = handle_array(function.parameters[1]._type_, numbers)
    native.call(function, handles, len(numbers), texts)
    return [text.decode("utf-8", "surrogateescape") for text in texts[:]]
