"""The kernels of onnxruntime's CUDA and WebGPU providers, for targets/ort.

    python -m scripts.generate.ort_devices cuda OperatorKernels.md
    python -m scripts.generate.ort_devices webgpu

Each runs in an environment that has onnx and the release concerned. CUDA's come from the list that
onnxruntime publishes under docs/. WebGPU has no list, so each op is tried with each type; that
needs the package onnxruntime-webgpu and a Vulkan driver, for which Mesa's lavapipe will do.
"""

import itertools
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnxruntime
from onnx import ModelProto, TensorProto, helper
from onnxruntime.capi import onnxruntime_pybind11_state as state

from . import ort_kernels
from .ort_kernels import Facts
from .ort_trials import Expansion

_TYPES = ("float", "float16", "int32", "int64", "bool", "uint32", "uint8", "int8", "double")
_NO_END = 2**31 - 1

# Its shape rules for other ops of its own assume operands that a blind trial does not give.
_CONTRIB_OPS = (
    "Attention", "BiasAdd", "BiasGelu", "BiasSplitGelu", "FastGelu", "FusedConv",
    "GatherBlockQuantized", "Gelu", "GroupQueryAttention", "MatMulNBits", "MultiHeadAttention",
    "QuickGelu", "RotaryEmbedding", "SkipLayerNormalization",
    "SkipSimplifiedLayerNormalization",
)  # fmt: skip


def _published_kernels(page: str) -> Iterator[Facts]:
    section = page.split("## Operators implemented by CUDAExecutionProvider")[1].split("\n## ")[0]
    domain, op = "", ""
    for cells in (line.split("|")[1:-1] for line in section.splitlines()):
        if cells and (heading := re.search(r"Operator Domain:\*\* \*(.*)\*", cells[0])):
            domain = "" if heading[1] == "ai.onnx" else heading[1]
        elif len(cells) == 4 and (versions := [*map(int, re.findall(r"\d+", cells[2]))]):
            op = cells[0] or op
            types = re.findall(r"\*\*(\w+)\*\* = ([^<]*)", cells[3])
            yield {
                "domain": domain,
                "op": op,
                "versions": (versions[0], _NO_END if "+" in cells[2] else versions[-1]),
                "types": {variable: names.strip().split(", ") for variable, names in types},
            }


def _element_type(name: str) -> int:
    return int(TensorProto.DataType.Value(name[len("tensor(") : -1].upper()))


def _sample_attribute(name: str, kind: str, types: dict[str, str]) -> Any:
    if kind == "GRAPH":
        result = helper.make_tensor_value_info(name, TensorProto.FLOAT, [1])
        return helper.make_graph([helper.make_node("Neg", ["outer"], [name])], name, [], [result])
    if name == "to" and kind == "INT":
        return _element_type(types.get("T2", "tensor(float)"))
    by_name = {"kernel_shape": [1, 1], "equation": "...", "block_size": 16, "bits": 4}
    return by_name.get(name, {"INTS": [0], "FLOAT": 1.0, "STRING": ""}.get(kind, 1))


def _trial(schema: Any, types: dict[str, str], rank: int | None) -> ModelProto:
    given = schema.inputs[: max(schema.min_input, 1)]
    inputs = []
    for each in given:
        name = types.get(each.typeStr, each.typeStr)
        shape = [1] * rank if rank and name != "tensor(int64)" else None
        inputs.append(helper.make_tensor_value_info(each.name, _element_type(name), shape))
    outputs = [helper.make_empty_tensor_value_info(f"y{i}") for i in range(schema.min_output or 1)]
    names = [[each.name for each in values] for values in (inputs, outputs)]
    node = helper.make_node(schema.name, names[0], names[1], domain=schema.domain)
    for name, attribute in schema.attributes.items():
        if attribute.required or name == "num_outputs":
            value = _sample_attribute(name, attribute.type.name, types)
            node.attribute.append(helper.make_attribute(name, value))
    inputs.append(helper.make_tensor_value_info("outer", TensorProto.FLOAT, [1]))
    imports = {"": 17, schema.domain: 1} if schema.domain else {"": max(schema.since_version, 7)}
    opsets = [helper.make_opsetid(*each) for each in imports.items()]
    graph = helper.make_graph([node], "trial", inputs, outputs)
    return helper.make_model(graph, ir_version=10, opset_imports=opsets)


def _stays_on_device(model: ModelProto) -> bool:
    """The verbose log has the placement even where the kernel then refuses the attributes."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 0
    with tempfile.TemporaryFile() as log:
        stderr = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            data = model.SerializeToString()
            onnxruntime.InferenceSession(
                data, options, ["WebGpuExecutionProvider"], enable_fallback=0
            )
        except Exception:  # Its errors share no narrower base.
            pass
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
        log.seek(0)
        return b"All nodes placed on [WebGpuExecutionProvider]" in log.read()


def _tried_types(schema: Any) -> dict[str, list[str]] | None:
    """Finds types that work, and then varies one variable at a time."""
    used = {each.typeStr for each in schema.inputs[: max(schema.min_input, 1)]}
    used |= {"T2"} if schema.name == "Cast" else set()
    choices = {
        each.type_param_str: [
            f"tensor({x})" for x in _TYPES if f"tensor({x})" in each.allowed_type_strs
        ]
        for each in schema.type_constraints
        if each.type_param_str in used
    }
    if not schema.inputs or not all(name in choices or name.startswith("tensor(") for name in used):
        return None
    for rank, names in itertools.product((None, 4), itertools.product(*choices.values())):
        base = dict(zip(choices, names))
        is_plain = all(name in choices[variable][:2] for variable, name in base.items())
        if is_plain and _stays_on_device(_trial(schema, base, rank)):
            return {
                variable: [
                    x
                    for x in options
                    if _stays_on_device(_trial(schema, base | {variable: x}, rank))
                ]
                for variable, options in choices.items()
            }
    return None


def _tried_kernels() -> Iterator[Facts]:
    # An open session keeps the device, which is slow to start.
    first = helper.make_tensor_value_info("x", TensorProto.FLOAT, [1])
    graph = helper.make_graph([], "idle", [first], [first])
    idle = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    session = onnxruntime.InferenceSession(
        idle.SerializeToString(), None, ["WebGpuExecutionProvider"]
    )
    if "WebGpuExecutionProvider" not in session.get_providers():
        raise SystemExit("onnxruntime found no WebGPU adapter")
    for schema in state.get_all_operator_schema():
        wanted = not schema.domain or (
            schema.domain == "com.microsoft" and schema.name in _CONTRIB_OPS
        )
        # MaxUnpool's shape rule crashes on the sample attributes.
        types = _tried_types(schema) if wanted and schema.name != "MaxUnpool" else None
        if types is not None:
            versions = (schema.since_version, schema.since_version)
            yield {"domain": schema.domain, "op": schema.name, "versions": versions, "types": types}


def main(provider: str, page: str = "") -> None:
    facts = ort_kernels.ask(Path(sys.executable))
    release = ".".join(facts["version"].split(".")[:2])
    folder = Path(__file__).parents[2] / "targets" / "ort"
    if provider == "cuda":
        # A function body stands in for a kernel only where the CPU has none either.
        on_cpu = {kernel["op"] for kernel in facts["kernels"]}
        facts["kernels"] = list(_published_kernels(Path(page).read_text(encoding="utf-8")))
    else:
        (folder / f"kernels-{release}.target").write_text(ort_kernels.table_text(facts))
        on_cpu = {schema["op"] for schema in facts["schemas"]}
        facts["kernels"] = list(_tried_kernels())
    facts["errors"] = {
        trial: error
        for trial, error in facts["errors"].items()
        if not (isinstance(trial, Expansion) and trial.op in on_cpu)
    }
    (folder / f"{provider}-{release}.target").write_text(ort_kernels.device_text(facts))


if __name__ == "__main__":
    main(*sys.argv[1:])
