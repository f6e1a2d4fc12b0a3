"""Makes a reported network in its real architecture, narrow and with random weights.

python make_reported.py deta               torch 2.16, torchvision 0.29, transformers 4.46.3
python make_reported.py parseq CHECKOUT    torch 2.16, timm 1.0.32; baudm/parseq at 1902db0
python make_reported.py retinanet3d        torch 1.12.1, torchvision 0.13.1, monai 1.3.0
"""

from __future__ import annotations

import importlib
import inspect
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn


def trace(
    module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str], opset: int
) -> onnx.ModelProto:
    """With the TorchScript exporter, which is the only one in an old torch."""
    has_dynamo = "dynamo" in inspect.signature(torch.onnx.export).parameters
    file = io.BytesIO()
    torch.onnx.export(
        module.eval(),
        tuple(inputs.values()),
        file,
        input_names=list(inputs),
        output_names=list(outputs),
        opset_version=opset,
        **({"dynamo": False} if has_dynamo else {}),
    )
    return onnx.load_from_string(file.getvalue())


def export(
    module: nn.Module, name: str, inputs: dict[str, Tensor], outputs: list[str], opset: int
) -> None:
    """Without the stack traces."""
    model = trace(module, inputs, outputs, opset)
    onnx.helper.strip_doc_string(model)
    onnx.save(model, str(Path(__file__).with_name(f"{name}.onnx")))


def randomise(module: nn.Module) -> None:
    """Weights that keep the signal's scale, where the usual start is the same everywhere."""
    for name, value in module.state_dict().items():
        if name.endswith("weight") and value.dim() > 1:
            value.normal_(0, value[0].numel() ** -0.5)
        elif value.is_floating_point():
            value.add_(0.1 * torch.randn_like(value))


class Detector(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.deta = network

    def forward(self, pixel_values: Tensor, pixel_mask: Tensor) -> tuple[Tensor, Tensor]:
        result = self.deta(pixel_values, pixel_mask, return_dict=True)
        return result.logits, result.pred_boxes


def deta() -> None:
    library = importlib.import_module("transformers.models.deprecated.deta")
    backbone = importlib.import_module("transformers").ResNetConfig(
        embedding_size=8,
        hidden_sizes=[8, 8, 8, 8],
        depths=[1] * 4,
        layer_type="basic",
        out_features=["stage2", "stage3", "stage4"],
    )
    config = library.DetaConfig(
        backbone,
        d_model=32,
        num_queries=30,
        two_stage_num_proposals=30,
        num_labels=4,
        return_dict=False,
    )
    sizes = {"layers": 1, "ffn_dim": 32, "attention_heads": 2, "n_points": 2}
    for part in ("encoder", "decoder"):
        config.update({f"{part}_{name}": size for name, size in sizes.items()})
    network = library.DetaForObjectDetection(config).eval()
    randomise(network)
    box_layer = network.bbox_embed[-1].layers[-1]
    box_layer.weight.mul_(0.1)
    box_layer.bias[2:] = 3  # Boxes so large that neighbours suppress each other.
    inputs = {
        "pixel_values": torch.randn(1, 3, 224, 256),
        "pixel_mask": torch.ones(1, 224, 256, dtype=torch.int64),
    }
    export(Detector(network), "deta", inputs, ["logits", "pred_boxes"], 16)


class Reader(nn.Module):
    """With a length, the example's data cannot end the decoding early."""

    def __init__(self, network: nn.Module, tokenizer: Any, length: int) -> None:
        super().__init__()
        self.model, self.tokenizer, self.length = network, tokenizer, length

    def forward(self, images: Tensor) -> Tensor:
        return self.model(self.tokenizer, images, self.length)


def parseq() -> None:
    tokenizer, length = importlib.import_module("strhub.data.utils").Tokenizer("0123"), 4
    sizes = (len(tokenizer), length, (32, 128), (4, 8), 16, 2, 2, 1, 2, 2, 1)
    library = importlib.import_module("strhub.models.parseq.model")
    network = library.PARSeq(*sizes, decode_ar=True, refine_iters=1, dropout=0)
    randomise(network)
    network.pos_queries.normal_()
    images = torch.randn(1, 3, 32, 128)
    export(Reader(network, tokenizer, length), "parseq", {"images": images}, ["logits"], 14)


def retinanet3d() -> None:
    detection = importlib.import_module("monai.apps.detection.networks.retinanet_network")
    pyramid = importlib.import_module("monai.networks.blocks.backbone_fpn_utils")
    backbone = importlib.import_module("monai.networks.nets.resnet").ResNet(
        "bottleneck",
        [1] * 4,
        [4, 8, 8, 8],
        n_input_channels=1,
        conv1_t_stride=[2, 2, 1],
        conv1_t_size=[7, 7, 7],
    )
    levels = {"layer1": "0", "layer2": "1"}
    features = pyramid.BackboneWithFPN(backbone, levels, [16, 32], 16, spatial_dims=3)
    network = detection.RetinaNet(3, 1, 3, features, [16, 16, 8], use_list_output=True)
    randomise(network)
    outputs = [f"output_{i}" for i in range(6)]
    export(network, "retinanet3d", {"x": torch.rand(1, 1, 64, 64, 24)}, outputs, 16)


if __name__ == "__main__":
    sys.path[:0] = sys.argv[2:]
    torch.manual_seed(0)
    with torch.no_grad():
        {"deta": deta, "parseq": parseq, "retinanet3d": retinanet3d}[sys.argv[1]]()
