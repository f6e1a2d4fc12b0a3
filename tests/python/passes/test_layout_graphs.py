"""simplify on random graphs of shape arithmetic and data movement.

ONNXSURG_LAYOUT_SEEDS=0:20000 runs more of them.
"""

import os

import numpy as np
import onnx
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, RuntimeException

from support import assert_equivalent, evaluate, op_types, random_feed, transform
from support.layout_graphs import LayoutGraph

FIRST, END = map(int, os.environ.get("ONNXSURG_LAYOUT_SEEDS", "0:200").split(":"))
SIZES = [(1, 1), (2, 3), (5, 2), (3, 3), (1, 4), (4, 1), (0, 2), (2, 0)]

# Among the usual seeds, the graphs that take none of those sizes.
USUAL_SEEDS = range(200)
NEVER_RUN = {9, 14, 21, 25, 27, 102, 112, 148, 162, 168}


def valid_feeds(model, sizes):
    for seed, (n, m) in enumerate(sizes):
        feed = random_feed(model, seed=seed, N=n, M=m)
        try:
            evaluate(model, feed)
        except (Fail, InvalidArgument, RuntimeException):  # Such as an index out of range.
            continue
        yield feed


def infers_beside_empty_axis(model, feed):
    """The standard forbids that in a Reshape, but onnxruntime picks a size."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    reshapes = [node for node in model.graph.node if node.op_type == "Reshape"]
    names = {name for node in reshapes for name in (node.input[1], node.output[0])}
    probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    values = evaluate(probe, feed)
    return any(
        asked == -1 and 0 in np.delete(values[node.output[0]].shape, axis)
        for node in reshapes
        for axis, asked in enumerate(values[node.input[1]])
    )


@pytest.mark.parametrize("seed", range(FIRST, END))
def test_results_stay_and_one_run_is_enough(seed):
    model = LayoutGraph(seed).model()
    feeds = [f for f in valid_feeds(model, SIZES) if not infers_beside_empty_axis(model, f)]
    assert seed not in USUAL_SEEDS or bool(feeds) == (seed not in NEVER_RUN)
    once = transform("simplify", model)
    assert_equivalent(model, once, feeds, tolerance=1e-4)
    assert len(op_types(once)) <= len(op_types(model))
    assert len(op_types(transform("simplify", once))) == len(op_types(once))
