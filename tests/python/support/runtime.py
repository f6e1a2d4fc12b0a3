"""onnxruntime as the judge, with its optimiser off so that it cannot repair or hide anything."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime

from support.models import AnyModel, as_proto

Feed = Mapping[str, Any]


def open_session(model: AnyModel) -> Any:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    source = str(model) if isinstance(model, Path) else as_proto(model).SerializeToString()
    return onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])


def evaluate(model: AnyModel, feed: Feed) -> dict[str, Any]:
    session = open_session(model)
    names = [output.name for output in session.get_outputs()]
    return dict(zip(names, session.run(None, dict(feed))))


def random_feed(model: AnyModel, size: int = 2, seed: int = 0, **sizes: int) -> dict[str, Any]:
    """Dynamic dimensions get `size`, or what `sizes` gives for their name. Integers are 0 or 1."""
    graph = as_proto(model).graph
    weights = {weight.name for weight in graph.initializer}
    random = np.random.default_rng(seed)
    feed = {}
    for value in graph.input:
        if value.name not in weights:
            tensor = value.type.tensor_type
            dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
            shape = [
                dim.dim_value if dim.HasField("dim_value") else sizes.get(dim.dim_param, size)
                for dim in tensor.shape.dim
            ]
            whole = dtype.kind in "iub"
            values = random.integers(0, 2, shape) if whole else random.standard_normal(shape)
            feed[value.name] = np.asarray(values).astype(dtype)
    return feed


def assert_same_value(name: str, want: Any, got: Any, tolerance: float) -> None:
    if isinstance(want, list):
        assert len(got) == len(want), name
        for wanted_item, item in zip(want, got):
            assert_same_value(name, wanted_item, item, tolerance)
    elif not isinstance(want, np.ndarray):
        assert got == want, name
    else:
        assert (got.dtype, got.shape) == (want.dtype, want.shape), name
        if want.dtype.kind == "f":
            scale = float(np.abs(want[np.isfinite(want)]).max(initial=0))
            np.testing.assert_allclose(got, want, rtol=0, atol=tolerance * scale, err_msg=name)
        else:
            np.testing.assert_array_equal(got, want, err_msg=name)


def assert_equivalent(
    before: AnyModel,
    after: AnyModel,
    feeds: Feed | Sequence[Feed] | None = None,
    tolerance: float = 1e-5,
) -> None:
    """`after` is valid ONNX, and gives `before`'s outputs: names, order, types, shapes and values.

    Floats may be off by `tolerance` times the output's largest value. Without `feeds`, the inputs
    are random, at two sizes of the dynamic dimensions.
    """
    onnx.checker.check_model(after if isinstance(after, Path) else as_proto(after))
    if feeds is None:
        feeds = [random_feed(before, size, seed=size) for size in (2, 3)]
    for feed in [feeds] if isinstance(feeds, Mapping) else feeds:
        want, got = evaluate(before, feed), evaluate(after, feed)
        assert list(got) == list(want)
        for name in want:
            assert_same_value(name, want[name], got[name], tolerance)
