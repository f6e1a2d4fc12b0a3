"""Where onnxruntime's WebGPU provider really puts nodes, against `check --target ort-webgpu`.

    python bench/ort_placement.py build/onnxsurg MODEL...

It needs the package onnxruntime-webgpu and a Vulkan driver; Mesa's lavapipe will do. For each
model it counts the nodes on the CPU and the copies as exported, after `simplify`, and after
`simplify` and `fix`. `check` is held against the placement with the optimiser off, where the nodes
keep their names.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import onnx
import onnxruntime

TARGET = "ort-webgpu"


@dataclass
class Placement:
    on_cpu: dict[str, str]  # The op of each node, by name.
    copies: int


def place(model: Path, optimise: bool) -> Placement:
    """Only the verbose log has the final placement, and it goes to the process's stderr."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 0
    options.intra_op_num_threads = 1
    if not optimise:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        stderr = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            session = onnxruntime.InferenceSession(model, options, ["WebGpuExecutionProvider"])
            providers = session.get_providers()
            del session
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
        log.seek(0)
        lines = re.findall(r"VerifyEachNodeIsAssignedToAnEp\] +(.*)", log.read())
    if "WebGpuExecutionProvider" not in providers:
        raise SystemExit("onnxruntime found no WebGPU adapter")
    placement, on_cpu = Placement({}, 0), False
    for line in lines:
        node = re.fullmatch(r"(\w+) \((.*)\)", line)
        if not node:
            on_cpu = "[CPUExecutionProvider]" in line
        elif node[1].startswith("Memcpy"):
            placement.copies += 1
        elif on_cpu:
            placement.on_cpu[node[2] or f"#{len(placement.on_cpu)}"] = node[1]
    return placement


def name_nodes(source: Path, result: Path) -> int:
    """Gives each node a name of its own, and returns their number."""
    model = onnx.load(source)
    graphs, count = [model.graph], 0
    for graph in graphs:
        for node in graph.node:
            node.name = f"n{count}"
            count += node.op_type != "Constant"
            node.name += "_constant" + node.output[0] if node.op_type == "Constant" else ""
            graphs += [each.g for each in node.attribute if each.HasField("g")]
    onnx.save(model, result)
    return count


def check(command: str, model: Path) -> list[dict[str, str]]:
    report = subprocess.run([command, "check", model, "-t", TARGET, "--json"], capture_output=True)
    return list(json.loads(report.stdout)["findings"])


def compare(command: str, model: Path, folder: Path) -> Counter[str]:
    named = folder / "named.onnx"
    nodes = name_nodes(model, named)
    real = place(named, optimise=False)
    findings = check(command, named)
    said = {each["node"] for each in findings if each["rule"].startswith("cpu-")} - {""}
    copies = [
        re.match(r"\d+", each["cause"]) for each in findings if each["rule"] == "device-copies"
    ]
    on_cpu = {name for name in real.on_cpu if re.fullmatch(r"n\d+", name)}
    return Counter(
        nodes=nodes,
        missed=len(on_cpu - said),
        false=len(said - on_cpu),
        copies=real.copies,
        copies_said=sum(int(number[0]) for number in copies if number),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("models", nargs="+", type=Path)
    arguments = parser.parse_args()
    total: Counter[str] = Counter()
    left: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        simplified, fixed = Path(name, "simplified.onnx"), Path(name, "fixed.onnx")
        for model in arguments.models:
            for step in (("simplify", model, simplified), ("fix", simplified, fixed, "-t", TARGET)):
                subprocess.run([arguments.command, *step], capture_output=True)
            figures = compare(arguments.command, simplified, Path(name))
            rules = [each["rule"] for each in check(arguments.command, fixed)]
            figures["fixed_fallbacks"] = rules.count("cpu-fallback")
            for stage, path in (("exported", model), ("simplified", simplified), ("fixed", fixed)):
                placement = place(path, optimise=True)
                figures[f"{stage}_cpu"] = len(placement.on_cpu)
                figures[f"{stage}_copies"] = placement.copies
            print(model.stem, dict(figures), dict(Counter(placement.on_cpu.values())), flush=True)
            total.update(figures)
            left.update(placement.on_cpu.values())
    print("total", dict(total), "\nleft on the CPU", dict(left.most_common()))


if __name__ == "__main__":
    main()
