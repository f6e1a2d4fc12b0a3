"""The targets that scripts/probe measures, held against the runtimes themselves.

tract is small, so its checks and repairs run by default. The rest needs --runtimes.
"""

import re
import subprocess
import sys

import numpy as np
import onnx
import pytest
from scripts.probe.__main__ import FAMILIES, builtin_table, table_path
from scripts.probe.forms import read_forms
from scripts.probe.operators import op_sample, op_texts, runs
from scripts.probe.runner import RUNTIMES, Runner

from repairs.runtime_forms import FormCase
from support.awkward import difference
from support.command import ROOT, findings_of, transform
from support.models import parse, write
from support.runtime import evaluate


def checks_of(target):
    """The names of the forms that the target's table holds against its release."""
    runtime = RUNTIMES[target]
    table = table_path(runtime.adapter).read_text(encoding="utf-8")
    checks = re.findall(r'^check (\S+).*?evidence ran "(.*?)"', table, re.MULTILINE | re.DOTALL)
    return [name for name, releases in checks if runtime.release in releases.split(", ")]


def in_runtime(target, *values):
    return pytest.param(target, *values, marks=[] if target == "tract" else pytest.mark.runtimes)


def errors_of(*arguments):
    return {found["rule"] for found in findings_of(*arguments) if found["severity"] == "error"}


def fix(sample, *target):
    """The repaired model, or None if errors remain."""
    errors = errors_of("fix", write(sample.model), "fixed.onnx", *target)
    return None if errors else onnx.load("fixed.onnx")


@pytest.fixture(scope="module")
def runners():
    started = {}
    yield lambda target: started.get(target) or started.setdefault(target, Runner.builtin(target))
    for runner in started.values():
        runner.close()


@pytest.mark.parametrize("name", read_forms())
def test_a_check_finds_its_sample_and_its_repair_keeps_the_results(name):
    form = read_forms()[name]
    target = FormCase(form).command[1:]
    assert errors_of("check", write(form.sample.model), *target) == {name}
    if form.repairs:
        fixed = fix(form.sample, *target)
        assert fixed
        results = evaluate(fixed, form.sample.inputs)
        for output, want in form.sample.results.items():
            assert difference(want, results[output], 1e-5) is None


@pytest.mark.parametrize(
    ("target", "name"),
    [in_runtime(target, name) for target in RUNTIMES for name in checks_of(target)],
)
def test_the_runtime_fails_on_the_form_and_not_on_what_fix_calls_repaired(target, name, runners):
    sample = read_forms()[name].sample
    assert name in errors_of("check", write(sample.model), "--target", target)
    assert not sample.judge(runners(target)).is_right
    fixed = fix(sample, "--target", target)
    if fixed:
        assert sample.judge(runners(target), fixed) == ("right", "")


@pytest.mark.runtimes
@pytest.mark.parametrize("target", RUNTIMES)
def test_an_op_that_the_runtime_lacks_runs_once_fix_has_lowered_it(target, runners):
    runner = runners(target)
    samples = {op: op_sample(op, "float") for op in op_texts()}
    lacking = [op for op, sample in samples.items() if sample and not runs(runner, sample)]
    fixed = {op: fix(samples[op], "--target", target) for op in lacking}
    verdicts = {op: samples[op].judge(runner, model) for op, model in fixed.items() if model}
    assert lacking
    assert {op: verdict for op, verdict in verdicts.items() if not verdict.is_right} == {}


def test_the_far_side_of_a_reflection_is_numpys():
    model = parse(
        """g (float[2,3] x) => (y) <int64[4] pads = {3, 7, 0, 9}>
        { y = Pad<mode = "reflect">(x, pads) }"""
    )
    x = np.arange(6, dtype=np.float32).reshape(2, 3)
    fixed = transform("fix", model, "--target", "ort")
    np.testing.assert_array_equal(
        evaluate(fixed, {"x": x})["y"], np.pad(x, ((3, 0), (7, 9)), "reflect")
    )


def test_a_recurrent_op_as_a_loop_keeps_its_shape_after_no_step():
    model = parse(
        """g (double[S,N,3] x, double[1,6,3] w, double[1,6,2] r) => (double[S,1,N,2] y)
        { y = GRU<hidden_size = 2>(x, w, r) }"""
    )
    feed = {"x": np.zeros((0, 5, 3)), "w": np.ones((1, 6, 3)), "r": np.ones((1, 6, 2))}
    assert evaluate(transform("fix", model, "--target", "ort"), feed)["y"].shape == (0, 1, 5, 2)


def test_the_guard_of_a_softmax_goes_only_when_asked():
    model = parse(
        """g (float[2,4] x) => (float[2,4] y) <float zero = {0}>
        { p = Softmax(x)  missing = IsNaN(p)  safe = Where(missing, zero, p)  y = Tanh(safe) }"""
    )
    transform("fix", model, "--target", "ncnn", status=1)
    fixed = transform("fix", model, "--target", "ncnn", "--enable", "drop_softmax_guard")
    assert [node.op_type for node in fixed.graph.node] == ["Softmax", "Tanh"]


@pytest.mark.parametrize("command", [("simplify",), ("fix", "--target", "mnn")])
def test_a_constant_that_a_branch_returns_stays_a_node(command):
    model = parse(
        """g (float[2] x, bool c) => (float[2] y) { y = If<
            then_branch = p () => (float[2] a) { a = Constant<value = float[2] {1, 2}>() },
            else_branch = q () => (float[2] b) { b = Tanh(x) }>(c) }"""
    )
    result = transform(command[0], model, *command[1:])
    assert [len(branch.g.node) for branch in result.graph.node[0].attribute] == [1, 1]


@pytest.mark.runtimes
@pytest.mark.parametrize("family", FAMILIES)
def test_the_table_is_what_the_runtime_does(family):
    assert table_path(family).read_text(encoding="utf-8") == builtin_table(family)


PICKY_ADAPTER = """
import onnxruntime

def run(model, inputs, outputs):
    if b"Gemm" in model.read_bytes():
        raise RuntimeError("no Gemm")
    results = onnxruntime.InferenceSession(model).run(outputs, inputs)
    return [-result if b"reflect" in model.read_bytes() else result for result in results]
"""


@pytest.mark.runtimes
def test_a_user_measures_a_runtime_of_their_own(tmp_path):
    (tmp_path / "picky.py").write_text(PICKY_ADAPTER, encoding="utf-8")
    target = tmp_path / "picky.target"
    command = [sys.executable, "-m", "scripts.probe", tmp_path / "picky.py", "-o", target]
    subprocess.run(command, cwd=ROOT, check=True)
    for sample, errors in (
        (op_sample("Relu", "float"), set()),
        (op_sample("Gemm", "float"), {"op-unsupported"}),
        (read_forms()["pad-reflect"].sample, {"pad-reflect"}),
    ):
        assert errors_of("check", write(sample.model), "--target-file", target) == errors
        assert fix(sample, "--target-file", target)


@pytest.mark.parametrize(
    ("target", "name"),
    [
        in_runtime("tract", "declared-size-named"),
        in_runtime("tract", "if-repeated"),
        in_runtime("opencv4", "bool-constant"),
        in_runtime("opencv4", "unsqueeze-several-axes"),
        in_runtime("opencv5", "quantized-gemm"),
        in_runtime("tract", "Det"),
        in_runtime("mnn", "IsNaN"),
        in_runtime("ncnn", "Det"),
    ],
)
def test_explain_knows_what_the_runtime_prints(target, name, runners, tmp_path):
    is_form = name in read_forms()
    sample = read_forms()[name].sample if is_form else op_sample(name, "float")
    (tmp_path / "log.txt").write_text(sample.judge(runners(target)).reason, encoding="utf-8")
    assert errors_of("explain", "log.txt") == {name if is_form else "op-unsupported"}
