"""Makes the models in this folder: a few nodes of each failing network, with random weights.

It needs torch, torchvision and onnx. Where onnxruntime cannot run a model, NAME.reference.onnx is
an export of the same computation that it can run; the tests compare the repair with that.
"""

import sys
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
import torchvision
from make_reported import trace
from onnx import helper, numpy_helper
from torch import Tensor, nn

from onnxsurg.torch import traceable_bools

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "python"))

import export_parseq  # noqa: E402


def export(module: nn.Module, inputs: dict[str, Tensor], *outputs: str) -> onnx.ModelProto:
    opset = 14 if isinstance(module, export_parseq.Decoder) else 13
    with traceable_bools():
        return trace(module, inputs, outputs, opset)


def vae_upsample() -> onnx.ModelProto:
    """Two upsampling steps, whose equal scales are stored once, as torch 1.12 did."""
    layers = [nn.Upsample(scale_factor=2), nn.Conv2d(4, 4, 3, padding=1)]
    layers += [nn.Upsample(scale_factor=2), nn.Conv2d(4, 3, 3, padding=1)]
    model = export(nn.Sequential(*layers), {"latent": torch.randn(1, 4, 8, 8)}, "image")
    graph = model.graph
    nodes = [node for node in graph.node if node.op_type != "Constant"]
    first, second = (node for node in nodes if node.op_type == "Resize")
    first.input[2], second.input[2] = "onnx::Resize_905", "onnx::Resize_910"
    scales = np.array([1, 1, 2, 2], dtype=np.float32)
    graph.initializer.append(numpy_helper.from_array(scales, first.input[2]))
    copy = helper.make_node("Identity", [first.input[2]], [second.input[2]], "Identity_0")
    del graph.node[:]
    graph.node.extend([copy, *nodes])
    return model


class YoloHead(nn.Module):
    """A box branch for each of two scales. The exporter merges their equal biases."""

    def __init__(self) -> None:
        super().__init__()
        self.fine, self.coarse = nn.Conv2d(8, 4, 1), nn.Conv2d(8, 4, 1)
        for branch in (self.fine, self.coarse):
            assert branch.bias is not None
            nn.init.ones_(branch.bias)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        return self.fine(features), self.coarse(nn.functional.max_pool2d(features, 2))


class LevelRank(nn.Module):
    """Marks the first two proposals of one level. torch counts a bool tensor in int64."""

    def __init__(self, cast: bool) -> None:
        super().__init__()
        self.cast = cast

    def forward(self, levels: Tensor) -> tuple[Tensor, Tensor]:
        in_level = levels == 1
        rank = (in_level.long() if self.cast else in_level).cumsum(0)
        return in_level & (rank <= 2), rank


class Proposals(nn.Module):
    """A masked assignment, whose data-dependent shape can go, and NMS, whose shape cannot."""

    def forward(self, boxes: Tensor, scores: Tensor, refined: Tensor) -> Tensor:
        scores = scores.clone()
        better = refined > scores
        scores[better] = refined[better]
        return boxes[torchvision.ops.nms(boxes, scores, 0.5)]


def retinanet_head() -> nn.Module:
    norm = nn.GroupNorm(2, 8)
    nn.init.normal_(norm.weight, 1.0, 0.1)
    nn.init.normal_(norm.bias, 0.0, 0.1)
    return nn.Sequential(nn.Conv3d(4, 8, 3, padding=1), norm, nn.ReLU())


def classifier() -> onnx.ModelProto:
    """The manual's model.onnx: seven nodes with short names."""
    model = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["": 17]>
        net (float[batch,3,32,32] images) => (float[batch,4] scores) <float two = {2}> {
            [conv] features = Conv<pads = [1, 1, 1, 1]>(images, weight, bias)
            [relu] active = Relu(features)
            [square] squared = Pow(active, two)
            [copy] same = Identity(squared)
            [pool] pooled = GlobalAveragePool(same)
            [flatten] logits = Flatten(pooled)
            [softmax] scores = Softmax(logits)
        }""")
    random = np.random.default_rng(0)
    for name, shape in {"weight": (4, 3, 3, 3), "bias": (4,)}.items():
        model.graph.initializer.append(numpy_helper.from_array(random.random(shape, "f"), name))
    return model


def main() -> None:
    torch.manual_seed(0)
    warnings.simplefilter("ignore")
    levels = {"levels": torch.randint(3, (12,))}
    proposals = {"boxes": torch.rand(16, 4), "scores": torch.rand(16), "refined": torch.rand(16)}
    volume = {"features": torch.randn(1, 4, 32, 32, 24)}
    models = {
        "model": classifier(),
        "vae_upsample": vae_upsample(),
        "yolo_head": export(YoloHead(), {"features": torch.randn(1, 8, 8, 8)}, "fine", "coarse"),
        "deta_rank": export(LevelRank(cast=False), levels, "keep", "rank"),
        "deta_rank.reference": export(LevelRank(cast=True), levels, "keep", "rank"),
        "deta_proposals": export(Proposals(), proposals, "kept"),
        "retinanet_head": export(retinanet_head(), volume, "activations"),
        "parseq_decoder": export(export_parseq.Decoder(), export_parseq.example_inputs(), "logits"),
    }
    for name, model in models.items():
        onnx.save(model, HERE / f"{name}.onnx")


if __name__ == "__main__":
    main()
