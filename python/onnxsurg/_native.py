"""The C model behind a Model, and the rules that keep Python from misusing it."""

from __future__ import annotations

import contextlib
import enum
import functools
import signal
import threading
import weakref
from collections.abc import Callable, Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any, Optional, TypeVar

from . import _capi as c
from ._errors import HandleError
from ._library import Function, decode

if TYPE_CHECKING:
    from ._cache import Cache
    from ._lists import Loop
    from ._model import Model

T = TypeVar("T")

# Called with a stage, the work done and its total. Returning False cancels.
Progress = Callable[[str, int, int], Optional[bool]]

# What a callback may call besides the functions that take a const model, by the start of the name.
# The first few take one that is not const only because they may allocate.
READING = ("attribute_tensor", "data_", "node_callee", "tensor_data", "tensor_type", "type_")
ASKING = (*READING, "tensor_inferred_", "tensor_dim_origin", "tensors_types", "node_check")
ADDING = (*ASKING, "attribute_set_", "node_new", "tensor_new")
ANYTHING = ("",)

# What the builder needs beyond those, for the node that it has just added.
COMPLETING = ("node_set_input", "node_set_constant", "node_finish", "node_discard", "tensor_rename")

# Edits that remove no node or tensor, and edits after which a node may be invalid.
_KEEPING = (
    "graph_add_",
    "node_new",
    "node_rename",
    "node_set_input",
    "tensor_new",
    "tensor_rename",
    "tensor_replace_uses",
    "tensor_set_",
)
_RESHAPING = ("attribute_remove", "attribute_set_", "node_set_")


class _Effect(enum.Enum):
    NONE = enum.auto()
    SORTS = enum.auto()
    EDITS = enum.auto()
    REMOVES = enum.auto()


@functools.cache
def _effect_of(function: Function) -> _Effect:
    """A function that is not listed may do anything."""
    name = function.name.removeprefix("onnxsurg_")
    if function.reads_only or name.startswith(READING):
        return _Effect.NONE
    if name.startswith(ASKING):
        return _Effect.SORTS
    return _Effect.EDITS if name.startswith(_KEEPING) else _Effect.REMOVES


@functools.cache
def may_spoil_node(function: Function) -> bool:
    return function.name.removeprefix("onnxsurg_").startswith(_RESHAPING)


class Callbacks:
    """Carries an exception from Python code that the library called to whoever called the library.

    That goes for Ctrl-C too. Python raises it at its next instruction, which would be on the way
    into a callback, where ctypes drops it. So it is held back unless the user's own code runs.
    """

    def __init__(self) -> None:
        self.progress: Progress | None = None
        self._pending: BaseException | None = None
        self._in_user_code = False
        self.native: Callable[[], NativeModel | None] = lambda: None

    def _drop_cache(self) -> None:
        if native := self.native():
            native.note(_Effect.REMOVES)

    def guard(self, function: Callable[[], T], failed: T) -> T:
        """Runs the body of a callback. It gives `failed` now and from then on if it raises."""
        if self._pending is not None:
            return failed
        earlier = self._in_user_code
        try:
            self._drop_cache()  # The library may have edited since the last callback.
            self._in_user_code = True
            return function()
        except BaseException as error:
            self._pending = error
            return failed
        finally:
            self._in_user_code = earlier
            self._drop_cache()

    def raise_pending(self) -> None:
        error, self._pending = self._pending, None
        if error is not None:
            raise error from error.__cause__

    def _on_progress(self, _user: int, stage: bytes, done: int, total: int) -> bool:
        if not self.progress:
            return self._pending is None

        def report() -> bool:
            return not self.progress or self.progress(decode(stage), done, total) is not False

        return self.guard(report, False)

    @contextlib.contextmanager
    def long_call(self) -> Iterator[Any]:
        """Gives the progress callback to hand to the library for the time of one call."""
        handler = signal.getsignal(signal.SIGINT)
        holds_back = callable(handler) and threading.current_thread() is threading.main_thread()

        def on_interrupt(number: int, frame: FrameType | None) -> None:
            assert callable(handler)
            if self._in_user_code:
                handler(number, frame)
            else:
                self.guard(lambda: handler(number, frame), None)

        earlier, self._in_user_code = self._in_user_code, False
        if holds_back:
            signal.signal(signal.SIGINT, on_interrupt)
        try:
            yield c.ProgressFn(self._on_progress)
        finally:
            if holds_back:
                signal.signal(signal.SIGINT, handler)
            self._in_user_code = earlier
            self.raise_pending()


class NativeModel:
    """One thread at a time uses it. While the library works on it, callbacks are kept in bounds."""

    def __init__(self, pointer: int, owned: bool = True) -> None:
        self.callbacks = Callbacks()
        self.callbacks.native = weakref.ref(self)
        self.owner: Callable[[], Model | None] = lambda: None  # Both are weak references.
        self.cache: Callable[[], Cache | None] = lambda: None
        self.report: Any = None
        self.loops: weakref.WeakSet[Loop] = weakref.WeakSet()  # Those that check nothing yet.
        self.unchecked: dict[int, None] = {}  # The ids of nodes that were edited by hand.
        self._sorted = False
        self.kept: list[object] = []  # What the C model points to.
        self._pointer: int | None = pointer
        self._lock = threading.RLock()
        self._allowed: tuple[str, ...] | None = (
            None if owned else READING
        )  # None: no callback runs.
        self._progress = c.ProgressFn()
        self._free = weakref.finalize(self, c.model_free, pointer if owned else None)
        self._free.atexit = False

    @property
    def closed(self) -> bool:
        return self._pointer is None

    def allows(self, function: Function) -> bool:
        if self._allowed is None or function.reads_only:
            return True
        return function.name.removeprefix("onnxsurg_").startswith(self._allowed)

    def _pointer_for(self, function: Function) -> int:
        if self._pointer is None:
            raise HandleError("the model is closed")
        if self._allowed is not None and not self.allows(function):
            raise HandleError(f"{function.name} cannot be used inside this callback")
        return self._pointer

    def held(self) -> contextlib.AbstractContextManager[Any]:
        """Keeps other threads off the model, for reading memory that it owns."""
        return self._lock

    def model(self) -> Model:
        """A node may outlive the Model object that it came from. It then gets a new one."""
        from ._model import Model

        return self.owner() or Model.__new__(Model)._adopt(self)

    def node_count(self) -> int:
        return int(self.call(c.model_node_count))

    def note(self, effect: _Effect) -> None:
        """Drops what is cached, if a call with that effect may have changed it."""
        if effect is _Effect.NONE or (effect is _Effect.SORTS and self._sorted):
            return
        self._sorted = effect is _Effect.SORTS
        if effect is _Effect.REMOVES and self.loops:
            for loop in self.loops:
                loop.start_checking()
            self.loops.clear()
        if cache := self.cache():
            cache.clear()

    def call(self, function: Function, *arguments: Any) -> Any:
        """For a quick function that calls nothing back."""
        with self._lock:
            pointer = self._pointer_for(function)
            if function.reads_only:
                return function(pointer, *arguments)
            try:
                return function(pointer, *arguments)
            finally:
                self.note(_effect_of(function))

    def run(self, function: Function, *arguments: Any) -> Any:
        """For a function that may take long, or may call back."""
        with self.working(function) as pointer:
            return function(pointer, *arguments)

    @contextlib.contextmanager
    def working(self, function: Function) -> Iterator[int]:
        """Gives the pointer for one such call."""
        with self._lock:
            pointer = self._pointer_for(function)
            with self.callbacks.long_call() as progress, self.allowing(READING):
                outer, self._progress = self._progress, progress
                try:
                    c.model_set_progress(pointer, progress, None)
                    yield pointer
                finally:
                    c.model_set_progress(pointer, outer, None)
                    self._progress = outer
                    self.note(_effect_of(function))

    @contextlib.contextmanager
    def allowing(self, allowed: tuple[str, ...]) -> Iterator[None]:
        earlier, self._allowed = self._allowed, allowed
        try:
            yield
        finally:
            self._allowed = earlier

    @contextlib.contextmanager
    def completing_node(self) -> Iterator[None]:
        with self._lock:
            if self._allowed is None:
                yield
            else:
                with self.allowing(self._allowed + COMPLETING):
                    yield

    def forget(self) -> None:
        """Ends the use of a model that the library had lent."""
        with self._lock:
            self._pointer = None
            self.note(_Effect.REMOVES)

    def close(self) -> None:
        with self._lock:
            if self._allowed is not None and not self.closed:
                raise HandleError("a model cannot be closed inside a callback")
            self._pointer = None
            self.note(_Effect.REMOVES)
            self._free()
