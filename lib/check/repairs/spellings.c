/* One node, written another way that the standard says means the same. */
#include "check/repairs/repairs.h"
#include "rewrite/queries.h"

/* The node with only its first operands, and its attributes with or without their defaults. */
static void respell(Edit *edit, Node *node, size_t input_count, size_t output_count,
                    bool keeps_defaults)
{
    const Schema *schema = node_schema(node);
    Tensor **inputs = edit_scratch(edit, input_count, sizeof *inputs);
    if (!schema || !inputs) {
        return;
    }
    for (size_t i = 0; i < input_count; i++) {
        inputs[i] = node_input(node, i);
    }
    Node *copy = edit_node(edit, node->op, inputs, input_count);
    edit_inherit(edit, copy, node);
    edit_outputs(edit, copy, output_count);
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        if (keeps_defaults ||
            !attribute_is_default(attribute, schema_attribute(schema, attribute->name))) {
            edit_attribute(edit, copy, attribute);
        }
    }
    edit_finish(edit, copy);
    for (size_t i = 0; i < output_count; i++) {
        if (node->outputs[i]) {
            edit_replace(edit, node->outputs[i], edit_result(edit, copy, i));
        }
    }
}

static void drop_blank_inputs(Edit *edit, Node *node)
{
    size_t count = node->input_count;
    while (count > 0 && !node_input(node, count - 1)) {
        count--;
    }
    if (count < node->input_count) {
        respell(edit, node, count, node->output_count, true);
    }
}

static void drop_unused_outputs(Edit *edit, Node *node)
{
    size_t count = node->output_count;
    while (count > 1 && (!node->outputs[count - 1] || !node->outputs[count - 1]->first_use)) {
        count--;
    }
    /* A BatchNormalization that has them is in training mode. */
    if (count < node->output_count && !node_is(node, "BatchNormalization")) {
        respell(edit, node, node->input_count, count, true);
    }
}

static void drop_defaults(Edit *edit, Node *node)
{
    const Schema *schema = node_schema(node);
    const Attribute *named =
        node_attribute(node, node_is(node, "ScatterND") ? "reduction" : "mode");
    if (schema && named && attribute_is_default(named, schema_attribute(schema, named->name))) {
        respell(edit, node, node->input_count, node->output_count, false);
    }
}

static void write_defaults(Edit *edit, Node *node)
{
    const Schema *schema = node_schema(node);
    Node *copy = NULL;
    for (size_t i = 0; schema && i < schema->attribute_count; i++) {
        const SchemaAttribute *attribute = &schema->attributes[i];
        if (attribute->kind == ATTRIBUTE_INT && attribute->has_default &&
            !node_attribute(node, attribute->name)) {
            copy = copy ? copy : edit_copy(edit, node);
            edit_int(edit, copy, attribute->name, attribute->ints[0]);
        }
    }
    if (copy) {
        edit_replace_node(edit, node, copy);
    }
}

const Rewrite SPELLING_REPAIRS[] = {
    {"drop_blank_inputs", "Leave out the blank inputs at the end", .at_node = drop_blank_inputs},
    {"drop_unused_outputs", "Leave out the unused outputs", .at_node = drop_unused_outputs},
    {"drop_defaults", "Leave out the attributes that hold their default", "ScatterND GridSample",
     drop_defaults},
    {"write_defaults", "Write out the defaults that TensorRT does not know",
     "Reshape Trilu RoiAlign", write_defaults},
    {NULL},
};
