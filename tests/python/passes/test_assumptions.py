"""Rewrites rely on what the graph proves, and on more only when --assume grants it."""

import numpy as np
import pytest

import onnxsurg
from support import assert_equivalent, op_types, parse, run, run_json, transform, write

WEIGHTS = {"zero": [0], "one": [1], "rows": [0, 2, -1], "w": np.ones((1, 1, 3), np.float32)}

# Gives x if `test` holds, else -x.
CHOICE = """g ({inputs}) => (float[?,?,?] y) {{
    n = Shape<end = 1>(x)  {body}
    y = If(test) <then_branch = a () => (float[?,?,?] p) {{ p = Identity(x) }},
                  else_branch = b () => (float[?,?,?] q) {{ q = Neg(x) }}>
}}"""
ONE_INPUT = "float[N,1,M] x"
NAMESAKES = "float[N,1,4] x, float[N,1,4] z"
IS_EMPTY = "test = Equal(n, zero)"
ARE_EQUAL = "m = Shape<end = 1>(z)  test = Equal(n, m)"


def choice(inputs, body):
    return parse(CHOICE.format(inputs=inputs, body=body), weights=WEIGHTS)


def ones(*shape):
    return np.ones(shape, np.float32)


UNPROVED = {
    "nonempty": (choice(ONE_INPUT, IS_EMPTY), {"x": ones(0, 1, 4)}),
    "equal-names": (choice(NAMESAKES, ARE_EQUAL), {"x": ones(2, 1, 4), "z": ones(3, 1, 4)}),
}


@pytest.mark.parametrize("command", ["fold", "simplify"])
@pytest.mark.parametrize("fact", UNPROVED)
def test_a_branch_goes_only_when_the_fact_is_granted(command, fact):
    model, feed = UNPROVED[fact]
    kept = transform(command, model)
    assert "If" in op_types(kept)
    assert_equivalent(model, kept, [feed])
    assert "If" not in op_types(transform(command, model, "--assume", fact))


@pytest.mark.parametrize("command", ["fold", "simplify"])
@pytest.mark.parametrize("fact", UNPROVED)
def test_the_report_names_the_fact_that_would_help(command, fact):
    source = write(UNPROVED[fact][0])
    assert fact in run_json(command, source, "out.onnx")["hint"]
    assert "hint" not in run_json(command, source, "out.onnx", "--assume", fact)


def test_there_is_no_hint_where_nothing_more_can_be_done():
    source = write("g (float[N] x, float[N] z) => (float[N] y) { y = Add(x, z) }")
    assert "hint" not in run_json("simplify", source, "out.onnx")


@pytest.mark.parametrize(
    ("inputs", "body"),
    [
        (ONE_INPUT, "r = Reshape(x, rows)  k = Shape<end = 1>(r)  test = Equal(k, zero)"),
        (ONE_INPUT, "c = Conv(x, w)  k = Shape<start = 2>(c)  test = Equal(k, zero)"),
        (NAMESAKES, "j = Concat<axis = 2>(x, z)  m = Shape<end = 1>(j)  test = Equal(n, m)"),
    ],
)
def test_what_the_model_fails_without_is_proved(inputs, body):
    assert "If" not in op_types(transform("fold", choice(inputs, body)))


@pytest.mark.parametrize(
    ("inputs", "body", "feed"),
    [
        (
            NAMESAKES,
            "s = Add(x, z)  m = Shape<end = 1>(s)  test = Equal(n, m)",
            {"x": ones(1, 1, 4), "z": ones(3, 1, 4)},
        ),
        (
            ONE_INPUT,
            "p1 = MaxPool<kernel_shape = [3]>(x)  k = Shape<start = 2>(p1)  test = Equal(k, zero)",
            {"x": ones(1, 1, 2)},
        ),
        (
            ONE_INPUT,
            """k = Shape<start = 2>(x)  f = Cast<to = 1>(k)  back = Cast<to = 7>(f)
               test = Equal(k, back)""",
            {"x": ones(0, 1, 2**24 + 1)},
        ),
    ],
)
def test_what_only_usually_holds_is_not(inputs, body, feed):
    model = choice(inputs, body)
    simple = transform("simplify", model)
    assert "If" in op_types(simple)
    assert_equivalent(model, simple, [feed])


def test_a_declaration_past_an_unknown_op_is_no_proof():
    model = """<ir_version: 8, opset_import: ["": 17, "my": 1]>
        g (float[2] x) => (float[2] y) <float[2] t> {
            t = my.Op(x)  c = Cast<to = 1>(t)  y = Neg(c) }"""
    assert "Cast" in op_types(transform("simplify", model))
    assert "Cast" not in op_types(transform("simplify", model, "--assume", "declared-types"))


def test_namesakes_that_must_agree_are_no_fixed_size():
    model = parse(
        """g (float[N,4] x, float[N,4] z) => (float[N,2] y) {
            n = Shape<end = 1>(z)  target = Concat<axis = 0>(n, rest)
            r = Reshape(x, target)  y = MatMul(r, w) }""",
        weights={"rest": [-1], "w": ones(4, 2)},
    )
    assert run_json("check", write(model))["findings"] == []


def test_a_traced_batch_is_read_from_the_input_that_it_fixed():
    model = parse(
        """g (float[N,1,3] z, float[N,1,3] x) => (float[N,2,3] y) {
            c = Concat<axis = 1>(token, x)  y = Add(c, z) }""",
        weights={"token": ones(1, 1, 3)},
    )
    fixed = transform("fix", model, "--target", "ort")
    assert "Tile" in op_types(fixed)
    assert_equivalent(model, fixed, [{"z": ones(3, 1, 3), "x": ones(1, 1, 3)}])


def test_a_size_can_be_excepted():
    model = UNPROVED["nonempty"][0]
    assert "If" in op_types(transform("fold", model, "--assume=nonempty", "--may-be-empty=N"))


def test_an_unknown_fact_is_refused():
    done = run("fold", write(UNPROVED["nonempty"][0]), "out.onnx", "--assume", "luck", status=2)
    assert "nonempty, equal-names or declared-types" in done.stderr


def test_a_description_is_not_carried_into_a_rewrite():
    model = onnxsurg.load(write(UNPROVED["equal-names"][0]))
    assert model.graph.outputs[0].shape == ("N", 1, 4)
    assert "equal-names" in onnxsurg.fold(model).report.hint
    model.assume(equal_names=True)
    assert "If" not in [node.op for node in onnxsurg.fold(model).graph.nodes]
