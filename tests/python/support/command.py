"""Runs the command of the build under test: build/, or the folder that ONNXSURG_BUILD names."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import onnx

from support.models import AnyModel, write

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / os.environ.get("ONNXSURG_BUILD", "build")
COMMAND = BUILD / ("onnxsurg.exe" if os.name == "nt" else "onnxsurg")


def run(*arguments: object, status: int = 0, **popen: Any) -> subprocess.CompletedProcess[str]:
    """Asserts the exit status, and that status 2 comes with exactly one line on stderr."""
    done = subprocess.run(
        [COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **popen,
    )
    assert done.returncode == status, f"exit {done.returncode}\n{done.stdout}{done.stderr}"
    if status == 2:
        assert done.stderr.count("\n") == 1, done.stderr
    return done


def run_json(*arguments: object, status: int = 0, **popen: Any) -> Any:
    return json.loads(run(*arguments, "--json", status=status, **popen).stdout)


def transform(command: str, model: AnyModel, *options: object, status: int = 0) -> onnx.ModelProto:
    """The model that `onnxsurg COMMAND IN OUT OPTIONS` writes."""
    with tempfile.TemporaryDirectory() as folder:
        source = model if isinstance(model, Path) else write(model, Path(folder) / "in.onnx")
        result = Path(folder) / "out.onnx"
        run(command, source, result, *options, status=status)
        return onnx.load(result)


def findings_of(*arguments: object) -> list[dict[str, Any]]:
    """The findings of a command. Asserts that its exit status says whether one is an error."""
    done = subprocess.run(
        [COMMAND, *map(str, arguments), "--json"],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode in (0, 1), f"exit {done.returncode}\n{done.stderr}"
    findings: list[dict[str, Any]] = json.loads(done.stdout)["findings"]
    assert done.returncode == any(finding["severity"] == "error" for finding in findings)
    return findings
