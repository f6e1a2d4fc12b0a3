"""The steps before and after a network, as part of its model."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Sequence
from typing import Any, Literal

from .. import _capi as c
from .._errors import ArgumentError
from .._library import array, options
from .._model import Model
from . import transform

LAYOUTS = (None, "yolov5", "yolov8")


def _doubles(values: float | Sequence[float]) -> Any:
    listed = [values] if isinstance(values, (int, float)) else values
    return array(ctypes.c_double, [float(value) for value in listed])


@transform
def add_preprocessing(
    model: Model,
    input: str | None = None,
    *,
    layout: Literal["nhwc", "nchw"] = "nhwc",
    swap_rb: bool = False,
    resize: bool = False,
    scale: float = 1 / 255,
    mean: float | Sequence[float] = (),
    std: float | Sequence[float] = (),
) -> None:
    """Makes an input take uint8 images, of which the network gets (pixel * scale - mean) / std.

    `mean` and `std` are in the network's order of channels. With `resize`, images of any size are
    stretched to the input's.
    """
    if layout not in ("nhwc", "nchw") or scale == 0:
        raise ArgumentError("layout must be 'nhwc' or 'nchw', and scale cannot be 0")
    chosen = options(
        c.PreprocessingOptions,
        input=input,
        channels_first=layout == "nchw",
        swaps_red_and_blue=swap_rb,
        resizes=resize,
        scale=scale,
        mean=_doubles(mean),
        deviation=_doubles(std),
    )
    model._tool(c.add_preprocessing, chosen)


@transform
def add_nms(
    model: Model,
    boxes: str | None = None,
    scores: str | None = None,
    *,
    layout: Literal["yolov5", "yolov8"] | None = None,
    centers: bool = False,
    iou_threshold: float = 0.45,
    score_threshold: float = 0.25,
    max_boxes: int = 100,
    all_classes: bool = False,
    across_classes: bool = False,
    plugin: bool = False,
) -> None:
    """Makes a detector give num_detections, detection_boxes, _scores and _classes of a fixed size.

    Without names it reads the outputs of a YOLO model, and `model.report` says how. `plugin` uses
    TensorRT's EfficientNMS_TRT in place of standard ops.
    """
    if layout not in LAYOUTS or max_boxes < 1:
        raise ArgumentError("layout must be 'yolov5' or 'yolov8', and max_boxes at least 1")
    chosen = options(
        c.NmsOptions,
        boxes=boxes,
        scores=scores,
        layout=LAYOUTS.index(layout),
        centred_boxes=centers,
        # To the library, 0 means the default.
        iou_threshold=iou_threshold or sys.float_info.min,
        score_threshold=score_threshold or sys.float_info.min,
        max_boxes=max_boxes,
        all_classes=all_classes,
        across_classes=across_classes,
        tensorrt_plugin=plugin,
    )
    model._tool(c.add_nms, chosen)
