"""What docs/rules.md says of patterns, values and emitting."""

import re
from pathlib import Path

import onnx
import pytest

import onnxsurg
from support import op_types, parse, run, run_json, transform, write
from support.command import ROOT
from support.rewrites import fires, noise, stays

X = "(float[N,3] x) => (y)"
SQUARE = "rule r match y = Pow(x, 2) emit y = Mul(x, x)"
SUBTRACT = "rule r match y = Add(a, Neg(b)) emit y = Sub(a, b)"
SUM_LAST = "rule r match y = ReduceSum<axes = [-1]>(x) emit y = MatMul(x, const(1, x, [3, 1]))"
UNSQUEEZE = """rule r match y = Unsqueeze(x, at) where at == [0]
    emit y = Transpose<perm = [1, 0, 2]>(Unsqueeze(x, [1]))"""
SIBLINGS = """rule r match s = Sin(x) c = Cos(x)
    emit s, c = Split<axis = 0>(Sin(Concat<axis = 0>(x, Add(x, 1.5707964))))"""
BRANCH = """y = If(c) <then_branch = yes () => (float[N,3] a) { a = Pow(x, two) },
    else_branch = no () => (float[N,3] b) { b = Neg(x) }>"""
FUNCTION = """<domain: "local", opset_import: ["": 17]>
    F (a) => (b) { two = Constant<value = float {2}>()  b = Pow(a, two) }"""

CASES = {
    "literal": fires("r", X, "y = Pow(x, two)", two=2.0, rules=SQUARE, leaves="Mul"),
    "literal of one element": fires("r", X, "y = Pow(x, two)", two=[[2.0]], rules=SQUARE),
    "literal that adds an axis": stays("r", X, "y = Pow(x, two)", two=[[[2.0]]], rules=SQUARE),
    "other literal": stays("r", X, "y = Pow(x, two)", two=2.0001, rules=SQUARE),
    "either order": fires("r", X, "n = Neg(x)  y = Add(n, k)", k=1.0, rules=SUBTRACT, leaves="Sub"),
    "inner output": stays(
        "r", "(float[N] x) => (y, n)", "n = Neg(x)  y = Add(x, n)", rules=SUBTRACT
    ),
    "shared": fires(
        "r",
        "(float[N] x) => (y, n)",
        "n = Neg(x)  y = Add(x, n)",
        rules="rule r match n = Neg(b) y = Add(a, n) shared n emit y = Sub(a, b)",
        leaves="Neg Sub",
    ),
    "attribute": fires("r", X, "y = ReduceSum<axes=[-1]>(x)", opset=11, rules=SUM_LAST),
    "attribute as input": fires("r", X, "y = ReduceSum(x, at)", at=[-1], rules=SUM_LAST),
    "input": fires("r", X, "y = Unsqueeze(x, at)", at=[0], rules=UNSQUEEZE),
    "input as attribute": fires("r", X, "y = Unsqueeze<axes=[0]>(x)", opset=11, rules=UNSQUEEZE),
    "stated default": fires("r", X, "y = ReduceSum<keepdims=1>(x, at)", at=[-1], rules=SUM_LAST),
    "unnamed attribute": stays("r", X, "y = ReduceSum<keepdims=0>(x, at)", at=[-1], rules=SUM_LAST),
    "variadic": fires(
        "r",
        X,
        "n = Sin(x)  y = Sum(x, n, x, x)",
        rules="rule r match y = Sum(a, middle..., z) where len(middle) > 0 "
        "emit y = Add(Sum(a, z), Sum(middle...))",
        leaves="Sin Sum Sum Add",
    ),
    "variadic outputs": fires(
        "r",
        "(float[N,3] x) => (a, b, c)",
        "a, b, c = Split<axis=1>(x)",
        rules="rule r match ys... = Split<axis = a>(x) "
        "emit ys = [Gather<axis = a>(x, [i]) for i in range(len(ys))]",
        leaves="Gather Gather Gather",
    ),
    "siblings": fires(
        "r", "(float[N] x) => (y, z)", "s = Sin(x)  y = Neg(s)  z = Cos(x)", rules=SIBLINGS
    ),
    "new weights": fires(
        "r",
        X,
        "p = MatMul(x, w)  y = Neg(p)",
        w=noise(3, 2),
        rules="rule r match y = Neg(MatMul(x, w)) emit y = MatMul(x, Mul(w, -1))",
        leaves="MatMul",
    ),
    "subgraph": fires(
        "r", "(float[N,3] x, bool c) => (y)", BRANCH, two=2.0, rules=SQUARE, leaves="If Mul Neg"
    ),
    "function": fires(
        "r",
        X,
        "y = local.F(x)",
        functions=FUNCTION,
        rules="rule r match y = Pow(x, 2) emit y = Mul(Mul(x, 1), x)",
        leaves="F Constant CastLike Mul Mul",
    ),
    "other type": stays(
        "r", X, "y = Relu(x)", rules="rule r match y = Relu(x) emit y = cast(x, int8)"
    ),
    "other shape": stays(
        "r", X, "y = Relu(x)", rules="rule r match y = Relu(x) emit y = Concat<axis = 1>(x, x)"
    ),
    "newer op": stays("r", X, "y = Relu(x)", rules="rule r match y = Relu(x) emit y = Gelu(x)"),
    "cycle": stays(
        "r",
        X,
        "s = Sin(x)  t = Neg(s)  y = Add(x, t)",
        rules="rule r match s = Sin(x) y = Add(x, t) emit s = Abs(t)",
    ),
    "opt-in": stays("r", X, "y = Pow(x, two)", two=2.0, rules=f"{SQUARE} mark opt_in"),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_pattern(case):
    case.check()


TRUE = [
    "7 // -2 == -4 and 7 % -2 == -1 and 7 / 2 == 3.5 and 1 + 2 * 3 == 7 and -(1 - 3) == 2",
    "[1, 2] * 2 + [1, 0] == [3, 4] and [0, [1, 2]..., 3][1:-1] == [1, 2] and [4, 5][-1] == 5",
    "[i * i for i in range(1, 5) if i != 2] == [1, 9, 16] and (1 if false else 2) == 2",
    "shape(x)[1:] == [3] and dim(x, 0) == dim(y, -2) and size(x) == 3 * dim(x, 0)",
    "dim(x, 0) + 1 > dim(x, 0) and not known(shape(x)) and known(dim(x, 1))",
    "type(x) == float and is_float(x) and bits(int16) == 16 and is_unsigned(uint8)",
    "lowest(int8) == -128 and highest(float16) == 65504 and highest(int64) == 9223372036854775807",
    "is_const(k) and not is_const(x) and scalar(k) == 0.1 and value(k) == [0.1, 0.1, 0.1]",
    "uses(x) == 1 and is_output(y) and producer(y) == 'Mul' and producer(x) == none",
    "has_op('Trilu') and not has_op('Gelu') and opset == 17",
    "broadcasts_to(k, x) and not broadcasts_to(x, k) and axis([-1, 0], 2) == [1, 0]",
    "gather([5, 6, 7], inverse([1, 2, 0])) == [7, 5, 6] and index([5, 6], 6) == 1",
    "sort(reverse([1, 3, 2])) == [1, 2, 3] and repeat(1, 2) == [1, 1] and 3 not in [1, 2]",
    "sum([1, 2]) == 3 and product([]) == 1 and min(2, 1.5) == 1.5 and max([1, 4]) == 4",
    "abs(-2) == sqrt(4) and floor(-0.5) == -1 and ceil(0.5) == 1 and near(1, 1.00001)",
    "all([]) and any([false, true]) and default(none, 2) == 2 and -inf < 0",
]
UNPROVED = [
    "dim(x, 0) == 2",
    "not dim(x, 0) == 2",
    "[1][1] == 1",
    "1 // 0 == 0",
    "9223372036854775807 + 1 > 0",
    "len(range(1000000000000)) > 0",
    "len([[i for i in range(9999)] for j in range(9999)]) > 0",
]


def test_conditions():
    rules = [
        f"rule r{i} match y = Mul(x, k) where rank(x) == 2 and ({condition}) emit y = x"
        for i, condition in enumerate(TRUE + UNPROVED)
    ]
    Path("all.rules").write_text("\n".join(rules))
    model = write(
        "g (float[N,3] x) => (float[N,3] y) <float[3] k = {0.1, 0.1, 0.1}> { y = Mul(x, k) }"
    )
    report = run_json("rewrite", model, "--rules", "all.rules", "--why-not", "y")
    assert [(TRUE + UNPROVED)[int(change["rule"][1:])] for change in report["changes"]] == TRUE


MISTAKES = {
    "rule r match y = Rleu(x) emit y = x": "1:18: no op or function is called Rleu; did you mean",
    "rule r match y = MyOwnPlugin(x) emit y = x": "put 'custom MyOwnPlugin' before the rule",
    "rule r\n  match y = Elu<alfa = a>(x)": "2:17: Elu has no attribute alfa; it has alpha",
    "rule r match y = Relu(x emit y = x": "1:25: expected ',' or ')', but found 'emit'",
    "rule r match y = Relu(double) emit y = double": "1:23: double is a type, so it cannot name",
    "rule r match Relu(x) emit y = x": "name the result, as in y = Op(x)",
    "rule r match y = Relu(x)": "expected 'where', 'let', 'shared' or 'emit', but the text ends",
    "rule r match y = Relu(x) emit y = z": "1:35: nothing is called z here",
    "rule r match y = Relu(x) emit z = x": "this replaces nothing",
    "rule r match y = Relu(x) where rank(x) = 2 emit y = x": "expected '==' to compare",
    "rule r match y = Relu(x) where dim(x) emit y = x": "too few arguments for dim",
    "rule r match y = Relu(x) where Neg(x) emit y = x": "only in 'match' and 'emit'",
    "rule r match a = Relu(b) y = Relu(x) emit y = x": "shares no tensor",
    "rule r match y = Relu(x) y = Neg(x) emit y = x": "already the output of another node",
    'rule r "unfinished': "1:8: this string has no closing quote",
    "rule r match y = Relu(x) emit y = Mul(x, 99999999999999999999)": "too large",
    "version 2": "reads rules of version 1 only",
    "# Nothing here.": "has no rules",
    "\x08\x07": "is this text?",
    "rule r match y = Relu(x) emit y = " + "(" * 5000: "nested more than 100 deep",
    "rule r match y = Relu(x) emit y = 1" + "+1" * 5000: "nested more than 100 deep",
    "rule r match y = " + "Relu(" * 5000: "nested more than 100 deep",
    "rule r "
    + " ".join(f"for a{i} in 1, 2" for i in range(50))
    + " match y = Relu(x) emit y = x": "at most 256 forms",
}


@pytest.mark.parametrize("text", MISTAKES, ids=lambda text: MISTAKES[text][:40])
def test_mistake(text):
    Path("my.rules").write_text(text)
    error = run("rewrite", "--list", "--rules", "my.rules", status=2).stderr
    assert MISTAKES[text] in error
    assert "my.rules" in error


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(encoding):
    text = "# Größe\r\nrule my-rule\r\n\tmatch y = Relu(x)\r\n\temit y = Abs(x)"
    Path("my.rules").write_bytes(text.encode(encoding))
    result = transform(
        "rewrite", "g (float[2] x) => (float[2] y) { y = Relu(x) }", "-r", "my.rules"
    )
    assert op_types(result) == ["Abs"]


def test_a_custom_op_is_imported_and_keeps_the_shape():
    Path("my.rules").write_text(
        """import my.ops 3  custom Old_TRT
        rule a match y = Old_TRT<size = n>(x) emit y = my.ops.New<sizes = [n, 2], by = 0.5>(x)
        rule b match y = Relu(x) emit y = my.ops.Rectify<mode = "fast">(x)"""
    )
    model = "g (float[N,2] x) => (float[N,2] y) { t = Relu(x)  y = Old_TRT<size = 4>(t) }"
    result = transform("rewrite", model, "--rules", "my.rules")
    assert {o.domain: o.version for o in result.opset_import} == {"": 17, "my.ops": 3}
    values = [onnx.helper.get_attribute_value(a) for n in result.graph.node for a in n.attribute]
    assert values == [b"fast", [4, 2], 0.5]
    assert onnx.helper.printable_value_info(result.graph.value_info[0]) == "%t[FLOAT, Nx2]"


PLUGIN_RULE = "rule a match y = Relu(x) where rank(x) == 2 and dim(x, 1) == 2 emit y = my.ops.A(x)"
RELUS = "g (float[N,2] x) => (float[N,2] y) { a = Relu(x)  b = Neg(a)  c = Relu(b)  y = Neg(c) }"


def test_a_rule_knows_the_shapes_past_the_custom_ops_that_it_made():
    Path("my.rules").write_text(PLUGIN_RULE)
    assert op_types(transform("rewrite", RELUS, "--rules", "my.rules")) == ["A", "Neg", "A", "Neg"]


def test_a_later_run_does_not_rely_on_those_shapes():
    model = onnxsurg.rewrite(onnxsurg.load(write(parse(RELUS))), onnxsurg.Rules(PLUGIN_RULE))
    assert len(onnxsurg.find(model, "y = Neg(x)")) == 2
    assert len(onnxsurg.find(model, "y = Neg(x) where rank(x) == 2")) == 0


def test_the_rules_of_the_manual_parse():
    manual = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    blocks = [block for block in manual.split("```")[1::2] if re.search("^rule ", block, re.M)]
    Path("manual.rules").write_text("\n".join(blocks))
    assert len(run_json("rewrite", "--list", "--rules", "manual.rules")["rules"]) == 3
