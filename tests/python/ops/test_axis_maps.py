"""Axis maps, through the dynamic batch: where it accepts an axis, the op works place by place."""

import re

import numpy as np
from onnx.numpy_helper import to_array

import onnxsurg
from support.operator_cases import operator_cases
from support.runtime import open_session

# They name the batch's size or count their elements, or they are random.
SKIPPED = re.compile("Shape|Size|Reshape|Flatten|Squeeze|training_dropout")


def distinct_cases():
    """One case for each op, set of attributes and ranks."""
    cases = {}
    for case in operator_cases():
        if len(case.model.graph.node) == 1:
            node = case.model.graph.node[0]
            numbers = [(a.name, a.i) for a in node.attribute if a.name != "to"]
            key = str((node.op_type, numbers, [len(tensor.dims) for tensor in case.inputs]))
            if not SKIPPED.search(node.op_type + case.name):
                cases.setdefault(key, case)
    return cases.values()


def batch_choices(case):
    """An axis of one input, or the same axis of all inputs that have its size there."""
    for tensor in case.inputs:
        for axis, size in enumerate(tensor.dims):
            yield (tensor.name,), axis
            alike = tuple(t.name for t in case.inputs if t.dims[axis : axis + 1] == [size])
            if len(alike) > 1 and alike[0] == tensor.name:
                yield alike, axis


def made_dynamic(case, names, axis):
    fixed = case.with_constants({tensor.name for tensor in case.inputs} - set(names))
    model = onnxsurg.load(fixed)
    try:
        onnxsurg.dynamic_batch(model, inputs=dict.fromkeys(names, axis))
    except onnxsurg.UnsupportedError:
        return None
    return model.to_proto()


def results(model, feed):
    return open_session(model).run(None, feed)


def test_samples_in_another_order_give_results_in_that_order():
    checked = set()
    for case in distinct_cases():
        arrays = {tensor.name: to_array(tensor) for tensor in case.inputs}
        try:
            open_session(case.with_constants())
            expected = results(case.model, arrays)
        except Exception:  # onnxruntime lacks the op, the opset or the type.
            continue
        for names, axis in batch_choices(case):
            dynamic = made_dynamic(case, names, axis)
            if dynamic is None:
                continue
            order = [*reversed(range(arrays[names[0]].shape[axis])), 0]
            got = results(dynamic, {name: arrays[name].take(order, axis) for name in names})
            for output, want, value in zip(dynamic.graph.output, expected, got):
                dims = [dim.dim_param for dim in output.type.tensor_type.shape.dim]
                want = want.take(order, dims.index("batch")) if "batch" in dims else want
                where = f"{case.name}, axis {axis} of {names}"
                if want.dtype.kind == "f":
                    np.testing.assert_allclose(value, want, 1e-3, 1e-4, err_msg=where)
                else:
                    np.testing.assert_array_equal(value, want, err_msg=where)
            checked.add(case.model.graph.node[0].op_type)
    assert {"ArgMax", "Det", "Einsum", "Gather", "LSTM", "TopK"} <= checked
    assert len(checked) > 130, len(checked)
