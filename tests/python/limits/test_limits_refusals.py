"""At each of these limits the command works. One past it, it refuses and says why."""

import os
import subprocess
from pathlib import Path

import pytest

from support import parse, run, write
from support.command import COMMAND
from support.limits import LIMITS, assert_both_sides, chain, listed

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


def log_bytes(n):
    Path("log").write_text("[W] [TRT] Your ONNX model has been generated with INT64 weights\n" * 99)
    os.truncate("log", n)
    return accepts("explain", "log", refusal="larger than the limit")


def conversion_rounds(n):
    """Before opset 12 Max takes no integers. Each round lowers one more pair of operands."""
    model = write(f"g (int32[2] x) => (int32[2] y) {{ y = Max({listed('x', n + 1)}) }}")
    refusal = "node 'y' (Max) to opset 11: its plainer form takes more than the limit"
    return accepts("convert", model, "out.onnx", "--opset", 11, refusal=refusal)


def relaid_inputs(n):
    """The samples are first guessed to join the rows, along which the Concat works."""
    text = f"""g (float[1,4,6] x) => (float[1,{4 * n},6] y) {{
        t = Transpose<perm = [1, 0, 2]>(x)  r = Reshape(t, flat)
        c = Concat<axis = 0>({listed("r", n)})  y = Reshape(c, full) }}"""
    model = write(parse(text, weights={"flat": [4, 6], "full": [1, 4 * n, 6]}))
    return accepts("edit", model, "out.onnx", "--dynamic-batch", refusal="Concat")


def inlined_nodes(n):
    """The calls are counted first. These lie too deep to be inlined then, which saves the time."""
    calls, singles = divmod(n, 2000)
    body = listed("a# = local.Many(x)", calls, " ") + listed(" b# = local.One(x)", singles, " ")
    for depth in range(LIMITS["NESTING"] // 2):
        body = f"r{depth} = local.Op <body = g () => () {{ {body} }}>()"
    imports = '<domain: "local", opset_import: ["": 17]>'
    Path(
        "in.onnxtxt"
    ).write_text(f"""{HEADER} g (float[2] x) => (float[2] y) {{ {body} y = Neg(x) }}
        {imports} Many (x) => (y) {{ {chain("Neg({})", 2000)} }}
        {imports} One (x) => (y) {{ y = Neg(x) }}""")
    return accepts("edit", "in.onnxtxt", "out.onnx", "--inline-functions", refusal="more than")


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
        log_bytes,
        inlined_nodes,
        conversion_rounds,
        relaid_inputs,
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


@pytest.mark.parametrize(("share", "accepted"), [(0.9, True), (1.1, False)])
def test_a_rule_that_feeds_on_its_results_is_stopped(share, accepted):
    # Each change makes a Sum with one operand more, so n changes make n * n / 2 operands.
    allowed = LIMITS["GROWTH_BASE"] + 4 * LIMITS["GROWTH_PER_OBJECT"]
    most = int((2 * allowed) ** 0.5 * share)
    rule = f"rule widen match y = Sum(a, xs...) where len(xs) < {most} emit y = Sum(a, a, xs...)"
    Path("my.rules").write_text(rule)
    model = write(HEADER + "g (float[2] x) => (float[2] y) { y = Sum(x, x) }")
    assert accepts("rewrite", model, "out.onnx", "--rules", "my.rules", refusal="widen") == accepted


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
