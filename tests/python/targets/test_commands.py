"""`check` and `fix` as a user runs them."""

from pathlib import Path

import numpy as np
import onnx
import pytest

from support import assert_equivalent, evaluate, op_types, run, run_json, transform, write
from support.command import findings_of
from support.rule_cases import build

MERGED_BIASES = "\n".join(
    f"[conv{i}] y{i} = Conv(float_1x1x3x3, w_2x1x1x1, bias{i})  bias{i} = Identity(w_2)"
    for i in range(5)
)


def sorted_model(text, opset=17):
    return transform("convert", build(text, opset))


def rules(findings):
    return [finding["rule"] for finding in findings]


def test_repeats_of_one_cause_are_grouped_and_end_in_the_command_to_run():
    shown = run("check", write(sorted_model(MERGED_BIASES)), "--target", "trt8.4", status=1).stdout
    assert shown.count("error[conv-bias-not-constant]: TensorRT 8.4 needs the bias of Conv") == 1
    assert "cause  bias0 comes from Identity(w_2)" in shown
    assert "and 2 more" in shown
    assert "onnxsurg fix in.onnx fixed.onnx --target trt8.4" in shown


def test_json_has_a_finding_for_each_node():
    findings = findings_of("check", write(sorted_model(MERGED_BIASES)), "--target", "trt8.4")
    assert [(each["node"], each["op"]) for each in findings] == [
        (f"conv{i}", "Conv") for i in range(5)
    ]


@pytest.mark.parametrize(
    ("target", "status"),
    [("trt8.4.3.1", 1), ("TensorRT-8.2", 1), ("trt8.5", 0), ("trt8", 0), ("onnxruntime 1.18", 0)],
)
def test_targets_as_people_spell_them(target, status):
    options = ("--target", target, "--ignore", "conv-kernel-shape-unset")
    run("check", write(sorted_model(MERGED_BIASES)), *options, status=status)


@pytest.mark.parametrize("target", ["", "tvm", "onnx2"])
def test_unknown_target_lists_the_known_ones_and_writes_nothing(target):
    done = run("fix", write(build("y = Relu(float_2)", 17)), "out.onnx", "-t", target, status=2)
    assert "ort, " in done.stderr
    assert not Path("out.onnx").exists()


def test_warnings_count_only_when_strict():
    model = write(build("y = Neg(int64_2)", 17))
    run("check", model, "--target", "trt8.6")
    run("check", model, "--target", "trt8.6", "--strict", status=1)


@pytest.mark.parametrize("target", ["onnx", "ort", "trt10"])
def test_plugin_is_taken_on_trust(target):
    model = write(build("main (float[2] x) => (float[2] y) { y = Sparkle(x) }", 17))
    run("check", model, "--target", target, status=1)
    run("check", model, "--target", target, "--plugin", "Other,Sparkle")


def test_data_dependent_size_is_traced_to_its_source():
    text = """m = Greater(float_5, $0.)  [pick] i = NonZero(m)
              [first] t = Transpose(i)  y = GatherND(float_5, t)"""
    (finding,) = findings_of("check", write(build(text, 17)), "--target", "trt10")
    assert (finding["rule"], finding["node"]) == ("data-dependent-shape", "pick")
    assert "2 nodes, from first on" in finding["cause"]
    assert "the output y" in finding["cause"]


def test_branch_that_tensorrt_never_parses_is_not_checked():
    text = """y = If(%s) <then_branch = t () => (float a) { a = Det(float_2x2) },
                          else_branch = e () => (float b) { b = Neg(float_) }>"""
    run("check", write(build(text % "$bool(0)", 17)), "--target", "trt10")
    run("check", write(build(text % "$bool(1)", 17)), "--target", "trt10", status=1)


def test_fault_that_depends_on_the_arguments_of_a_function_is_found():
    text = """<ir_version: 8, opset_import: ["": 17, "local": 1]>
        main (int32[2] x) => (int32[2] y) { [call] y = local.Positive(x) }
        <domain: "local", opset_import: ["": 17]> Positive (a) => (b) { b = Relu(a) }"""
    model = build(text, 17)
    assert rules(findings_of("check", write(model), "--target", "trt10")) == ["activation-int32"]
    assert_equivalent(model, transform("fix", model, "--target", "trt10"))


def test_one_repair_may_call_for_many_more():
    steps = "".join(f"v{i + 1} = Add(v{i}, $int32(1))\n" for i in range(100))
    model = build(f"main (bool[3] x) => (int64[3] v100) {{ v0 = CumSum(x, $0) {steps} }}", 17)
    fixed = transform("fix", model, "--target", "ort")
    assert evaluate(fixed, {"x": np.array([True, False, True])})["v100"].tolist() == [101, 101, 102]


def test_repair_whose_work_is_refused_too_is_not_used():
    # As gathers it would have nine dimensions.
    text = 'y = Resize<mode = "cubic", axes = [6, 7]>(float_1x1x1x1x1x1x4x4, "", $[2.,2.])'
    fixed = transform("fix", build(text, 18), "--target", "trt8.4", status=1)
    assert op_types(fixed) == ["Resize"]


def test_opt_in_repair_runs_only_when_named():
    text = """q = QuantizeLinear(float_64, $0.01, $uint8(77))
              y = DequantizeLinear(q, $0.01, $uint8(77))"""
    model = build(text, 17)
    kept = transform("fix", model, "--target", "trt10", status=1)
    assert op_types(kept) == op_types(model)
    fixed = transform("fix", model, "--target", "trt10", "--enable", "quantization_in_float")
    assert_equivalent(model, fixed, tolerance=0)


def test_misspelt_repair_gets_a_suggestion():
    model = write(build("y = Relu(float_2)", 17))
    assert "widen_types" in run("fix", model, "out.onnx", "--skip", "widen_type", status=2).stderr


def test_changes_of_stamps_and_declarations_are_listed():
    text = """<ir_version: 10, opset_import: ["": 21]>
        main (bool[2] x) => (bool[2] y) { y = CumSum(x, $0) }"""
    changes = run_json("fix", write(build(text, 21)), "out.onnx", "--target", "ort1.16")["changes"]
    told = " ".join(change["message"] for change in changes)
    assert "declared as int64[2], not bool[2]" in told
    assert "IR version 10 becomes 9" in told
    assert onnx.load("out.onnx").opset_import[0].version == 19


def test_a_node_without_an_op_is_told_in_plain_words():
    model = build("y = Relu(float_2)", 17)
    model.graph.node[0].op_type = ""
    assert "has no such op" in run("check", write(model), status=1).stdout
