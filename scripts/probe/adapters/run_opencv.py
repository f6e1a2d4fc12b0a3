"""OpenCV's dnn module, with its default engine."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import cv2
import numpy as np


def run(model: Path, inputs: dict[str, Any], outputs: list[str]) -> list[Any]:
    cv2.setNumThreads(1)
    net = cv2.dnn.readNetFromONNX(str(model))
    for name, array in inputs.items():
        if cv2.__version__.startswith("4."):  # It computes in float32 only.
            array = array.astype(np.float32)
        # Otherwise the last of three axes is taken for colour channels.
        net.setInput(cv2.Mat(array, wrap_channels=False), name)
    return list(net.forward(outputs))
