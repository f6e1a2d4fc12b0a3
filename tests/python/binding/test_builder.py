"""graph.op, and the edits that take its results."""

import numpy as np
import onnx
import pytest

import onnxsurg
from onnxsurg import GraphError, Model
from support import evaluate, op_types, parse

pytestmark = pytest.mark.filterwarnings("error::onnxsurg.FindingWarning")

CHAIN = "g (float[N,3] x) => (float[N,3] y) { t = Relu(x)  y = Neg(t) }"
X = np.array([[-1, 0, 2]], np.float32)


def results(model, **feed):
    proto = model.to_proto()
    onnx.checker.check_model(proto, full_check=True)
    return [array.tolist() for array in evaluate(proto, feed or {"x": X}).values()]


@pytest.fixture
def model():
    return onnxsurg.load(parse(CHAIN))


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, np.int32, np.uint8])
@pytest.mark.parametrize("two", [2, 2.0, [2], np.array(2.0), np.int64(2)])
def test_a_constant_takes_the_type_of_the_other_operand(dtype, two):
    graph = Model().graph
    y = graph.op.Mul(two, graph.add_input("x", dtype, [3]))
    assert y.dtype == dtype == y.producer.inputs[0].value.dtype
    assert y.shape == (3,)


def test_a_double_keeps_all_its_digits():
    graph = Model().graph
    assert graph.op.Add(graph.add_input("x", "double", []), 0.1).producer.inputs[1].value == 0.1


@pytest.mark.parametrize("opset", [9, 11, 13, 18, 21])
def test_one_program_builds_in_every_opset(opset):
    model = Model(opset)
    op = model.graph.op
    x = model.graph.add_input("x", "float32", [1, 3])
    total = op.ReduceSum(op.Unsqueeze(op.Clip(x, min=0, max=1), [0]), axes=[0, 2], keepdims=0)
    first, rest = op.Split(x, split=[1, 2], axis=1)
    _, places = op.TopK(rest, [1])
    chosen = op.Where(op.Greater(first, 0), 0, 0.5)
    model.outputs = [op.Cast(total, to=np.int32), places, op.Elu(chosen, alpha=2)]
    assert results(model) == [[1], [[1]], [[0.5]]]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda op: op.Sigmod("t"), "did you mean 'Sigmoid'"),
        (lambda op: op.Gelu("t"), "needs opset 20"),
        (lambda op: op.Add("t"), "has 2 inputs, not 1"),
        (lambda op: op.Add(None, "t"), "needs its input 'A'"),
        (lambda op: op.Softmax("t", dim=1), "no attribute 'dim'.*it has axis"),
        (lambda op: op.Softmax("t", axis="last"), "must be an integer"),
        (lambda op: op.Concat("t", "t"), "needs the attribute 'axis'"),
        (lambda op: op.Add("t", [1, 2]), "Add: "),
        (lambda op: op.Not("t"), "cannot be float"),
        (lambda op: op.Gather("t", 0.5), "cannot hold the constant 0.5"),
        (lambda op: op.Mul("t", 1e300), "cannot hold"),
        (lambda op: op.Relu("t", outputs=["y"]), "already has a tensor named 'y'"),
        (lambda op: op.If(True, then_branch=lambda body: body.op.Add("t", 1)), "else_branch"),
    ],
)
def test_an_invalid_node_is_refused_and_leaves_nothing(model, build, message):
    before = model.to_bytes()
    with pytest.raises(GraphError, match=message):
        build(model.graph.op)
    assert model.to_bytes() == before


def test_functions_build_the_bodies_of_control_flow(model):
    def step(body):
        body.add_input("trip", "int64", [])
        go = body.add_input("go", "bool", [])
        total = body.add_input("total", "float32", ["N", 3])
        return body.op.Identity(go), body.op.Add(total, "t")

    op = model.graph.op
    chosen = op.If(False, then_branch=lambda body: body.op.Neg("x"), else_branch=lambda body: "t")
    model.outputs = [chosen, op.Loop(3, None, "x", body=step)]
    assert results(model) == [[[0, 0, 2]], [[-1, 0, 8]]]


def test_a_function_serves_every_type_and_travels_as_a_proto():
    function = Model().add_function("local", "Half")
    function.add_output(function.op.Div(function.add_input("a"), 2), "b")
    assert function.op == "Half"

    model = Model()
    model.add_function(function.to_proto())
    x = model.graph.add_input("x", "double", [1])
    model.graph.add_output(model.graph.op.Half(x, domain="local"), "y")
    assert results(model, x=np.array([3.0])) == [[1.5]]
    with pytest.raises(GraphError, match="already has a function"):
        model.add_function(function)


def test_a_custom_op_imports_its_domain(model):
    model.graph.op.Plugin("t", domain="com.example", level=3, outputs=["a", "b"])
    assert (model.opsets["com.example"], model.tensor("b").producer.op) == (1, "Plugin")


@pytest.mark.parametrize("name", ["x", "t", "y"])
def test_inserting_several_nodes_that_read_the_tensor(model, name):
    op = model.graph.op
    model.tensor(name).insert_after(lambda t: op.Add(op.Mul(t, 2), t))
    assert [node.op for node in model.nodes] == op_types(model.to_proto())
    assert model.outputs[0].name == "y"
    assert results(model) == [[[0, 0, -6]]]


def test_an_output_takes_the_type_of_what_is_inserted(model):
    model.outputs[0].insert_after(lambda y: model.graph.op.ArgMin(y, axis=1, keepdims=0))
    assert results(model) == [[2]]


def test_a_rule_may_use_the_builder(model):
    rules = onnxsurg.Rules()

    @rules.replace("y = Relu(x)")
    def as_clip(match):
        return match.graph.op.Clip(match["x"], min=0)

    assert op_types(onnxsurg.rewrite(model, rules).to_proto()) == ["Clip", "Neg"]
    assert results(model) == [[[0, 0, -2]]]


def test_saving_warns_of_a_node_that_was_left_invalid(model):
    node = model.graph.add_node("Concat", ["t", "t"])
    with pytest.warns(onnxsurg.FindingWarning, match="needs the attribute 'axis'"):
        model.to_bytes()
    node.attributes["axis"] = 0
    model.to_bytes()


BLOCKS = """g (float[N,3] x) => (float[N,3] y, float[N,3] s1)
<float[3] w1 = {1, 2, 3}, float[3] w2 = {2, 1, 0}, float one = {1}> {
    m1 = Mul(x, w1)  s1 = Add(m1, one)  a = Elu(s1)
    m2 = Mul(a, w2)  s2 = Add(m2, one)  b = Elu(s2)
    m3 = Mul(b, w2)  s3 = Add(m3, one)  y = Elu<alpha = 2.0>(s3)
}"""
BLOCK = "y = Elu<...>(Add(Mul(x, w), 1))"


def test_matches_become_calls_of_shared_functions():
    model = onnxsurg.load(parse(BLOCKS))
    expected = results(model)
    calls = [match.fuse("Block", function=True) for match in onnxsurg.find(model, BLOCK)]
    assert [function.op for function in model.functions] == ["Block", "Block_2"]
    assert [node.op for node in model.graph.nodes] == ["Mul", "Add", "Block", "Block", "Block_2"]
    assert [tensor.name for tensor in calls[1].inputs] == ["a", "w2"]
    assert results(model) == expected


def test_a_match_becomes_a_plugin_that_keeps_its_types():
    model = onnxsurg.load(parse(BLOCKS))
    matches = onnxsurg.find(model, BLOCK)
    node = matches[1].fuse("Block", domain="trt.plugins", scale=2)
    assert repr(node) == "<Node 'Block': b = trt.plugins.Block(a, w2)>"
    assert (dict(node.attributes), str(node.output.type)) == ({"scale": 2}, "float[N,3]")
    assert matches[1].fuse("Again") is None
    onnx.checker.check_model(model.to_proto(), full_check=True)


def test_a_fusion_that_cannot_work_changes_nothing():
    model = onnxsurg.load(parse(BLOCKS))
    before = model.to_bytes()
    with pytest.raises(GraphError, match="its own result 'm1'"):
        model.graph.fuse([model.node("m1"), model.node("a")], "Both")
    with pytest.raises(GraphError, match="also needs 'x'"):
        model.graph.fuse([model.node("m1")], "Scale", ["w1"], function=True)
    assert model.to_bytes() == before
