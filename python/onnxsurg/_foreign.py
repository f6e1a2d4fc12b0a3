"""The models and functions of other packages, which are imported only when one is asked for."""

from __future__ import annotations

import importlib
import os
from typing import Any

_EMPTY_GRAPH = b"\x3a\x00"
_FUNCTIONS_TAG = b"\xca\x01"


def is_onnx_ir(source: object) -> bool:
    return any(
        kind.__name__ == "Model" and kind.__module__.startswith("onnx_ir")
        for kind in type(source).__mro__
    )


def _external_folder(model: Any) -> str | None:
    """onnx_ir keeps the folder with each tensor, and leaves it out of the proto."""
    for graph in model.graphs():
        for value in graph.initializers.values():
            if folder := getattr(value.const_value, "base_dir", None):
                return str(folder)
    return None


def serialize(source: Any) -> tuple[bytes, str | None]:
    """The bytes of a model that is not given by its path, and where its external data may lie."""
    if isinstance(source, (bytes, bytearray, memoryview)):
        return bytes(source), None
    if type(source).__name__ == "ModelProto":
        return bytes(source.SerializeToString()), None
    if is_onnx_ir(source):
        proto = importlib.import_module("onnx_ir").to_proto(source)
        return bytes(proto.SerializeToString()), _external_folder(source)
    if hasattr(source, "read"):
        content, name = source.read(), getattr(source, "name", None)
        folder = os.path.dirname(os.path.abspath(name)) if isinstance(name, str) else None
        return content.encode() if isinstance(content, str) else bytes(content), folder
    raise TypeError(
        "a model is a path, a file, bytes, an onnx.ModelProto, an onnx_ir.Model or a Model, "
        f"not {type(source).__name__}"
    )


def model_around(function: Any) -> bytes:
    """An encoded model that holds only this FunctionProto."""
    if type(function).__name__ != "FunctionProto":
        raise TypeError(f"expected a domain, a Function or an onnx.FunctionProto, not {function!r}")
    encoded: bytes = function.SerializeToString()
    length, size = bytearray(), len(encoded)
    while size >= 0x80:
        length.append(size & 0x7F | 0x80)
        size >>= 7
    return _EMPTY_GRAPH + _FUNCTIONS_TAG + bytes([*length, size]) + encoded
