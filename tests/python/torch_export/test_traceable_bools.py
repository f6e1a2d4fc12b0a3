"""Each expression stops torch's tracer, and exports with equal results under the shim."""

import io

import numpy as np
import onnxruntime
import pytest
import torch
from onnx.reference import ReferenceEvaluator

from onnxsurg.torch import traceable_bools

pytestmark = pytest.mark.torch

EXPRESSIONS = [
    "x.masked_fill(torch.full(x.shape, True, dtype=torch.bool).triu(1), 0.0)",
    "torch.full(x.shape, False) | m",
    "torch.full(size=x.shape, fill_value=True, dtype=None) & m",
    "torch.full(x.shape, True, dtype=torch.float32) + x",
    "x.new_full(x.shape, True) + x",
    "torch.full_like(x, True, dtype=torch.bool) & m",
    "m.fill_(True).triu(1) & (x < 0)",
    "(m[:1, :2].fill_(False), m)[1]",
    "torch.fill(x, 2.5) * x",
    "torch.fill(m, value=True) ^ m",
    "x.masked_fill(m, True)",
    "x.clone().masked_fill_(m, value=False)",
    "m.index_fill(1, torch.tensor([0]), True)",
    "m.scatter(1, torch.tensor([[0], [1]]), True)",
    "torch.constant_pad_nd(m, (1, 1), True)",
    "torch.scalar_tensor(True) + x",
    "torch.nn.functional.threshold(x, 0, False)",
    "x.clamp(min=False)",
    "m == True",
    "m != False",
    "True == m",
    "torch.eq(m, other=False)",
    "x.round() == True",
    "m > False",
    "x.ge(True)",
    "torch.where(m, True, x)",
    "torch.where(m, x.int(), False)",
    "torch.where(m, True, 2.5)",
    "x.where(m, other=True)",
    "m & True",
    "False | m",
    "m ^ True",
    "x * True",
    "m * True",
    "True + x",
    "x**True",
]

# These export a Where on bool, for which not every onnxruntime has a kernel.
BOOL_SELECTIONS = [
    "torch.where(x > 1, True, x < 0)",
    "torch.where(x > 1, x < 2, other=False)",
    "torch.where(m, True, False)",
    "m.masked_fill(x < -1, True)",
]

EXAMPLE = torch.tensor([[-2.0, 1.5, 0.25], [1.0, -0.5, 3.0]])


class Expression(torch.nn.Module):
    """Of the input `x` and the mask `m`."""

    def __init__(self, source):
        super().__init__()
        self.function = eval(f"lambda x, m: {source}")

    def forward(self, x):
        return self.function(x, x > 0)


def trace(module):
    file = io.BytesIO()
    torch.onnx.export(module, (EXAMPLE,), file, input_names=["x"], opset_version=14, dynamo=False)
    return file.getvalue()


def assert_matches(session, module):
    for x in (EXAMPLE, -EXAMPLE.flip(1)):
        (result,) = session.run(None, {"x": x.numpy()})
        np.testing.assert_array_equal(result, module(x).numpy(), strict=True)


@pytest.mark.parametrize("source", EXPRESSIONS + BOOL_SELECTIONS)
def test_export_fails_without_the_shim_and_matches_torch_with_it(source):
    module = Expression(source)
    with pytest.raises(RuntimeError, match="We don't have an op for aten::"):
        trace(module)
    with traceable_bools():
        model = trace(module)
    runtime = ReferenceEvaluator if source in BOOL_SELECTIONS else onnxruntime.InferenceSession
    assert_matches(runtime(model), module)


def test_bools_that_are_options_stay_bools():
    module = Expression("x.sum(1, True) + x.sort(1, True).values + x.max(1, keepdim=True).values")
    with traceable_bools():
        shimmed = trace(module)
    assert shimmed == trace(module)


def test_the_shim_ends_with_its_block_also_after_an_exception():
    with pytest.raises(KeyError), traceable_bools():
        raise KeyError
    with pytest.raises(RuntimeError, match="aten::eq"):
        trace(Expression("m == True"))


def test_around_lightning(tmp_path):
    lightning = pytest.importorskip("lightning")

    class Masked(lightning.LightningModule):
        def forward(self, x):
            return x.masked_fill(torch.full((2, 3), True).triu(1), 0.0)

    path = tmp_path / "masked.onnx"
    with pytest.raises(RuntimeError, match="aten::full"):
        Masked().to_onnx(path, EXAMPLE, input_names=["x"], dynamo=False)
    with traceable_bools():
        Masked().to_onnx(path, EXAMPLE, input_names=["x"], dynamo=False)
    assert_matches(onnxruntime.InferenceSession(path), Masked())
