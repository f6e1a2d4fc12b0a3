"""Each check fires where it should and only there, and `fix` does what `check` promised."""

import re

import onnx
import pytest
from scripts.probe.forms import read_forms

from support import ROOT, assert_equivalent, evaluate, random_feed, run_json, write
from support.command import findings_of
from support.rule_cases import read_cases

CASES = read_cases()
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.rule}-{case.target}")

# Their models are too large to run, or draw random numbers.
NOT_RUN = re.compile(r"tensor-(too|very)-large|random-|dropout-(training|not-test)")


def runs(model):
    try:
        evaluate(model, random_feed(model))
    except Exception:
        return False
    return True


def errors(findings):
    return {finding["rule"] for finding in findings if finding["severity"] == "error"}


@each_case
def test_rule_spares_the_sound_model(case):
    findings = findings_of("check", write(case.model(broken=False)), "--target", case.target)
    assert case.rule not in {finding["rule"] for finding in findings}


@each_case
def test_rule_fires_and_fix_does_as_promised(case):
    broken = case.model(broken=True)
    before = findings_of("check", write(broken), "--target", case.target)
    assert {each["fixable"] for each in before if each["rule"] == case.rule} == {case.fixable}

    after = findings_of("fix", "in.onnx", "out.onnx", "--target", case.target)
    assert (case.rule not in {each["rule"] for each in after}) == case.fixable
    assert errors(after) <= errors(before)
    assert findings_of("check", "out.onnx", "--target", case.target) == after
    if NOT_RUN.match(case.rule):
        return

    fixed, sound = onnx.load("out.onnx"), case.model(broken=False)
    if case.fixable:
        onnx.checker.check_model(fixed)
    if case.rule == "output-batch-fixed" and case.fixable:
        assert_equivalent(sound, fixed)  # The broken one runs, but runs the samples together.
    elif runs(broken):
        assert_equivalent(broken, fixed)
    elif case.fixable and not case.target.startswith("trt"):
        assert runs(fixed)
        # There the sound model says what the broken one was meant to compute.
        if sound.graph.input == fixed.graph.input and sound.graph.node and runs(sound):
            assert_equivalent(sound, fixed)


@pytest.mark.parametrize(
    "case", [case for case in CASES if case.target == "ort"], ids=lambda case: case.rule
)
def test_onnxruntime_itself_refuses_what_is_called_an_error(case):
    broken = case.model(broken=True)
    findings = findings_of("check", write(broken), "--target", "ort")
    assert runs(broken) == (not errors(findings))


@pytest.mark.parametrize(
    "rule", ["op-unsupported", "op-not-registered", "data-dependent-shape", "nms-padded"]
)
def test_advice_offers_the_cut_into_stages(rule):
    case = next(case for case in CASES if case.rule == rule)
    findings = findings_of("check", write(case.model(broken=True)), "--target", case.target)
    assert "extract --split-at" in next(each for each in findings if each["rule"] == rule)["advice"]


def test_sparse_initializer_is_refused_by_tensorrt():
    model = next(case for case in CASES if case.rule == "types-mixed").model(broken=False)
    assert run_json("check", write(model), "--target", "trt10")["findings"] == []

    values = model.graph.initializer.pop()
    indices = onnx.helper.make_tensor("", onnx.TensorProto.INT64, [1], [0])
    model.graph.sparse_initializer.append(onnx.helper.make_sparse_tensor(values, indices, [1]))
    assert "weights-sparse" in errors(findings_of("check", write(model), "--target", "trt10"))


def test_every_documented_rule_has_a_case():
    page = (ROOT / "docs/reference/checks.md").read_text(encoding="utf-8")
    page = page.split("## Errors that only a log shows")[0]
    documented = set(re.findall(r"^\| `([a-z0-9-]+)`", page, flags=re.MULTILINE))
    tested_elsewhere = {"weights-sparse", "type-unsupported", "tensor-type-unsupported"}
    tested_elsewhere |= {"loop-unsupported", *(documented & set(read_forms()))}
    assert documented == {case.rule for case in CASES} | tested_elsewhere
