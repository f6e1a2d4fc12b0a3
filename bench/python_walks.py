"""Times walks and a whole edit on a chain of 10,000 nodes, beside onnx-graphsurgeon and onnx_ir.

Usage: python bench/python_walks.py

Prints milliseconds of processor time: of the first walk after loading, then the best of five more.
"""

from __future__ import annotations

import gc
import importlib
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx

import onnxsurg

NODES = 10_000
OPS = ("Relu", "Tanh", "Sin", "Abs", "Erf", "Cos", "Exp", "Sigmoid", "Softsign", "Floor")

gs: Any = importlib.import_module("onnx_graphsurgeon")
ir: Any = importlib.import_module("onnx_ir")

LOADERS: dict[str, Callable[[Path], Any]] = {
    "onnxsurg": lambda path: onnxsurg.load(path).graph.nodes,
    "graphsurgeon": lambda path: gs.import_onnx(onnx.load(path)).nodes,
    "onnx_ir": lambda path: ir.load(path).graph,
}


def filter_by_op(nodes: Any) -> list[Any]:
    if isinstance(nodes, ir.Graph):
        return [node for node in nodes if node.op_type == "Relu"]
    return [node for node in nodes if node.op == "Relu"]


WALKS: dict[str, Callable[[Any], object]] = {
    "filter by op": filter_by_op,
    "read names": lambda nodes: [[t.name for t in (*n.inputs, *n.outputs)] for n in nodes],
    "read shapes": lambda nodes: [t.shape for n in nodes for t in n.outputs],
    "100 by index": lambda nodes: [nodes[i] for i in range(0, NODES, NODES // 100)],
}


def edit_with_onnxsurg(path: Path) -> None:
    model = onnxsurg.load(path)
    for node in filter_by_op(model.graph.nodes):
        node.output.replace_uses(model.graph.add_node("Neg", [node.output]).output)
    model.save(path.with_name("out.onnx"))


def edit_with_graphsurgeon(path: Path) -> None:
    graph = gs.import_onnx(onnx.load(path))
    for node in filter_by_op(graph.nodes):
        result = node.outputs[0]
        node.outputs[0] = gs.Variable(f"{result.name}_before", result.dtype, result.shape)
        graph.nodes.append(gs.Node("Neg", inputs=[node.outputs[0]], outputs=[result]))
    onnx.save(gs.export_onnx(graph.toposort()), path.with_name("out.onnx"))


def edit_with_onnx_ir(path: Path) -> None:
    model = ir.load(path)
    for node in filter_by_op(model.graph):
        uses = list(node.outputs[0].uses())
        negation = ir.node("Neg", inputs=node.outputs)
        model.graph.insert_after(node, negation)
        for reader, position in uses:
            reader.replace_input_with(position, negation.outputs[0])
    ir.save(model, path.with_name("out.onnx"))


def write_chain(path: Path) -> None:
    """Every shape is stated, since the other libraries infer none."""
    model = onnxsurg.Model()
    tensor = model.graph.add_input("x", "float32", ["batch", 8])
    for number in range(NODES):
        tensor = model.graph.add_node(OPS[number % len(OPS)], [tensor]).output
    model.graph.add_output(tensor)
    onnxsurg.infer(model).save(path)


def milliseconds(task: Callable[[Any], object], argument: object) -> float:
    gc.collect()
    start = time.process_time()
    task(argument)
    return 1000 * (time.process_time() - start)


def first_and_best(task: Callable[[Any], object], argument: object) -> str:
    first, *later = (milliseconds(task, argument) for _ in range(6))
    return f"{first:.1f}, {min(later):.1f}"


def print_row(title: str, cells: list[str]) -> None:
    print(f"| {title} | {' | '.join(cells)} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "chain.onnx"
        write_chain(path)
        print_row("", list(LOADERS))
        print_row("---", ["---"] * len(LOADERS))
        print_row("load", [first_and_best(load, path) for load in LOADERS.values()])
        for title, walk in WALKS.items():
            print_row(title, [first_and_best(walk, load(path)) for load in LOADERS.values()])
        edits = (edit_with_onnxsurg, edit_with_graphsurgeon, edit_with_onnx_ir)
        print_row("load, insert 1,000, save", [first_and_best(edit, path) for edit in edits])


if __name__ == "__main__":
    main()
