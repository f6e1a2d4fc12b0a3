"""Python functions as passes, conditions, replacements, kernels and shape rules."""

import signal
import threading

import numpy as np
import pytest

import onnxsurg
from support import assert_equivalent, op_types, parse

SQUARES = """
g (float[2] a, float[3] b) => (float[2] y, float[3] z) <float two = {2}> {
    y = Pow(a, two)
    z = Pow(b, two)
}"""

SQUARE_RULE = """
rule square
  match y = Pow(x, c)
  emit  y = Mul(x, x)
"""

CUSTOM = """
<ir_version: 8, opset_import: ["": 17, "my": 1]>
g (float[N,4] x) => (float[?,?] y, float[2] z) <float[2] w = {1, 2}> {
    wide = my.Repeat<times = 3>(x)
    y = Relu(wide)
    z = my.Scale<by = 10.0>(w)
}"""


class Boom(Exception):
    pass


def boom(*_):
    raise Boom("mine")


@pytest.fixture
def model():
    return onnxsurg.load(parse(SQUARES))


def test_rules_as_text_and_as_a_file(tmp_path):
    (tmp_path / "my.rules").write_text(SQUARE_RULE)
    for rules in (SQUARE_RULE, "my.rules", [tmp_path / "my.rules"], onnxsurg.Rules(SQUARE_RULE)):
        assert op_types(onnxsurg.rewrite(parse(SQUARES), rules)) == ["Mul", "Mul"]


def test_a_condition(model):
    rules = onnxsurg.Rules(SQUARE_RULE)
    rules.condition("square")(lambda match: match["x"].shape == (3,) and match["c"].value == 2)
    assert not onnxsurg.why_not(model.node("y"), rules).changes
    assert op_types(onnxsurg.rewrite(model, rules).to_proto()) == ["Pow", "Mul"]


def test_a_replacement(model):
    rules = onnxsurg.Rules()

    @rules.replace("y = Pow(x, c)")
    def square(match):
        product = match.graph.add_node("Mul", [match["x"], match["x"]])
        return (
            match.graph.add_node("Add", [product.output, 0.0])
            if product.output.shape == (2,)
            else None
        )

    onnxsurg.rewrite(model, rules)
    assert [change.rule for change in model.report.changes] == ["square"]
    assert sorted(op_types(model.to_proto())) == ["Add", "Mul", "Pow"]
    assert_equivalent(SQUARES, model.to_proto())


def test_a_pass_may_edit_and_run_other_tools(model):
    def to_products(model):
        for match in onnxsurg.find(model, "y = Pow(x, c)"):
            match.node.op = "Mul"
            match.node.inputs[1] = match["x"]
        onnxsurg.fold(model)

    result = onnxsurg.simplify(model, rules=to_products).to_proto()
    assert (op_types(result), len(result.graph.initializer)) == (["Mul", "Mul"], 0)
    assert_equivalent(SQUARES, result)


def test_a_custom_op():
    model = onnxsurg.load(parse(CUSTOM))
    escaped = []

    def repeat(call):
        rows, columns = call.shape(0)
        escaped.append(rows)
        call.set_output(0, call.dtype(0), [2 * rows + 1, columns * call.node.attributes["times"]])

    onnxsurg.register_shape_rule(model, "my", "Repeat", repeat)
    onnxsurg.register_kernel(model, "my", "Scale", lambda node, x: x * node.attributes["by"])
    assert model.tensor("y").shape == ("2*N + 1", 12)
    assert onnxsurg.fold(model).tensor("z").value.tolist() == [10, 20]
    with pytest.raises(onnxsurg.HandleError):
        escaped[0] + 1


def test_an_exception_comes_out_as_itself(model):
    conditional, replacing = onnxsurg.Rules(SQUARE_RULE), onnxsurg.Rules()
    conditional.condition("square")(boom)
    replacing.replace("y = Pow(x, c)")(boom)
    for rules in (boom, conditional, replacing):
        with pytest.raises(Boom, match="mine"):
            onnxsurg.rewrite(model, rules)
    assert_equivalent(SQUARES, model.to_proto())

    for register in (onnxsurg.register_kernel, onnxsurg.register_shape_rule):
        custom = onnxsurg.load(parse(CUSTOM))
        register(custom, "my", "Scale", boom)
        with pytest.raises(Boom):
            onnxsurg.fold(custom)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda match, rules: match.model.close(),
        lambda match, rules: match.model.prune(),
        lambda match, rules: onnxsurg.simplify(match.model),
        lambda match, rules: rules.add_builtin(),
    ],
)
def test_a_callback_cannot_pull_the_ground_from_under_the_library(model, misuse):
    rules = onnxsurg.Rules()
    rules.replace("y = Pow(x, c)", "bad")(lambda match: misuse(match, rules))
    with pytest.raises(onnxsurg.HandleError):
        onnxsurg.rewrite(model, rules)
    assert_equivalent(SQUARES, model.to_proto())


def long_chain():
    steps = "".join(f"t{i + 1} = Identity(t{i})\n" for i in range(20_000))
    return onnxsurg.Model.from_text(
        f'<ir_version: 8, opset_import: ["": 17]> g (float[1] t0) => (float[1] t20000) {{{steps}}}'
    )


def test_progress_can_cancel():
    model = long_chain()
    model.progress = lambda stage, done, total: False
    with pytest.raises(onnxsurg.CancelledError):
        onnxsurg.simplify(model)
    model.progress = None
    assert len(onnxsurg.simplify(model).nodes) == 1


@pytest.fixture
def handler():
    """Python's own, which a test run in the background lacks: it starts with SIGINT ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield signal.default_int_handler
    signal.signal(signal.SIGINT, earlier)


def test_ctrl_c_stops_a_long_call(handler):
    model = long_chain()
    interrupter = threading.Thread(target=signal.raise_signal, args=(signal.SIGINT,))

    # The signal comes once the library is at work, from another thread, as a keypress would.
    model.progress = lambda *_: interrupter.join() if interrupter.ident else interrupter.start()
    with pytest.raises(KeyboardInterrupt):
        onnxsurg.simplify(model)
    assert len(model.nodes) > 1
    assert signal.getsignal(signal.SIGINT) is handler


def test_an_evaluator_sees_omitted_inputs_and_gives_several_outputs():
    model = onnxsurg.load(parse(CUSTOM))
    node = model.graph.add_node("Pair", [None, "w"], ["low", "high"], domain="my")
    onnxsurg.register_evaluator(
        model,
        lambda node, *inputs: (
            (inputs[1] - 1, np.array(inputs[0] is None)) if node.op == "Pair" else None
        ),
    )
    assert [output.evaluate().tolist() for output in node.outputs] == [[0, 1], True]
