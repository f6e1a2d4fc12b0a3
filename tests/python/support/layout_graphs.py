"""Seeded random graphs that do little but compute shapes and move data."""

from __future__ import annotations

import itertools
import math
import random
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
import onnx

# A factor is a number, or the name of a vector that holds one size. A dimension is their product.
Factor = Union[int, str]
Dim = tuple[Factor, ...]

HIGHEST = 2**63 - 1


@dataclass(frozen=True)
class Tensor:
    name: str
    dims: tuple[Dim, ...]


def static_size(dim: Dim) -> int:
    """0 for a dynamic one."""
    return math.prod(factor if isinstance(factor, int) else 0 for factor in dim)


def static_dim(size: int) -> Dim:
    for prime in (2, 3, 5):
        if size > prime and size % prime == 0:
            return (prime, *static_dim(size // prime))
    return (size,) if size > 1 else ()


class LayoutGraph:
    """The input `x` has the dynamic sizes N and M. Some graphs drop rows of it, maybe all."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.opset = self.random.choice([11, 13, 15, 18])
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []
        self.names = (f"t{i}" for i in itertools.count())
        self.shape = self.random.sample(["N", self.random.choice(["M", 4]), 6, 2, 1], 4)
        self.tensors = [self.measured("x", [s if isinstance(s, int) else 0 for s in self.shape])]

    def model(self) -> onnx.ModelProto:
        steps = [self.reshape, self.transpose] * 3 + [self.unsqueeze, self.squeeze, self.slice]
        steps += [self.unbind, self.compute, self.compute, self.expand, self.window, self.mask]
        steps += [self.detour, self.fill, self.join, self.compress, self.gather, self.sample]
        for _ in range(self.random.randint(3, 9)):
            x = self.tensors[-1] if self.chance(0.9) else self.random.choice(self.tensors)
            if x.dims:
                self.tensors.append(self.random.choice(steps)(x))
        results = [t for t in self.tensors[1:-1] if self.chance(0.1)] + self.tensors[-1:]
        declare = onnx.helper.make_tensor_value_info
        outputs = [declare(self.op("Neg", t.name), 1, [None] * len(t.dims)) for t in results]
        inputs = [declare("x", 1, self.shape)]
        graph = onnx.helper.make_graph(self.nodes, "layouts", inputs, outputs, self.weights)
        opsets = [onnx.helper.make_opsetid("", self.opset)]
        return onnx.helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def constant(self, value: Any, dtype: Any = np.int64) -> str:
        name = next(self.names)
        self.weights.append(onnx.numpy_helper.from_array(np.array(value, dtype), name))
        return name

    def noise(self, *shape: int) -> str:
        values = [self.random.uniform(-1, 1) for _ in range(math.prod(shape))]
        return self.constant(np.reshape(values, shape), np.float32)

    def ops(self, op: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        for name in ("axes", "split"):
            if name in attributes and self.opset >= 13:
                inputs = (*inputs, self.constant(attributes.pop(name)))
        outputs = [next(self.names) for _ in range(count)]
        self.nodes.append(onnx.helper.make_node(op, inputs, outputs, **attributes))
        return outputs

    def op(self, op: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(op, 1, *inputs, **attributes)[0]

    def axis(self, x: Tensor) -> int:
        return self.random.randrange(len(x.dims))

    def read_size(self, name: str, axis: int) -> str:
        if self.opset >= 15 and self.chance(0.3):
            return self.op("Shape", name, start=axis, end=axis + 1)
        scalar = self.op("Gather", self.op("Shape", name), self.constant(axis))
        return self.op("Unsqueeze", scalar, axes=[0])

    def measured(self, name: str, sizes: list[int]) -> Tensor:
        dims = [static_dim(s) if s else (self.read_size(name, i),) for i, s in enumerate(sizes)]
        return Tensor(name, tuple(dims))

    def resized(self, name: str, x: Tensor, axis: int, size: int = 0) -> Tensor:
        dim = static_dim(size) if size else (self.read_size(name, axis),)
        return Tensor(name, (*x.dims[:axis], dim, *x.dims[axis + 1 :]))

    def size(self, dim: Dim) -> str:
        product = self.constant([math.prod(f for f in dim if isinstance(f, int))])
        for factor in dim:
            if isinstance(factor, str):
                product = self.op("Mul", product, factor)
        return product

    def sizes(self, dims: tuple[Dim, ...]) -> str:
        return self.op("Concat", *map(self.size, dims), axis=0)

    def count_to(self, dim: Dim) -> str:
        limit = self.op("Squeeze", self.size(dim), axes=[0])
        return self.op("Range", self.constant(0), limit, self.constant(1))

    def reshape_to(self, x: Tensor, dims: tuple[Dim, ...]) -> Tensor:
        literal = {"allowzero": 1} if self.opset >= 14 and self.chance(0.3) else {}
        wildcard = self.random.randrange(2 * len(dims))
        parts = []
        for i, dim in enumerate(dims):
            copies = not literal and x.dims[i : i + 1] == (dim,) and self.chance(0.5)
            special = -1 if i == wildcard else 0
            parts.append(self.constant([special]) if special or copies else self.size(dim))
        return Tensor(
            self.op("Reshape", x.name, self.op("Concat", *parts, axis=0), **literal), dims
        )

    def reshape(self, x: Tensor) -> Tensor:
        factors = [factor for dim in x.dims for factor in dim]
        if self.chance(0.15):
            self.random.shuffle(factors)
        cuts = sorted(self.random.choices(range(len(factors) + 1), k=self.random.randint(0, 4)))
        edges = [0, *cuts, len(factors)]
        return self.reshape_to(x, tuple(tuple(factors[a:b]) for a, b in zip(edges, edges[1:])))

    def permute(self, x: Tensor, perm: list[int]) -> Tensor:
        return Tensor(self.op("Transpose", x.name, perm=perm), tuple(x.dims[i] for i in perm))

    def transpose(self, x: Tensor) -> Tensor:
        rank = len(x.dims)
        moved = rank - self.chance(0.3)
        return self.permute(x, [*self.random.sample(range(moved), moved), *range(moved, rank)])

    def unsqueeze(self, x: Tensor, axis: int = -1) -> Tensor:
        axis = axis if axis >= 0 else self.random.randint(0, len(x.dims))
        return Tensor(
            self.op("Unsqueeze", x.name, axes=[axis]), (*x.dims[:axis], (), *x.dims[axis:])
        )

    def squeeze(self, x: Tensor) -> Tensor:
        if () not in x.dims:
            return x
        axis = x.dims.index(())
        return Tensor(self.op("Squeeze", x.name, axes=[axis]), x.dims[:axis] + x.dims[axis + 1 :])

    def cut(self, name: str, axis: int, start: Any, end: Any, step: int = 1) -> str:
        bounds = [b if isinstance(b, str) else self.constant([b]) for b in (start, end, axis, step)]
        return self.op("Slice", name, *bounds)

    def slice(self, x: Tensor) -> Tensor:
        axis = self.axis(x)
        size, other = self.size(x.dims[axis]), self.size(self.random.choice(x.dims))
        less = self.op("Sub", size, self.constant([self.random.randint(1, 2)]))
        start = self.random.choice([0, 0, 0, 1, -1, less])
        end = self.random.choice([HIGHEST, HIGHEST, size, less, other, -1, 2])
        step = self.random.choice([1, 1, 1, 2, -1])
        name = self.cut(x.name, axis, start, -HIGHEST if step < 0 and end == HIGHEST else end, step)
        return self.resized(name, x, axis)

    def gather(self, x: Tensor) -> Tensor:
        axis = self.axis(x)
        index = self.random.choice([0, -1])
        if self.chance(0.5):
            return self.resized(
                self.op("Gather", x.name, self.constant([index]), axis=axis), x, axis, 1
            )
        picked = self.op("Gather", x.name, self.constant(index), axis=axis)
        return Tensor(picked, x.dims[:axis] + x.dims[axis + 1 :])

    def parts(self, x: Tensor, axis: int, count: int) -> list[Tensor]:
        length = static_size(x.dims[axis]) // count
        if length == 1 and self.chance(0.5):
            rest = x.dims[:axis] + x.dims[axis + 1 :]
            indices = map(self.constant, range(count))
            return [Tensor(self.op("Gather", x.name, i, axis=axis), rest) for i in indices]
        if self.chance(0.5):
            names = self.ops("Split", count, x.name, axis=axis, split=[length] * count)
        else:
            names = [self.cut(x.name, axis, i * length, (i + 1) * length) for i in range(count)]
        return [self.resized(name, x, axis, length) for name in names]

    def unbind(self, x: Tensor) -> Tensor:
        axes = [axis for axis, dim in enumerate(x.dims) if static_size(dim) > 1]
        if not axes or len(x.dims) < 2:
            return x
        axis = self.random.choice(axes)
        parts = self.parts(x, axis, int(self.random.choice(x.dims[axis])))
        for _ in range(self.random.randint(0, 2)):
            step = self.random.choice([self.reshape, self.transpose, self.unsqueeze])
            state = self.random.getstate()
            for i, part in enumerate(parts):
                self.random.setstate(state)
                parts[i] = step(part)
        if self.chance(0.5):
            self.random.shuffle(parts)
            axis = axis if axis < len(parts[0].dims) and self.chance(0.7) else self.axis(parts[0])
            return self.concat(parts, axis)
        other = self.transpose(parts[0])
        parts[0] = self.reshape_to(Tensor(self.op("Sin", other.name), other.dims), parts[1].dims)
        return Tensor(self.op("Sum", *(part.name for part in parts)), parts[1].dims)

    def concat(self, parts: list[Tensor], axis: int) -> Tensor:
        name = self.op("Concat", *(part.name for part in parts), axis=axis)
        dims = parts[0].dims
        return Tensor(
            name, (*dims[:axis], (*static_dim(len(parts)), *dims[axis]), *dims[axis + 1 :])
        )

    def join(self, x: Tensor) -> Tensor:
        parts = [x, Tensor(self.op("Sin", x.name), x.dims), Tensor(self.op("Cos", x.name), x.dims)]
        step = self.random.choice([self.unsqueeze, self.transpose, self.reshape])
        state = self.random.getstate()
        for i, part in enumerate(parts):
            self.random.setstate(state)
            parts[i] = step(part)
        return self.concat(parts, self.axis(parts[0]))

    def sample(self, x: Tensor) -> Tensor:
        axes = [i for i, dim in enumerate(x.dims) if 2 in dim and static_size(dim)]
        if len(axes) < 2:
            return x
        axes = self.random.sample(axes, 2)
        parts = []
        for starts in itertools.product((0, 1), repeat=2):
            part = x
            for axis, start in zip(axes, starts):
                name = self.cut(part.name, axis, start, HIGHEST, 2)
                part = self.resized(name, part, axis, static_size(x.dims[axis]) // 2)
            parts.append(part)
        if self.chance(0.2):
            self.random.shuffle(parts)
        return self.concat(parts, self.axis(x))

    def compute(self, x: Tensor) -> Tensor:
        """Keeps the shape."""
        width = static_size(x.dims[-1])
        kind = self.random.randrange(5)
        if kind == 0 and 0 < width < 30:
            return Tensor(self.op("MatMul", x.name, self.noise(width, width)), x.dims)
        if kind == 1:
            return Tensor(self.op("Softmax", x.name, axis=self.random.choice([-1, 0])), x.dims)
        if kind == 2:
            return Tensor(self.op("Mul", x.name, self.op("Sin", x.name)), x.dims)
        shape = [max(static_size(dim), 1) if self.chance(0.6) else 1 for dim in x.dims]
        addend = self.noise(*shape[self.random.randint(0, len(shape)) :])
        return Tensor(self.op("Add", x.name, addend), x.dims)

    def detour(self, x: Tensor) -> Tensor:
        if self.chance(0.5):
            return self.reshape_to(self.compute(self.compute(self.reshape(x))), x.dims)
        perm = self.random.sample(range(len(x.dims)), len(x.dims))
        inner = self.compute(self.compute(self.permute(x, perm)))
        return self.permute(inner, [perm.index(i) for i in range(len(perm))])

    def expand(self, x: Tensor) -> Tensor:
        axis = self.axis(x)
        small = self.resized(self.cut(x.name, axis, 0, 1), x, axis, 1).name
        if self.chance(0.3):
            small = self.noise(*[1] * self.axis(x), max(static_size(x.dims[-1]), 1))
        wide = Tensor(self.op("Expand", small, self.sizes(x.dims)), x.dims)
        if self.chance(0.4):
            axis = self.random.randint(0, len(x.dims))
            wide, x = self.unsqueeze(wide, axis), self.unsqueeze(x, axis)
        wide = self.compute(wide) if self.chance(0.5) else wide
        return Tensor(self.op("Add", wide.name, x.name), x.dims) if self.chance(0.7) else wide

    def fill(self, x: Tensor) -> Tensor:
        value = onnx.numpy_helper.from_array(np.array([0.5], np.float32))
        filled = Tensor(self.op("ConstantOfShape", self.sizes(x.dims), value=value), x.dims)
        if self.chance(0.5):
            return Tensor(self.op("Add", x.name, filled.name), x.dims)
        return self.random.choice([self.reshape, self.transpose, self.slice, self.unbind])(filled)

    def window(self, x: Tensor) -> Tensor:
        """Picks from the first two axes by index arithmetic."""
        if len(x.dims) < 2:
            return x
        first, second = x.dims[:2]
        taken = self.random.choice([second, second, second[1:], first])
        rows = self.op("Unsqueeze", self.count_to(first), axes=[1])
        columns = self.count_to(taken)
        dims = (first, taken, *x.dims[2:])
        if self.chance(0.5):
            flat = self.reshape_to(x, (first + second, *x.dims[2:]))
            stride = self.size(second if self.chance(0.8) else taken)
            indices = self.op("Add", self.op("Mul", rows, stride), columns)
            return Tensor(self.op("Gather", flat.name, indices), dims)
        grids = [self.op("Expand", i, self.sizes((first, taken))) for i in (rows, columns)]
        grids = [self.op("Unsqueeze", grid, axes=[-1]) for grid in grids]
        indices = self.op("Concat", *grids[:: self.random.choice([1, 1, 1, -1])], axis=-1)
        return Tensor(self.op("GatherND", x.name, indices), dims)

    def mask(self, x: Tensor) -> Tensor:
        edge = self.constant(self.random.randint(-1, 2))
        if self.chance(0.5):
            edge = self.op("Sub", self.size(x.dims[-1]), edge)
        ops = ["Less", "Greater"] + ["LessOrEqual", "GreaterOrEqual"] * (self.opset >= 12)
        operands = self.random.sample([self.count_to(x.dims[-1]), edge], 2)
        condition = self.op(self.random.choice(ops), *operands)
        return Tensor(self.op("Where", condition, x.name, self.noise()), x.dims)

    def compress(self, x: Tensor) -> Tensor:
        corner = self.op("Gather", self.op("Reshape", "x", self.constant([-1])), self.constant([0]))
        keep = self.op("Greater", corner, self.constant(0, np.float32))
        axis = self.axis(x)
        flags = self.op("Expand", keep, self.size(x.dims[axis]))
        return self.resized(self.op("Compress", x.name, flags, axis=axis), x, axis)
