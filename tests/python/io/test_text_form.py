from pathlib import Path

import onnx
import pytest
from onnx import numpy_helper

from support import assert_equivalent, parse, run, transform, write
from support.odd_models import ODD_MODELS, every_element_type, notes_everywhere, plain

HEADER = '<ir_version: 10, opset_import: ["": 21]>\n'


def read(text: str, encoding: str = "utf-8") -> onnx.ModelProto:
    Path("in.txt").write_bytes(text.encode(encoding))
    return transform("convert", Path("in.txt"))


def as_text(model: onnx.ModelProto) -> str:
    run("convert", write(model), "out.onnxtxt")
    return Path("out.onnxtxt").read_text(encoding="utf-8")


def contents(model: onnx.ModelProto) -> list:
    tensors = model.graph.initializer
    return [(t.name, t.data_type, str(numpy_helper.to_array(t).tolist())) for t in tensors]


@pytest.mark.parametrize("make", ODD_MODELS)
def test_text_and_back_loses_nothing(make):
    assert read(as_text(make())).SerializeToString() == make().SerializeToString()


def test_onnx_reads_the_same_elements():
    model = every_element_type()
    del model.graph.initializer[-1]  # Its bytes are not UTF-8, which onnx's syntax cannot say.
    assert contents(parse(as_text(model))) == contents(model)


def test_onnx_takes_the_notes_for_comments():
    model = notes_everywhere()
    model.ClearField("metadata_props")
    theirs = onnx.parser.parse_model(as_text(model))
    assert [node.op_type for node in theirs.graph.node] == ["F", "Add"]
    assert theirs.functions[0].attribute_proto == model.functions[0].attribute_proto


def test_what_onnx_prints_is_read():
    assert_equivalent(plain(), read(onnx.printer.to_text(plain())))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_text_as_windows_saves_it(encoding):
    text = f'# größe\n{HEADER}g (float["größe"] x) => (y) {{\n\ty = Relu(x)  # note\n}}\n'
    assert read(text.replace("\n", "\r\n"), encoding) == read(text)


def test_values_as_people_write_them():
    model = read(f"""{HEADER} g () => () <
        float16[2] h = {{1.5, -2.0}}, int4[3] q = {{-8, 0, 7}}, bool[2] b = {{true, 0}},
        float[3] f = {{.5, +1, 1e-2,}}
    > {{ = Odd <mixed = [1, 2.5]> (h, , q) }}""")
    values = [numpy_helper.to_array(t).astype(float).tolist() for t in model.graph.initializer]
    assert values == [[1.5, -2], [-8, 0, 7], [1, 0], pytest.approx([0.5, 1, 0.01])]
    assert model.graph.node[0].input == ["h", "", "q"]
    assert model.graph.node[0].attribute[0].floats == [1, 2.5]


def test_text_with_external_data():
    run("convert", write(plain()), "m.onnxtxt", "--external-data")
    assert Path("m.onnxtxt").stat().st_size < 1000
    assert_equivalent(plain(), transform("convert", Path("m.onnxtxt")))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("g (flaot[2] x) => (y) {}", "2:4: expected a type, such as float or int64"),
        ("g (x) => (y) {\n  y = Relu(x\n}", "4:1: expected `,` or `)`, but found `}`"),
        ("g (x) => (y) {\n  y = Relu(x)", "3:14: expected `}`, but the text ends"),
        ('g ("é", "x) => (y) {}', "2:9: this string has no closing quote"),
        ("g () => () <int8[1] w = {300}> {}", "2:26: 300 does not fit int8"),
        ("g () => () <float[3] w = {1}> {}", "2:26: the shape needs 3 values, but here are 1"),
        ("g () => () <float16[2] w = {0.5, 1}> {}", "2:28: a whole number is a bit pattern"),
        ("g () => () <float[n] w = {1}> {}", "2:26: a constant needs"),
        ("g () => () <float[9] w = {...}> {}", "2:27: these weights were left out"),
        ("g () => () <float w = {1e99}> {}", "2:24: expected a number that fits a float"),
        ("g () => () { = Op <a = []> () }", "2:25: an empty list needs its kind"),
        ("g () => () { = Op <a = 99999999999999999999> () }", "2:24: expected an integer that"),
        ("g () => () { = Op <a = " * 70, "nested deeper"),
        ("g (" + "seq(" * 70, "nested deeper"),
    ],
)
def test_a_mistake_is_located(body, message):
    Path("in.txt").write_text(HEADER + body, encoding="utf-8")
    said = run("convert", "in.txt", "out.onnx", status=2).stderr
    assert "in.txt:" in said and message in said
