"""MNN's converter, then its Module API on the CPU."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import _tools  # The converter. Its wrapper in MNN.tools installs a package and reports usage.
import MNN
import numpy as np


def variable(array: Any) -> Any:
    """MNN computes in float32 and int32."""
    is_float = array.dtype.kind == "f"
    values = array.astype(np.float32 if is_float else np.int32).ravel().tolist()
    kind = MNN.expr.float if is_float else MNN.expr.int
    return MNN.expr.const(values, list(array.shape), MNN.expr.NCHW, kind)


def run(model: Path, inputs: dict[str, Any], outputs: list[str]) -> list[Any]:
    _tools.mnnconvert(
        ["mnnconvert", "-f", "ONNX", "--modelFile", str(model), "--MNNModel", "model.mnn"]
    )
    if not Path("model.mnn").exists():
        raise RuntimeError("the converter wrote no model")
    manager = MNN.nn.create_runtime_manager(({"backend": 0, "precision": "high", "numThread": 1},))
    net = MNN.nn.load_module_from_file("model.mnn", list(inputs), outputs, runtime_manager=manager)
    results = net.forward([variable(array) for array in inputs.values()])
    if not results:
        raise RuntimeError("the run gave no outputs")
    plain = [MNN.expr.convert(result, MNN.expr.NCHW) for result in results]
    return [np.array(result.read()) for result in plain]
