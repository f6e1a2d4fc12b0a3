"""Asks a real TensorRT about a model: TensorRT for RTX parses and builds engines without a GPU.

    python tensorrt_parser.py MODEL...      prints one JSON verdict per model

The engine is never run, so a verdict says nothing about the values that it would compute.
"""

from __future__ import annotations

import importlib
import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

Shapes = Mapping[str, Sequence[int]]

VERDICT_MARK = "verdict:"
DEFAULT_SIZE = 2  # For a dynamic dimension of an input whose shape the caller does not give.


@dataclass(frozen=True)
class Verdict:
    version: str
    outcome: str  # "built", "parser-refused", "builder-refused" or "crashed"
    log: str  # TensorRT's warnings and errors


def judge(model: Path, shapes: Shapes | None = None) -> Verdict:
    """Parses and builds `model` in a child process, since some models crash TensorRT."""
    command = [
        sys.executable,
        __file__,
        "--child",
        str(model),
        json.dumps(shapes or {}),
    ]
    child = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if child.returncode != 0:
        return Verdict("", "crashed", child.stdout + child.stderr)
    # TensorRT logs on both streams; the verdict has a line of its own among them.
    before, _, rest = child.stdout.partition(VERDICT_MARK)
    verdict, _, after = rest.partition("\n")
    version, outcome = verdict.split()
    return Verdict(version, outcome, before + after + child.stderr)


def _add_profile(builder: Any, network: Any, config: Any, shapes: Shapes) -> None:
    profile = builder.create_optimization_profile()
    for tensor in map(network.get_input, range(network.num_inputs)):
        default = [DEFAULT_SIZE if size < 0 else size for size in tensor.shape]
        shape = list(shapes.get(tensor.name, default))
        if tensor.is_shape_tensor:
            values = [DEFAULT_SIZE] * (shape[0] if shape else 1)
            profile.set_shape_input(tensor.name, values, values, values)
        elif -1 in tuple(tensor.shape):
            profile.set_shape(tensor.name, shape, shape, shape)
    config.add_optimization_profile(profile)


def _build(trt: Any, builder: Any, network: Any, shapes: Shapes) -> bool:
    config = builder.create_builder_config()
    # Naming one architecture keeps the build short; by default it covers all of them.
    config.num_compute_capabilities = 1
    config.set_compute_capability(trt.ComputeCapability.SM89, 0)
    _add_profile(builder, network, config, shapes)
    return builder.build_serialized_network(network, config) is not None


def _parse_and_build(trt: Any, model: str, shapes: Shapes) -> str:
    logger = trt.Logger(trt.Logger.WARNING)
    builder = trt.Builder(logger)
    network = builder.create_network(0)
    parser = trt.OnnxParser(network, logger)
    outcome = "parser-refused"
    if parser.parse_from_file(model):
        outcome = "built" if _build(trt, builder, network, shapes) else "builder-refused"
    for index in range(parser.num_errors):
        print(parser.get_error(index), file=sys.stderr)
    return outcome


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        tensorrt = importlib.import_module("tensorrt_rtx")
        result = _parse_and_build(tensorrt, sys.argv[2], json.loads(sys.argv[3]))
        print(VERDICT_MARK, tensorrt.__version__, result)
    else:
        for name in sys.argv[1:]:
            print(json.dumps({"model": name, **asdict(judge(Path(name)))}))
