"""`onnxsurg rewrite`, and the examples of examples/rewriting."""

import subprocess
from pathlib import Path

import onnx
import pytest

from support import assert_equivalent, op_types, parse, run, run_json, transform, write
from support.command import BUILD, ROOT

CHAIN = """g (float[N,3] x) => (float[N,3] y) {
    a = Relu(x)  b = LeakyRelu<alpha = 0.5>(a)  c = Relu(b)  y = Neg(c) }"""
SWAP = "rule swap match y = Relu(x) emit y = Abs(x)"
LAYER_NORM = """g (float[N,2] x) => (float[N,2] y)
    <float two = {2}, float tiny = {0.25}, float[2] g = {1, 2}, float[2] b = {3, 4}> {
    m = ReduceMean<axes = [-1]>(x)  c = Sub(x, m)  p = Pow(c, two)  v = ReduceMean<axes = [-1]>(p)
    a = Add(v, tiny)  r = Sqrt(a)  u = Div(c, r)  s = Mul(u, g)  y = Add(s, b) }"""


def rules(text):
    Path("my.rules").write_text(text)
    return "--rules", "my.rules"


def test_a_dry_run_lists_the_matches_and_writes_nothing():
    printed = run("rewrite", write(CHAIN), "out.onnx", *rules(SWAP), "--dry-run").stdout
    assert printed.splitlines()[:2] == ["#1 swap at a", "#2 swap at c"]
    assert not Path("out.onnx").exists()


def test_new_tensors_keep_the_old_names():
    result = transform("rewrite", CHAIN, *rules(SWAP))
    assert [node.output[0] for node in result.graph.node] == ["a", "b", "c", "y"]


def test_rules_come_from_a_pipe():
    run("rewrite", write(CHAIN), "out.onnx", "--rules", "-", input=SWAP)
    assert "Relu" not in op_types(Path("out.onnx"))


@pytest.mark.parametrize(
    ("clauses", "reason"),
    [
        ("match y = Tanh(x)", "it starts from Tanh, and this node is Relu"),
        ("match y = Relu(Tanh(x))", "b is made by LeakyRelu, not by Tanh"),
        ("match y = Relu(LeakyRelu(x))", "b sets alpha, which the pattern does not name"),
        ("match y = Relu(LeakyRelu<alpha = 1>(x))", "alpha of b is 0.5, but the pattern needs 1"),
        (
            "match y = Relu(x) where true and rank(x) == 4",
            "the condition rank(x) == 4 is false: the two sides are 2 and 4",
        ),
        ("match y = Relu(x) where dim(x, 0) == 4", "cannot be proved: the two sides are N and 4"),
        ("match y = Relu(x) emit x = Gelu(x)", "opset 17 has no Gelu"),
        ("match y = Relu(x) emit x = Not(x)", "Not does not take float"),
        ("match y = Relu(x) emit x = Shape(x)", "c is float[N,3], but its replacement is int64[2]"),
    ],
)
def test_why_not(clauses, reason):
    options = rules(f"rule r {clauses} emit y = x")
    assert reason in run("rewrite", write(CHAIN), *options, "--why-not", "c").stdout


def test_rules_that_undo_each_other_are_named():
    options = rules(f"{SWAP}  rule back match y = Abs(x) emit y = Relu(x)")
    error = run("rewrite", write(CHAIN), "out.onnx", *options, status=2).stderr
    assert "without end" in error and "swap" in error and "back" in error
    assert not Path("out.onnx").exists()


def test_a_rule_that_grows_without_end_is_named():
    options = rules("rule again match y = Relu(x) emit y = Relu(Relu(x))")
    assert "again" in run("rewrite", write(CHAIN), "out.onnx", *options, status=2).stderr


def test_the_target_forbids_what_it_lacks():
    options = rules("rule r match y = Relu(x) emit y = Mish(x)")
    model = parse(CHAIN, opset=18)
    assert "Mish" in op_types(transform("rewrite", model, *options))
    assert "Mish" not in op_types(transform("rewrite", model, *options, "--target", "trt8.4"))


def test_unknown_names_are_refused():
    error = run("rewrite", write(CHAIN), "out.onnx", "--pass", "dead_node", status=2).stderr
    assert "did you mean dead_nodes?" in error
    assert "--rules" in run("rewrite", "in.onnx", "out.onnx", status=2).stderr
    assert "OUT is missing" in run("rewrite", "in.onnx", *rules(SWAP), status=2).stderr


def test_the_plugin_example():
    example = ROOT / "examples/rewriting/layer_norm_plugin.rules"
    run("rewrite", write(parse(LAYER_NORM, opset=13)), "out.onnx", "--rules", example)
    (node,) = onnx.load("out.onnx").graph.node
    assert (node.op_type, node.input, node.attribute[0].f) == (
        "LayerNormPlugin",
        ["x", "g", "b"],
        0.25,
    )
    report = run_json("check", "out.onnx", "--target", "trt8.4", "--plugin", "LayerNormPlugin")
    assert report["findings"] == []


def test_the_c_example():
    model = """g (float[N] x) => (float[N] y) <float three = {3}> {
        s = Sin(x)  p = Pow(s, three)  y = Relu(p) }"""
    program = BUILD / "examples/rewriting/custom_pass"
    printed = subprocess.check_output([program, write(model), "out.onnx"], text=True)
    assert printed.split() == ["multiply_out", "relu6", "number_nodes"]
    result = onnx.load("out.onnx")
    assert op_types(result) == ["Sin", "Mul", "Mul", "Clip"]
    assert [node.name for node in result.graph.node] == [f"step_{i}" for i in range(4)]
    assert_equivalent(model, result)
