"""The infer command, and the options that describe a model's inputs."""

import onnx
import pytest

from support import parse, run, run_json, transform, write

NET = """
    g (float[batch,3,height,width] x) => (float[?,?] y)
      <float[4,3,1,1] w = {0,0,0,0,0,0,0,0,0,0,0,0}> {
        features = Conv<strides=[2,2]>(x, w)
        y = Flatten(features)
    }"""
TWO = """
    g (float[n,max_len] "a:0", float[n,max_len] mask) => (float[n,max_len] y) {
        y = Add("a:0", mask)
    }"""


def shapes(values):
    return {
        value.name: [
            dim.dim_value if dim.HasField("dim_value") else dim.dim_param
            for dim in value.type.tensor_type.shape.dim
        ]
        for value in values
    }


def test_sizes_are_expressions_over_the_inputs():
    result = transform("infer", NET)
    half = ["(height + 1)//2", "(width + 1)//2"]
    assert shapes(result.graph.value_info) == {"features": ["batch", 4, *half]}
    assert shapes(result.graph.output) == {"y": ["batch", "4*((height + 1)//2)*((width + 1)//2)"]}
    assert transform("infer", result) == result


def test_outputs_only():
    result = transform("infer", NET, "--outputs-only")
    assert not result.graph.value_info
    assert shapes(result.graph.output)["y"][0] == "batch"


def test_an_output_keeps_its_name_for_a_size_that_depends_on_data():
    result = transform("infer", "g (float[n] x) => (int64[?,found] y) { y = NonZero(x) }")
    assert shapes(result.graph.output) == {"y": [1, "found"]}


def test_stale_value_info_is_replaced():
    model = "g (float[n] x) => (float[n] y) <int32[7] t> { t = Neg(x)  y = Neg(t) }"
    [info] = transform("infer", model).graph.value_info
    assert (info.type.tensor_type.elem_type, shapes([info])) == (
        onnx.TensorProto.FLOAT,
        {"t": ["n"]},
    )


def test_a_contradiction_is_a_finding_and_the_file_is_written():
    model = "g (float[2] a, float[3] b) => (float[?] y) { [sum] y = Add(a, b) }"
    report = run_json("infer", write(model), "out.onnx", status=1)
    assert [finding["node"] for finding in report["findings"]] == ["sum"]
    assert len(onnx.load("out.onnx").graph.node) == 1


@pytest.mark.parametrize(
    "text",
    [
        "x:1,3,8,6",
        "x:[1,3,8,6]",
        "x:1x3x8x6",
        "1,3,8,6",
        "1x3x8x6",
        "[1, 3, 8, 6]",
        "x=(1, 3, 8, 6)",
        "x[1,3,8,6]",
        " 'x': 1, 3, 8, 6 ",
        "1 3 8 6",
    ],
)
def test_spellings_of_a_shape(text):
    result = transform("convert", NET, "--input-shape", text)
    assert shapes(result.graph.input) == {"x": [1, 3, 8, 6]}
    assert shapes(result.graph.output) == {"y": [1, 48]}


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("x:N,3,H,W", ["N", 3, "H", "W"]),
        ("Nx3xHxW", ["N", 3, "H", "W"]),
        ("x:max_batchx3x8x6", ["max_batch", 3, 8, 6]),
        ("x:-1,3,?,6", ["batch", 3, "height", 6]),
    ],
)
def test_dynamic_sizes_in_a_shape(text, want):
    assert shapes(transform("convert", NET, "--input-shape", text).graph.input) == {"x": want}


@pytest.mark.parametrize(
    "texts",
    [
        ["a:0:2,5", "mask:2,5"],
        ["'a:0':2x5,mask:2x5"],
        ["a:0:2,5 mask:2,5"],
        ["mask:2,5,a:0:2,5"],
        ["a:0[2,5],mask[2,5]"],
        ["a:0:[2,5];mask:[2,5]"],
    ],
)
def test_several_inputs(texts):
    result = transform(
        "convert", TWO, *(word for text in texts for word in ("--input-shape", text))
    )
    assert shapes([*result.graph.input, *result.graph.output]) == {
        "a:0": [2, 5],
        "mask": [2, 5],
        "y": [2, 5],
    }


def test_another_static_size_leaves_no_stale_declaration():
    model = "g (float[1,4] x) => (float[1,4] y) <float[1,4] t> { t = Neg(x)  y = Neg(t) }"
    result = transform("convert", model, "--input-shape", "batch,4")
    assert shapes(result.graph.output) == {"y": ["batch", 4]}
    assert shapes(result.graph.value_info)["t"][0] != 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "masks:2,5",
            "no input is called 'masks'; the inputs are 'a:0', 'mask'; did you mean 'mask'?",
        ),
        ("2,5", "needs an input's name"),
        ("mask:2,5,1", "it has rank 2"),
        ("mask:2,1.5", "'1.5' is not a size"),
        ("mask:2,,5", "'' is not a size"),
        ("mask:2,99999999999999999999", "is not a size"),
        ("mask:[2,5", "not closed"),
        ("mask:", "no sizes"),
        ("mask:2,5 mask:2,6", "twice"),
    ],
)
def test_a_bad_shape_is_explained(text, message):
    assert message in run("infer", write(TWO), "out.onnx", "--input-shape", text, status=2).stderr


def test_a_size_that_may_be_empty():
    model = parse("g (float[n] x) => (float[?] y) { y = Slice(x, a, b) }", 17, {"a": [0], "b": [1]})
    assert shapes(transform("infer", model).graph.output) == {"y": [1]}
    assert shapes(transform("infer", model, "--may-be-empty", "n").graph.output) == {
        "y": ["min(n, 1)"]
    }
    assert (
        "no input has a dimension"
        in run("info", write(model), "--may-be-empty", "k", status=2).stderr
    )


def test_equal_names_may_be_distinct():
    model = "g (float[n] a, float[n] b) => (float[?] y) { y = Concat<axis=0>(a, b) }"
    assert shapes(transform("infer", model).graph.output) == {"y": ["2*n"]}
    assert shapes(transform("infer", model, "--distinct-dim-names").graph.output) != {"y": ["2*n"]}


def list_loop(item, new_axis):
    return f"""g (float[n,4] x) => (y) <bool yes = {{1}}, int64 zero = {{0}}> {{
        sizes = Shape(x)  turns = Gather(sizes, zero)  empty = SequenceEmpty()
        items = Loop(turns, yes, empty) <body = turn (int64 i, bool go, seq(float) so_far)
            => (bool more, seq(float) longer) {{
                more = Identity(go)  {item}  longer = SequenceInsert(so_far, item)
            }}>
        y = ConcatFromSequence<axis=0, new_axis={new_axis}>(items)
    }}"""


@pytest.mark.parametrize(("new_axis", "want"), [(0, ["4*n"]), (1, ["n", 4])])
def test_a_list_built_in_a_loop(new_axis, want):
    result = transform("infer", list_loop("item = Gather(x, i)", new_axis))
    assert shapes(result.graph.output) == {"y": want}


def test_items_whose_size_differs_from_turn_to_turn():
    item = "row = Gather(x, i)  kept = Cast<to=9>(row)  item = Compress(row, kept)"
    [size] = shapes(transform("infer", list_loop(item, 0)).graph.output)["y"]
    assert size.isidentifier() and size != "n"


def test_a_chain_of_broadcasts_over_sizes_that_may_be_empty_stays_small():
    model = "g (float[n] a, float[m] b) => (y) { t = Add(a, b)  u = Mul(t, a)  y = Sub(b, u) }"
    graph = transform("infer", model, "--may-be-empty", "n,m").graph
    assert shapes(graph.output)["y"] == shapes(graph.value_info)["t"]
