"""The lowerings of ops that every opset has."""

import numpy as np

from support.rewrites import fires, noise, stays

X = "(float[N,6] x) => (y)"
FIXED = "(float[2,3,4] x) => (y)"
IMAGE = "(float[N,3,4,5] x) => (y)"
BOOLS = "(bool[N,6] x, bool[6] z) => (y)"
SPECIAL = np.float32([np.nan, np.inf, -np.inf, 0.5, -1.5, -2, 0, -0.0, 3e9, 8388607.5, -1e-8, 7])
EDGES = "(float[12] x, float[12] z) => (y)"
AT_EDGES = [{"x": SPECIAL, "z": SPECIAL[::-1].copy()}, {"x": SPECIAL, "z": SPECIAL}]
CHANNELS = {"s": noise(3), "b": noise(3, low=0), "m": noise(3, low=-2), "v": noise(3, low=0.5)}


def at_edges(rule, body, **options):
    return fires(rule, EDGES, body, feeds=AT_EDGES, **options)


def recurrent(op, gates, direction, attributes="", state=""):
    count = 2 if direction == "bidirectional" else 1
    outputs = "y, last, cell" if op == "LSTM" else "y, last"
    weights = {"w": noise(count, gates * 5, 4), "r": noise(count, gates * 5, 5)}
    weights |= {"b": noise(count, gates * 10), "h": noise(count, 3, 5)}
    body = f'{outputs} = {op}<hidden_size=5, direction="{direction}"{attributes}>(x, w, r{state})'
    return fires("lower_recurrent", f"(float[2,3,4] x) => ({outputs})", body, weights=weights)


def transposed(shape, attributes, w):
    body = f"y = ConvTranspose<{attributes}>(x, w)"
    return fires("lower_conv_transpose", f"(float{shape} x) => (y)", body, w=w)


def branches(other, batch=2):
    return f"""mean = ReduceMean<keepdims=0>(x)  c = Greater(mean, zero)
        y = If<then_branch = yes () => (float[{batch},3,4] a) {{ a = Tanh(x) }},
               else_branch = no () => (float[{batch},3,4] b) {{ {other} }}>(c)"""


SIGNED = [{"x": noise(2, 3, 4, low=0)}, {"x": -noise(2, 3, 4, low=0)}]
TIES = np.float32([[np.nan, 1, 9], [1, np.nan, 9], [2, 2, 1], [-np.inf] * 3, [1, np.inf, np.inf]])
STEPS = np.float32([np.inf, -np.inf, 0.25, 0.75, -0.25, 1e9, -1e9, 0, 3.3, -7.1, 63.75, -64.25])
QUANTIZED = {"feeds": [{"x": STEPS}], "s": 0.5, "zero": np.uint8(100)}

FIRING = [
    at_edges("lower_neg", "y = Neg(x)", leaves="Mul"),
    at_edges("lower_abs", "a = Abs(x)  y = Reciprocal(a)"),
    at_edges("lower_reciprocal", "y = Reciprocal(x)", leaves="Div"),
    *(
        at_edges("lower_float_power", "y = Pow(x, n)", n=n)
        for n in (-1.0, 2.0, 3.0, 4.0, 0.5, -0.5)
    ),
    at_edges("lower_greater", "y = Greater(x, z)", leaves="Less"),
    fires("lower_not", BOOLS, "y = Not(x)", leaves="Cast Equal"),
    at_edges("lower_not", "c = Less(x, z)  d = Not(c)  y = Where(d, x, z)", leaves="Less Where"),
    *(fires("lower_and_or", BOOLS, f"y = {op}(x, z)") for op in ("And", "Or")),
    at_edges("lower_is_nan", "y = IsNaN(x)", leaves="Equal Not"),
    at_edges("lower_is_nan", "c = IsNaN(x)  y = Where(c, z, x)", leaves="Equal Where"),
    *(at_edges("lower_float_min_max", f"y = {op}(x, z, k)", k=1.0) for op in ("Min", "Max")),
    at_edges("lower_float_min_max", "y = Max(k, x)", k=1.0, leaves="Less Where"),
    at_edges("lower_mean", "y = Mean(x, z, x)"),
    at_edges("lower_float_sign", "y = Sign(x)"),
    at_edges("lower_floor", "y = Floor(x)", tolerance=0),
    at_edges("lower_ceil", "y = Ceil(x)", tolerance=0),
    at_edges("lower_hard_sigmoid", "y = HardSigmoid(x)"),
    at_edges("lower_leaky_relu", "y = LeakyRelu<alpha=0.2>(x)"),
    at_edges("lower_prelu", "y = PRelu(x, s)", s=noise(12)),
    *(at_edges("lower_elu", f"y = {op}<alpha=1.5>(x)") for op in ("Elu", "Selu")),
    at_edges("lower_softsign", "y = Softsign(x)"),
    *(
        fires(
            "lower_lp_norm",
            X,
            f"y = LpNormalization<p={p}>(x)",
            feeds=[{"x": np.float32([[0] * 6, [1, -2, 0, 3, 4, 5]])}],
        )
        for p in (1, 2)
    ),
    fires("lower_sum", X, "a = Sum(x)  y = Sum(a, x, x)", leaves="Add Add"),
    fires(
        "lower_patch_conv",
        "(float[2,3,4,6] x) => (y)",
        "y = Conv<strides=[2,3]>(x, w, b)",
        w=noise(5, 3, 2, 3),
        b=noise(5),
    ),
    fires(
        "lower_dequantize",
        "(int8[3,5] x) => (y)",
        "y = DequantizeLinear<block_size=2>(x, s, zero)",
        s=noise(3, 3),
        zero=np.int8([[1, -2, 3]] * 3),
        opset=21,
    ),
    at_edges("lower_softplus", "y = Softplus(x)"),
    fires(
        "lower_gemm",
        X,
        "y = Gemm<transB=1>(x, w, c)",
        w=noise(4, 6),
        c=noise(4),
        leaves="MatMul Add",
    ),
    fires(
        "lower_gemm",
        "(float[6,N] x) => (y)",
        "y = Gemm<transA=1, alpha=2.0, beta=0.5>(x, w, c)",
        w=noise(6, 4),
        c=noise(4),
    ),
    *(fires("lower_global_pool", IMAGE, f"y = Global{op}Pool(x)") for op in ("Average", "Max")),
    fires("lower_batch_norm", IMAGE, "y = BatchNormalization(x, s, b, m, v)", **CHANNELS),
    fires("lower_instance_norm", IMAGE, "y = InstanceNormalization(x, s, b)", **CHANNELS),
    *(fires("lower_softmax", IMAGE, "y = Softmax<axis=1>(x)", opset=opset) for opset in (12, 13)),
    *(
        fires("lower_log_softmax", IMAGE, "y = LogSoftmax<axis=1>(x)", opset=opset)
        for opset in (12, 13)
    ),
    fires("lower_reduce_sum", FIXED, "y = ReduceSum(x, axes)", axes=[-1, 0]),
    fires("lower_reduce_sum", "(int64[2,3] x) => (y)", "y = ReduceSum<keepdims=0>(x)"),
    fires("lower_reduce_min", IMAGE, "y = ReduceMin<axes=[1]>(x)"),
    fires(
        "lower_reduce_min", "(int64[2,3] x) => (y)", "y = ReduceMin(x, axes)", axes=[1], opset=18
    ),
    *(
        fires("lower_reduce_norm", IMAGE, f"y = Reduce{op}<axes=[1]>(x)")
        for op in ("L1", "L2", "SumSquare")
    ),
    *(
        fires(
            "lower_arg_extreme",
            "(float[5,3] x) => (y)",
            f"y = {op}<axis=1, keepdims=0>(x)",
            feeds=[{"x": TIES}],
        )
        for op in ("ArgMax", "ArgMin")
    ),
    fires("lower_arg_extreme", "(int32[N,7,2] x) => (y)", "y = ArgMax<axis=-2>(x)"),
    fires("lower_quantize", "(float[12] x) => (y)", "y = QuantizeLinear(x, s, zero)", **QUANTIZED),
    fires(
        "lower_quantize",
        "(float[12] x) => (y)",
        "q = QuantizeLinear(x, s, zero)  y = DequantizeLinear(q, s, zero)",
        leaves="Div Clip Round Mul",
        **QUANTIZED,
    ),
    fires(
        "lower_dequantize",
        "(int8[2,3,4] x) => (y)",
        "y = DequantizeLinear(x, s, zero)",
        s=noise(3),
        zero=np.int8([1, -2, 3]),
    ),
    fires("lower_to_reshape", X, "y = Unsqueeze(x, axes)", axes=[0, -1], leaves="Reshape"),
    fires("lower_to_reshape", IMAGE, "y = Flatten<axis=2>(x)", leaves="Reshape"),
    fires("lower_to_reshape", "(float[1,1] x) => (y)", "y = Squeeze(x)", leaves="Reshape"),
    fires(
        "lower_split",
        "(float[N,7] x) => (y, z)",
        "y, z = Split<axis=-1, num_outputs=2>(x)",
        opset=18,
        leaves="Slice Slice",
    ),
    fires(
        "lower_expand",
        "(bool[3,1] x) => (y)",
        "y = Expand(x, sizes)",
        sizes=[2, 1, 4],
        leaves="Reshape Gather Gather",
    ),
    fires("lower_gather", X, "y = Gather<axis=1>(x, i)", i=[-2, 5, 0], leaves="Slice Slice Concat"),
    fires("lower_gather", X, "y = Gather<axis=-1>(x, i)", i=-1, leaves="Slice Squeeze"),
    fires("lower_dropout", X, "t = Dropout(x, p)  y = Relu(t)", p=0.5, leaves="Relu"),
    fires("lower_tile", X, "y = Tile(x, counts)", counts=[2, 3], leaves="Concat Concat"),
    fires(
        "lower_gather_elements",
        FIXED,
        "y = GatherElements<axis=1>(x, i)",
        i=np.arange(-3, 3).reshape(1, 2, 3),
        leaves="Reshape Gather",
    ),
    *(
        fires(
            "lower_pad_edges",
            FIXED,
            f'y = Pad<mode="{mode}">(x, pads)',
            pads=[0, 2, 1, 0, 1, 3],
            leaves="Gather Gather",
        )
        for mode in ("reflect", "edge")
    ),
    transposed([2, 4, 5], "strides=[3], pads=[4,0], output_padding=[1], group=2", noise(4, 3, 3)),
    transposed([1, 2, 3, 4], "strides=[2,1], dilations=[1,2], pads=[0,1,1,0]", noise(2, 3, 2, 3)),
    transposed([1, 2, 3, 2, 2], "strides=[2,2,2]", noise(2, 3, 2, 2, 2)),
    *(
        fires(
            "lower_cumulative_sum",
            "(float[N,5] x) => (y)",
            f"y = CumSum<exclusive={e}, reverse={r}>(x, axis)",
            axis=-1,
            feeds=[{"x": np.float32([[1, 2, np.nan, 4, 5], [1, np.inf, 3, 4, 5]])}],
        )
        for e, r in ((0, 0), (1, 1))
    ),
    fires("lower_if", FIXED, branches("r = Relu(x)  b = Mul(r, x)"), zero=0.0, feeds=SIGNED),
    fires("lower_if", FIXED, branches("b = Gather(x, i)"), zero=0.0, i=[1, -2], feeds=SIGNED),
    fires(
        "lower_if",
        "(float[N,3,4] x) => (float[N,3,4] y)",
        branches("r = Softmax<axis=2>(x)  b = MatMul(r, w)", "N"),
        assume="nonempty",
        zero=0.0,
        w=noise(4, 4),
        feeds=SIGNED,
    ),
    recurrent("RNN", 1, "reverse"),
    recurrent("GRU", 3, "forward", state=', b, "", h'),
    recurrent("GRU", 3, "bidirectional", ", linear_before_reset=1", ", b"),
    recurrent("LSTM", 4, "bidirectional", state=', b, "", h, h'),
]

CASES = [
    *FIRING,
    *(stays(rule, X, "y = Sin(x)") for rule in sorted({case.rule for case in FIRING})),
    stays("lower_float_power", X, "y = Pow(x, n)", n=1.5),
    stays("lower_patch_conv", FIXED.replace("4]", "4,6]"), "y = Conv(x, w)", w=noise(5, 3, 2, 3)),
    stays("lower_reduce_sum", X, "y = ReduceSum(x)"),
    stays(
        "lower_reduce_sum",
        "(float[2,3] x, int64[1] axes) => (float[?,?] y)",
        "y = ReduceSum(x, axes)",
    ),
    stays("lower_to_reshape", "(float[N,M] x) => (y)", "y = Unsqueeze(x, axes)", axes=[0]),
    stays(
        "lower_conv_transpose",
        "(float[1,1,3] x) => (y)",
        "y = ConvTranspose<strides=[2]>(x, w)",
        w=np.float32([[[1, np.inf]]]),
    ),
    # The index may be out of range just when the branch is not taken.
    stays(
        "lower_if",
        "(float[2,3,4] x, int64[2] i) => (float[2,3,4] y)",
        branches("b = Gather(x, i)"),
        zero=0.0,
    ),
    *(
        stays("lower_if", f"({inputs}) => (float[2,3,4] y)", branches(other), zero=0.0, i=[0, 2])
        for inputs, other in [
            ("float[2,3,4] x", "b = Gather(x, i)"),
            ("float[2,3,4] x, int32[2,3,4] n", "q = Div(n, n)  b = Cast<to=1>(q)"),
            ("float[2,3,4] x, float[N] z", "b = Add(x, z)"),
            ("float[2,3,4] x, float[N,4] z", "b = MatMul(x, z)"),
        ]
    ),
    stays(
        "lower_recurrent",
        "(float[N,3,4] x) => (y)",
        "y = RNN<hidden_size=5>(x, w, r)",
        w=noise(1, 5, 4),
        r=noise(1, 5, 5),
    ),
]
