"""At each of these limits the command works. One past it, it refuses and says why."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import parse, run, write
from support.command import COMMAND
from support.limits import LIMITS, assert_both_sides, listed

RELU = "g (float[2] x) => (float[2] y) { [it] y = Relu(x) }"
HEADER = '<ir_version: 10, opset_import: ["": 17, "local": 1]>'


def accepts(*arguments, refusal):
    Path("out.onnx").unlink(missing_ok=True)
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode != 0:
        assert done.returncode == 2 and refusal in done.stderr, done.stderr
        assert not Path("out.onnx").exists()
    return done.returncode == 0


def accepts_text(text, refusal):
    Path("in.onnxtxt").write_text(HEADER + text)
    return accepts("convert", "in.onnxtxt", "out.onnx", refusal=refusal)


def accepts_rules(text, refusal):
    Path("my.rules").write_text(text)
    return accepts("rewrite", write(RELU), "out.onnx", "--rules", "my.rules", refusal=refusal)


def nesting(n):
    bodies = "= Op <body = g () => () { " * n + "} >()" * n
    return accepts_text(f"g () => () {{ {bodies} }}", "nested deeper")


def rank(n):
    model = write(f"g (float[{listed('?', LIMITS['RANK'])}] x) => (y) {{ y = Relu(x) }}")
    shape = "x:" + listed("1", n, ",")
    return accepts("infer", model, "out.onnx", "--input-shape", shape, refusal="at most")


def path_bytes(n):
    size = n - 1 - len(str(write(RELU)))
    path = "." + "/" * (size - 1) + "in.onnx"
    return accepts("convert", path, "out.onnx", refusal="long")


def number_bytes(n):
    number = "0.5".ljust(n - 2, "0")  # Two bytes are kept for the radix and the NUL.
    return accepts_text(f"g () => (y) {{ y = Constant<value_float = {number}>() }}", "number")


def rule_file_bytes(n):
    return accepts_rules("rule r match y = Relu(x) emit y = Abs(x) #".ljust(n), "limit")


def rule_names(n):
    lets = listed("let v# = 1", n - 2, " ")
    return accepts_rules(f"rule r match y = Relu(x) {lets} emit y = x", "names and nodes")


def rule_depth(n):
    total = listed("1", n + 1, " + ")
    return accepts_rules(f"rule r match y = Relu(x) let v = {total} emit y = x", "nested more")


def rule_forms(n):
    return accepts_rules(f"rule r for F in {listed('Abs', n)} match y = F(x) emit y = x", "forms")


@pytest.mark.parametrize(
    "works_at",
    [
        nesting,
        rank,
        path_bytes,
        number_bytes,
        rule_file_bytes,
        rule_names,
        rule_depth,
        rule_forms,
    ],
)
def test_both_sides(works_at):
    assert_both_sides(works_at)


def test_a_rule_stops_when_it_has_taken_too_many_steps():
    def why_not(count):
        Path("my.rules").write_text(
            f"rule r match y = Relu(x) where len(range({count})) > 0 emit y = Abs(x)"
        )
        return run("rewrite", write(RELU), "--rules", "my.rules", "--why-not", "it").stdout

    # The match and the other terms take a few steps too.
    assert "steps" not in why_not(LIMITS["RULE_STEPS"] - 20)
    assert "steps" in why_not(LIMITS["RULE_STEPS"] + 1)


def test_rewrites_may_make_many_changes_but_not_endless_ones():
    def counts_down_from(n):
        model = write(f"g (float[2] x) => (float[2] y) {{ y = Elu<alpha = {n}.0>(x) }}")
        Path("my.rules").write_text(
            "rule r match y = Elu<alpha = a>(x) where a > 0 emit y = Elu<alpha = a - 1>(x)"
        )
        return accepts("rewrite", model, "out.onnx", "--rules", "my.rules", refusal="without end")

    # The model has a graph, a node and two tensors.
    allowed = LIMITS["REWRITES_BASE"] + 4 * LIMITS["REWRITES_PER_OBJECT"]
    assert counts_down_from(allowed - 1)
    assert not counts_down_from(allowed + 1)


@pytest.mark.parametrize(("levels", "accepted"), [(3, True), (7, False)])
def test_functions_that_multiply_without_bound_are_not_inlined(levels, accepted):
    def function(level):
        op = f"local.F{level - 1}" if level else "Neg"
        calls = listed(f"t# = {op}(x)", 10, " ")
        return f"""<domain: "local", opset_import: ["": 17, "local": 1]>
            F{level} (x) => (y) {{ {calls} y = Sum({listed("t#", 10)}) }}"""

    main = f"g (float[2] x) => (float[2] y) {{ y = local.F{levels - 1}(x) }}"
    model = write(HEADER + main + "".join(map(function, range(levels))))
    options = ["--pass", "inline_functions"]
    refusal = f"more than {LIMITS['INLINED_NODES']} nodes"
    assert accepts("rewrite", model, "out.onnx", *options, refusal=refusal) == accepted


def test_weights_in_more_data_files_than_stay_open_are_all_read():
    count = LIMITS["OPEN_DATA_FILES"] + 1
    weights = {f"w{i}": np.full(256, i, np.float32) for i in range(count)}
    model = parse(f"g () => (float[256] y) {{ y = Sum({listed('w#', count)}) }}", weights=weights)
    whole = write(model, "whole.onnx")
    for weight in model.graph.initializer:
        Path(weight.name).write_bytes(weight.raw_data)
        weight.ClearField("raw_data")
        weight.data_location = weight.EXTERNAL
        weight.external_data.add(key="location", value=weight.name)
    run("convert", write(model), "out.onnx", "--single-file")
    run("diff", whole, "out.onnx")
