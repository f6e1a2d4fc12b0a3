"""Kernels and shape rules in Python, for ops that the library does not know."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any, Union

from . import _capi as c
from ._data import Data
from ._errors import HandleError
from ._library import Function, array
from ._model import Model
from ._node import Node
from ._types import DType, DTypeLike, as_dtype, known_dtype

# Called as kernel(node, *inputs) with read-only arrays, and None for an omitted input. It returns
# an array, a tuple with one for each output, or None to leave the node alone.
Kernel = Callable[..., Any]

SizeLike = Union["Size", int, None]


def _run_kernel(kernel: Kernel, node: Node, inputs: list[int | None], outputs: Any) -> bool:
    arrays = [Data(c.data_retain(data)).to_array() if data else None for data in inputs]
    result = kernel(node, *arrays)
    if result is None:
        return False

    results = result if isinstance(result, tuple) else (result,)
    named = [index for index, output in enumerate(node.outputs) if output]
    if named and len(results) <= named[-1]:
        raise ValueError(f"the kernel of {node.op} gave {len(results)} outputs, too few")
    made = {index: Data.from_array(node._native, results[index]) for index in named}
    for index, data in made.items():
        outputs[index] = c.data_retain(data)
    return True


def _kernel_callback(model: Model, kernel: Kernel) -> Any:
    callbacks = model._native.callbacks

    def callback(
        _user: int, pointer: int, node: c.Node, inputs: Any, count: int, outputs: Any, _count: int
    ) -> bool:
        def run() -> bool:
            with Model._lent(pointer) as lent:
                return _run_kernel(kernel, Node(lent, node), inputs[:count], outputs)

        return callbacks.guard(run, False)

    model._native.kept.append(c.KernelFn(callback))
    return model._native.kept[-1]


def register_kernel(model: Model, domain: str, op: str, kernel: Kernel) -> None:
    """Lets the model's tools compute an op whose inputs are constant: `kernel(node, *inputs)`."""
    model._native.call(c.model_register_kernel, domain, op, _kernel_callback(model, kernel), None)


def register_evaluator(model: Model, evaluator: Kernel) -> None:
    """The same for every node that has no other kernel."""
    model._native.call(c.model_register_evaluator, _kernel_callback(model, evaluator), None)


class Size:
    """A dimension inside a shape rule. It takes + - * // % with numbers and with other sizes."""

    def __init__(self, inference: Inference, pointer: int | None) -> None:
        self._inference = inference
        self._pointer = pointer

    @property
    def number(self) -> int | None:
        """None unless the size is the same in every run."""
        value = ctypes.c_int64()
        return value.value if c.expr_number(self._inference._expression(self), value) else None

    def _combine(self, op: c.ExprOp, a: SizeLike, b: SizeLike) -> Size:
        inference = self._inference
        return inference._size(c.inference_combine, op, *map(inference._expression, (a, b)))

    def __add__(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.ADD, self, other)

    def __sub__(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.SUBTRACT, self, other)

    def __rsub__(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.SUBTRACT, other, self)

    def __mul__(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.MULTIPLY, self, other)

    def __floordiv__(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.FLOOR_DIVIDE, self, other)

    def __rfloordiv__(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.FLOOR_DIVIDE, other, self)

    def __mod__(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.MODULO, self, other)

    def min(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.MIN, self, other)

    def max(self, other: SizeLike) -> Size:
        return self._combine(c.ExprOp.MAX, self, other)

    __radd__ = __add__
    __rmul__ = __mul__


class Inference:
    """What a shape rule is given: one node, and what is known of its inputs, by position."""

    def __init__(self, node: Node, pointer: int) -> None:
        self.node = node
        self._pointer = pointer

    def _live_pointer(self) -> int:
        if self.node._native.closed:
            raise HandleError("the shape rule has returned")
        return self._pointer

    def _call(self, function: Function, *arguments: Any) -> Any:
        with self.node._native.held():
            return function(self._live_pointer(), *arguments)

    def _size(self, function: Function, *arguments: Any) -> Size:
        return Size(self, self._call(function, *arguments))

    def _expression(self, size: SizeLike) -> Any:
        if not isinstance(size, Size):
            return None if size is None else self._call(c.inference_number, size)
        if size._inference._live_pointer() != self._pointer:
            raise HandleError("the size is from another run of a shape rule")
        return size._pointer

    def dtype(self, input: int) -> DType:
        return known_dtype(self._call(c.inference_dtype, input))

    def shape(self, input: int) -> list[Size] | None:
        """None when the rank is unknown."""
        rank = self._call(c.inference_rank, input)
        return None if rank < 0 else [self._size(c.inference_dim, input, i) for i in range(rank)]

    def element(self, input: int, index: int) -> Size:
        """An element of a small integer input, such as one that holds a shape."""
        return self._size(c.inference_element, input, index)

    def data_dependent(self, output: int, axis: int) -> Size:
        """A size that only a run can tell."""
        return self._size(c.inference_data_dependent, output, axis)

    def set_output(self, output: int, dtype: DTypeLike, shape: Sequence[SizeLike] | None) -> None:
        dims = array(ctypes.c_void_p, map(self._expression, shape or ()))
        rank = -1 if shape is None else len(dims)
        self._call(c.inference_set_output, output, as_dtype(dtype), rank, dims)

    def contradict(self, message: str) -> None:
        """Says that no run can get past the node. It becomes a finding."""
        self._call(c.inference_contradict, message)


def register_shape_rule(
    model: Model, domain: str, op: str, rule: Callable[[Inference], object]
) -> None:
    """Tells the model's tools the types and shapes of an op's outputs."""
    callbacks = model._native.callbacks

    def callback(_user: int, pointer: int, node: c.Node, call: int) -> None:
        def run() -> None:
            with Model._lent(pointer) as lent:
                rule(Inference(Node(lent, node), call))

        callbacks.guard(run, None)

    model._native.kept.append(c.ShapeRuleFn(callback))
    model._native.call(c.model_register_shape_rule, domain, op, model._native.kept[-1], None)
