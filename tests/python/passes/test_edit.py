import numpy as np
import onnx
import pytest

from support import assert_equivalent, evaluate, op_types, parse, run, transform, write

NET = """
g (float[n,4] x, float[1] gain) => (float[n,4] y) <float[4] bias = {1, 2, 3, 4}, float[n,4] r> {
    [scale] s = Mul(x, gain)
    [act] r = LeakyRelu<alpha = 0.5>(s)
    [shift] y = Add(r, bias)
}"""
X = np.array([[-2, -1, 1, 2]], np.float32)
FEED = {"x": X, "gain": np.array([2], np.float32)}


def edit(model, *options):
    result = transform("edit", model, *options)
    onnx.checker.check_model(result, full_check=True)
    return result


def test_a_backslash_makes_a_separator_part_of_a_name():
    odd = edit(NET, "--rename", r"x=a\=b\,c,gain=d=e,y=f\\,r=g\h")
    assert [value.name for value in odd.graph.input] == ["a=b,c", "d=e"]

    renames = r"a\=b\,c=x,f\\=y,g\h=r"
    out = edit(odd, "--rename", renames, "--freeze-input", r"d\=e=2", "--set-metadata", r"k=a\=b")
    assert evaluate(out, {"x": X})["y"].tolist() == [[-1, 1, 5, 8]]
    assert out.metadata_props[0].value == r"a\=b"


def test_renames_tensors_nodes_and_dimensions():
    out = edit(NET, "--rename", "x=image,y=result,act=leaky", "--rename-dim", "n=batch")
    assert evaluate(out, {"image": X, "gain": FEED["gain"]})["result"].tolist() == [[-1, 1, 5, 8]]
    assert out.graph.node[1].name == "leaky"
    for value in (out.graph.input[0], out.graph.output[0], out.graph.value_info[0]):
        assert value.type.tensor_type.shape.dim[0].dim_param == "batch"


def test_swaps_one_output_for_another():
    out = edit(NET, "--add-output", "s", "--remove-output", "y")
    assert op_types(out) == ["Mul"]
    assert not out.graph.initializer
    assert evaluate(out, FEED)["s"].tolist() == [[-4, -2, 2, 4]]


def test_feeds_an_inner_tensor_and_a_weight():
    out = edit(NET, "--add-input", "r,bias", "--remove-input", "x,gain")
    assert evaluate(out, {"r": X, "bias": X[0]})["y"].tolist() == [[-4, -2, 2, 4]]


@pytest.mark.parametrize("text", ["2", "2.0", "[2]", " 2e0 "])
def test_freezes_an_input(text):
    out = edit(NET, "--freeze-input", f"gain={text}")
    assert evaluate(out, {"x": X})["y"].tolist() == [[-1, 1, 5, 8]]


def test_changes_the_types_of_ports():
    out = edit(NET, "--input-type", "x=int8", "--output-type", "y=float16")
    y = evaluate(out, FEED | {"x": X.astype(np.int8)})["y"]
    assert (y.dtype, y.tolist()) == (np.float16, [[-1, 1, 5, 8]])


def test_sets_an_attribute_in_the_kind_that_the_op_has():
    out = edit(NET, "--set-attribute", "act.alpha=1")
    assert evaluate(out, FEED)["y"].tolist() == [[-3, 0, 5, 8]]


def test_declared_shapes_follow_an_attribute():
    model = """g (float[2,3] x) => (float[2,3] y) <float[2,3] t> {
        [turn] t = Transpose<perm = [0, 1]>(x)  y = Relu(t) }"""
    out = edit(model, "--set-attribute", "turn.perm=1,0")
    assert [dim.dim_value for dim in out.graph.output[0].type.tensor_type.shape.dim] == [3, 2]


def test_bypasses_a_node_that_makes_an_output():
    out = edit(NET, "--bypass", "act,shift")
    assert op_types(out) == ["Mul"]
    assert evaluate(out, FEED)["y"].tolist() == [[-4, -2, 2, 4]]


def test_edits_within_a_subgraph():
    model = """g (float[2] x, bool c) => (float[2] y) {
        y = If(c) <then_branch = a () => (float[2] p) { [drop] n = Neg(x)  p = Relu(n) },
                   else_branch = b () => (float[2] q) { q = Abs(x) }> }"""
    out = edit(model, "--bypass", "drop", "--rename", "x=z")
    assert evaluate(out, {"z": X[0, 1:3], "c": np.array(True)})["y"].tolist() == [0, 1]


def test_strips_and_sets_notes():
    model = parse(NET, ir_version=10)
    model.graph.node[0].doc_string = "File train.py, line 3"
    model.graph.node[0].metadata_props.add(key="stack", value="...")
    out = edit(model, "--strip-docs", "--strip-metadata", "--set-metadata", "by=a=b")
    assert not out.graph.node[0].doc_string
    assert not out.graph.node[0].metadata_props
    assert [(entry.key, entry.value) for entry in out.metadata_props] == [("by", "a=b")]


def test_inlines_functions():
    model = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["": 17, "local": 1]>
        g (float[2] x) => (float[2] y) { y = local.Leaky<slope = 0.25>(x) }
        <domain: "local", opset_import: ["": 17]>
        Leaky <slope> (a) => (b) { b = LeakyRelu<alpha: float = @slope>(a) }""")
    out = edit(model, "--inline-functions")
    assert not out.functions
    assert_equivalent(model, out)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--rename", "x=y"], "'y'"),
        (["--rename", "x"], "no '='"),
        (["--rename-dim", "m=k"], "no dimension is called 'm'"),
        (["--add-output", "gian"], "gain"),
        (["--remove-output", "y"], "only output"),
        (["--remove-input", "gain"], "still read by scale"),
        (["--freeze-input", "gain=1,2"], "1 values are needed"),
        (["--freeze-input", "gain=high"], "'high' is not a value of type float"),
        (["--freeze-input", "x=1"], "shape is dynamic"),
        (["--input-type", "x=float8e5m2"], "no Cast"),
        (["--input-type", "s=int8"], "not an input"),
        (["--set-attribute", "act.alhpa=1"], "alpha"),
    ],
)
def test_a_wrong_edit_is_named_and_nothing_is_written(options, words, tmp_path):
    assert words in run("edit", write(NET), "out.onnx", *options, status=2).stderr
    assert not (tmp_path / "out.onnx").exists()


@pytest.mark.parametrize("option", [["--bypass", "turn"], ["--set-attribute", "turn.perm=0,1"]])
def test_an_edit_that_makes_shapes_clash_is_refused(option):
    model = """g (float[2,3] x, float[3,2] z) => (float[3,2] y) {
        [turn] t = Transpose(x)  y = Add(t, z) }"""
    assert "[2,3]" in run("edit", write(model), "out.onnx", *option, status=2).stderr


def test_a_tensor_cannot_take_the_place_of_a_sequence():
    model = """g (float[2,3] x) => (int64 n) {
        [cut] s = SplitToSequence(x)  n = SequenceLength(s) }"""
    assert "into seq(" in run("edit", write(model), "out.onnx", "--bypass", "cut", status=2).stderr


def test_a_size_that_may_be_zero_stays_so_as_an_input_and_under_a_new_name():
    model = """g (float[4] x) => (bool some) <int64 zero = {0}> {
        found = NonZero(x)  count = Size(found)  some = Greater(count, zero)
    }"""
    cut = edit(model, "--add-input", "found", "--remove-input", "x")
    name = cut.graph.input[0].type.tensor_type.shape.dim[1].dim_param
    for edited in (cut, edit(cut, "--rename-dim", f"{name}=hits")):
        simplified = transform("simplify", edited)
        assert not evaluate(simplified, {"found": np.zeros((1, 0), np.int64)})["some"]


def test_a_frozen_uint64_has_its_whole_range_and_no_sign():
    model = "g (uint64[1] x) => (uint64[1] y) { y = Identity(x) }"
    frozen = edit(model, "--freeze-input", f"x={2**64 - 1}")
    assert evaluate(frozen, {})["y"].tolist() == [2**64 - 1]
    said = run("edit", write(model), "out.onnx", "--freeze-input", "x=-1", status=2).stderr
    assert "'-1' is not a value of type uint64" in said
