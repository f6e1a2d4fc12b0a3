"""The onnx package's test of each op, after `fix`, in the real runtimes. It needs --runtimes.

The probe tries each op in one form. These cases have other attributes, ranks and values, so a miss
here asks for a new entry in scripts/probe/forms.txt.
"""

import fnmatch
import re
from pathlib import Path

import onnx
import pytest
from onnx import TensorProto, numpy_helper
from scripts.probe.operators import NEWEST_OPSET
from scripts.probe.runner import RUNTIMES, Runner
from scripts.probe.samples import Sample

from support.operator_cases import operator_cases
from support.trials import apply

TYPES = {
    getattr(TensorProto, name) for name in ("FLOAT", "INT64", "INT32", "INT8", "UINT8", "BOOL")
}
MOST_BYTES = 100_000
NEED_A_LATER_OPSET = re.compile(r"scatter\w*_mean|mod_float\w*_fmod_0")

# All operands of these are fed. Those of other ops are weights, but for the first.
FED = """Add Sub Mul Div Min Max Sum Mean And Or Xor Equal Less Greater LessOrEqual GreaterOrEqual
    Where Concat MatMul Einsum Mod Pow GridSample"""

# They draw random numbers, serve training, or have a hundred cases that another test lowers.
LEFT_OUT = """Attention Bernoulli Dropout NegativeLogLikelihoodLoss RandomUniformLike
    SoftmaxCrossEntropyLoss"""


def sample_of(case):
    nodes = case.model.graph.node
    if NEED_A_LATER_OPSET.search(case.name):
        return None
    tensors = [*case.inputs, *case.outputs]
    if len(nodes) > 1 or nodes[0].op_type in LEFT_OUT.split() or not case.inputs:
        return None
    if any(t.data_type not in TYPES or 0 in t.dims or t.ByteSize() > MOST_BYTES for t in tensors):
        return None
    fed = case.inputs if nodes[0].op_type in FED.split() else case.inputs[:1]
    model = case.with_constants([tensor.name for tensor in case.inputs[len(fed) :]])
    model.opset_import[0].version = min(model.opset_import[0].version, NEWEST_OPSET)
    model.ir_version = max(onnx.helper.find_min_ir_version_for(model.opset_import), 7)
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError):  # A later opset.
        return None
    inputs, results = (
        {t.name: numpy_helper.to_array(t) for t in each} for each in (fed, case.outputs)
    )
    return Sample(model, inputs, results)


def known_misses(target):
    lines = Path(__file__).with_name("standard_misses.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    return {name for row in rows if fnmatch.fnmatch(target, row[0]) for name in row[1:]}


@pytest.mark.runtimes
@pytest.mark.parametrize("target", RUNTIMES)
def test_what_fix_passes_gives_the_standards_results(target):
    verdicts = {}
    with Runner.builtin(target) as runner:
        for case in operator_cases():
            sample = sample_of(case)
            if sample:
                status, _, fixed = apply(sample.model, ("fix", "--target", target))
                if status == 0:
                    verdicts[case.name.removeprefix("test_")] = sample.judge(runner, fixed)
    misses = {name: verdict for name, verdict in verdicts.items() if not verdict.is_right}
    print(f"{target}: {len(verdicts) - len(misses)} of {len(verdicts)} are right")
    for name, verdict in misses.items():
        print(target, name, verdict.kind, verdict.reason[-120:])
    assert set(misses) == known_misses(target)
