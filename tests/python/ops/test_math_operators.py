"""The mathematical kernels and shape rules beside onnxruntime, on awkward values."""

import numpy as np
import onnx
import pytest

from support import assert_equivalent, evaluate, op_types, parse, transform

FLOATS = [0, -0.0, 1, -1, 0.5, -2.5, 3.3, 1e-7, 1000.1, np.inf, -np.inf, np.nan]
INTS = [1, -1, 2, -3, 7, -7, 100, 46341, 2**31 - 1]


def constant_model(body, opset=17, **weights):
    model = parse(f"g () => (y) {{ {body} }}", opset, weights)
    return onnx.shape_inference.infer_shapes(model, strict_mode=True)


def folded_value(model, *options):
    result = transform("fold", model, *options)
    assert op_types(result) == []
    return onnx.numpy_helper.to_array(result.graph.initializer[0])


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("op", ["Add", "Sub", "Mul", "Div", "Mod<fmod=1>", "Max", "Min"])
def test_float_arithmetic_gives_the_same_bits(op, dtype):
    values = np.concatenate([FLOATS, np.random.default_rng(0).standard_normal(300)]).astype(dtype)
    model = constant_model(f"y = {op}(a, b)", a=values[:, None], b=values)
    np.testing.assert_array_equal(folded_value(model, "--all"), evaluate(model, {})["y"])


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("op", ["Add", "Sub", "Mul", "Div", "Mod", "Mod<fmod=1>", "Max", "Less"])
def test_integer_arithmetic_is_exact(op, dtype):
    values = np.array(INTS, dtype)
    model = constant_model(f"y = {op}(a, b)", a=values[:, None], b=values)
    np.testing.assert_array_equal(folded_value(model), evaluate(model, {})["y"])


@pytest.mark.parametrize(
    "body",
    [
        "y = Softmax<axis=1>(a)",
        "y = Hardmax<axis=0>(a)",
        "y = ReduceLogSumExp<axes=[0,2], keepdims=0>(a)",
        'y = Einsum<equation="...ij,kj">(a, m)',
        'y = Einsum<equation="b i j, k j -> k b">(a, m)',
        "y = MatMul(a, v)",
        "y = Gemm<transA=1, alpha=0.5, beta=2.0>(m, m, v)",
        "y = LpNormalization<axis=1, p=1>(a)",
        "y = Sum(v, a, v)",
    ],
)
@pytest.mark.parametrize("opset", [12, 13])
def test_kernels_agree_on_both_sides_of_opset_13(body, opset):
    random = np.random.default_rng(1)
    shapes = {"a": (2, 3, 4), "m": (5, 4), "v": (4,)}
    weights = {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    model = parse(f"g () => (float[] y) {{ {body} }}", opset, weights)
    np.testing.assert_allclose(folded_value(model), evaluate(model, {})["y"], 1e-5, 1e-6)


@pytest.mark.parametrize(
    ("body", "a", "b"),
    [
        ("y = Div(a, b)", np.int64([1, 2]), np.int64([1, 0])),
        ("y = Div(a, b)", np.int64([-(2**63)]), np.int64([-1])),
        ("y = Mod<fmod=1>(a, b)", np.int64([2**60 + 7]), np.int64([3])),
        ("y = LRN<size=1>(a)", np.float32([[[[np.inf]], [[1]]]]), np.int64(0)),
        ("y = Pow(a, b)", np.int64([3]), np.int64([39])),
        ("y = CastLike(a, b)", np.float32([3e9]), np.int32(0)),
        ("y = CastLike(a, b)", np.array(["0x10"]), np.int32(0)),
        ("y = ReduceLogSumExp(a)", np.int64([-1, -2, -4]), np.int32(0)),
        ("y = ArgMax(a)", np.float32([1, np.nan]), np.int32(0)),
        ("y = ReduceSum(a)", np.int32([2**31 - 1, 1]), np.int32(0)),
        ("y, i = TopK<sorted=0>(a, b)", np.float32([1, 3, 2]), np.int64([2])),
        ('y = BitShift<direction="LEFT">(a, b)', np.uint32([1]), np.uint32([32])),
    ],
)
def test_undefined_and_disputed_results_stay(body, a, b):
    assert len(op_types(transform("fold", constant_model(body, a=a, b=b)))) == 1


@pytest.mark.parametrize("body", ["y = Mean(a, a)", "y = Sum(a, a, b)"])
def test_a_partial_sum_of_halves_does_not_overflow(body):
    a = np.float16([60000, 3])
    np.testing.assert_array_equal(folded_value(constant_model(body, a=a, b=-a)), a)


def test_the_old_broadcast_follows_its_axis():
    a, b = np.zeros((2, 3, 3), np.float32), np.float32([1, 2, 3])
    model = constant_model("y = Add<broadcast=1, axis=1>(a, b)", 6, a=a, b=b)
    np.testing.assert_array_equal(folded_value(model), a + b[:, None])


def size_model(steps):
    """`y` has as many elements as `steps` make of the size `f`, a float."""
    return parse(f"""
        g (float[n] x) => (float[?] y)
        <float half = {{0.5}}, float three = {{3}}, float odd = {{0.7}}, float one = {{1}}> {{
            s = Shape(x)  f = Cast<to=1>(s)  {steps}  size = Cast<to=7>(r)
            y = ConstantOfShape(size)
        }}""")


@pytest.mark.parametrize(
    ("steps", "followed"),
    [
        ("m = Mul(f, half)  r = Floor(m)", True),
        ("m = Mul(f, half)  r = Add(m, half)", True),
        ("q = Div(f, three)  r = Ceil(q)", True),
        ("q = Div(f, half)  r = Max(q, three)", True),
        ("m = Mul(f, three)  q = Sub(m, one)  r = Div(q, three)", True),
        ("m = Mul(f, odd)  r = Floor(m)", False),
        ("q = Div(f, three)  r = Mul(q, three)", False),
    ],
)
def test_sizes_are_followed_through_floats_only_where_that_is_exact(steps, followed):
    model = size_model(steps)
    formula = transform("infer", model).graph.output[0].type.tensor_type.shape.dim[0].dim_param
    assert ("n" in compile(formula or "0", "size", "eval").co_names) == followed
    for n in [*range(1, 12), 4_000_001] if followed else []:
        assert eval(formula, {"n": n}) == evaluate(model, {"x": np.zeros(n, "f")})["y"].size


def test_expand_idiom_folds_to_the_wanted_shape():
    model = """
        g (float[n,4] x) => (bool[2] wild, int64[1] width)
        <int64 minus = {-1}, int64[1] one = {1}> {
            s = Shape(x)  wild = Equal(s, minus)  t = Where(wild, one, s)  width = Gather(t, one)
        }"""
    result = transform("fold", model)
    assert op_types(result) == []
    assert_equivalent(model, result)


@pytest.mark.parametrize(
    "attributes", ["size=1", "size=3, alpha=0.7, beta=0.4, bias=2.0", "size=9"]
)
def test_local_response_norm(attributes):
    a = 30 * np.random.default_rng(2).standard_normal((2, 7, 3, 2), np.float32)
    model = constant_model(f"y = LRN<{attributes}>(a)", a=a)
    np.testing.assert_allclose(folded_value(model), evaluate(model, {})["y"], 1e-4)


def test_an_even_window_of_local_response_norm_reaches_further_up():
    body = "y = LRN<size=2, alpha=2.0, beta=0.5, bias=0.0>(a)"
    model = constant_model(body, a=np.float32([[[3], [4]]]))
    np.testing.assert_allclose(folded_value(model).ravel(), [3 / 5, 1], 1e-6)
