"""The onnx package's test of each operator: a small model with its inputs and outputs."""

from __future__ import annotations

import functools
import os
import pickle
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from support.command import BUILD


@dataclass(frozen=True)
class OperatorCase:
    """Values are named TensorProtos. They and the model are shared: change only copies."""

    name: str
    model: onnx.ModelProto
    inputs: list[onnx.TensorProto]
    outputs: list[onnx.TensorProto]

    def with_constants(self, names: Collection[str] | None = None) -> onnx.ModelProto:
        """A copy in which those inputs, or all, are initializers, and no inner type is declared."""
        model = onnx.ModelProto()
        model.CopyFrom(self.model)
        constants = {t.name: t for t in self.inputs if names is None or t.name in names}
        graph = model.graph
        del graph.input[:]
        del graph.value_info[:]
        graph.input.extend(v for v in self.model.graph.input if v.name not in constants)
        graph.initializer.extend(constants.values())
        model.ir_version = max(model.ir_version, 4)
        return model


def _as_tensor(value: Any, name: str) -> onnx.TensorProto:
    if not isinstance(value, onnx.TensorProto):
        return onnx.numpy_helper.from_array(np.asarray(value), name)
    tensor = onnx.TensorProto()
    tensor.CopyFrom(value)
    tensor.name = name
    return tensor


def _collect() -> Iterator[OperatorCase]:
    from onnx.backend.test.case.node import collect_testcases

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Some cases overflow on purpose.
        cases = collect_testcases()
    for case in sorted(cases, key=lambda case: case.name):
        assert case.model is not None and case.data_sets is not None
        graph = case.model.graph
        plain = all(value.type.HasField("tensor_type") for value in (*graph.input, *graph.output))
        if plain and not any(node.domain for node in graph.node):
            inputs, outputs = case.data_sets[0]
            yield OperatorCase(
                case.name,
                case.model,
                [_as_tensor(value, port.name) for value, port in zip(inputs, graph.input)],
                [_as_tensor(value, port.name) for value, port in zip(outputs, graph.output)],
            )


@functools.cache
def operator_cases() -> list[OperatorCase]:
    """The cases of the default domain whose inputs and outputs are all tensors.

    onnx takes seconds to compute them, so they are kept in the build folder.
    """
    cache = BUILD / f"operator-cases-{onnx.__version__}.pickle"
    if not cache.exists():
        partial = cache.with_suffix(f".{os.getpid()}")
        partial.write_bytes(pickle.dumps(list(_collect())))
        partial.replace(cache)
    cases: list[OperatorCase] = pickle.loads(cache.read_bytes())
    return cases
