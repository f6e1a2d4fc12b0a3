/* Repairs of nodes that are written for another opset than the one that the model imports. */
#include <math.h>

#include "base/words.h"
#include "check/repairs/repairs.h"
#include "passes/lower/emit.h"
#include "target/standard/signatures.h"

/* Attributes of other opsets, at values that ask for what this one does anyway. */
static bool is_needless(const Node *node, const Attribute *attribute)
{
    bool is_on = attribute->kind == ATTRIBUTE_INT && attribute->ints[0] == 1;
    if (words_contain("is_test spatial", attribute->name)) {
        return is_on;
    }
    if (strcmp(attribute->name, "broadcast") == 0) {
        return !node_attribute(node, "axis");
    }
    if (strcmp(attribute->name, "dilations") == 0) {
        return attribute_is_all_ones(attribute);
    }
    if (strcmp(attribute->name, "num_outputs") == 0) {
        return attribute->kind == ATTRIBUTE_INT &&
               attribute->ints[0] == (int64_t)node->output_count;
    }
    return strcmp(attribute->name, "consumed_inputs") == 0;
}

static bool is_whole(double value)
{
    return value == trunc(value) && fabs(value) < 0x1p53;
}

/* Writes numbers as the kind that the schema wants, if that keeps their values. */
static void convert_numbers(Edit *edit, Node *node, const Attribute *attribute, AttributeKind kind)
{
    bool from_ints = attribute->kind == ATTRIBUTE_INT || attribute->kind == ATTRIBUTE_INTS;
    bool from_floats = attribute->kind == ATTRIBUTE_FLOAT || attribute->kind == ATTRIBUTE_FLOATS;
    bool to_ints = kind == ATTRIBUTE_INT || kind == ATTRIBUTE_INTS;
    bool to_floats = kind == ATTRIBUTE_FLOAT || kind == ATTRIBUTE_FLOATS;
    bool single = kind == ATTRIBUTE_INT || kind == ATTRIBUTE_FLOAT;
    int64_t *ints = edit_scratch(edit, attribute->count, sizeof *ints);
    float *floats = edit_scratch(edit, attribute->count, sizeof *floats);
    bool exact = ints && floats && (from_ints || from_floats) && (to_ints || to_floats) &&
                 (!single || attribute->count == 1);
    for (size_t i = 0; exact && i < attribute->count; i++) {
        floats[i] = from_ints ? (float)attribute->ints[i] : attribute->floats[i];
        exact = from_ints || to_floats || is_whole(floats[i]);
        if (exact && to_ints) {
            ints[i] = from_ints ? attribute->ints[i] : (int64_t)floats[i];
        }
    }
    if (!exact) {
        edit_refuse(edit, "%s cannot be written as the kind that it must be", attribute->name);
        return;
    }
    Attribute converted = {.name = attribute->name, .kind = kind, .count = attribute->count};
    if (to_ints) {
        converted.ints = ints;
    } else {
        converted.floats = floats;
    }
    edit_attribute(edit, node, &converted);
}

static void copy_attribute(Edit *edit, Node *copy, const Node *node, const Attribute *attribute)
{
    const SchemaAttribute *wanted = schema_attribute(node_schema(node), attribute->name);
    const Attribute *first = node_attribute(node, attribute->name);
    if (first != attribute && !attributes_equal(&edit_model(edit)->context, first, attribute)) {
        edit_refuse(edit, "%s is given twice, with different values", attribute->name);
    } else if (wanted && wanted->kind != attribute->kind) {
        convert_numbers(edit, copy, attribute, wanted->kind);
    } else if (wanted || !is_needless(node, attribute)) {
        edit_attribute(edit, copy, attribute);
    }
}

static Tensor *emit_empty_floats(Edit *edit)
{
    Context *context = &edit_model(edit)->context;
    return edit_constant_owned(edit, data_new(context, ONNXSURG_FLOAT, 1, (int64_t[]){0}));
}

/* Resize of opset 10 and Upsample have no region of interest. Opsets 11 and 12 need an empty one.
 */
static void emit_resize(Edit *edit, Node *node)
{
    const float *factors;
    size_t count;
    Tensor *scales = node_input(node, 1);
    if (node_floats(node, "scales", &factors, &count)) {
        int64_t length = (int64_t)count;
        scales = edit_constant_owned(edit, data_from_elements(&edit_model(edit)->context,
                                                              ONNXSURG_FLOAT, 1, &length, factors));
    }
    const char *mode = node_string(node, "mode", "nearest");
    Node *resize = edit_node(edit, "Resize", (Tensor *[]){node_input(node, 0), scales}, 2);
    edit_string(edit, resize, "mode", words_contain("bilinear trilinear", mode) ? "linear" : mode);
    if (edit_opset(edit) >= 11) {
        edit_input(edit, resize, 1, emit_empty_floats(edit));
        edit_input(edit, resize, 2, scales);
        edit_string(edit, resize, "coordinate_transformation_mode", "asymmetric");
        edit_string(edit, resize, "nearest_mode", "floor");
    }
    /* Attributes of the later form say what was meant, whatever the operands' places. */
    for (size_t i = 0; node_is(node, "Resize") && i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        if (!words_contain("mode scales", attribute->name)) {
            edit_attribute(edit, resize, attribute);
        }
    }
    edit_replace_node(edit, node, resize);
}

static void emit_in_current_form(Edit *edit, Node *node)
{
    Node *copy = edit_custom_node(edit, node->domain, 0, node->op, NULL, 0);
    for (size_t i = 0; i < node->input_count; i++) {
        edit_input(edit, copy, i, node_input(node, i));
    }
    for (size_t i = 0; i < node->attribute_count; i++) {
        copy_attribute(edit, copy, node, &node->attributes[i]);
    }
    bool sized = node_input(node, 1) || node_attribute(node, "split");
    if (node_is(node, "Split") && edit_opset(edit) >= 18 && !sized) {
        edit_int(edit, copy, "num_outputs", (int64_t)node->output_count);
    }
    if (node_is(node, "Gemm") && edit_opset(edit) < 11 && node_input(node, 0) &&
        !node_input(node, 2)) {
        edit_input(edit, copy, 2, edit_scalar(edit, node_input(node, 0)->value.dtype, 0));
    }
    /* Until opset 13, a region or scales that are not meant must be given as empty tensors. */
    bool needs_blanks = node_is(node, "Resize") && edit_opset(edit) >= 11 && edit_opset(edit) < 13;
    for (size_t i = 1; needs_blanks && i <= 2; i++) {
        if (!node_input(node, i) && (node_input(node, 2) || node_input(node, 3))) {
            edit_input(edit, copy, i, emit_empty_floats(edit));
        }
    }
    edit_outputs(edit, copy, node->output_count);
    edit_replace_node(edit, node, copy);
}

static bool broadcasts_from_axis(const Node *node)
{
    return node->standard && node_int(node, "broadcast", 0) == 1 && node_attribute(node, "axis") &&
           !schema_attribute(node_schema(node), "axis") && node_input(node, 0) &&
           node_input(node, 1);
}

/* Before opset 7, `axis` said where the dimensions of the second operand start in the first. */
static void emit_aligned(Edit *edit, Node *node)
{
    Tensor *second = node_input(node, 1);
    int rank = value_rank(&node_input(node, 0)->value);
    int own_rank = value_rank(&second->value);
    int64_t axis = node_int(node, "axis", -1);
    if (own_rank < 0 || axis < 0 || axis > rank - own_rank) {
        edit_refuse(edit, "the ranks of its operands are unknown, or do not fit its axis");
        return;
    }
    int64_t axes[LIMIT_RANK];
    size_t count = (size_t)(rank - own_rank - axis);
    for (size_t i = 0; i < count; i++) {
        axes[i] = own_rank + (int64_t)i;
    }
    second = emit_unsqueeze(edit, second, axes, count);
    edit_replace(edit, node_output(node, 0),
                 edit_binary(edit, node->op, node_input(node, 0), second));
}

static void reform(Edit *edit, Node *node)
{
    /* Analysis has read the node by the wrong rules, so its results prove nothing. */
    edit_retypes(edit);
    bool old_resize = node_is(node, "Resize") && edit_opset(edit) >= 11 && node->input_count == 2;
    if (old_resize || (node_is(node, "Upsample") && node_schema(node)->deprecated)) {
        emit_resize(edit, node);
    } else if (node_is(node, "Scatter") && node_schema(node)->deprecated) {
        Tensor *inputs[] = {node_input(node, 0), node_input(node, 1), node_input(node, 2)};
        Node *scatter = edit_node(edit, "ScatterElements", inputs, COUNT_OF(inputs));
        edit_int(edit, scatter, "axis", node_int(node, "axis", 0));
        edit_replace_node(edit, node, scatter);
    } else if (broadcasts_from_axis(node) && node_output(node, 0)) {
        emit_aligned(edit, node);
    } else {
        emit_in_current_form(edit, node);
    }
}

/* A pass, because the driver keeps nodes that lack an operand away from rewrites at nodes. */
static Status operand_forms(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    List malformed = {0};
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        const Schema *schema = node_schema(node);
        if (schema && !node_has_form_of(node, schema) && !node->has_subgraphs &&
            !node_has_references(node)) {
            list_push(&model->context, &malformed, node);
        }
    }
    for (size_t i = 0; i < malformed.count; i++) {
        Node *node = malformed.items[i];
        if (!node->object.removed) {
            Edit *edit = rewriter_begin(rewriter, node);
            reform(edit, node);
            edit_commit(edit);
        }
    }
    list_free(&model->context, &malformed);
    return model->context.failure;
}

static Status copy_outer_results(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (Graph *body = NULL; (body = model_next_graph(model, body));) {
        for (size_t i = 0; body->owner && i < body->outputs.count; i++) {
            Tensor *result = graph_output(body, i);
            bool is_stored = result->is_initializer && node_is(body->owner, "If");
            if ((result->graph == body && !is_stored) ||
                !rewriter_record(rewriter, body->owner, NULL)) {
                continue;
            }
            Tensor *copy = graph_add_identity(body, result, result->name);
            if (!copy) {
                return context_out_of_memory(&model->context);
            }
            graph_set_output(body, i, copy);
        }
    }
    return analysis_update(model);
}

const Rewrite FORM_REPAIRS[] = {
    {"copy_outer_results", "Return an outer tensor, or a constant of a branch, through an Identity",
     .on_model = copy_outer_results},
    {"operand_forms", "Write the node as the model's opset has it", .on_model = operand_forms},
    {NULL},
};
