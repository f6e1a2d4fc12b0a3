"""Every exported function survives NULL pointers and bad handles."""

import os
import subprocess
import sys
from pathlib import Path

from support import ROOT


def test_no_function_crashes():
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("misuse_sweep.py"), ROOT / "include/onnxsurg"],
        env={**os.environ, "PYTHONPATH": str(ROOT / "python")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"in {done.stdout.split()[-1:]}: {done.stderr}"
    assert int(done.stdout.split()[-1]) > 500
