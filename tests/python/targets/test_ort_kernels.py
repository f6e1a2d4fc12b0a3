"""`check --target ort` agrees with the installed onnxruntime on which types each op takes."""

import importlib

import onnx
import pytest
from onnx import compose, defs

from support import ROOT, write
from support.command import findings_of
from support.runtime import open_session

TYPES = ("float", "float16", "double", "int64", "int16", "uint8", "bool")


def one_node_models(opset):
    trials = importlib.import_module("scripts.generate.ort_trials")
    names = sorted({schema.name for schema in defs.get_all_schemas() if not schema.domain})
    for schema in (defs.get_schema(name, opset) for name in names if defs.has(name, opset)):
        # Split needs an attribute that its schema calls optional.
        if schema.deprecated or not schema.inputs or schema.name == "Split":
            continue
        operands = schema.inputs[: max(schema.min_input, 1)]
        if any(not any(each.startswith("tensor") for each in x.types) for x in operands):
            continue
        for dtype in TYPES:
            if f"tensor({dtype})" in schema.inputs[0].types:
                model = trials.one_node_model(schema, f"tensor({dtype})", opset)
                yield f"{schema.name}-{dtype}", model


def load_error(model):
    try:
        open_session(model)
    except Exception as error:
        return str(error)
    return ""


@pytest.mark.parametrize("opset", [11, 22])
def test_missing_kernels_are_those_that_onnxruntime_misses(opset, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    together = onnx.helper.make_model(
        onnx.GraphProto(name="all"),
        ir_version=8,
        opset_imports=[onnx.helper.make_opsetid("", opset)],
    )
    loaded, missing = set(), set()
    for name, model in one_node_models(opset):
        error = load_error(model)
        if "Could not find an implementation" in error or "Failed to find kernel" in error:
            missing.add(name)
        elif not error:
            loaded.add(name)
        model.graph.node[0].name = "node"
        together.graph.MergeFrom(compose.add_prefix_graph(model.graph, f"{name}:"))

    findings = findings_of("check", write(together), "--target", "ort")
    # A float Mod has its kernel and loads. It fails when it runs, which has a check of its own.
    findings = [each for each in findings if each["rule"] != "ort-mod-float"]
    refused = {each["node"].split(":")[0] for each in findings if each["severity"] == "error"}
    assert len(loaded) > 300
    assert len(missing) > 30
    assert refused & (loaded | missing) == missing
