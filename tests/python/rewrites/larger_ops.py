import math

from support.rewrites import fires, noise, stays

X = "(float[N,3,4] x) => (y)"
NUMBERS = {
    "zero": 0.0, "half": 0.5, "one": 1.0, "two": 2.0, "three": 3.0, "six": 6.0, "tiny": 1e-5,
    "root": math.sqrt(2), "cubic": 0.044715, "slope": math.sqrt(2 / math.pi),
}  # fmt: skip
ERF = "d = Div(x, root)  e = Erf(d)  gate = Add(e, one)"
CURVE = "c = Mul(cube, cubic)  s = Add(x, c)  i = Mul(s, slope)  t = Tanh(i)  gate = Add(t, one)"
POWER = f"cube = Pow(x, three)  {CURVE}"
PRODUCT = f"square = Mul(x, x)  cube = Mul(x, square)  {CURVE}"
HALF_LAST = "p = Mul(x, gate)  y = Mul(p, half)"
HALF_OF_X = "p = Mul(half, x)  y = Mul(p, gate)"
HALF_OF_GATE = "p = Mul(half, gate)  y = Mul(x, p)"
GELUS = [
    (ERF, HALF_LAST), (ERF, HALF_OF_X), (ERF, HALF_OF_GATE),
    (POWER, HALF_OF_X), (POWER, HALF_OF_GATE), (PRODUCT, HALF_LAST), (PRODUCT, HALF_OF_X),
]  # fmt: skip
RELU6 = "a = Add(x, three)  c = Clip(a, zero, six)"
RMS = """p = Pow(x, two)  m = ReduceMean(p, last)  a = Add(m, tiny)  r = Sqrt(a)  u = Div(x, r)
    y = Mul(g, u)"""
GROUPS = """r = Reshape(x, groups)  n = InstanceNormalization(r, ones, zeros)  s = Shape(x)
    b = Reshape(n, s)  p = Mul(b, g)  y = Add(p, g)"""
GROUPING = {"groups": [0, 2, -1], "zeros": [0.0, 0.0], "g": noise(6, 1), "opset": 21}


def layer_norm(axes, square="Pow(c, two)"):
    return f"""m = ReduceMean<axes={axes}>(x)  c = Sub(x, m)  q = {square}
        v = ReduceMean<axes={axes}>(q)  a = Add(v, tiny)  r = Sqrt(a)  u = Div(c, r)
        p = Mul(u, g)  y = Add(p, g)"""


def softmax(summed):
    return f"""m = ReduceMax<axes=[1]>(x)  d = Sub(x, m)  e = Exp(d)
        at = Constant<value_ints=[{summed}]>()  s = ReduceSum(e, at)  y = Div(e, s)"""


CASES = [
    *(
        fires("fuse_gelu", X, f"{gate}  {end}", opset=20, leaves="Gelu", **NUMBERS)
        for gate, end in GELUS
    ),
    stays("fuse_gelu", X, f"{ERF}  {HALF_LAST}", opset=19, **NUMBERS),
    stays("fuse_gelu", X, f"{ERF}  {HALF_LAST}", opset=20, **NUMBERS | {"root": 1.41}),
    fires("fuse_hard_sigmoid", X, f"{RELU6}  y = Div(c, six)", leaves="HardSigmoid", **NUMBERS),
    stays("fuse_hard_sigmoid", X, f"{RELU6}  y = Div(c, three)", **NUMBERS),
    fires(
        "fuse_hard_swish",
        X,
        f"{RELU6}  p = Mul(x, c)  y = Div(p, six)",
        leaves="HardSwish",
        **NUMBERS,
    ),
    fires(
        "fuse_hard_swish",
        X,
        f"{RELU6}  p = Mul(x, c)  y = Div(p, six)",
        opset=11,
        leaves="HardSigmoid Mul",
        **NUMBERS,
    ),
    fires(
        "fuse_hard_swish",
        X,
        "h = HardSigmoid<alpha=0.16666667>(x)  y = Mul(h, x)",
        leaves="HardSwish",
    ),
    stays("fuse_hard_swish", X, "h = HardSigmoid(x)  y = Mul(h, x)"),
    fires("fuse_mish", X, "s = Softplus(x)  t = Tanh(s)  y = Mul(x, t)", opset=18, leaves="Mish"),
    stays("fuse_mish", X, "s = Softplus(x)  t = Tanh(s)  y = Mul(s, t)", opset=18),
    fires("fuse_swish", X, "s = Sigmoid(x)  y = Mul(x, s)", opset=24, leaves="Swish"),
    stays("fuse_swish", X, "s = Sigmoid(x)  y = Mul(x, s)"),
    fires("fuse_softmax", X, softmax(-2), leaves="Softmax"),
    stays("fuse_softmax", X, softmax(2)),
    fires("fuse_log_softmax", X, "s = Softmax(x)  y = Log(s)", opset=11, leaves="LogSoftmax"),
    stays("fuse_log_softmax", "(float[N] x) => (y, s)", "s = Softmax(x)  y = Log(s)"),
    fires(
        "fuse_layer_norm", X, layer_norm([-1]), g=noise(4), leaves="LayerNormalization", **NUMBERS
    ),
    fires(
        "fuse_layer_norm",
        X,
        layer_norm([2, 1], "Mul(c, c)"),
        g=noise(3, 4),
        leaves="LayerNormalization",
        **NUMBERS,
    ),
    stays("fuse_layer_norm", X, layer_norm([1]), g=noise(4), **NUMBERS),
    stays("fuse_layer_norm", X, layer_norm([-1]), g=noise(4), opset=16, **NUMBERS),
    fires(
        "fuse_instance_norm",
        "(float[N,3,T] x) => (y)",
        layer_norm([2]),
        g=noise(3, 1),
        after="scale_into_weights,shift_into_bias",
        leaves="InstanceNormalization",
        assume="nonempty",
        tolerance=1e-4,
        **NUMBERS,
    ),
    stays("fuse_instance_norm", X, layer_norm([2]), g=noise(4), opset=13, **NUMBERS),
    fires(
        "fuse_rms_norm",
        X,
        RMS,
        last=[-1],
        g=noise(4),
        opset=23,
        leaves="RMSNormalization",
        **NUMBERS,
    ),
    stays("fuse_rms_norm", X, RMS, last=[1], g=noise(4), opset=23, **NUMBERS),
    fires(
        "fuse_group_norm",
        "(float[N,6,4] x) => (y)",
        GROUPS,
        ones=[1.0, 1.0],
        leaves="GroupNormalization",
        **GROUPING,
    ),
    stays("fuse_group_norm", "(float[N,6,4] x) => (y)", GROUPS, ones=[1.0, 2.0], **GROUPING),
]
