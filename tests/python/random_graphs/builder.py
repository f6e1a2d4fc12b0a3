"""Grows a graph node by node. onnxruntime runs each node at once, and so vouches for it."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from support.runtime import open_session

MOST_ELEMENTS = 3000
LARGEST_VALUE = 1000

# A rewrite may change how these round, so no comparison or cast may hang on their last bits.
ROUNDING_OPS = {
    "Add", "AveragePool", "BatchNormalization", "Conv", "ConvTranspose", "CumSum", "Div", "Einsum",
    "Erf", "Exp", "Gemm", "Gelu", "GlobalAveragePool", "HardSigmoid", "HardSwish", "If",
    "InstanceNormalization", "LayerNormalization", "LeakyRelu", "Log", "LogSoftmax", "Loop",
    "MatMul", "Mean", "Mul", "Pow", "Reciprocal", "ReduceL2", "ReduceMean", "ReduceProd",
    "ReduceSum", "Resize", "Sigmoid", "Softmax", "Softplus", "Sqrt", "Sub", "Sum", "Tanh",
}  # fmt: skip


class RejectedError(Exception):
    """The proposed node is not valid here, or its result is unwieldy."""


@dataclass(eq=False)
class Tensor:
    name: str
    values: list[Any]  # One for each feed: an array, or a list of them.
    rounded: bool = False

    @property
    def is_sequence(self) -> bool:
        return isinstance(self.values[0], list)

    @property
    def dtype(self) -> Any:
        return (self.values[0][0] if self.is_sequence else self.values[0]).dtype

    @property
    def shape(self) -> list[int | None]:
        """None where the feeds differ."""
        sizes = zip(*(value.shape for value in self.values))
        return [size[0] if len(set(size)) == 1 else None for size in sizes]

    @property
    def rank(self) -> int:
        return int(self.values[0].ndim)

    def declaration(self, shape: Sequence[Any] | None) -> onnx.ValueInfoProto:
        dtype = helper.np_dtype_to_tensor_dtype(self.dtype)
        if self.is_sequence:
            return helper.make_tensor_sequence_value_info(self.name, dtype, None)
        return helper.make_tensor_value_info(self.name, dtype, shape)

    def ranked(self) -> onnx.ValueInfoProto:
        return self.declaration([None] * self.rank)


def names_read(node: onnx.NodeProto) -> Iterator[str]:
    yield from node.input
    for attribute in node.attribute:
        for inner in attribute.g.node:
            yield from names_read(inner)


def make_model(graph: onnx.GraphProto, opset: int) -> onnx.ModelProto:
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=10)


def is_wieldy(values: list[Any]) -> bool:
    if isinstance(values[0], list):
        return all(value and is_wieldy(value) for value in values)
    return len({value.ndim for value in values}) == 1 and all(
        value.ndim <= 5
        and value.size <= MOST_ELEMENTS
        and np.all(np.abs(value.astype(np.float64)) <= LARGEST_VALUE)
        for value in values
    )


class Builder:
    def __init__(self, seed: int, opset: int, feed_count: int) -> None:
        self.random = random.Random(seed)
        self.numbers = np.random.default_rng(seed)
        self.opset = opset
        self.feed_count = feed_count
        self.counter = itertools.count()
        self.depth = 0
        self.known: dict[str, Tensor] = {}
        self.pool: list[Tensor] = []  # What later nodes may read.
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []
        self.constants: list[Tensor] = []

    def child(self) -> Builder:
        """A builder for a subgraph, which sees all that this one has so far."""
        child = Builder(self.random.getrandbits(32), self.opset, self.feed_count)
        child.counter, child.depth = self.counter, self.depth + 1
        child.known, child.pool = dict(self.known), list(self.pool)
        child.constants = list(self.constants)
        return child

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, *choices: Any) -> Any:
        return self.random.choice(choices)

    def define(self, values: list[Any], rounded: bool = False) -> Tensor:
        tensor = Tensor(f"t{next(self.counter)}", values, rounded)
        self.known[tensor.name] = tensor
        return tensor

    def pick(self, fits: Callable[[Tensor], Any] = lambda tensor: True) -> Tensor:
        """Mostly the latest, so that chains form; else any, so that tensors have many readers."""
        candidates = [tensor for tensor in self.pool if fits(tensor)]
        if not candidates:
            raise RejectedError
        return candidates[-1] if self.chance(0.6) else self.random.choice(candidates)

    def constant(self, value: Any, dtype: Any = np.int64) -> Tensor:
        array = np.asarray(value, dtype)
        for earlier in self.constants:
            same = earlier.dtype == array.dtype and np.array_equal(earlier.values[0], array)
            if same and self.chance(0.5):
                return earlier
        tensor = self.define([array] * self.feed_count)
        self.constants.append(tensor)
        if self.chance(0.2):
            stored = numpy_helper.from_array(array)
            self.nodes.append(helper.make_node("Constant", [], [tensor.name], value=stored))
        else:
            self.weights.append(numpy_helper.from_array(array, tensor.name))
        return tensor

    def noise(self, shape: Sequence[int], dtype: Any) -> Any:
        if np.dtype(dtype).kind == "f":
            return np.asarray(self.numbers.uniform(-1.5, 1.5, shape), dtype)
        low, high = (0, 2) if np.dtype(dtype).kind == "b" else (-4, 5)
        return np.asarray(self.numbers.integers(low, high, shape)).astype(dtype)

    def weight(self, shape: Sequence[int | None], dtype: Any) -> Tensor:
        """Often one that another node has too."""
        sizes = [1 if size is None else size for size in shape]
        for earlier in self.constants:
            if earlier.dtype == dtype and earlier.shape == sizes and self.chance(0.4):
                return earlier
        return self.constant(self.noise(sizes, dtype), dtype)

    def op(self, op: str, *inputs: Tensor | None, **attributes: Any) -> Tensor:
        return self.ops(op, 1, *inputs, **attributes)[0]

    def ops(self, op: str, count: int, *inputs: Tensor | None, **attributes: Any) -> list[Tensor]:
        """An attribute that the opset has as an input becomes one. None leaves it out."""
        try:
            parameters = [given.name for given in onnx.defs.get_schema(op, self.opset).inputs]
        except onnx.defs.SchemaError as error:
            raise RejectedError from error
        names = [tensor.name if tensor else "" for tensor in inputs]
        attributes = {key: value for key, value in attributes.items() if value is not None}
        for key in [key for key in attributes if key in parameters]:
            value = attributes.pop(key)
            if not isinstance(value, Tensor):
                value = self.constant(
                    value, np.int64 if key not in ("min", "max") else inputs[0].dtype
                )
            names += [""] * (parameters.index(key) + 1 - len(names))
            names[parameters.index(key)] = value.name
        outputs = [f"t{next(self.counter)}" for _ in range(count)]
        try:
            node = helper.make_node(op, names, outputs, **attributes)
        except (TypeError, ValueError) as error:
            raise RejectedError from error
        return self.add(node)

    def add(self, node: onnx.NodeProto) -> list[Tensor]:
        reads = [self.known[name] for name in dict.fromkeys(names_read(node)) if name in self.known]
        runs = self.run(node, reads)
        results = []
        for name, values in zip(node.output, map(list, zip(*runs))):
            if not is_wieldy(values):
                raise RejectedError
            tensor = Tensor(name, values, any(read.rounded for read in reads))
            tensor.rounded |= node.op_type in ROUNDING_OPS
            tensor.rounded &= tensor.dtype.kind == "f"
            results.append(tensor)
        self.nodes.append(node)
        self.known.update((tensor.name, tensor) for tensor in results)
        self.pool.extend(tensor for tensor in results if not tensor.is_sequence)
        return results

    def run(self, node: onnx.NodeProto, reads: list[Tensor]) -> list[Any]:
        # With static shapes onnx's inference checks the operands, which not every kernel does.
        inputs = [read.declaration(None if read.is_sequence else read.shape) for read in reads]
        outputs = [onnx.ValueInfoProto(name=name) for name in node.output]
        try:
            session = open_session(
                make_model(helper.make_graph([node], "one", inputs, outputs), self.opset)
            )
            feeds = [{read.name: read.values[i] for read in reads} for i in range(self.feed_count)]
            return [session.run(None, feed) for feed in feeds]
        except Exception as error:  # onnxruntime's errors have no common base.
            raise RejectedError from error

    def graph(self, inputs: list[onnx.ValueInfoProto], outputs: list[Tensor]) -> onnx.GraphProto:
        declared = [tensor.ranked() for tensor in outputs]
        return helper.make_graph(
            self.nodes, f"g{next(self.counter)}", inputs, declared, self.weights
        )
