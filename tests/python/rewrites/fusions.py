"""The blocks of a transformer, in the forms that exporters give them."""

import numpy as np

from support.rewrites import fires, noise, stays

LOWEST = float(np.finfo(np.float32).min)
HEADS = "float[N,2,S,4] q, float[N,2,4,T] k, float[N,2,T,4] v"
MASKED = f"({HEADS}, bool[N,1,1,T] keep) => (y)"
ATTEND = "w = Softmax(m)  y = MatMul(w, v)"
GUARDED = "w = Softmax(m)  n = IsNaN(w)  g = Where(n, zero, w)  y = MatMul(g, v)"
ADD_MASK = "s = MatMul(q, k)  mask = Where(keep, zero, low)  m = Add(s, mask)"

# The second sample is all padding.
KEEP = np.array([[1, 1, 1, 0, 0], [0] * 5], bool).reshape(2, 1, 1, 5)
PLAIN = {"q": noise(2, 2, 3, 4), "k": noise(2, 2, 4, 5), "v": noise(2, 2, 5, 4)}
PADDED = [PLAIN | {"keep": KEEP}]
FLAT = {name: value.reshape(4, *value.shape[2:]) for name, value in PLAIN.items()}
FLAT_HEADS = "float[4,3,4] q, float[4,4,5] k, float[4,5,4] v"

DECODER = """(float[N,4,S,4] q, float[N,2,S,4] new_k, float[N,2,S,4] new_v,
    float[N,2,P,4] past_k, float[N,2,P,4] past_v) => (y, all_k, all_v)"""
GROUPED = f"""all_k = Concat<axis=2>(past_k, new_k)  all_v = Concat<axis=-2>(past_v, new_v)
    k5 = Unsqueeze(all_k, at)  v5 = Unsqueeze(all_v, at)  ks = Expand(k5, twice)
    vs = Expand(v5, twice)  keys = Reshape(ks, joined)  v = Reshape(vs, joined)
    k = Transpose<perm=[0,1,3,2]>(keys)  m = MatMul(q, k)  {ATTEND}"""
STEPS = [
    {"q": noise(2, 4, 3, 4), "new_k": noise(2, 2, 3, 4), "new_v": noise(2, 2, 3, 4, low=0)}
    | {"past_k": noise(2, 2, past, 4), "past_v": noise(2, 2, past, 4, low=0)}
    for past in (0, 6)
]

CACHED = """(float[2,2,3,4] q, float[2,2,3,4] k, float[2,2,3,4] v, float[3,8] mask,
    float[2,2,5,4] past_k, float[2,2,5,4] past_v) => (%s)"""
WITH_CACHE = "Attention(q, k, v, mask, past_k, past_v)"

ROTATE = """twice = Concat<axis=-1>(f, f)  c = Cos(twice)  s = Sin(twice)
    cs = Unsqueeze(c, at)  ss = Unsqueeze(s, at)  a, b = Split<axis=-1, num_outputs=2>(x)
    n = Neg(%s)  r = Concat<axis=-1>(n, %s)  p = Mul(x, cs)  q = Mul(r, ss)  y = Add(p, q)"""


def attention(signature, body, feeds, leaves, **weights):
    options = {"after": "dead_nodes", "feeds": feeds, "leaves": leaves, "opset": 23}
    return fires("fuse_attention", signature, body, **options, **weights)


def rotary(case, angles, order=("b", "a"), at=1, **options):
    signature = f"(float[2,2,3,4] x, float[{angles}] f) => (y)"
    return case("fuse_rotary_embedding", signature, ROTATE % order, at=[at], opset=23, **options)


FULL_MASK = "Shape Slice Concat Expand"
CASES = [
    attention(f"({HEADS}) => (y)", f"m = MatMul(q, k)  {ATTEND}", [PLAIN], "Transpose Attention"),
    attention(
        f"({HEADS}) => (y)",
        f"a = Mul(half, q)  s = MatMul(a, k)  m = Div(s, three)  {ATTEND}",
        [PLAIN],
        "Transpose Attention",
        half=0.5,
        three=3.0,
    ),
    attention(
        MASKED,
        f"{ADD_MASK}  {ATTEND}",
        PADDED,
        f"Where Equal Where Transpose {FULL_MASK} Attention",
        zero=0.0,
        low=LOWEST,
    ),
    attention(
        MASKED,
        f"{ADD_MASK}  {GUARDED}",
        PADDED,
        f"Where Equal Where Transpose {FULL_MASK} Attention ReduceMax Equal Where",
        zero=0.0,
        low=-np.inf,
    ),
    attention(
        MASKED,
        f"s = MatMul(q, k)  b = Add(s, bias)  m = Where(keep, b, low)  {ATTEND}",
        PADDED,
        None,
        bias=noise(2, 1, 1),
        low=LOWEST,
    ),
    attention(
        f"({FLAT_HEADS}) => (y)",
        f"s = MatMul(q, k)  m = Add(s, bias)  {ATTEND}",
        [FLAT],
        None,
        bias=noise(4, 3, 5),
    ),
    attention(
        f"({FLAT_HEADS}) => (y)",
        f"s = MatMul(q, k)  r = Reshape(s, four)  a = Add(r, b)  m = Reshape(a, three)  {ATTEND}",
        [FLAT],
        None,
        four=[2, 2, 3, 5],
        three=[4, 3, 5],
        b=noise(2, 1, 3, 5),
    ),
    attention(
        DECODER, GROUPED, STEPS, "Attention", at=[2], twice=[1, 1, 2, 1, 1], joined=[0, 4, -1, 4]
    ),
    stays(
        "fuse_attention",
        f"({HEADS}) => (y)",
        "m = MatMul(q, k)  w = Softmax<axis=2>(m)  y = MatMul(w, v)",
        opset=23,
    ),
    # So mild a mask still lets something through.
    stays(
        "fuse_attention",
        MASKED,
        f"s = MatMul(q, k)  m = Where(keep, s, low)  {ATTEND}",
        low=-5.0,
        opset=23,
    ),
    # One set of queries for every sample.
    stays(
        "fuse_attention",
        f"({HEADS.replace('N', '1', 1)}) => (y)",
        f"m = MatMul(q, k)  {ATTEND}",
        opset=23,
    ),
    fires("vendor_attention", CACHED % "y, k2, v2", f"y, k2, v2 = {WITH_CACHE}", opset=23),
    fires("vendor_attention", CACHED % "y", "y = Attention<scale=0.3>(q, k, v)", opset=23),
    stays("vendor_attention", CACHED % "y", "y = Attention<is_causal=1>(q, k, v)", opset=23),
    rotary(fires, "2,3,2", leaves="Cos Sin RotaryEmbedding"),
    rotary(fires, "3,2", at=0),
    rotary(stays, "2,3,2", order=("a", "b")),
    rotary(stays, "2,3,2", at=0),
]
