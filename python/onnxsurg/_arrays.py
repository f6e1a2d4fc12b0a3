"""Dictionaries of numpy arrays, to and from the library."""

from __future__ import annotations

import ctypes
import os
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, Union

from . import _capi as c
from ._data import Data
from ._library import array
from ._model import Model, PathLike

# The inputs of one run by name, or the path of a .npz file that holds them.
Feed = Union[Mapping[str, Any], PathLike]


def read_arrays(pointer: Any) -> dict[str, Any]:
    """The arrays share the library's memory, and keep it alive."""
    return {
        c.arrays_name(pointer, i): Data(c.data_retain(c.arrays_data(pointer, i))).to_array()
        for i in range(c.arrays_count(pointer))
    }


class Arrays:
    """Owns an onnxsurg_arrays."""

    def __init__(self, pointer: int) -> None:
        self._as_parameter_ = ctypes.c_void_p(pointer)
        weakref.finalize(self, c.arrays_free, pointer).atexit = False

    @classmethod
    def of(cls, model: Model, feed: Feed) -> Arrays:
        arrays = cls(model._native.call(c.arrays_new))
        if isinstance(feed, Mapping):
            for name, values in feed.items():
                c.arrays_set(arrays, name, Data.from_array(model._native, values))
        else:
            fed = [tensor.name for tensor in model.inputs if not tensor.is_initializer]
            c.arrays_load(arrays, feed, fed[0] if len(fed) == 1 else None)
        return arrays


def as_feeds(feeds: Feed | Sequence[Feed]) -> list[Feed]:
    return [feeds] if isinstance(feeds, (Mapping, str, os.PathLike)) else list(feeds)


def native_feeds(model: Model, feeds: Feed | Sequence[Feed]) -> Any:
    """A C array of pointers, which keeps what they point to alive."""
    owners = [Arrays.of(model, feed) for feed in as_feeds(feeds)]
    pointers = array(ctypes.c_void_p, [owner._as_parameter_ for owner in owners])
    pointers.owners = owners
    return pointers
