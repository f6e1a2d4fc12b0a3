"""Runs models in one runtime. It is started by that runtime's own Python, with an adapter's path.

Each line of standard input is a job in JSON, and is answered by a line with its exit status. The
runtime is imported once, and each job runs in a child, so that a crash spoils no other job.
"""

from __future__ import annotations

import json
import os
import runpy
import signal
import sys
from pathlib import Path
from typing import Any

import numpy as np


def work(run: Any, job: dict[str, Any]) -> int:
    os.chdir(job["folder"])
    log = os.open("log.txt", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.dup2(log, sys.stdout.fileno())
    os.dup2(log, sys.stderr.fileno())
    signal.alarm(job["seconds"])
    try:
        results = run(Path("model.onnx").resolve(), dict(np.load("inputs.npz")), job["outputs"])
        np.savez("outputs.npz", **dict(zip(job["outputs"], results)))
    except Exception as error:
        print(error, flush=True)
        return 1
    return 0


def main() -> None:
    run = runpy.run_path(sys.argv[1])["run"]
    for line in sys.stdin:
        child = os.fork()
        if child == 0:
            os._exit(work(run, json.loads(line)))
        print("status", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
