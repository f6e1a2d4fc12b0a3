"""Finds libonnxsurg, and calls its functions with Python's values."""

from __future__ import annotations

import ctypes
import enum
import operator
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from ._errors import BY_STATUS, ArgumentError, Error

StructT = TypeVar("StructT", bound=ctypes.Structure)

# As a result type: the function returns an onnxsurg_status.
STATUS = object()

_INTEGERS = (ctypes.c_int, ctypes.c_uint, ctypes.c_int64, ctypes.c_uint64, ctypes.c_size_t)
_CHECKED = (ctypes.c_char_p, *_INTEGERS)


def _load() -> ctypes.CDLL:
    """The library that ONNXSURG_LIBRARY names, else the package's, a checkout's or the system's."""
    names = {"darwin": "libonnxsurg.0.dylib", "win32": "libonnxsurg-0.dll"}
    name = names.get(sys.platform, "libonnxsurg.so.0")
    package = Path(__file__).parent
    places = (package / name, package.parent.parent / "build" / "lib" / name)
    path = os.environ.get("ONNXSURG_LIBRARY") or next(filter(Path.exists, places), name)
    try:
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise ImportError(
            f"onnxsurg cannot load its C library ({error}). "
            "Install it with pip, or set ONNXSURG_LIBRARY to the library's path."
        ) from None


_library = _load()
_library.onnxsurg_last_error.restype = ctypes.c_char_p


class ElementType(enum.IntEnum):
    """The base of DType: it equals its number, its name and its numpy type, and numpy takes it."""

    @property
    def dtype(self) -> Any:
        from ._data import numpy_dtype

        return numpy_dtype(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return int(self) == int(other)
        if isinstance(other, (str, type)) or hasattr(other, "kind"):
            from ._types import as_dtype

            try:
                return int(self) == int(as_dtype(other))
            except (ArgumentError, TypeError):
                return False
        return NotImplemented  # type: ignore[no-any-return,unused-ignore]

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


def encode(text: str) -> bytes:
    """Names in a model need not be UTF-8, and come back as they went out."""
    return text.encode("utf-8", "surrogateescape")


def decode(raw: bytes) -> str:
    return raw.decode("utf-8", "surrogateescape")


def to_c(ctype: Any, value: Any) -> Any:
    """Refuses what ctypes would silently cut short, or take for an address."""
    if ctype is ctypes.c_char_p and value is not None:
        raw = encode(value) if isinstance(value, str) else os.fsencode(value)
        if b"\0" in raw:
            raise ArgumentError(f"{value!r} holds a NUL")
        return raw
    if ctype in _INTEGERS:
        number = operator.index(value)
        if ctype(number).value != number:
            raise ArgumentError(f"{number} is out of range")
        return number
    return value


def from_c(value: Any) -> Any:
    value = value.value if isinstance(value, ctypes._SimpleCData) else value
    return decode(value) if isinstance(value, bytes) else value


def array(ctype: Any, values: Iterable[Any]) -> Any:
    items = [to_c(ctype, value) for value in values]
    return (ctype * len(items))(*items)


def strings(values: str | Iterable[str] | None) -> Any:
    """A C array of strings. A lone string is a list of one."""
    return array(ctypes.c_char_p, [values] if isinstance(values, str) else values or ())


def options(struct: type[StructT], **values: Any) -> StructT:
    """A struct that starts with its size. A list fills a pointer and the count that follows it."""
    result = struct(size=ctypes.sizeof(struct))
    fields = [(field[0], field[1]) for field in struct._fields_]
    for index, (name, ctype) in enumerate(fields):
        value = values.pop(name, None)
        if value is None:
            continue
        if ctype is ctypes.POINTER(ctypes.c_char_p):
            value = strings(value)
        if isinstance(value, ctypes.Array):
            setattr(result, fields[index + 1][0], len(value))
        setattr(result, name, to_c(ctype, value))
    if values:
        raise TypeError(f"{struct.__name__} has no field {', '.join(values)}")
    return result


def fields_of(struct: ctypes.Structure) -> dict[str, Any]:
    return {field[0]: from_c(getattr(struct, field[0])) for field in struct._fields_}


class Function:
    """A function of the library. A failure is raised.

    The pointer arguments that a call leaves off the end are results: they are returned, in a tuple
    when there are several.
    """

    def __init__(self, name: str, result: Any, *parameters: Any, reads_only: bool = False) -> None:
        self.name = name
        self.parameters = parameters
        self.reads_only = reads_only
        self.returns_status = result is STATUS
        self.native = getattr(_library, name)
        self.native.restype = ctypes.c_int if self.returns_status else result
        self.native.argtypes = parameters
        self._checked = [i for i, ctype in enumerate(parameters) if ctype in _CHECKED]

    def __call__(self, *arguments: Any) -> Any:
        values, given = list(arguments), len(arguments)
        for index in self._checked:
            if index < given:
                values[index] = to_c(self.parameters[index], values[index])
        if given == len(self.parameters):
            places = []
        else:
            places = [pointer._type_() for pointer in self.parameters[given:]]
        returned = self.native(*values, *places)
        if not self.returns_status:
            return from_c(returned)
        if returned != 0:
            message = _library.onnxsurg_last_error().decode("utf-8", "backslashreplace")
            raise BY_STATUS.get(returned, Error)(message)
        return from_c(places[0]) if len(places) == 1 else tuple(map(from_c, places))
