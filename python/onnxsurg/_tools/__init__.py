"""The whole-model tools, one module each, and how they take a model of any kind."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Callable, Sequence
from typing import IO, TYPE_CHECKING, Any, Protocol, Union, cast, overload

from .._errors import FindingWarning
from .._foreign import is_onnx_ir
from .._library import Function
from .._model import InputShapes, Model, PathLike, Source, load
from .._node import Node
from .._report import Report

if TYPE_CHECKING:
    import onnx
    from typing_extensions import Concatenate, ParamSpec

    from .._model import OnnxIrModel

    Options = ParamSpec("Options")

    class Transform(Protocol[Options]):
        @overload
        def __call__(
            self,
            model: Model | PathLike | IO[Any],
            /,
            *args: Options.args,
            **kwargs: Options.kwargs,
        ) -> Model: ...
        @overload
        def __call__(
            self, model: bytes, /, *args: Options.args, **kwargs: Options.kwargs
        ) -> bytes: ...
        @overload
        def __call__(
            self, model: onnx.ModelProto, /, *args: Options.args, **kwargs: Options.kwargs
        ) -> onnx.ModelProto: ...
        @overload
        def __call__(
            self, model: OnnxIrModel, /, *args: Options.args, **kwargs: Options.kwargs
        ) -> Any: ...


AnyModel = Union[Model, Source]

# One name, or several.
Names = Union[str, Sequence[str]]


def as_model(model: AnyModel) -> Model:
    return model if isinstance(model, Model) else load(model)


def with_input_shapes(model: AnyModel, input_shapes: InputShapes | None) -> Model:
    """For a tool that only reads: a Model that was given stays as it is."""
    loaded = as_model(model)
    if input_shapes:
        loaded = loaded.copy()
        loaded.set_input_shapes(input_shapes)
    return loaded


def node_handle(model: Model, node: Node | str) -> Any:
    return Node._handle_of(model.node(node) if isinstance(node, str) else node)


def run_on_both(function: Function, first: Model, second: Model, *arguments: Any) -> Any:
    """Takes the two locks in one order, so that threads with swapped arguments do not block."""
    outer, inner = sorted((first._native, second._native), key=id)
    with outer.held(), inner.held(), second._native.working(function) as pointer:
        if first._native is second._native:
            return function(pointer, pointer, *arguments)
        return first._native.run(function, pointer, *arguments)


def size_limit_option(limit: int | None) -> int | None:
    """To the library, 0 means the default."""
    return None if limit is None else max(limit, 1)


def same_kind(given: AnyModel, model: Model) -> Any:
    """`model` as the kind of thing that was given; a path or an open file gives a Model."""
    if isinstance(given, (Model, str, os.PathLike)) or hasattr(given, "read"):
        return model
    with model:
        if isinstance(given, (bytes, bytearray, memoryview)):
            return model.to_bytes()
        return model.to_onnx_ir() if is_onnx_ir(given) else model.to_proto()


def transform(tool: Callable[Concatenate[Model, Options], object]) -> Transform[Options]:
    """Lets a function that changes a Model take a model of any kind, and return that kind."""

    @functools.wraps(tool)
    def any_kind(model: AnyModel, *args: Any, **kwargs: Any) -> Any:
        loaded = as_model(model)
        loaded.report = Report()
        tool(loaded, *args, **kwargs)
        if not loaded.report.ok:
            remaining = Report(tuple(loaded.report.errors))
            warnings.warn(f"errors remain in the model:\n{remaining}", FindingWarning, stacklevel=2)
        return same_kind(model, loaded)

    any_kind.__annotations__ = {**tool.__annotations__, "model": "AnyModel", "return": "AnyModel"}
    return cast("Transform[Options]", any_kind)
