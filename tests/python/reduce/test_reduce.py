"""The search, with tests that look at the candidates in this process."""

import numpy as np
import onnx
import pytest
from onnx.numpy_helper import to_array

import onnxsurg
from support import all_nodes, evaluate, op_types, parse, transform

RNG = np.random.default_rng(0)

NESTED = """g (float[n,4] x, bool go) => (y, all) <int64 turns = {3}, int64[1] first = {0}> {
    a = Sin(x)  sizes = Shape(a)  b = Reshape(a, sizes)  i = ArgMax<axis = 1>(b)
    c = GatherElements<axis = 1>(b, i)
    state, all = Loop(turns, go, c) <body = body (int64 t, bool on, float[n,1] s) => (more, s2, o) {
        more = Identity(on)  u = Cos(s)  s2 = Add(u, c)
        o = If(on) <then_branch = yes () => (p) { e = Exp(u)  p = Tanh(e) },
                    else_branch = no () => (q) { q = Neg(u) }> }>
    total, steps = Scan<num_scan_inputs = 1, body =
        step (float[n,1] sum, float[n,1] item) => (float[n,1] next, float[n,1] out) {
        next = Max(sum, item)  out = Erf(next) }>(state, all)
    y = Relu(total) }"""


def nested():
    model = parse(NESTED)
    for output, rank in zip(model.graph.output, (2, 3)):
        output.CopyFrom(onnx.helper.make_tensor_value_info(output.name, 1, [None] * rank))
    return model


def chain(length, **guilty):
    ops = [guilty.get(f"at_{i}", "Neg") for i in range(length)]
    nodes = " ".join(f"t{i + 1} = {op}(t{i})" for i, op in enumerate(ops))
    return parse(f"g (float[n] t0) => (float[n] t{length}) {{ {nodes} }}")


def having(*ops):
    return lambda model, _: set(ops) <= set(op_types(model.to_proto()))


def owners(graph, path=()):
    for node in graph.node:
        yield node.op_type, path
        for attribute in node.attribute:
            yield from owners(attribute.g, (*path, node.op_type))


@pytest.mark.parametrize(
    ("op", "path"),
    [
        ("GatherElements", ()),
        ("Shape", ()),
        ("Exp", ()),
        ("Cos", ("Loop",)),
        ("Exp", ("If",)),
        ("Tanh", ("Loop", "If")),
        ("Erf", ("Scan",)),
    ],
)
def test_each_candidate_is_valid_and_runs_on_its_inputs(op, path):
    def fails(candidate, inputs):
        proto = candidate.to_proto()
        onnx.checker.check_model(proto, full_check=True)
        evaluate(proto, inputs)
        return any(its == op and set(path) <= set(around) for its, around in owners(proto.graph))

    result = onnxsurg.reduce(nested(), fails, inputs={"go": np.array(True)}, cure=False)
    assert (op, path) in owners(result.model.graph)
    assert len([n for n in all_nodes(result.model) if n.op_type != "Identity"]) == 1 + len(path)


def test_distant_nodes_are_found_in_few_calls():
    result = onnxsurg.reduce(chain(500, at_31="Sin", at_402="Cos"), having("Sin", "Cos"))
    assert op_types(result.model) == ["Sin", "Cos"]
    assert result.calls <= 30
    assert (result.finished, result.needs_no_node) == (True, False)


def test_nodes_that_only_connect_the_guilty_ones_go():
    def sin_reaches_cos(model, _):
        node = next((node for node in model.nodes if node.op == "Cos"), None)
        while node and node.op != "Sin":
            node = node.inputs[0].producer
        return node is not None

    model = chain(12, at_2="Sin", at_8="Cos")
    assert op_types(onnxsurg.reduce(model, sin_reaches_cos, cure=False).model) == ["Sin", "Cos"]


def test_a_cut_keeps_the_values_of_the_run():
    def root_of_negative(model, inputs):
        values = evaluate(model.to_proto(), inputs).values()
        return any(np.isnan(value).any() for value in values)

    feed = {"t0": np.float32([-3, -4])}
    result = onnxsurg.reduce(chain(9, at_6="Sqrt"), root_of_negative, inputs=feed)
    assert op_types(result.model) == ["Sqrt"]
    assert list(result.inputs["t6"]) == [-3, -4]


def convolutions():
    weights = {"w": 1 + RNG.random((256, 128, 3, 3), "f"), "b": 1 + RNG.random(256, "f")}
    text = "g (float[1,256,6,6] x) => (float[1,256,4,4] y) { r = Relu(x) y = Conv<group=2>(r,w,b) }"
    model = parse(text, weights=weights)
    model.doc_string = "/home/someone/secret.py"
    return model, weights


def test_weights_become_small_and_meaningless():
    model, weights = convolutions()
    result = onnxsurg.reduce(model, having("Conv"))
    evaluate(result.model, result.inputs)
    assert result.weights_replaced and len(result.model.graph.initializer) == 2
    assert result.model.ByteSize() < 20_000
    assert b"secret" not in result.model.SerializeToString()
    assert not np.isin(to_array(result.model.graph.initializer[0]), weights["w"]).any()


def test_weights_stay_if_the_failure_needs_them():
    model, weights = convolutions()

    def has_own_weights(candidate, _):
        stored = map(to_array, candidate.to_proto().graph.initializer)
        return any(np.array_equal(weight, weights["w"]) for weight in stored)

    result = onnxsurg.reduce(model, has_own_weights, cure=False)
    assert (op_types(result.model), result.weights_replaced) == (["Conv"], False)


@pytest.mark.parametrize("op", ["HardSwish", "Hardmax"])
def test_a_lowering_is_the_cure(op):
    result = onnxsurg.reduce(chain(6, at_3=op), having(op))
    assert result.cure_is_complete
    assert op not in op_types(transform("rewrite", chain(6, at_3=op), "--pass", result.cure))


def test_dynamic_sizes_stay_if_the_failure_needs_them():
    result = onnxsurg.reduce(chain(4), lambda model, _: model.inputs[0].shape[0] == "n")
    assert result.needs_dynamic_sizes and len(result.model.graph.node) == 1


def test_an_interrupt_keeps_the_best_so_far():
    def impatient(model, _):
        if len(model.nodes) in range(2, 20):
            raise KeyboardInterrupt
        return having("Sin")(model, _)

    result = onnxsurg.reduce(chain(100, at_2="Sin"), impatient)
    assert (result.finished, len(result.model.graph.node)) == (False, 25)


def test_mistakes_are_raised():
    with pytest.raises(onnxsurg.ArgumentError, match="does not fail"):
        onnxsurg.reduce(chain(3), having("Sin"))
    with pytest.raises(ZeroDivisionError):
        onnxsurg.reduce(chain(3), lambda *_: 1 / 0)
    with pytest.raises(onnxsurg.GraphError, match="rank"):
        onnxsurg.reduce(chain(3), having("Neg"), inputs={"t0": np.zeros((2, 2), "f")})
