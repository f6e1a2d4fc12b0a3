import itertools

import numpy as np

from support.rewrites import fires, noise, stays

X = "(float[N,6] x) => (y)"
PAIR = "(float[N,6] x, float[6] z) => (y)"
IMAGE = "(float[N,8,4,6] x) => (y)"
ANY_RANK = "(float[] x) => (float[] y)"
WHOLE = "(int64[8] x, int64[8] z) => (y)"
SIGNS = [{"x": np.array([7, -7, 7, -7, 0, 6, -6, 2]), "z": np.array([3, 3, -3, -3, 5, -3, 3, 9])}]
SPECIAL = np.float32([np.nan, np.inf, -np.inf, 0.5, 1.5, -2.5, 1e-8, 3e9])
EDGES = "(float[8] x, float[8] z) => (y)"
AT_EDGES = [{"x": SPECIAL, "z": SPECIAL[::-1].copy()}, {"x": SPECIAL, "z": SPECIAL}]
ALONG = {"s": noise(6), "b": noise(6, low=0)}


def lowers(rule, signature, body, **options):
    """The rule fires, and does nothing to another op."""
    return [fires(rule, signature, body, **options), stays(rule, X, "y = Neg(x)")]


def einsum(equation, *shapes):
    names = "abc"[: len(shapes)]
    inputs = ", ".join(f"float{shape} {name}" for name, shape in zip(names, shapes))
    body = f'y = Einsum<equation="{equation}">({", ".join(names)})'
    return fires("lower_einsum", f"({inputs.replace('[]', '')}) => (y)", body)


def grid_sample(mode, padding, corners):
    attributes = f'mode="{mode}", padding_mode="{padding}", align_corners={corners}'
    signature = "(float[N,2,H,5] x, float[N,4,W,2] grid) => (y)"
    return fires("lower_grid_sample", signature, f"y = GridSample<{attributes}>(x, grid)", opset=20)


def list_loop(read, start="e = SequenceEmpty()"):
    return f"""{start}
        items, last = Loop(three, yes, e, x)
          <body = round (int64 i, bool go, seq(float) so_far, float[N,6] h)
            => (bool more, seq(float) longer, float[N,6] next) {{
                more = Identity(go)  next = Tanh(h)  longer = SequenceInsert(so_far, next)
            }}>
        joined = {read}  y = Mul(joined, joined)  z = Neg(last)"""


LOOPED = {"signature": "(float[N,6] x) => (y, z)", "three": 3, "yes": True}
HEADS = "(float[N,4,S,8] q, float[N,2,S,8] k, float[N,2,S,8] v, float[N,2,3,8] past)"

CASES = [
    *lowers("lower_gelu", X, "y = Gelu(x)", opset=20),
    fires("lower_gelu", X, 'y = Gelu<approximate="tanh">(x)', opset=20),
    *lowers("lower_hard_swish", X, "y = HardSwish(x)", leaves="HardSigmoid Mul"),
    *lowers("lower_mish", X, "y = Mish(x)", opset=18),
    *lowers("lower_swish", X, "y = Swish<alpha=1.5>(x)", opset=24),
    *lowers("lower_celu", X, "y = Celu<alpha=2.0>(x)"),
    *lowers("lower_thresholded_relu", X, "y = ThresholdedRelu<alpha=0.5>(x)"),
    *lowers("lower_shrink", X, "y = Shrink<bias=0.25>(x)"),
    *lowers("lower_cast_like", X, "y = CastLike(x, like)", like=1, leaves="Cast"),
    *lowers("lower_greater_or_equal", EDGES, "y = GreaterOrEqual(x, z)", feeds=AT_EDGES),
    fires("lower_greater_or_equal", WHOLE, "y = GreaterOrEqual(x, z)", leaves="Less Not"),
    *lowers("lower_less_or_equal", EDGES, "y = LessOrEqual(x, z)", feeds=AT_EDGES),
    *lowers("lower_xor", "(bool[N,9] x, bool[9] z) => (y)", "y = Xor(x, z)"),
    fires("lower_mod", WHOLE, "y = Mod(x, z)", feeds=SIGNS),
    fires("lower_mod", WHOLE, "y = Mod<fmod=1>(x, z)", feeds=SIGNS),
    fires("lower_mod", WHOLE, "y = Mod(x, four)", four=4, feeds=SIGNS),
    fires("lower_mod", X, "y = Mod<fmod=1>(x, one)", one=1.0),
    stays("lower_mod", X, "y = Mod<fmod=1>(x, tenth)", tenth=0.1),
    fires("lower_min_max", WHOLE, "y = Max(x, z, one)", one=1, feeds=SIGNS),
    stays("lower_min_max", PAIR, "y = Max(x, z)"),
    *lowers("lower_clip", X, "y = Clip(x, low, high)", low=-0.5, high=0.25, leaves="Max Min"),
    *lowers("lower_integer_relu", "(int32[9] x) => (y)", "n = Neg(x)  y = Relu(n)"),
    *lowers("lower_sum", PAIR, "y = Sum(x, z, x)", leaves="Add Add"),
    *lowers("lower_sign", WHOLE, "y = Sign(x)", feeds=SIGNS),
    *lowers("lower_is_inf", EDGES, "y = IsInf(x)", feeds=AT_EDGES),
    *lowers("lower_round", EDGES, "y = Round(x)", feeds=AT_EDGES, tolerance=0),
    *lowers(
        "lower_dequantize_per_axis",
        "(uint8[N,6,2] x) => (y)",
        "y = DequantizeLinear(x, s, zero)",
        s=noise(6),
        zero=np.arange(6, dtype=np.uint8),
    ),
    *lowers(
        "lower_quantize_per_axis",
        X,
        "y = QuantizeLinear(x, s, zero)",
        s=noise(6, low=0.5) / 99,
        zero=np.arange(6, dtype=np.int8),
    ),
    *lowers("lower_layer_norm", X, "y = LayerNormalization(x, s, b)", **ALONG),
    fires(
        "lower_layer_norm",
        "(float[N,6] x) => (y, m, d)",
        "y, m, d = LayerNormalization(x, s)",
        s=noise(6),
    ),
    # The squares overflow in float16.
    fires(
        "lower_layer_norm",
        "(float16[1,4] x) => (y)",
        "y = LayerNormalization(x, s)",
        s=np.ones(4, np.float16),
        feeds=[{"x": np.float16([[900, -900, 300, 0]])}],
        tolerance=2e-3,
    ),
    *lowers("lower_rms_norm", X, "y = RMSNormalization(x, s)", s=noise(6), opset=23),
    *lowers(
        "lower_group_norm",
        IMAGE,
        "y = GroupNormalization<num_groups=2>(x, s, s)",
        s=noise(8),
        opset=21,
    ),
    *lowers("lower_mean_variance_norm", IMAGE, "y = MeanVarianceNormalization(x)"),
    *lowers(
        "lower_rotary_embedding",
        "(float[N,2,3,8] x, int64[N,3] at) => (y)",
        "y = RotaryEmbedding<interleaved=1>(x, c, s, at)",
        c=noise(5, 4),
        s=noise(5, 4, low=0),
        opset=23,
    ),
    *lowers("lower_shape_range", IMAGE, "y = Shape<start=-4, end=2>(x)"),
    *lowers("lower_trilu", "(float[2,N,M] x) => (y)", "y = Trilu<upper=0>(x, k)", k=-1),
    fires("lower_trilu", "(float[3,4] x) => (y)", "y = Trilu(x, k)", k=2**63 - 1),
    fires("lower_trilu", "(bool[N,5] x) => (y)", "y = Trilu(x)"),
    *lowers(
        "lower_scatter_nd",
        "(float[3,4,N] x, float[2,N] u) => (y)",
        "y = ScatterND(x, at, u)",
        at=[[0, -1], [2, 1]],
    ),
    *lowers(
        "lower_gather_nd", "(float[3,4,2] x) => (y)", "y = GatherND(x, at)", at=[[[0, -1], [2, 1]]]
    ),
    *lowers("lower_depth_to_space", IMAGE, 'y = DepthToSpace<blocksize=2, mode="CRD">(x)'),
    fires("lower_depth_to_space", IMAGE, "y = DepthToSpace<blocksize=2>(x)"),
    *lowers("lower_space_to_depth", IMAGE, "y = SpaceToDepth<blocksize=2>(x)"),
    *lowers(
        "lower_pad_axes", IMAGE, 'y = Pad(x, p, "", axes)', p=[1, 2, 3, 0], axes=[-1, 1], opset=18
    ),
    *lowers(
        "lower_pad_wrap", IMAGE, 'y = Pad<mode="wrap">(x, p)', p=[0, 0, 1, 2, 0, 0, 3, 0], opset=19
    ),
    *lowers(
        "lower_last_index", "(int32[N,9] x) => (y)", "y = ArgMax<axis=1, select_last_index=1>(x)"
    ),
    *lowers(
        "lower_constant_of_shape", X, "s = Shape(x)  y = ConstantOfShape<value=int32[1]{7}>(s)"
    ),
    *lowers("lower_one_hot", WHOLE, "y = OneHot<axis=0>(x, four, v)", four=4, v=[2.0, 5.0]),
    *lowers("negate_topk", "(float[N,6] x) => (y, at)", "y, at = TopK<largest=0>(x, k)", k=[3]),
    fires("negate_topk", "(int32[9] x) => (y, at)", "y, at = TopK<largest=0>(x, k)", k=[3]),
    *lowers(
        "lower_col2im",
        "(float[N,12,9] x) => (y)",
        "y = Col2Im<strides=[2,1], pads=[1,0,0,1]>(x, image, block)",
        image=[6, 4],
        block=[2, 3],
        opset=18,
    ),
    fires(
        "lower_col2im",
        "(float[N,4,4] x) => (y)",
        "y = Col2Im<strides=[3,1], dilations=[2,1]>(x, image, block)",
        image=[7, 2],
        block=[2, 1],
        opset=18,
    ),
    *lowers("lower_range", X, "n = Size(x)  y = Range(three, n, four)", three=3, four=4),
    fires(
        "lower_integer_power", WHOLE, "y = Pow(x, three)", three=3, feeds=SIGNS, leaves="Mul Mul"
    ),
    stays("lower_integer_power", WHOLE, "y = Pow(x, z)"),
    *lowers(
        "lower_affine_grid",
        "(float[2,2,3] x) => (y)",
        "y = AffineGrid(x, s)",
        s=[2, 3, 4, 5],
        opset=20,
    ),
    fires(
        "lower_affine_grid",
        "(float[2,2,3] x) => (y)",
        "y = AffineGrid<align_corners=1>(x, s)",
        s=[2, 3, 4, 5],
        opset=20,
    ),
    fires(
        "lower_affine_grid",
        "(float[2,2,3] x) => (y)",
        "y = AffineGrid<align_corners=1>(x, s)",
        s=[2, 3, 1, 1],
        opset=20,
    ),
    einsum("bhqd,bhkd->bhqk", "[N,2,3,4]", "[N,2,5,4]"),
    einsum("bchw,bkc->bkhw", "[N,4,H,3]", "[N,2,4]"),
    einsum("abcd,cde->abe", "[N,2,3,4]", "[3,4,5]"),
    einsum("...ij,...jk", "[N,2,3,4]", "[1,2,4,5]"),
    einsum("ij,ij->", "[N,3]", "[N,3]"),
    einsum("i,j->ji", "[N]", "[3]"),
    einsum("bi,i->b", "[N,3]", "[3]"),
    einsum("i,bij->jb", "[3]", "[N,3,2]"),
    einsum("bii->ib", "[2,N,N]"),
    einsum("Ab,bC,Cd->dA", "[N,3]", "[3,4]", "[4,2]"),
    stays("lower_einsum", ANY_RANK, 'y = Einsum<equation="...i->...">(x)'),
    *itertools.starmap(
        grid_sample,
        itertools.product(
            ("linear", "nearest", "cubic"), ("zeros", "border", "reflection"), (0, 1)
        ),
    ),
    fires(
        "lower_grid_sample",
        "(float[N,2,3,4,5] x, float[N,2,3,2,3] g) => (y)",
        "y = GridSample(x, g)",
        opset=20,
    ),
    stays("lower_grid_sample", ANY_RANK, "y = GridSample(x, x)"),
    fires(
        "lower_attention",
        f"{HEADS} => (y, keys, values)",
        'y, keys, values = Attention<is_causal=1>(q, k, v, "", past, past)',
        opset=23,
    ),
    stays("lower_attention", ANY_RANK, "y = Attention(x, x, x)", opset=23),
    fires(
        "lower_loop_list", body=list_loop("ConcatFromSequence<axis=1, new_axis=1>(items)"), **LOOPED
    ),
    fires("lower_loop_list", body=list_loop("ConcatFromSequence<axis=-1>(items)"), **LOOPED),
    fires("lower_loop_list", body=list_loop("SequenceAt(items, at)"), at=-2, **LOOPED),
    stays(
        "lower_loop_list",
        body=list_loop("SequenceAt(items, at)", "e = SequenceConstruct(x)"),
        at=0,
        **LOOPED,
    ),
]
