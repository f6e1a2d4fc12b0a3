"""For ort_conditions.py: runs each model that stdin names, in any release of onnxruntime.

It prints "=" and then nothing if the model runs alike with the optimiser off and on, else the stage
that failed and its message.
"""

import re
import resource
import signal
import sys
from typing import Any

import numpy as np
import onnxruntime

LEVELS = onnxruntime.GraphOptimizationLevel
NOISE = r"^.*(failed:|Status Message:|during initialization:)|/\S+:\d+ |\S*::\S*|\[[^]]*\]"


def make_feed(session: Any) -> dict[str, Any]:
    random = np.random.default_rng(0)
    feed = {}
    for value in session.get_inputs():
        name = value.type[len("tensor(") : -1]
        dtype = np.dtype({"float": "float32", "string": "str"}.get(name, name))
        numbers = (
            random.normal(0, 3, value.shape)
            if dtype.kind == "f"
            else random.integers(1, 5, value.shape)
        )
        feed[value.name] = np.asarray(numbers).astype(dtype)
    return feed


def differs(plain: Any, optimised: Any) -> bool:
    if not isinstance(plain, np.ndarray) or plain.dtype.kind not in "fiub":
        return False
    close = plain.shape == optimised.shape and np.allclose(plain, optimised, 0.02, 0.02, True)
    return not close


def verdict(path: str) -> str:
    results = []
    for prefix, level in (("", LEVELS.ORT_DISABLE_ALL), ("optimised ", LEVELS.ORT_ENABLE_ALL)):
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = level
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        stage = "load"
        try:
            onnxruntime.set_seed(1)
            session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
            stage = "run"
            try:
                feed = make_feed(session)
            except TypeError:  # numpy lacks the input's type.
                return ""
            results.append(session.run(None, feed))
        except Exception as error:  # Its errors share no narrower base.
            message = " ".join(str(error).split())
            return f"{prefix}{stage}: {re.sub(NOISE, '', message)}"
    return "optimised run: other results" if any(map(differs, *results)) else ""


if __name__ == "__main__":
    onnxruntime.set_default_logger_severity(4)
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for line in sys.stdin.read().splitlines():
        signal.alarm(5)  # Some attributes make a kernel loop for ever.
        print("\n=" + verdict(line), flush=True)
