#include "ops/operands.h"

#include "ir/graph.h"
#include "ir/node.h"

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

const Schema *nearest_schema(const Node *node)
{
    const Schema *schema = node_schema(node);
    if (schema) {
        return schema;
    }
    size_t count = 0;
    const Schema *versions = schema_versions(node->domain, node->op, &count);
    if (count == 0) {
        return NULL;
    }
    return graph_opset(node->graph, node->domain) == 0 ? &versions[count - 1] : &versions[0];
}

const Expr *value_count(Sym *sym, const Value *value)
{
    return value_rank(value) < 0 ? NULL : sym_product(sym, value->dims, (size_t)value->rank);
}

size_t node_choice(const Node *node, const char *name, const char *fallback,
                   const char *const *names, size_t count)
{
    const char *value = node_string(node, name, fallback);
    size_t place = 0;
    while (place < count && strcmp(value, names[place]) != 0) {
        place++;
    }
    return place;
}

bool tensor_view(const Tensor *tensor, View *view)
{
    return tensor && tensor->value.data &&
           view_of(&tensor->graph->model->context, tensor->value.data, view);
}

static bool is_integral(const Tensor *tensor)
{
    return tensor &&
           (dtype_is_integer(tensor->value.dtype) || tensor->value.dtype == ONNXSURG_BOOL);
}

const Expr *operand_element(Sym *sym, const Tensor *tensor, size_t index)
{
    size_t count = 0;
    View view;
    if (!is_integral(tensor) || !value_static_shape(&tensor->value, NULL, &count) ||
        index >= count || count > LIMIT_ROUTINE_INPUT_ELEMENTS) {
        return NULL;
    }
    if (tensor->value.elements) {
        return tensor->value.elements[index].value;
    }
    if (!tensor_view(tensor, &view) || view_real(&view, index) > 0x1p63 ||
        (view.dtype == ONNXSURG_UINT64 && view_real(&view, index) == 0x1p63)) {
        return NULL;
    }
    return sym_int(sym, view_int(&view, index));
}

static const Tensor *named_input(const Node *node, const char *name)
{
    const Schema *schema = nearest_schema(node);
    int index = schema ? schema_input_index(schema, name) : -1;
    return index >= 0 ? node_input(node, (size_t)index) : NULL;
}

static bool view_of_ints(const Tensor *input, size_t capacity, View *view)
{
    const Data *data = input->value.data;
    return data && is_integral(input) && data->count <= capacity && tensor_view(input, view);
}

bool node_has_operand(const Node *node, const char *name)
{
    return node_attribute(node, name) || named_input(node, name);
}

bool node_operand_ints(const Node *node, const char *name, int64_t *values, size_t capacity,
                       size_t *count)
{
    Ints ints = attribute_ints(node, name);
    const Tensor *input = ints.state == OPERAND_ABSENT ? named_input(node, name) : NULL;
    View view;
    if (input && view_of_ints(input, capacity, &view)) {
        for (*count = 0; *count < view.count; ++*count) {
            values[*count] = view_int(&view, *count);
        }
        return true;
    }
    if (!input && ints.state == OPERAND_ABSENT) {
        ints = default_ints(nearest_schema(node), name);
    }
    if (ints.state != OPERAND_KNOWN || ints.count > capacity) {
        return false;
    }
    for (*count = 0; *count < ints.count; ++*count) {
        values[*count] = ints.values[*count];
    }
    return true;
}

int64_t node_operand_length(const Node *node, const char *name)
{
    Ints ints = attribute_ints(node, name);
    const Tensor *input = named_input(node, name);
    if (ints.state == OPERAND_KNOWN) {
        return (int64_t)ints.count;
    }
    return input && value_rank(&input->value) == 1 ? value_static_dim(&input->value, 0) : -1;
}

bool node_operand_entry(const Node *node, const char *name, int64_t index, int64_t *value)
{
    if (index < 0 || index >= node_operand_length(node, name)) {
        return false;
    }
    Ints ints = attribute_ints(node, name);
    const Tensor *input = named_input(node, name);
    View view;
    if (ints.state == OPERAND_KNOWN) {
        *value = ints.values[index];
    } else if (view_of_ints(input, LIMIT_ROUTINE_INPUT_ELEMENTS, &view)) {
        *value = view_int(&view, (size_t)index);
    } else {
        return input->value.elements && dtype_is_integer(input->value.dtype) &&
               expr_int(input->value.elements[index].value, value);
    }
    return true;
}

bool node_operand_entry_is(const Node *node, const char *name, int64_t index, int64_t value)
{
    int64_t entry = 0;
    return node_operand_entry(node, name, index, &entry) && entry == value;
}
