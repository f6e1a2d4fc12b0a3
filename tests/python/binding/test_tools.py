"""The whole-model tools, on every kind of model."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest

import onnxsurg
from support import ROOT, assert_equivalent, evaluate, op_types, parse, write
from support.runtime import open_session

BROKEN = """
g (bool[N,3] mask) => (float[N,3] y) <int64 axis = {1}> {
    count = CumSum(mask, axis)
    y = Cast<to = 1>(count)
}"""

WASTEFUL = """
g (float[N,3] x) => (float[N,3] y) <float two = {2}> {
    same = Identity(x)
    four = Mul(two, two)
    shape = Shape(same)
    again = Reshape(same, shape)
    y = Mul(again, four)
}"""


def assert_counts(model):
    assert evaluate(model, {"mask": np.array([[True, False, True]])})["y"].tolist() == [[1, 1, 2]]


def test_each_kind_of_model_comes_back_as_that_kind():
    proto = parse(BROKEN)
    before = proto.SerializeToString()
    own = onnxsurg.load(proto)

    assert_counts(onnxsurg.fix(proto, target="ort"))
    assert_counts(onnx.load_from_string(onnxsurg.fix(before, "ort")))
    assert_counts(onnxsurg.fix(write(proto), "ort").to_proto())
    assert_counts(onnxsurg.fix("in.onnx", "ort").to_proto())
    assert proto.SerializeToString() == before == Path("in.onnx").read_bytes()
    assert onnxsurg.fix(own, "ort") is own
    assert own.report.ok and own.report.changes


def test_a_finding_leads_to_its_node():
    report = onnxsurg.check(parse(BROKEN), "ort")
    (error,) = report.errors
    assert (error.op, error.fixable, error.node_handle.output.name) == ("CumSum", True, "count")
    assert str(report).startswith(f"error[{error.rule}]: {error.message}\n  node   count\n")


def test_errors_that_remain_are_a_warning():
    with pytest.warns(onnxsurg.FindingWarning, match="Nonsense"):
        onnxsurg.fix(parse("g (float[1] x) => (float[1] y) { y = Nonsense(x) }"))


def test_simplify_fold_infer_and_convert():
    proto = parse(WASTEFUL)
    assert op_types(onnxsurg.simplify(proto)) == ["Mul"]
    assert op_types(onnxsurg.simplify(proto, stop_after=0)) == op_types(proto)
    assert op_types(onnxsurg.fold(proto)).count("Mul") == 1
    assert_equivalent(proto, onnxsurg.simplify(proto))

    inferred = onnxsurg.infer(onnxsurg.load(proto), input_shapes={"x": [5, 3]})
    assert inferred.tensor("again").type.shape == inferred.outputs[0].type.shape == (5, 3)
    assert onnxsurg.load(proto).tensor("shape").inferred_elements == ["N", 3]
    assert inferred.tensor("four").evaluate() == 4

    converted = onnxsurg.convert(onnxsurg.load(proto), opset=13, precision="float16")
    assert (converted.opset, converted.tensor("two").dtype) == (13, onnxsurg.DType.FLOAT16)
    assert_equivalent(proto, converted.to_proto(), tolerance=2e-3)


def test_explain_takes_an_exception_a_text_or_a_file():
    with pytest.raises(Exception, match="CumSum") as caught:
        open_session(BROKEN)
    Path("my log.txt").write_text(str(caught.value))
    expected = [error.rule for error in onnxsurg.check(parse(BROKEN), "ort").errors]

    for log in (caught.value, str(caught.value), "my log.txt"):
        explanation = onnxsurg.explain(log, parse(BROKEN))
        assert explanation.source == "onnxruntime"
        assert [finding.rule for finding in explanation.findings] == expected


def test_failures_carry_the_message_of_the_library():
    with pytest.raises(OSError, match=r"missing\.onnx"):
        onnxsurg.check("missing.onnx")
    with pytest.raises(onnxsurg.FormatError, match="empty"):
        onnxsurg.simplify(b"")
    with pytest.raises(onnxsurg.NotFoundError, match="trt84x"):
        onnxsurg.check(parse(BROKEN), "trt84x")
    with pytest.raises(TypeError, match="not GraphProto"):
        onnxsurg.fix(parse(BROKEN).graph)


def test_external_data_goes_both_ways():
    proto = parse(WASTEFUL, weights={"w": np.ones(9999, "f")})
    onnxsurg.load(proto).save("split.onnx", external_data=True)
    assert Path("split.onnx.data").stat().st_size >= 4 * 9999
    unloaded = onnx.load("split.onnx", load_external_data=False)
    assert onnxsurg.load(unloaded, external_data_dir=".").tensor("w").value.sum() == 9999


def test_the_package_needs_no_other():
    script = "import onnxsurg; onnxsurg.fix('in.onnx', 'ort').save('out.onnx')"
    write(BROKEN)
    subprocess.run(
        [sys.executable, "-S", "-c", f"import sys; sys.path[0] = r'{ROOT}/python'; {script}"],
        check=True,
    )
    assert_counts(Path("out.onnx"))
