"""`onnxsurg simplify` as a whole. Each rewrite has its own cases in rewrites/."""

import runpy
from pathlib import Path

import numpy as np
import onnx
import pytest

from support import assert_equivalent, op_types, parse, run, run_json, transform, write
from support.command import COMMAND, ROOT
from support.rewrites import noise

BLOCK = parse(
    """g (float[N,S,4] x) => (float[N,S,2,3] y) {
    two = Constant<value = float {2}>()  tiny = Constant<value = float {0.001}>()
    m = ReduceMean<axes = [-1]>(x)  c = Sub(x, m)  p = Pow(c, two)  v = ReduceMean<axes = [-1]>(p)
    a = Add(v, tiny)  r = Sqrt(a)  u = Div(c, r)  s = Mul(u, gain)  n = Add(s, gain)
    same = Identity(n)  t = Transpose(w)  h = MatMul(same, t)
    lead = Shape<end = 2>(h)  wanted = Concat<axis = 0>(lead, heads)
    split = Reshape(h, wanted)  y = Div(split, two) }""",
    weights={"gain": noise(4), "w": noise(6, 4), "heads": np.array([2, 3])},
)


def test_a_block_is_simplified_to_a_fixed_point():
    result = transform("simplify", BLOCK)
    assert op_types(result) == ["LayerNormalization", "MatMul", "Reshape"]
    assert (result.graph.input, result.graph.output) == (BLOCK.graph.input, BLOCK.graph.output)
    assert_equivalent(BLOCK, result)
    assert run_json("simplify", write(result), "again.onnx")["changes"] == []


def test_the_table_has_counts_and_sizes():
    rows = [line.split() for line in run("simplify", write(BLOCK), "out.onnx").stdout.splitlines()]
    assert ["ReduceMean", "2", "0"] in rows
    assert ["LayerNormalization", "0", "1"] in rows
    assert ["all", "nodes", "18", "3"] in rows
    assert rows[-1][0] == "weights"


def test_every_stop_gives_a_prefix_of_the_changes_and_a_right_model():
    changes = run_json("simplify", write(BLOCK), "out.onnx")["changes"]
    assert [change["number"] for change in changes] == list(range(1, len(changes) + 1))
    for count in range(len(changes) + 1):
        report = run_json("simplify", "in.onnx", "out.onnx", "--stop-after", count)
        assert report["changes"] == changes[:count]
        assert_equivalent(BLOCK, Path("out.onnx"))


def test_rewrites_are_chosen_by_name():
    assert "Pow" in op_types(transform("simplify", BLOCK, "--skip", "fuse-layer-norm"))
    assert len(op_types(transform("simplify", BLOCK, "--only", "drop_identity"))) == 17
    silu = parse("g (float[N] x) => (float[N] y) { s = Sigmoid(x)  y = Mul(x, s) }", opset=24)
    assert op_types(transform("simplify", silu)) == ["Sigmoid", "Mul"]
    assert op_types(transform("simplify", silu, "--enable", "fuse_swish")) == ["Swish"]
    error = run("simplify", write(silu), "out.onnx", "--skip", "fuse_swich", status=2).stderr
    assert "did you mean fuse_swish?" in error


def test_a_users_rules_run_with_the_others():
    Path("my.rules").write_text("rule mine match y = LayerNormalization<...>(x, _, _) emit y = x")
    assert op_types(transform("simplify", BLOCK, "--rules", "my.rules")) == ["MatMul", "Reshape"]


def test_a_target_gets_no_op_that_it_lacks():
    result = transform("simplify", BLOCK, "--target", "trt8.4")
    assert "LayerNormalization" not in op_types(result)
    assert "Identity" not in op_types(result)
    assert run_json("check", write(result), "--target", "trt8.4")["findings"] == []
    assert "LayerNormalization" in op_types(transform("simplify", BLOCK, "--target", "trt8.6"))


def test_a_rewrite_that_harms_a_neighbour_is_left_out():
    """No new node is at fault here: the Gather that was there would get bools."""
    model = """g (bool[N] x, int64[2] at) => (bool[2] y) {
        same = Identity(x)  wide = Cast<to = 6>(same)
        g = Gather(wide, at)  y = Cast<to = 9>(g) }"""
    Path("my.rules").write_text("rule narrow match y = Cast<to = int32>(x) emit y = x mark retypes")
    options = "--rules", "my.rules", "--only", "narrow,drop_identity"
    assert op_types(transform("simplify", model, *options)) == ["Gather", "Cast"]
    result = transform("simplify", model, *options, "--target", "trt8.2")
    assert op_types(result) == ["Cast", "Gather", "Cast"]


def nested_functions(depth, calls):
    header = '<domain: "local", opset_import: ["": 17, "local": 1]>'
    bodies = [
        "".join(f"t{k + 1} = local.F{(level + 1) % depth}(t{k})  " for k in range(calls))
        for level in range(depth)
    ]
    functions = [f"{header} F{i} (t0) => (t{calls}) {{ {body} }}" for i, body in enumerate(bodies)]
    return parse(
        '<ir_version: 10, opset_import: ["": 17, "local": 1]>'
        "g (float[2] x) => (float[2] y) { y = local.F0(x) }" + "\n".join(functions)
    )


def test_functions_that_call_each_other_stay():
    assert len(transform("simplify", nested_functions(3, 1)).functions) == 3


def test_functions_that_would_explode_are_refused():
    model = nested_functions(40, 2)
    for node in model.functions[-1].node:
        node.domain, node.op_type = "", "Sin"
    assert "inlining" in run("simplify", write(model), "out.onnx", status=2).stderr


@pytest.mark.parametrize("op", ["Identity", "Relu", "Neg"])
def test_a_long_chain_collapses(op):
    count = 20_001
    model = parse(f"g (float[2] t0) => (float[2] y) {{ y = Sin(t{count}) }}")
    last = model.graph.node.pop()
    model.graph.node.extend(
        onnx.helper.make_node(op, [f"t{i}"], [f"t{i + 1}"]) for i in range(count)
    )
    model.graph.node.append(last)
    assert op_types(transform("simplify", model, "-q")) == [op] * (op != "Identity") + ["Sin"]


def test_the_manuals_table_is_current():
    script = runpy.run_path(str(ROOT / "scripts/generate/simplify_page.py"))
    page = (ROOT / "docs/reference/rewrites.md").read_text(encoding="utf-8")
    assert page == script["current_page"](str(COMMAND), page), "run: ninja -C build simplify-page"


def test_skipping_all_that_rounds_leaves_the_exact_rewrites():
    model = """g (float[2] x) => (float[2] y) <float a = {3}, float b = {0.1}> {
        same = Identity(x)  t = Mul(same, a)  y = Mul(t, b) }"""
    assert op_types(transform("simplify", model)) == ["Mul"]
    assert op_types(transform("simplify", model, "--skip", "rounding")) == ["Mul", "Mul"]


SCALED_LAYERS = """g (float[3,4] x) => (float[3,4] y) {{
    h = MatMul(x, w)  [early] f = Mul(h, gain)  {}  o = MatMul(p, v)  [late] y = Mul(o, gain) }}"""


SUM_IN_A_BRANCH = """top = ReduceMax<keepdims = 0>(x)  go = Greater(top, gain)
    s, other = If(go) <
        then_branch = yes () => (float[3,4] a, float[3,4] b) { a = CumSum(f, axis)  b = Neg(f) },
        else_branch = no () => (float[3,4] c, float[3,4] d) { c = Abs(x)  d = Exp(x) }>  """
SINE_IN_A_LOOP = """s = CumSum(f, axis)  top = ReduceMax<keepdims = 0>(x)  n = Cast<to = 7>(top)
    sine, other = Loop(n, "", %s) <body = turn (int64 i, bool go, float[3,4] a, float[3,4] b)
        => (bool go, float[3,4] c, float[3,4] d) { c = Sin(a)  d = Neg(b) }>
    p = Add(sine, other)"""
SINE_OF_AN_EINSUM = """s = CumSum(f, axis)  c = ReduceMax<axes = %s, keepdims = 0>(s)
    m = Einsum<equation = "%s">(c, %s)  p = Sin(m)"""


def scaled_nodes(between, *options):
    weights = {"w": noise(4, 4), "v": noise(4, 4), "gain": np.float32(0.3), "axis": np.array(0)}
    weights |= {"row": noise(1, 4), "column": noise(4), "cube": noise(3, 4, 4)}
    model = write(parse(SCALED_LAYERS.format(between), weights=weights))
    changes = run_json("simplify", model, "out.onnx", *options)["changes"]
    return [change["node"] for change in changes if change["rule"] == "scale_into_weights"]


@pytest.mark.parametrize(
    ("between", "is_phase"),
    [
        ("s = CumSum(f, axis)  n = Neg(s)  p = Sin(n)", True),
        ("i = Identity(f)  s = CumSum(i, axis)  p = Cos(s)", True),
        ("q = Div(f, x)  a = Atan(q)  p = Add(a, x)", True),
        ("q = Div(f, x)  a = Atan(q)  r = Div(x, row)  b = Atan(r)  p = Add(b, a)", True),
        ("s = CumSum(f, axis)  c = ReduceMax<axes=[1]>(s)  m = MatMul(c, row)  p = Sin(m)", True),
        ("r = Reciprocal(x)  q = Mul(f, r)  p = Atan(q)", True),
        ("q = Mul(f, x)  p = Atan(q)", False),
        (SINE_OF_AN_EINSUM % ("[1]", "i,j->ij", "column"), True),
        (SINE_OF_AN_EINSUM % ("[1]", "i,j", "column"), True),
        (SINE_OF_AN_EINSUM % ("[0]", "k,ijk->ij", "cube"), False),
        (SINE_OF_AN_EINSUM % ("[0]", "k,ijk", "cube"), False),
        (SUM_IN_A_BRANCH + "p = Sin(s)", True),
        (SUM_IN_A_BRANCH + "p = Sin(other)", False),
        (SINE_IN_A_LOOP % "s, x", True),
        (SINE_IN_A_LOOP % "x, s", False),
        ("p = Sin(f)", False),
        ("p = CumSum(f, axis)", False),
        ("s = CumSum(f, axis)  m = MatMul(s, v)  p = Sin(m)", False),
        ("p = Atan(f)", False),
    ],
)
def test_rounding_stays_ahead_of_a_phase(between, is_phase):
    assert scaled_nodes(between) == (["late"] if is_phase else ["early", "late"])
    assert scaled_nodes(between, "--enable", "scale_into_weights") == ["early", "late"]


def test_every_form_of_a_rule_that_rounds_spares_a_phase():
    text = """g (float[4] x) => (float[4] y)
        <float half = {0.5}, float one = {1}, float root = {1.41421356}, int64 axis = {0}> {
        h = Mul(x, half)  d = Div(x, root)  e = Erf(d)  a = Add(e, one)  f = Mul(h, a)
        s = CumSum(f, axis)  y = %s(s) }"""
    assert "Gelu" in op_types(transform("simplify", parse(text % "Tanh", opset=20)))
    assert "Gelu" not in op_types(transform("simplify", parse(text % "Sin", opset=20)))


@pytest.mark.parametrize("command", ["fix --target trt8.4", "convert --opset 13"])
@pytest.mark.parametrize(("last", "warnings"), [("Sin", 1), ("Tanh", 0)])
def test_a_lowering_that_must_round_ahead_of_a_phase_warns_once(command, last, warnings):
    model = parse(
        f"""g (float[3,4] x) => (float[3,4] y) <int64 axis = {{0}}> {{
        a = LayerNormalization(x, gain)  b = LayerNormalization(a, gain)
        s = CumSum(b, axis)  y = {last}(s) }}""",
        weights={"gain": noise(4)},
    )
    name, *options = command.split()
    findings = run_json(name, write(model), "out.onnx", *options)["findings"]
    assert [finding["rule"] for finding in findings] == ["rounding-magnified"] * warnings


def test_an_operand_of_an_op_that_does_not_broadcast_stays_expanded():
    text = """<ir_version: 10, opset_import: ["": 28]>
        g (float[N,6] x, float[1,6] w) => (float[N,6] y) {
            s = Shape(x)  gate = Expand(w, s)  y = SwiGLU(gate, x) }"""
    assert "Expand" in op_types(transform("simplify", text))
