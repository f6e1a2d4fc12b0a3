"""Asks the installed onnxruntime what it has. It needs nothing else, and runs in any release.

Reads a JSON list of models in base64 from stdin. Writes the release, its CPU kernels, the type
variables of its schemas, and for each model the error that loading it gives, or "".
"""

import base64
import json
import sys
from typing import Any

import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as state


def load_error(model: bytes) -> str:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its errors share no narrower base.
        return str(error)
    return ""


def kernels() -> list[dict[str, Any]]:
    return [
        {
            "domain": kernel.domain,
            "op": kernel.op_name,
            "versions": kernel.version_range,
            "types": kernel.type_constraints,
        }
        for kernel in state.get_all_opkernel_def()
        if kernel.provider == "CPUExecutionProvider"
    ]


def schemas() -> list[dict[str, Any]]:
    return [
        {
            "domain": schema.domain,
            "op": schema.name,
            "since": schema.since_version,
            "inputs": [(each.name, each.typeStr) for each in schema.inputs],
            "outputs": [(each.name, each.typeStr) for each in schema.outputs],
        }
        for schema in state.get_all_operator_schema()
    ]


if __name__ == "__main__":
    onnxruntime.set_default_logger_severity(4)
    errors = [load_error(base64.b64decode(model)) for model in json.load(sys.stdin)]
    facts = {"kernels": kernels(), "schemas": schemas(), "errors": errors}
    json.dump({"version": onnxruntime.__version__, **facts}, sys.stdout)
