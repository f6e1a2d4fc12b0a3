from pathlib import Path

import numpy as np
import onnx
import pytest

from support import evaluate, op_types, parse, random_feed, run, run_json, transform, write

WEIGHT = np.random.default_rng(0).standard_normal((4, 4)).astype(np.float32)
NETWORK = parse(
    """g (float[n,4] x, float[n,4] skip) => (float[?,?] y) <int64[1] one = {1}> {
        [project] a = MatMul(x, w)
        [act] b = Relu(a)
        [halves] c, d = Split <axis = 1> (b)
        e = Concat <axis = 1> (d, c)
        [add] f = Add(e, skip)
        size = Shape(f)
        [fill] ones = Expand(one, size)
        bias = Cast <to = 1> (ones)
        y = Sub(f, bias)
    }""",
    weights={"w": WEIGHT},
)
LOOP = """g (float[2] x, int64 n) => (float[2] y) <float[2] w = {2, 3}> {
    outer = Neg(x)
    y = Loop(n, "", x) <body = b (int64 i, bool go, float[2] v) => (bool on, float[2] next) {
        on = Identity(go)
        [scale] scaled = Mul(v, w)
        next = Add(scaled, outer)
    }>
}"""
DETECTOR = """g (float[1,n,4] boxes, float[1,1,n] logits)
    => (float[?,4] kept, float[1,1,n] scores) {
    most = Constant <value = int64[1] {3}> ()
    two = Constant <value = int64 {2}> ()
    zero = Constant <value = int64 {0}> ()
    scores = Sigmoid(logits)
    flat = Gather(boxes, zero)
    [nms] chosen = NonMaxSuppression(boxes, scores, most)
    rows = Gather <axis = 1> (chosen, two)
    [pick] kept = Gather(flat, rows)
}"""


def extract(model, *options):
    part = transform("extract", model, *options)
    onnx.checker.check_model(part, full_check=True)
    return part


def ports(model):
    return [[value.name for value in side] for side in (model.graph.input, model.graph.output)]


def run_in_turn(stages, feed):
    values = dict(feed)
    for stage in stages:
        values |= evaluate(stage, {name: values[name] for name in ports(stage)[0]})
    return values


def test_two_halves_compute_the_whole():
    head, tail = extract(NETWORK, "--outputs", "b"), extract(NETWORK, "--inputs", "b,skip")
    assert ports(head) == [["x"], ["b"]] and not any(t.name == "w" for t in tail.graph.initializer)
    assert tail.graph.input[0].type == onnx.helper.make_tensor_type_proto(1, ["n", 4])
    assert {"c", "d", "e"} <= {value.name for value in tail.graph.value_info}
    feed = random_feed(NETWORK, size=3)
    np.testing.assert_array_equal(
        run_in_turn([head, tail], feed)["y"], evaluate(NETWORK, feed)["y"]
    )


def test_a_missing_boundary_is_named():
    write(NETWORK)
    assert "'skip'" in run("extract", "in.onnx", "o.onnx", "--inputs", "b", status=2).stderr
    assert "'size'" in run("extract", "in.onnx", "o.onnx", "--outputs", "siz", status=2).stderr
    assert "which part" in run("extract", "in.onnx", "o.onnx", status=2).stderr


def test_one_output_of_a_node_is_fed_and_another_computed():
    part = extract(NETWORK, "--inputs", "b,c", "--outputs", "e")
    feed = {"b": np.float32([[1, 2, 3, 4]]), "c": np.float32([[8, 9]])}
    assert evaluate(part, feed)["e"].tolist() == [[3, 4, 8, 9]]


def test_around_a_node():
    part = extract(NETWORK, "--around", "act")
    assert (op_types(part), ports(part)) == (["MatMul", "Relu", "Split"], [["x"], ["c", "d"]])


def test_around_a_node_brings_its_shape_arithmetic():
    part = extract(NETWORK, "--around", "fill", "--depth", 0)
    assert evaluate(part, random_feed(part, size=5))["ones"].shape == (5, 4)


def test_replaced_weights_give_nothing_away():
    part = extract(NETWORK, "--replace-weights")
    weights = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in part.graph.initializer}
    assert weights["w"].shape == (4, 4) and not np.isin(weights["w"], WEIGHT).any()
    assert weights["one"].tolist() == [1]
    assert np.isfinite(evaluate(part, random_feed(part))["y"]).all()


def test_from_within_a_subgraph():
    part = extract(LOOP, "--outputs", "next")
    feed = {"x": np.float32([1, 1]), "v": np.float32([5, 7])}
    assert evaluate(part, feed)["next"].tolist() == [9, 20]
    assert ports(extract(LOOP, "--around", "scale", "--depth", 0)) == [["v"], ["scaled"]]


def test_what_a_subgraph_reads_comes_along():
    assert op_types(extract(LOOP, "--outputs", "y"))[:2] == ["Neg", "Loop"]
    message = run("extract", write(LOOP), "o.onnx", "--inputs", "scaled,x,n", status=2).stderr
    assert "'scaled' lies in a subgraph" in message


def test_only_the_functions_that_it_calls_and_external_data_too():
    model = parse(
        """<ir_version: 8, opset_import: ["": 17, "local": 1]>
        g (float[300] x) => (float[300] y) { a = local.F(x, w) y = local.G(a) }
        <domain: "local", opset_import: ["": 17]> F (p, q) => (r) { r = Add(p, q) }
        <domain: "local", opset_import: ["": 17]> G (p) => (r) { r = Neg(p) }""",
        weights={"w": np.arange(300, dtype=np.float32)},
    )
    onnx.save(model, "in.onnx", save_as_external_data=True)
    run("extract", "in.onnx", "out.onnx", "--outputs", "a")
    assert [function.name for function in onnx.load("out.onnx").functions] == ["F"]
    assert Path("out.onnx.data").exists()
    assert evaluate(Path("out.onnx"), {"x": np.ones(300, np.float32)})["a"][-1] == 300


@pytest.mark.parametrize(
    ("at", "middle", "count"),
    [
        ("NonMaxSuppression", ["NonMaxSuppression"], 3),
        ("nms,pick", ["NonMaxSuppression", "Gather", "Gather"], 2),
    ],
)
def test_stages_compute_the_whole(at, middle, count):
    written = run_json("extract", write(DETECTOR), "s.onnx", "--split-at", at)["stages"]
    paths = [stage["output"] for stage in written]
    assert paths == ["s.before.onnx", "s.middle.onnx", "s.after.onnx"][:count]
    stages = [onnx.load(path) for path in paths]
    assert [op for op in op_types(stages[1]) if op != "Constant"] == middle
    assert not {"most", "two"} & {name for stage in written for name in stage["inputs"]}
    feed = random_feed(DETECTOR, size=9)
    values = run_in_turn(stages, feed)
    for name, wanted in evaluate(DETECTOR, feed).items():
        np.testing.assert_array_equal(values[name], wanted)
