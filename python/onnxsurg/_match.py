"""The places where a pattern matches."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from itertools import count, takewhile
from typing import Any

from . import _capi as c
from ._data import read_bytes
from ._errors import ArgumentError, Error
from ._graph import Graph
from ._handle import no_such_name
from ._library import decode
from ._model import Model
from ._node import Node
from ._tensor import Tensor


def _read_item(model: Model, pointer: int, name: str, index: int) -> Any:
    with contextlib.suppress(ArgumentError):
        return Tensor._optional(model, c.match_tensor(pointer, name, index))
    with contextlib.suppress(ArgumentError):
        return c.match_int(pointer, name, index)
    with contextlib.suppress(ArgumentError):
        return c.match_real(pointer, name, index)
    with contextlib.suppress(ArgumentError):
        return decode(read_bytes(c.match_string(pointer, name, index)))
    return None


class Match(Mapping[str, Any]):
    """From each name of a pattern to what it stands for: a Tensor, a number, a string or None.

    A name that stands for several items gives a list; all() gives one however many there are.
    """

    def __init__(self, model: Model, pointer: int) -> None:
        self.model = model
        self.graph = Graph(model, c.match_graph(pointer))
        self.node = Node(model, c.match_node(pointer, None))
        """The pattern's last node."""

        self._items: dict[str, list[Any]] = {}
        for name in takewhile(bool, (c.match_name(pointer, index) for index in count())):
            with contextlib.suppress(Error):
                size = c.match_item_count(pointer, name)
                self._items[name] = [_read_item(model, pointer, name, i) for i in range(size)]

    def all(self, name: str) -> list[Any]:
        if name not in self._items:
            raise no_such_name("part of the pattern", name, list(self._items))
        return list(self._items[name])

    def __getitem__(self, name: str) -> Any:
        items = self.all(name)
        return items if len(items) > 1 else next(iter(items), None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"<Match at {self.node!r}>"


def find(model: Model, pattern: str) -> list[Match]:
    """All places, in every graph, that match a pattern such as "y = Relu(Conv(x, w))"."""
    matches = model._native.run(c.matches_find, pattern)
    try:
        return [Match(model, c.matches_at(matches, i)) for i in range(c.matches_count(matches))]
    finally:
        c.matches_free(matches)
