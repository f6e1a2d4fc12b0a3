"""The programs of examples/failures, and `fix --from-log` on their models, in onnxruntime."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator

from support import assert_equivalent, evaluate, op_types, random_feed, run, run_json, write
from support.command import BUILD, ROOT

MODELS = ROOT / "examples" / "models"
FIXED = Path("fixed.onnx")


def example(name, *arguments, status=0):
    program = BUILD / "examples" / "failures" / name
    done = subprocess.run([program, *arguments], capture_output=True, text=True, timeout=60)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def assert_computes_the_same(name, fixed):
    original = MODELS / f"{name}.onnx"
    feeds = [random_feed(original, seed=seed) for seed in range(5)]
    if name == "parseq_decoder":  # onnxruntime cannot run the original.
        for feed in feeds:
            (expected,) = ReferenceEvaluator(str(original)).run(None, feed)
            np.testing.assert_allclose(evaluate(fixed, feed)["logits"], expected, atol=1e-5)
    else:
        reference = original.with_suffix(".reference.onnx")
        assert_equivalent(reference if reference.exists() else original, fixed, feeds)


@pytest.mark.parametrize(
    ("program", "model", "removed"),
    [
        ("resize_scales", "vae_upsample", "Identity"),
        ("conv_bias", "yolo_head", "Identity"),
        ("cumsum_bool", "deta_rank", None),
        ("data_dependent_shape", "deta_proposals", "NonZero"),
        ("groupnorm_3d", "retinanet_head", "Shape"),
        ("bool_mask", "parseq_decoder", "Trilu"),
    ],
)
def test_on_the_bundled_model(program, model, removed):
    example(program)
    assert_computes_the_same(model, FIXED)
    if removed:
        assert removed in op_types(MODELS / f"{model}.onnx")
        assert removed not in op_types(FIXED)
    assert "missing.onnx" in example(program, "missing.onnx", status=2)


@pytest.mark.parametrize(
    ("model", "rule"),
    [
        ("vae_upsample", "resize-scales-not-constant"),
        ("yolo_head", "conv-bias-not-constant"),
        ("deta_rank", "type-not-allowed"),
        ("retinanet3d", "groupnorm-3d"),
        ("parseq_decoder", "torch-bool-scalar"),
    ],
)
def test_from_the_bundled_log(model, rule):
    log, original = MODELS / f"{model}.log", MODELS / f"{model}.onnx"
    explanation = run_json("explain", log, original, status=1)
    assert {finding["rule"] for finding in explanation["findings"]} == {rule}
    target = ("--from-log", log) if explanation["target"] else ("--target", "ort")
    run("fix", original, FIXED, *target)
    assert_computes_the_same(model, FIXED)


def test_scales_that_are_computed_are_stored_and_those_from_an_input_are_reported():
    model = write("""
        g (float[n,1,2,2] x, float[4] fed) => (float[n,1,4,4] y, float[?,?,?,?] z)
          <float[2] one = {1, 1}, float[2] two = {2, 2}> {
            joined = Concat <axis = 0> (one, two)
            y = Resize (x, "", joined)
            z = Resize (x, "", fed)
        }""")
    assert "errors left for trt8.2: 1" in example("resize_scales", model, "out.onnx", status=1)
    assert op_types(Path("out.onnx")) == ["Resize", "Resize"]
    assert_equivalent(model, Path("out.onnx"), random_feed(model) | {"fed": np.ones(4, "f")})


def test_the_rule_removes_the_assignment_and_the_rest_is_traced_to_nms():
    output = example("data_dependent_shape")
    before, after_rule, after_fix = (int(line.split()[-1]) for line in output.splitlines()[:3])
    assert before > after_rule == after_fix > 0
    assert "has its size from /NonMaxSuppression" in output
    assert "wrote part.before.onnx, with 0 such nodes" in output
    assert op_types(Path("part.middle.onnx")) == ["NonMaxSuppression"]


def test_groupnorm_sizes_and_the_workspace():
    output = example("groupnorm_3d", MODELS / "retinanet_head.onnx", FIXED, "1x4x64x32x24")
    assert "float[1,2,196608], 1.50 MiB" in output
    assert "allow a workspace of 4.50 MiB" in output


@pytest.mark.parametrize(
    ("name", "rule", "options"),
    [
        ("deta", "slice-axes-not-constant", ["--count", "/deta/model/NonZero_1=30"]),
        ("parseq", "trilu-bool", []),
    ],
)
def test_the_reported_networks_from_tensorrts_own_logs(name, rule, options):
    log, original = MODELS / f"{name}.log", MODELS / f"{name}.onnx"
    explanation = run_json("explain", log, original, status=1)
    assert {finding["rule"] for finding in explanation["findings"]} == {rule}
    run("fix", original, FIXED, "--from-log", log, *options)
    assert not {"NonZero", "Trilu"} & set(op_types(FIXED))

    # onnxruntime cannot run either as it is.
    run("fix", original, "runs.onnx", "--target", "ort")
    feed = random_feed(original)
    if "pixel_mask" in feed:
        feed["pixel_mask"][:] = 1
    assert_equivalent(Path("runs.onnx"), FIXED, feed)


def test_a_bool_selection_that_depends_on_the_input():
    model = write("g (bool[8] c, bool[8] a, bool[8] b) => (bool[8] y) { y = Where (c, a, b) }")
    example("bool_mask", model)
    c, a, b = (np.arange(8) & bit > 0 for bit in (1, 2, 4))
    assert (evaluate(FIXED, {"c": c, "a": a, "b": b})["y"] == np.where(c, a, b)).all()
