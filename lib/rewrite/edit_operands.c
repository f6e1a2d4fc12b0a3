/* Operands that are attributes in one version of an op and inputs in another. */
#include "rewrite/operands.h"
#include "rewrite/queries.h"
#include "rewrite/state.h"

/* Those that changed their name as they moved. */
static const struct {
    const char *op;
    const char *attribute;
    const char *input;
} renamed[] = {
    {"Pad", "value", "constant_value"},
    {"TopK", "k", "K"},
};

static const Schema *latest_version(const Schema *schema)
{
    return schema_find(schema->domain, schema->name, INT64_MAX);
}

int operand_input_index(const Schema *schema, const char *attribute_name)
{
    for (size_t i = 0; i < COUNT_OF(renamed); i++) {
        if (same_string(renamed[i].op, schema->name) &&
            strcmp(renamed[i].attribute, attribute_name) == 0) {
            return schema_input_index(schema, renamed[i].input);
        }
    }
    return schema_input_index(schema, attribute_name);
}

const char *operand_attribute_name(const Schema *schema, size_t input_index)
{
    if (input_index < (size_t)schema->max_inputs) {
        return NULL;
    }
    const SchemaParameter *input = schema_input(latest_version(schema), input_index);
    if (!input) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(renamed); i++) {
        if (same_string(renamed[i].op, schema->name) &&
            strcmp(renamed[i].input, input->name) == 0) {
            return renamed[i].attribute;
        }
    }
    return input->name;
}

Data *operand_from_attribute(Context *context, const Schema *schema, size_t index,
                             const Attribute *attribute, DType like)
{
    int64_t length = (int64_t)attribute->count;
    if (attribute->kind == ATTRIBUTE_INT || attribute->kind == ATTRIBUTE_INTS) {
        int rank = attribute->kind == ATTRIBUTE_INTS || strcmp(schema->name, "TopK") == 0;
        return data_from_elements(context, ONNXSURG_INT64, rank, &length, attribute->ints);
    }
    if (attribute->kind == ATTRIBUTE_FLOATS) {
        return data_from_elements(context, ONNXSURG_FLOAT, 1, &length, attribute->floats);
    }
    if (attribute->kind != ATTRIBUTE_FLOAT) {
        return NULL;
    }
    DType dtype = ONNXSURG_FLOAT;
    if (index > 0 && schema->inputs[index].constraint == schema->inputs[0].constraint) {
        dtype = like;
    }
    double value = attribute->floats[0];
    bool is_real = dtype_is_float(dtype) || dtype_is_integer(dtype) || dtype == ONNXSURG_BOOL;
    return is_real ? data_from_reals(context, dtype, 0, NULL, &value) : NULL;
}

static void move_attributes(Edit *edit, Node *node, const Schema *schema)
{
    for (size_t i = node->attribute_count; i-- > 0 && !edit_failed(edit);) {
        const Attribute *attribute = &node->attributes[i];
        Name name = attribute->name;
        if (schema_attribute(schema, name)) {
            continue;
        }
        int index = operand_input_index(schema, name);
        if (index >= 0) {
            DType like =
                node_input(node, 0) ? node_input(node, 0)->value.dtype : ONNXSURG_UNDEFINED;
            Data *data =
                operand_from_attribute(edit->context, schema, (size_t)index, attribute, like);
            node_remove_attribute(node, name);
            edit_input(edit, node, (size_t)index, edit_constant_owned(edit, data));
        } else if (attribute_is_default(attribute,
                                        schema_attribute(latest_version(schema), name))) {
            node_remove_attribute(node, name);
        }
    }
}

static void set_from_view(Edit *edit, Node *node, const SchemaAttribute *expected, const View *view)
{
    int64_t *ints = edit_scratch(edit, view->count, sizeof *ints);
    float *floats = edit_scratch(edit, view->count, sizeof *floats);
    if (!ints || !floats) {
        return;
    }
    for (size_t i = 0; i < view->count; i++) {
        ints[i] = view_int(view, i);
        floats[i] = (float)view_real(view, i);
    }
    if (expected->kind == ATTRIBUTE_INTS) {
        edit_ints(edit, node, expected->name, ints, view->count);
    } else if (expected->kind == ATTRIBUTE_FLOATS) {
        edit_floats(edit, node, expected->name, floats, view->count);
    } else if (expected->kind == ATTRIBUTE_INT && view->count == 1) {
        edit_int(edit, node, expected->name, ints[0]);
    } else if (expected->kind == ATTRIBUTE_FLOAT && view->count == 1) {
        edit_float(edit, node, expected->name, floats[0]);
    } else {
        edit_refuse(edit, "the %s of %s has the wrong size", expected->name, node->op);
    }
}

static void move_input(Edit *edit, Node *node, const char *name, const Tensor *input)
{
    const SchemaAttribute *expected = schema_attribute(node_schema(node), name);
    double step = 0;
    View view;
    if (!expected && strcmp(name, "steps") == 0 && tensor_uniform(input, &step) && step == 1) {
        return;
    }
    if (!expected) {
        edit_refuse(edit, "%s has no %s at opset %lld", node->op, name,
                    (long long)edit_opset(edit));
    } else if (input->value.dtype == ONNXSURG_STRING || !tensor_view(input, &view)) {
        edit_refuse(edit, "%s needs a constant %s at opset %lld", node->op, name,
                    (long long)edit_opset(edit));
    } else {
        set_from_view(edit, node, expected, &view);
    }
}

static void move_inputs(Edit *edit, Node *node, const Schema *schema)
{
    size_t count = node->input_count;
    for (; count > (size_t)schema->min_inputs; count--) {
        const Tensor *input = node_input(node, count - 1);
        const char *name = input ? operand_attribute_name(schema, count - 1) : NULL;
        if (name) {
            move_input(edit, node, name, input);
        } else if (input) {
            break;
        }
    }
    if (count < node->input_count) {
        edit_require(edit, !node_resize_inputs(node, count));
    }
}

void edit_fit_operands(Edit *edit, Node *node)
{
    const Schema *schema = node_schema(node);
    if (schema && !node->has_subgraphs) {
        move_attributes(edit, node, schema);
        move_inputs(edit, node, schema);
    }
}
