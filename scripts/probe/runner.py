"""Runs a model in a real runtime, and compares the results with the expected ones."""

from __future__ import annotations

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Arrays = dict[str, Any]

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "onnxsurg", "runtimes")
SECONDS = 120  # For one model.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"}


@dataclass(frozen=True)
class Runtime:
    """A runtime that has a built-in target."""

    adapter: str
    packages: str  # Installed without their dependencies, which include telemetry and PyTorch.
    release: str


RUNTIMES = {
    "openvino": Runtime("openvino", "openvino==2026.5.1", "2026.5"),
    "opencv4": Runtime("opencv", "opencv-python-headless==4.14.0.94", "4.14"),
    "opencv5": Runtime("opencv", "opencv-python-headless==5.1.0.95", "5.1"),
    "tract": Runtime("tract", "tract==0.23.9", "0.23"),
    "mnn": Runtime("mnn", "MNN==3.6.1", "3.6"),
    "ncnn": Runtime("ncnn", "ncnn==1.0.20261020 pnnx==20261020", "1.0"),
    # Later releases have no CPU back end.
    "qnn": Runtime("qnn", "onnxruntime-qnn==2.3.0 onnxruntime==1.24.2", "2.3"),
}
NUMPY = "numpy==2.4.6"


class Verdict(NamedTuple):
    kind: str  # "right", "refused", "crashed" or "wrong"
    reason: str = ""

    @property
    def is_right(self) -> bool:
        return self.kind == "right"


def install(name: str) -> Path:
    """The Python of the runtime's own environment, which is made on first use."""
    folder = CACHE / name
    packages = f"{NUMPY} {RUNTIMES[name].packages}"
    python = folder / "bin" / "python"
    stamp = folder / "packages.txt"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != packages:
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        pip = [str(python), "-m", "pip", "install", "--quiet", "--no-deps"]
        subprocess.run([*pip, *packages.split()], check=True)
        stamp.write_text(packages, encoding="utf-8")
    return python


def difference(want: Any, got: Any, tolerance: float) -> str:
    """Forgives what some runtimes cannot express: an output's type, and its axes of size 1."""
    if got.squeeze().shape != want.squeeze().shape and (got.size or want.size):
        return f"has the shape {list(got.shape)}, not {list(want.shape)}"
    wanted = want.astype(np.float64).ravel()
    given = got.astype(np.float64).ravel()
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=1e-6)
    allowed = tolerance * scale if want.dtype.kind == "f" else 0
    wrong = ~np.isclose(given, wanted, rtol=0, atol=allowed, equal_nan=True)
    return f"differs in {wrong.sum()} of {wrong.size} elements" if wrong.any() else ""


class Runner:
    """Keeps one runtime loaded. A `stamp` names its release, and lets verdicts be cached."""

    def __init__(self, python: Path, adapter: Path, stamp: str = "") -> None:
        self.command = [str(python), "-B", str(HERE / "worker.py"), str(adapter)]
        self.stamp = stamp and stamp + adapter.read_text(encoding="utf-8")
        self.worker: subprocess.Popen[str] | None = None

    @classmethod
    def builtin(cls, name: str) -> Runner:
        runtime = RUNTIMES[name]
        return cls(install(name), HERE / "adapters" / f"run_{runtime.adapter}.py", runtime.packages)

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self.worker:
            self.worker.communicate()

    def judge(self, model: bytes, inputs: Arrays, want: Arrays, tolerance: float = 1e-3) -> Verdict:
        digest = hashlib.sha256(f"{self.stamp} {tolerance}".encode() + model)
        for array in (*inputs.values(), *want.values()):
            digest.update(array.tobytes())
        kept = CACHE / "verdicts" / digest.hexdigest()
        if self.stamp and kept.exists():
            return Verdict(*json.loads(kept.read_text(encoding="utf-8")))
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "model.onnx").write_bytes(model)
            np.savez(folder / "inputs.npz", **inputs)
            verdict = self._compare(folder, self._run(folder, list(want)), want, tolerance)
        if self.stamp:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(verdict), encoding="utf-8")
        return verdict

    def _run(self, folder: Path, outputs: list[str]) -> int:
        self.worker = self.worker or subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | ONE_THREAD,
        )
        assert self.worker.stdin and self.worker.stdout
        job = {"folder": str(folder), "outputs": outputs, "seconds": SECONDS}
        print(json.dumps(job), file=self.worker.stdin, flush=True)
        for line in self.worker.stdout:  # A runtime may print when it is imported.
            if line.startswith("status "):
                return int(line.split()[1])
        raise RuntimeError(f"{self.command[-1]} does not start: see the error above")

    @staticmethod
    def _compare(folder: Path, status: int, want: Arrays, tolerance: float) -> Verdict:
        if status:
            log = (folder / "log.txt").read_text(encoding="utf-8", errors="replace")
            gist = " ".join(re.sub(r"\x1b\[[\d;]*m", "", log).split())[-400:]
            return Verdict("refused" if status == 1 else "crashed", gist)
        with np.load(folder / "outputs.npz", allow_pickle=True) as got:
            for name, array in want.items():
                readable = name in got and got[name].dtype.kind in "biuf"
                problem = difference(array, got[name], tolerance) if readable else "is missing"
                if problem:
                    return Verdict("wrong", f"{name} {problem}")
        return Verdict("right")
