"""onnxsurg.run(): the evaluator, its kernels and its files of inputs."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from onnx.numpy_helper import to_array

import onnxsurg
from support import evaluate, parse
from support.operator_cases import operator_cases

# Random, or onnxruntime computes something else than the case expects, as does the evaluator.
DISPUTED = re.compile(
    "random|bernoulli|training_dropout|FLOAT(16)?_to_U?INT[24]"
    "|resize_downsample_scales_(linear|cubic)_align_corners|large_count_include_pad_is_1_ceil"
)

# The other ops run in the kernels that fold constants, which test_operator_folds.py covers.
OWN_KERNELS = re.compile(
    "Conv$|ConvTranspose|Pool$|Gemm|MatMul$|GRU|LSTM|RNN|NonMax|RoiAlign|Softmax$|Pow|Shape$|Size"
    "|Loop|If|Resize|Einsum|GridSample"
)


def is_close(got, want):
    if (got.shape, got.dtype) != (want.shape, want.dtype):
        return False
    if "float" not in want.dtype.name:
        return np.array_equal(got, want)
    rtol, atol = (2e-2, 1e-2) if want.itemsize < 4 else (1e-3, 1e-4)
    return np.allclose(got.astype(np.float64), want.astype(np.float64), rtol, atol, equal_nan=True)


def noise(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def assert_as_in_onnxruntime(node, opset=19, outputs="y", **feed):
    inputs = ", ".join(f"float{list(v.shape)} {name}" for name, v in feed.items())
    model = parse(f"g ({inputs}) => ({outputs}) {{ {outputs} = {node} }}", opset)
    got = onnxsurg.run(model, feed)
    for name, want in evaluate(model, feed).items():
        assert is_close(got[name], want), node


def test_no_operator_case_is_wrong_and_most_run():
    wrong, ran = [], 0
    for case in operator_cases():
        if (
            DISPUTED.search(case.name)
            or not OWN_KERNELS.search(case.model.graph.node[0].op_type)
            or "expanded" in case.name
        ):
            continue
        try:
            got = onnxsurg.run(case.with_constants(), {})
        except onnxsurg.UnsupportedError:
            continue
        ran += 1
        if not all(is_close(got[want.name], to_array(want)) for want in case.outputs):
            wrong.append(case.name)
    assert wrong == []
    assert ran > 200


@pytest.mark.parametrize(
    ("a", "b"),
    [((7, 300), (300, 150)), ((2, 1, 5, 3), (4, 3, 17)), ((3,), (2, 3, 4)), ((2, 5, 3), (3,))],
)
def test_products_across_the_edges_of_blocks(a, b):
    assert_as_in_onnxruntime("MatMul(a, b)", a=noise(*a), b=noise(*b))
    if len(a) == len(b) == 2:
        node = "Gemm<transA=1, transB=1, alpha=0.5, beta=2.0>(a, b, c)"
        assert_as_in_onnxruntime(node, a=noise(*a[::-1]), b=noise(*b[::-1]), c=noise(a[0], 1))


@pytest.mark.parametrize("seed", range(24))
def test_windows_of_any_rank(seed):
    chance = random.Random(seed)
    rank, groups = 1 + seed % 3, chance.choice([1, 2, 4])

    def some(low, high, count=rank):
        return [chance.randint(low, high) for _ in range(count)]

    taps = some(2, 3)
    x = noise(2, 4, *some(*[(150, 300), (12, 20), (6, 7)][rank - 1]))
    window = f"strides={some(1, 2)}, dilations={some(1, 2)}, pads={some(0, 1, 2 * rank)}"
    layer = f"<{window}, group={groups}>(x, w, b)"
    assert_as_in_onnxruntime(f"Conv{layer}", x=x, w=noise(4, 4 // groups, *taps), b=noise(4))
    assert_as_in_onnxruntime(f"ConvTranspose{layer}", x=x, w=noise(4, 1, *taps), b=noise(groups))
    pool = f"{window}, kernel_shape={taps}, ceil_mode={seed % 2}"
    assert_as_in_onnxruntime(f"MaxPool<{pool}>(x)", x=x)
    assert_as_in_onnxruntime(f"AveragePool<{pool}, count_include_pad={seed // 2 % 2}>(x)", x=x)


@pytest.mark.parametrize(
    ("op", "gates", "more"),
    [("RNN", 1, ""), ("GRU", 3, ""), ("GRU", 3, ", linear_before_reset=1"), ("LSTM", 4, "")],
)
def test_recurrent_layers_in_both_directions(op, gates, more):
    assert_as_in_onnxruntime(
        f'{op}<hidden_size=5, direction="bidirectional"{more}>(x, w, r, b, , h)',
        outputs="y, last",
        x=noise(4, 3, 2),
        w=noise(2, gates * 5, 2),
        r=noise(2, gates * 5, 5),
        b=noise(2, gates * 10),
        h=noise(2, 3, 5),
    )


def test_each_half_tensor_is_rounded_and_a_sum_is_not():
    model = parse(
        """g (float16[4096] x) => (float16 total, float16[4096] y) <float16 big = {27648}> {
            total = ReduceSum<keepdims=0>(x)  sum = Add(x, big)  y = Sub(sum, big) }"""
    )
    got = onnxsurg.run(model, {"x": np.ones(4096)}, tensors="sum")
    assert (got["total"], got["sum"][0], got["y"][0]) == (4096, 4096, 0)


def test_a_loop_reads_outer_tensors_until_its_last_round():
    model = parse(
        """g (float[2] x, int64 n) => (float[2] y, float[?,2] all) { step = Abs(x)
            y, all = Loop(n, , x) <body = b (int64 i, bool go, float[2] s) => (bool on, t, u) {
                on = Identity(go)  t = Add(s, step)  u = Neg(t) }> }"""
    )
    got = onnxsurg.run(model, {"x": [1.0, -1.0], "n": 3})
    assert got["y"].tolist() == [4, 2]
    assert got["all"].tolist() == [[-2, 0], [-3, -1], [-4, -2]]
    assert onnxsurg.run(model, {"x": [1.0, -1.0], "n": 0})["all"].shape == (0, 2)


@pytest.mark.parametrize(
    "cut", ["<axis=1>(x, two)", "<axis=-1, keepdims=0>(x)", "<axis=1>(x, sizes)"]
)
def test_sequences(cut):
    model = parse(
        f"""g (float[2,5] x) => (y, int64 n) <int64 two = {{2}}, int64[3] sizes = {{1, 3, 1}}> {{
            s = SplitToSequence{cut}  third = SequenceAt(s, two)  t = SequenceErase(s)
            u = SequenceInsert(t, third, two)  v = SequenceInsert(u, third)  n = SequenceLength(v)
            y = ConcatFromSequence<axis=1, new_axis={int("keepdims" in cut)}>(v) }}"""
    )
    got = onnxsurg.run(model, {"x": noise(2, 5)})
    for name, want in evaluate(model, {"x": noise(2, 5)}).items():
        np.testing.assert_array_equal(got[name], want)


SUM = "g (float[N,3] a, float[M,3] b) => (float[?,3] y) { [plus] y = Add(a, b) }"


@pytest.mark.parametrize(
    ("feed", "error", "message"),
    [
        ({"a": noise(2, 3)}, onnxsurg.ArgumentError, "'b' is not given"),
        ({"c": noise(2, 3)}, onnxsurg.NotFoundError, "'c' is not one of the inputs"),
        ({"a": noise(2, 4)}, onnxsurg.GraphError, "axis 1 of the input 'a' has size 3, not 4"),
        ({"a": noise(2, 3), "b": noise(4, 3)}, onnxsurg.GraphError, "at 'plus' .Add."),
    ],
)
def test_inputs_that_do_not_fit_are_named(feed, error, message):
    with pytest.raises(error, match=message):
        onnxsurg.run(parse(SUM), feed)


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_files_as_numpy_writes_them(save):
    a, b = np.asfortranarray(noise(2, 3)), np.arange(6, dtype=">i8").reshape(2, 3)
    save("feed.npz", a=a, b=b)
    np.testing.assert_allclose(onnxsurg.run(parse(SUM), "feed.npz")["y"], a + b, 1e-6)

    whole = Path("feed.npz").read_bytes()
    for size in range(0, len(whole), 29):
        Path("cut.npz").write_bytes(whole[:size] + whole[size + 7 :])
        with pytest.raises(onnxsurg.Error):
            onnxsurg.run(parse(SUM), "cut.npz")


def test_a_changed_byte_in_a_file_of_inputs_is_noticed():
    np.savez("feed.npz", a=np.ones((2, 3), np.float32), b=np.ones((2, 3), np.int64))
    whole = Path("feed.npz").read_bytes()
    Path("feed.npz").write_bytes(whole.replace(np.float32(1).tobytes(), np.float32(2).tobytes(), 1))
    with pytest.raises(onnxsurg.Error, match="is damaged"):
        onnxsurg.run(parse(SUM), "feed.npz")


def test_every_kind_of_compressed_block():
    model = parse("g (uint8[N] x) => (uint8[N] y) { y = Identity(x) }")
    chance = np.random.default_rng(0)
    for x in (
        [7],
        np.arange(9000) // 300,
        chance.integers(0, 5, 9000),
        chance.integers(0, 256, 70000),
    ):
        np.savez_compressed("feed.npz", x=np.uint8(x))
        np.testing.assert_array_equal(onnxsurg.run(model, "feed.npz")["y"], x)


def test_made_up_inputs_take_their_sizes_from_the_given_ones():
    model = parse(SUM.replace("M", "N"))
    assert onnxsurg.make_inputs(model, {"a": noise(7, 3)})["b"].shape == (7, 3)
