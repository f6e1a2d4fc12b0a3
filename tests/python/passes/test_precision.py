"""`onnxsurg convert --fp16`, `--bf16`, `--fp32` and `--int32`."""

import numpy as np
import onnx
import pytest
from onnx import TensorProto

from support import (
    all_nodes,
    assert_equivalent,
    evaluate,
    op_types,
    parse,
    run,
    run_json,
    transform,
    write,
)

WEIGHTS = {"w": np.random.default_rng(0).standard_normal((4, 4), np.float32)}
NETWORK = parse(
    "g (float[n,4] x) => (float[n,4] y) { h = MatMul(x, w)  [act] r = Tanh(h)  y = Softmax(r) }",
    weights=WEIGHTS,
)


def convert(model, *options, feeds=None):
    result = transform("convert", model, *options)
    onnx.checker.check_model(result, full_check=True)
    assert_equivalent(model, result, feeds, tolerance=0.01)
    return result


def ops_in(model, elem_type):
    """The ops of the main graph, but for Cast, that give that type."""
    graph = onnx.shape_inference.infer_shapes(model).graph
    types = {v.name: v.type.tensor_type.elem_type for v in (*graph.value_info, *graph.output)}
    return [
        n.op_type for n in graph.node if types[n.output[0]] == elem_type and n.op_type != "Cast"
    ]


def port_types(model):
    return [v.type.tensor_type.elem_type for v in (*model.graph.input, *model.graph.output)]


def test_only_the_ends_are_cast_and_float32_comes_back():
    half = convert(NETWORK, "--fp16")
    assert op_types(half) == ["Cast", "MatMul", "Tanh", "Softmax", "Cast"]
    assert half.graph.initializer[0].data_type == TensorProto.FLOAT16
    single = convert(half, "--fp32")
    assert op_types(single) == op_types(NETWORK)
    assert single.graph.initializer[0].data_type == TensorProto.FLOAT


def test_inputs_and_outputs_change_when_asked():
    half = transform("convert", NETWORK, "--fp16", "--convert-io")
    onnx.checker.check_model(half, full_check=True)
    assert op_types(half) == op_types(NETWORK)
    assert port_types(half) == [TensorProto.FLOAT16] * 2
    assert op_types(convert(half, "--fp32")) == ["Cast", "MatMul", "Tanh", "Softmax", "Cast"]


@pytest.mark.parametrize(
    "options",
    [
        ("--keep-ops", "Tanh,Softmax"),
        ("--keep-nodes", "act", "--keep-nodes", "y"),
        ("--keep-nodes", "a*t", "--keep-ops", "*max"),
    ],
)
def test_kept_nodes_have_no_casts_between_them(options):
    assert op_types(convert(NETWORK, "--fp16", *options)) == [
        "Cast",
        "MatMul",
        "Cast",
        "Tanh",
        "Softmax",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--fp16", "--keep-ops", "Sofmax"), "Sofmax"),
        (("--fp16", "--keep-nodes", "acts"), "acts"),
        (("--fp16", "--fp32"), "only one of"),
        (("--fp16", "--keep-nodes", "z*"), "no node's name fits"),
        (("--fp32", "--max-error", "0.1"), "need --fp16"),
        (("--convert-io",), "needs --fp16"),
    ],
)
def test_mistakes_are_named(options, message):
    assert message in run("convert", write(NETWORK), "out.onnx", *options, status=2).stderr


def test_sizes_and_scales_stay_exact():
    model = """
        g (float[1,1,n] x) => (float[1,1,?] y, float[?] z)
        <float[2] ones = {1, 1}, float[1] scale = {1.0009}, float[1] half = {0.5}> {
            r = Relu(x)  scales = Concat<axis=0>(ones, scale)  y = Resize(r, "", scales)
            s = Shape<start=2>(r)  f = Cast<to=1>(s)  m = Mul(f, half)  size = Cast<to=7>(m)
            z = ConstantOfShape(size)
        }"""
    result = convert(model, "--fp16", feeds={"x": np.ones((1, 1, 70001), np.float32)})
    assert ops_in(result, TensorProto.FLOAT)[:2] == ["Concat", "Mul"]


def test_positions_stay_exact_up_to_their_sine():
    model = """
        g (int64[n] ids, float[n] x) => (float[n] y) <float rate = {0.9}> {
            f = Cast<to=1>(ids)  angle = Mul(f, rate)  wave = Sin(angle)  y = Mul(x, wave)
        }"""
    feed = {"ids": np.int64([30001, 100001]), "x": np.float32([1, 1])}
    assert ops_in(convert(model, "--fp16", feeds=feed), TensorProto.FLOAT)[:2] == ["Mul", "Sin"]


@pytest.mark.parametrize(
    "magnifier",
    [
        "s = CumSum(h, zero)  p = Sin(s)",
        "q = Div(h, x)  p = Atan(q)",
        "c = Ceil(h)  t = ReduceMax<keepdims=0>(c)  k = Cast<to=7>(t)  r = Range(zero, k, one)"
        "  size = Size(r)  f = Cast<to=1>(size)  p = Mul(x, f)",
    ],
)
def test_what_a_phase_or_a_length_is_computed_from_stays(magnifier):
    model = parse(
        f"""g (float[3,4] x) => (float[3,4] y) <int64 zero = {{0}}, int64 one = {{1}}> {{
            h = MatMul(x, w)  {magnifier}  y = Gemm(p, w) }}""",
        weights=WEIGHTS,
    )
    half = convert(model, "--fp16")
    assert "MatMul" in ops_in(half, TensorProto.FLOAT)
    assert "Gemm" in ops_in(half, TensorProto.FLOAT16)
    findings = run_json("convert", write(model), "out.onnx", "--fp16")["findings"]
    assert [finding["rule"] for finding in findings] == ["kept-in-float32"]


@pytest.mark.parametrize(
    ("node", "operand"),
    [
        ('ScatterElements<reduction = "add">(h, c, h)', np.zeros((1, 2, 3), np.int64)),
        ('ScatterND<reduction = "mul">(h, c, h)', np.int64([[0]])),
        ("AffineGrid(h, c)", np.int64([1, 1, 4, 5])),
    ],
)
def test_reducing_scatters_and_sampling_grids_stay(node, operand):
    text = "g (float[1,2,3] x) => (float[1,n] y) { h = MatMul(x, w)  k = %s  y = Flatten(k) }"
    half = convert(
        parse(text % node, opset=20, weights={"c": operand, "w": WEIGHTS["w"][:3, :3]}), "--fp16"
    )
    assert ops_in(half, TensorProto.FLOAT16) == ["MatMul"]


def test_an_angle_that_is_only_handed_out_keeps_nothing():
    model = parse(
        "g (float[3,4] x) => (float[3,4] y) { h = MatMul(x, w)  q = Div(h, x)  y = Atan(q) }",
        weights=WEIGHTS,
    )
    assert ops_in(convert(model, "--fp16"), TensorProto.FLOAT16) == ["MatMul", "Div", "Atan"]


def test_an_integer_product_stays_until_it_is_scaled():
    model = parse(
        """g (float[1,8] x) => (float[1,2] y) <float step = {0.001}> {
            q, scale, zero = DynamicQuantizeLinear(x)  sum = MatMulInteger(q, w, zero)
            f = Cast<to=1>(sum)  both = Mul(scale, step)  h = Mul(f, both)
            y = MatMul(h, head) }""",
        weights={"w": np.full((8, 2), 60, np.int8), "head": np.eye(2, dtype="f")},
    )
    half = convert(model, "--fp16", feeds={"x": np.ones((1, 8), np.float32)})
    assert ops_in(half, TensorProto.FLOAT) == ["Mul", "Mul"]
    assert ops_in(half, TensorProto.FLOAT16) == ["MatMul"]


def test_a_spelt_out_norm_does_not_overflow():
    model = """
        g (float[2,4] x) => (float[2,4] y) <float two = {2}, float tiny = {1e-12}> {
            square = Pow(x, two)  mean = ReduceMean<axes=[-1]>(square)  safe = Add(mean, tiny)
            root = Sqrt(safe)  unit = Div(x, root)  y = MatMul(unit, w)
        }"""
    feed = {"x": np.float32([[900, -700, 3, 1], [0.001, 0, 0, 0.002]])}
    half = convert(parse(model, weights=WEIGHTS), "--fp16", feeds=feed)
    assert ops_in(half, TensorProto.FLOAT16) == ["MatMul"]


def test_a_bound_out_of_range_is_clamped_and_reported():
    model = "g (float[3] x) => (float[3] y) <float k = {1e30}> { t = Neg(x)  y = Min(t, k) }"
    assert ops_in(convert(model, "--fp16"), TensorProto.FLOAT16) == ["Neg", "Min"]
    findings = run_json("convert", write(model), "out.onnx", "--fp16")["findings"]
    assert [finding["rule"] for finding in findings] == ["constant-clamped"]


QUANTIZED = """g (float[n,4] x) => (float[n,4] y) <float step = {0.1}> {
    k = DequantizeLinear(levels, step)  %s }"""
LEVELS = {"levels": np.arange(16, dtype=np.int8).reshape(4, 4), **WEIGHTS}
REQUANTIZED = "p = QuantizeLinear(h, step)  y = DequantizeLinear(p, step)"
ROUNDED = "q = QuantizeLinear(x, step)  d = DequantizeLinear(q, step)"


@pytest.mark.parametrize(
    ("body", "opset", "in_half"),
    [
        (
            f"{ROUNDED}  h = MatMul(d, k)  {REQUANTIZED}",
            19,
            [],
        ),
        (f"{ROUNDED}  h = MatMul(d, w)  y = MatMul(h, k)", 17, ["MatMul", "MatMul"]),
        ("y = MatMul(x, k)", 19, ["DequantizeLinear", "MatMul"]),
        ("y = MatMul(x, k)", 23, ["DequantizeLinear", "MatMul"]),
    ],
)
def test_only_a_layer_that_is_quantized_whole_stays(body, opset, in_half):
    half = transform("convert", parse(QUANTIZED % body, opset, LEVELS), "--fp16")
    onnx.checker.check_model(half, full_check=True)
    assert ops_in(half, TensorProto.FLOAT16) == in_half


def test_subgraphs_and_functions_are_converted():
    text = """
        <ir_version: 8, opset_import: ["": 17, "local": 1]>
        g (float[n,4] x, int64 trips) => (float[n,4] y) <bool always = {1}> {
            y = Loop(trips, always, x) <body = step
                (int64 i, bool go, float[n,4] state) => (bool on, float[n,4] next) {
                    on = Identity(go)  next = local.layer(state, w)
                }>
        }
        <domain: "local", opset_import: ["": 17]>
        layer (v, m) => (r) {
            h = MatMul(v, m)  one = Constant<value_float=1.0>()  like = CastLike(one, h)
            s = Add(h, like)  r = Tanh(s)
        }"""
    feed = {"x": np.full((2, 4), 0.1, np.float32), "trips": np.array(2)}
    result = convert(parse(text, weights=WEIGHTS), "--fp16", feeds=feed)
    assert op_types(result).count("Cast") == 2
    (loop,) = (node for node in all_nodes(result) if node.op_type == "Loop")
    assert loop.attribute[0].g.input[2].type.tensor_type.elem_type == TensorProto.FLOAT16


def test_ir_version_3_declares_its_converted_weights():
    text = "g (float[n,4] x, float[4,4] w) => (float[n,4] y) { y = MatMul(x, w) }"
    result = convert(parse(text, 8, WEIGHTS, ir_version=3), "--fp16")
    assert port_types(result) == [TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.FLOAT]


LOOKUP = parse(
    """
    g (int64[n] ids) => (float[?,4] rows, int64[?,1] best, int64[n] hash)
    <int64[1] one = {1}, int64[1] end = {9223372036854775807}, int64 prime = {2147483647}> {
        tail = Slice(ids, one, end)  rows = Gather(w, tail)  best = ArgMax<axis=1>(rows)
        hash = Mul(ids, prime)
    }""",
    weights=WEIGHTS,
)


def test_int32_is_used_only_where_the_values_allow():
    result = transform("convert", LOOKUP, "--int32", "--convert-io")
    onnx.checker.check_model(result, full_check=True)
    narrow, wide = TensorProto.INT32, TensorProto.INT64
    assert port_types(result) == [narrow, TensorProto.FLOAT, narrow, wide]
    assert ops_in(result, narrow) == ["Slice"]
    want = evaluate(LOOKUP, {"ids": np.int64([3, 1, 2])})
    for name, got in evaluate(result, {"ids": np.int32([3, 1, 2])}).items():
        np.testing.assert_array_equal(got, want[name])


def test_int32_assumes_nothing_of_an_int64_input():
    assert op_types(convert(LOOKUP, "--int32", "--fp32")) == op_types(LOOKUP)


def test_a_model_of_another_domain_alone_is_refused_for_that():
    model = parse("""<ir_version: 8, opset_import: ["ai.onnx.ml": 1]>
        g (float[1,2] x) => (float[1,2] y) { y = ai.onnx.ml.Binarizer(x) }""")
    done = run("convert", write(model), "out.onnx", "--fp16", status=2)
    assert "imports no opset" in done.stderr
