"""TensorRT in a process of its own, since some models crash it or make it hang."""

from __future__ import annotations

import json
import os
import select
import subprocess
import tempfile
from pathlib import Path
from typing import IO, Any

SPOILT = "Cuda Runtime"  # After such an error, every later build in the process fails too.


class TensorRTProcess:
    """Starts on first use, and anew after a crash."""

    def __init__(self, python: str, module: str) -> None:
        self._command = [python, str(Path(__file__).with_name("worker.py")), module]
        self._process: subprocess.Popen[str] | None = None
        self._answers: IO[str]
        self._output: IO[str]

    def _start(self) -> subprocess.Popen[str]:
        reading, writing = os.pipe()
        self._answers = os.fdopen(reading)
        self._output = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115
        process = subprocess.Popen(
            [*self._command, str(writing)],
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._output,
            pass_fds=[writing],
            text=True,
        )
        os.close(writing)
        return process

    def ask(self, job: dict[str, Any], seconds: float) -> dict[str, Any]:
        self._process = process = self._process or self._start()
        self._output.truncate(0)
        print(json.dumps(job), file=process.stdin, flush=True)
        ready = select.select([self._answers], [], [], seconds)[0]
        answer = dict(json.loads(line)) if ready and (line := self._answers.readline()) else {}
        if answer and not any(SPOILT in entry for entry in answer["log"]):
            return answer
        process.kill()
        process.wait()
        self._process = None
        self._output.seek(0)
        with self._answers, self._output:
            log = self._output.read().splitlines()
        return answer or {"outcome": "crashed" if ready else "timed-out", "log": log}
