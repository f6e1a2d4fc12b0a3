"""Small models, written in ONNX's text syntax."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Union

import numpy as np
import onnx
import onnx.parser

# A str is always text, never the name of a file.
AnyModel = Union[str, Path, onnx.ModelProto]


def parse(
    text: str, opset: int = 17, weights: Mapping[str, Any] | None = None, ir_version: int = 0
) -> onnx.ModelProto:
    """`text` may leave out the `<ir_version: ...>` header. `weights` become initializers."""
    if not text.lstrip().startswith("<"):
        imports = [onnx.helper.make_opsetid("", opset)]
        ir_version = ir_version or max(onnx.helper.find_min_ir_version_for(imports), 4)
        text = f'<ir_version: {ir_version}, opset_import: ["": {opset}]>\n{text}'
    model = onnx.parser.parse_model(text)
    for name, values in (weights or {}).items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(values), name))
    return model


def as_proto(model: AnyModel) -> onnx.ModelProto:
    if isinstance(model, str):
        return parse(model)
    return onnx.load(model) if isinstance(model, Path) else model


def write(model: AnyModel, path: str | Path = "in.onnx") -> Path:
    Path(path).write_bytes(as_proto(model).SerializeToString())
    return Path(path)


def all_nodes(model: AnyModel) -> Iterator[onnx.NodeProto]:
    """The nodes of the main graph and of the functions, each before those of its subgraphs."""

    def walk(body: onnx.GraphProto | onnx.FunctionProto) -> Iterator[onnx.NodeProto]:
        for node in body.node:
            yield node
            for attribute in node.attribute:
                for graph in (attribute.g, *attribute.graphs):
                    yield from walk(graph)

    proto = as_proto(model)
    for body in (proto.graph, *proto.functions):
        yield from walk(body)


def op_types(model: AnyModel) -> list[str]:
    return [node.op_type for node in all_nodes(model)]
