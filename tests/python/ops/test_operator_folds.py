"""Folding on the onnx package's operator tests, with every input constant."""

import re

import numpy as np
from onnx.numpy_helper import to_array

from support import op_types, transform
from support.operator_cases import operator_cases

RANDOM = {
    "Bernoulli",
    "Multinomial",
    "RandomNormal",
    "RandomNormalLike",
    "RandomUniform",
    "RandomUniformLike",
}

# These hardly ever sit on constants, so they need no kernel. One that they have must be right.
OPTIONAL = re.compile(
    "Conv|Pool|Unpool|Attention|LSTM|GRU|RNN|Loss|String|Regex|TfIdf|Grid|RoiAlign|DFT|STFT"
    "|Col2Im|MelWeight|NonMax|ImageDecoder|QLinear|DequantizePacked"
)

# onnxruntime computes something else than these cases expect.
DISPUTED = re.compile(
    "resize_downsample_scales_(linear|cubic)_align_corners|FLOAT(16)?_to_U?INT[24]"
)

TOLERANCES = {"float16": (4e-3, 1e-3), "bfloat16": (2e-2, 1e-2)}


def is_close(got, want):
    if (got.shape, got.dtype) != (want.shape, want.dtype):
        return False
    if "float" not in want.dtype.name:
        return np.array_equal(got, want)
    rtol, atol = TOLERANCES.get(want.dtype.name, (1e-3, 1e-5))
    return np.allclose(got.astype(np.float64), want.astype(np.float64), rtol, atol, equal_nan=True)


def constant_outputs(model):
    """None unless every output is an initializer, or a copy of one."""
    values = {weight.name: weight for weight in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type != "Identity":
            return None
        values[node.output[0]] = values[node.input[0]]
    return [to_array(values[output.name]) for output in model.graph.output]


def is_random(case):
    drops = "training_dropout" in case.name and "zero_ratio" not in case.name
    return drops or bool(RANDOM & set(op_types(case.model)))


def test_no_value_is_wrong_and_nearly_all_fold():
    wrong, unfolded, counted = [], [], 0
    for case in operator_cases():
        if DISPUTED.search(case.name):
            continue
        outputs = constant_outputs(transform("fold", case.with_constants(), "--all"))
        expected = map(to_array, case.outputs)
        if outputs is not None and (is_random(case) or not all(map(is_close, outputs, expected))):
            wrong.append(case.name)
        if not is_random(case) and not any(map(OPTIONAL.search, op_types(case.model))):
            counted += 1
            if outputs is None:
                unfolded.append(case.name)
    assert wrong == []
    assert counted > 1300
    assert len(unfolded) <= 0.02 * counted, unfolded
