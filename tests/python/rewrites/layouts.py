"""Reshapes, transpositions, slices, Concats and broadcasts."""

import numpy as np

from support.rewrites import fires, noise, stays

X = "(float[N,4,6] x) => (y)"
TWO = "(float[N,4,6] x) => (y, z)"
STATIC = "(float[2,4,6] x) => (y)"
HIGHEST = 2**63 - 1
NUMBERS = {f"i{n}": [n] for n in range(7)} | {"end": [HIGHEST], "back": [-1]}
NUMBERS |= {"s0": 0, "s1": 1, "s2": 2}

HEADS = """
    a, b, c = Split<axis=2>(x)
    a4 = Reshape(a, heads)  b4 = Reshape(b, heads)  c4 = Reshape(c, heads)
    q = Transpose<perm=[0,2,1,3]>(a4)  k = Transpose<perm=[0,2,3,1]>(b4)
    v = Transpose<perm=[0,2,1,3]>(c4)  scores = MatMul(q, k)  y = MatMul(scores, v)
"""
PACKED = """
    r = Reshape(x, packed)  t = Transpose<perm=[2,0,3,1,4]>(r)
    q = Gather(t, s0)  k = Gather(t, s1)  v = Gather(t, s2)  y = Sum(q, k, v)
"""
PHASES = """
    a = Slice(x, p00, ends, axes, steps)  b = Slice(x, p10, ends, axes, steps)
    c = Slice(x, p01, ends, axes, steps)  d = Slice(x, p11, ends, axes, steps)
"""
GRID = {f"p{i}{j}": [i, j] for i in (0, 1) for j in (0, 1)}
GRID |= {"ends": [HIGHEST] * 2, "axes": [1, 2], "steps": [2, 2]}
HALVES = "a = Slice(x, i0, i2, i1)  b = Slice(x, i2, end, i1)  "
SWAP = "Transpose<perm=[0,2,1]>"


def case(kind, rule, body, signature=X, **options):
    used = {name: value for name, value in NUMBERS.items() if name in body}
    return kind(rule, signature, body, **used, **options)


def yes(rule, body, leaves, **options):
    return case(fires, rule, body, leaves=leaves, **options)


def no(rule, body, **options):
    return case(stays, rule, body, **options)


CASES = [
    yes(
        "drop_unchanged_shape",
        "a = Slice(x, i0, end)  b = Expand(a, i6)  c = Split(b)  y = Relu(c)",
        "Relu",
    ),
    yes(
        "drop_unchanged_shape",
        "a = Pad(x, p)  b = Tile(a, r)  y = Relu(b)",
        "Relu",
        p=[0] * 6,
        r=[1] * 3,
    ),
    no("drop_unchanged_shape", "y = Slice(x, back, lowest, i1, back)", lowest=[-HIGHEST]),
    no("drop_unchanged_shape", "y = Pad(x, p)", p=[0, 1, 0, 0, -1, 0]),
    yes(
        "drop_overwritten_data",
        "u = Tanh(x)  y = ScatterND(x, at, u)",
        "Tanh",
        signature=STATIC,
        at=[[0], [1]],
    ),
    no(
        "drop_overwritten_data",
        "u = Tanh(x)  y = ScatterND(x, at, u)",
        signature=STATIC,
        at=[[1], [0]],
    ),
    yes("merge_layout_chain", f"a = {SWAP}(x)  b = {SWAP}(a)  y = Relu(b)", "Relu"),
    yes(
        "merge_layout_chain",
        "a = Unsqueeze(x, i0)  b = Unsqueeze(a, i2)  y = Squeeze(b, i0)",
        "Unsqueeze",
    ),
    # The 0 copies a size of the first result, not of x.
    yes(
        "merge_layout_chain",
        "a = Reshape(x, t)  y = Reshape(a, u)",
        "Reshape",
        t=[3, 8, -1],
        u=[0, -1],
    ),
    yes("merge_layout_chain", f"a = {SWAP}(x)  b = Tanh(a)  y = Transpose(b)", "Tanh Transpose"),
    yes(
        "merge_layout_chain",
        "a = Transpose<perm=[1,0,2]>(x)  b = MatMul(a, w)  c = Add(b, bias)"
        "  y = Transpose<perm=[1,0,2]>(c)",
        "MatMul Add",
        w=noise(6, 5),
        bias=noise(5),
    ),
    yes(
        "merge_layout_chain",
        "a = Reshape(x, t)  b = MatMul(a, w)  y = Reshape(b, u)",
        "MatMul",
        w=noise(6, 5),
        t=[-1, 6],
        u=[-1, 4, 5],
    ),
    # As a Gather, OpenVINO computes a channel shuffle wrongly.
    no(
        "merge_layout_chain",
        "a = Reshape(x, t)  b = Transpose<perm=[0,2,1,3]>(a)  y = Reshape(b, u)",
        t=[0, 2, 2, 6],
        u=[0, 4, 6],
    ),
    no("merge_layout_chain", f"a = {SWAP}(x)  b = MatMul(a, w)  y = {SWAP}(b)", w=noise(4, 4)),
    no("merge_layout_chain", f"a = {SWAP}(x)  b = Reshape(a, t)  y = {SWAP}(b)", t=[0, 4, 6]),
    no("merge_layout_chain", f"z = {SWAP}(x)  y = Flatten(z)", signature=TWO),
    yes(
        "reuse_equal_reshape",
        "a = Flatten(x)  b = Reshape(x, t)  y = Add(a, b)",
        "Flatten Add",
        t=[0, 24],
    ),
    no("reuse_equal_reshape", "y = Flatten(x)  z = Reshape(x, t)", signature=TWO, t=[24, -1]),
    yes(
        "drop_layout_detour",
        f"a = {SWAP}(x)  b = Sigmoid(a)  c = Mul(a, b)  d = Add(c, w)  y = {SWAP}(d)",
        "Sigmoid Mul Add",
        w=noise(6, 1),
    ),
    yes(
        "drop_layout_detour",
        f"a = Reshape(x, t)  k = {SWAP}(a)  b = MatMul(a, k)  c = Softmax(b)  y = Reshape(c, u)",
        "Transpose MatMul Softmax",
        signature="(float[N,2,4,6] x) => (y)",
        t=[-1, 4, 6],
        u=[-1, 2, 4, 4],
    ),
    no("drop_layout_detour", f"a = {SWAP}(x)  b = Softmax(a)  y = {SWAP}(b)"),
    no(
        "drop_layout_detour",
        "a = Reshape(x, t)  b = Add(a, w)  y = Reshape(b, u)",
        t=[0, 3, 8],
        u=[0, 4, 6],
        w=noise(8),
    ),
    yes(
        "drop_layout_detour",
        f"a = {SWAP}(x)  u = Softmax(z)  b = Add(a, u)  y = {SWAP}(b)",
        "Softmax Transpose Add",
        signature="(float[N,4,6] x, float[N,6,4] z) => (y)",
    ),
    yes(
        "elementwise_before_transpose",
        f"t = Softmax(x)  a = {SWAP}(x)  b = {SWAP}(t)  y = Sub(a, b)",
        "Softmax Sub Transpose",
    ),
    no(
        "elementwise_before_transpose",
        f"a = {SWAP}(x)  b = Transpose(x)  y = Sub(a, b)",
        signature="(float[3,3,3] x) => (y)",
    ),
    yes("gather_keeps_axis", "a = Gather<axis=1>(x, s2)  y = Unsqueeze(a, i1)", "Gather"),
    no("gather_keeps_axis", "a = Gather<axis=1>(x, s2)  y = Unsqueeze(a, i2)"),
    yes("expand_to_unsqueeze", "y = Expand(x, t)", "Unsqueeze", t=[1, 1, 4, 1]),
    no("expand_to_unsqueeze", "y = Expand(x, t)", t=[2, 1, 4, 1]),
    yes(
        "merge_expands",
        "a = Expand(x, t)  y = Expand(a, u)",
        "Expand",
        t=[2, 1, 1, 1],
        u=[3, 2, 1, 1, 1],
    ),
    no("merge_expands", "a = Expand(x, t)  y = Expand(a, u)", t=[2, 1, 1, 1], u=[3, 1, 1, 1, 1]),
    yes(
        "drop_needless_broadcast",
        "s = Shape(x)  a = Expand(w, s)  b = Tanh(a)  y = Add(x, b)",
        "Add",
        w=noise(6),
    ),
    yes("drop_needless_broadcast", "s = Shape(x)  a = ConstantOfShape(s)  y = Max(x, a)", "Max"),
    no("drop_needless_broadcast", "s = Shape(x)  a = Expand(w, s)  y = Tanh(a)", w=noise(6)),
    no(
        "drop_needless_broadcast",
        "s = Shape(x)  a = Expand(w, s)  b = Softmax<axis=1>(a)  y = Add(x, b)",
        w=noise(6),
    ),
    no("drop_needless_broadcast", "a = Tile(w, i2)  y = Add(x, a)", w=noise(3)),
    yes("merge_slices", "a = Slice(x, i1, end)  y = Slice(a, i0, end, i2, i2)", "Slice"),
    no("merge_slices", "a = Slice(x, i1, end)  y = Slice(a, i0, back)"),
    yes("merge_parts", "a = Slice(x, i1, i5, i2)  y = Gather<axis=2>(a, s1)", "Gather"),
    no("merge_parts", "a = Slice(x, i1, i5, i2, i2)  y = Gather<axis=2>(a, s1)"),
    yes(
        "part_of_concat", "a = Tanh(x)  b = Concat<axis=1>(x, a)  y = Slice(b, i4, end, i1)", "Tanh"
    ),
    no("part_of_concat", "a = Tanh(x)  b = Concat<axis=1>(x, a)  y = Slice(b, i3, i5, i1)"),
    yes("slices_to_split", HALVES + "y = Mul(a, b)", "Split Mul"),
    yes("slices_to_split", HALVES + "y = Mul(a, b)", "Split Mul", opset=11),
    no("slices_to_split", "a = Slice(x, i0, i3, i1)  b = Slice(x, i1, end, i1)  y = Mul(a, b)"),
    yes(
        "reorder_before_split",
        HEADS,
        "Reshape Transpose Split Transpose MatMul MatMul",
        signature="(float[N,M,18] x) => (y)",
        heads=[0, 0, 2, 3],
    ),
    yes(
        "reorder_before_split",
        PACKED,
        "Reshape Transpose Split Sum",
        signature="(float[N,M,12] x) => (y)",
        packed=[0, 0, 3, 2, 2],
    ),
    no(
        "reorder_before_split",
        f"a, b = Split<axis=2>(x, t)  y = {SWAP}(a)  z = {SWAP}(b)",
        signature=TWO,
        t=[2, 4],
    ),
    yes(
        "split_to_gathers",
        "a, b = Split(x)  c = Squeeze(a, i0)  d = Squeeze(b, i0)  y = Sub(c, d)",
        "Gather Gather Sub",
        signature=STATIC,
    ),
    no("split_to_gathers", "a, b = Split(x)  c = Squeeze(a, i0)  y = Sub(c, b)", signature=STATIC),
    yes(
        "flatten_concat",
        "a = Concat<axis=1>(x, x)  y = Concat<axis=-2>(a, none, x)",
        "Concat",
        signature=STATIC,
        none=np.zeros((2, 0, 6), np.float32),
    ),
    no("flatten_concat", "a = Concat<axis=1>(x, x)  y = Concat<axis=2>(a, a)"),
    yes("concat_of_parts", HALVES + "c = Concat<axis=1>(a, b)  y = Relu(c)", "Relu"),
    no("concat_of_parts", HALVES + "y = Concat<axis=1>(b, a)"),
    no("concat_of_parts", HALVES + "y = Concat<axis=2>(a, b)"),
    # One Transpose could do both, but of more axes than QNN takes.
    no(
        "merge_layout_chain",
        "a = Transpose<perm=[0,2,1,3]>(x)  b = Reshape(a, t)  c = Transpose<perm=[3,1,0,2]>(b)"
        "y = Reshape(c, u)",
        signature="(float[4,2,4,4] x) => (y)",
        t=[2, 4, 8, 2],
        u=[128],
    ),
    yes(
        "concat_before_layout",
        f"t = Tanh(x)  a = {SWAP}(x)  b = {SWAP}(t)  y = Concat<axis=1>(a, b)",
        "Tanh Concat Transpose",
    ),
    yes(
        "concat_before_layout",
        "t = Tanh(x)  a = Unsqueeze(x, i1)  b = Unsqueeze(t, i1)  y = Concat<axis=1>(a, b)",
        "Tanh Concat Reshape",
    ),
    no(
        "concat_before_layout",
        "t = Tanh(x)  a = Unsqueeze(x, i3)  b = Unsqueeze(t, i3)  y = Concat<axis=3>(a, b)",
    ),
    yes(
        "concat_of_samples",
        PHASES + "y = Concat<axis=3>(a, b, c, d)",
        "Reshape Transpose Reshape",
        signature="(float[N,4,6,3] x) => (y)",
        **GRID,
    ),
    no(
        "concat_of_samples",
        PHASES + "y = Concat<axis=3>(a, d, c, b)",
        signature="(float[N,4,6,3] x) => (y)",
        **GRID,
    ),
]
