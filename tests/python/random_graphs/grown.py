"""Whole models, grown from the patterns."""

from __future__ import annotations

import contextlib
import random
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from random_graphs import layout_patterns, math_patterns
from random_graphs.builder import Builder, RejectedError, Tensor, make_model, names_read

OPSETS = [11, 12, 13, 13, 15, 17, 17, 18, 20, 21, 23]

# The named sizes in each feed. P is the length of a cache, which starts empty.
SIZES = [{"N": 2, "S": 5, "P": 3}, {"N": 3, "S": 4, "P": 0}, {"N": 1, "S": 1, "P": 2}]


@dataclass
class Sample:
    model: onnx.ModelProto
    feeds: list[dict[str, Any]]
    rule: str = ""  # The rewrite whose case it is made from.


def grow(g: Builder, steps: int) -> None:
    patterns = {**layout_patterns.PATTERNS, **math_patterns.PATTERNS}
    if g.depth < 2:
        patterns.update({branch: 2, loop: 1})
    # A few patterns a graph, so that each meets itself and the others often.
    few = g.random.choices(list(patterns), list(patterns.values()), k=g.one_of(2, 4, 8))
    for _ in range(steps):
        with contextlib.suppress(RejectedError):
            g.random.choice(few)(g)


def result_like(child: Builder, like: Tensor, same_shape: bool) -> Tensor:
    def fits(tensor: Tensor) -> bool:
        shapes = [value.shape for value in tensor.values] == [value.shape for value in like.values]
        return (tensor.dtype, tensor.rank) == (like.dtype, like.rank) and (shapes or not same_shape)

    chosen = child.pick(fits)
    is_own = any(chosen.name in node.output for node in child.nodes)
    return chosen if is_own else child.op("Identity", chosen)


def branch(g: Builder) -> None:
    x = layout_patterns.shaped(g)
    size = layout_patterns.size_of(g, x, layout_patterns.any_axis(g, x.rank))
    condition = g.op(g.one_of("Equal", "Greater"), size, g.constant(g.one_of(0, 1, 2)))
    branches = {}
    for name in ("then_branch", "else_branch"):
        child = g.child()
        child.pool.append(x)
        grow(child, 2)
        branches[name] = child.graph([], [result_like(child, x, same_shape=False)])
    g.op("If", condition, **branches)


def loop(g: Builder) -> None:
    x = math_patterns.real(g, 1)
    child = g.child()
    trip = child.define([np.array(0)] * g.feed_count)
    going = child.define([np.array(True)] * g.feed_count)
    state = child.define(x.values, rounded=True)
    child.pool.append(state)
    child.op("Add", state, child.op("Cast", trip, to=onnx.helper.np_dtype_to_tensor_dtype(x.dtype)))
    grow(child, 2)
    following = result_like(child, x, same_shape=True)
    results = [child.op("Identity", going), following, child.op("Neg", following)]
    body = child.graph([tensor.ranked() for tensor in (trip, going, state)], results)
    g.ops("Loop", 2, g.constant(g.one_of(1, 2, 3)), g.constant(True, bool), x, body=body)


def add_input(g: Builder, dims: list[Any], dtype: Any) -> onnx.ValueInfoProto:
    shapes = [[sizes.get(dim, dim) for dim in dims] for sizes in SIZES[: g.feed_count]]
    tensor = g.define([g.noise(shape, dtype) for shape in shapes])
    g.pool.append(tensor)
    return tensor.declaration(dims)


def grown_sample(seed: int) -> Sample:
    choice = random.Random(f"model {seed}")
    g = Builder(seed, choice.choice(OPSETS), choice.choice([2, 2, 3]))
    dtype = choice.choice([np.float32] * 6 + [np.float64, np.int64, np.int32])
    dims = [choice.choice([1, 2, 3, 4, 4, 6]) for _ in range(choice.choice([1, 2, 2, 3, 3, 4, 4]))]
    for name in ("N", "S"):
        if choice.random() < 0.55:
            dims[0 if name == "N" else choice.randrange(len(dims))] = name
    inputs = [add_input(g, dims[choice.randrange(len(dims)) :], dtype), add_input(g, dims, dtype)]
    kept = []
    if choice.random() < 0.1:
        inputs.append(add_input(g, ["P", *dims[1:]], dtype))
        kept.append(g.op("Concat", g.pool[-1], g.pool[-2], axis=0))
    if choice.random() < 0.15:
        g.pool.append(g.weight([dim if isinstance(dim, int) else 2 for dim in dims], dtype))
    grow(g, choice.choice([3, 6, 10]))

    read = {name for node in g.nodes for name in names_read(node)}
    made = {name for node in g.nodes for name in node.output}
    outputs = [
        tensor
        for tensor in dict.fromkeys(g.pool)
        if tensor.name in made and (tensor in kept or tensor.name not in read or g.chance(0.05))
    ]
    feeds = [{v.name: g.known[v.name].values[i] for v in inputs} for i in range(g.feed_count)]
    return Sample(make_model(g.graph(inputs, outputs), g.opset), feeds)


def total(g: Builder, x: Tensor) -> Tensor:
    """A scalar that depends on each element and on its place."""
    x = g.op("Tanh", g.op("Cast", x, to=onnx.TensorProto.FLOAT))
    for axis in range(x.rank):
        length = g.op("Gather", g.op("Shape", x), g.constant(axis))
        places = g.op("Range", g.constant(0), length, g.constant(1))
        weights = g.op("Cos", g.op("Cast", places, to=onnx.TensorProto.FLOAT))
        x = g.op("Mul", x, g.op("Reshape", weights, g.constant([-1] + [1] * (x.rank - 1 - axis))))
    return g.op("ReduceSum", x, keepdims=0)


def selected_sample(seed: int) -> Sample:
    """The data decides a size, which drops out before the outputs, so that `fix` pads it."""
    choice = random.Random(f"selection {seed}")
    g = Builder(seed, choice.choice([11, 13, 17]), 2)
    dims = [choice.choice([6, "S"]), *choice.choice([[], [2], [2], [1, 2], [2, 1, 2]])]
    inputs = [add_input(g, dims, np.float32)]
    with contextlib.suppress(RejectedError):
        layout_patterns.select_by_data(g)
        g.pool[:] = g.pool[-1:]
    grow(g, choice.choice([1, 2, 4]))
    read = {name for node in g.nodes for name in names_read(node)}
    outputs = []
    for tensor in [tensor for tensor in dict.fromkeys(g.pool) if tensor.name not in read]:
        with contextlib.suppress(RejectedError):
            outputs.append(total(g, tensor))
    feeds = [{v.name: g.known[v.name].values[i] for v in inputs} for i in range(g.feed_count)]
    return Sample(make_model(g.graph(inputs, outputs), g.opset), feeds)
