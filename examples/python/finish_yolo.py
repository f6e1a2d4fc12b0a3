"""Takes a YOLOv8 export to a model that reads a uint8 image and gives boxes, and checks them.

python finish_yolo.py YOLO.onnx [OUT.onnx [IMAGE]]

Without an image it uses noise. The check needs onnxruntime and torchvision.
"""

import sys

import numpy as np
import onnxruntime
import torch
import torchvision

import onnxsurg

SIDE, IOU, SCORE, MOST = 640, 0.45, 0.25, 100


def run(path: str, images: np.ndarray) -> list[np.ndarray]:
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    outputs: list[np.ndarray] = session.run(None, {session.get_inputs()[0].name: images})
    return outputs


def detect_with_torchvision(path: str, image: torch.Tensor) -> list[np.ndarray]:
    """The steps that usually surround the network, on an image with its channels first."""
    rows = torch.from_numpy(run(path, (image[None] / 255).numpy())[0][0]).T
    scores, classes = rows[:, 4:].max(1)
    boxes = torchvision.ops.box_convert(rows[:, :4], "cxcywh", "xyxy")
    boxes, scores, classes = (values[scores > SCORE] for values in (boxes, scores, classes))
    kept = torchvision.ops.batched_nms(boxes, scores, classes, IOU)[:MOST]
    return [values[kept].numpy() for values in (boxes, scores, classes)]


def main(source: str, target: str = "detector.onnx", picture: str | None = None) -> None:
    model = onnxsurg.load(source)
    shape = model.inputs[0].shape or (1, 3, SIDE, SIDE)
    size = [dim if isinstance(dim, int) else SIDE for dim in shape[2:]]
    onnxsurg.add_preprocessing(model)
    onnxsurg.add_nms(model, iou_threshold=IOU, score_threshold=SCORE, max_boxes=MOST)
    model.save(target)

    torch.manual_seed(0)
    image = torch.randint(0, 256, (3, *size), dtype=torch.uint8)
    if picture:
        image = torchvision.io.decode_image(picture, "RGB")
        image = torchvision.transforms.functional.resize(image, size)
    count, *found = run(target, image.permute(1, 2, 0)[None].contiguous().numpy())
    for got, want in zip(found, detect_with_torchvision(source, image)):
        np.testing.assert_allclose(got[0, : count[0, 0]], want, rtol=1e-5, atol=1e-4)
    print(f"{target} finds {count[0, 0]} boxes, the same as torchvision's NMS")


if __name__ == "__main__":
    main(*sys.argv[1:])
