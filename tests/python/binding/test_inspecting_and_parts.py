import numpy as np
import onnx
import pytest

import onnxsurg
from support import assert_equivalent, op_types, parse

MODEL = parse(
    """g (float[batch,4] x) => (float[batch,4] y) {
        [project] a = MatMul(x, w)
        [act] b = Relu(a)
        [last] y = Neg(b)
    }""",
    weights={"w": np.eye(4, dtype=np.float32)},
)


def test_show():
    assert "[act] b = Relu (a)  # float[batch,4]" in onnxsurg.show(MODEL)
    drawing = onnxsurg.show(MODEL, format="dot", around="last", depth=1)
    assert drawing.startswith("digraph") and "MatMul" not in drawing
    with pytest.raises(onnxsurg.ArgumentError):
        onnxsurg.show(MODEL, format="svg")


def test_info():
    summary = onnxsurg.info(MODEL, input_shapes={"x": [3, 4]})
    assert (summary.parameters, summary.multiply_adds, summary.opsets) == (16, 48, {"": 17})
    assert summary.largest_weights == (onnxsurg.SummaryTensor("w", "float[4,4]", 64),)
    assert onnxsurg.info(MODEL).dims == (onnxsurg.SummaryDim("batch", 1, 1, 8),)


def test_diff():
    model = onnxsurg.load(MODEL)
    assert onnxsurg.diff(model, model) == []
    model.metadata["owner"] = "me"
    assert [str(d) for d in onnxsurg.diff(MODEL, model)] == ["model metadata owner: absent -> me"]


def test_extract_and_merge_give_the_kind_they_got():
    head, tail = onnxsurg.extract(MODEL, outputs="a"), onnxsurg.extract(MODEL, inputs=["a"])
    assert isinstance(head, onnx.ModelProto) and op_types(tail) == ["Relu", "Neg"]
    assert_equivalent(MODEL, onnxsurg.merge(head, tail, {"a": "a"}))


def test_parts_outlive_their_model():
    with onnxsurg.load(MODEL) as model:
        before, middle, after = onnxsurg.split(model, "MatMul")
        around = onnxsurg.extract(model, around="act", depth=0)
    assert before is None and [node.op for node in around.nodes] == ["Relu"]
    merged = onnxsurg.merge(middle, after)
    assert [change.rule for change in merged.report.changes] == ["connect"]
    assert_equivalent(MODEL, merged.to_proto())
