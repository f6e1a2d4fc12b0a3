"""ONNX's messages as lib/io decodes them, and the numbers of their fields.

The wire format is ONNX's own, but some declarations differ:

- A string is bytes, so that a name may hold NUL or invalid UTF-8, and an enum is int32.
- A message that can nest or be large is repeated bytes. The library decodes those one at a time,
  so it bounds the depth, and joins the pieces of a singular one as protobuf's merge would.
- A field that the IR does not model is left out, and so is kept as an unknown field.
- So is one that the library takes out before protobuf-c sees the message.
"""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

import onnx
from google.protobuf.descriptor import Descriptor, FieldDescriptor

from .common import ROOT, banner

_SCALARS = {
    FieldDescriptor.TYPE_BYTES: "bytes",
    FieldDescriptor.TYPE_DOUBLE: "double",
    FieldDescriptor.TYPE_ENUM: "int32",
    FieldDescriptor.TYPE_FLOAT: "float",
    FieldDescriptor.TYPE_INT32: "int32",
    FieldDescriptor.TYPE_INT64: "int64",
    FieldDescriptor.TYPE_STRING: "bytes",
    FieldDescriptor.TYPE_UINT64: "uint64",
}

_MESSAGES = (
    onnx.StringStringEntryProto,
    onnx.OperatorSetIdProto,
    onnx.TensorShapeProto.Dimension,
    onnx.TensorShapeProto,
    onnx.TypeProto.Tensor,
    onnx.TypeProto.SparseTensor,
    onnx.TypeProto.Sequence,
    onnx.TypeProto.Optional,
    onnx.TypeProto.Map,
    onnx.TypeProto.Opaque,
    onnx.TypeProto,
    onnx.ValueInfoProto,
    onnx.TensorProto,
    onnx.SparseTensorProto,
    onnx.AttributeProto,
    onnx.NodeProto,
    onnx.GraphProto,
    onnx.FunctionProto,
    onnx.ModelProto,
)

# Stays encoded, but is searched for tensors by the numbers of its fields.
_SEARCHED = onnx.TrainingInfoProto.DESCRIPTOR

_DECODED_LATER = {
    "AttributeProto",
    "FunctionProto",
    "GraphProto",
    "NodeProto",
    "SparseTensorProto",
    "TensorProto",
    "TypeProto",
    "ValueInfoProto",
}

# The decoder steps over these by number, or keeps them within the bytes of a type.
_UNDECLARED = {
    "FunctionProto": {"node", "value_info"},
    "GraphProto": {"node", "initializer", "input", "output", "value_info", "sparse_initializer"},
    "ModelProto": {"graph", "functions"},
    "NodeProto": {"input", "output", "name", "op_type", "attribute", "domain", "overload"},
    "TensorShapeDimensionProto": {"denotation"},
    "TypeOpaqueProto": {"domain", "name"},
    "TypeProto": {"denotation"},
}

# These have the fields of another message, which is declared for both.
_TWINS = {"TypeSparseTensorProto": "TypeTensorProto", "TypeOptionalProto": "TypeSequenceProto"}

# What lib/io/binary/strip_weights.c puts in the place of elements that it leaves in the file.
_HELD_FIELDS = (
    ("held_field", 536870909),
    ("held_offset", 536870910),
    ("held_size", 536870911),
)

_PREAMBLE = """syntax = "proto2";
package onnx;

// The library packs and unpacks by descriptor, and calls none of these.
import "protobuf-c/protobuf-c.proto";
option (pb_c_file).gen_pack_helpers = false;
"""


def _name(message: Descriptor) -> str:
    """A nested message is named after its parent: TypeProto.Map is TypeMapProto."""
    return (
        str(message.full_name).removeprefix("onnx.").replace("Proto", "").replace(".", "") + "Proto"
    )


def _declaration(field: FieldDescriptor, known: set[str]) -> str | None:
    label = "repeated" if field.is_repeated else "optional"
    if field.message_type is None:
        kind = _SCALARS[field.type]
    elif _name(field.message_type) in _DECODED_LATER:
        label, kind = "repeated", "bytes"
    elif _name(field.message_type) in known:
        kind = _TWINS.get(_name(field.message_type), _name(field.message_type))
    else:
        return None
    packed = " [packed = true]" if field.is_packed else ""
    return f"  {label} {kind} {field.name} = {field.number}{packed};\n"


def _constant(message: Descriptor, field: str, number: int) -> str:
    words = re.findall("[A-Z][a-z]*", _name(message).removesuffix("Proto"))
    return f"    {'_'.join(['FIELD', *words, field]).upper()} = {number},\n"


def _include_folder() -> str:
    """Where protobuf-c.proto lies. What it imports is in Debian's libprotobuf-dev."""
    query = ["pkg-config", "--variable=includedir", "libprotobuf-c"]
    return subprocess.run(query, capture_output=True, text=True, check=True).stdout.strip()


def _compiled(proto: str) -> dict[str, str]:
    """What protoc-c writes is committed, so that a build needs no protobuf compiler."""
    heading = banner(f"onnx.proto ({hashlib.sha256(proto.encode()).hexdigest()[:16]})")
    names = {suffix: f"lib/io/binary/onnx.gen.{suffix}" for suffix in "ch"}
    files = {name: (ROOT / name).read_text(encoding="utf-8") for name in names.values()}
    if all(text.startswith(heading) for text in files.values()):
        return files  # Another release of protoc-c would write it differently.

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "onnx.proto").write_text(proto, encoding="utf-8")
        command = ["protoc-c", "--c_out=.", "-I.", f"-I{_include_folder()}", "onnx.proto"]
        subprocess.run(command, cwd=folder, check=True)
        for suffix, name in names.items():
            text = Path(folder, f"onnx.pb-c.{suffix}").read_text(encoding="utf-8")
            files[name] = heading + text.replace("onnx.pb-c.h", "onnx.gen.h")
    return files


def generate() -> dict[str, str]:
    messages = [message.DESCRIPTOR for message in _MESSAGES]
    known = {_name(message) for message in messages}
    source = f"onnx {onnx.__version__}"
    proto = f"// Generated from {source} by `python -m scripts.generate`. Do not edit.\n"
    proto += _PREAMBLE
    constants = ""
    for message in messages:
        body = ""
        for field in sorted(message.fields, key=lambda field: field.number):
            if field.name not in _UNDECLARED.get(_name(message), ()):
                body += _declaration(field, known) or ""
            constants += _constant(message, field.name, field.number)
        for name, number in _HELD_FIELDS if _name(message) == "TensorProto" else ():
            body += f"  optional uint64 {name} = {number};\n"
            constants += _constant(message, name, number)
        if _name(message) not in _TWINS:
            proto += f"\nmessage {_name(message)} {{\n{body}}}\n"
    for field in _SEARCHED.fields:
        constants += _constant(_SEARCHED, field.name, field.number)
    return {
        **_compiled(proto),
        "lib/io/binary/onnx.proto": proto,
        "lib/io/binary/fields.h": f"{banner(source)}#pragma once\n\nenum {{\n{constants}}};\n",
    }
