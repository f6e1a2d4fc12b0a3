"""Lists of rewrites: rules as text, and conditions, replacements and passes as functions."""

from __future__ import annotations

import contextlib
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, Union

from . import _capi as c
from ._errors import HandleError
from ._graph import TensorLike
from ._library import Function, fields_of
from ._match import Match
from ._model import Model, PathLike
from ._native import ADDING, ANYTHING, ASKING
from ._node import Node
from ._tensor import Tensor

# For the last node's first output, or for each matched output. None leaves the match alone.
Replacement = Union[TensorLike, Node, Mapping[Tensor, TensorLike], None]

ReplaceT = TypeVar("ReplaceT", bound=Callable[[Match], Replacement])
ConditionT = TypeVar("ConditionT", bound=Callable[[Match], object])
PassT = TypeVar("PassT", bound=Callable[[Model], object])

# The models that each thread is rewriting, innermost last.
_running = threading.local()


@dataclass(frozen=True)
class RuleInfo:
    name: str
    summary: str
    opt_in: bool
    rounds: bool
    changes_results: bool


def _call_back(allowed: tuple[str, ...], body: Callable[[Model], Any], failed: Any) -> Any:
    model: Model = _running.models[-1]
    with model._native.allowing(allowed):
        return model._native.callbacks.guard(lambda: body(model), failed)


def _replace(function: Callable[[Match], Replacement], model: Model, pointer: int) -> int:
    match = Match(model, pointer)
    result = function(match)
    if isinstance(result, Node):
        result = result.output
    if result is not None:
        pairs: Any = result if isinstance(result, Mapping) else {match.node.output: result}
        for original, replacement in pairs.items():
            c.match_replace(pointer, Tensor._handle_of(original), match.graph._operand(replacement))
    return c.Status.OK


class Rules:
    """An ordered list of named rewrites, for onnxsurg.rewrite() and onnxsurg.simplify()."""

    def __init__(self, text: str | None = None) -> None:
        self._pointer = c.rules_new(None)
        weakref.finalize(self, c.rules_free, self._pointer).atexit = False
        self._callbacks: list[object] = []
        self._lock = threading.Lock()
        self._users = 0
        if text is not None:
            self.add_text(text)

    @classmethod
    def of_simplify(cls) -> Rules:
        """The rewrites that onnxsurg.simplify() runs."""
        return cls()._add(c.rules_add_simplify)

    def _add(self, function: Function, *arguments: Any) -> Rules:
        with self._lock:
            if self._users:
                raise HandleError("rules cannot be changed while they are being applied")
            function(self._pointer, *arguments)
            self._callbacks += filter(callable, arguments)
        return self

    @contextlib.contextmanager
    def _applied_to(self, model: Model) -> Iterator[int]:
        models = vars(_running).setdefault("models", [])
        models.append(model)
        with self._lock:
            self._users += 1
        try:
            yield self._pointer
        finally:
            models.pop()
            with self._lock:
                self._users -= 1

    def add_text(self, text: str) -> Rules:
        return self._add(c.rules_add_text, text)

    def add_file(self, path: PathLike) -> Rules:
        return self._add(c.rules_add_file, path)

    def add_builtin(self, *names: str) -> Rules:
        """The library's own rewrites of those names; without a name, all of them."""
        for name in names or (None,):
            self._add(c.rules_add_builtin, name)
        return self

    def replace(self, pattern: str, name: str | None = None) -> Callable[[ReplaceT], ReplaceT]:
        """Decorates a function that adds nodes to `match.graph` and returns their result."""

        def add(function: ReplaceT) -> ReplaceT:
            def callback(_user: int, _model: int, match: int) -> Any:
                return _call_back(
                    ADDING, lambda model: _replace(function, model, match), c.Status.ERROR_CANCELLED
                )

            rule = name or function.__name__
            self._add(c.rules_add_callback, rule, pattern, c.ReplaceFn(callback), None)
            return function

        return add

    def condition(self, rule: str) -> Callable[[ConditionT], ConditionT]:
        """Decorates a function that says whether the rule of that name may fire at a match."""

        def add(function: ConditionT) -> ConditionT:
            def callback(_user: int, _model: int, match: int) -> Any:
                return _call_back(ASKING, lambda model: bool(function(Match(model, match))), False)

            self._add(c.rules_set_condition, rule, c.ConditionFn(callback), None)
            return function

        return add

    def add_pass(self, function: PassT, name: str | None = None) -> PassT:
        """Adds a function that may change the model in any way. It also works as a decorator."""

        def run(model: Model) -> int:
            function(model)
            return c.Status.OK

        callback = c.PassFn(lambda *_: _call_back(ANYTHING, run, c.Status.ERROR_CANCELLED))
        self._add(c.rules_add_pass, name or function.__name__.strip("<>"), callback, None)
        return function

    def __len__(self) -> int:
        with self._lock:
            return int(c.rules_count(self._pointer))

    def __iter__(self) -> Iterator[RuleInfo]:
        with self._lock:
            infos = (c.rules_at(self._pointer, i)[0] for i in range(c.rules_count(self._pointer)))
            return iter([RuleInfo(**fields_of(info)) for info in infos])

    def __repr__(self) -> str:
        return f"<Rules {', '.join(rule.name for rule in self)}>"


# A str is the text of rules if it has a `match` clause, and else a path. A function is a pass.
RuleSource = Union[PathLike, Callable[[Model], object]]
RulesLike = Union[Rules, RuleSource, Iterable[RuleSource]]


def as_rules(given: RulesLike) -> Rules:
    if isinstance(given, Rules):
        return given
    rules = Rules()
    for source in [given] if isinstance(given, (str, os.PathLike)) or callable(given) else given:
        if callable(source):
            rules.add_pass(source)
        elif isinstance(source, str) and "match" in source.split() and "=" in source:
            rules.add_text(source)
        else:
            rules.add_file(source)
    return rules
