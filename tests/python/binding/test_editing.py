import numpy as np
import pytest

import onnxsurg
from support import evaluate, op_types, parse

NET = """
g (float[1,4] x, float[1] gain, float[2] shift) => (float[1,2,2] y) <int64[3] square = {1, 2, 2}> {
    s = Mul(x, gain)
    [act] r = LeakyRelu(s)
    [flip] n = Neg(r)
    q = Reshape(n, square)
    y = Add(q, shift)
}"""
X = np.array([[-2, -1, 1, 2]], np.float32)


def test_edits_use_the_old_names():
    edited = onnxsurg.edit(
        parse(NET),
        set_attributes={"act": {"alpha": 0.5}},
        bypass="flip",
        add_outputs=["s"],
        freeze_inputs={"gain": 2, "shift": np.float32([0, 10])},
        input_types={"x": "int8"},
        rename={"x": "image"},
        strip_docs=True,
    )
    results = evaluate(edited, {"image": X.astype(np.int8)})
    assert results["y"].tolist() == [[[-2, 9], [2, 14]]]
    assert results["s"].tolist() == [[-4, -2, 2, 4]]
    assert "Neg" not in op_types(edited)


def test_a_value_of_the_wrong_type_is_refused():
    with pytest.raises(onnxsurg.ArgumentError, match="is float, but the value is int64"):
        onnxsurg.edit(parse(NET), freeze_inputs={"gain": np.array([2])})


def test_dynamic_batch_takes_the_inputs_and_their_axes():
    dynamic = onnxsurg.dynamic_batch(parse(NET), {"x": 0}, dim_name="n")
    feed = {"x": np.tile(X, (3, 1)), "gain": np.float32([1]), "shift": np.float32([0, 0])}
    assert evaluate(dynamic, feed)["y"].shape == (3, 2, 2)
