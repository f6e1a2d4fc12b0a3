"""The shape rules and kernels of the ops that move data, against onnxruntime."""

import itertools

import numpy as np
import onnx
import pytest

from support import assert_equivalent, evaluate, op_types, parse, run_json, transform, write

HIGHEST, LOWEST = 2**63 - 1, -(2**63)


def ints(*values):
    return np.array(values, np.int64)


def model_of(inputs, body, outputs=("y",), opset=18, **weights):
    """The outputs are left without a type."""
    model = parse(f"g ({inputs}) => () {{ {body} }}", opset, weights)
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in outputs)
    return model


def inferred_shapes(model):
    outputs = transform("infer", model).graph.output
    return [[d.dim_param or d.dim_value for d in o.type.tensor_type.shape.dim] for o in outputs]


def size_at(dim, **sizes):
    """None for a size that is no expression over the inputs' dimensions."""
    try:
        return eval(str(dim), {}, sizes)
    except NameError:
        return None


BOUNDS = (LOWEST, -7, -3, -1, 0, 1, 2, 5, HIGHEST)
SLICES = [
    (start, end, step)
    for start, end, step in itertools.product(BOUNDS, BOUNDS, (-2, -1, 1, 3))
    if not (step < 0 and end == HIGHEST)
]


def slicing_model(inputs, **weights):
    body = [f"y{i} = Slice(x, s{i}, e{i}, axis, t{i})" for i in range(len(SLICES))]
    for i, bounds in enumerate(SLICES):
        weights |= {f"{name}{i}": ints(bound) for name, bound in zip("set", bounds)}
    names = [f"y{i}" for i in range(len(SLICES))]
    return model_of(inputs, "\n".join(body), names, axis=ints(0), **weights)


def test_slices_of_a_dynamic_axis_have_the_sizes_that_a_run_gives():
    model = slicing_model("float[n] x")
    shapes = inferred_shapes(model)
    for n in (1, 2, 3, 6, 9):
        results = evaluate(model, {"x": np.zeros(n, np.float32)}).values()
        assert [size_at(shape[0], n=n) for shape in shapes] == [len(y) for y in results]


def test_slices_of_a_constant_fold():
    model = slicing_model("", x=np.arange(12, dtype=np.float32).reshape(6, 2))
    folded = transform("fold", model)
    assert "Slice" not in op_types(folded)
    for want, got in zip(evaluate(model, {}).values(), evaluate(folded, {}).values()):
        np.testing.assert_array_equal(got, want)


def test_a_backward_slice_to_the_largest_integer_is_left_alone():
    # The standard gives nothing, and onnxruntime gives the reversed tensor.
    weights = {
        "x": np.arange(4),
        "start": ints(-1),
        "end": ints(HIGHEST),
        "axis": ints(0),
        "step": ints(-1),
    }
    model = model_of("", "y = Slice(x, start, end, axis, step)", **weights)
    assert op_types(transform("fold", model)) == ["Slice"]


SIZES = """
    shape = Shape(x)  n = Gather(shape, zero)  m = Gather(shape, one)
    n1 = Unsqueeze(n, first)  m1 = Unsqueeze(m, first)
"""
NUMBERS = {
    "zero": np.int64(0),
    "one": np.int64(1),
    "two": np.int64(2),
    "back": np.int64(-1),
    "first": ints(0),
    "second": ints(1),
    "rest": ints(-1),
    "end": ints(HIGHEST),
}


@pytest.mark.parametrize(
    "body",
    [
        "t = Concat<axis=0>(m1, rest)  y = Reshape(x, t)",
        "t = Concat<axis=0>(first, second, rest, m1)  y = Reshape(x, t)",
        "y = Flatten<axis=-1>(x)",
        "y = Slice(x, first, n1, second)",
        "k = Neg(n1)  y = Slice(x, k, end, second)",
        "k = Sub(n1, m1)  y = Slice(x, k, end, second)",
        "y = Range(n, m, two)",
        "y = Range(m, zero, back)",
        "a = Cast<to=1>(zero)  b = Cast<to=1>(m)  c = Cast<to=1>(two)  y = Range(a, b, c)",
        "t = Concat<axis=0>(m1, second, second, second)  y = Expand(x, t)",
        "t = Concat<axis=0>(m1, second, n1)  y = Tile(x, t)",
        "t = Concat<axis=0>(n1, m1)  y = Pad(x, t, , second)",
        "y = Concat<axis=1>(x, x, x)",
        "z, y = Split<axis=2, num_outputs=2>(x)",
        "y = OneHot<axis=0>(shape, m, pair)",
        "y = ConstantOfShape(shape)",
        "s = SequenceConstruct(x, x)  t = SequenceInsert(s, x)"
        "  y = ConcatFromSequence<axis=1, new_axis=1>(t)",
        "s = SplitToSequence<axis=1, keepdims=0>(x)  y = SequenceAt(s, back)",
        "o = Optional(x)  y = OptionalGetElement(o)",
    ],
)
def test_symbolic_shapes_are_those_of_a_run(body):
    model = model_of("float[n,m,5] x", SIZES + body, pair=np.float32([0, 1]), **NUMBERS)
    [shape] = inferred_shapes(model)
    for n, m in ((1, 1), (2, 7), (6, 3)):
        result = evaluate(model, {"x": np.zeros((n, m, 5), np.float32)})["y"]
        assert tuple(size_at(dim, n=n, m=m) for dim in shape) == result.shape


def test_pieces_whose_rank_is_disputed_keep_their_shape():
    body = "s = SplitToSequence<keepdims=0>(x, one)  t = SequenceAt(s, one)  y = Shape(t)"
    model = model_of("float[2,3] x", body, one=np.int64(1))
    feed = {"x": np.zeros((2, 3), np.float32)}
    assert evaluate(transform("simplify", model), feed)["y"].tolist() == [3]


def test_a_target_that_may_be_zero_is_not_taken_at_its_word():
    body = SIZES + "k = Sub(m1, second)  t = Concat<axis=0>(k, rest)  y = Reshape(x, t)"
    model = model_of("float[n,m,6] x", body, **NUMBERS)
    [shape] = inferred_shapes(model)
    assert evaluate(model, {"x": np.zeros((4, 1, 6), np.float32)})["y"].shape == (4, 6)
    assert size_at(shape[0], n=4, m=1) in (None, 4)


def test_a_target_of_known_length_gives_the_rank():
    [shape] = inferred_shapes(model_of("float[n,6] x, int64[3] t", "y = Reshape(x, t)"))
    assert len(shape) == 3


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("y = Reshape(x, five)", "cannot be reshaped to [5]"),
        ("y = Transpose<perm=[0,0]>(x)", "axis 0 is given twice"),
        ("y = Unsqueeze(x, five)", "axis 5"),
        ("y = Split<axis=1>(x, five)", "sum of its parts"),
        ("y = Concat<axis=0>(x, flat)", "differ in rank"),
    ],
)
def test_contradictions_are_findings(body, cause):
    model = model_of("float[2,3] x, float[3] flat", body, five=ints(5))
    findings = run_json("check", write(model), status=1)["findings"]
    assert cause in str(findings)


CUBE = np.arange(2 * 67 * 131).reshape(2, 67, 131)
WORDS = np.array([["a", "", "ccc"], ["dd", "a", "ü"]], dtype=object)


@pytest.mark.parametrize(
    ("body", "weights"),
    [
        *(
            (f"y = Transpose<perm={list(perm)}>(x)", {"x": CUBE.astype(dtype)})
            for perm in ((0, 2, 1), (2, 1, 0), (1, 0, 2), (1, 2, 0))
            for dtype in (np.uint8, np.float16, np.float32, np.int64)
        ),
        *(
            (f'y = Pad<mode="{mode}">(x, p)', {"x": np.float32(CUBE), "p": ints(1, 0, 3, 0, 2, 1)})
            for mode in ("constant", "reflect", "edge", "wrap")
        ),
        ("y = Pad(x, p)", {"x": np.float32(CUBE), "p": ints(1, -2, -3, 0, 2, 1)}),
        ("y = Transpose(x)", {"x": WORDS}),
        ("y = Concat<axis=1>(x, x)", {"x": WORDS}),
        ("y = Tile(x, r)", {"x": WORDS, "r": ints(2, 2)}),
        ("y = Gather<axis=1>(x, i)", {"x": WORDS, "i": ints(-1, 0)}),
        ("y = Unique<sorted=0>(x)", {"x": WORDS}),
        ("y = Concat<axis=0>(x, e)", {"x": CUBE, "e": CUBE[:0]}),
        ("y = Expand(x, s)", {"x": CUBE[:, :1, :3], "s": ints(2, 1, 4, 1)}),
        (
            "s = SplitToSequence<axis=1>(x, k)  t = SequenceErase(s, i)"
            "  y = ConcatFromSequence<axis=1>(t)",
            {"x": CUBE[:, :8, :2], "k": np.int64(3), "i": np.int64(0)},
        ),
    ],
)
def test_constants_fold_to_what_a_run_gives(body, weights):
    model = model_of("", body, opset=19, **weights)
    folded = transform("fold", transform("infer", model), "--all")
    assert set(op_types(folded)) <= {"Constant", "Identity"}
    assert_equivalent(model, folded, {}, tolerance=0)


@pytest.mark.parametrize(
    "body", ["y = Gather(x, i)", "y = GatherElements(x, i)", "y = ScatterElements(x, i, i)"]
)
def test_an_index_out_of_range_is_left_alone(body):
    model = model_of("", body, x=ints(1, 2, 3), i=ints(3))
    assert op_types(transform("fold", model)) == op_types(model)
