"""tract, which analyses and optimises a model before it runs it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import tract


def run(model: Path, inputs: dict[str, Any], outputs: list[str]) -> list[Any]:
    runnable = tract.onnx().load(model).into_model().into_runnable()
    return [tensor.to_numpy() for tensor in runnable.run(list(inputs.values()))]
