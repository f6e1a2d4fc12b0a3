"""Writes the model of each test case, for the fuzzers and the allocation sweep to start from.

PYTHONPATH=tests/python python -m case_models FOLDER
"""

import sys
from pathlib import Path

from passes.test_awkward_inputs import REPAIRS
from passes.test_rewrites import CASES as REWRITES
from support.operator_cases import operator_cases
from support.rule_cases import read_cases

LARGEST_BYTES = 8192


def named_models():
    for case in REWRITES:
        if case.must_fire:
            yield f"rewrite-{case.rule}", case.model()
    for case in read_cases():
        yield f"check-{case.rule}", case.model(broken=True)
    for case in REPAIRS:
        yield f"repair-{case.rule}", case.model()
    for case in operator_cases():
        if "expanded" not in case.name:
            yield f"operator-{case.name}", case.with_constants()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for number, (name, model) in enumerate(named_models()):
        if model.ByteSize() <= LARGEST_BYTES:
            (folder / f"{name}-{number}.onnx").write_bytes(model.SerializeToString())
