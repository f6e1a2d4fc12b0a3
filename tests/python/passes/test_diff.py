import numpy as np
import pytest

from support import parse, run, run_json, write
from support.odd_models import ODD_MODELS, plain

CHAIN = """g (float[2] x) => (float[2] y) <float[2] w = {1, 2}> {
    a = Relu(x)
    b = LeakyRelu <alpha = 0.5> (a)
    c = Neg(b)
    d = Abs(c)
    e = Mul(d, w)
    f = Sub(e, a)
    y = Tanh(f)
}"""
BRANCHES = """g (bool c, float[2] x) => (float[2] y) {
    y = If(c) <then_branch = t () => (float[2] z) { z = Neg(x) },
               else_branch = e () => (float[2] z) { z = Abs(x) }>
}"""
CALL = """<ir_version: 9, opset_import: ["": 17, "local": 1]>
    g (float[2] x) => (float[2] y) { y = local.F(x) }
    <domain: "local", opset_import: ["": 17]>
    F <k: float = 0.5> (a) => (b) { b = Elu <alpha: float = @k> (a) t = Neg(a) }"""


def differences(first, second, *options):
    paths = write(first, "a.onnx"), write(second, "b.onnx")
    return run_json("diff", *paths, *options, status=1)["differences"]


def changes(first, second, kind):
    """Each name, after + for added, - for removed or ~ for changed."""
    return [
        ("+" if d["before"] is None else "-" if d["after"] is None else "~") + d["name"]
        for d in differences(first, second)
        if d["kind"] == kind
    ]


@pytest.mark.parametrize("make", ODD_MODELS)
def test_where_weights_are_stored_does_not_count(make):
    run("convert", write(make()), "out.onnx", "--external-data")
    assert run("diff", "in.onnx", "out.onnx").stdout == "no differences\n"


def test_order_and_inner_names_do_not_count():
    other = parse(CHAIN)
    other.graph.initializer[0].name = "new_w"
    for node in other.graph.node:
        node.name = f"renamed_{node.output[0]}"
        for names in (node.input, node.output):
            names[:] = [name if name in "xy" else f"new_{name}" for name in names]
    other.graph.node.reverse()
    assert run_json("diff", write(CHAIN), write(other, "b.onnx")) == {
        "same": True,
        "differences": [],
    }


def test_a_change_does_not_make_all_that_follows_differ():
    other = CHAIN.replace("0.5", "0.25").replace("Sub(e, a)", "Sub(a, e)")
    found = differences(CHAIN, other)
    assert [(d["name"], d["detail"]) for d in found] == [
        ("b", "other attributes"),
        ("f", "other inputs"),
    ]


def test_replaced_nodes_and_op_counts():
    other = CHAIN.replace("Neg", "Sin")
    assert changes(CHAIN, other, "node") == ["-c", "~d", "+c"]
    assert changes(CHAIN, other, "op_count") == ["-Neg", "+Sin"]


def test_one_element_of_a_large_weight():
    other = plain()
    values = np.frombuffer(other.graph.initializer[0].raw_data, np.float32).copy()
    values[3001] += 0.25
    other.graph.initializer[0].raw_data = values.tobytes()
    (found,) = differences(plain(), other, "--tolerance", 0.2)
    assert (found["name"], found["detail"]) == ("w", "1 of 4096 elements differ, by up to 0.25")
    run("diff", "a.onnx", "b.onnx", "--tolerance", 0.3)


def test_the_interface_and_the_header():
    other = parse(
        CHAIN.replace("float[2] x", "float[n] x").replace("y)", "y, float[2] a)"), opset=18
    )
    assert changes(CHAIN, other, "input") == ["~x"]
    assert changes(CHAIN, other, "output") == ["+a"]
    assert "opset ai.onnx: 17 -> 18" in run("diff", "a.onnx", "b.onnx", status=1).stdout


def test_swapped_ports():
    text = "g (float p, float q) => (float y, float z) { y = Neg(p) z = Abs(q) }"
    assert changes(text, text.replace("y = Neg(p) z", "z = Neg(p) y"), "output") == ["~y", "~z"]
    assert changes(text, text.replace("p, float q", "q, float p"), "model") == ["~order of inputs"]


def test_within_subgraphs():
    assert changes(BRANCHES, BRANCHES.replace("Abs", "Sin"), "node") == ["~y", "-z", "+z"]
    swapped = BRANCHES.replace("then_", "#").replace("else_", "then_").replace("#", "else_")
    assert changes(BRANCHES, swapped, "node")


def test_within_functions():
    assert changes(CALL, CALL.replace("0.5", "0.1"), "model") == ["~function local.F"]
    assert changes(CALL, CALL.replace("=> (b)", "=> (t)"), "model") == ["~F"]
