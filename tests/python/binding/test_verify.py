"""onnxsurg.verify(), `onnxsurg verify` and --verify."""

import functools
import os
import sys
from pathlib import Path

import numpy as np
import pytest

import onnxsurg
from support import ROOT, parse, run, run_json, write

ORIGINAL = """
g (float[N,L] x) => (float[N,L] y) {
    a = Identity(x)
    b = Relu(a)
    c = Identity(b)
    d = Tanh(c)
    y = Identity(d)
}"""

ENGINES = ("builtin", "onnxruntime")

WRONG_RULE = """
rule tanh_is_sigmoid
  match y = Tanh(Relu(x))
  emit  y = Sigmoid(x)
"""


@pytest.fixture
def verifier(tmp_path, monkeypatch):
    """The program that pip would install."""
    program = tmp_path / "bin" / "onnxsurg-verify"
    program.parent.mkdir()
    program.write_text(
        f"#!{sys.executable}\nimport sys\nsys.path.insert(0, '{ROOT}/python')\n"
        "from onnxsurg._verify.command import main\nsys.exit(main())\n"
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}:{os.environ['PATH']}")
    monkeypatch.setenv("TMPDIR", str(program.parent))
    yield
    assert list(program.parent.glob("onnxsurg-*")) == [program]


def test_equal_models_are_run_at_two_sizes():
    result = onnxsurg.verify(parse(ORIGINAL), onnxsurg.simplify(parse(ORIGINAL)))
    first, second = (run.shapes["x"] for run in result.runs)
    assert result
    assert first[0] != second[0] and first[1] != second[1]


def test_a_size_that_was_baked_in_is_caught():
    header = "g (float[N,3] x) => (float[?] y) <int64[1] shape = {%d}> { y = Reshape(x, shape) }"
    result = onnxsurg.verify(parse(header % -1), parse(header % 3))
    assert not result
    assert "refuses the changed model" in str(result)


def test_sizes_are_found_for_a_model_that_needs_large_ones():
    model = parse(
        "g (float[N,1,H,W] x) => (float[?,?,?,?] y) { y = SpaceToDepth<blocksize = 32>(x) }"
    )
    result = onnxsurg.verify(model, model)
    assert [run.shapes["x"] for run in result.runs] == [(1, 1, 32, 32), (2, 1, 64, 64)]


def test_the_error_of_each_output_on_supplied_inputs():
    text = (
        "g (float[2] x) => (float[2] y, float[2] z) <float c = {%s}> { y = Neg(x)  z = Add(x, c) }"
    )
    models = parse(text % 0), parse(text % 0.5)
    result = onnxsurg.verify(*models, inputs={"x": np.array([1.0, 10.0])})
    errors = [(o.name, o.absolute, o.relative, bool(o.problem)) for o in result.runs[0].outputs]
    assert errors == [("y", 0, 0, False), ("z", 0.5, 0.05, True)]
    assert result.culprit is None
    assert onnxsurg.verify(*models, inputs={"x": np.array([1.0, 10.0])}, tolerance=0.06)


def test_bisection_names_the_rewrite():
    simplify = functools.partial(onnxsurg.simplify, rules=WRONG_RULE)
    result = onnxsurg.verify(parse(ORIGINAL), simplify(parse(ORIGINAL)), bisect=simplify)
    assert (result.ok, result.culprit.rule) == (False, "tanh_is_sigmoid")


def test_another_interface_counts_only_on_request():
    part = parse("g (float[N,L] b) => (float[N,L] renamed) { renamed = Tanh(b) }")
    assert "the interface is" in str(onnxsurg.verify(parse(ORIGINAL), part))
    assert onnxsurg.verify(parse(ORIGINAL), part, any_interface=True)


def test_a_random_model_is_compared_by_shape():
    model = parse("g (float[9] x) => (float[9] y) { y = RandomNormalLike(x) }")
    result = onnxsurg.verify(model, model)
    assert result and "random" in result.notes[0]


@pytest.mark.parametrize(
    ("node", "message"),
    [("Nonsense", "can load neither model"), ("my.ops.Mine", "nor can onnx's reference evaluator")],
)
def test_a_model_that_nothing_runs_cannot_be_verified(node, message):
    model = parse(f"g (float[1] x) => (float[1] y) {{ y = {node}(x) }}")
    model.opset_import.add(domain="my.ops", version=1)
    with pytest.raises(onnxsurg.VerifyError, match=message):
        onnxsurg.verify(model, model)


def test_a_valid_original_that_onnxruntime_refuses_is_still_compared():
    header = "g (bool[N,9] c, bool[N,9] a, bool[N,9] b) => (bool[N,9] y)"
    original = parse(f"{header} {{ y = Where(c, a, b) }}")
    result = onnxsurg.verify(original, onnxsurg.fix(original, "ort"))
    assert result and "reference evaluator" in result.notes[0]
    assert not onnxsurg.verify(original, parse(f"{header} {{ y = And(c, a) }}"))


def test_the_repair_of_an_invalid_original_is_written_but_not_called_verified(verifier):
    write("g (bool[N] x) => (int64[N] y) <int64 axis = {0}> { y = CumSum(x, axis) }")
    assert run_json("fix", "in.onnx", "out.onnx", "--verify")["verified"] is None
    assert "the changed model runs" in run("verify", "in.onnx", "out.onnx", status=2).stderr

    run("fix", "in.onnx", "still.onnx", "--skip", "count_bools", "--verify", status=2)
    assert not Path("still.onnx").exists()


def test_the_verify_command(verifier):
    write(ORIGINAL, "a.onnx")
    write(ORIGINAL.replace("Tanh", "Exp"), "b.onnx")
    np.save("x.npy", np.zeros((1, 7), "f"))

    assert "y: identical" in run("verify", "a.onnx", "a.onnx").stdout
    result = run_json("verify", "a.onnx", "b.onnx", "--inputs", "x:x.npy", status=1)
    assert (result["same"], result["runs"][0]["shapes"]) == (False, {"x": [1, 7]})
    assert (
        "a.onnx is not" in run("verify", "a.onnx", "b.onnx", "--inputs", "a.onnx", status=2).stderr
    )


def test_a_result_that_differs_is_not_written(verifier):
    before = write(ORIGINAL).read_bytes()
    Path("wrong.rules").write_text(WRONG_RULE)

    done = run("simplify", "in.onnx", "in.onnx", "--rules", "wrong.rules", "--verify", status=1)
    assert "tanh_is_sigmoid" in done.stdout
    assert Path("in.onnx").read_bytes() == before
    assert run_json("simplify", "in.onnx", "in.onnx", "--verify")["verified"] is True
    assert Path("in.onnx").read_bytes() != before


def test_the_plain_command_needs_python_only_for_an_op_that_it_lacks(tmp_path):
    plain = {"PATH": tmp_path}
    done = run("simplify", write(ORIGINAL), "out.onnx", "--verify", env=plain)
    assert "are the same in the built-in evaluator" in done.stdout

    write("g (string[2] x) => (string[?] y) { y = StringNormalizer(x) }")
    done = run("convert", "in.onnx", "none.onnx", "--verify", status=2, env=plain)
    assert "StringNormalizer" in done.stderr and "pip install" in done.stderr
    assert not Path("none.onnx").exists()


def test_a_repair_is_run_alone_without_python(tmp_path):
    write("g (bool[N] x) => (int64[N] y) <int64 axis = {0}> { y = CumSum(x, axis) }")
    done = run("fix", "in.onnx", "out.onnx", "--verify", env={"PATH": tmp_path})
    assert "not verified" in done.stdout


def test_both_engines_print_the_same_keys(verifier):
    write(ORIGINAL, "a.onnx")
    write(ORIGINAL.replace("Relu", "Abs"), "b.onnx")
    first, second = (
        run_json("verify", "a.onnx", "b.onnx", "--engine", engine, status=1) for engine in ENGINES
    )
    assert (first["engine"], second["engine"]) == ENGINES
    assert first.keys() == second.keys()
    assert first["runs"][0]["shapes"] == second["runs"][0]["shapes"]
    assert first["first_difference"] == second["first_difference"]
    assert first["first_difference"].startswith("'b' (Abs): off by")


def test_half_is_judged_as_half():
    text = """g (float[4] x) => (float[4] y) <%s k = {%s}> {
        h = Cast<to=%d>(x)  a = Mul(h, k)  b = Mul(a, k)  c = Div(b, k)  y = Cast<to=1>(c) }"""
    single, half = parse(text % ("float", 1024, 1)), parse(text % ("float16", 25600, 10))
    assert onnxsurg.verify(single, half, engine="onnxruntime")
    result = onnxsurg.verify(single, half)
    assert (result.ok, result.engine) == (False, "builtin")
    assert result.first_difference == "'b' (Mul): differs in its NaNs or infinities"


@pytest.mark.parametrize("engine", ENGINES)
def test_results_that_are_all_nan_never_pass(engine):
    text = "g (float[4] x) => (float[4] y) { a = Abs(x)  b = Neg(a)  y = Sqrt(b) }"
    assert "is all NaN" in str(onnxsurg.verify(parse(text), parse(text), engine=engine))
    assert not onnxsurg.verify(parse(text), parse(text), engine=engine)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_decoder_gets_a_mask_that_covers_its_cache(engine):
    model = parse(
        """g (int64[B,S] input_ids, int64[B,T] attention_mask, float[B,P,4] past_key)
        => (float[B,?,4] y) <int64[1] last = {2}> {
            new = Gather(table, input_ids)  keys = Concat<axis=1>(past_key, new)
            f = Cast<to=1>(attention_mask)  column = Unsqueeze(f, last)  y = Mul(keys, column) }""",
        weights={"table": np.ones((3, 4), "f")},
    )
    result = onnxsurg.verify(model, model, engine=engine)
    assert result and len(result.runs) == 2
    for shapes in (each.shapes for each in result.runs):
        past, fresh = shapes["past_key"][1], shapes["input_ids"][1]
        assert past > 1 and fresh > 1 and shapes["attention_mask"][1] == past + fresh


def test_a_dynamic_batch_is_tried_at_other_sizes():
    text = "g (float[%s,3] x) => (float[%s,3] y) { y = Softmax<axis=%d>(x) }"
    write(text % (1, 1, 1))
    done = run("edit", "in.onnx", "out.onnx", "--dynamic-batch", "--verify")
    assert "x[2, 3]" in done.stdout and "x[3, 3]" in done.stdout

    fixed, mixing = parse(text % (1, 1, 0)), parse(text % ("N", "N", 0))
    assert onnxsurg.verify(fixed, mixing)
    assert not onnxsurg.verify(fixed, mixing, dynamic_batch=True)
