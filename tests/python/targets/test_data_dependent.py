"""Shapes that depend on data: the exact repairs, and those that a user must ask for."""

import numpy as np
import pytest

from repairs.padding import MASKS, PASTE, PICK
from support import (
    assert_equivalent,
    evaluate,
    op_types,
    parse,
    random_feed,
    run_json,
    transform,
    write,
)
from support.rule_cases import build

INDICES = "m = Greater(z, zero)  n = NonZero(m)  i = Transpose(n)"
WEIGHTS = {
    "zero": np.float32(0),
    "row": np.arange(4, dtype=np.float32),
    "any": np.array([-1]),
    "start": np.array([0]),
    "last": np.array([2]),
}


def masked(body, mask_shape="b,3", result="float[b,3,4] y"):
    text = f"g (float[b,3,4] x, float[b,3,4] v, float[{mask_shape}] z) => ({result})"
    return parse(f"{text} {{ {INDICES} {body} }}", weights=WEIGHTS)


# As torch writes x[m] = f(v[m]).
MASKED_SCATTER = """
    u = Unsqueeze(m, last)  s = Shape(x)  e = Expand(u, s)  n2 = NonZero(e)  j = Transpose(n2)
    flat = Reshape(f, any)  count = Shape<end = 1>(j)  cut = Slice(flat, start, count)
    y = ScatterND(x, j, cut)"""

EXACT = {
    "rows": masked("g = GatherND(v, i)  f = Mul(g, row)  y = ScatterND(x, i, f)"),
    "elements": masked("g = GatherND(v, i)  f = Tanh(g)  y = ScatterND(x, i, f)", "b,3,4"),
    "flattened": masked("g = GatherND(v, i)  h = GatherND(x, i)  f = Sub(g, h)" + MASKED_SCATTER),
    "fill": masked("g = GatherND(x, i)  s = Shape(g)  f = Expand(row, s)  y = ScatterND(x, i, f)"),
    "sum": masked("g = GatherND(v, i)  f = Exp(g)  y = ReduceSum<keepdims=0>(f)", result="float y"),
}
NO_WHERE = {
    "mixes rows": masked("g = GatherND(v, i)  f = Softmax<axis = 0>(g)  y = ScatterND(x, i, f)"),
    "adds": masked('g = GatherND(v, i)  y = ScatterND<reduction = "add">(x, i, g)'),
    "another mask": masked(
        "k = Not(m)  o = NonZero(k)  p = Transpose(o)  g = GatherND(v, p)  y = ScatterND(x, i, g)"
    ),
    "may divide by zero": masked(
        """a = Cast<to = 7>(v)  g = GatherND(a, i)  d = Div(g, g)  f = Cast<to = 1>(d)
           y = ScatterND(x, i, f)"""
    ),
}


@pytest.mark.parametrize("name", EXACT)
@pytest.mark.parametrize("target", ["trt8.4", "trt10"])
def test_indexing_by_a_mask_becomes_where(name, target):
    fixed = transform("fix", EXACT[name], "--target", target, "--assume", "equal-names")
    assert "NonZero" not in op_types(fixed)
    feed = random_feed(EXACT[name])
    extremes = [feed | {"z": np.full_like(feed["z"], sign)} for sign in (-1, 1)]
    assert_equivalent(EXACT[name], fixed, [feed, *extremes])


@pytest.mark.parametrize("name", NO_WHERE)
def test_other_indexing_is_padded(name):
    fixed = transform("fix", NO_WHERE[name], "--target=trt8.4")
    assert "NonZero" not in op_types(fixed)
    feed = random_feed(NO_WHERE[name])
    half = np.float32([[1, -1, 1], [-1, -1, 1]])
    assert_equivalent(NO_WHERE[name], fixed, feed | {"z": half, "v": feed["v"] + 9})


def test_nonzero_is_padded_only_on_request():
    model = "g (float[b,3] x) => (int64[2,n] y) { y = NonZero(x) }"
    assert op_types(transform("fix", model, "--target", "trt8.6")) == ["NonZero"]
    fixed = transform("fix", model, "--target", "trt8.6", "--enable", "pad_to_upper_bound")
    x = np.array([[0, 5, 0], [1, 0, 2]], np.float32)
    assert "NonZero" not in op_types(fixed)
    assert evaluate(fixed, {"x": x})["y"].tolist() == [[0, 1, 1, 0, 0, 0], [1, 0, 2, 0, 0, 0]]


def test_a_count_of_detections_passes_the_pasting_of_their_masks():
    detections = """flat = Reshape(rows, $[-1,1,2,2])  masks = Tanh(flat)
                    some = Greater(rows, $0.5)  corners = Where(some, $[2,1,7,2], $[-1,-2,2,9])"""
    model = build(PICK + detections + PASTE, 17)
    fixed = transform("fix", model, "--target", "trt8.6", "--enable", "pad_to_upper_bound")
    assert not {"NonZero", "Loop"} & set(op_types(fixed))
    feed = random_feed(model, size=6)
    feed["float_Nx4"][:, 0] = [1, -1, 0.2, 1, -1, -1]
    padded = evaluate(fixed, feed)
    assert padded["y_count"] == 3
    np.testing.assert_allclose(padded["y"][:3], evaluate(model, feed)["y"], atol=1e-6)
    assert not padded["y"][3:].any()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"linear"', '"cubic"'),
        ('"linear"', '"linear", coordinate_transformation_mode = "align_corners"'),
        ("ConstantOfShape(above_size)", "ConstantOfShape<value = float[1]{1}>(above_size)"),
        ("$[9999,-1])", "$[9999,-1], $[0,1], $[1,2])"),
        ("(above, cut, below)", "(above, cut, cut, below)"),
        ("Identity($bool(1))", "Less(i, $2)"),
        ("(earlier, item)", "(item, earlier)"),
    ],
)
def test_a_loop_that_does_more_than_paste_stays(old, new):
    model = write(build(MASKS + PASTE.replace(old, new), 17))
    report = run_json("fix", model, "out.onnx", "--target", "trt8.6", status=1)
    assert "loop-state-shape" in {finding["rule"] for finding in report["findings"]}


def test_a_pasting_loop_without_a_condition_may_still_break():
    text = PASTE.replace("trips, $bool(1)", 'trips, ""').replace(
        "Identity($bool(1))", "Less(i, $1)"
    )
    model = write(build(MASKS + text, 17))
    report = run_json("fix", model, "out.onnx", "--target", "trt8.6", status=1)
    assert "loop-state-shape" in {finding["rule"] for finding in report["findings"]}


def test_an_infinity_at_the_far_edge_of_a_pasted_mask_stays_one():
    model = build(MASKS.replace("Tanh", "Neg") + PASTE, 17)
    fixed = transform("fix", model, "--target", "trt8.6")
    feed = random_feed(model, size=9)
    feed["float_Nx4"][:] = [1, 1, 1, -1]
    feed["float_Nx1x4x3"][:, :, -1, -1] = np.inf
    np.testing.assert_allclose(evaluate(fixed, feed)["y"], evaluate(model, feed)["y"], atol=1e-5)


@pytest.mark.parametrize(
    "nodes",
    [
        "best, some = TopK(column, $[1])",
        "some = ArgMax(column)",
        "sums = MatMul(column, w_3x2)  some = Cast<to = 7>(sums)",
        "wide = Reshape(column, $[0,-1])  flat = Squeeze(wide, $[1])  some = Cast<to = 7>(flat)",
    ],
)
def test_an_if_stays_around_what_fails_on_an_empty_input(nodes):
    guarded = f"""n = Size(rows)  none = Equal(n, $0)
        kept = If(none) <then_branch = a () => (int64[0] no) {{ no = Identity($int64[]) }},
                         else_branch = b () => (int64[?] some) {{
            column = Gather<axis = 1>(rows, $1)  {nodes} }}>
        y = ReduceSum(kept)"""
    model = write(build(PICK + guarded, 17))
    report = run_json("fix", model, "out.onnx", "--target", "trt8.6", status=1)
    assert "if-sizes-differ" in {finding["rule"] for finding in report["findings"]}


def test_nms_becomes_the_plugin_on_request():
    model = parse(
        "g (float[1,9,4] b, float[1,2,9] s) => (int64[n,3] y) "
        "{ y = NonMaxSuppression(b, s, k, t) }",
        weights={"k": np.array([2**63 - 1]), "t": np.float32([0.5])},
    )
    fixed = transform("fix", model, "--target", "trt8.6", "--enable", "nms_plugin")
    assert op_types(fixed) == ["Transpose", "EfficientNMS_ONNX_TRT", "Cast"]
    attributes = {each.name: each for each in fixed.graph.node[1].attribute}
    assert attributes["max_output_boxes_per_class"].i == 9
    assert attributes["iou_threshold"].f == 0.5


def test_group_norm_loses_its_instance_norm_on_request():
    model = parse(
        """g (float[1,4,2,2,3] x) => (float[1,2,24] y) {
            r = Reshape(x, groups)  y = InstanceNormalization<epsilon = 0.1>(r, scale, bias) }""",
        weights={
            "groups": np.array([0, 2, -1]),
            "scale": np.float32([1, 2]),
            "bias": np.float32([3, 4]),
        },
    )
    fixed = transform(
        "fix", model, "--target", "trt8.6", "--enable", "groupnorm_without_instancenorm"
    )
    assert "InstanceNormalization" not in op_types(fixed)
    assert_equivalent(model, fixed)


def test_a_squeeze_keeps_the_branch_that_later_nodes_can_take():
    model = parse(
        """g (float[2,n,3] x) => (float[3,2] y) {
            n = Shape<start = 1, end = 2>(x)  single = Equal(n, one)
            q = If(single) <then_branch = a () => (float[2,3] t) { t = Squeeze(x, one) },
                            else_branch = b () => (float[2,n,3] e) { e = Identity(x) }>
            r = Relu(q)  y = Transpose<perm = [1, 0]>(r) }""",
        weights={"one": np.array([1])},
    )
    fixed = transform("fix", model, "--target", "trt10")
    assert op_types(fixed)[1:] == ["Relu", "Transpose"]
    assert "If" not in op_types(fixed)
    assert_equivalent(model, fixed, random_feed(model, size=1))
