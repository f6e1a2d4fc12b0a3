"""--input-shape on a model that has its old size in a constant."""

from pathlib import Path

import numpy as np
import onnx
import pytest

import onnxsurg
from support import evaluate, parse, run, write

DETECTOR = parse(
    """g (float[1,2,4,4] x) => (float[1,2,16] y) <int64[3] cells = {1, 2, -1}> {
        features = Relu(x)  flat = Reshape(features, cells)  [grid] y = Add(flat, anchors) }""",
    weights={"anchors": np.arange(16, dtype="f")},
)


@pytest.mark.parametrize("command", ["simplify", "fold", "convert", "edit"])
@pytest.mark.parametrize("shape", ["x:1,2,8,8", "x:1,2,h,w"])
def test_other_anchors_are_refused(command, shape):
    done = run(command, write(DETECTOR), "out.onnx", "--input-shape", shape, status=2)
    assert "baked in, at 'grid' (Add)" in done.stderr
    assert not Path("out.onnx").exists()


@pytest.mark.parametrize("command", ["simplify", "edit", "fix"])
@pytest.mark.parametrize("batch", ["3", "n"])
def test_another_batch_is_repaired(command, batch):
    run(command, write(DETECTOR), "out.onnx", "--input-shape", f"x:{batch},2,4,4")
    x = np.random.default_rng(0).standard_normal((3, 2, 4, 4), np.float32)
    want = np.concatenate([evaluate(DETECTOR, {"x": item[None]})["y"] for item in x])
    np.testing.assert_array_equal(evaluate(Path("out.onnx"), {"x": x})["y"], want)
    assert "onnxsurg" not in str(onnx.load("out.onnx").graph)


def test_a_larger_image_is_not_taken_for_a_larger_batch():
    write(
        "g (float[1,4,4] x) => (float[1,16] y) <int64[2] rows = {-1, 16}> { y = Reshape(x, rows) }"
    )
    done = run("simplify", "in.onnx", "out.onnx", "--input-shape", "x:1,8,8", status=2)
    assert "changes the batch of 'y'" in done.stderr


def test_a_part_without_the_anchors_takes_any_size():
    run("extract", write(DETECTOR), "out.onnx", "--outputs", "flat", "--input-shape", "x:1,2,8,8")
    assert evaluate(Path("out.onnx"), {"x": np.ones((1, 2, 8, 8), "f")})["flat"].shape == (1, 2, 64)


def test_a_refusal_leaves_the_model_as_it_was():
    model = onnxsurg.load(DETECTOR)
    before = model.to_bytes()
    with pytest.raises(onnxsurg.GraphError, match="baked in"):
        onnxsurg.simplify(model, input_shapes={"x": [1, 2, 8, 8]})
    assert model.to_bytes() == before
