"""One-node models that find out what onnxruntime's list of kernels does not say."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from onnx import IR_VERSION, ModelProto, TensorProto, defs, helper
from onnx.defs import OpSchema

_SAMPLE_ATTRIBUTES = {
    OpSchema.AttrType.INT: 1,
    OpSchema.AttrType.INTS: [1],
    OpSchema.AttrType.FLOAT: 1.0,
    OpSchema.AttrType.STRING: "",
}


@dataclass(frozen=True)
class Expansion:
    """An op that the standard defines as a function, with one type for its first input."""

    op: str
    opset: int
    type: str
    rank: int | None


def stamp_model(ir_version: int = 7, domain: str = "", opset: int = 13) -> ModelProto:
    """A model that loads unless one of its stamps is too new."""
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "stamps", [x], [y])
    opsets = [helper.make_opsetid(*each) for each in {"": 13, domain: opset}.items()]
    return helper.make_model(graph, ir_version=ir_version, opset_imports=opsets)


def stamp_trials() -> Iterator[tuple[tuple[str, int], ModelProto]]:
    """By what is tried ("ir" or a domain) and its version."""
    for version in range(3, IR_VERSION + 1):
        yield ("ir", version), stamp_model(ir_version=version)
    for domain in ("", "ai.onnx.ml"):
        for opset in range(1, defs.C.schema_version_map()[domain][1] + 1):
            yield (domain, opset), stamp_model(domain=domain, opset=opset)


def _element_type(name: str) -> int:
    return int(TensorProto.DataType.Value(name.removeprefix("tensor(").removesuffix(")").upper()))


def one_node_model(
    schema: OpSchema, first_type: str, opset: int, rank: int | None = None
) -> ModelProto:
    """The op with its required operands, of `first_type` wherever they may have it."""
    shape = None if rank is None else [1] * rank
    inputs = []
    for parameter in schema.inputs[: max(schema.min_input, 1)]:
        choices = (first_type, "tensor(float)", "tensor(int64)", *sorted(parameter.types))
        chosen = next(each for each in choices if each in parameter.types)
        inputs.append(helper.make_tensor_value_info(parameter.name, _element_type(chosen), shape))
    outputs = [helper.make_empty_tensor_value_info(f"y{i}") for i in range(schema.min_output)]
    node = helper.make_node(schema.name, [x.name for x in inputs], [y.name for y in outputs])
    node.attribute.extend(
        helper.make_attribute(name, _SAMPLE_ATTRIBUTES[attribute.type])
        for name, attribute in sorted(schema.attributes.items())
        if attribute.required and attribute.type in _SAMPLE_ATTRIBUTES
    )
    graph = helper.make_graph([node], "trial", inputs, outputs)
    return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", opset)])


def _function_schemas() -> Iterator[tuple[Any, int]]:
    """Each op that has a function body, with each opset that the body may serve."""
    names = sorted({schema.name for schema in defs.get_all_schemas() if not schema.domain})
    for name, opset in itertools.product(names, range(1, defs.onnx_opset_version() + 1)):
        if defs.has(name, opset):
            # onnx's type stubs leave out what a schema says of its bodies.
            schema: Any = defs.get_schema(name, opset)
            bodies = [
                *schema.function_opset_versions,
                *schema.context_dependent_function_opset_versions,
            ]
            if bodies and min(bodies) <= opset:
                yield schema, opset


def expansion_trials() -> Iterator[tuple[Expansion, ModelProto]]:
    """Without a kernel, onnxruntime may run an op's function body, if it has kernels for that."""
    for schema, opset in _function_schemas():
        # Some bodies are built only once the ranks are known.
        ranks = (None, 3) if schema.has_context_dependent_function else (None,)
        for first_type, rank in itertools.product(sorted(schema.inputs[0].types), ranks):
            if first_type.startswith("tensor("):
                model = one_node_model(schema, first_type, opset, rank)
                yield Expansion(schema.name, opset, first_type, rank), model
