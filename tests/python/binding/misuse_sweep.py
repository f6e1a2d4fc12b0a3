"""Calls every exported function wrongly, and prints its name first. A crash is the failure."""

import ctypes
import itertools
import re
import sys
from pathlib import Path

import onnxsurg
from onnxsurg import _capi as c
from onnxsurg._library import Function

TEXT = """<ir_version: 8, opset_import: ["": 17]>
g (float[2] x) => (float[2] y) { a = Abs(x)  y = Relu(a) }"""
HEADERS = "".join(path.read_text() for path in Path(sys.argv[1]).glob("*.h"))
HANDLES = {c.Graph: "graph", c.Node: "node", c.Tensor: "tensor"}


def choices(ctype, ids):
    if ctype in HANDLES:
        return [ctype(number) for number in (ids[HANDLES[ctype]], ids["stale"], 0, 2**64 - 1)]
    if ctype is ctypes.c_char_p:
        return [b"a", None]
    if ctype in (ctypes.c_int, ctypes.c_int64):
        return [0, -1, 2**31 - 1]
    return [ctype()]


calls = 0
for name, function in vars(c).items():
    if not isinstance(function, Function) or name == "model_free":
        continue
    print(name, flush=True)
    function.native(*(ctype() for ctype in function.parameters))
    if not re.search(rf"{function.name}\(\s*(const )?onnxsurg_model \*model\b", HEADERS):
        continue

    model = onnxsurg.Model.from_text(TEXT)
    stale = model.graph.add_node("Neg", ["x"])
    stale.remove()
    ids = {
        "graph": model.graph,
        "node": model.node("a"),
        "tensor": model.tensor("a"),
        "stale": stale,
    }
    ids = {kind: handle._id for kind, handle in ids.items()}
    for rest in itertools.product(*(choices(ctype, ids) for ctype in function.parameters[1:])):
        function.native(model._native._pointer, *rest)
        calls += 1
    model.close()
print(calls)
