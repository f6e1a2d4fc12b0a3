"""Inference on the onnx package's operator tests."""

import math

from support import all_nodes, transform
from support.operator_cases import operator_cases

DATA_DEPENDENT = {
    "Compress",
    "ImageDecoder",
    "NonMaxSuppression",
    "NonZero",
    "StringNormalizer",
    "StringSplit",
    "Unique",
}


def inferred_outputs(case):
    """Small and secondary inputs are constant, as the shapes and axes of real models are."""
    constants = [t.name for i, t in enumerate(case.inputs) if i > 0 or math.prod(t.dims) <= 8]
    model = case.with_constants(constants)
    for output in model.graph.output:
        output.ClearField("type")
    return [output.type.tensor_type for output in transform("infer", model).graph.output]


def numbers(tensor):
    return [dim.dim_value if dim.HasField("dim_value") else None for dim in tensor.shape.dim]


def contradicts(tensor, truth):
    dims = numbers(tensor)
    fits = len(dims) == len(truth.dims) and all(a in (None, b) for a, b in zip(dims, truth.dims))
    return tensor.elem_type not in (0, truth.data_type) or (tensor.HasField("shape") and not fits)


def is_resolved(tensor):
    return tensor.elem_type != 0 and tensor.HasField("shape") and None not in numbers(tensor)


def test_no_shape_is_wrong_and_nearly_all_are_found():
    wrong, unresolved, counted = [], [], 0
    for case in operator_cases():
        outputs = inferred_outputs(case)
        if any(map(contradicts, outputs, case.outputs)):
            wrong.append(case.name)
        if not DATA_DEPENDENT & {node.op_type for node in all_nodes(case.model)}:
            counted += 1
            if not all(map(is_resolved, outputs)):
                unresolved.append(case.name)
    assert wrong == []
    assert counted > 1500
    assert len(unresolved) <= 0.01 * counted, unresolved
