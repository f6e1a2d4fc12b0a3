"""The committed tables are what the generators write from the pinned packages."""

import subprocess
import sys
from pathlib import Path


def test_no_generated_file_is_stale():
    result = subprocess.run(
        [sys.executable, "-m", "scripts.generate", "--check"],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
