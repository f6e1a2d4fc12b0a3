"""Half precision as hardware computes it: what is kept, scaling, the search, `diagnose`."""

import numpy as np
import onnx
import pytest

import onnxsurg
from random_graphs.grown import grown_sample
from support import evaluate, op_types, parse, run, run_json, write
from support.runtime import assert_same_value

RANDOM = np.random.default_rng(0)
W = RANDOM.standard_normal((16, 16), np.float32) / 4
X = {"x": RANDOM.standard_normal((5, 16), np.float32)}


def network(body, more="", **constants):
    weights = {"w": W, "ones": np.ones(16, "f"), **{k: np.float32(v) for k, v in constants.items()}}
    return parse(f"g (float[n,16] x{more}) => (float[n,16] y) {{ {body} }}", weights=weights)


def halve(model, precision="float16", **options):
    return onnxsurg.convert(onnxsurg.load(model), precision=precision, **options)


def error_of(model, half, feed):
    onnx.checker.check_model(half.to_proto(), full_check=True)
    want, got = evaluate(model, feed)["y"], onnxsurg.run(half, feed)["y"]
    return np.abs(got - want).max() / np.abs(want).max()


def kept(half):
    """The reason for each node that stays in float32, by its output."""
    return {c.node: c.message for c in half.report.changes if c.rule == "keep_float32"}


RESIDUAL = network(
    """u = MatMul(x, up)  r = Relu(u)  d = MatMul(r, down)  s = Add(x, d)
    m = LayerNormalization(s, ones)  y = MatMul(m, w)""",
    up=W * 300,
    down=W.T * 600,
)


@pytest.mark.parametrize(
    "model",
    [
        RESIDUAL,
        network(
            "h = MatMul(x, big)  t = Gemm(h, tiny, b)  y = Mul(t, k)",
            big=W * 3e4,
            tiny=W * 4e-9,
            b=W[0] * 1e-4,
            k=5e3,
        ),
        network("h = Mul(x, k)  p = MatMul(h, w)  y = Div(p, k)", k=3e4),
    ],
)
def test_layers_out_of_range_are_scaled_and_run_in_half(model):
    half = halve(model)
    assert error_of(model, half, X) < 0.003
    assert any(change.rule == "scale_layer" for change in half.report.changes)
    layers = [node for node in half.graph.nodes if node.op in ("MatMul", "Gemm")]
    assert {node.outputs[0].inferred_type.dtype for node in layers} == {onnxsurg.DType.FLOAT16}


@pytest.mark.parametrize("precision", ["float16", "bfloat16"])
@pytest.mark.parametrize("low", [-1e9, np.finfo("f").min])
def test_a_mask_holds_on_a_row_that_no_run_had(precision, low):
    model = network(
        """h = MatMul(x, w)  drop = Sub(one, keep)  bias = Mul(drop, low)  s = Add(h, bias)
        p = Softmax(s)  y = MatMul(p, w)""",
        ", float[n,1] keep",
        one=1,
        low=low,
    )
    half = halve(model, precision, calibrate={**X, "keep": np.ones((5, 1), "f")})
    assert error_of(model, half, {**X, "keep": np.float32([[1], [0], [1], [0], [0]])}) < 0.02


def test_an_epsilon_holds_on_zeros():
    model = network(
        "h = MatMul(x, w)  a = Abs(h)  safe = Add(a, tiny)  u = Div(h, safe)  y = MatMul(u, w)",
        tiny=1e-12,
    )
    feed = {"x": X["x"] * np.float32([[0], [1], [1], [1], [1]])}
    assert error_of(model, halve(model), feed) < 0.003


def test_a_proved_range_counts_where_no_run_gets_that_far():
    model = network(
        """h = MatMul(x, w)  low = Sub(h, k)  unit = Sigmoid(low)  side = Mul(unit, frame)
        area = Mul(side, side)  root = Sqrt(area)  y = MatMul(root, w)""",
        k=7,
        frame=1920,
    )
    assert error_of(model, halve(model), {"x": X["x"] * 8}) < 0.003


def test_ids_that_travel_as_floats_arrive_whole():
    model = parse(
        """g (float[n,17] x, int64[n,1] label) => (int64[n,1] id, float[n,17] y)
        <int64[2] parts = {1, 16}> {
            column, features = Split<axis=1>(x, parts)  id = Cast<to=7>(column)
            h = MatMul(features, w)  class = Cast<to=1>(label)  y = Concat<axis=1>(h, class) }""",
        weights={"w": W},
    )
    half = halve(model)
    got = onnxsurg.run(half, {"x": np.full((1, 17), 100001.0), "label": [[4099]]})
    assert (got["id"].item(), got["y"][0, -1]) == (100001, 4099)
    assert "h" not in kept(half)


@pytest.mark.parametrize(
    "body",
    [
        "small = Mul(f, k)  s = Add(x, small)  y = MatMul(s, w)",
        "h = MatMul(x, w)  big = Mul(h, up)  share = Div(big, f)  y = MatMul(share, w)",
    ],
)
def test_an_integer_input_may_be_larger_than_any_made_up_one(body):
    model = network(f"f = Cast<to=1>(count)  {body}", ", int64[n,1] count", k=1e-4, up=100)
    half = halve(model)
    assert error_of(model, half, {**X, "count": np.full((5, 1), 100000)}) < 0.003
    assert "y" not in kept(half)


@pytest.mark.parametrize("seed", range(24))
def test_random_graphs_run_and_convert(seed):
    sample = grown_sample(seed)
    want = evaluate(sample.model, sample.feeds[0])
    for model, tolerance in ((sample.model, 1e-4), (halve(sample.model), 0.05)):
        for name, got in onnxsurg.run(model, sample.feeds[0]).items():
            assert_same_value(name, want[name], got, tolerance)


def test_calibration_sees_inputs_that_noise_is_nothing_like():
    model = network("h = MatMul(x, w)  m = LayerNormalization(h, ones)  y = MatMul(m, w)")
    large = {"x": X["x"] * 1e6}
    assert not np.isfinite(error_of(model, halve(model), large))
    np.savez("small.npz", **X)
    np.savez("large.npz", **large)
    run(
        "convert",
        write(model),
        "out.onnx",
        "--fp16",
        "--calibrate",
        "large.npz",
        "--calibrate",
        "small.npz",
    )
    assert error_of(model, onnxsurg.load("out.onnx"), large) < 0.003

    np.savez("wrong.npz", x=np.ones(3))
    done = run("convert", "in.onnx", "none.onnx", "--fp16", "--calibrate", "wrong.npz", status=2)
    assert "'x' has rank 2, not 1" in done.stderr


# Only the sum around `k` loses digits.
OFFSET = network(
    """h = MatMul(x, w)  t = Tanh(h)  g = MatMul(t, w)  up = Add(g, k)  down = Sub(up, k)
    f = MatMul(down, w)  r = Relu(f)  y = MatMul(r, w)""",
    k=500,
)


def test_the_search_keeps_just_the_nodes_that_cause_the_error():
    assert kept(halve(OFFSET)).keys() == {"up", "down"}
    assert kept(halve(OFFSET, max_error=0.5)) == {}


@pytest.mark.parametrize("bound", [1e-2, 5e-4, 1e-6])
def test_a_bound_on_the_error_is_met(bound):
    half = halve(OFFSET, calibrate=X, max_error=bound)
    assert error_of(OFFSET, half, X) <= bound
    assert (len(kept(half)) == 8) == (bound == 1e-6)


def test_a_bound_that_cannot_be_met_or_measured_is_refused():
    with pytest.raises(onnxsurg.UnsupportedError, match="inputs and outputs alone"):
        halve(OFFSET, max_error=1e-6, convert_io=True)
    custom = network("h = MatMul(x, w)  y = my.Op(h)")
    custom.opset_import.add(domain="my", version=1)
    with pytest.raises(onnxsurg.UnsupportedError, match="cannot be measured: at 'y'"):
        halve(custom, max_error=0.1)
    assert [finding.rule for finding in halve(custom).report.findings] == ["not-measured"]


def test_an_overflow_is_found_behind_an_op_that_the_evaluator_lacks():
    model = parse(
        """g (float[1,16,4] x) => (float[1,16,3] y) {
            p = LpPool<kernel_shape=[2], p=3>(x)  h = MatMul(big, p)  y = Mul(h, h) }""",
        weights={"big": W * 300},
    )
    with pytest.raises(onnxsurg.UnsupportedError, match="LpPool"):
        onnxsurg.run(model, onnxsurg.make_inputs(model))
    assert "overflow" in kept(halve(model))["y"]


def test_a_layer_may_leave_out_its_first_output():
    model = parse(
        """g (float[2,1,16] x) => (float[1,1,16] y) { "", y = RNN<hidden_size=16>(x, w, w) }""",
        weights={"w": W[None]},
    )
    assert error_of(model, halve(model), {"x": X["x"][:2, None]}) < 0.003


def test_nodes_between_kept_ones_stay_to_save_casts():
    model = network(
        """h = MatMul(x, w)  a = Softmax(h)  b = Neg(a)  c = Abs(a)  d = Add(b, c)  e = Softmax(d)
        y = MatMul(e, w)"""
    )
    assert op_types(halve(model, keep_ops="Softmax").to_proto()).count("Cast") == 4


def test_bfloat16_raises_the_opset_for_a_conv_unless_one_is_named():
    text = "g (float[1,16,4] x) => (float[1,16,4] y) { y = Conv(x, w) }"
    model = parse(text, weights={"w": W[..., None]})
    assert halve(model, "bfloat16").to_proto().opset_import[0].version == 22
    assert "does not take" in kept(halve(model, "bfloat16", opset=17))["y"]


def test_diagnose_names_the_first_overflow_and_what_to_keep():
    findings = run_json("diagnose", write(RESIDUAL), status=1)["findings"]
    assert [(f["rule"], f["node"]) for f in findings] == [
        ("half-overflow", "d"),
        *(("keep-in-float32", node) for node in "dsm"),
    ]
    assert onnxsurg.diagnose(RESIDUAL, precision="bfloat16").ok
    assert onnxsurg.diagnose(halve(RESIDUAL)).ok


def test_diagnose_looks_past_a_mask():
    model = network("m = Mul(x, low)  p = Softmax(m)  y = Mul(p, k)", low=-1e30, k=1e6)
    assert [error.node for error in onnxsurg.diagnose(model).errors] == ["m", "y"]


def test_diagnose_takes_a_model_that_is_half_already():
    half = halve(network("h = MatMul(x, w)  r = Relu(h)  y = MatMul(r, big)", big=W * 200))
    assert not onnxsurg.diagnose(half).findings
    (error,) = onnxsurg.diagnose(half, inputs={"x": X["x"] * 1000}).errors
    assert error.op == "MatMul" and "y" in error.node
