"""OpenVINO's CPU plugin, in float32."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

# The converter is not needed, and importing it reports usage.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
import openvino  # noqa: E402

SETTINGS = {
    "INFERENCE_PRECISION_HINT": "f32",
    "INFERENCE_NUM_THREADS": 1,
    "ENABLE_CPU_PINNING": False,
}


def run(model: Path, inputs: dict[str, Any], outputs: list[str]) -> list[Any]:
    core = openvino.Core()
    compiled = core.compile_model(core.read_model(model), "CPU", SETTINGS)
    names = [name for port in compiled.inputs for name in port.names & inputs.keys()]
    results = compiled({name: inputs[name] for name in names})
    return [results[name] for name in outputs]
