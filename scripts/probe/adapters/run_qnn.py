"""onnxruntime's QNN provider on QNN's CPU back end. A node left to onnxruntime is a refusal."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime as ort
import onnxruntime_qnn as qnn


def run(model: Path, inputs: dict[str, Any], outputs: list[str]) -> list[Any]:
    ort.disable_telemetry_events()
    ort.register_execution_provider_library(qnn.EP_NAME, qnn.get_library_path())
    devices = [device for device in ort.get_ep_devices() if device.ep_name == qnn.EP_NAME]
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
    options.add_provider_for_devices(devices[:1], {"backend_path": qnn.get_qnn_cpu_path()})
    session = ort.InferenceSession(model, options, enable_fallback=False)
    # This back end does not go with session.disable_cpu_ep_fallback, so ask where the nodes went.
    parts = session.get_provider_graph_assignment_info()
    others = [part for part in parts if part.ep_name != qnn.EP_NAME]
    left = sorted({node.op_type for part in others for node in part.get_nodes()})
    if left or not parts:
        raise RuntimeError(f"QNN leaves {', '.join(left) or 'everything'} to onnxruntime")
    return list(session.run(outputs, inputs))
