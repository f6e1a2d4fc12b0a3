"""Small models from their text, with inputs and the results that onnxruntime gives."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import onnx
import onnx.parser
import onnxruntime as ort
from onnx.reference import ReferenceEvaluator

from .runner import Arrays, Runner, Verdict

DEFAULT_OPSET = 13
TYPES = {
    "float": np.float32,
    "float16": np.float16,
    "double": np.float64,
    "int64": np.int64,
    "int32": np.int32,
    "int8": np.int8,
    "uint8": np.uint8,
    "bool": np.bool_,
}
SAMPLE = re.compile(
    r"\((?P<inputs>.*?)\)\s*(?:<(?P<weights>.*?)>\s*)?"
    r"\{(?P<nodes>.*)\}(?:\s*opset (?P<opset>\d+))?",
    re.DOTALL,
)
ERRORS = ort.capi.onnxruntime_pybind11_state
OUTPUT = re.compile(r"y\d?")
DECLARATION = re.compile(r"(\w+)(?:\[([\dN,]*)\])? (\w+)(?: = \{(.*?)\})?")


def values_for(name: str, dtype: Any, shape: list[int]) -> Any:
    """Seeded values, in the range that the name's first word asks for."""
    random = np.random.default_rng(list(name.encode()))
    kind = name.split("_")[0]
    is_float = np.issubdtype(dtype, np.floating)
    values: Any
    if dtype == np.bool_ or kind == "mask":
        values = random.integers(0, 2, shape)
    elif kind == "index":
        values = random.integers(0, 3, shape)
    elif kind == "negative":
        values = random.integers(-3, 3, shape)
    elif kind == "distinct":
        values = random.permutation(int(np.prod(shape))).reshape(shape)
    elif kind == "special" and is_float:
        values = random.choice([np.nan, np.inf, -np.inf, 0, 1.5, -2], shape)
    elif kind == "unit":
        values = random.uniform(-0.9, 0.9, shape)
    elif kind == "positive" or np.issubdtype(dtype, np.unsignedinteger):
        values = random.uniform(1.1, 5, shape)
    else:
        # A few values are drawn often, so that comparisons meet equal operands. None is 0.
        sizes = [1, 2, 3, 0.3, 1.7, 2.6] if is_float else [1, 2, 3]
        values = random.choice(sizes, shape) * random.choice([-1, 1], shape)
    return np.array(values).astype(dtype)


def read_arrays(declarations: str) -> Arrays:
    arrays = {}
    for match in DECLARATION.finditer(declarations):
        type_name, sizes, name, listed = match.groups()
        shape = [int(size) for size in (sizes or "").replace("N", "2").split(",") if size]
        if listed is None:
            arrays[name] = values_for(name, TYPES[type_name], shape)
        else:
            number = float if type_name.startswith(("float", "double")) else int
            items = [number(item) for item in listed.split(",") if item]
            arrays[name] = np.array(items, TYPES[type_name]).reshape(shape)
    return arrays


def describe(name: str, array: Any) -> onnx.ValueInfoProto:
    dtype = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
    return onnx.helper.make_tensor_value_info(name, dtype, array.shape)


def evaluate(model: onnx.ModelProto, inputs: Arrays) -> Arrays:
    """onnxruntime without its optimiser, or onnx's own evaluator for what it lacks."""
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    ort.set_default_logger_severity(4)
    try:
        results = ort.InferenceSession(model.SerializeToString(), options).run(None, inputs)
    except (ERRORS.NotImplemented, ERRORS.RuntimeException, ERRORS.Fail):
        results = ReferenceEvaluator(model).run(None, inputs)
    return {output.name: np.asarray(array) for output, array in zip(model.graph.output, results)}


@dataclass(frozen=True)
class Sample:
    model: onnx.ModelProto
    inputs: Arrays
    results: Arrays

    def judge(self, runner: Runner, model: onnx.ModelProto | None = None) -> Verdict:
        """What the runtime makes of the sample, or of another model with the same meaning."""
        arrays = (*self.inputs.values(), *self.results.values())
        tolerance = 1e-2 if any(array.dtype == np.float16 for array in arrays) else 1e-3
        data = (model or self.model).SerializeToString()
        return runner.judge(data, self.inputs, self.results, tolerance)

    def with_float_outputs(self) -> Sample:
        """The same, but each result is cast: a runtime may compute what it cannot return."""
        model = onnx.ModelProto()
        model.CopyFrom(self.model)
        results = {}
        for output in model.graph.output:
            name = f"{output.name}_float"
            results[name] = self.results[output.name].astype(np.float32)
            cast = onnx.helper.make_node("Cast", [output.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.append(cast)
            output.name = name
            output.type.tensor_type.elem_type = onnx.TensorProto.FLOAT
        return Sample(model, self.inputs, results)


def make_dynamic(graph: onnx.GraphProto) -> None:
    for value in graph.input:
        value.type.tensor_type.shape.dim[0].dim_param = "N"
    for value in graph.output:
        for dim in value.type.tensor_type.shape.dim:
            dim.Clear()
    del graph.value_info[:]


@cache
def make_sample(text: str, opset: int = DEFAULT_OPSET) -> Sample:
    """Raises onnx's InferenceError when an op does not allow its operands' types."""
    parts = SAMPLE.fullmatch(text.strip())
    if not parts:
        raise ValueError(f"expected (inputs) <weights> {{ nodes }}, but found: {text}")
    graph = onnx.parser.parse_graph(f"sample () => () {{ {parts['nodes']} }}")
    inputs = read_arrays(parts["inputs"])
    graph.input.extend(describe(name, array) for name, array in inputs.items())
    is_dynamic = "[N" in parts["inputs"]
    for name, array in read_arrays(parts["weights"] or "").items():
        graph.initializer.append(onnx.numpy_helper.from_array(array, name))
        if OUTPUT.fullmatch(name):
            graph.output.append(describe(name, array))
    for index, node in enumerate(graph.node):
        node.name = f"node{index}"
        graph.output.extend(
            onnx.ValueInfoProto(name=name) for name in filter(OUTPUT.fullmatch, node.output)
        )

    imports = [onnx.helper.make_opsetid("", int(parts["opset"] or opset))]
    ir_version = max(onnx.helper.find_min_ir_version_for(imports), 7)
    model = onnx.helper.make_model(graph, opset_imports=imports, ir_version=ir_version)
    model = onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
    results = evaluate(model, inputs)
    for output in model.graph.output:
        output.CopyFrom(describe(output.name, results[output.name]))
    if is_dynamic:
        make_dynamic(model.graph)
    for value in model.graph.value_info:
        if value.name == "named":
            value.type.tensor_type.shape.dim[0].dim_param = "N"
    return Sample(model, inputs, results)
