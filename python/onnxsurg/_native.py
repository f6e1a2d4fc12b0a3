"""The C model behind a Model, and the rules that keep Python from misusing it."""

from __future__ import annotations

import contextlib
import signal
import threading
import weakref
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, Optional, TypeVar

from . import _capi as c
from ._errors import HandleError
from ._library import Function, decode

T = TypeVar("T")

# Called with a stage, the work done and its total. Returning False cancels.
Progress = Callable[[str, int, int], Optional[bool]]

# What a callback may call besides the functions that take a const model, by the start of the name.
# The first few take one that is not const only because they may allocate.
READING = ("attribute_tensor", "data_", "node_callee", "tensor_data", "tensor_type", "type_")
ASKING = (*READING, "tensor_inferred_", "tensor_dim_origin")
ADDING = (*ASKING, "attribute_set_", "node_new", "tensor_new")
ANYTHING = ("",)


class Callbacks:
    """Carries an exception from Python code that the library called to whoever called the library.

    That goes for Ctrl-C too. Python raises it at its next instruction, which would be on the way
    into a callback, where ctypes drops it. So it is held back unless the user's own code runs.
    """

    def __init__(self) -> None:
        self.progress: Progress | None = None
        self._pending: BaseException | None = None
        self._in_user_code = False

    def guard(self, function: Callable[[], T], failed: T) -> T:
        """Runs the body of a callback. It gives `failed` now and from then on if it raises."""
        if self._pending is not None:
            return failed
        earlier = self._in_user_code
        try:
            self._in_user_code = True
            return function()
        except BaseException as error:
            self._pending = error
            return failed
        finally:
            self._in_user_code = earlier

    def raise_pending(self) -> None:
        error, self._pending = self._pending, None
        if error is not None:
            raise error from error.__cause__

    def _on_progress(self, _user: int, stage: bytes, done: int, total: int) -> bool:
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
        if not self.allows(function):
            raise HandleError(f"{function.name} cannot be used inside this callback")
        return self._pointer

    def held(self) -> contextlib.AbstractContextManager[Any]:
        """Keeps other threads off the model, for reading memory that it owns."""
        return self._lock

    def call(self, function: Function, *arguments: Any) -> Any:
        """For a quick function that calls nothing back."""
        with self._lock:
            return function(self._pointer_for(function), *arguments)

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

    @contextlib.contextmanager
    def allowing(self, allowed: tuple[str, ...]) -> Iterator[None]:
        earlier, self._allowed = self._allowed, allowed
        try:
            yield
        finally:
            self._allowed = earlier

    def forget(self) -> None:
        """Ends the use of a model that the library had lent."""
        with self._lock:
            self._pointer = None

    def close(self) -> None:
        with self._lock:
            if self._allowed is not None and not self.closed:
                raise HandleError("a model cannot be closed inside a callback")
            self._pointer = None
            self._free()
