"""pnnx, which converts the model, then ncnn on the CPU, in float32."""

from __future__ import annotations

import os
import re
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

import ncnn
import numpy as np

# The program alone: importing the package needs PyTorch.
PNNX = Path(sysconfig.get_path("platlib"), "pnnx", "pnnx")


def convert(model: Path, inputs: dict[str, Any]) -> dict[str, dict[str, int]]:
    """Writes ncnn's files, and gives the axis that pnnx takes for each port's batch."""
    for index, array in enumerate(inputs.values()):
        np.save(f"in{index}.npy", array)
    samples = ",".join(f"in{index}.npy" for index in range(len(inputs)))
    command = [str(PNNX), model.name, f"input={samples}", "fp16=0"]
    subprocess.run(command, env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"}, check=True)
    example = Path("model_ncnn.py").read_text(encoding="utf-8")
    found = re.findall(r"\b((?:in|out)\d+)\.numpy\(.*batch_index=(\d+)", example)
    return {name: {"batch_index": int(axis)} for name, axis in found}


def run(model: Path, inputs: dict[str, Any], outputs: list[str]) -> list[Any]:
    batch = convert(model, inputs)
    net = ncnn.Net()
    net.opt.num_threads = 1
    net.opt.use_fp16_packed = net.opt.use_fp16_storage = net.opt.use_fp16_arithmetic = False
    net.opt.use_bf16_packed = net.opt.use_bf16_storage = False
    if net.load_param("model.ncnn.param") or net.load_model("model.ncnn.bin"):
        raise RuntimeError("ncnn does not load what pnnx wrote")
    extractor = net.create_extractor()
    for index, array in enumerate(inputs.values()):
        array = np.atleast_1d(array.astype(np.float32 if array.dtype.kind == "f" else np.int32))
        extractor.input(f"in{index}", ncnn.Mat(array, **batch.get(f"in{index}", {})).clone())
    results = []
    for index, name in enumerate(outputs):
        status, blob = extractor.extract(f"out{index}")
        if status:
            raise RuntimeError(f"error {status} in computing {name}")
        results.append(np.array(blob.numpy(**batch.get(f"out{index}", {}))))
    return results
