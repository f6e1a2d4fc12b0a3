"""onnxruntime's own ops, the quantized ones and the recurrent ones, held against its kernels."""

import itertools

import numpy as np

from support.rewrites import fires, noise, stays

TOKENS = "(float[N,S,8] x) => (y)"
CHAIN = "lower_multi_head_attention,lower_contrib_rotary"


def ms(rule, signature, body, **options):
    return fires(rule, signature, body.replace("ms.", "com.microsoft."), **options)


def whole(dtype, *shape, high=None):
    limits = np.iinfo(dtype)
    low, high = (limits.min, limits.max + 1) if high is None else (0, high)
    return np.random.default_rng([7, *shape]).integers(low, high, shape).astype(dtype)


def tokens(*sizes):
    return [{"x": noise(n, s, 8)} for n, s in sizes or ((1, 1), (2, 3), (0, 3))]


NORM = {"g": noise(8), "b": noise(8, low=0), "k": noise(8, low=-2), "feeds": tokens((1, 1), (2, 3))}
FUSED = [
    *(
        ms("lower_fused_gelu", TOKENS, f"y = ms.{call}", b=noise(8), feeds=tokens())
        for call in ("Gelu(x)", "BiasGelu(x, b)", "FastGelu(x, b)", "QuickGelu<alpha=1.5>(x)")
    ),
    ms(
        "lower_fused_gelu",
        "(float[N,S,8] x) => (float[N,S,4] y)",
        "y = ms.BiasSplitGelu(x, b)",
        reference="v = Add(x, b) l, r = Split<axis=2>(v) g = com.microsoft.Gelu(r) y = Mul(l, g)",
        b=noise(8),
    ),
    ms(
        "lower_bias_add",
        "(float[N,S,8] x) => (float[N,S,8] y)",
        "y = ms.BiasAdd(x, b, x)",
        reference="y = Sum(x, b, x)",
        b=noise(8),
    ),
    *(
        ms("lower_cdist", "(float[N,3] x) => (y)", f"y = ms.CDist{metric}(x, w)", w=noise(4, 3))
        for metric in ("", '<metric="euclidean">')
    ),
    ms(
        "lower_nhwc_conv",
        "(float[N,4,5,2] x) => (float[N,4,5,3] y)",
        "y = ms.NhwcConv(x, w)",
        reference="m = Reshape(w, s) t = Transpose(m) y = MatMul(x, t)",
        w=noise(3, 1, 1, 2),
        s=[3, 2],
    ),
    *(
        ms("lower_fused_matmul", "(float[3,3,3] x) => (y)", f"y = ms.FusedMatMul<{how}>(x, x)")
        for how in ("alpha=0.5, transB=1", "transA=1, transBatchA=1", "transBatchB=1")
    ),
    *(
        ms(
            "lower_fused_activation",
            "(float[N,2,3,3] x) => (y)",
            f'y = ms.FusedConv<activation="{name}"{parameters}>(x, w, b, x)',
            w=noise(2, 2, 1, 1),
            b=noise(2),
        )
        for name, parameters in (
            ("Relu", ""),
            ("LeakyRelu", ", activation_params=[0.3]"),
            ("Clip", ", activation_params=[-0.3, 0.5]"),
            ("HardSigmoid", ", activation_params=[0.3, 0.4]"),
        )
    ),
    ms(
        "lower_fused_activation",
        "(float[N,3] x) => (y)",
        'y = ms.FusedGemm<activation="Elu", activation_alpha=0.4, transB=1>(x, w)',
        w=noise(2, 3),
    ),
    *(
        ms("lower_skip_layer_norm", f"{TOKENS[:-1]}, s)", f'y, "", "", s = ms.{call}', **NORM)
        for call in (
            "SkipLayerNormalization(x, x, g, b, k)",
            "SkipSimplifiedLayerNormalization<epsilon=0.1>(x, x, g, k)",
        )
    ),
    *(
        ms(
            "lower_simplified_layer_norm",
            f"({dtype}[N,2,8] x) => (y)",
            "y = SimplifiedLayerNormalization<axis=1, epsilon=0.1>(x, g)",
            g=noise(2, 8).astype(array_type),
            tolerance=tolerance,
        )
        for dtype, array_type, tolerance in (("float", "f4", 1e-5), ("float16", "f2", 2e-3))
    ),
    *(
        ms(
            "lower_embed_layer_norm",
            "(int32[N,S] i, int32[N,S] m) => (y, n, s)",
            f"y, n, s = ms.EmbedLayerNormalization({operands})",
            weights={"w": noise(5, 8), "p": noise(6, 8), "t": noise(2, 8), "g": noise(8)},
        )
        for operands in ("i, m, w, p, t, g, g, m", 'i, "", w, p, "", g, g, "", m')
    ),
]


def rotary(shape, positions, attributes, half):
    return ms(
        "lower_contrib_rotary",
        f"(float{shape} x, int64{positions} p) => (y)",
        f"y = ms.RotaryEmbedding<{attributes}>(x, p, c, s)",
        c=noise(9, half),
        s=noise(9, half, low=0),
    )


MASKS = {
    "[N]": np.int32([4, 2]),
    "[M]": np.int32([5, 4, 1, 0]),
    "[N,T]": np.int32([[1, 1, 0, 1, 1], [1, 0, 0, 1, 0]]),
    "[N,S,T]": whole(np.int32, 2, 3, 5, high=2) | np.int32([1, 0, 0, 0, 0]),
}


def packed_attention(mask, causal):
    feed = {"x": noise(2, 3, 8), "m": MASKS[mask], "p": noise(2, 2, 2, 2, 4)}
    return ms(
        "lower_contrib_attention",
        f"(float[N,S,8] x, int32{mask} m, float[2,N,2,P,4] p) => (y, c)",
        f"y, c = ms.Attention<num_heads=2, unidirectional={causal}>(x, w, b, m, p)",
        after=CHAIN,
        feeds=[feed],
        weights={"w": noise(8, 24), "b": noise(24)},
        tolerance=1e-3,
    )


def grouped(attributes="", packed=False, extra=""):
    def feed(length, room, totals):
        n = len(totals)
        return {
            "x": noise(n, length, 128),
            "pk": noise(n, 2, room, 16),
            "pv": noise(n, 2, room, 16, low=0),
            "last": np.int32(totals) - 1,
            "total": np.array(max(totals), np.int32),
        }

    cache = "float[N,2,P,16]"
    split = "" if packed else "q, k, v = Split<axis=2>(x, sizes)"
    operands = 'x, "", ""' if packed else "q, k, v"
    return ms(
        "lower_group_query_attention",
        f"(float[N,S,128] x, {cache} pk, {cache} pv, int32[N] last, int32 total) => (y, ck, cv)",
        f"""{split} y, ck, cv = ms.GroupQueryAttention<num_heads=4, kv_num_heads=2{attributes}>
                ({operands}, pk, pv, last, total{extra})""",
        after=CHAIN,
        # A prompt, one with room to spare, a step, a step of unequal sequences, a further prompt.
        feeds=[
            feed(*each)
            for each in ((3, 0, [3, 3]), (3, 6, [3]), (1, 4, [5]), (1, 8, [6, 3]), (2, 3, [5]))
        ],
        weights={"sizes": [64, 32, 32], "c": noise(9, 8), "s": noise(9, 8, low=0), "h": noise(4)},
    )


ATTENTION = [
    rotary("[N,S,8]", "[N,S]", "interleaved=0", 2),
    rotary("[N,S,8]", "[1]", "interleaved=1", 2),
    rotary("[N,S,16]", "[N,S]", "num_heads=2, rotary_embedding_dim=4", 2),
    rotary("[N,2,S,4]", "[1]", "interleaved=1", 2),
    *itertools.starmap(packed_attention, itertools.product(MASKS, (0, 1))),
    ms(
        "lower_contrib_attention",
        TOKENS,
        'y = ms.Attention<num_heads=2, qkv_hidden_sizes=[4, 4, 6], scale=0.3>(x, w, b, "", "", a)',
        feeds=tokens((2, 3)),
        a=noise(1, 2, 3, 3),
        after=CHAIN,
        w=noise(8, 14),
        b=noise(14),
    ),
    ms(
        "lower_multi_head_attention",
        "(float[N,S,8] x, float[N,T,8] k, float[N,T,6] v) => (y)",
        "y = ms.MultiHeadAttention<num_heads=2>(x, k, v, b)",
        feeds=[{"x": noise(2, 3, 8), "k": noise(2, 5, 8), "v": noise(2, 5, 6)}],
        b=noise(22),
    ),
    ms(
        "lower_multi_head_attention",
        "(float[N,S,8] x, float[N,2,T,4] k) => (y)",
        "y = ms.MultiHeadAttention<num_heads=2>(x, k, k)",
    ),
    ms(
        "lower_multi_head_attention",
        "(float[N,S,8] x, float[N,2,P,4] p) => (y, k, v)",
        'y, k, v = ms.MultiHeadAttention<num_heads=2, unidirectional=1>(x, x, x, "", "", "", p, p)',
    ),
    ms(
        "lower_multi_head_attention",
        "(float[N,S,1,3,4] x) => (float[N,S,4] y)",
        "y = ms.MultiHeadAttention<num_heads=1>(x)",
        reference="""f = Reshape(x, s)  q, k, v = Split<axis=2>(f)
                     y = com.microsoft.MultiHeadAttention<num_heads=1>(q, k, v)""",
        s=[0, 0, 12],
    ),
    grouped(),
    grouped(", do_rotary=1", packed=True, extra=", c, s"),
    grouped(", do_rotary=1, rotary_interleaved=1, local_window_size=2", extra=", c, s"),
    grouped(", softcap=0.5, scale=0.7, smooth_softmax=1"),
    grouped(extra=', "", "", "", "", h'),
]

STEPS = {
    "s": 0.02,
    "t": 0.05,
    "z": np.uint8(120),
    "o": np.uint8(131),
    "scales": [0.003, 0.004, 0.002],
    "zeros": np.int8([0, 0, 0]),
    "w": whole(np.int8, 3, 3, 2, 2) // 2,
    "m": whole(np.int8, 4, 3) // 2,
    "u": whole(np.uint8, 3, 3, 2, 2),
    "n": whole(np.uint8, 4, 3),
    "bias": np.int32([900, -700, 50]),
}


def quantized(rule, call, shape=(2, 3, 4, 4), **options):
    """The result is compared to within one step of its 255."""
    return ms(
        rule,
        f"(uint8[N,{','.join(map(str, shape[1:]))}] x) => (y)",
        f"q = {call}  y = Cast<to=1>(q)",
        feeds=[{"x": whole(np.uint8, *shape)}],
        weights={name: np.float32(v) if name[0] in "st" else v for name, v in STEPS.items()},
        tolerance=1 / 120 if rule == "lower_qlinear" else 1e-6,
        **options,
    )


def nbits(bits, k, zeros, rule="lower_matmul_nbits", **options):
    blocks = -(-k // 16)
    points = {
        "none": np.uint8(0),
        "packed": whole(np.uint8, 3, -(-blocks * bits // 8)),
        "real": noise(3, blocks) * 4,
    }
    return ms(
        rule,
        f"(float[N,{k}] x) => (y)",
        f"y = ms.MatMulNBits<K={k}, N=3, bits={bits}, block_size=16>"
        f"(x, w, s{'' if zeros == 'none' else ', z'})",
        weights={
            "w": whole(np.uint8, 3, blocks, 2 * bits),
            "s": noise(3, blocks),
            "z": points[zeros],
        },
        **options,
    )


QUANTIZED = [
    *(
        quantized("lower_qlinear", call, opset=opset)
        for opset in (11, 17)
        for call in (
            "QLinearConv<pads=[1,0,1,0]>(x, s, z, w, scales, zeros, t, o, bias)",
            "QLinearMatMul(x, s, z, m, scales, zeros, t, o)",
        )
    ),
    *(
        quantized("lower_qlinear", f"ms.{call}")
        for call in (
            "QLinearAdd(x, s, z, x, t, o, t, o)",
            "QLinearMul(x, s, z, x, s, o, t, o)",
            "QLinearSigmoid(x, s, z, s, o)",
            "QLinearLeakyRelu<alpha=0.2>(x, s, z, s, o)",
            "QLinearAveragePool<kernel_shape=[2,2]>(x, s, z, s, o)",
            "QLinearGlobalAveragePool<channels_last=1>(x, s, z, s, o)",
            "QLinearSoftmax<axis=1, opset=13>(x, s, z, s, o)",
            "QLinearConcat<axis=1>(t, o, x, s, z, x, t, o)",
        )
    ),
    quantized(
        "lower_qlinear", "ms.QGemm<alpha=0.5>(x, s, z, m, scales, zeros, bias, t, o)", shape=(2, 4)
    ),
    quantized("lower_contrib_quantize", "ms.DequantizeLinear(x, s, z)"),
    *(
        quantized(rule, call)
        for rule in ("lower_integer_product", "lower_integer_product_to_float")
        for call in ("ConvInteger<pads=[1,1,1,1]>(x, u, z, o)", "MatMulInteger(x, n, z, o)")
    ),
    quantized("lower_scaled_matmul", "ms.MatMulIntegerToFloat(x, m, s, scales, z, zeros, scales)"),
    ms(
        "lower_scaled_matmul",
        "(float[N,4] x) => (y)",
        "y = ms.DynamicQuantizeMatMul(x, m, s)",
        m=STEPS["m"],
        s=0.01,
    ),
    ms(
        "lower_dynamic_quantize",
        "(float[N,S,8] x) => (y, s, z)",
        "y, s, z = DynamicQuantizeLinear(x)",
        feeds=[*tokens(), {"x": noise(1, 2, 8, low=0.5)}, {"x": np.zeros((1, 1, 8), np.float32)}],
    ),
    nbits(4, 32, "none"),
    nbits(4, 40, "packed"),
    nbits(4, 32, "real"),
    nbits(8, 32, "packed"),
    nbits(2, 32, "none"),
    *(
        nbits(*form, "lower_matmul_nbits_to_blocks", opset=21, leaves="DequantizeLinear MatMul")
        for form in ((4, 32, "none"), (4, 40, "packed"), (8, 32, "packed"))
    ),
]


def looped(op, gates, attributes="", states=""):
    outputs = "y, h, c" if op == "LSTM" else "y, h"
    ways = 2 if "bidirectional" in attributes else 1
    return fires(
        "recurrent_as_loop",
        f"(float[S,N,3] x, int32[N] n, float[{ways},N,2] s) => ({outputs})",
        f"{outputs} = {op}<hidden_size=2{attributes}>(x, w, r, b{states})",
        after="lower_recurrent",
        feeds=[{"x": noise(4, 3, 3), "n": np.int32([4, 1, 3]), "s": noise(ways, 3, 2)}],
        w=noise(ways, 2 * gates, 3),
        r=noise(ways, 2 * gates, 2),
        b=noise(ways, 4 * gates),
    )


OTHERS = [
    ms("standard_ops", TOKENS, "y = ms.Gelu(x)"),
    looped("LSTM", 4),
    looped("LSTM", 4, ', direction="bidirectional"', ", n, s, s"),
    looped("GRU", 3, ', direction="reverse", linear_before_reset=1', ", n"),
    looped("RNN", 1, states=', "", s'),
    fires("lower_lrn", "(float[N,5,2,2] x) => (y)", "y = LRN<size=3, alpha=0.7>(x)"),
]

CASES = FUSED + ATTENTION + QUANTIZED + OTHERS
CASES += [stays(rule, TOKENS, "y = Neg(x)") for rule in sorted({case.rule for case in CASES})]
