"""Writes the tables and the chart of docs/benchmarks.md: `publish.py RESULTS.json DOCS`."""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import Any

from matplotlib import pyplot

from compare import PEERS
from processes import PATIENCE_SECONDS

Models = dict[str, dict[str, Any]]
TOOLS = ("onnxsurg", *PEERS)


def table(header: list[str], rows: list[list[str]]) -> str:
    ruler = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ruler, *rows))


def failure(result: dict[str, Any]) -> str:
    return f"> {PATIENCE_SECONDS}" if result["seconds"] >= PATIENCE_SECONDS else "fails"


def time_table(models: Models) -> str:
    rows = []
    for name, model in models.items():
        tools = model["tools"]
        own = tools["onnxsurg"]["seconds"]
        finished = [tools[peer]["seconds"] for peer in PEERS if tools[peer]["succeeded"]]
        cells = [
            f"{tools[tool]['seconds']:.3g}" if tools[tool]["succeeded"] else failure(tools[tool])
            for tool in ("cp", *TOOLS)
        ]
        lead = f"{min(finished) / own:.0f}" if finished else ""
        ratio = f"{own / tools['cp']['seconds']:.1f}"
        rows.append([name, f"{model['bytes'] / 1e6:.0f}", *cells, lead, ratio])
    return table(["Model", "MB", "cp", *TOOLS, "Fastest peer / ours", "Ours / cp"], rows)


def node_cell(model: dict[str, Any], tool: str) -> str:
    result = model["tools"][tool]
    if not result["succeeded"]:
        return "-"
    return f"{result['nodes']:,}" + ("" if result["correct"] else " (differs)")


def node_table(models: Models) -> str:
    rows = [
        [name, f"{model['nodes']:,}", *(node_cell(model, tool) for tool in TOOLS)]
        for name, model in models.items()
    ]
    return table(["Model", "Before", *TOOLS], rows)


def memory_table(models: Models) -> str:
    def cell(result: dict[str, Any]) -> str:
        return f"{result['peak_bytes'] >> 20:,}" if result["succeeded"] else "-"

    rows = [[name, *(cell(model["tools"][t]) for t in TOOLS)] for name, model in models.items()]
    return table(["Model", *TOOLS], rows)


def runtime_table(models: Models) -> str:
    rows = [
        [name]
        + [
            f"{1000 * model[when][cost]:,.1f}"
            for cost in ("load", "latency")
            for when in ("before", "after")
        ]
        for name, model in models.items()
    ]
    return table(["Model", "Load before", "Load after", "Latency before", "Latency after"], rows)


def draw(models: Models, path: Path) -> None:
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "onnxsurg"})
    figure, axes = pyplot.subplots(figsize=(8, 1.4 + 0.28 * len(models)), layout="constrained")
    for tool, marker in zip((*TOOLS, "cp"), "o^sDv|"):
        done = [(m["tools"][tool], row) for row, m in enumerate(models.values())]
        points = [(result["seconds"], row) for result, row in done if result["succeeded"]]
        axes.scatter(*zip(*points), marker=marker, label=tool)
    axes.set_yticks(range(len(models)), list(models))
    axes.invert_yaxis()
    axes.set_xscale("log")
    axes.set_xlabel("Seconds to simplify, whole process")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", ncols=len(TOOLS) + 1, frameon=False)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    results = json.loads(Path(sys.argv[1]).read_text())
    docs, models = Path(sys.argv[2]), results["models"]
    versions = ", ".join(f"{name} {version}" for name, version in results["versions"].items())
    parts = {
        "setting": f"Measured on {results['machine']}, with {versions}.",
        "time": time_table(models),
        "nodes": node_table(models),
        "memory": memory_table(models),
        "runtime": runtime_table(models),
    }
    page = (docs / "benchmarks.md").read_text()
    for name, text in parts.items():
        pattern = rf"(<!-- {name} -->\n).*?(<!-- end -->)"
        page = re.sub(pattern, rf"\g<1>{text}\n\g<2>", page, count=1, flags=re.DOTALL)
    (docs / "benchmarks.md").write_text(page)
    draw(models, docs / "benchmarks.svg")


if __name__ == "__main__":
    main()
