"""`onnxsurg fold`: what it folds, and what it must leave."""

import numpy as np
import onnx
import pytest

from support import assert_equivalent, op_types, parse, run_json, transform, write

BIG = np.random.default_rng(0).standard_normal((512, 512), np.float32)


def fold(model, *options, feeds=None):
    result = transform("fold", model, *options)
    assert_equivalent(model, result, feeds)
    return result


def test_constants_become_initializers_and_dead_nodes_go():
    result = fold("""
        g (float[n,2] x) => (float[n,2] y, float[2] fixed) <float[2] unused = {5, 6}> {
            a = Constant<value_floats=[1.0, 2.0]>()  fixed = Add(a, a)
            dead = Relu(x)  y = Mul(x, fixed)
        }""")
    assert op_types(result) == ["Mul"]
    assert [weight.name for weight in result.graph.initializer] == ["fixed"]


def test_a_static_dimension_of_a_dynamic_shape_is_folded():
    result = fold("""
        g (float[n,6] x) => (int64 rows, int64 half)
        <int64 zero = {0}, int64 one = {1}, int64 two = {2}> {
            s = Shape(x)  rows = Gather(s, zero)  width = Gather(s, one)  half = Div(width, two)
        }""")
    assert op_types(result) == ["Shape", "Gather"]


def test_an_identity_does_not_copy_its_weight():
    text = """
        g (float[n,512] x) => (float[n,512] y) {
            alias = Identity(w)  h = MatMul(x, w)  y = MatMul(h, alias)
        }"""
    result = fold(parse(text, weights={"w": BIG}))
    assert op_types(result) == ["MatMul", "MatMul"]
    assert len(result.graph.initializer) == 1


@pytest.mark.parametrize("shape", [(), (512, 1), (1, 512), (512,)])
@pytest.mark.parametrize("then", ["Identity", "Transpose"])
def test_a_scaled_weight_is_the_exact_product(shape, then):
    factors = np.random.default_rng(1).standard_normal(shape, np.float32)
    text = f"""
        g (float[n,512] x) => (float[n,512] y) {{
            scaled = Mul(w, factors)  last = {then}(scaled)  y = MatMul(x, last)
        }}"""
    (weight,) = fold(parse(text, weights={"w": BIG, "factors": factors})).graph.initializer
    expected = (BIG * factors).T if then == "Transpose" else BIG * factors
    np.testing.assert_array_equal(onnx.numpy_helper.to_array(weight), expected)


@pytest.mark.parametrize(("first", "left"), [("MatMul(x, w)", True), ("Relu(x)", False)])
def test_a_weight_is_transposed_unless_that_stores_it_twice(first, left):
    text = f"""
        g (float[n,512] x) => (float[n,512] y) {{
            h = {first}  t = Transpose(w)  y = MatMul(h, t)
        }}"""
    assert ("Transpose" in op_types(fold(parse(text, weights={"w": BIG})))) == left


def test_uneven_slices_of_a_packed_weight_all_fold():
    text = """
        g (float[n,512] x) => (float[n,512] a, float[n,512] b)
        <int64[1] start = {0}, int64[1] cut = {512}, int64[1] stop = {513}, int64[1] end = {1024}> {
            q = Slice(w, start, cut)  k = Slice(w, cut, stop)  a = MatMul(x, q)  b = Add(x, k)
        }"""
    assert op_types(fold(parse(text, weights={"w": np.tile(BIG, (2, 1))[:513]}))) == [
        "MatMul",
        "Add",
    ]


FILL = """
    g (float[n,512] x) => (float[n,512] y) <int64[2] square = {512, 512}> {
        ones = ConstantOfShape<value=float[1]{1}>(square)  y = MatMul(x, ones)
    }"""


@pytest.mark.parametrize(
    ("options", "folded"),
    [
        ((), False),
        (("--size-limit", "900KB"), False),
        (("--size-limit", "2MB"), True),
        (("--all",), True),
    ],
)
def test_growth_is_limited(options, folded):
    assert (op_types(fold(FILL, *options)) == ["MatMul"]) == folded


def test_even_all_refuses_an_absurd_size():
    model = """
        g () => (float[?,?] y) <int64[2] square = {1000000, 1000000}> {
            y = ConstantOfShape(square)
        }"""
    assert op_types(transform("fold", model, "--all")) == ["ConstantOfShape"]


def test_a_small_corner_of_a_large_mask_is_folded():
    result = fold("""
        g (float[4,4] x) => (float[4,4] y)
        <int64[2] square = {1024, 1024}, int64[2] start = {0, 0}, int64[2] end = {4, 4}> {
            ones = ConstantOfShape<value=float[1]{1}>(square)  mask = Trilu(ones)
            corner = Slice(mask, start, end)  y = Mul(x, corner)
        }""")
    assert op_types(result) == ["Mul"]


def test_quantization_stays_unless_asked():
    model = """
        g (float[n,2] x) => (float[n,2] y) <int8[2,2] q = {1, 2, 3, 4}, float step = {0.5}> {
            w = DequantizeLinear(q, step)  t = Transpose(w)  y = MatMul(x, t)
        }"""
    assert op_types(fold(model)) == ["DequantizeLinear", "Transpose", "MatMul"]
    assert op_types(fold(model, "--all")) == ["MatMul"]


def test_chance_is_never_folded():
    model = """
        g () => (float[2] y) <float[2] like = {0, 0}> { r = RandomUniformLike(like)  y = Neg(r) }"""
    assert op_types(transform("fold", model, "--all")) == ["RandomUniformLike", "Neg"]


OVERRIDABLE = """
    g (float[n] x, float[1] heat) => (float[n] y) <float[1] heat = {2}> {
        inverse = Reciprocal(heat)  y = Mul(x, inverse)
    }"""


def test_an_initializer_that_can_be_fed_stays_and_the_flag_is_named():
    (finding,) = run_json("fold", write(OVERRIDABLE), "out.onnx")["findings"]
    assert (finding["rule"], finding["severity"]) == ("overridable-initializer", "warning")
    assert op_types(onnx.load("out.onnx")) == ["Reciprocal", "Mul"]
    frozen = fold(OVERRIDABLE, "--freeze-initializers")
    assert op_types(frozen) == ["Mul"]
    assert [value.name for value in frozen.graph.input] == ["x"]


def test_ir_version_3_lists_its_constants_as_inputs():
    assert op_types(fold(parse(OVERRIDABLE, opset=8, ir_version=3))) == ["Mul"]


def test_known_ifs_are_inlined_with_unique_names():
    branches = """<
        then_branch = yes () => (float[n,4] r) <float k = {{2}}> {{ t = Mul({0}, k)  r = Tanh(t) }},
        else_branch = no () => (float[n,4] r) {{ r = Neg({0}) }}>"""
    result = fold(f"""
        g (float[n,4] x) => (float[n,4] y) <int64[1] four = {{4}}> {{
            width = Shape<start=1>(x)  c = Equal(width, four)
            h = If(c) {branches.format("x")}
            y = If(c) {branches.format("h")}
        }}""")
    assert op_types(result) == ["Mul", "Tanh", "Mul", "Tanh"]


def test_folding_reaches_into_subgraphs_and_functions():
    result = fold("""
        <ir_version: 8, opset_import: ["": 17, "local": 1]>
        g (float[n] x, bool c) => (float[n] y) <float k = {2}> {
            y = If(c) <
                then_branch = yes () => (float[n] a) { square = Mul(k, k)  a = Add(x, square) },
                else_branch = no () => (float[n] b) { b = local.scale(x) }>
        }
        <domain: "local", opset_import: ["": 17]>
        scale (v) => (w) {
            two = Constant<value_float=2.0>()  four = Add(two, two)  w = Mul(v, four)
        }
        """)
    assert op_types(result) == ["If", "Add", "scale", "Constant", "Mul"]


def counting_loop(trips, start="zero", limit=5):
    return f"""
        g (float[2] x) => (float[2] total, float[?,2] steps)
        <int64 trips = {{{trips}}}, bool always = {{1}}, float[2] zero = {{0, 0}},
         int64 limit = {{{limit}}}> {{
            total, steps = Loop(trips, always, {start}) <body = step
                (int64 i, bool go, float[2] sum) => (bool on, float[2] next, float[2] seen) {{
                    f = Cast<to=1>(i)  next = Add(sum, f)  seen = Neg(next)  on = Less(i, limit)
                }}>
        }}"""


@pytest.mark.parametrize("trips", [1, 3, 100])
def test_a_constant_loop_is_run(trips):
    assert op_types(fold(counting_loop(trips))) == []


def test_an_endless_loop_is_left_alone():
    assert "Loop" in op_types(transform("fold", counting_loop(2**62, limit=2**62)))


@pytest.mark.parametrize(("trips", "inlined"), [(1, True), (2, False)])
def test_a_loop_over_inputs_goes_only_when_it_runs_once(trips, inlined):
    assert ("Loop" not in op_types(fold(counting_loop(trips, start="x")))) == inlined


def test_a_constant_scan_follows_axes_and_directions():
    result = fold("""
        g () => (float[2] last, float[2,3] sums)
        <float[2] zero = {0, 0}, float[2,3] items = {1, 2, 3, 4, 5, 6}> {
            last, sums = Scan<
                num_scan_inputs = 1, scan_input_axes = [1], scan_input_directions = [1],
                scan_output_axes = [-1], scan_output_directions = [1],
                body = step (float[2] sum, float[2] item) => (float[2] next, float[2] seen) {
                    next = Add(sum, item)  seen = Identity(next)
                }>(zero, items)
        }""")
    assert op_types(result) == []


@pytest.mark.parametrize(
    ("body", "ops"),
    [
        (
            "s = SequenceConstruct(x, x)  t = SequenceInsert(s, r, one)  y = SequenceAt(t, one)",
            ["Relu"],
        ),
        (
            "e = SequenceEmpty()  s = SequenceInsert(e, x)  t = SequenceInsert(s, r, zero)"
            "  y = ConcatFromSequence<axis=1>(t)",
            ["Relu", "Concat"],
        ),
        (
            "s = SequenceConstruct(r, x, x)  t = SequenceErase(s)"
            "  u = ConcatFromSequence<axis=-1, new_axis=1>(t)  y = Flatten(u)",
            ["Relu", "Unsqueeze", "Unsqueeze", "Concat", "Flatten"],
        ),
        ("s = SplitToSequence<axis=1>(r, three)  y = SequenceAt(s, last)", ["Relu", "Split"]),
        ("s = SplitToSequence(r)  y = SequenceAt(s, last)", ["Relu", "Gather"]),
        ("o = Optional(r)  y = OptionalGetElement(o)", ["Relu"]),
    ],
)
def test_known_sequences_and_optionals_become_tensors(body, ops):
    result = fold(f"""
        g (float[n,8] x) => (float[?,?] y)
        <int64 zero = {{0}}, int64 one = {{1}}, int64 three = {{3}}, int64 last = {{-1}}> {{
            r = Relu(x)  {body}
        }}""")
    assert op_types(result) == ops


def with_sparse_constant(indices, dims):
    model = parse(f"g (float{dims} x) => (float{dims} y) {{ y = Add(x, c) }}")
    parts = map(onnx.numpy_helper.from_array, (np.float32([5, 7]), np.int64(indices)))
    value = onnx.helper.make_sparse_tensor(*parts, dims)
    model.graph.node.insert(0, onnx.helper.make_node("Constant", [], ["c"], sparse_value=value))
    return model


@pytest.mark.parametrize("indices", [[1, 5], [[0, 1], [1, 2]]])
def test_a_sparse_constant_is_folded(indices):
    [dense] = transform("fold", with_sparse_constant(indices, [2, 3])).graph.initializer
    assert onnx.numpy_helper.to_array(dense).tolist() == [[0, 5, 0], [0, 0, 7]]


@pytest.mark.parametrize("indices", [[1, 6], [-1, 2], [[0, 1], [0, 3]], [1], [[1], [2]]])
def test_a_sparse_constant_with_wrong_indices_stays(indices):
    assert op_types(transform("fold", with_sparse_constant(indices, [2, 3])))[0] == "Constant"


def test_a_sparse_constant_obeys_the_size_limit():
    model = with_sparse_constant([1, 5], [1000, 1000])
    assert op_types(transform("fold", model)) == ["Constant", "Add"]
    assert op_types(transform("fold", model, "--all")) == ["Add"]


@pytest.mark.parametrize("dims", [[2, 3], [1000, 1000]])
def test_a_sparse_constant_in_other_commands(dims):
    model = with_sparse_constant([1, 5], dims)
    assert_equivalent(model, transform("convert", model, "--fp16"), tolerance=1e-3)
    fixed = transform("fix", model, "--target", "trt10")
    assert op_types(fixed) == ["Add"]
    assert_equivalent(model, fixed)


@pytest.mark.parametrize(
    ("opset", "command"),
    [(10, ["fold"]), (10, ["simplify"]), (11, ["convert", "--opset", "10"])],
)
def test_onnx_takes_no_sliced_size_for_the_whole_at_opset_10(opset, command):
    model = parse(
        f"""<ir_version: 6, opset_import: ["": {opset}]>
            g (float[n] x) => (float[?] y) {{ t = Slice(x, first, last)  y = Neg(t) }}""",
        weights={"first": np.array([1]), "last": np.array([99])},
    )
    inferred = onnx.shape_inference.infer_shapes(transform(command[0], model, *command[1:]))
    assert inferred.graph.output[0].type.tensor_type.shape.dim[0].dim_param != "n"
