"""The trial that every rewrite, lowering, repair and opset step must pass.

A case runs on the feeds of support/awkward.py, as it is and again with its fixed sizes set free.
"""

from __future__ import annotations

import fnmatch
import functools
import json
import subprocess
from collections.abc import Sequence

import onnx

from support.awkward import loosened, misses
from support.command import COMMAND, ROOT
from support.models import write
from support.runtime import Feed

RULED_OUT_BY = {"nonempty": "empty", "equal-names": "unequal"}


@functools.cache
def read_list(name: str) -> list[list[str]]:
    """The words of each line of a file in repairs/, comments aside."""
    lines = (ROOT / "tests/python/repairs" / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def known_misses(name: str) -> set[str]:
    rows = [row for row in read_list("known_misses.txt") if fnmatch.fnmatch(name, row[0])]
    return {kind for row in rows for kind in row[1:]}


def apply(model: onnx.ModelProto, command: Sequence[str]) -> tuple[int, set[str], onnx.ModelProto]:
    """The exit status, the rewrites that were used, and the result. A refusal changes nothing."""
    words = [COMMAND, command[0], write(model), "out.onnx", *command[1:], "--json"]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120, check=False)
    if done.returncode == 2 and command[0] == "convert":
        return 2, set(), model
    assert done.returncode in (0, 1), done.stderr
    used = {change["rule"] for change in json.loads(done.stdout)["changes"]}
    return done.returncode, used, onnx.load("out.onnx")


def unknown_misses(
    name: str,
    command: Sequence[str],
    models: tuple[onnx.ModelProto, onnx.ModelProto],
    feed: Feed,
    tolerance: float = 1e-4,
) -> list[str]:
    """How the model after `command` differs from the one before, past what is listed for `name`."""
    excused = known_misses(name)
    excused |= {kind for word, kind in RULED_OUT_BY.items() if word in " ".join(command)}
    found = misses(*models, feed, tolerance, excused)
    loose = loosened(models[0])
    if loose.graph.input != models[0].graph.input:
        _, used, result = apply(loose, command)
        if used:
            found |= misses(loose, result, feed, tolerance, excused)
    return [f"{name} {kind}: {how}" for kind, how in found.items()]
