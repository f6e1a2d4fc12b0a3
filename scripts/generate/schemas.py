"""The signature of each version of each standard operator, for lib/schema."""

import onnx
from onnx import AttributeProto, defs, helper
from onnx.defs import OpSchema

from .common import ArrayPool, banner, c_bool, c_string, dtype_mask

_ARITIES = {
    OpSchema.FormalParameterOption.Single: "ARITY_SINGLE",
    OpSchema.FormalParameterOption.Optional: "ARITY_OPTIONAL",
    OpSchema.FormalParameterOption.Variadic: "ARITY_VARIADIC",
}

# In the order of SchemaConstraint's masks.
_TYPE_PATTERNS = (
    "tensor({})",
    "seq(tensor({}))",
    "optional(tensor({}))",
    "optional(seq(tensor({})))",
)


def _constraint(name: str, types: set[str]) -> str:
    masks = [dtype_mask(types, pattern) for pattern in _TYPE_PATTERNS]
    others = sum(mask.bit_count() for mask in masks) < len(types)
    return f"{{{c_string(name)}, {', '.join(hex(mask) for mask in masks)}, {c_bool(others)}}}"


def _parameter(parameter: OpSchema.FormalParameter, constraints: list[str]) -> str:
    return (
        f"{{{c_string(parameter.name)}, {_ARITIES[parameter.option]}, "
        f"{c_bool(parameter.is_homogeneous)}, {constraints.index(parameter.type_str)}}}"
    )


def _default(default: AttributeProto, pool: ArrayPool) -> str:
    """The fields of a SchemaAttribute from `has_default` on."""
    if default.type == AttributeProto.UNDEFINED:
        return "false"
    value = helper.get_attribute_value(default)
    values = value if isinstance(value, list) else [value]
    if default.type in (AttributeProto.INT, AttributeProto.INTS):
        field = ".ints = " + pool.add("int64_t", map(str, values))
    elif default.type in (AttributeProto.FLOAT, AttributeProto.FLOATS):
        field = ".floats = " + pool.add("float", (f"{number!r}f" for number in values))
    elif default.type in (AttributeProto.STRING, AttributeProto.STRINGS):
        field = ".strings = " + pool.add("const char *", (c_string(s.decode()) for s in values))
    else:
        raise ValueError(f"the default of {default.name} is of a kind that the table cannot hold")
    return f"true, {len(values)}, {field}"


def _attribute(attribute: OpSchema.Attribute, pool: ArrayPool) -> str:
    kind = str(attribute.type).removeprefix("AttrType.").replace("TYPE_PROTO", "TYPE")
    return (
        f"{{{c_string(attribute.name)}, ATTRIBUTE_{kind}, {c_bool(attribute.required)}, "
        f"{_default(attribute.default_value, pool)}}}"
    )


def _limit(count: int) -> str:
    return "INT_MAX" if count == 2**31 - 1 else str(count)


def _row(schema: OpSchema, pool: ArrayPool) -> str:
    types = {each.type_str: set(each.types) for each in [*schema.inputs, *schema.outputs]}
    attributes = [schema.attributes[name] for name in sorted(schema.attributes)]
    fields = [
        c_string(schema.domain),
        c_string(schema.name),
        str(schema.since_version),
        c_bool(schema.deprecated),
        *map(_limit, (schema.min_input, schema.max_input, schema.min_output, schema.max_output)),
    ]
    for c_type, items in (
        ("SchemaParameter", [_parameter(each, list(types)) for each in schema.inputs]),
        ("SchemaParameter", [_parameter(each, list(types)) for each in schema.outputs]),
        ("SchemaAttribute", [_attribute(each, pool) for each in attributes]),
        ("SchemaConstraint", [_constraint(name, allowed) for name, allowed in types.items()]),
    ):
        fields += [pool.add(c_type, items), str(len(items))]
    return f"    {{{', '.join(fields)}}},\n"


def _opset_rows() -> str:
    rows = []
    for domain, (_, latest) in sorted(defs.C.schema_version_map().items()):
        ir_version = 0
        for opset in range(1, latest + 1):
            # Opsets 2 to 4 had no release of their own.
            ir_version = helper.OP_SET_ID_VERSION_MAP.get((domain or "ai.onnx", opset), ir_version)
            rows.append(f"    {{{c_string(domain)}, {opset}, {ir_version}}},\n")
    return "".join(rows)


def generate() -> dict[str, str]:
    schemas = sorted(
        defs.get_all_schemas_with_history(),
        key=lambda schema: (schema.domain, schema.name, schema.since_version),
    )
    pool = ArrayPool()
    rows = "".join(_row(schema, pool) for schema in schemas)
    return {
        "lib/schema/tables.gen.inc": (
            f"{banner(f'onnx {onnx.__version__}')}\n"
            f"enum {{ LATEST_IR_VERSION = {int(onnx.IR_VERSION)} }};\n\n"
            f"static const OpsetRelease OPSET_RELEASES[] = {{\n{_opset_rows()}}};\n\n"
            f"{pool.definitions()}\n"
            f"static const Schema SCHEMAS[] = {{\n{rows}}};\n"
        )
    }
