"""What a Python programmer expects of lists, dicts, files and copies."""

import gc
import io
import os
import pickle
import random
import weakref
from pathlib import Path

import numpy as np
import onnx
import pytest

import onnxsurg
from onnxsurg import DType
from support import assert_equivalent, op_types, parse
from support.odd_models import plain

SUM = """g (float[2] a, float[2] b, float[2] c) => (float[2] y, float[2] s, float[2] n) {
    s = Sum(a, b, c)  n = Neg(s)  y = Elu<alpha = 2.0>(n)
}"""


@pytest.fixture
def model():
    return onnxsurg.load(parse(SUM))


def names(tensors):
    return [tensor.name for tensor in tensors]


def test_a_dtype_is_also_numpys():
    assert DType.FLOAT == np.float32 == DType.FLOAT == np.dtype("f4") == DType.FLOAT == "float32"
    for other in (np.float64, "int64", "no type", None, dict, 2):
        assert DType.FLOAT != other  # noqa: SIM300
    assert np.zeros(1, DType.INT32).dtype == np.int32
    assert {1: "found"}[DType.FLOAT] == "found"


@pytest.mark.parametrize(
    "change",
    [
        lambda items: items.reverse(),
        lambda items: items.pop(1),
        lambda items: items.insert(0, items.pop()),
        lambda items: items.remove(items[0]),
        lambda items: items.__delitem__(slice(1, None)),
        lambda items: items.__setitem__(slice(0, 2), items[1::-1]),
        lambda items: items.__iadd__([items.pop(0)]),
        lambda items: items.clear(),
    ],
)
def test_operands_and_ports_change_as_lists_do(model, change):
    for live in (model.node("s").inputs, model.outputs, model.inputs):
        expected = list(live)
        change(expected)
        change(live)
        assert live == expected


def test_a_node_takes_over_the_outputs_of_the_next(model):
    model.outputs = ["y"]
    negation = model.node("n")
    model.node("s").outputs = negation.outputs
    negation.outputs.clear()
    assert model.prune() == 1
    assert op_types(model.to_proto()) == ["Sum", "Elu"]
    assert model.node("y").inputs[0].producer.op == "Sum"


def test_setters(model):
    model.node("y").attributes = {"gamma": 3.0}
    model.node("y").op = "Selu"
    for tensor in model.inputs + model.outputs:
        tensor.dtype, tensor.shape = np.float16, ["N"]
    model.metadata = {"key": "value"}
    model.opset = 13
    again = onnxsurg.load(model.to_bytes())
    assert (again.node("y").attributes.copy(), again.opset) == ({"gamma": 3.0}, 13)
    assert (again.tensor("n").dtype, again.tensor("n").shape) == (np.float16, ("N",))
    assert again.metadata == {"key": "value"}
    with pytest.raises(AttributeError, match="op_type"):
        model.node("y").op_type = "Relu"


def test_what_is_cached_follows_every_edit():
    def walk(model):
        return [
            (
                n.op,
                n.name,
                n.output.name,
                names(n.inputs),
                [(y.name, y.shape, y.dtype) for y in n.outputs],
            )
            for n in model.nodes
        ]

    model = onnxsurg.Model()
    op = model.graph.op
    tensor = model.graph.add_input("x", "float32", ["N", 2])
    for _ in range(40):
        tensor = op.Neg(tensor)
    model.graph.add_output(tensor, "y")
    edits = [
        lambda node, step: setattr(node, "op", "Abs"),
        lambda node, step: setattr(node, "name", f"node{step}"),
        lambda node, step: setattr(node.output, "name", f"tensor{step}"),
        lambda node, step: setattr(model.inputs[0], "shape", [f"size{step}", 2]),
        lambda node, step: node.output.insert_after(op.Identity),
        lambda node, step: node.output.replace_with(op.Sin(node.inputs[0])),
        lambda node, step: onnxsurg.rewrite(model, "rule r match y = Sin(x) emit y = Cos(x)"),
    ]
    rng = random.Random(0)
    for step in range(28):
        edits[step % len(edits)](rng.choice(model.nodes), step)
        assert walk(model) == walk(model.copy())


def test_a_model_is_freed_without_the_garbage_collector():
    gc.disable()
    try:
        model = onnxsurg.load(parse(SUM))
        node = model.graph.nodes[0]
        assert [n.output.shape for n in model.nodes] == [(2,)] * 3
        native = weakref.ref(model._native)
        del model
        node.output.name = "renamed"
        assert names(node.model.outputs) == ["y", node.output.name, "n"] == ["y", "renamed", "n"]
        del node
        assert native() is None
    finally:
        gc.enable()


def test_handles_are_pickled_with_their_model(model):
    again, node, tensor = pickle.loads(pickle.dumps((model, model.node("n"), model.tensor("s"))))
    assert (node, tensor) == (again.node("n"), again.tensor("s"))
    assert node.inputs == [tensor] != model.node("n").inputs


@pytest.mark.parametrize("kind", [io.BytesIO, io.StringIO])
def test_open_files(model, kind):
    file = kind()
    model.save(file)
    file.seek(0)
    assert onnxsurg.load(file).to_bytes() == model.to_bytes()


def save_with_data():
    os.mkdir("a")
    onnx.save(plain(), "a/m.onnx", save_as_external_data=True, location="m.onnx.data")


def test_an_open_file_finds_its_external_data():
    save_with_data()
    with open("a/m.onnx", "rb") as file:
        assert_equivalent(plain(), onnxsurg.load(file).to_proto())


def test_onnx_ir_models_go_in_and_out():
    onnx_ir = pytest.importorskip("onnx_ir")
    save_with_data()
    result = onnxsurg.simplify(onnx_ir.load("a/m.onnx"))
    assert_equivalent(plain(), onnx_ir.to_proto(result))


def test_a_model_is_edited_without_its_weights():
    save_with_data()
    os.rename("a/m.onnx.data", "away")
    model = onnxsurg.load("a/m.onnx", load_external_data=False)
    weight = model.graph.initializers[0]
    assert (weight.dtype, weight.shape) == (np.float32, (64, 64))
    with pytest.raises(onnxsurg.FileError, match="loaded without"):
        _ = weight.value
    weight.name = "renamed"
    model.outputs[0].insert_after(lambda y: model.graph.op.MatMul(y, np.eye(64)))
    saved = pickle.loads(pickle.dumps(model)).save("a/m.onnx", external_data=True)
    assert saved == (["a/m.onnx.1.data"], [])

    onnxsurg.simplify(model).save("a/simple.onnx")
    os.rename("away", "a/m.onnx.data")
    assert_equivalent(plain(), Path("a/m.onnx"))
    assert_equivalent(plain(), Path("a/simple.onnx"))


def test_a_notebook_shows_names_as_text(model):
    model.inputs[0].name = "<b>"
    page = model._repr_html_()
    assert "&lt;b&gt;: float[2]" in page
    assert "Elu 1" in page
