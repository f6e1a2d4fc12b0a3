"""Compares `onnxsurg reduce` with `polygraphy debug reduce`: the calls made and the nodes left.

python bench/reduce.py ONNXSURG MODEL...

The models need fixed input sizes, for Polygraphy's sake. A stand-in for a runtime fails on any
model that holds one of a model's two rarest ops, or both.
"""

import collections
import subprocess
import sys
import tempfile
from pathlib import Path

import onnx

# It looks for the ops' encoded names, since importing onnx would take longer than the tools do.
RUNTIME = """
import sys
tally, path, *ops = sys.argv[1:]
with open(tally, "a") as file:
    file.write(".")
model = open(path, "rb").read()
if all(bytes([34, len(op)]) + op.encode() in model for op in ops):
    sys.exit("error: no kernel")
"""


def measure(tool: list[str], candidate: str, ops: list[str]) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "runtime.py").write_text(RUNTIME)
        runtime = [sys.executable, "-I", "-S", "runtime.py", "tally", candidate, *ops]
        subprocess.run([*tool, *runtime], cwd=folder, capture_output=True, check=False)
        if not (folder / "out.onnx").exists():
            return "fails"
        nodes = len(onnx.load(folder / "out.onnx").graph.node)
        return f"{nodes} after {(folder / 'tally').stat().st_size} calls"


def main(command: str, *models: str) -> None:
    polygraphy = str(Path(sys.executable).with_name("polygraphy"))
    print("| Model | Nodes | Guilty | onnxsurg | Polygraphy |\n|---|---|---|---|---|")
    for model in (Path(path).resolve() for path in models):
        counts = collections.Counter(node.op_type for node in onnx.load(model).graph.node)
        rarest = sorted(counts, key=lambda op: (counts[op], op))[:2]
        ours = [str(Path(command).resolve()), "reduce", str(model), "out.onnx", "--no-cure", "--"]
        theirs = [polygraphy, "debug", "reduce", str(model), "-o", "out.onnx", "--check"]
        for ops in (rarest[:1], rarest):
            results = measure(ours, "{}", ops), measure(theirs, "polygraphy_debug.onnx", ops)
            cells = (model.stem, str(counts.total()), " and ".join(ops), *results)
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
