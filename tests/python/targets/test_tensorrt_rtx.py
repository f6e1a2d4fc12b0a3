"""The checks and repairs for trt11 before a real parser and builder: TensorRT for RTX.

It needs no GPU. No engine is run, so these tests say nothing about values.
"""

import re
from pathlib import Path

import pytest

import onnxsurg
from support import run, write
from support.command import ROOT
from support.rule_cases import read_cases
from support.tensorrt_parser import judge

pytestmark = pytest.mark.tensorrt

TARGET = "trt11"
CHECKS = (ROOT / "docs/reference/checks.md").read_text(encoding="utf-8")
SEEN = re.findall(r"^\| `([\w-]+)` \| error.*sibling: [^|]*\|$", CHECKS, re.MULTILINE)
CASES = [case for case in read_cases() if case.rule in SEEN]

# Repairs whose result this product refuses, for a reason that the tables do not hold.
STILL_REFUSED = {
    "scatternd-reduction": "Unsupported reduction type",  # ScatterElements needs a plugin.
}

# Cases that do not show their rule in this product.
UNSUITABLE = {
    "reducesum-axes-not-constant": "it sees through Identity, though not through Reshape",
    "reduce-axes-not-constant": "it sees through Identity, though not through Reshape",
    "logsumexp-axes-not-constant": "it sees through Identity, though not through Reshape",
    "if-ranks-differ": "the case uses only the size of the If's result, which is the same",
    "attention-cache": "it stops earlier, at the cache's outputs",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_rule_that_is_listed_as_seen_is_refused_explained_and_repaired(case):
    if case.rule in UNSUITABLE:
        pytest.skip(UNSUITABLE[case.rule])
    model = write(case.model(broken=True))
    if case.rule not in {finding.rule for finding in onnxsurg.check(model, TARGET).errors}:
        pytest.skip("this case is about an older release")
    refusal = judge(model)
    assert refusal.outcome != "built"
    explanation = onnxsurg.explain(refusal.log.encode(), model, target=TARGET)
    assert case.rule in {finding.rule for finding in explanation.findings}, refusal.log

    if all(finding.fixable for finding in onnxsurg.check(model, TARGET).errors):
        run("fix", model, "out.onnx", "--target", TARGET)
        verdict = judge(Path("out.onnx"))
        if case.rule in STILL_REFUSED:
            assert STILL_REFUSED[case.rule] in verdict.log
        else:
            assert verdict.outcome == "built", verdict.log


@pytest.mark.parametrize("rule", ["attention-float32", "scatter-reduction-plugin"])
def test_what_this_product_alone_is_known_to_refuse_gets_a_warning(rule):
    case = next(case for case in read_cases() if case.rule == rule)
    model = write(case.model(broken=True))
    explanation = onnxsurg.explain(judge(model).log.encode(), model, target=TARGET)
    assert rule in {finding.rule for finding in explanation.findings}
    run("fix", model, "out.onnx", "--target", TARGET)
    assert (judge(Path("out.onnx")).outcome == "built") == case.fixable


@pytest.mark.parametrize(
    ("name", "builds_before"),
    [
        ("vae_upsample", True),
        ("yolo_head", True),
        ("deta_rank", False),
        ("retinanet_head", True),
        ("parseq_decoder", True),
    ],
)
def test_the_examples_build_after_fix(name, builds_before):
    model = ROOT / "examples" / "models" / f"{name}.onnx"
    assert (judge(model).outcome == "built") == builds_before
    run("fix", model, "out.onnx", "--target", TARGET)
    assert judge(Path("out.onnx")).outcome == "built"


def test_fix_leaves_only_nms_and_the_part_before_it_builds():
    model = ROOT / "examples" / "models" / "deta_proposals.onnx"
    assert "NonZero plugin creator" in judge(model).log
    run("fix", model, "out.onnx", "--target", TARGET)
    assert re.search("NonMaxSuppression.* has no runners", judge(Path("out.onnx")).log)
    run("extract", "out.onnx", "part.onnx", "--split-at", "/NonMaxSuppression")
    assert judge(Path("part.before.onnx")).outcome == "built"
