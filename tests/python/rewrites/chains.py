import numpy as np

from support.rewrites import fires, stays

X = "(float[N,3] x) => (y)"
CUBE = "(float[N,3,4,5] x) => (y)"
WHOLE = "(int32[4] x) => (y)"
EDGES = [{"x": np.array([-(2**31), -1, 300, 2**24 + 1], np.int32)}]
BOUNDS = {"a": -0.5, "b": 0.25, "c": 0.75}
FILL = "s = Shape(x)  f = ConstantOfShape<value=float[1]{2.5}>(s)"
ROOT = "e = Exp(x)  s = Sqrt(e)"
SUMS = "t = ReduceSum<keepdims=0>(u, one)  y = ReduceSum<keepdims=0>(t, one)"

CASES = [
    fires("merge_casts", WHOLE, "t = Cast<to=7>(x)  y = Cast<to=1>(t)", feeds=EDGES, leaves="Cast"),
    fires("merge_casts", X, "t = Cast<to=11>(x)  u = Cast<to=1>(t)  y = Neg(u)", leaves="Neg"),
    fires(
        "merge_casts", "(bool[N] x) => (y)", "t = Cast<to=10>(x)  y = Cast<to=7>(t)", leaves="Cast"
    ),
    stays("merge_casts", X, "t = Cast<to=10>(x)  y = Cast<to=1>(t)"),
    stays("merge_casts", WHOLE, "t = Cast<to=1>(x)  y = Cast<to=7>(t)"),
    stays("merge_casts", WHOLE, "t = Cast<to=13>(x)  y = Cast<to=11>(t)"),
    stays("merge_casts", WHOLE, "t = Cast<to=11>(x)  y = Cast<to=2>(t)"),
    fires(
        "reciprocal_to_div", X, f"{ROOT}  r = Reciprocal(s)  y = Mul(r, x)", leaves="Exp Sqrt Div"
    ),
    fires(
        "reciprocal_to_div",
        X,
        f"{ROOT}  r = Div(one, s)  y = Mul(x, r)",
        one=1.0,
        leaves="Exp Sqrt Div",
    ),
    stays("reciprocal_to_div", X, "e = Exp(x)  r = Reciprocal(e)  y = Mul(r, x)"),
    stays(
        "reciprocal_to_div",
        X,
        f"{ROOT}  r = Reciprocal(s)  p = Mul(r, k)  y = Cast<to=7>(p)",
        k=49.0,
    ),
    fires("drop_repeated_op", X, "t = Relu(x)  y = Relu(t)", leaves="Relu"),
    fires("drop_repeated_op", X, "t = Floor(x)  y = Ceil(t)", leaves="Floor"),
    stays("drop_repeated_op", X, "t = Tanh(x)  y = Tanh(t)"),
    fires("drop_double_negation", X, "t = Neg(x)  u = Neg(t)  y = Sin(u)", leaves="Sin"),
    stays("drop_double_negation", X, "t = Neg(x)  y = Sin(t)"),
    fires(
        "swap_where",
        X,
        "c = Less(x, k)  n = Not(c)  y = Where(n, x, k)",
        k=0.0,
        leaves="Less Where",
    ),
    stays(
        "swap_where",
        "(float[N] x) => (y, n)",
        "c = Less(x, k)  n = Not(c)  y = Where(n, x, k)",
        k=0.0,
    ),
    fires("negated_operand", X, "n = Neg(x)  y = Add(n, k)", k=2.0, leaves="Sub"),
    stays("negated_operand", X, "n = Neg(x)  y = Sub(n, k)", k=2.0),
    fires(
        "merge_integer_constants",
        "(int64[N] x) => (y)",
        "t = Mul(x, k)  y = Mul(k, t)",
        k=3,
        leaves="Mul",
    ),
    stays("merge_integer_constants", X, "t = Add(x, k)  y = Add(k, t)", k=3.0),
    fires("merge_bounds", X, "t = Max(x, a)  y = Max(b, t)", leaves="Max", **BOUNDS),
    fires("merge_bounds", X, "t = Max(x, a)  y = Min(t, b)", leaves="Clip", **BOUNDS),
    fires("merge_bounds", X, "t = Min(x, b)  y = Max(t, a)", opset=9, leaves="Clip", **BOUNDS),
    fires("merge_bounds", X, "t = Relu(x)  y = Clip(t, a, c)", leaves="Clip", **BOUNDS),
    fires("merge_bounds", X, "t = Clip<max=0.5>(x)  y = Relu(t)", opset=9, leaves="Clip"),
    fires("merge_bounds", X, "t = Clip(x, a, c)  y = Clip(t, b)", leaves="Clip", **BOUNDS),
    stays("merge_bounds", X, "t = Min(x, a)  y = Max(t, b)", **BOUNDS),
    stays("merge_bounds", X, "t = Clip(x, , a)  y = Relu(t)", **BOUNDS),
    stays("merge_bounds", X, "t = Clip(x, a, b)  y = Clip(t, c)", **BOUNDS),
    fires("merge_reductions", CUBE, f"u = Abs(x)  {SUMS}", one=[1], leaves="Abs ReduceSum"),
    stays("merge_reductions", CUBE, f"u = Sin(x)  {SUMS}", one=[1]),
    fires("merge_any_reductions", CUBE, f"u = Sin(x)  {SUMS}", one=[1], leaves="Sin ReduceSum"),
    stays("merge_any_reductions", CUBE, "t = ReduceMean<axes=[1]>(x)  y = ReduceProd<axes=[2]>(t)"),
    fires(
        "merge_reductions",
        CUBE,
        "t = ReduceMax<axes=[-1]>(x)  y = ReduceMax<axes=[2,3]>(t)",
        leaves="ReduceMax",
    ),
    stays("merge_reductions", CUBE, "t = ReduceMax<axes=[-1]>(x)  y = ReduceMin<axes=[2]>(t)"),
    fires(
        "reduction_keeps_axes",
        CUBE,
        "t = ReduceL2<axes=[1], keepdims=0>(x)  y = Unsqueeze(t, at)",
        at=[-3],
        leaves="ReduceL2",
    ),
    fires(
        "reduction_keeps_axes",
        CUBE,
        "t = ReduceMean(x, at)  y = Squeeze(t, at)",
        at=[2, 3],
        opset=18,
        leaves="ReduceMean",
    ),
    fires(
        "reduction_keeps_axes",
        CUBE,
        "t = ReduceMean<axes=[2,3]>(x)  y = Flatten(t)",
        leaves="ReduceMean",
    ),
    stays(
        "reduction_keeps_axes",
        CUBE,
        "t = ReduceL2<axes=[1], keepdims=0>(x)  y = Unsqueeze(t, at)",
        at=[2],
    ),
    fires(
        "global_pool_to_reduction",
        CUBE,
        "t = GlobalAveragePool(x)  y = Flatten(t)",
        leaves="ReduceMean",
    ),
    fires(
        "global_pool_to_reduction",
        CUBE,
        "t = GlobalAveragePool(x)  y = Squeeze(t, at)",
        at=[2, 3],
        leaves="ReduceMean",
    ),
    stays("global_pool_to_reduction", CUBE, "t = GlobalMaxPool(x)  y = Flatten(t)"),
    stays("global_pool_to_reduction", CUBE, "t = GlobalAveragePool(x)  y = Flatten<axis=2>(t)"),
    fires("cast_into_fill", X, f"{FILL}  y = Cast<to=7>(f)", leaves="Shape ConstantOfShape"),
    fires(
        "cast_into_fill",
        X,
        "s = Shape(x)  f = ConstantOfShape(s)  y = Cast<to=9>(f)",
        leaves="Shape ConstantOfShape",
    ),
    stays("cast_into_fill", "(float[N] x) => (y, f)", f"{FILL}  y = Cast<to=7>(f)"),
    fires("cast_like_to_cast", X, "y = CastLike(x, k)", k=1, leaves="Cast"),
    stays("cast_like_to_cast", X, "y = Cast<to=7>(x)"),
    fires(
        "drop_monotone_before_argmax", X, "t = Softmax(x)  y = ArgMax<axis=1>(t)", leaves="ArgMax"
    ),
    fires("drop_monotone_before_argmax", X, "t = Exp(x)  y = ArgMax(t)", leaves="ArgMax"),
    stays("drop_monotone_before_argmax", X, "t = Softmax(x)  y = ArgMax<axis=0>(t)"),
    fires(
        "drop_unit_softmax", "(float[2,1] x) => (y)", "t = Softmax(x)  y = Add(t, x)", leaves="Add"
    ),
    stays("drop_unit_softmax", X, "y = Softmax(x)"),
]
