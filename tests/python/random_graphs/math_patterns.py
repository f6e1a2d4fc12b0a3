"""Patterns that compute: arithmetic, layers, and operators that exporters spell out."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import helper

from random_graphs.builder import Builder, RejectedError, Tensor
from random_graphs.layout_patterns import any_axis, some_axes


def real(g: Builder, least_rank: int = 0) -> Tensor:
    """Never empty: onnxruntime leaves some results of empty operands unwritten."""
    return g.pick(
        lambda t: t.dtype.kind == "f" and t.rank >= least_rank and all(v.size for v in t.values)
    )


def exact(g: Builder) -> Tensor:
    return g.pick(lambda tensor: not tensor.rounded)


def broadcast_shape(g: Builder, x: Tensor) -> list[int | None]:
    """A scalar, one axis, all axes, or a shape that widens `x`."""
    axis = g.random.randrange(max(x.rank, 1))
    along = [size if i == axis else 1 for i, size in enumerate(x.shape)]
    wider = [2 if size == 1 else 1 for size in x.shape]
    return g.one_of([], [], [1], along, along[axis:], x.shape[-1:], x.shape, [1, *along], wider)


def operand(g: Builder, x: Tensor, nonzero: bool = False) -> Tensor:
    shape = [size or 1 for size in broadcast_shape(g, x)]
    if g.chance(0.4):
        return g.constant(np.full(shape, g.one_of(1, 1, -1, 2, 1 if nonzero else 0)), x.dtype)
    if nonzero:
        values = g.noise(shape, x.dtype)
        return g.constant(np.where(values < 0, values - 1, values + 1), x.dtype)
    return g.weight(shape, x.dtype)


def partner(g: Builder, x: Tensor, may_round: bool = True) -> Tensor:
    def fits(other: Tensor) -> bool:
        pairs = zip(reversed(x.shape), reversed(other.shape))
        broadcasts = all(a == b or 1 in (a, b) for a, b in pairs)
        return other.dtype == x.dtype and broadcasts and (may_round or not other.rounded)

    return g.random.choice([t for t in g.pool if fits(t)]) if g.chance(0.4) else operand(g, x)


def arithmetic(g: Builder) -> None:
    x = g.pick(lambda tensor: tensor.dtype != bool)
    op = g.one_of("Add", "Add", "Sub", "Mul", "Mul", "Div", "Max", "Min", "Sum", "Mod", "Pow")
    if op == "Pow":
        g.op(op, x, g.constant(g.one_of(1, 2, 3), x.dtype))
    elif op == "Div" or (op == "Mod" and x.dtype.kind == "i"):
        g.op(op, x, operand(g, x, nonzero=True))
    elif op != "Mod":
        g.op(op, *g.random.sample([x, partner(g, x)], 2))


def unary(g: Builder) -> None:
    x = g.pick()
    smooth = ["Relu", "Relu", "Neg", "Abs", "Identity", "Tanh", "Sigmoid", "Dropout", "LeakyRelu"]
    op = g.random.choice(smooth if x.rounded else [*smooth, "Floor", "Ceil", "Sign", "Round"])
    if g.chance(0.25):
        g.op("Clip", x, min=g.one_of(None, 0, -1, 1), max=g.one_of(None, 0, 1, 6))
    else:
        g.op("Not" if x.dtype == bool else op, x)


def cast(g: Builder) -> None:
    x = g.pick()
    wide = [np.float32, np.float64]
    dtype = g.random.choice(wide if x.rounded else [*wide, np.int64, np.int32, np.int32, bool])
    if x.dtype.kind == "i" and g.chance(0.2):
        x = g.op(
            "Cast", x, to=helper.np_dtype_to_tensor_dtype(np.dtype(g.one_of(np.uint8, np.int8)))
        )
    if g.opset >= 15 and g.chance(0.2):
        g.op("CastLike", x, g.pick(lambda tensor: tensor.dtype == dtype))
    else:
        g.op("Cast", x, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


def logic(g: Builder) -> None:
    x = exact(g)
    comparisons = ["Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual"]
    op = g.random.choice(["And", "Or", "Xor"] if x.dtype == bool else comparisons)
    condition = g.op(op, x, partner(g, x, may_round=False))
    if g.chance(0.4):
        condition = g.op("Not", condition)
    if g.chance(0.6):
        value = g.one_of(x, g.pick())
        g.op("Where", condition, *g.random.sample([value, partner(g, value)], 2))


def reduce(g: Builder) -> None:
    x = g.pick(lambda t: t.rank >= 1 and t.dtype != bool and all(v.size for v in t.values))
    op = g.one_of("ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd", "ReduceL2")
    if x.dtype.kind != "f" and op in ("ReduceMean", "ReduceL2"):
        raise RejectedError
    axes = some_axes(g, x.rank) if g.chance(0.9) else None
    keepdims = g.one_of(0, 1)
    result = g.op(op, x, axes=axes, keepdims=keepdims)
    if axes and not keepdims and g.chance(0.5):
        g.op("Unsqueeze", result, axes=axes)


def along_axis(g: Builder) -> None:
    x = real(g, 1)
    axis = any_axis(g, x.rank)
    how = g.one_of("Softmax", "LogSoftmax", "CumSum", "ArgMax", "TopK")
    if how in ("ArgMax", "TopK") and x.rounded:
        raise RejectedError
    if how == "TopK":
        g.ops(how, 2, x, g.constant([1]), axis=axis, largest=g.one_of(0, 1))
    elif how == "ArgMax":
        last = g.one_of(0, 1) if g.opset >= 12 else None
        g.op(how, x, axis=axis, keepdims=g.one_of(0, 1), select_last_index=last)
    elif (
        g.op(how, x, axis=axis)
        and how == "Softmax"
        and np.abs(x.values[0]).max() < 5
        and g.chance(0.4)
    ):
        g.op("Log", g.pool[-1])


def batch_norm(g: Builder, x: Tensor) -> Tensor:
    channels = x.shape[1:2]
    variance = g.constant(np.abs(g.noise([channels[0] or 1], x.dtype)) + 0.5, x.dtype)
    statistics = [g.weight(channels, x.dtype) for _ in range(3)]
    return g.op("BatchNormalization", x, *statistics, variance, epsilon=g.one_of(None, 0.5))


def affine(g: Builder, x: Tensor) -> Tensor:
    """What exporters leave beside a layer, and simplifiers move into its weights."""
    for _ in range(g.one_of(0, 1, 1, 2)):
        op = g.one_of("Add", "Mul", "Sub", "Div", "norm")
        if op == "norm":
            x = batch_norm(g, x) if x.rank >= 2 else x
        elif op == "Div":
            x = g.op(op, x, operand(g, x, nonzero=True))
        else:
            x = g.op(op, *g.random.sample([x, operand(g, x)], 2))
    return x


def linear(g: Builder) -> None:
    x = real(g, 1)
    x = affine(g, x) if g.chance(0.3) else x
    depth = x.shape[-1]
    if not depth or depth > 24:
        raise RejectedError
    for _ in range(g.one_of(1, 1, 1, 3)):
        width = g.one_of(1, 2, 4, depth)
        if x.rank == 2 and g.chance(0.5):
            swapped = g.one_of(0, 1)
            weight = g.weight([width, depth] if swapped else [depth, width], x.dtype)
            bias = g.weight(g.one_of([], [width], [1, width]), x.dtype) if g.chance(0.6) else None
            scales = {"alpha": g.one_of(None, 0.5), "beta": g.one_of(None, 2.0)}
            y = g.op("Gemm", x, weight, C=bias, transB=swapped, **scales)
        elif g.chance(0.2):
            y = g.op("MatMul", x, g.op("Transpose", g.weight([width, depth], x.dtype)))
        else:
            y = g.op(
                "MatMul",
                x,
                g.weight(g.one_of([depth], *[[depth, width]] * 4, [1, depth, width]), x.dtype),
            )
        affine(g, y)


def self_product(g: Builder) -> None:
    x = real(g, 2)
    if g.chance(0.3):
        equation = g.one_of("...ij,...kj->...ik", "...ij,...ik->...jk", "...ij,...kj->...ki")
        g.op("Einsum", x, x, equation=equation)
    else:
        flipped = g.op("Transpose", x, perm=[*range(x.rank - 2), x.rank - 1, x.rank - 2])
        affine(g, g.op("MatMul", *g.random.sample([affine(g, x), flipped], 2)))


def window_options(g: Builder, spatial: int) -> dict[str, Any]:
    if g.chance(0.15):
        return {"auto_pad": g.one_of("VALID", "SAME_UPPER", "SAME_LOWER")}
    pads = [g.one_of(0, 1) for _ in range(2 * spatial)] if g.chance(0.5) else None
    return {"pads": pads, "strides": [g.one_of(1, 1, 2)] * spatial}


def convolution(g: Builder) -> None:
    x = real(g, 3)
    x = affine(g, x) if g.chance(0.3) else x
    channels, spatial = x.shape[1], x.rank - 2
    if not channels or channels > 12:
        raise RejectedError
    if g.chance(0.4):
        amounts = [g.one_of(0, 1) if i % x.rank >= 2 else 0 for i in range(2 * x.rank)]
        fill = g.constant(g.one_of(0, 1), x.dtype) if g.chance(0.3) else None
        x = g.op("Pad", x, pads=amounts, constant_value=fill, mode=g.one_of(None, None, "edge"))
    kernel = [g.one_of(1, 2, 3)] * spatial
    options = window_options(g, spatial)
    op = g.one_of("Conv", "Conv", "Conv", "ConvTranspose", "MaxPool", "AveragePool")
    if op != "ConvTranspose" and min(min(value.shape[2:]) for value in x.values) < kernel[0]:
        raise RejectedError
    if "Pool" in op:
        counted = {"count_include_pad": g.one_of(0, 1)} if op == "AveragePool" else {}
        g.op(op, x, kernel_shape=kernel, **options, **counted)
        return
    groups = g.one_of(1, 1, channels)
    each = g.one_of(1, 2)
    shape = [groups * each, channels // groups] if op == "Conv" else [channels, each]
    bias = g.weight([groups * each], x.dtype) if g.chance(0.5) else None
    affine(g, g.op(op, x, g.weight(shape + kernel, x.dtype), B=bias, group=groups, **options))


def layer_norm(g: Builder) -> None:
    x = real(g, 1)
    if g.opset >= 17 and g.chance(0.3):
        scales = [g.weight(x.shape[-1:], x.dtype) for _ in range(g.one_of(1, 2))]
        affine(g, g.op("LayerNormalization", x, *scales, epsilon=0.1))
        return
    axes = g.one_of([-1], [-1], [-1], [-2, -1], [0])
    centred = g.op("Sub", x, g.op("ReduceMean", x, axes=axes)) if g.chance(0.7) else x
    squared = (
        g.op("Pow", centred, g.constant(2, x.dtype))
        if g.chance(0.7)
        else g.op("Mul", centred, centred)
    )
    variance = g.op("ReduceMean", squared, axes=axes if g.chance(0.9) else [0])
    root = g.op("Sqrt", g.op("Add", variance, g.constant(0.1, x.dtype)))
    y = (
        g.op("Div", centred, root)
        if g.chance(0.6)
        else g.op("Mul", centred, g.op("Reciprocal", root))
    )
    y = g.op("Mul", y, g.weight(x.shape[-1:], x.dtype) if g.chance(0.7) else operand(g, y))
    affine(g, y)


def activation(g: Builder) -> None:
    """Gelu, HardSwish and Swish as exporters spell them, now and then with a constant off."""
    x = real(g)

    def number(value: float) -> Tensor:
        return g.constant(
            np.full(g.one_of([], [], [], [1], [1, 1]), value if g.chance(0.9) else value + 1),
            x.dtype,
        )

    how = g.one_of("gelu", "hard", "swish")
    if how == "gelu":
        gate = g.op("Add", g.op("Erf", g.op("Div", x, number(2**0.5))), number(1))
        first, second, third = g.random.sample([x, gate, number(0.5)], 3)
        g.op("Mul", g.op("Mul", first, second), third)
    elif how == "hard":
        gate = g.op("Clip", g.op("Add", x, number(3)), min=0, max=g.one_of(6, 6, 5))
        g.op("Div", g.op("Mul", x, gate) if g.chance(0.6) else gate, number(6))
    else:
        g.op("Mul", x, g.op(g.one_of("Sigmoid", "HardSigmoid"), x))


def resize(g: Builder) -> None:
    x = real(g, 3)
    factor = g.one_of(1, 2, 2, 3)
    mode = {
        "mode": g.one_of("nearest", "linear"),
        "coordinate_transformation_mode": g.one_of("asymmetric", "align_corners", "half_pixel"),
    }
    nothing = g.constant([], np.float32) if g.opset < 13 else None
    if g.chance(0.5):
        g.op("Resize", x, nothing, g.constant([1, 1] + [factor] * (x.rank - 2), np.float32), **mode)
    else:
        target = g.op("Mul", g.op("Shape", x), g.constant([1, 1] + [factor] * (x.rank - 2)))
        g.op("Resize", x, nothing, nothing, target, **mode)


PATTERNS = {
    arithmetic: 8, unary: 5, cast: 3, logic: 3, reduce: 3, along_axis: 2, linear: 4,
    self_product: 1, convolution: 4, layer_norm: 1, activation: 1, resize: 1,
}  # fmt: skip
