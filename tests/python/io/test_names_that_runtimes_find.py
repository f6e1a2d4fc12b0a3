from pathlib import Path

import numpy as np
import onnx
import pytest

from support import assert_equivalent, parse, run, write

CHAIN = "g (float[N,4] x) => (float[N,4] y) { t = Relu(x)  y = Neg(t) }"


def annotated(text: str = CHAIN, scale: float = 0.5) -> onnx.ModelProto:
    weights = {"scale": np.float32(scale), "twin": np.float32(scale)}
    model = parse(text, weights={name: np.array(value) for name, value in weights.items()})
    for tensor, parameter in (("t", "scale"), ("y", "twin")):
        note = model.graph.quantization_annotation.add(tensor_name=tensor)
        note.quant_parameter_tensor_names.add(key="SCALE_TENSOR", value=parameter)
    return model


def scales(path: str) -> dict[str, float]:
    graph = onnx.load(path).graph
    values = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    return {
        note.tensor_name: float(values[note.quant_parameter_tensor_names[0].value])
        for note in graph.quantization_annotation
    }


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["simplify"], {"t": 0.5, "y": 0.5}),
        (["edit", "--rename", "t=u", "--rename", "twin=other"], {"u": 0.5, "y": 0.5}),
        (["extract", "--outputs", "t"], {"t": 0.5}),
    ],
)
def test_quantization_annotations_keep_their_parameters(command, expected):
    run(command[0], write(annotated()), "out.onnx", *command[1:])
    assert scales("out.onnx") == expected


def test_merging_keeps_the_annotations_of_both():
    first, second = write(annotated(), "a.onnx"), write(annotated(scale=2), "b.onnx")
    run("merge", first, second, "both.onnx", "--connect", "y=x")
    run("simplify", "both.onnx", "out.onnx", "--only", "dead_nodes")
    made = [node.output[0] for node in onnx.load("out.onnx").graph.node]
    assert scales("out.onnx") == dict(zip(made, [0.5, 0.5, 2, 2]))


@pytest.mark.parametrize(
    "command",
    [
        ["infer", "--input-shape", "x:2,4"],
        ["edit", "--rename-dim", "N=batch"],
        ["convert", "--fp16"],
        ["extract", "--outputs", "y"],
    ],
)
def test_denotations_outlast_a_new_type(command):
    model = parse(CHAIN)
    for value in (*model.graph.input, *model.graph.output):
        value.type.denotation = "TENSOR"
        value.type.tensor_type.shape.dim[0].denotation = "DATA_BATCH"
    run(command[0], write(model), "out.onnx", *command[1:])
    graph = onnx.load("out.onnx").graph
    for value in (*graph.input, *graph.output):
        assert value.type.denotation == "TENSOR"
        assert [dim.denotation for dim in value.type.tensor_type.shape.dim] == ["DATA_BATCH", ""]


def test_the_body_of_a_custom_op_keeps_its_ports_and_weights():
    text = """g (float[4] x) => (float[4] y) <float[1] outer = {2}> {
        t = Mul(x, outer)
        y = custom.Search<body = step (float[4] x) => (float[4] y) <float[1] inner = {2}> {
            y = Mul(x, inner)
        }>(t)
    }"""
    model = parse(text)
    model.opset_import.add(domain="custom", version=1)
    run("simplify", write(model), "out.onnx")
    body = onnx.load("out.onnx").graph.node[-1].attribute[0].g
    names = [item.name for item in (*body.input, *body.output, *body.initializer)]
    assert names == ["x", "y", "inner"]


@pytest.mark.parametrize(
    ("initializer", "node"), [("<float c = {2}>", ""), ("", "c = Constant<value_float=2.0>()")]
)
def test_the_last_constant_of_a_name_serves_all_readers(initializer, node):
    signature = "g (float[4] x) => (float[4] y)"
    last = "c = Constant<value_float=5.0>()"
    twice = parse(f"{signature} {initializer} {{ {node}  h = Mul(x, c)  {last}  y = Add(h, c) }}")
    run("simplify", write(twice), "out.onnx")
    once = parse(f"{signature} {{ {last}  h = Mul(x, c)  y = Add(h, c) }}")
    assert_equivalent(once, Path("out.onnx"))
