"""The places where a pattern matches."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, takewhile
from typing import Any

from . import _capi as c
from ._data import read_bytes
from ._errors import ArgumentError, Error
from ._graph import Graph, TensorLike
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

        handles, size = c.match_nodes(pointer)
        self.nodes = list(dict.fromkeys(Node(model, handle) for handle in handles[:size]))
        """All the nodes that matched."""

        self._items: dict[str, list[Any]] = {}
        for name in takewhile(bool, (c.match_name(pointer, index) for index in count())):
            with contextlib.suppress(Error):
                size = c.match_item_count(pointer, name)
                self._items[name] = [_read_item(model, pointer, name, i) for i in range(size)]

    def fuse(
        self,
        op: str,
        inputs: Iterable[TensorLike] | None = None,
        *,
        domain: str | None = None,
        function: bool = False,
        **attributes: Any,
    ) -> Node | None:
        """As Graph.fuse(). By default the inputs are the pattern's, in the order of their names.

        Returns None if a match that overlaps this one was fused first.
        """
        if not all(node.alive for node in self.nodes):
            return None
        if inputs is not None:
            return self.graph.fuse(
                self.nodes, op, inputs, domain=domain, function=function, **attributes
            )
        items = (item for items in self._items.values() for item in items)
        named = [t for t in items if isinstance(t, Tensor) and t.producer not in self.nodes]
        return self.graph._fuse(
            self.nodes, op, attributes, inputs=named, domain=domain, as_function=function
        )

    def all(self, name: str) -> list[Any]:
        """What the name stands for, as a list however many items it has."""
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
