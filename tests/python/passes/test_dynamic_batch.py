"""A batch of three gives what three runs of the original give."""

import numpy as np
import onnx
import pytest

from support import evaluate, parse, random_feed, run, transform, write

RNG = np.random.default_rng(0)


def noise(*shape):
    return RNG.standard_normal(shape).astype(np.float32)


def ints(*values):
    return np.array(values, np.int64)


MODELS = {
    "flatten": (
        """g (float[1,2,4,4] x) => (float[1,3] y) {
            c = Conv(x, w)  f = Reshape(c, flat)  y = Gemm(f, m, b) }""",
        {"w": noise(2, 2, 3, 3), "flat": ints(1, 8), "m": noise(8, 3), "b": noise(1, 3)},
    ),
    "class token": (
        """g (float[1,3,4] x) => (float[1,4] y) {
            all = Concat<axis = 1>(token, x)  s = Softmax<axis = 1>(all)
            y = Gather<axis = 1>(s, first) }""",
        {"token": noise(1, 1, 4), "first": np.array(0)},
    ),
    "heads merged with the batch": (
        """g (float[1,5,8] x) => (float[1,5,8] y) {
            t = Transpose<perm = [1,0,2]>(x)  h = Reshape(t, heads)
            q = Transpose<perm = [1,0,2]>(h)  k = Transpose<perm = [1,2,0]>(h)
            s = MatMul(q, k)  m = Add(s, mask)  p = Softmax(m)  v = MatMul(p, q)
            u = Transpose<perm = [1,0,2]>(v)  r = Reshape(u, rows)  o = Gemm(r, w)
            back = Reshape(o, steps)  y = Transpose<perm = [1,0,2]>(back) }""",
        {
            "heads": ints(5, 2, 4),
            "mask": noise(2, 5, 5),
            "rows": ints(5, 8),
            "w": noise(8, 8),
            "steps": ints(5, 1, 8),
        },
    ),
    "sizes read from a shape": (
        """g (float[1,n,4] x) => (float[1,n,2,2] y) {
            s = Shape<end = 2>(x)  wanted = Concat<axis = 0>(s, pair)  r = Reshape(x, wanted)
            count = ReduceProd<keepdims = 0>(s)  real = Cast<to = 1>(count)  y = Div(r, real) }""",
        {"pair": ints(2, 2)},
    ),
    "resize, slice, pad and expand": (
        """g (float[1,1,2,2] x) => (float[1,3,4,5] y) {
            r = Resize(x, "", "", sizes)  s = Slice(r, starts, ends)  p = Pad(s, pads)
            y = Expand(p, wide) }""",
        {
            "sizes": ints(1, 1, 4, 4),
            "starts": ints(0, 0, 1),
            "ends": ints(1, 1, 4),
            "pads": ints(0, 0, 1, 0, 0, 0, 0, 1),
            "wide": ints(1, 3, 4, 5),
        },
    ),
    "squeeze of every unit axis": (
        """g (float[1,3,2,2] x) => (float[1,3] y) {
            p = GlobalAveragePool(x)  s = Squeeze(p)  y = Reshape(s, row) }""",
        {"row": ints(1, 3)},
    ),
    "recurrent state": (
        """g (float[1,3,2] x) => (float[1,1,4] y) {
            t = Transpose<perm = [1,0,2]>(x)  all, h = GRU<hidden_size = 4>(t, w, r, "", "", h0)
            y = Transpose<perm = [1,0,2]>(h) }""",
        {"w": noise(1, 12, 2), "r": noise(1, 12, 4), "h0": noise(1, 1, 4)},
    ),
    "embedding and einsum": (
        """g (int64[1,3] ids) => (float[1,3,3] y) {
            e = Gather(table, ids)  y = Einsum<equation = "bid,bjd->bij">(e, e) }""",
        {"table": noise(2, 4)},
    ),
    "gathers along the batch": (
        """g (float[1,4] x) => (float[1,3] y) {
            flat = Reshape(x, any)  best = ArgMax<axis = 1>(x)  top = Gather(flat, best)
            ends = Gather(flat, last)  mid = GatherND(x, place)
            y = Concat<axis = 1>(top, ends, mid) }""",
        {"any": ints(-1), "last": ints(-1)[None], "place": ints(0, 2)[None, None]},
    ),
    "einsums with an ellipsis": (
        """g (float[1,2,3,4] x) => (float[1,2,3,3] y) {
            t = Einsum<equation = "...id,...de->i...e">(x, w)
            y = Einsum<equation = "i...d, ...jd -> ...ij">(t, x) }""",
        {"w": noise(1, 2, 4, 4)},
    ),
    "one-hot codes before and after the batch": (
        """g (float[1,4] x) => (float[1,3,4] y) {
            best = ArgMax<axis = 1, keepdims = 0>(x)  row = OneHot(best, four, values)
            bits = Cast<to = 7>(row)  both = OneHot<axis = 0>(bits, three, values)
            y = Transpose<perm = [1,0,2]>(both) }""",
        {"four": np.array(4), "three": np.array(3), "values": np.float32([0, 1])},
    ),
    "index tuples that do not address the batch": (
        """g (float[1,4] x) => (float[1,6] y) {
            best = ArgMax<axis = 1>(x)  looked_up = GatherND(table, best)
            paired = GatherND<batch_dims = 1>(x, places)
            t = Transpose(x)  rows = GatherND(t, picks)  columns = Transpose(rows)
            y = Concat<axis = 1>(looked_up, paired, columns) }""",
        {"table": noise(4, 2), "places": ints(3, 1).reshape(1, 2, 1), "picks": ints(2, 0)[:, None]},
    ),
    "assignments to parts of a tensor": (
        """g (float[1,2] x) => (float[1,4] y) {
            shifted = ScatterND(blank, tail, x)  y = ScatterND(shifted, head, start) }""",
        {
            "blank": noise(1, 4),
            "tail": ints(0, 1, 0, -1).reshape(1, 2, 2),
            "head": ints(0, 0).reshape(1, 1, 2),
            "start": noise(1, 1),
        },
    ),
    "a scatter of slices that hold the batch": (
        """g (float[1,2,4] x) => (float[1,3,4] y) {
            t = Transpose<perm = [1,0,2]>(x)  s = ScatterND(blank, rows, t)
            y = Transpose<perm = [1,0,2]>(s) }""",
        {"blank": noise(3, 1, 4), "rows": ints(2, 0).reshape(2, 1)},
    ),
    "a scatter to places that depend on the sample": (
        """g (float[1,4] x) => (float[1,4] y) {
            best = ArgMax<axis = 1>(x)  s = ScatterND<reduction = "add">(votes, best, vote)
            y = Reshape(s, row) }""",
        {"votes": noise(4), "vote": noise(1), "row": ints(1, 4)},
    ),
    "a unit axis moved by Reshape": (
        """g (float[1,1,2] x) => (float[1,4] y) {
            t = Reshape(x, same)  all, h = GRU<hidden_size = 4>(t, w, r)  y = Reshape(h, row) }""",
        {"same": ints(1, 1, 2), "w": noise(1, 12, 2), "r": noise(1, 12, 4), "row": ints(1, 4)},
    ),
    "packed heads whose batch axis was dropped": (
        """g (float[1,n,12] x) => (float[1,2,n,2] y) {
            r = Reshape(x, packed)  t = Transpose<perm = [1,2,0,3]>(r)
            q, k, v = Split<axis = 0>(t, ones)  kt = Transpose<perm = [0,1,3,2]>(k)
            s = MatMul(q, kt)  p = Softmax(s)  y = MatMul(p, v) }""",
        {"packed": ints(-1, 3, 2, 2), "ones": ints(1, 1, 1)},
    ),
    "halves on the batch's axis": (
        """g (float[1,4,3] x) => (float[1,4,3] y) {
            r = Reshape(x, halves)  a, b = Split<axis = 0>(r, ones)  d = Sub(a, b)
            y = Concat<axis = 1>(d, b) }""",
        {"halves": ints(2, 2, 3), "ones": ints(1, 1)},
    ),
    "operands of lower rank": (
        """g (float[1,3,2] x, float[1,3] mask, float[1] time) => (float[1,3,2] y) {
            m = Reshape(mask, column)  p = Mul(x, m)  t = Mul(time, rates)  y = Add(p, t) }""",
        {"column": ints(3, 1), "rates": noise(1, 2)},
    ),
    "directions merged around the batch": (
        """g (float[1,3,2] x) => (float[1,3,8] y) {
            t = Transpose<perm = [1,0,2]>(x)
            all = GRU<hidden_size = 4, direction = "bidirectional">(t, w, r)
            y = Reshape(all, steps) }""",
        {"w": noise(2, 12, 2), "r": noise(2, 12, 4), "steps": ints(1, 3, 8)},
    ),
    "outer products with no axis to spare": (
        """g (float[1,n] x) => (float[1,n,n] y) {
            c = Reshape(x, column)  m = Mul(x, c)  t = Transpose(m)  p = MatMul(m, t)
            y = Unsqueeze(p, front) }""",
        {"column": ints(-1, 1), "front": ints(0)},
    ),
    "a sample expanded along its batch axis": (
        "g (float[1,4] x) => (float[1,3,4] y) { y = Expand(x, steps) }",
        {"steps": ints(1, 3, 4)},
    ),
    "control flow": (
        """g (float[1,4] x) => (float[1,2,2] y) {
            z = Loop(turns, go, x) <body = b (int64 i, bool c, float[1,4] s)
                                    => (bool d, float[1,4] t) { d = Identity(c)  t = Sin(s) }>
            y = If(go) <then_branch = p () => (float[1,2,2] u) { u = Reshape(z, square) },
                        else_branch = q () => (float[1,2,2] v) { v = Reshape(x, square) }> }""",
        {"turns": np.array(2), "go": np.array(True), "square": ints(1, 2, 2)},
    ),
    "exported at two": (
        """g (float[2,3,4] x) => (float[2,16] y) {
            all = Concat<axis = 1>(token, x)  y = Reshape(all, flat) }""",
        {"token": np.tile(noise(1, 1, 4), (2, 1, 1)), "flat": ints(2, 16)},
    ),
}


NEWER_MODELS = {
    "spatial transformer": (
        """g (float[1,1,2,3] x) => (float[1,1,4,5] y) {
            theta = Reshape(x, matrix)  grid = AffineGrid(theta, size)
            y = GridSample(x, grid) }""",
        {"matrix": ints(1, 2, 3), "size": ints(1, 1, 4, 5)},
    ),
    "deformable convolution": (
        "g (float[1,2,3,3] x) => (float[1,4,3,3] y) { y = DeformConv(x, w, x, b, mask) }",
        {"w": noise(4, 2, 1, 1), "b": noise(4), "mask": noise(1, 1, 3, 3)},
    ),
    "attention with rotated queries and keys": (
        """g (float[1,2,3,4] x) => (float[1,2,3,4] y) {
            q = RotaryEmbedding(x, table, table, positions)  k = RotaryEmbedding(x, rows, rows)
            y = Attention(q, k, v, mask) }""",
        {
            "table": noise(5, 2),
            "positions": ints(1, 2, 4)[None],
            "rows": noise(1, 3, 2),
            "v": noise(1, 2, 3, 4),
            "mask": noise(3, 3),
        },
    ),
}


@pytest.mark.parametrize("name", MODELS | NEWER_MODELS)
def test_a_larger_batch_equals_separate_runs(name):
    text, weights = (MODELS | NEWER_MODELS)[name]
    model = parse(text, opset=23 if name in NEWER_MODELS else 17, weights=weights)
    dynamic = transform("edit", model, "--dynamic-batch")
    onnx.checker.check_model(dynamic, full_check=True)
    assert dynamic.graph.output[0].type.tensor_type.shape.dim[0].dim_param == "batch"

    feeds = [random_feed(model, size=3, seed=seed) for seed in range(3)]
    joined = {key: np.concatenate([feed[key] for feed in feeds]) for key in feeds[0]}
    want = np.concatenate([evaluate(model, feed)["y"] for feed in feeds])
    np.testing.assert_allclose(evaluate(dynamic, joined)["y"], want, rtol=1e-4, atol=1e-5)


def test_the_batch_may_lie_on_another_axis():
    model = """g (float[5,1,2] x, float[5] t) => (float[1,2] y) {
        y = ReduceMax<axes=[0], keepdims=0>(x)
    }"""
    dynamic = transform("edit", model, "--dynamic-batch", "--batch-inputs", "x:1")
    x = noise(5, 3, 2)
    np.testing.assert_array_equal(evaluate(dynamic, {"x": x, "t": noise(5)})["y"], x.max(0))


@pytest.mark.parametrize(("name", "typed"), [("a,b", r"a\,b:1"), ("a:0", "a:0:-1")])
def test_the_name_of_a_batch_input_may_hold_a_comma_or_a_colon(name, typed):
    model = parse("g (float[5,1] x) => (float[5,1] y) { y = Relu(x) }")
    model.graph.input[0].name = model.graph.node[0].input[0] = name
    dynamic = transform("edit", model, "--dynamic-batch", "--batch-inputs", typed)
    assert dynamic.graph.output[0].type.tensor_type.shape.dim[1].dim_param == "batch"


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        ("[bad] y = ReduceMean(x)", "mix samples"),
        ("[bad] y = Softmax<axis = 0>(x)", "mix samples"),
        ("[bad] y = Concat<axis = 0>(x, x)", "mix samples"),
        ("t = Transpose(x)  [bad] y = MatMul(t, x)", "mix samples"),
        ("t = Transpose(x)  [bad] y = Add(t, x)", "different ways"),
        ("[bad] n = NonZero(x)  y = Cast<to = 1>(n)", "not known"),
        ("[bad] r = RandomNormal<shape = [1, 4]>()  y = Add(x, r)", "random"),
    ],
)
def test_a_node_that_may_mix_samples_is_named(nodes, words):
    model = write(f"g (float[1,4] x) => (float[?,?] y) {{ {nodes} }}")
    message = run("edit", model, "out.onnx", "--dynamic-batch", status=2).stderr
    assert "'bad'" in message
    assert words in message


@pytest.mark.parametrize(
    "node",
    [
        "Gather(w, place, x)",
        "GatherND(w, place, x)",
        "AffineGrid(w, size, x)",
        "Gather<stray = b () => (t) { t = Neg(x) }>(w, place)",
    ],
)
def test_samples_at_a_place_that_the_op_lacks_are_refused(node):
    weights = {"w": noise(1, 2, 3), "place": ints(0), "size": ints(1, 1, 2, 2)}
    model = parse(f"g (float[1,2] x) => (y) {{ y = {node} }}", opset=20, weights=weights)
    message = run("edit", write(model), "out.onnx", "--dynamic-batch", status=2).stderr
    assert "more inputs than its op takes" in message


def test_a_diagonal_along_the_batch_axis_is_refused():
    model = 'g (float[1,1,3] x) => (float[1,3] y) { y = Einsum<equation = "iij->ij">(x) }'
    message = run("edit", write(model), "out.onnx", "--dynamic-batch", status=2).stderr
    assert "diagonal" in message


def test_a_constant_that_differs_between_samples_is_refused():
    model = parse(
        "g (float[2,4] x) => (float[2,4] y) { y = Add(x, w) }", weights={"w": noise(2, 4)}
    )
    message = run("edit", write(model), "out.onnx", "--dynamic-batch", status=2).stderr
    assert "same for each sample" in message
