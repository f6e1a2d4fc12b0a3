#include "ops/operands.h"

Ints attribute_ints(const Node *node, const char *name)
{
    const Attribute *attribute = node_attribute(node, name);
    if (!attribute) {
        return (Ints){OPERAND_ABSENT};
    }
    bool holds_ints = attribute->kind == ATTRIBUTE_INT || attribute->kind == ATTRIBUTE_INTS;
    if (!holds_ints || attribute->reference) {
        return (Ints){OPERAND_UNKNOWN};
    }
    return (Ints){OPERAND_KNOWN, attribute->ints, attribute->count};
}

Ints default_ints(const Schema *schema, const char *name)
{
    const SchemaAttribute *attribute = schema ? schema_attribute(schema, name) : NULL;
    if (!attribute || !attribute->has_default || !attribute->ints) {
        return (Ints){OPERAND_ABSENT};
    }
    return (Ints){OPERAND_KNOWN, attribute->ints, attribute->count};
}

Ints view_ints(Arena *scratch, const View *view)
{
    bool is_integral = dtype_is_integer(view->dtype) || view->dtype == ONNXSURG_BOOL;
    if (!is_integral || view->item_size != dtype_size(view->dtype)) {
        return (Ints){OPERAND_UNKNOWN};
    }
    if (view->dtype == ONNXSURG_INT64) {
        return (Ints){OPERAND_KNOWN, view->elements, view->count};
    }
    int64_t *values = arena_new(scratch, view->count, sizeof *values);
    if (!values) {
        return (Ints){OPERAND_UNKNOWN};
    }
    for (size_t i = 0; i < view->count; i++) {
        values[i] = view_int(view, i);
    }
    return (Ints){OPERAND_KNOWN, values, view->count};
}
