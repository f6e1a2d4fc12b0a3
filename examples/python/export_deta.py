"""Exports a proposal stage built like DETA's, which fails three times in a row.

The tracer stops at aten::fill_. Past that, the file has a CumSum on bool, which onnxruntime
refuses, and a masked assignment, which gives TensorRT a data-dependent shape.

    python export_deta.py [OUT.onnx [TARGET]]
"""

import sys

import torch
from torch import nn

import onnxsurg.torch

LEVELS, QUOTA = 3, 2


class LevelQuota(nn.Module):
    """Keeps the scores of the first proposals of each feature level, and damps negative ones."""

    def forward(self, scores: torch.Tensor, levels: torch.Tensor) -> torch.Tensor:
        scores = scores.clone()
        weak = scores < 0
        scores[weak] = scores[weak] * 0.1  # NonZero, GatherND and ScatterND

        in_level = levels[None] == torch.arange(LEVELS)[:, None]
        early = in_level & (in_level.cumsum(1) <= QUOTA)  # CumSum on bool

        best = torch.zeros_like(weak)
        best[:1].fill_(True)  # The tracer cannot record this bool.
        return torch.where(early.any(0) | best, scores, 0.0)


def example_inputs() -> dict[str, torch.Tensor]:
    return {"scores": torch.randn(12), "levels": torch.randint(LEVELS, (12,))}


def main(path: str = "deta.onnx", target: str = "trt8.6") -> nn.Module:
    module, inputs = LevelQuota().eval(), example_inputs()
    model = onnxsurg.torch.export(
        module,
        tuple(inputs.values()),
        path,
        target=target,
        input_names=list(inputs),
        output_names=["kept"],
        opset_version=14,
        dynamo=False,
    )
    print(f"wrote {path} for {target} after {len(model.report.changes)} changes")
    return module


if __name__ == "__main__":
    main(*sys.argv[1:])
