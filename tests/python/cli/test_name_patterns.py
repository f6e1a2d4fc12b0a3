"""A * stands for any text wherever names are listed."""

import onnx
import pytest

import onnxsurg
from support import op_types, parse, run, run_json, transform, write

MODEL = """g (float[batch,past_a] k0, float[batch,past_b] k1) => (float[batch,past_a] y) {
    [drop0] a0 = Identity(k0)  [drop1] a1 = Identity(k1)
    [act] r = Relu(a0)  [sum] s = ReduceSum<keepdims = 0>(a1)  [add] y = Add(r, s) }"""


def names(ports):
    return [port.name for port in ports]


def shapes(ports):
    return [[d.dim_param or d.dim_value for d in p.type.tensor_type.shape.dim] for p in ports]


def test_edits_take_patterns():
    flags = ["--add-output", "a*", "--input-type", "k*=float16"]
    graph = transform("edit", MODEL, *flags).graph
    assert names(graph.output) == ["y", "a0", "a1"]
    assert {port.type.tensor_type.elem_type for port in graph.input} == {onnx.TensorProto.FLOAT16}
    assert "Identity" not in op_types(transform("edit", MODEL, "--bypass", "drop*"))


def test_an_edit_that_fails_at_one_match_changes_nothing():
    model = onnxsurg.load(parse(MODEL))
    before = model.to_bytes()
    with pytest.raises(onnxsurg.GraphError, match="cannot bypass 'sum'"):
        onnxsurg.edit(model, bypass="*")
    assert model.to_bytes() == before


def test_a_pattern_that_matches_nothing_is_an_error():
    assert "'z*'" in run("edit", write(MODEL), "out.onnx", "--add-output", "z*", status=2).stderr


def test_parts_take_patterns():
    assert names(transform("extract", MODEL, "--inputs", "a*").graph.input) == ["a0", "a1"]
    assert names(onnxsurg.extract(parse(MODEL), outputs="a*").graph.output) == ["a0", "a1"]


def test_rewrites_and_precision_take_patterns():
    assert "Identity" in op_types(transform("simplify", MODEL, "--skip", "*identity"))
    assert "Cast" not in op_types(transform("convert", MODEL, "--fp16", "--keep-nodes", "*"))


def test_checks_take_patterns():
    model = write("g (uint16[2] x) => (uint16[2] y) { y = Add(x, x) }")
    assert run_json("check", model, "--target", "trt8.6", status=1)["findings"]
    assert run_json("check", model, "--target", "trt8.6", "--ignore", "*type*")["findings"] == []


def test_a_dimension_is_fixed_by_its_name():
    graph = transform("edit", MODEL, "--dim", "batch=1,past*=0").graph
    assert shapes([*graph.input, *graph.output]) == [[1, 0]] * 3
    message = run("infer", write(MODEL), "out.onnx", "--dim", "bacth=1", status=2).stderr
    assert "did you mean 'batch'" in message
