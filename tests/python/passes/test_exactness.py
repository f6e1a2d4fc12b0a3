"""Models on which a rewrite that holds in real numbers would change the results."""

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator

from support import assert_equivalent, evaluate
from support.command import transform
from support.models import op_types, parse
from support.rewrites import noise
from support.rule_cases import build

ROWS = "(float[N,4] x) => (float[N,4] y)"
MULTIPLES_OF_41 = np.arange(400, dtype=np.float32).reshape(100, 4) * 41
IDENTITY = np.eye(4, dtype=np.float32)
ROUNDER = 1.5 * 2**23  # Adding it leaves a float32 no bits for a fraction.


def model_of(signature, body, weights):
    arrays = {
        name: np.float32(value) if isinstance(value, float) else value
        for name, value in weights.items()
    }
    return parse(f"main {signature} {{ {body} }}", weights=arrays)


TRAPS = {
    "zero_before_division": ("a = Add(x, c)  y = Reciprocal(a)", {"c": 0.0}, [[-0.0, 0, 1, -1]]),
    "negative_zero_taken_away": (
        "a = Sub(x, c)  b = Tanh(a)  y = Div(one, b)",
        {"c": -0.0, "one": 1.0},
        [[-0.0, 0, 1, -1]],
    ),
    "factors_underflow": ("a = Mul(x, c)  y = Mul(a, c)", {"c": 1e-30}, noise(2, 4) * 1e30),
    "later_factor_overflows": (
        "a = MatMul(x, w)  y = Mul(a, c)",
        {"c": 1e30, "w": noise(4, 4) * 1e20},
        noise(2, 4) * 1e-30,
    ),
    "earlier_factor_overflows": (
        "a = Mul(x, c)  y = MatMul(a, w)",
        {"c": 1e30, "w": noise(4, 4) * 1e20},
        noise(2, 4) * 1e-30,
    ),
    "large_mean": (
        "a = Sub(x, c)  y = Gemm(a, w)",
        {"c": 1e6, "w": noise(4, 4)},
        noise(2, 4) + 1e6,
    ),
    "addition_that_rounds": (
        "m = MatMul(x, w)  a = Add(m, c)  y = Sub(a, c)",
        {"c": ROUNDER, "w": noise(4, 4)},
        noise(2, 4) * 9,
    ),
    "floor_of_whole_product": (
        "m = MatMul(x, w)  a = Div(m, c)  y = Floor(a)",
        {"c": 41.0, "w": IDENTITY},
        MULTIPLES_OF_41,
    ),
    "floor_of_whole_quotient": (
        "a = Div(x, c)  m = MatMul(a, w)  y = Floor(m)",
        {"c": 41.0, "w": IDENTITY},
        MULTIPLES_OF_41,
    ),
    "softmax_underflows": ("s = Softmax(x)  y = Log(s)", {}, [[0, -200, 1, 2]]),
    "ignored_bias": (
        "g = Gemm<beta = 0.0>(x, w, b)  y = Add(g, c)",
        {"w": noise(4, 4), "b": np.float32([np.nan, 1, np.inf, 2]), "c": noise(4)},
        noise(2, 4),
    ),
}


@pytest.mark.parametrize("name", TRAPS)
def test_simplify_keeps_the_results(name):
    body, weights, x = TRAPS[name]
    model = model_of(ROWS, body, weights)
    assert_equivalent(model, transform("simplify", model), {"x": np.float32(x)})


def test_one_small_float16_factor_among_large_ones_survives():
    model = model_of(
        "(float16[2] x) => (float16[2] y)",
        "a = Mul(x, c)  y = Mul(a, c)",
        {"c": np.float16([1, 1e-4])},
    )
    assert_equivalent(model, transform("simplify", model), {"x": np.float16([0, 60000])})


def test_sum_that_a_double_cannot_hold_is_left_to_the_runtime():
    model = model_of("() => (int64[1] y)", "y = ReduceSum(c)", {"c": np.int64([2**60 + 1, 2])})
    assert op_types(transform("fold", model)) == ["ReduceSum"]


def test_folded_result_of_a_body_gets_a_type():
    body = "y = Loop(n, go) <body = b (int64 i, bool c) => (bool d, z) { d = Not(c)  z = Neg(w) }>"
    model = model_of("(int64 n, bool go) => (float[T,3] y)", body, {"w": noise(3)})
    folded = transform("fold", model)
    assert "Neg" not in op_types(folded)
    onnx.checker.check_model(folded, full_check=True)


def test_broadcast_along_an_axis_stays_between_its_transpositions():
    text = """main (float[2,3,3] x) => (float[2,3,3] y) {
        a = Transpose<perm = [0, 2, 1]>(x)
        b = Add<broadcast = 1, axis = 1>(a, c)
        y = Transpose<perm = [0, 2, 1]>(b)
    }"""
    model = parse(text, opset=6, weights={"c": np.float32([0, 10, 20])})
    runnable = transform("fix", transform("simplify", model), "--target", "ort")
    result = evaluate(runnable, {"x": np.zeros((2, 3, 3), np.float32)})["y"]
    np.testing.assert_array_equal(result, np.broadcast_to([0, 10, 20], (2, 3, 3)))


def test_op_of_another_domain_is_not_taken_for_a_relu():
    text = """<ir_version: 8, opset_import: ["": 17, "vendor": 1]>
    main (float[1,1,4,4] x) => (float[1,1,5,5] y) <float[1,1,4,4] r> {
        r = vendor.Relu(x)  p = Pad(r, border)  y = MaxPool<kernel_shape = [2, 2]>(p)
    }"""
    model = parse(text, weights={"border": np.int64([0, 0, 1, 1, 0, 0, 1, 1])})
    assert "Pad" in op_types(transform("simplify", model))


@pytest.mark.parametrize(
    "hashing", ["h = Cast<to = 6>(m)", "q = Mul(m, factor)  h = Mul(q, factor)"]
)
def test_a_hash_of_positions_may_wrap_around(hashing):
    model = parse(
        f"""g (float[N] x) => (float[N] y)
        <int64 zero = {{0}}, int64 one = {{1}}, int64 factor = {{1103515245}}> {{
        n = Size(x)  r = Range(zero, n, one)  m = Mul(r, factor)  {hashing}
        limit = CastLike(zero, h)  low = Less(h, limit)
        minus = Neg(x)  y = Where(low, minus, x) }}"""
    )
    feed = {"x": np.ones(9, np.float32)}
    want = evaluate(model, feed)["y"]
    assert want.min() == -1
    np.testing.assert_array_equal(evaluate(transform("simplify", model), feed)["y"], want)


MASK = np.array([True, False, True, True])
ILL_TYPED = {
    "count_as_int32": ("y = CumSum(x, c)", np.int64(0), MASK, np.int32([1, 1, 2, 3])),
    "count_as_float": (
        "s = CumSum(x, c)  y = Neg(s)",
        np.int64(0),
        MASK,
        np.float32([-1, -1, -2, -3]),
    ),
    "sum_of_bools": ("y = Add(x, x)", None, MASK, np.int64([2, 0, 2, 2])),
    "mean_of_bools": ("y = ReduceMean(x)", None, MASK, np.float32([0.75])),
    "wide_product": ("y = Mul(x, c)", np.int64(10**9), np.int32([7]), np.int64([7 * 10**9])),
    "whole_float": ("y = Add(x, c)", np.float32(1), np.int64([2**40]), np.int64([2**40 + 1])),
    "infinite_upper_bound": (
        "low = Constant<value_float = 0.0>()  y = Clip(x, low, c)",
        np.float32(np.inf),
        np.int64([-3, 2**40 + 1]),
        np.int64([0, 2**40 + 1]),
    ),
    "lowest_float_as_bound": (
        "high = Constant<value_int = 5>()  y = Clip(x, c, high)",
        np.finfo(np.float32).min,
        np.int32([-(2**24) - 1, 9]),
        np.int32([-(2**24) - 1, 5]),
    ),
    "infinite_minimum": (
        "y = Min(c, x)",
        np.float32(np.inf),
        np.int64([2**40 + 1]),
        np.int64([2**40 + 1]),
    ),
    "tiny_epsilon": (
        "a = Add(x, c)  y = Div(x, a)",
        np.float32(1e-12),
        np.float16([0, 2]),
        np.float16([0, 1]),
    ),
}


def declared(array):
    dtype = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
    return f"{onnx.TensorProto.DataType.Name(dtype).lower()}[{array.size}]"


@pytest.mark.parametrize("name", ILL_TYPED)
def test_repair_of_types_gives_the_declared_result(name):
    body, constant, x, y = ILL_TYPED[name]
    weights = {} if constant is None else {"c": constant}
    model = model_of(f"({declared(x)} x) => ({declared(y)} y)", body, weights)
    result = evaluate(transform("fix", model, "--target", "ort"), {"x": x})["y"]
    np.testing.assert_array_equal(result, y, strict=True)


def test_hardmax_over_several_axes_is_lowered():
    model = parse("main (float[N,2,3] x) => (float[N,2,3] y) { y = Hardmax(x) }", opset=11)
    fixed = transform("fix", model, "--target", "trt8.6")
    assert "Hardmax" not in op_types(fixed)
    assert_equivalent(model, fixed)


def test_normalizing_single_elements_gives_the_bias():
    weights = {"scale": np.float32([2, 3]), "bias": np.float32([5, 7])}
    body = "y = InstanceNormalization(x, scale, bias)"
    model = model_of("(float[N,2] x) => (float[N,2] y)", body, weights)
    result = evaluate(transform("fix", model, "--target", "trt11"), {"x": noise(3, 2)})["y"]
    np.testing.assert_array_equal(result, [[5, 7]] * 3)


@pytest.mark.parametrize(
    ("declared_sizes", "target", "shape"),
    [
        ("N,?", [1, -1], (3, 56)),
        ("N,T,8", [1, 5, -1], (3, 7, 8)),
        ("N,T,2,4", [2, 5, 2, 4], (3, 7, 2, 4)),
    ],
)
def test_traced_sizes_follow_the_names_that_the_output_declares(declared_sizes, target, shape):
    signature = f"(float[N,T,8] x) => (float[{declared_sizes}] y)"
    model = model_of(signature, "y = Reshape(x, target)", {"target": target})
    fixed = transform("fix", model, "--target", "ort", "--enable", "guess_baked_sizes")
    x = noise(3, 7, 8)
    assert fixed.graph.output == model.graph.output
    np.testing.assert_array_equal(evaluate(fixed, {"x": x})["y"], x.reshape(shape), strict=True)


def test_a_global_max_pool_still_skips_nan():
    model = parse("main (float[1,1,3] x) => (float[1,1] y) { t = GlobalMaxPool(x) y = Flatten(t) }")
    feed = {"x": np.float32([[[np.nan, 1, 2]]])}
    result = evaluate(transform("simplify", model), feed)["y"]
    np.testing.assert_array_equal(result, evaluate(model, feed)["y"])


def test_the_sizes_of_a_loop_that_never_ran_are_not_taken_from_its_body():
    model = parse("""main (float[N,3] x, int64 turns) => (float[N,3] y) {
        stack = Loop(turns, "") <body = turn (int64 i, bool go) => (bool more, float[N,3] each) {
            more = Identity(go)  each = Relu(x)
        }>
        stacked = Shape<start = 1>(stack)  fed = Shape(x)  missing = Sub(fed, stacked)
        count = ReduceSum(missing)  addend = Cast<to = 1>(count)  y = Add(x, addend)
    }""")
    for turns in (0, 2):
        feed = {"x": noise(2, 3), "turns": np.array(turns)}
        assert_equivalent(model, transform("simplify", model), feed)


def test_a_cache_may_still_be_empty_once_its_concat_is_gone():
    model = parse(
        """main (float[P] past) => (float[P] joined, int64[1] first) {
            joined = Concat<axis = 0>(past, nothing)
            head = Slice(past, zero, one)  first = Shape(head)
        }""",
        weights={"zero": [0], "one": [1], "nothing": np.float32([])},
    )
    once = transform("simplify", model)
    twice = transform("simplify", once)
    assert "Concat" not in op_types(once)
    assert twice == once
    assert evaluate(twice, {"past": np.float32([])})["first"] == [0]


def test_a_cache_that_keeps_its_concat_needs_no_mark():
    model = parse("""main (float[P] past, float[2] fresh) => (float[?] y) {
        same = Identity(fresh)  y = Concat<axis = 0>(past, same)
    }""")
    assert not transform("simplify", model).metadata_props


@pytest.mark.parametrize(
    ("text", "op"),
    [
        ("n = Div($float16[0], $float16[0])  y = Sign(n)", "Sign"),
        ("c = Cast<to = 17, saturate = 0>($[-480.])  y = Cast<to = 1>(c)", "Cast"),
        ("c = Cast<to = 17, saturate = 0>($[495.9])  y = Cast<to = 1>(c)", "Cast"),
        ("c = Cast<to = 19, saturate = 0>($[61440.])  y = Cast<to = 1>(c)", "Cast"),
        ("c = Cast<to = 19, saturate = 0>($[65535.])  y = Cast<to = 1>(c)", "Cast"),
    ],
)
def test_what_runtimes_disagree_on_is_not_folded(text, op):
    assert op in op_types(transform("fold", build(text, 21)))


@pytest.mark.parametrize(("to", "values"), [(17, [464.0, 479.9, 496]), (19, [61439.0, 65536])])
def test_casts_beside_the_disputed_ranges_are_folded(to, values):
    model = build(f"c = Cast<to = {to}, saturate = 0>(${values})  y = Cast<to = 1>(c)", 21)
    folded = transform("fold", model)
    assert op_types(folded) == []
    assert_equivalent(model, folded)


ODD = 2**24 + 1


@pytest.mark.parametrize(
    "command", [("convert", "--opset", 11), ("fix", "--target", "trt8.6")], ids=["convert", "fix"]
)
@pytest.mark.parametrize("exponent", ["int64_6", f"$[{ODD},{-ODD},-3,3,0,{ODD}]"])
def test_a_large_odd_exponent_keeps_the_sign(command, exponent):
    model = build(f"y = Pow(float_6, {exponent})", 13)
    feed = {"float_6": np.float32([-1, -1, -0.0, -2, np.nan, -2])}
    if exponent == "int64_6":
        feed[exponent] = np.int64([ODD, -ODD, -3, 3, 0, ODD])
    y = evaluate(transform(command[0], model, *command[1:]), feed)["y"]
    assert y.tolist() == [-1, -1, -np.inf, -8, 1, -np.inf]


@pytest.mark.parametrize(
    ("text", "ops"),
    [
        ("y = Pow(float_2, $[2,3])", ["Pow"]),
        ("y = Pow(float16_2, $0.5)", ["Pow"]),
        ("y = Pow(float16_2, $2049.)", ["Cast", "Pow", "Cast"]),
        (f"y = Pow(float_2, $float64({ODD}))", ["Cast", "Pow", "Cast"]),
    ],
)
def test_an_exponent_takes_the_type_of_its_base_only_where_that_holds_it(text, ops):
    assert op_types(transform("convert", build(text, 15), "--opset", 11)) == ops


def test_a_loop_that_draws_from_a_seed_is_not_unrolled():
    text = """y = Loop($3, "") <body = b (int64 i, bool c) => (bool d, float[2] r) {
        d = Identity(c)  r = RandomUniform<shape = [2], seed = 1.0>() }>"""
    assert "Loop" in op_types(transform("rewrite", build(text, 13), "--pass", "unroll_loop"))


def test_a_symmetric_resize_that_keeps_the_aspect_ratio_keeps_its_results():
    text = """y = Resize<mode = "linear", keep_aspect_ratio_policy = "not_larger", axes = [2, 3],
        coordinate_transformation_mode = "half_pixel_symmetric">(float_1x1x5x7, "", "", $[9,9])"""
    model = build(text, 19)
    assert_equivalent(model, transform("fix", model, "--target", "trt10", status=1))


def test_a_resize_with_misplaced_scales_keeps_its_attributes():
    node = 'y = Resize<mode = "cubic", coordinate_transformation_mode = "align_corners">'
    wrong, right = (
        build(
            f"main (float[1,1,3,3] x) => (float[1,1,6,6] y) {{ {node}(x, {roi} $[1.,1.,2.,2.]) }}",
            13,
        )
        for roi in ("", '"",')
    )
    assert_equivalent(right, transform("fix", wrong, "--target", "ort"))


@pytest.mark.parametrize(
    ("op", "value", "result"), [("AveragePool", 3e4, 3e4), ("LpPool", 300, 600)]
)
def test_a_lowered_float16_pooling_does_not_overflow(op, value, result):
    model = build(f"y = {op}<kernel_shape = [2, 2], dilations = [2, 2]>(float16_1x1x3x3)", 19)
    fixed = transform("fix", model, "--target", "trt10")
    # onnxruntime would hide an overflow, as it computes float16 in float.
    feed = {"float16_1x1x3x3": np.full((1, 1, 3, 3), value, np.float16)}
    assert ReferenceEvaluator(fixed).run(None, feed)[0].item() == result


@pytest.mark.parametrize(("data", "ops_left"), [("float_2x2x3", True), ("w_2x2x3", False)])
def test_batch_norm_in_the_old_training_form(data, ops_left):
    text = f"y, a, b, c, d = BatchNormalization({data}, w_2, w_2, $[0.,1.], $[1.,2.])"
    model = build(text, 13)
    fixed = transform("fix", model, "--target", "trt10")
    assert "BatchNormalization" not in op_types(fixed)
    assert_equivalent(model, fixed)
    assert bool(op_types(transform("simplify", model))) == ops_left


@pytest.mark.parametrize(
    ("to", "status"), [(onnx.TensorProto.FLOAT, 0), (onnx.TensorProto.INT64, 1)]
)
def test_doubles_that_become_integers_are_not_computed_in_float(to, status):
    text = f"a = Cast<to = 11>(int64_2)  b = Asinh(a)  c = Neg(b)  y = Cast<to = {to}>(c)"
    in_float = ("--enable", "inner_double_as_float")
    transform("fix", build(text, 13), "--target", "ort", *in_float, status=status)


def test_doubles_that_become_integers_far_on_are_not_computed_in_float():
    steps = "  ".join(f"b{i + 1} = Neg(b{i})" for i in range(40))
    text = f"a = Cast<to = 11>(int64_2)  b0 = Asinh(a)  {steps}  y = Cast<to = 7>(b40)"
    transform("fix", build(text, 13), "--target", "ort", status=1)
    transform("fix", build(text, 13), "--target", "ort", "--enable", "double_as_float")


def test_a_lowered_skip_layer_norm_of_doubles_stays_in_double():
    text = """<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>
    main (double[1,1,2] x) => (double[1,1,2] y) <double[2] one = {1, 1}> {
        y = com.microsoft.SkipLayerNormalization(x, x, one)
    }"""
    fixed = transform("fix", parse(text), "--target", "trt10")
    y = evaluate(fixed, {"x": np.float64([[[1e9, 1e9 + 1]]])})["y"]
    np.testing.assert_allclose(y, [[[-1, 1]]])


def test_a_cast_that_the_target_lacks_is_not_widened_without_end():
    model = build("a = Cast<to = 18>(uint8_2)  y = Cast<to = 1>(a)", 19)
    assert op_types(transform("fix", model, "--target", "trt8.6", status=1)) == ["Cast", "Cast"]


@pytest.mark.parametrize(
    ("dtype", "command"),
    [("float16", ("fix", "--target", "trt8.4")), ("float32", ("convert", "--opset", 10))],
)
def test_a_lowered_clip_keeps_the_bound_that_is_left_out(dtype, command):
    name = dtype.removesuffix("32")
    lowered = transform(command[0], build(f"y = Clip({name}_2, {name}_)", 13), *command[1:])
    feed = {f"{name}_2": np.array([np.inf, -1], dtype), f"{name}_": np.array(0, dtype)}
    assert "Clip" not in op_types(lowered)
    assert evaluate(lowered, feed)["y"].tolist() == [np.finfo(dtype).max, 0]


@pytest.mark.parametrize(
    ("op", "sizes", "command"),
    [("ReduceLogSumExp", "N,3,6,1", "fix --target trt8.4"), ("ReduceSum", "1,3,1,2", "simplify")],
)
def test_a_new_squeeze_has_its_axes_in_order(op, sizes, command):
    """Before opset 11, onnx's shape inference takes them to be sorted."""
    text = f"g (float[{sizes}] x) => (float[?,?] y) {{ y = {op}<axes = [2, 0], keepdims = 0>(x) }}"
    verb, *options = command.split()
    nodes = transform(verb, parse(text, 9), *options).graph.node
    assert [list(n.attribute[0].ints) for n in nodes if n.op_type == "Squeeze"] == [[0, 2]]
