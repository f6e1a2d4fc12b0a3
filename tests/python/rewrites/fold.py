from support.rewrites import fires, noise, stays

X = "(float[N,4] x) => (y)"
PLACED = "(float[N,4] x, int64 i) => (y)"
BRANCHES = """<
    then_branch = yes () => (float[N,4] a) { a = Tanh(x) },
    else_branch = no () => (float[N,4] b) { b = Neg(x) }>"""


def loop(start, condition="Identity(go)"):
    return f"""y, steps = Loop(trips, always, {start}) <body = step
        (int64 i, bool go, float[?,4] state) => (bool on, float[?,4] next, float[?,4] seen) {{
            on = {condition}  f = Cast<to=1>(i)  next = Add(state, f)  seen = Neg(next)
        }}>"""


LOOPED = "(float[N,4] x) => (y, steps)"
ROW = [[1.0, 2.0, 3.0, 4.0]]

CASES = [
    fires("fold_constants", X, "k = Sqrt(two)  y = Mul(x, k)", two=2.0, leaves="Mul"),
    fires("fold_constants", X, "k = CastLike(two, x)  y = Mul(x, k)", two=2, leaves="Mul"),
    stays("fold_constants", X, "y = Shape(x)"),
    stays(
        "fold_constants",
        "(float[N,4] x, int64 trips) => (float[?,4] y)",
        """none = ConstantOfShape(sizes)  y = Loop(trips, "", none) <body = step
            (int64 i, bool go, float[?,4] rows) => (bool go, float[?,4] more) {
                more = Concat<axis=0>(rows, x)
            }>""",
        sizes=[0, 4],
    ),
    fires("fold_loop", LOOPED, loop("row"), trips=3, always=True, row=ROW, leaves=""),
    stays("fold_loop", LOOPED, loop("x"), trips=3, always=True),
    fires("inline_if", X, f"y = If(flag) {BRANCHES}", flag=False, leaves="Neg"),
    stays("inline_if", "(float[N,4] x, bool flag) => (y)", f"y = If(flag) {BRANCHES}"),
    fires("inline_loop", LOOPED, loop("x"), trips=1, always=True),
    stays("inline_loop", LOOPED, loop("x"), trips=2, always=True),
    fires("unroll_loop", LOOPED, loop("x"), trips=3, always=True),
    stays("unroll_loop", LOOPED, loop("x", "Less(i, one)"), trips=3, always=True, one=1),
    fires(
        "fold_sequence_at",
        X,
        "r = Relu(x)  s = SequenceConstruct(x, r)  y = SequenceAt(s, last)",
        last=-1,
        leaves="Relu",
    ),
    fires(
        "fold_sequence_at",
        PLACED,
        "s = SplitToSequence<keepdims=0>(x)  y = SequenceAt(s, i)",
        leaves="Gather",
    ),
    fires(
        "fold_sequence_at",
        "(float[N] x) => (y)",
        """n = Size(x)  r = Relu(x)  both = Concat<axis=0>(x, r)
        s = SplitToSequence(both, n)  y = SequenceAt(s, one)""",
        one=1,
    ),
    stays(
        "fold_sequence_at", PLACED, "r = Relu(x)  s = SequenceConstruct(x, r)  y = SequenceAt(s, i)"
    ),
    fires(
        "fold_sequence_concat",
        X,
        "s = SequenceConstruct(x, x)  y = ConcatFromSequence<axis=1>(s)",
        leaves="Concat",
    ),
    fires(
        "fold_sequence_at",
        "(float[N,T] x) => (y)",
        "s = SplitToSequence<axis=-1>(x, size)  y = SequenceAt(s, i)",
        size=2,
        i=1,
        leaves="Slice",
        feeds=[{"x": noise(2, length)} for length in (3, 4, 7)],
    ),
    stays(
        "fold_sequence_at",
        "(float[N,T] x) => (y)",
        "s = SplitToSequence<axis=-1>(x, size)  y = SequenceAt(s, i)",
        size=2,
        i=-1,
    ),
    stays("fold_sequence_concat", X, "s = SplitToSequence(x)  y = ConcatFromSequence<axis=1>(s)"),
    fires(
        "fold_sequence_split",
        X,
        "s = SplitToSequence<axis=1>(x, three)  y = SequenceAt(s, last)",
        three=3,
        last=-1,
        after="fold_sequence_at",
        leaves="Split",
    ),
    stays(
        "fold_sequence_split",
        PLACED,
        "s = SplitToSequence<axis=1>(x, two)  y = SequenceAt(s, i)",
        two=2,
    ),
    fires(
        "fold_optional_get",
        X,
        "r = Relu(x)  o = Optional(r)  y = OptionalGetElement(o)",
        leaves="Relu",
    ),
    stays(
        "fold_optional_get",
        "(optional(float[2]) x) => (float[2] y)",
        "y = OptionalGetElement(x)",
    ),
    fires(
        "fold_dropped_window",
        "(float[N,2,5,6] x) => (y)",
        "y = MaxPool<kernel_shape=[2,3], strides=[2,2], pads=[1,0,1,0], ceil_mode=1>(x)",
    ),
    fires("declare_sliced_sizes", X, "t = Slice(x, s, e)  y = Neg(t)", opset=10, s=[1], e=[99]),
    stays("declare_sliced_sizes", X, "t = Slice(x, s, e)  y = Neg(t)", opset=11, s=[1], e=[99]),
    stays(
        "fold_dropped_window",
        "(float[N,2,5] x) => (y)",
        "y = MaxPool<kernel_shape=[2], strides=[2], ceil_mode=1>(x)",
    ),
]
