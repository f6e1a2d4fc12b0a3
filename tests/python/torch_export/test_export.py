"""onnxsurg.torch.export and the examples that use it, compared with torch's own results."""

import io
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch

import onnxsurg
import onnxsurg.torch
from support import evaluate, op_types, parse
from support.command import ROOT
from support.limits import LIMITS
from support.runtime import open_session

pytestmark = pytest.mark.torch

# The module's class, and the op at which the tracer stops.
EXAMPLES = {"parseq": ("Decoder", "aten::full"), "deta": ("LevelQuota", "aten::fill_")}


def load_example(name):
    example = runpy.run_path(str(ROOT / "examples" / "python" / f"export_{name}.py"))
    return example, example[EXAMPLES[name][0]]().eval()


def assert_matches_torch(model, module, make_inputs):
    for seed in range(5):
        torch.manual_seed(seed)
        inputs = make_inputs()
        (result,) = evaluate(model, {name: x.numpy() for name, x in inputs.items()}).values()
        expected = module(*inputs.values()).detach().numpy()
        np.testing.assert_allclose(result, expected, atol=1e-5, strict=True)


@pytest.mark.parametrize("name", EXAMPLES)
def test_torch_alone_fails_and_so_does_the_unrepaired_file(name):
    example, module = load_example(name)
    inputs = tuple(example["example_inputs"]().values())
    with pytest.raises(RuntimeError, match=EXAMPLES[name][1]) as failure:
        torch.onnx.export(module, inputs, "raw.onnx", opset_version=14, dynamo=False)
    findings = onnxsurg.explain(str(failure.value).encode()).report.findings
    assert [finding.rule for finding in findings] == ["torch-bool-scalar"]

    with onnxsurg.torch.traceable_bools():
        torch.onnx.export(module, inputs, "raw.onnx", opset_version=14, dynamo=False)
    with pytest.raises(Exception, match="ONNXRuntimeError"):
        open_session(Path("raw.onnx"))


@pytest.mark.parametrize("target", ["ort", "trt8.4", "trt8.6"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, target):
    example, _ = load_example(name)
    module = example["main"]("out.onnx", target)
    assert onnxsurg.check("out.onnx", target).ok
    assert target == "ort" or "NonZero" not in op_types(Path("out.onnx"))
    assert_matches_torch(Path("out.onnx"), module, example["example_inputs"])
    assert [path.name for path in Path().iterdir()] == ["out.onnx"]


@pytest.mark.parametrize("dynamo", [False, True])
def test_both_exporters(dynamo):
    example, module = load_example("parseq")
    inputs = example["example_inputs"]()
    model = onnxsurg.torch.export(
        module,
        tuple(inputs.values()),
        Path("out.onnx"),
        target="ort",
        input_names=list(inputs),
        dynamo=dynamo,
    )
    assert model.report.ok
    assert_matches_torch(Path("out.onnx"), module, example["example_inputs"])


@pytest.mark.parametrize("dynamo", [False, True])
def test_large_weights_outlive_the_scratch_folder(dynamo):
    module = torch.nn.Linear(256, 256).eval()

    def make_inputs():
        return {"x": torch.randn(1, 256)}

    arguments = (module, tuple(make_inputs().values()))
    onnxsurg.torch.export(*arguments, input_names=["x"], dynamo=dynamo).save("later.onnx")
    assert_matches_torch(Path("later.onnx"), module, make_inputs)

    file = io.BytesIO()
    onnxsurg.torch.export(*arguments, file, input_names=["x"], dynamo=dynamo)
    assert_matches_torch(onnx.load_from_string(file.getvalue()), module, make_inputs)


class Select(torch.nn.Module):
    def forward(self, x):
        return x[x > 0]


def test_errors_that_remain_are_a_warning_and_the_file_is_written():
    with pytest.warns(onnxsurg.FindingWarning, match="NonZero"):
        model = onnxsurg.torch.export(
            Select(), (torch.randn(4),), "out.onnx", target="trt8.4", dynamo=False
        )
    assert not model.report.ok
    assert "NonZero" in op_types(Path("out.onnx"))


def test_a_failure_leaves_the_old_file():
    Path("out.onnx").write_bytes(b"old")
    with pytest.raises(onnxsurg.NotFoundError, match="trt99"):
        onnxsurg.torch.export(None, (), "out.onnx", target="trt99")
    with pytest.raises(TypeError):
        onnxsurg.torch.export(Select(), (), "out.onnx", dynamo=False)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"out.onnx": b"old"}


def test_the_package_does_not_import_torch_by_itself():
    code = "import sys, onnxsurg; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "python", check=True)


@pytest.mark.parametrize("destination", ["out.onnx", None])
def test_an_export_with_a_file_for_each_weight(monkeypatch, destination):
    """The TorchScript exporter writes such files only past 2 GB, so a stand-in does here."""
    count = LIMITS["OPEN_DATA_FILES"] + 20
    weights = {f"w{i}": np.full(256, i, np.float32) for i in range(count)}
    text = f"g (float[256] x) => (float[256] y) {{ y = Sum(x, {', '.join(weights)}) }}"

    def export(_module, _args, path):
        model = parse(text, weights=weights)
        onnx.save(model, path, save_as_external_data=True, all_tensors_to_one_file=False)

    monkeypatch.setattr(torch.onnx, "export", export)
    model = onnxsurg.torch.export(None, (), destination)
    for result in (model.to_proto(), *map(Path, filter(None, [destination]))):
        assert evaluate(result, {"x": np.zeros(256, np.float32)})["y"][0] == sum(range(count))
