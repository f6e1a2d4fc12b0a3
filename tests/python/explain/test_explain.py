"""explain and fix --from-log, on the messages of public reports and of a real onnxruntime."""

import json
import re
import socket
import textwrap
from pathlib import Path

import numpy as np
import onnx
import pytest

from support import assert_equivalent, evaluate, op_types, parse, run, run_json, write
from support.runtime import open_session


def read_reports():
    text = (Path(__file__).parent / "logs.txt").read_text()
    for entry in text.split("\n== ")[1:]:
        address, expected, log = entry.split("\n", 2)
        yield pytest.param(
            log, json.loads(expected), id=address.removeprefix("https://github.com/")
        )


REPORTS = list(read_reports())

SAVED_FORMS = {
    "windows": lambda log: log.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda log: log.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda log: ("\ufeff" + log).encode("utf-16-be"),
    "code page": lambda log: b"C:\\Users\\Ren\xe9> run\r\n" + log.encode(),
    "colour": lambda log: re.sub(r"(?m)^(\S+)(.*)$", "\x1b[1;31m\\1\x1b[0m\\2\x1b[K", log).encode(),
    "in a post": lambda log: (
        f"Hi, I get an Error: see below. It worked with TensorRT 5.1!\n```\n{log}\n```\nThanks"
    ).encode(),
    "curly quotes": lambda log: re.sub(r'"([^"\n]*)"', r"“\1”", log).encode(),
    "prefixed": lambda log: textwrap.indent(log, "build-1  | ").encode(),
    "json lines": lambda log: "\n".join(
        json.dumps({"log": line}) for line in log.splitlines(keepends=True)
    ).encode(),
}

TWO_BIASES = """
g (float[1,1,2,2] x) => (float[1,1,2,2] y) <float[1,1,1,1] w = {2}, float[1] b = {1}> {
    ["copy"] c = Identity (b)
    ["first"] t = Conv (x, w, c)
    ["second"] y = Conv (t, w, c)
}"""

BIAS_ERROR = "The bias tensor is required to be an initializer for the Conv operator."

BIAS_LOG = f"""\
&&&& RUNNING TensorRT.trtexec [TensorRT v8403] # trtexec --onnx=in.onnx
[W] [TRT] onnx2trt_utils.cpp:369: Your ONNX model has been generated with INT64 weights
[E] [TRT] ModelImporter.cpp:773: While parsing node number 2 [Conv -> "y"]:
{BIAS_ERROR}
"""


def explain(log, *arguments, status=1):
    Path("log").write_bytes(log if isinstance(log, bytes) else log.encode())
    return run_json("explain", "log", *arguments, status=status)


def summary(result, *keys, severity="error"):
    findings = [finding for finding in result["findings"] if finding["severity"] == severity]
    return [tuple(finding[key] for key in keys) for finding in findings]


@pytest.mark.parametrize(("log", "expected"), REPORTS)
def test_public_report(log, expected):
    expected = dict(expected)
    result = explain(log)
    errors = [finding for finding in result["findings"] if finding["severity"] == "error"]
    if "unknown" in expected:
        assert not errors
        assert expected.pop("unknown") in result["unknown_error"]
    else:
        assert len(errors) == 1
        assert result["unknown_error"] == ""
    warning = expected.pop("warning", None)
    assert summary(result, "rule", severity="warning") == ([(warning,)] if warning else [])
    said = result | (errors[0] if errors else {})
    assert {key: said[key] for key in expected} == expected

    for form, save in SAVED_FORMS.items():
        again = explain(save(log))
        assert summary(again, "rule", "node", "op") == summary(result, "rule", "node", "op"), form
        assert again["target"] == result["target"], form


@pytest.mark.parametrize("width", [40, 79, 120])
def test_wrapped_lines_give_the_same_rule(width):
    for report in REPORTS:
        log, expected = report.values
        pieces = [
            line[i : i + width] for line in log.split("\n") for i in range(0, len(line), width)
        ]
        if "rule" in expected:
            assert (expected["rule"],) in summary(explain("\n".join(pieces)), "rule"), report.id


@pytest.mark.parametrize(
    ("rule", "graph"),
    [
        (
            "type-not-allowed",
            '(bool[3] x) => (bool[3] y) <int64 a = {0}> { ["n"] y = CumSum (x, a) }',
        ),
        ("types-mixed", '(float[3] x) => (float[3] y) <double a = {2}> { ["n"] y = Mul (x, a) }'),
        ("kernel-missing", '(bool[3] x) => (bool[3] y) { ["n"] y = Where (x, x, x) }'),
        ("declared-type-wrong", '(float[3] x) => (int64[3] y) { ["n"] y = Relu (x) }'),
        (
            "attribute-unknown",
            '(float[3] x) => (float[1] y) { ["n"] y = ReduceSum <axes = [0]> (x) }',
        ),
    ],
)
def test_from_the_error_of_a_real_onnxruntime_to_a_model_that_it_loads(rule, graph):
    model = write(f"g {graph}")
    with pytest.raises(Exception, match="ONNXRuntimeError") as refusal:
        open_session(model)
    assert summary(explain(str(refusal.value)), "rule", "node") == [(rule, "n")]
    assert summary(explain(str(refusal.value), model), "rule", "fixable") == [(rule, True)]
    run("fix", model, "out.onnx", "--from-log", "log")
    open_session(Path("out.onnx"))


@pytest.mark.parametrize(
    ("rule", "node"),
    [
        ("shape-mismatch", "Squeeze (x, one)"),
        ("shape-mismatch", "Concat <axis = 0> (x, w)"),
        ("shape-mismatch", "Softmax <axis = 4> (x)"),
        ("shape-mismatch", "Transpose <perm = [0]> (x)"),
        ("shape-mismatch", "Pad (x, one)"),
        ("dynamic-size-fixed", "Add (x, rows)"),
        ("dynamic-size-fixed", "Concat <axis = 1> (x, rows)"),
        ("index-out-of-range", "Gather (x, nine)"),
    ],
)
def test_what_a_real_onnxruntime_says_of_sizes(rule, node):
    weights = "int64[1] one = {1}, int64 nine = {9}, float[1] w = {1}, float[2,1] rows = {1, 2}"
    model = parse(f'g (float[N,4] x) => (float[] y) <{weights}> {{ ["n"] y = {node} }}')
    with pytest.raises(Exception, match="ONNXRuntimeError") as refusal:
        evaluate(model, {"x": np.zeros((3, 4), np.float32)})
    assert summary(explain(str(refusal.value)), "rule", "node") == [(rule, "n")]


@pytest.mark.parametrize("names", ["x", "x z other"])
def test_what_a_real_onnxruntime_says_of_the_names_of_inputs(names):
    session = open_session(write("g (float[1] x, float[1] z) => (float[1] y) { y = Add (x, z) }"))
    with pytest.raises(Exception, match="input") as refusal:
        session.run(None, {name: np.zeros(1, np.float32) for name in names.split()})
    assert summary(explain(str(refusal.value)), "rule") == [("input-does-not-fit",)]


def test_the_error_of_the_real_checker():
    model = parse('g (float[3] x) => (float[3] y) { ["late"] y = Relu (t) t = Neg (x) }')
    with pytest.raises(onnx.checker.ValidationError) as refusal:
        onnx.checker.check_model(model)
    result = explain(str(refusal.value))
    assert summary(result, "rule", "node", "op") == [("nodes-unsorted", "late", "Relu")]


def test_the_model_gives_every_node_and_first_the_one_in_the_log():
    result = explain(BIAS_LOG, write(TWO_BIASES))
    assert summary(result, "rule", "node", "fixable") == [
        ("conv-bias-not-constant", "second", True),
        ("conv-bias-not-constant", "first", True),
    ]
    assert (result["version"], result["target_assumed"]) == ("8.4.3", False)
    assert ["harmless" in note for note in result["notes"]] == [True]


def test_a_node_number_is_looked_up_in_the_model():
    result = explain(f"In node 2 (importConv): UNSUPPORTED_NODE: {BIAS_ERROR}", write(TWO_BIASES))
    assert summary(result, "node") == [("second",), ("first",)]


def test_blanks_at_the_end_of_a_line_are_not_quoted():
    assert explain(BIAS_ERROR.strip() + " \t \n") == explain(BIAS_ERROR.strip())


def test_the_last_line_alone_gives_a_target_and_says_that_it_is_assumed():
    result = explain(BIAS_ERROR)
    assert summary(result, "rule") == [("conv-bias-not-constant",)]
    assert (result["target"], result["target_assumed"]) == ("trt8.4", True)
    assert "Assumed TensorRT 8.4" in result["notes"][0]
    given = explain(BIAS_ERROR, "--target", "trt8.2")
    assert (given["target"], given["target_assumed"], given["notes"]) == ("trt8.2", False, [])


@pytest.mark.parametrize(
    ("line", "target", "assumed"),
    [
        ("[TensorRT v100300]", "trt10.3.0", False),
        ("[TensorRT v101601]", "trt10.16.1", False),
        ("[TensorRT v9200]", "trt9.2.0", True),
        ("[I] TensorRT version: 8.5.2", "trt8.5.2", False),
        ("TensorRT: starting export with TensorRT 8.6.1...", "trt8.6.1", False),
        ("/opt/TensorRT-7.2.3.4/bin/trtexec", "trt7.2.3.4", True),
        ("/opt/TensorRT-8.2.1/bin/trtexec [TensorRT v8601]", "trt8.6.1", False),
        ("TensorRT version: 99999999999999999999.1", "trt11.2", True),
    ],
)
def test_versions(line, target, assumed):
    result = explain(f"{line}\n[E] [TRT] K exceeds the maximum value allowed (3840)")
    assert (result["target"], result["target_assumed"]) == (target, assumed)


def test_the_errors_of_two_runtimes_stay_apart():
    kernel = "[ONNXRuntimeError] Could not find an implementation for Where(16) node with name 'w'"
    result = explain(f"{kernel}\n{BIAS_LOG}{kernel}")
    assert [(node, text.split()[0]) for node, text in summary(result, "node", "message")] == [
        ("w", "onnxruntime"),
        ("y", "TensorRT"),
    ]
    assert (result["source"], result["version"]) == ("onnxruntime", "")
    assert any("--target trt8.4.3" in note for note in result["notes"])
    assert explain(f"{kernel}\n{BIAS_LOG}", "--target", "trt8.2")["source"] == "tensorrt"


def test_each_log_of_a_post_has_its_own_error_and_version():
    other = "[E] [TRT] In node 3 (importGemm): UNSUPPORTED_NODE: something new"
    result = explain(f"```\n{BIAS_LOG}```\nThen:\n```\n[TensorRT v8601]\n{other}\n```")
    assert summary(result, "rule") == [("conv-bias-not-constant",), ("parser-failed",)]
    assert result["version"] == "8.4.3"


def test_two_versions_are_no_version():
    result = explain(f"TensorRT-8.2.1 or TensorRT-8.4.1, I forget\n{BIAS_ERROR}")
    assert (result["version"], result["target_assumed"]) == ("", True)
    assert summary(result, "message")[0][0].startswith("TensorRT needs")


def test_a_repeat_that_shows_less_is_left_out():
    line = "Could not find any implementation for node"
    result = explain(f"[W] [TRT] {line}\n```\n[E] [TRT] {line}\n```\n{line} {{ForeignNode[a]}}")
    assert [(each["severity"], each["node"]) for each in result["findings"]] == [("error", "a")]


def test_a_fault_of_the_set_up_leads_to_no_command():
    Path("log").write_text("[TensorRT v8501]\nCuda failure: no CUDA-capable device is detected")
    printed = run("explain", "log", status=1).stdout
    assert "No change of the model cures it" in printed
    assert "onnxsurg check" not in printed


def test_a_target_file_brings_its_own_wordings():
    Path("npu.target").write_text(
        'version 1 target npu "My NPU" opset 13 ops Relu clue signature "npuc:"\n'
        'check op-unsupported log "no layer for: %l"'
    )
    result = explain("npuc: no layer for: Erf, my.ops.Swish, Erf", "--target-file", "npu.target")
    assert summary(result, "message") == [("My NPU has no Erf",), ("My NPU has no Swish",)]


def test_a_model_without_the_fault_is_pointed_out():
    result = explain(BIAS_LOG, write("g (float[3] x) => (float[3] y) { y = Relu (x) }"))
    assert summary(result, "rule", "fixable") == [("conv-bias-not-constant", False)]
    assert any("another file" in note for note in result["notes"])


def test_words_of_another_op_give_only_the_kind():
    log = "[E] [TRT] In node 3 (importGemm): UNSUPPORTED_NODE: only the NCHW format is known"
    assert summary(explain(log), "rule", "node", "op", "cause") == [
        ("parser-failed", "#3", "Gemm", f"the log says: {log}")
    ]


def test_the_kind_quotes_the_reason_below_an_invalid_node():
    result = explain("[6] Invalid Node - /Foo\nsomething new\n[E] Failed to parse onnx file")
    assert summary(result, "rule", "node", "cause") == [
        ("parser-failed", "/Foo", "the log says: something new")
    ]


def test_unknown_words_at_a_node_that_check_flags():
    log = BIAS_LOG.replace(BIAS_ERROR, "[8] Assertion failed: something new")
    result = explain(log, write(TWO_BIASES))
    assert result["unknown_error"] == "[8] Assertion failed: something new"
    assert summary(result, "rule", "node")[0] == ("conv-bias-not-constant", "second")


@pytest.mark.parametrize(
    "log",
    [
        "ModuleNotFoundError: No module named 'yaml'",
        "ValueError: Incompatible dimensions for X and Y matrices",
        "error: Plugin not found",
        "error: [5] Assertion failed: count > 0",
        "error: the default must be an initializer",
        "RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling cublasCreate(handle)",
        "ValueError: Message tensorflow.GraphDef exceeds maximum protobuf size of 2GB",
        "pydantic.ValidationError: 1 validation error for Settings",
        "ERROR: Error Code 500: Internal Error",
    ],
)
def test_other_errors_are_called_unknown(log):
    result = explain(log)
    assert (result["findings"], result["unknown_error"]) == ([], log)


@pytest.mark.parametrize(
    "log",
    [
        "",
        "[I] [TRT] No importer registered for op: MyOp. Attempting to import as plugin.\n"
        "[V] [TRT] Running Deconvolution tactics\n"
        "[W] [TRT] Your ONNX model has been generated with INT64 weights\n"
        "&&&& PASSED TensorRT.trtexec [TensorRT v8601]",
    ],
)
def test_a_log_without_an_error(log):
    result = explain(log, status=0)
    assert (result["findings"], result["unknown_error"]) == ([], "")


def test_an_error_among_megabytes_of_noise():
    noise = "[V] [TRT] Registering layer: /model/Deconvolution for ONNX node: Conv_1\n" * 40_000
    assert summary(explain(noise + BIAS_LOG + noise), "rule") == [("conv-bias-not-constant",)]


def test_a_log_past_the_limit_is_refused():
    with open("log", "wb") as file:
        file.truncate(256 * 2**20 + 1)
    assert "limit" in run("explain", "log", status=2).stderr


def test_stdin_may_be_a_pipe_or_a_socket():
    assert (
        "fix MODEL.onnx fixed.onnx --target trt8.4"
        in run("explain", "-", input=BIAS_LOG, status=1).stdout
    )
    writer, reader = socket.socketpair()
    with writer, reader:
        writer.sendall(BIAS_LOG.encode())
        writer.shutdown(socket.SHUT_WR)
        assert run_json("explain", "-", stdin=reader, status=1)["version"] == "8.4.3"


def test_fix_takes_its_target_from_the_log():
    Path("log").write_text(BIAS_LOG)
    run("fix", write(TWO_BIASES), "out.onnx", "--from-log", "log")
    assert op_types(Path("out.onnx")) == ["Conv", "Conv"]
    assert_equivalent(TWO_BIASES, Path("out.onnx"))


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("No module named 'yaml'", "--target"),
        ("We don't have an op for aten::full but it isn't a special case.", "torch"),
    ],
)
def test_fix_refuses_a_log_that_no_runtime_wrote(log, cause):
    Path("log").write_text(log)
    assert cause in run("fix", write(TWO_BIASES), "out.onnx", "--from-log", "log", status=2).stderr
    assert not Path("out.onnx").exists()
