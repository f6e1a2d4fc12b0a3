"""convert --opset and --ir-version on the changes of meaning between versions."""

from pathlib import Path

import numpy as np
import onnx
import pytest

from support import assert_equivalent, evaluate, op_types, parse, random_feed, run, transform, write

CUBE = "(float[N,3,4] x) => (float[N,3,4] y)"
IMAGE = "(float[N,4,4,6] x) => (float[?,?,?,?] y)"
FLOATS = np.float32


def graph(signature, body, opset, **weights):
    return parse(f"g {signature} {{ {body} }}", opset, weights)


def converted(model, opset, *options):
    result = transform("convert", model, "--opset", opset, *options)
    assert {entry.domain: entry.version for entry in result.opset_import}[""] == opset
    onnx.checker.check_model(result, full_check=True)
    return result


CHANGES = {
    "softmax_up": (graph(CUBE, "y = Softmax(x)", 11), 13),
    "softmax_down": (graph(CUBE, "y = LogSoftmax<axis=1>(x)", 13), 7),
    "softmax_default_axis": (graph(CUBE, "y = Softmax(x)", 13), 9),
    "max_of_one_integer_tensor": (graph("(int64[N] x) => (int64[N] y)", "y = Max(x)", 18), 11),
    "upsample": (graph(IMAGE, "y = Upsample<scales=[1.0,1.0,2.0,1.5]>(x)", 7), 19),
    "upsample_linear": (
        graph(IMAGE, 'y = Upsample<mode="linear">(x, s)', 9, s=FLOATS([1, 1, 2, 3])),
        13,
    ),
    "resize_both_ways": (graph(IMAGE, "y = Resize(x, s)", 10, s=FLOATS([1, 1, 0.75, 1.5])), 11),
    "resize_to_upsample": (
        graph(
            IMAGE,
            'y = Resize<coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x,"",s)',
            13,
            s=FLOATS([1, 1, 2, 2]),
        ),
        7,
    ),
    "resize_sizes_to_scales": (
        graph(
            "(float[1,1,2,3] x) => (float[1,1,4,9] y)",
            'y = Resize<coordinate_transformation_mode="asymmetric", mode="linear">(x,"","",s)',
            13,
            s=[1, 1, 4, 9],
        ),
        9,
    ),
    "resize_tf_centres": (
        graph(
            IMAGE,
            'y = Resize<coordinate_transformation_mode="tf_half_pixel_for_nn", '
            'nearest_mode="floor">(x, none, s)',
            11,
            none=FLOATS([]),
            s=FLOATS([1, 1, 0.5, 1.5]),
        ),
        13,
    ),
    "clip_and_pad_up": (
        graph(IMAGE, "c = Clip<max=0.5>(x)  y = Pad<pads=[0,0,1,0,0,0,0,2], value=3.0>(c)", 9),
        18,
    ),
    "slice_and_top_k_up": (
        graph(IMAGE, "s = Slice<starts=[1], ends=[3], axes=[2]>(x)  y, i = TopK<k=2>(s)", 9),
        13,
    ),
    "slice_with_steps": (
        graph(IMAGE, "y = Slice(x, a, b, c, d)", 13, a=[1], b=[6], c=[-1], d=[2]),
        9,
    ),
    "split_up": (graph(IMAGE, "y, z = Split<axis=1>(x)", 11), 18),
    "uneven_split": (
        graph("(float[N] x) => (float[?] y, float[?] z)", "y, z = Split<num_outputs=2>(x)", 18),
        11,
    ),
    "negative_axes": (
        graph(IMAGE, "m = ReduceMean<keepdims=0>(x, a)  y = Unsqueeze(m, a)", 18, a=[-2]),
        7,
    ),
    "integer_max": (graph("(int64[N] x) => (int64[N] y)", "y = Max(x, one)", 13, one=1), 9),
    "roi_align": (
        graph(IMAGE, "y = RoiAlign<output_height=2>(x, r, b)", 11, r=FLOATS([[0, 1, 3, 3]]), b=[0]),
        16,
    ),
    "grid_sample_modes": (
        graph(
            "(float[N,1,4,4] x, float[N,2,2,2] at) => (float[N,1,2,2] y)",
            'y = GridSample<mode="bicubic">(x, at)',
            16,
        ),
        20,
    ),
    "known_sequence": (
        graph(CUBE, "s = SequenceConstruct(x, x)  t = SequenceAt(s, one)  y = Neg(t)", 13, one=1),
        9,
    ),
    "subgraph": (
        graph(
            "(float[N,3] x, bool c) => (float[N,1] y)",
            """y = If(c) <then_branch = a () => (float[N,1] p) { p = ReduceSum<axes=[1]>(x) },
                          else_branch = b () => (float[N,1] q) { q = ReduceMax<axes=[-1]>(x) }>""",
            11,
        ),
        18,
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_results_stay(name):
    model, opset = CHANGES[name]
    assert_equivalent(model, converted(model, opset))


def test_a_softmax_on_the_last_axis_needs_no_other_node():
    assert op_types(converted(graph(CUBE, "y = Softmax<axis=2>(x)", 11), 13)) == ["Softmax"]


def test_reshape_to_a_real_zero():
    model = graph(
        "(float[N,M] x, int64[2] s) => (float[?,?] y)", "y = Reshape<allowzero=1>(x, s)", 14
    )
    feeds = [
        {"x": np.ones(shape, np.float32), "s": np.array(target)}
        for shape, target in [((2, 0), [0, 5]), ((2, 3), [3, -1])]
    ]
    assert_equivalent(model, converted(model, 13, "--may-be-empty", "M"), feeds)


def test_the_largest_of_no_flags_is_false():
    model = graph("(bool[N] x) => (bool[1] y)", "y = ReduceMax(x)", 20)
    assert not evaluate(converted(model, 11), {"x": np.zeros(0, bool)})["y"]


def test_a_mask_with_one_column_still_holds_for_all_keys():
    signature = "(float[1,2,3,4] x) => (float[1,2,3,4] y)"
    model = graph(signature, "y = Attention(x, x, x, mask)", 23, mask=FLOATS([[0], [0], [0]]))
    assert_equivalent(graph(signature, "y = Attention(x, x, x)", 23), converted(model, 24))


def test_opset_6_broadcasts_from_an_axis():
    model = graph(CUBE, "y = Add<broadcast=1, axis=1>(x, b)", 6, b=FLOATS([1, 2, 3]))
    feed = random_feed(model)
    want = feed["x"] + FLOATS([[1], [2], [3]])
    np.testing.assert_array_equal(evaluate(converted(model, 13), feed)["y"], want)


@pytest.mark.parametrize("opset", [17, 21])
def test_group_norm_with_a_scale_for_each_group(opset):
    body = "y = GroupNormalization<num_groups=2>(x, s, s)"
    result = converted(graph(IMAGE, body, 18, s=FLOATS([2, 3])), opset)
    assert_equivalent(graph(IMAGE, body, 21, s=FLOATS([2, 2, 3, 3])), result)
    assert ("GroupNormalization" in op_types(result)) == (opset == 21)


def with_function(body):
    return parse(f"""
        <ir_version: 8, opset_import: ["": 17, "local": 1]>
        g {CUBE} {{ y = local.F<along=1>(x) }}
        <domain: "local", opset_import: ["": 17]>
        F<along>(a) => (b) {{ {body} }}""")


def test_a_function_stays_when_its_nodes_can_be_converted_there():
    model = with_function("m = ReduceMean<axes=[1]>(a)  b = Sub(a, m)")
    result = converted(model, 18)
    assert [function.opset_import[0].version for function in result.functions] == [18]
    assert_equivalent(model, result)


def test_a_function_is_inlined_when_the_conversion_depends_on_the_call():
    model = with_function("b = Softmax<axis: int = @along>(a)")
    result = converted(model, 11)
    assert not result.functions
    assert_equivalent(model, result)


def test_an_old_opset_gets_every_lowering_but_one_that_runtimes_read_otherwise():
    model = graph("(int32[N] x) => (int32[N] y)", "y = BitwiseNot(x)", 18)
    assert op_types(converted(model, 13)) == ["Sub"]
    model = graph("(float[N] x) => (float[N] y)", "y = Bernoulli(x)", 18)
    assert "disagree" in run("convert", write(model), "old.onnx", "--opset", 13, status=2).stderr


def test_a_refusal_names_the_node_and_writes_nothing():
    model = graph("(float[N,N] x) => (float y)", "[volume] y = Det(x)", 18)
    error = run("convert", write(model), "out.onnx", "--opset", 10, status=2).stderr
    assert "node 'volume' (Det) to opset 10: opset 10 has no Det" in error
    assert not Path("out.onnx").exists()


@pytest.mark.parametrize("option", [("--opset", 6), ("--opset", 99), ("--ir-version", 2)])
def test_versions_out_of_range(option):
    model = graph(CUBE, "y = Neg(x)", 13)
    assert "choose one from" in run("convert", write(model), "out.onnx", *option, status=2).stderr


def test_the_ir_version_is_the_lowest_that_fits():
    model = graph(CUBE, "y = Add(x, w)", 21, w=FLOATS(1))
    assert [converted(model, opset).ir_version for opset in (7, 11, 17)] == [4, 6, 8]
    assert converted(model, 11, "--ir-version", 9).ir_version == 9


def test_weights_are_inputs_only_in_ir_version_3():
    model = graph(CUBE, "y = Add(x, w)", 8, w=FLOATS(1))
    old = transform("convert", model, "--ir-version", 3)
    assert [value.name for value in old.graph.input] == ["x", "w"]
    assert_equivalent(model, old)
    assert [value.name for value in converted(old, 13).graph.input] == ["x"]


def test_an_ir_version_that_lacks_a_feature_is_refused():
    path = write(with_function("b = Neg(a)"))
    assert (
        "a local function" in run("convert", path, "out.onnx", "--ir-version", 7, status=2).stderr
    )
