"""Sizes that are rebuilt or made constant, and indices that only count."""

import numpy as np

from support.rewrites import fires, noise, stays

X = "(float[N,M,6] x) => (y)"
HIGHEST = 2**63 - 1
NUMBERS = {"zero": 0, "one": 1, "i0": [0], "i1": [1], "i2": [2], "i3": [3], "back": [-1]}

# Torch's way to read sizes: n and m are scalars, n1 and m1 vectors.
SIZES = """
    s = Shape(x)  n = Gather(s, zero)  n1 = Unsqueeze(n, i0)
    s2 = Shape(x)  m = Gather(s2, one)  m1 = Unsqueeze(m, i0)
"""
GRID = SIZES + "r = Range(zero, n, one)  rows = Unsqueeze(r, i1)  columns = Range(zero, m, one)"
FLAT = GRID + "  flat = Flatten<axis=2>(x)  starts = Mul(rows, m)"
PAIRS = (
    GRID
    + """  both = Concat<axis=0>(n1, m1)  a = Expand(rows, both)  b = Expand(columns, both)
    a1 = Unsqueeze(a, back)  b1 = Unsqueeze(b, back)"""
)
SQUARE = [{"x": noise(3, 3, 6)}]

FOUND = """
    keep = Greater(scores, half)  x = Compress<axis=0>(boxes, keep)  k = Shape<end=1>(x)
    t = Concat<axis=0>(i2, k, k, i3)  wide = Unsqueeze(x, i1)  pairs = Add(x, wide)
    y = Reshape<allowzero=1>(pairs, t)
"""
BOXES = "(float[5,6] boxes, float[5] scores) => (y)"
SOME_AND_NONE = [{"boxes": noise(5, 6), "scores": np.full(5, s, np.float32)} for s in (1, 0)]
IMAGE = "(float[N,1,H,W] x) => (y)"
RESIZE = "s = Shape(x)  t = Mul(s, factors)  y = Resize(x, , , t)"


def dynamic(case, rule, body, **options):
    """A case on X, with the usual numbers."""
    used = {name: value for name, value in NUMBERS.items() if name in body}
    after = "dead_nodes" if case is fires else ""
    return case(rule, options.pop("signature", X), body, after=after, **used, **options)


CASES = [
    dynamic(
        fires,
        "constant_reshape_target",
        SIZES + "t = Concat<axis=0>(n1, m1, i2, i3)  y = Reshape(x, t)",
        leaves="Reshape",
    ),
    dynamic(
        fires,
        "constant_reshape_target",
        SIZES + "k = Mul(n1, m1)  t = Concat<axis=0>(i3, k, i2)  y = Reshape(x, t)",
        leaves="Reshape",
    ),
    dynamic(
        stays,
        "constant_reshape_target",
        SIZES + "t = Concat<axis=0>(m1, n1, back)  y = Reshape(x, t)",
    ),
    dynamic(
        stays, "constant_reshape_target", FOUND, signature=BOXES, feeds=SOME_AND_NONE, half=0.5
    ),
    dynamic(
        fires,
        "drop_reshape_allowzero",
        SIZES + "t = Concat<axis=0>(m1, n1, back)  y = Reshape<allowzero=1>(x, t)",
    ),
    dynamic(stays, "drop_reshape_allowzero", FOUND, signature=BOXES, feeds=SOME_AND_NONE, half=0.5),
    dynamic(
        fires,
        "constant_expand_target",
        SIZES + "t = Concat<axis=0>(i2, n1, m1, i1)  y = Expand(x, t)",
        leaves="Expand",
    ),
    dynamic(
        stays,
        "constant_expand_target",
        SIZES + "t = Concat<axis=0>(m1, n1, m1, i1)  y = Expand(x, t)",
    ),
    dynamic(
        fires,
        "constant_slice_bounds",
        SIZES + "last = Sub(m1, i1)  y = Slice(x, last, m1, i1)",
        assume="nonempty",
        leaves="Slice",
    ),
    # For M = 2 the start is -1, which is not the same place as -3.
    dynamic(
        stays,
        "constant_slice_bounds",
        SIZES + "k = Sub(m1, i3)  y = Slice(x, k, end, i1)",
        end=[HIGHEST],
    ),
    fires("resize_by_scales", IMAGE, RESIZE, factors=[1, 1, 2, 4], leaves="Resize"),
    stays("resize_by_scales", IMAGE, RESIZE, factors=[1, 1, 3, 3]),
    dynamic(
        fires,
        "rebuild_sizes",
        SIZES + "t = Concat<axis=0>(m1, n1)  y = ConstantOfShape(t)",
        leaves="Shape Gather ConstantOfShape",
    ),
    dynamic(
        fires,
        "rebuild_sizes",
        SIZES
        + """t = Concat<axis=0>(m1, n1, i2, i3)  a = Reshape(x, t)  b = Tanh(a)  u = Shape(b)
        c = Reshape(x, u)  y = Add(b, c)""",
        leaves="Shape Gather Concat Reshape Reshape Tanh Add",
        assume="nonempty",
    ),
    dynamic(
        fires,
        "rebuild_sizes",
        SIZES
        + """f = Cast<to=1>(m1)  g = Div(f, two)  h = Floor(g)  k = Cast<to=7>(h)
        y = Slice(x, i0, k, i1)""",
        two=2.0,
        leaves="Shape Gather Div Slice",
        assume="nonempty",
    ),
    dynamic(
        stays,
        "rebuild_sizes",
        "s = Shape(x)  t = Gather(s, pair)  y = ConstantOfShape(t)",
        pair=[1, 0],
    ),
    stays(
        "rebuild_sizes", X, "t = Tanh(x)  unused = Shape(t)  s = Shape(x)  y = ConstantOfShape(s)"
    ),
    dynamic(
        fires,
        "gather_to_window",
        FLAT + "  at = Add(starts, columns)  y = Gather(flat, at)",
        leaves="Identity",
        assume="nonempty",
    ),
    dynamic(
        fires,
        "gather_to_window",
        PAIRS + "  at = Concat<axis=-1>(a1, b1)  y = GatherND(x, at)",
        leaves="Identity",
    ),
    dynamic(
        fires,
        "gather_to_window",
        "m1 = Shape<start=1, end=2>(x)  at = Slice(places, i0, m1, i1)  y = Gather(table, at)",
        places=np.arange(8)[None],
        table=noise(8, 4),
        leaves="Shape Slice",
    ),
    dynamic(stays, "gather_to_window", FLAT + "  at = Sub(starts, columns)  y = Gather(flat, at)"),
    dynamic(
        stays,
        "gather_to_window",
        PAIRS + "  at = Concat<axis=-1>(b1, a1)  y = GatherND(x, at)",
        feeds=SQUARE,
    ),
    dynamic(
        fires,
        "drop_needless_broadcast",
        GRID
        + "  r1 = Unsqueeze(columns, i1)  all = GreaterOrEqual(r1, zero)  y = Where(all, x, low)",
        low=-1.0,
        leaves="Where",
    ),
    dynamic(
        stays,
        "drop_needless_broadcast",
        GRID + "  r1 = Unsqueeze(columns, i1)  most = Greater(r1, zero)  y = Where(most, x, low)",
        low=-1.0,
    ),
    dynamic(
        fires,
        "move_into_fill",
        SIZES + "t = Concat<axis=0>(i3, n1)  f = ConstantOfShape(t)  y = Slice(f, i0, i2)",
        leaves="Shape Gather Unsqueeze Concat ConstantOfShape",
    ),
    dynamic(stays, "move_into_fill", "s = Shape(x)  f = ConstantOfShape(s)  y = Slice(f, i1, i3)"),
    dynamic(
        fires,
        "transpose_before_repeat",
        "k = Shape<end=1>(x)  t = Concat<axis=0>(k, i1, i1)  r = Tile(w, t)"
        "  y = Transpose<perm=[0,2,1]>(r)",
        w=noise(2, 3, 4),
        leaves="Shape Concat Tile",
    ),
    dynamic(
        stays,
        "transpose_before_repeat",
        "r = Tile(x, t)  y = Transpose<perm=[0,2,1]>(r)",
        t=[2, 1, 1],
    ),
    dynamic(
        fires,
        "reshape_before_expand",
        "k = Shape<end=1>(x)  t = Concat<axis=0>(k, i3)  e = Expand(w, t)  y = Unsqueeze(e, i2)",
        w=noise(3),
        leaves="Shape Concat Expand",
    ),
    dynamic(
        stays,
        "reshape_before_expand",
        "k = Shape<end=1>(x)  t = Concat<axis=0>(k, i3)  e = Expand(w, t)  y = Reshape(e, back)",
        w=noise(3),
    ),
]
