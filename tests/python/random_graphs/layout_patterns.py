"""Patterns that move elements about, or compute sizes."""

from __future__ import annotations

import math

import numpy as np
from onnx.numpy_helper import from_array

from random_graphs.builder import Builder, RejectedError, Tensor

END = 2**63 - 1


def shaped(g: Builder, least_rank: int = 1) -> Tensor:
    return g.pick(lambda tensor: tensor.rank >= least_rank)


def any_axis(g: Builder, rank: int) -> int:
    return g.random.randrange(-rank, rank)


def some_axes(g: Builder, rank: int) -> list[int]:
    axes = g.random.sample(range(rank), g.random.randint(1, min(rank, 2)))
    return [axis - rank if g.chance(0.3) else axis for axis in axes]


def size_of(g: Builder, x: Tensor, axis: int) -> Tensor:
    """One size as a vector, in any of the exporters' spellings."""
    axis %= x.rank
    if g.opset >= 15 and g.chance(0.2):
        return g.op("Shape", x, start=axis, end=axis + 1)
    shape = g.op("Shape", x)
    if g.chance(0.3):
        return g.op("Slice", shape, starts=[axis], ends=[axis + 1])
    return g.op("Unsqueeze", g.op("Gather", shape, g.constant(axis)), axes=[0])


def sizes(g: Builder, parts: list[Tensor | int]) -> Tensor:
    vectors = [part if isinstance(part, Tensor) else g.constant([part]) for part in parts]
    return g.op("Concat", *vectors, axis=0)


def changed_size(g: Builder, size: Tensor) -> Tensor:
    if g.chance(0.25):
        real = g.op("Cast", size, to=1)
        real = g.op(g.one_of("Mul", "Div"), real, g.constant(g.one_of(0.5, 2, 3, 0.7), np.float32))
        return g.op("Cast", g.op(g.one_of("Floor", "Ceil", "Identity"), real), to=7)
    op = g.one_of("Add", "Sub", "Mul", "Div", "Mod", "Min", "Max")
    if g.chance(0.3):
        other = shaped(g)
        return g.op(
            g.one_of("Add", "Sub", "Mul", "Max"), size, size_of(g, other, any_axis(g, other.rank))
        )
    return g.op(op, size, g.constant([g.one_of(1, 2, 3, -2)]))


def size_arithmetic(g: Builder) -> None:
    x = shaped(g)
    size = size_of(g, x, any_axis(g, x.rank))
    for _ in range(g.random.randint(1, 3)):
        size = changed_size(g, size)
    if g.chance(0.4):
        condition = g.op(
            g.one_of("Equal", "Less", "Greater"), size, g.constant(g.one_of(-1, 0, 1, 2))
        )
        size = g.op("Where", condition, g.constant([1]), size)
    if g.chance(0.5):
        limit = g.op("Squeeze", size, axes=[0])
        g.op("Range", g.constant(g.one_of(0, 0, 1)), limit, g.constant(g.one_of(1, 1, 2, -1)))


def reshape(g: Builder) -> None:
    """Merges neighbouring axes or splits one, with a constant or a computed target."""
    x = shaped(g)
    computed = g.chance(0.5)
    target: list[Tensor | int] = []
    axis = 0
    while axis < x.rank:
        span = range(axis, min(axis + g.one_of(1, 1, 2), x.rank))
        static = [x.shape[i] for i in span]
        if None not in static and (not computed or g.chance(0.6)):
            size = math.prod(static)
            factor = g.one_of(1, 2, 3)
            target += [factor, size // factor] if size % factor == 0 and g.chance(0.4) else [size]
        elif computed and g.chance(0.8):
            parts = [size_of(g, x, i) for i in span]
            target.append(parts[0] if len(parts) == 1 else g.op("Mul", *parts))
        else:
            target.append(0 if len(span) == 1 and axis == len(target) and g.chance(0.5) else -1)
        axis = span.stop
    allowzero = 1 if g.opset >= 14 and -1 not in target and g.chance(0.3) else None
    is_constant = all(isinstance(part, int) for part in target)
    g.op("Reshape", x, g.constant(target) if is_constant else sizes(g, target), allowzero=allowzero)


def reshape_like(g: Builder) -> None:
    x = shaped(g)
    other = g.pick(
        lambda t: t is not x and [v.size for v in t.values] == [v.size for v in x.values]
    )
    g.op("Reshape", x, g.op("Shape", other))


def transpose(g: Builder) -> None:
    x = shaped(g, 2)
    g.op("Transpose", x, perm=g.random.sample(range(x.rank), x.rank) if g.chance(0.9) else None)


def unit_axes(g: Builder) -> None:
    x = g.pick()
    units = [axis for axis, size in enumerate(x.shape) if size == 1]
    if units and g.chance(0.5):
        g.op("Squeeze", x, axes=[g.random.choice(units)] if g.chance(0.9) else None)
    elif x.rank and g.chance(0.3):
        g.op("Flatten", x, axis=any_axis(g, x.rank))
    else:
        axes = g.random.sample(range(x.rank + 2), 2) if g.chance(0.2) else [any_axis(g, x.rank + 1)]
        g.op("Unsqueeze", x, axes=axes)


def slicing(g: Builder) -> None:
    x = shaped(g)
    axes = some_axes(g, x.rank)
    if g.chance(0.3):
        source = g.one_of(x, shaped(g))
        bound = size_of(g, source, any_axis(g, source.rank))
        bound = changed_size(g, bound) if g.chance(0.5) else bound
        starts, ends = g.one_of(([0], bound), (bound, [END]), ([1], bound))
        g.op("Slice", x, starts=starts, ends=ends, axes=axes[:1])
        return
    spans = [(0, END, 1), (0, END, 2), (1, END, 1), (0, -1, 1), (-1, -END, -1), (0, 2, 1),
             (1, 3, 1), (-2, END, 1), (0, 1, 1), (2, 0, -1), (1, END, 2), (2, 2, 1)]  # fmt: skip
    starts, ends, steps = map(list, zip(*(g.random.choice(spans) for _ in axes)))
    g.op("Slice", x, starts=starts, ends=ends, axes=axes, steps=steps)


def static_axis(g: Builder, x: Tensor) -> tuple[int, int]:
    axis = any_axis(g, x.rank)
    size = x.shape[axis]
    if not size or size > 12:
        raise RejectedError
    return axis, size


def parts(g: Builder) -> None:
    """Takes an axis apart, and often puts some of the parts together again."""
    x = shaped(g)
    axis, size = static_axis(g, x)
    cuts = [0, *sorted(g.random.sample(range(1, size), min(size - 1, g.one_of(1, 2)))), size]
    spans = list(zip(cuts, cuts[1:]))
    how = g.one_of("Slice", "Split", "Gather")
    if how == "Split":
        pieces = g.ops(
            "Split", len(spans), x, axis=axis, split=[end - start for start, end in spans]
        )
    elif how == "Slice":
        pieces = [g.op("Slice", x, starts=[start], ends=[end], axes=[axis]) for start, end in spans]
    else:
        pieces = [g.op("Gather", x, g.constant(i), axis=axis) for i in range(min(size, 3))]
        if g.chance(0.6):
            pieces = [g.op("Unsqueeze", piece, axes=[axis]) for piece in pieces]
    if g.chance(0.4):
        order = g.random.sample(range(pieces[0].rank), pieces[0].rank)
        pieces = [g.op("Transpose", piece, perm=order) for piece in pieces]
    if g.chance(0.3):
        g.random.shuffle(pieces)
    if g.chance(0.6):
        g.op("Concat", *pieces[g.one_of(0, 0, 1) :], axis=axis)


def gather(g: Builder) -> None:
    x = shaped(g)
    axis = any_axis(g, x.rank)
    if g.chance(0.2):
        count = g.op("Squeeze", size_of(g, x, axis), axes=[0])
        indices = g.op("Range", g.constant(g.one_of(0, 1)), count, g.constant(g.one_of(1, 2)))
    else:
        chosen = g.one_of(
            0, -1, 1, [0], [-1], [0, 1], [1, 0], [0, 1, 2], [[0], [1]], [-1, 0], [0, 2]
        )
        indices = g.constant(chosen, g.one_of(np.int64, np.int64, np.int32))
    g.op("Gather", x, indices, axis=axis)


def concat(g: Builder) -> None:
    x = shaped(g)
    axis = any_axis(g, x.rank)

    def fits(other: Tensor) -> bool:
        rest = [np.delete(a.shape, axis).tolist() == np.delete(b.shape, axis).tolist()
                for a, b in zip(x.values, other.values) if a.ndim == b.ndim]  # fmt: skip
        return other.dtype == x.dtype and other.rank == x.rank and all(rest)

    g.op("Concat", x, *(g.pick(fits) for _ in range(g.one_of(0, 1, 1, 2))), axis=axis)


def repeat(g: Builder) -> None:
    x = g.pick()
    how = g.one_of("constant", "like", "wild", "tile", "fill")
    if how == "constant":
        target = [g.one_of(1, 2) if size == 1 else g.one_of(1, size or 1) for size in x.shape]
        g.op("Expand", x, g.constant(g.one_of([], [1], [2]) + target))
    elif how == "tile":
        g.op("Tile", x, g.constant([g.one_of(1, 1, 2) for _ in x.shape]))
    elif how == "fill":
        fill = from_array(np.array([g.one_of(0, 1, 2)], x.dtype))
        g.op("ConstantOfShape", g.op("Shape", x), value=fill)
    else:
        target = g.op("Shape", g.one_of(x, shaped(g)))
        if how == "wild":
            target = g.op("Where", g.op("Equal", target, g.constant(-1)), g.constant(1), target)
        g.op("Expand", g.one_of(x, g.weight(x.shape[-1:], x.dtype)), target)


def pad(g: Builder) -> None:
    x = g.pick(lambda tensor: tensor.rank >= 1 and all(value.size for value in tensor.values))
    amounts = [g.one_of(0, 0, 0, 1) for _ in range(2 * x.rank)]
    fill = g.constant(g.one_of(0, 1), x.dtype) if g.chance(0.3) else None
    g.op("Pad", x, pads=amounts, constant_value=fill, mode=g.one_of(None, None, "edge"))


def select_by_data(g: Builder) -> None:
    """The result is empty for some feeds."""
    x = g.pick(lambda tensor: tensor.rank >= 1 and not tensor.rounded and tensor.dtype != bool)
    others = list(range(1, x.rank))
    scores = g.op("ReduceMin", x, axes=others, keepdims=0) if others else x
    chosen = g.op("Greater", scores, g.constant(g.one_of(-1, 0, 1), x.dtype))
    if g.chance(0.5):
        g.op("Compress", x, chosen, axis=0)
    else:
        g.op("Gather", x, g.op("Squeeze", g.op("NonZero", chosen), axes=[0]))


def sequence(g: Builder) -> None:
    x = shaped(g)
    if g.chance(0.5):
        piece = g.constant(g.one_of(1, 2)) if g.chance(0.5) else None
        keepdims = 1 if piece else g.one_of(0, 1)
        items = g.op("SplitToSequence", x, split=piece, axis=any_axis(g, x.rank), keepdims=keepdims)
    else:
        other = g.pick(lambda tensor: (tensor.dtype, tensor.shape) == (x.dtype, x.shape))
        items = g.op("SequenceConstruct", x, other)
        items = g.op("SequenceInsert", items, x, position=g.one_of(None, 0, -1, 1))
    if g.chance(0.3):
        items = g.op("SequenceErase", items, position=g.one_of(None, 0))
    if g.chance(0.5):
        g.op("SequenceAt", items, g.constant(g.one_of(0, -1, 1)))
    else:
        g.op("ConcatFromSequence", items, axis=g.one_of(0, -1), new_axis=g.one_of(0, 1))


PATTERNS = {
    size_arithmetic: 2, reshape: 6, reshape_like: 2, transpose: 5, unit_axes: 5, slicing: 4,
    parts: 3, gather: 3, concat: 3, repeat: 4, pad: 1, select_by_data: 1, sequence: 1,
}  # fmt: skip
