"""Alternatives, optional and repeated nodes, wildcards, and the report of a refused match."""

from pathlib import Path

import pytest

from support import run, run_json, write
from support.rewrites import fires, stays

X = "(float[N,3] x) => (y)"
DOUBLE = "rule r match y = Div(a, 0.5) | Mul(a, 2) emit y = Add(a, a)"
ABS = "rule r match y = Abs(%s) emit y = Sqrt(Mul(a, a))"
SIGNS = "rule r match y = Abs([Neg, Identity]%s(a)) emit y = Max(a, Neg(a))"
SHIFTED = """rule r match y = Neg(Add?(Neg(a), k)) where k == none or is_const(k)
    emit y = a if k == none else Sub(a, k)"""
NAMED = """rule r match inner = Neg(b)  y = Abs(inner | Relu(a))
    emit y = Relu(a) if inner == none else Abs(b)"""
TWICE = """rule r match n = _(a)  y = _(n)
    where producer(n) == "Floor" and producer(y) in ["Floor", "Ceil"] emit y = n"""
UNDONE = "rule r match y = Max(Max+(a, k), k) where producer(a) != 'Max' emit y = Max(a, k)"


def case(kind, rules, body, **options):
    return kind("r", options.pop("signature", X), body, rules=rules, **options)


CASES = {
    "first root": case(fires, DOUBLE, "y = Div(x, k)", k=0.5, leaves="Add"),
    "second root": case(fires, DOUBLE, "y = Mul(k, x)", k=2.0, leaves="Add"),
    "no root": case(stays, DOUBLE, "y = Mul(x, k)", k=0.5),
    "operand": case(fires, ABS % "Neg(a) | Abs(a)", "n = Abs(x)  y = Abs(n)", leaves="Mul Sqrt"),
    "plain name": case(fires, ABS % "Neg(a) | a", "y = Abs(x)", leaves="Mul Sqrt"),
    "constants": case(
        fires,
        "rule r match y = Abs(Mul(a, 1 | -1)) emit y = Abs(a)",
        "n = Mul(x, k)  y = Abs(n)",
        k=-1.0,
        leaves="Abs",
    ),
    "named side": case(fires, NAMED, "n = Neg(x)  y = Abs(n)", leaves="Abs"),
    "side not taken": case(fires, NAMED, "n = Relu(x)  y = Abs(n)", leaves="Relu"),
    "optional there": case(
        fires, SHIFTED, "n = Neg(x)  s = Add(k, n)  y = Neg(s)", k=1.0, leaves="Sub"
    ),
    "optional absent": case(fires, SHIFTED, "n = Neg(x)  y = Neg(n)", leaves="Identity"),
    "repeat of none": case(fires, SIGNS % "*", "y = Abs(x)", leaves="Neg Max"),
    "repeat of three": case(
        fires, SIGNS % "+", "a = Neg(x)  b = Identity(a)  c = Neg(b)  y = Abs(c)", leaves="Neg Max"
    ),
    "repeat needs one": case(stays, SIGNS % "+", "y = Abs(x)"),
    "shared link": case(
        stays, SIGNS % "+", "a = Neg(x)  b = Neg(a)  y = Abs(b)", signature="(float[N] x) => (y, a)"
    ),
    "links agree": case(
        fires, UNDONE, "a = Max(x, k)  b = Max(k, a)  y = Max(b, k)", k=0.5, leaves="Max"
    ),
    "links differ": case(stays, UNDONE, "a = Max(x, j)  y = Max(a, k)", j=0.7, k=0.5),
    "any op": case(fires, TWICE, "n = Floor(x)  y = Ceil(n)", leaves="Floor"),
    "other op": case(stays, TWICE, "n = Floor(x)  y = Neg(n)"),
}


@pytest.mark.parametrize("name", CASES)
def test_variant(name):
    CASES[name].check()


def rewrite(rules, body, *options):
    Path("my.rules").write_text(rules)
    source = write(f"g (float[2] x) => (float[2] y, float[2] n) {{ {body} }}")
    return "rewrite", source, "out.onnx", "--rules", "my.rules", *options


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("y = Neg?(x)", "1:14: the last node of a pattern must be there once"),
        ("y = Neg(Sum*(xs...))", "needs one result and a first operand"),
        ("y = Neg(Cast*<...rest>(x))", "take a bare '...'"),
        ("y = Neg(x? | Abs(x))", "each side of '|' must stand for one tensor"),
        ("y = Neg([Abs, Ngg](x))", "did you mean Neg?"),
    ],
)
def test_a_mistake_is_named(pattern, message):
    words = rewrite(f"rule r match {pattern} emit y = y", "n = Neg(x)  y = Neg(n)")
    assert message in run(*words, status=2).stderr


@pytest.mark.parametrize(
    ("emit", "reason"),
    [("Sqrt(Mul(a, a))", "n is also an output"), ("Gelu(a)", "Gelu")],
)
def test_a_refused_match_is_reported_with_its_reason(emit, reason):
    shared = "shared n" if emit == "Gelu(a)" else ""
    rules = f"rule r match n = Neg(a)  y = Abs(n) {shared} emit y = {emit}"
    words = rewrite(rules, "n = Neg(x)  [last] y = Abs(n)")
    (finding,) = run_json(*words)["findings"]
    assert (finding["rule"], finding["node"]) == ("rewrite-refused", "last")
    assert reason in finding["cause"]
    assert "nothing matched" not in run(*words).stdout
