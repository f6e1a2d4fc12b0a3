"""Exports a decoder built like PARSeq's, on which torch's tracer stops at aten::full.

python export_parseq.py [OUT.onnx [TARGET]]
"""

import sys

import torch
from torch import nn

import onnxsurg.torch

STEPS, WIDTH, CLASSES = 6, 8, 12


class Decoder(nn.Module):
    """One refinement pass: each position attends to all others but the next, which it predicts."""

    def __init__(self) -> None:
        super().__init__()
        self.queries = nn.Parameter(torch.randn(STEPS, WIDTH))
        self.head = nn.Linear(WIDTH, CLASSES)

    def forward(self, context: torch.Tensor) -> torch.Tensor:
        everything = torch.full((STEPS, STEPS), True)  # The tracer cannot record this bool.
        hidden = everything.triu(1)
        hidden[everything.triu(2)] = 0  # This exports as a Where on bool.
        scores = (self.queries @ context.transpose(1, 2)).masked_fill(hidden, -torch.inf)
        return self.head(scores.softmax(-1) @ context)


def example_inputs() -> dict[str, torch.Tensor]:
    return {"context": torch.randn(1, STEPS, WIDTH)}


def main(path: str = "parseq.onnx", target: str = "trt8.4") -> nn.Module:
    module, inputs = Decoder().eval(), example_inputs()
    model = onnxsurg.torch.export(
        module,
        tuple(inputs.values()),
        path,
        target=target,
        input_names=list(inputs),
        output_names=["logits"],
        opset_version=14,
        dynamo=False,
    )
    print(f"wrote {path} for {target} after {len(model.report.changes)} changes")
    return module


if __name__ == "__main__":
    main(*sys.argv[1:])
