"""Model, Graph, Node and Tensor."""

import copy
import gc
import pickle
import threading

import ml_dtypes
import numpy as np
import onnx
import onnx.inliner
import pytest

import onnxsurg
from onnxsurg import DType, Model, Type
from support import assert_equivalent, evaluate, op_types, parse

CHAIN = """
g (float[N,2] x) => (float[N,2] y) <float[2] w = {1, 2}> {
    a = Identity(x)
    b = Identity(a)
    c = Add(b, w)
    y = Softmax(c)
}"""


@pytest.fixture
def model():
    return onnxsurg.load(parse(CHAIN))


def test_a_model_from_nothing_runs():
    model = Model(opset=17)
    graph = model.graph
    x = graph.add_input("x", np.float32, ["N", 2])
    branch = graph.add_node("If", [graph.add_input("flag", "bool", [])])
    for attribute, op in (("then_branch", "Mul"), ("else_branch", "Sub")):
        body = branch.add_subgraph(attribute)
        body.add_output(body.add_node(op, [x, [2.0, 3.0]]).output)
    graph.add_output(graph.add_node("Cast", [branch.output], to=DType.INT32).output, "y")

    onnx.checker.check_model(model.to_proto(), full_check=True)
    assert model.outputs["y"].type == Type("int32", ["N", 2])
    assert [graph.owner for graph in branch.subgraphs] == [branch, branch]
    for flag, expected in ((True, [[2, 3]]), (False, [[-1, -2]])):
        feed = {"x": np.ones((1, 2), "f"), "flag": np.array(flag)}
        assert evaluate(model.to_proto(), feed)["y"].tolist() == expected


def test_a_function_from_nothing_runs():
    model = Model(opset=17)
    function = model.add_function("local", "Scale")
    function.defaults["slope"] = 0.5
    slope = onnxsurg.Reference("slope", onnxsurg.AttributeKind.FLOAT)
    leaky = function.add_node("LeakyRelu", [function.add_input("x")], alpha=slope)
    function.outputs.append(function.add_node("Add", [leaky.output, 1.0]).output)
    model.graph.add_input("x", "float", [1])
    call = model.graph.add_node("Scale", ["x"], ["y"], domain="local", slope=0.25)
    model.graph.add_output("y")

    assert (call.callee, leaky.attributes["alpha"]) == (function, slope)
    assert (function.domain, function.op, dict(function.defaults)) == (
        "local",
        "Scale",
        {"slope": 0.5},
    )
    assert evaluate(model.to_proto(), {"x": np.array([-8], "f")})["y"].tolist() == [-1]


TWO_FUNCTIONS = """<ir_version: 10, opset_import: ["": 17, "local": 1]>
g (float[1] x) => (float[1] y) { t = local.Inner(x)  y = local.Outer(t) }
<domain: "local", opset_import: ["": 17]> Inner (a) => (b) { b = Add(a, a) }
<domain: "local", opset_import: ["": 17, "local": 1]>
Outer (a) => (b) { c = local.Inner(a)  b = Neg(c) }"""


@pytest.mark.parametrize("field", ["name", "op", "domain", "overload"])
def test_the_calls_of_a_renamed_function_follow(field):
    model = Model.from_text(TWO_FUNCTIONS)
    inner = model.functions[0]
    calls = [node for node in model.nodes if node.op == "Inner"]
    setattr(inner, field, "other")

    assert getattr(inner, field) == "other"
    assert [(call.op, call.callee) for call in calls] == [(inner.name, inner)] * 2
    onnx.checker.check_model(model.to_proto())
    # onnxruntime does not find an overload that another function calls.
    inlined = onnx.inliner.inline_local_functions(model.to_proto())
    assert evaluate(inlined, {"x": np.array([3], "f")})["y"].tolist() == [-12]


def test_a_function_cannot_take_the_name_of_another():
    model = Model.from_text(TWO_FUNCTIONS)
    with pytest.raises(onnxsurg.GraphError, match="already has a function 'Outer'"):
        model.functions[0].name = "Outer"
    assert model.to_proto() == Model.from_text(TWO_FUNCTIONS).to_proto()


def test_an_overload_picks_the_function():
    model = Model.from_text(TWO_FUNCTIONS)
    outer = model.functions[1]
    outer.overload = "negated"
    outer.name = "Inner"
    model.graph.nodes[0].overload = "negated"
    assert model.graph.nodes[0].callee == outer
    assert onnxsurg.run(model, {"x": np.array([3], "f")})["y"].tolist() == [12]


def test_nodes_can_be_removed_and_added_during_a_loop(model):
    seen = []
    for node in model.graph.nodes:
        seen.append(node.op)
        for doomed in [other for other in model.nodes if other.op == "Identity"]:
            doomed.output.replace_uses(doomed.inputs[0])
            doomed.remove()
        model.graph.add_node("Neg", ["x"])
    assert seen == ["Identity", "Add", "Softmax"]
    assert model.prune() == 3
    assert_equivalent(CHAIN, model.to_proto())


def test_lookup_by_name_and_position(model):
    graph = model.graph
    assert graph.nodes[-1] == model.nodes["y"] == model.tensor("y").producer
    assert [use.position for use in graph.initializers["w"].uses] == [1]
    assert graph.inputs["x"].consumers == [graph.nodes[0]]
    assert ("w" in graph.initializers, "x" in graph.initializers) == (True, False)
    assert (model.tensor("c").shape, model.tensor("c").dtype) == (("N", 2), DType.FLOAT)
    with pytest.raises(KeyError, match="did you mean 'y'"):
        graph.outputs["yy"]
    with pytest.raises(IndexError):
        graph.nodes[4]


def test_reprs(model):
    node = model.node("c")
    assert repr(model) == "<Model (x: float[N,2]) => (y: float[N,2]), opset 17, 4 nodes>"
    assert repr(node) == "<Node c = Add(b, w)>"
    assert repr(node.inputs) == "[<Tensor 'b'>, <Tensor 'w' float[2]>]"
    model.close()
    assert (repr(model), repr(node)) == ("<Model (closed)>", "<Node (removed)>")


@pytest.mark.filterwarnings("ignore::onnxsurg.FindingWarning")
def test_attributes_are_a_mapping_of_every_kind(model):
    values = {
        "i": -(2**63),
        "f": 0.5,
        "s": "naïve\0text",
        "ints": [1, 2],
        "floats": [1.0, 2.5],
        "strings": ["a", ""],
        "empty": [],
        "type": Type.sequence(Type.map("string", Type("int64", [None]))),
        "types": [Type.optional(Type("float"))],
        "sparse": onnxsurg.SparseTensor(onnx.SparseTensorProto(dims=[3]).SerializeToString()),
    }
    model.node("y").attributes.update(values, tensors=[np.arange(3)])
    attributes = onnxsurg.load(model.to_bytes()).node("y").attributes

    assert attributes.pop("tensors")[0].tolist() == [0, 1, 2]
    assert dict(attributes) == values
    assert ("axis" in attributes, attributes.effective("axis")) == (False, -1)
    attributes["f"] = 2
    assert attributes.kind("f") == onnxsurg.AttributeKind.FLOAT
    with pytest.raises(ValueError, match="out of range"):
        attributes["i"] = 2**63


@pytest.mark.parametrize(
    "values",
    [
        np.arange(6, dtype=">i4").reshape(2, 3).T,
        np.float16(1.5),
        np.zeros((0, 3), bool),
        np.array([1 + 2j], np.complex64),
        np.array([["a", "ü\0z"]], object),
        np.array([1.5, -2], ml_dtypes.bfloat16),
        np.array([-8, 7, 1], ml_dtypes.int4),
        np.array([0.5, 6], ml_dtypes.float4_e2m1fn),
        np.array([448], ml_dtypes.float8_e4m3fn),
    ],
    ids=lambda values: str(values.dtype),
)
def test_constants_come_back_as_they_went_in(model, values):
    model.tensor("w").value = values
    for result in (
        onnx.numpy_helper.to_array(model.to_proto().graph.initializer[0]),
        onnxsurg.load(model.to_bytes()).tensor("w").value,
    ):
        assert (result.dtype.name, result.shape) == (values.dtype.name, values.shape)
        assert result.tolist() == values.tolist()


def test_an_array_is_read_only_and_outlives_its_model():
    model = onnxsurg.load(parse("g () => (float[9999] w) {}", weights={"w": np.ones(9999, "f")}))
    part = model.tensor("w").value[5:]
    model.close()
    gc.collect()
    clutter = [np.full(9999, 7, "f") for _ in range(20)]
    assert part.sum() == 9994 != clutter[0].sum()
    with pytest.raises(ValueError, match="WRITEABLE"):
        part.flags.writeable = True


def test_stale_and_foreign_handles_raise(model):
    other = copy.deepcopy(model)
    node = model.graph.add_node("Neg", ["x"])
    attributes, output = node.attributes, node.output
    with pytest.raises(onnxsurg.HandleError, match="another model"):
        node.inputs[0] = other.inputs[0]
    with pytest.raises(TypeError):
        node.inputs[0] = node

    node.remove()
    for use in (lambda: node.op, lambda: output.uses, lambda: dict(attributes)):
        with pytest.raises(onnxsurg.HandleError, match="removed"):
            use()

    kept = other.node("y")
    del other
    gc.collect()
    assert kept.op == "Softmax"
    kept.model.close()
    with pytest.raises(onnxsurg.HandleError, match="closed"):
        kept.remove()


def test_a_refused_attribute_leaves_no_node(model):
    with pytest.raises(TypeError):
        model.graph.add_node("Neg", ["x"], bad=object())
    assert len(model.nodes) == 4


def test_properties_survive_pickling(model):
    model.doc, model.producer_name, model.producer_version = "about", "maker", "2"
    model.domain, model.version, model.ir_version = "com.example", 3, 10
    model.metadata["key"] = "value"
    model.node("y").metadata["k"] = "v"
    model.tensor("x").name = "not UTF-8: \udcff"
    model.opsets["custom"] = 2

    again = pickle.loads(pickle.dumps(model))
    assert (again.doc, again.producer_name, again.producer_version) == ("about", "maker", "2")
    assert (again.domain, again.version, again.ir_version) == ("com.example", 3, 10)
    assert (dict(again.metadata), dict(again.node("y").metadata)) == ({"key": "value"}, {"k": "v"})
    assert again.inputs[0].name == "not UTF-8: \udcff"
    assert dict(again.opsets) == {"": 17, "custom": 2}


def test_ports_and_order(model):
    graph = model.graph
    graph.add_output("c")
    graph.outputs.move("c", 0)
    graph.outputs["y"] = "b"
    model.node("a").move()
    assert [tensor.name for tensor in graph.outputs] == ["c", "b"]
    assert graph.last_node == model.node("a")
    del graph.outputs[0]
    model.prune()
    assert op_types(model.to_proto()) == ["Identity", "Identity"]


def test_threads_may_share_a_model(model):
    def work():
        for _ in range(50):
            model.graph.add_node("Neg", ["x"])
            model.to_bytes()

    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    model.validate()
    assert len(model.nodes) == 154


def test_assumptions_change_what_is_inferred():
    text = "g (float[n] a, float[n] b) => (float[?] y) { y = Concat<axis = 0>(a, b) }"
    model = onnxsurg.load(parse(text))
    assert model.tensor("y").shape == ("2*n",)
    model.assume(distinct_dim_names=True)
    assert model.tensor("y").shape != ("2*n",)
    model.assume(distinct_dim_names=False)
    assert model.tensor("y").shape == ("2*n",)


def test_a_size_from_a_shape_rule_knows_its_node():
    model = Model()
    model.opsets["my.ops"] = 1
    x = model.graph.add_input("x", "float32", [9])
    pick = model.graph.add_node("Pick", [x], domain="my.ops")
    negated = model.graph.add_node("Neg", [pick.output]).output

    def rule(call):
        call.set_output(0, call.dtype(0), [call.data_dependent(0, 0), 2])

    onnxsurg.register_shape_rule(model, "my.ops", "Pick", rule)
    assert (negated.dim_origin(0), negated.dim_origin(1)) == (pick, None)


def test_parameters_and_lists_of_subgraphs_are_saved():
    model = Model()
    function = model.add_function("my.ops", "Choose")
    function.add_parameter("which")
    first, second = function.add_node("Switch", [], domain="my.ops").add_subgraphs("cases", 2)
    first.name, second.name = "one", "two"

    saved = model.to_proto().functions[0]
    assert saved.attribute == ["which"]
    assert [graph.name for graph in saved.node[0].attribute[0].graphs] == ["one", "two"]
