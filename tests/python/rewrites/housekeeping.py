import numpy as np

from support.rewrites import fires, noise, stays

X = "(float[N,3] x) => (y)"
CHOICE = "(float[N,3] x, bool c) => (y)"
BOTH_WAYS = [{"x": noise(2, 3), "c": np.array(c)} for c in (True, False)]
HEADER = '<domain: "local", opset_import: ["": 17, "local": 1]>'
LEAKY = f"{HEADER} Leaky <slope> (a) => (b) {{ b = LeakyRelu<alpha: float = @slope>(a) }}"
TWICE = f"""{LEAKY} {HEADER} Twice (a) => (b, c) {{
    t = local.Leaky<slope = 0.5>(a)  b = local.Leaky(t)  c = Neg(b) }}"""


def branches(then, otherwise):
    """Both bodies make `r`."""
    return (
        f"y = If(c) <then_branch = yes () => (float[N,3] r) {then},"
        f" else_branch = no () => (float[N,3] r) {otherwise}>"
    )


SIBLINGS = branches("{ t = Sin(x)  r = Neg(t) }", "{ t = Sin(x)  r = Abs(t) }")
INNER_WEIGHT = branches("<float k = {2}> { r = Mul(x, k) }", "<float k = {3}> { r = Add(x, k) }")
LONG = noise(5000)
NEARLY_LONG = np.where(np.arange(5000) == 1234, 0, LONG).astype(np.float32)
THREE_WEIGHTS = "a = Add(x, u)  b = Mul(a, v)  y = Sub(b, w)"

CASES = [
    fires("unique_names", CHOICE, SIBLINGS, feeds=BOTH_WAYS),
    stays("unique_names", X, "t = Sin(x)  y = Neg(t)"),
    fires(
        "inline_functions",
        "(float[N,3] x) => (y, z)",
        "t, z = local.Twice(x)  y = local.Leaky<slope = 0.2>(t)",
        functions=TWICE,
        leaves="LeakyRelu LeakyRelu LeakyRelu Neg",
    ),
    stays("inline_functions", X, "y = Neg(x)"),
    fires("dead_nodes", X, "a = Sin(x)  b = Add(a, k)  y = Neg(x)", k=1.0, leaves="Neg"),
    stays("dead_nodes", CHOICE, "s = Sin(x)  " + branches("{ r = Neg(s) }", "{ r = Abs(x) }")),
    fires("unused_outputs", "(float[N,1,4] x) => (y)", "y, at = MaxPool<kernel_shape=[2]>(x)"),
    stays("unused_outputs", X, "y, b, c = Split<axis=1>(x)"),
    stays(
        "unused_outputs",
        "(float[N,1,1] x) => (y)",
        "y, last = RNN<hidden_size=1>(x, w, w)",
        w=[[[0.5]]],
    ),
    fires("unused_functions", X, "y = local.Leaky<slope = 0.2>(x)", functions=TWICE),
    stays("unused_functions", X, "y, z = local.Twice(x)", functions=TWICE),
    fires("unused_imports", X, "y = Neg(x)", functions=LEAKY, after="unused_functions"),
    stays("unused_imports", X, "y = local.Leaky<slope = 0.2>(x)", functions=LEAKY),
    fires("stale_shapes", "(float[N,3] x) => (y) <float[1,3] t>", "t = Sin(x)  y = Neg(t)"),
    stays("stale_shapes", "(float[N,3] x) => (y) <float[N,3] t>", "t = Sin(x)  y = Neg(t)"),
    fires("lift_weights", CHOICE, INNER_WEIGHT, feeds=BOTH_WAYS),
    stays("lift_weights", CHOICE, SIBLINGS),
    fires("duplicate_weights", "(float[1] x) => (y)", THREE_WEIGHTS, u=LONG, v=NEARLY_LONG, w=LONG),
    stays("duplicate_weights", "(float[1] x) => (y)", THREE_WEIGHTS, u=LONG, v=NEARLY_LONG, w=1.0),
    stays("duplicate_weights", X, THREE_WEIGHTS, u=0.0, v=-0.0, w=[0.0]),
    fires(
        "common_subexpressions",
        X,
        "s = Softmax(x)  t = Softmax<axis=-1>(x)  a = Add(s, x)  b = Add(x, t)  y = Mul(a, b)",
        leaves="Softmax Add Mul",
    ),
    fires("common_subexpressions", CHOICE, f"s = Sin(x)  {SIBLINGS}", leaves="Sin If Neg Abs"),
    stays("common_subexpressions", CHOICE, SIBLINGS),
    stays("common_subexpressions", X, "s = Softmax(x)  t = Softmax<axis=0>(x)  y = Mul(s, t)"),
    stays("common_subexpressions", X, "s = Sin(x)  a = Sub(s, x)  b = Sub(x, s)  y = Mul(a, b)"),
    stays(
        "common_subexpressions",
        X,
        "a = RandomNormalLike(x)  b = RandomNormalLike(x)  y = Sub(a, b)",
    ),
]
