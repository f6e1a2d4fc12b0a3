"""Lets torch's tracer record calls that take a Python bool as a number.

The tracer stores such an argument as a `bool`, finds that no operator schema takes one where it
says `Scalar`, and stops with "We don't have an op for aten::full". The mode here hands it an
equal value of a kind that it can record.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

Parameter = tuple[int, str]  # Position, counting `self`, and keyword.

# The value takes the type of a tensor, or the result is bool anyway, so 0 or 1 can stand for it.
_CONVERTED: dict[str, tuple[Parameter, ...]] = {
    "constant_pad_nd": ((2, "value"),),
    "fill": ((1, "value"),),
    "fill_diagonal": ((1, "fill_value"),),
    "full": ((1, "fill_value"),),
    "full_like": ((1, "fill_value"),),
    "index_fill": ((3, "value"),),
    "masked_fill": ((2, "value"),),
    "new_full": ((2, "fill_value"),),
    "scalar_tensor": ((0, "s"),),
    "scatter": ((3, "value"),),
    "threshold": ((1, "threshold"), (2, "value")),
    **dict.fromkeys(("clamp", "clip"), ((1, "min"), (2, "max"))),
    **dict.fromkeys(("eq", "ne", "lt", "le", "gt", "ge"), ((1, "other"),)),
    **dict.fromkeys(("not_equal", "less", "less_equal"), ((1, "other"),)),
    **dict.fromkeys(("greater", "greater_equal"), ((1, "other"),)),
}

# These operands decide the result's type together: 1 in place of True would widen a bool result.
_BINARY = ("add", "mul", "multiply", "pow", "remainder", "and", "or", "xor")
_PROMOTED: dict[str, tuple[Parameter, ...]] = {
    prefix + name: ((0, "input"), (1, "exponent" if name == "pow" else "other"))
    for name in _BINARY
    for prefix in ("", "r", "bitwise_")
}


def _promoted_parameters(function: Callable[..., Any], name: str) -> Sequence[Parameter]:
    if function is torch.where:
        return ((1, "input"), (2, "other"))
    if name == "where":  # tensor.where(condition, other)
        return ((0, "input"), (2, "other"))
    return _PROMOTED.get(name, ())


def _is_boolean(value: object) -> bool:
    return isinstance(value, bool) or getattr(value, "dtype", None) is torch.bool


class _Call:
    """The arguments of one call, which may be given by position or by keyword."""

    def __init__(self, args: Sequence[Any], kwargs: dict[str, Any] | None) -> None:
        self.args = list(args)
        self.kwargs = dict(kwargs or {})

    def get(self, parameter: Parameter) -> Any:
        position, keyword = parameter
        return self.args[position] if position < len(self.args) else self.kwargs.get(keyword)

    def replace_bools(self, parameters: Sequence[Parameter], make: Callable[[bool], Any]) -> None:
        for position, keyword in parameters:
            value = self.get((position, keyword))
            if not isinstance(value, bool):
                continue
            if position < len(self.args):
                self.args[position] = make(value)
            else:
                self.kwargs[keyword] = make(value)

    def bool_tensor(self, value: bool) -> torch.Tensor:
        arguments = (*self.args, *self.kwargs.values())
        # It takes an operand's shape, since the exporter turns a rank 0 constant back into a bool.
        operand = next(a for a in arguments if isinstance(a, torch.Tensor))
        return torch.full_like(operand, int(value), dtype=torch.bool)


class _TraceableBools(TorchFunctionMode):  # type: ignore[misc, unused-ignore]
    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        if not torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call, unused-ignore]
            return func(*args, **(kwargs or {}))

        call = _Call(args, kwargs)
        # Stripping folds `__eq__` and the in-place `eq_` into `eq`.
        name = getattr(func, "__name__", "").strip("_")
        has_type = any(call.kwargs.get(keyword) is not None for keyword in ("dtype", "out"))
        if func is torch.full and not has_type and isinstance(call.get((1, "fill_value")), bool):
            call.kwargs["dtype"] = torch.bool
        call.replace_bools(_CONVERTED.get(name, ()), int)

        operands = _promoted_parameters(func, name)
        stays_bool = all(_is_boolean(call.get(operand)) for operand in operands)
        call.replace_bools(operands, call.bool_tensor if stays_bool else int)

        # The tracer records torch.fill under a wrong name, whatever its value.
        if func is torch.fill:
            return torch.full_like(call.get((0, "input")), call.get((1, "value")))
        return func(*call.args, **call.kwargs)


@contextlib.contextmanager
def traceable_bools() -> Iterator[None]:
    """Lets `torch.full(shape, True)`, `t.fill_(False)`, `t == True` and their kin be exported.

    Wrap any call that ends in torch's tracer, also another library's:

        with onnxsurg.torch.traceable_bools():
            lightning_module.to_onnx("model.onnx", example)

    Values and element types stay as they are. Code that is not being traced is left alone, and
    so are other threads. It also works as a decorator.

    It covers `full`, `full_like`, `new_full`, `fill`, `fill_diagonal`, `masked_fill`, `index_fill`,
    `scatter`, `scalar_tensor`, `constant_pad_nd`, `clamp`, `threshold`, `where`, the comparisons,
    and `&`, `|`, `^`, `+`, `*`, `**` and `%`, with their in-place forms.
    """
    with _TraceableBools():
        yield
