"""The checks of onnxruntime's optimiser, against the installed release with its optimiser on."""

import onnxruntime
import pytest

from support import evaluate, random_feed, run, write
from support.command import findings_of
from support.rule_cases import read_cases
from support.runtime import assert_same_value

CASES = [case for case in read_cases() if case.rule.startswith("optimizer-")]


def survives_optimiser(path, original):
    feed = random_feed(original)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        (got,) = onnxruntime.InferenceSession(path, options).run(None, feed)
        assert_same_value("y", evaluate(original, feed)["y"], got, 1e-5)
    except Exception:
        return False
    return True


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_the_verdict_is_the_optimisers_and_the_repair_holds(case):
    for broken in (True, False):
        model = case.model(broken)
        findings = findings_of("check", write(model), "--target", "ort")
        assert survives_optimiser("in.onnx", model) == (findings == [])
        run("fix", "in.onnx", "out.onnx", "--target", case.target)
        assert survives_optimiser("out.onnx", model)
