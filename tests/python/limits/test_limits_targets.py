"""Both sides of the limits on a target file."""

from pathlib import Path

import pytest

from support import ROOT, run
from support.limits import LIMITS

each_side = pytest.mark.parametrize("excess", [0, 1])


def read(text, excess):
    Path("npu.target").write_text(text)
    run("targets", "onnx", "--target-file", "npu.target", status=2 * excess)


@each_side
def test_included_files(excess):
    standard = 1 + (ROOT / "targets/onnx.target").read_text().count("\ninclude ")
    Path("part.target").write_text("")
    count = LIMITS["TARGET_FILES"] - standard + excess
    read("target npu\n" + 'include "part.target"\n' * count, excess)


@each_side
def test_checks_and_releases(excess):
    numbers = range(1, 1 + LIMITS["TARGET_ENTRIES"] + excess)
    read("logs writer\n" + "".join(f'check c{i} "x"\n' for i in numbers), excess)
    read("target npu\n" + "".join(f"release {i}\n" for i in numbers), excess)
