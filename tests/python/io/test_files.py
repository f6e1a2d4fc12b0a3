import io
import json
import os
import pickle
import struct
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from support import assert_equivalent, evaluate, parse, run, transform, write
from support.command import COMMAND
from support.odd_models import ODD_MODELS, plain, wire_field


def converted_bytes(data: bytes) -> onnx.ModelProto:
    Path("in.onnx").write_bytes(data)
    return transform("convert", Path("in.onnx"))


@pytest.mark.parametrize("make", ODD_MODELS)
def test_round_trip_loses_nothing(make):
    assert transform("convert", make()).SerializeToString() == make().SerializeToString()


def test_packed_and_unpacked_fields_both_read():
    floats = b"".join(b"\x25" + struct.pack("<f", value) for value in range(300))
    packed_dims = wire_field(1, b"\xac\x02")
    tensor = packed_dims + b"\x10\x01" + wire_field(8, b"v") + floats
    attribute = wire_field(1, b"perm") + wire_field(8, b"\x01\x00")
    node = wire_field(1, b"x") + wire_field(2, b"t") + wire_field(4, b"Transpose")
    more = wire_field(5, tensor) + wire_field(1, node + wire_field(5, attribute))
    graph = converted_bytes(plain().SerializeToString() + wire_field(7, more)).graph
    assert numpy_helper.to_array(graph.initializer[1]).tolist() == list(range(300))
    assert graph.node[1].attribute[0] == helper.make_attribute("perm", [1, 0])


@pytest.mark.parametrize("in_node", [False, True])
@pytest.mark.parametrize(
    ("tag", "is_read"),
    [("f8fbf7f710", True), ("8000", False), ("8080808010", False), ("f88780808000", False)],
    ids=["past 32 bits", "padded zero", "zero in 32 bits", "six bytes"],
)
def test_odd_tags_are_read_as_onnxruntime_reads_them(tag, is_read, in_node):
    field = bytes.fromhex(tag) + b"\x01"
    node = helper.make_node("Neg", ["x"], ["n"]).SerializeToString()
    more = wire_field(7, wire_field(1, node + field)) if in_node else field
    Path("in.onnx").write_bytes(plain().SerializeToString() + more)
    run("convert", "in.onnx", "out.onnx", status=0 if is_read else 2)
    if is_read:
        assert field in Path("out.onnx").read_bytes()


def test_a_damaged_sparse_initializer_is_refused():
    cut_off = wire_field(7, wire_field(15, b"\x0a\x05ab"))
    Path("in.onnx").write_bytes(plain().SerializeToString() + cut_off)
    assert "sparse initializer" in run("convert", "in.onnx", "out.onnx", status=2).stderr


def test_elements_in_pieces_are_joined():
    half = wire_field(4, np.arange(300, dtype="<f4").tobytes())
    tensor = b"\x08\xd8\x04\x10\x01" + half + wire_field(8, b"v") + half
    model = converted_bytes(plain().SerializeToString() + wire_field(7, wire_field(5, tensor)))
    assert numpy_helper.to_array(model.graph.initializer[1]).tolist() == 2 * list(range(300))


def test_unsorted_nodes_are_saved_in_order():
    unsorted = """g (bool c, float[2] x) => (float[2] y) {
        y = If(c) <then_branch = t () => (float[2] z) { z = Neg(a) },
                   else_branch = e () => (float[2] z) { z = Abs(a) }>
        a = Relu(x)
    }"""
    model = transform("convert", unsorted)
    onnx.checker.check_model(model)
    assert evaluate(model, {"c": np.array(True), "x": np.float32([-1, 2])})["y"].tolist() == [0, -2]


def test_a_name_assigned_twice_keeps_both_meanings():
    twice = "g (float[1] x) => (float[1] y) { y = Neg(x) t = Add(y, y) y = Mul(t, y) }"
    model = transform("convert", twice)
    onnx.checker.check_model(model)
    assert evaluate(model, {"x": np.float32([3])})["y"].tolist() == [18]


def test_an_undefined_input_stays_undefined():
    model = parse("g (float[1] x) => (float[1] y) { y = Add(x, missing) }")
    assert transform("convert", model) == model


def test_old_ir_lists_weights_as_inputs():
    text = "g (float[1] x) => (float[1] y) <float[1] w = {2}> { y = Add(x, w) }"
    model = transform("convert", parse(text, opset=8, ir_version=3))
    onnx.checker.check_model(model)
    assert (model.ir_version, [value.name for value in model.graph.input]) == (3, ["x", "w"])


def test_old_ir_is_raised_for_a_weight_in_a_subgraph():
    text = """g (bool c, float[1] w = {2}) => (float[1] y) {
        y = If(c) <then_branch = t () => (float[1] z) <float[1] v = {1}> { z = Add(v, w) },
                   else_branch = e () => (float[1] z) { z = Neg(w) }>
    }"""
    model = transform("convert", parse(text, opset=8, ir_version=3))
    onnx.checker.check_model(model)
    assert (model.ir_version, [value.name for value in model.graph.input]) == (4, ["c"])


def test_pipes_at_both_ends():
    data = plain().SerializeToString()
    command = [COMMAND, "convert", "/dev/stdin", "out.onnx"]
    subprocess.run(command, input=data, check=True, capture_output=True)
    assert Path("out.onnx").read_bytes() == data
    command = [COMMAND, "convert", "out.onnx", "/dev/stdout"]
    assert subprocess.run(command, check=True, capture_output=True).stdout.startswith(data)


def test_a_replaced_file_keeps_its_permissions():
    path = write(plain())
    path.chmod(0o600)
    run("convert", path, path)
    assert path.stat().st_mode & 0o777 == 0o600
    assert_equivalent(plain(), path)


def nested(depth: int) -> bytes:
    graph = b""
    for _ in range(depth):
        attribute = wire_field(1, b"body") + wire_field(6, graph)
        graph = wire_field(1, wire_field(4, b"Loop") + wire_field(5, attribute))
    return b"\x08\x08" + wire_field(7, graph)


def test_nesting_up_to_the_limit_loads():
    Path("in.onnx").write_bytes(nested(64))
    run("convert", "in.onnx", "out.onnxtxt")
    run("convert", "out.onnxtxt", "out.onnx")
    assert Path("out.onnx").read_bytes().count(b"Loop") == 64


def checkpoint() -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as contents:
        contents.writestr("model/data.pkl", pickle.dumps({}))
    return archive.getvalue()


def with_weight(**fields) -> bytes:
    model = plain()
    model.graph.initializer.append(TensorProto(name="bad", data_type=TensorProto.FLOAT, **fields))
    return model.SerializeToString()


CYCLE = parse("g (float x) => (float y) { a = Add(x, y) y = Relu(a) }")
WRONG_FILES = {
    "empty": b"",
    "truncated": plain().SerializeToString()[:9000],
    "holds no graph": b"\x08\x08",
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
    "web page": b"\xef\xbb\xbf\r\n<!doctype html>\n<html></html>",
    "starts: Entry not found": b"Entry not found",
    "JSON": b'{"error": "Invalid credentials"}',
    "zip archive": checkpoint(),
    "pickle": pickle.dumps({"w": 1}, protocol=2),
    "safetensors": struct.pack("<Q", 8) + b'{"w":{}}',
    "TensorRT engine": b"ftrt" + bytes(100),
    "not an ONNX model": bytes(100),
    "cannot decode ModelProto": numpy_helper.from_array(np.ones(3), "w").SerializeToString(),
    "cannot decode GraphProto": plain().SerializeToString() + wire_field(7, b"\x1b\x24"),
    "starts no whole protobuf field": plain().SerializeToString() + b"\x7b\x08\x01",
    "bad: it has 12 bytes": with_weight(dims=[4], raw_data=bytes(12)),
    "bad: it has 4000 bytes": with_weight(dims=[4], raw_data=bytes(4000)),
    "2 values of float": with_weight(dims=[1 << 40], float_data=[1, 2]),
    "too large": with_weight(dims=[1 << 40, 1 << 40]),
    "negative dimension": with_weight(dims=[-1]),
    "cycle": CYCLE.SerializeToString(),
    "nested": nested(65),
    "limit of 64": nested(3000),
}


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_file_is_named_for_what_it_is(cause):
    Path("in.onnx").write_bytes(WRONG_FILES[cause])
    Path("out.onnx").write_text("earlier")
    message = run("convert", "in.onnx", "out.onnx", status=2).stderr
    assert "in.onnx" in message and cause in message
    assert Path("out.onnx").read_text() == "earlier"


def test_wrong_paths():
    write(plain())
    assert "is a folder" in run("convert", ".", "out.onnx", status=2).stderr
    assert "No such file" in run("convert", "gone.onnx", "out.onnx", status=2).stderr
    assert "is a folder" in run("convert", "in.onnx", ".", status=2).stderr
    assert "gone/out.onnx" in run("convert", "in.onnx", "gone/out.onnx", status=2).stderr


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_a_model_passes_through_the_standard_streams(name):
    raw = plain().SerializeToString()
    done = subprocess.run(
        [COMMAND, "convert", "-", name, "--json"], input=raw, capture_output=True, check=True
    )
    assert done.stdout == raw
    assert json.loads(done.stderr)["output"] == name
    assert not os.listdir()


@pytest.mark.parametrize("name", ["out.json", "out.TXTPB", "out.pbtxt"])
def test_a_name_that_promises_another_format_is_refused(name):
    assert "not supported" in run("convert", write(plain()), name, status=2).stderr
    assert not Path(name).exists()


@pytest.mark.parametrize("piece", [b"y\n", b"\0", b"<html>", b"\x08\x07\xff"])
def test_a_pipe_is_left_as_soon_as_it_cannot_hold_a_model(piece):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
    with subprocess.Popen([COMMAND, "info", "-"], **pipes) as child, pytest.raises(BrokenPipeError):
        for _ in range(100):
            child.stdin.write(piece * 65536)
    assert child.returncode == 2
