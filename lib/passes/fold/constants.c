/* Nodes whose results are known, or can be computed, become constants. */
#include "passes/fold/internal.h"

enum {
    /* A result the size of a shape is folded under any limit. */
    SHAPE_BYTES = LIMIT_RANK * sizeof(int64_t)
};

bool value_file_size(const Value *value, uint64_t *size)
{
    size_t count;
    if (value->data) {
        *size = data_file_size(value->data);
        return true;
    }
    if (dtype_bits(value->dtype) == 0 || !value_static_shape(value, NULL, &count)) {
        return false;
    }
    *size = packed_size(value->dtype, count);
    return true;
}

bool tensor_scalar_int(const Tensor *tensor, int64_t *value)
{
    View view;
    if (!tensor || !tensor->value.data || tensor->value.data->count != 1 ||
        !tensor_view(tensor, &view) ||
        (!dtype_is_integer(view.dtype) && view.dtype != ONNXSURG_BOOL)) {
        return false;
    }
    *value = view_int(&view, 0);
    return true;
}

/* A weight that others read too stays in the file, so each reader may claim only its share. */
uint64_t fold_allowance(const Folding *folding, const Node *node)
{
    uint64_t allowance = folding->size_limit > SHAPE_BYTES ? folding->size_limit : SHAPE_BYTES;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        const Data *data = input ? tensor_stored_data(input) : NULL;
        if (data) {
            bool may_widen = node_is(node, "Cast") && input->use_count == 1;
            allowance += data_file_size(data) * (may_widen ? 2 : 1) / input->use_count;
        }
    }
    return allowance;
}

static bool is_used(const Tensor *tensor)
{
    return tensor && tensor->use_count > 0;
}

/* Adds up the results that something reads. False when the size of one is not known. */
static bool results_size(const Node *node, uint64_t *total)
{
    bool known = true;
    *total = 0;
    for (size_t i = 0; i < node->output_count; i++) {
        uint64_t size = 0;
        known &= !is_used(node->outputs[i]) || value_file_size(&node->outputs[i]->value, &size);
        *total = size > UINT64_MAX - *total ? UINT64_MAX : *total + size;
    }
    return known;
}

static bool has_unknown_result(const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (is_used(node->outputs[i]) && !node->outputs[i]->value.data) {
            return true;
        }
    }
    return false;
}

typedef enum Operands {
    OPERANDS_CONSTANT,
    OPERANDS_MAYBE_CONSTANT, /* Some have no data yet, but no input's elements reach them. */
    OPERANDS_VARIABLE
} Operands;

static Operands classify_operands(const Node *node)
{
    Operands operands = OPERANDS_CONSTANT;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        if (!input || input->value.data) {
            continue;
        }
        if (input->value.from_data || input->value.elements || !input->producer) {
            return OPERANDS_VARIABLE;
        }
        operands = OPERANDS_MAYBE_CONSTANT;
    }
    return operands;
}

static void replace_by_data(Edit *edit, Tensor *tensor, const Data *data)
{
    if (is_used(tensor) && data) {
        edit_replace(edit, tensor, edit_constant(edit, data));
    }
}

/* A small result of constants that are too large for the file, such as a corner of a mask. */
static void fold_from_behind(Edit *edit, Node *node)
{
    Tensor **wanted = edit_scratch(edit, node->output_count, sizeof *wanted);
    Data **results = edit_scratch(edit, node->output_count, sizeof *results);
    Query query = {.wanted = wanted, .most_nodes = LIMIT_FOLD_TRANSIENT_NODES};
    for (size_t i = 0; wanted && i < node->output_count; i++) {
        if (is_used(node->outputs[i])) {
            wanted[query.wanted_count++] = node->outputs[i];
        }
    }
    if (wanted && results && evaluate_query(edit_data(edit), &query, results)) {
        for (size_t i = 0; i < query.wanted_count; i++) {
            replace_by_data(edit, wanted[i], results[i]);
            data_release(results[i]);
        }
    }
}

static void compute_results(Edit *edit, Node *node, Operands operands)
{
    const Folding *folding = edit_data(edit);
    const Op *op = analysis_op(node);
    uint64_t allowance = fold_allowance(folding, node);
    uint64_t size;
    bool size_known = results_size(node, &size);
    if (size > allowance || (op && (op->traits & OP_QUANTIZES) && !folding->folds_quantization)) {
        return;
    }
    if (operands == OPERANDS_CONSTANT) {
        /* The limit covers a kernel's temporaries too, which may be doubles for float16. */
        uint64_t limit = 4 * allowance + (size_known ? LIMIT_FOLD_BYTES : 0);
        analysis_compute(node, size_known || allowance < LIMIT_FOLD_BYTES ? limit : allowance);
    } else if (size_known && !folding->steps_left) {
        fold_from_behind(edit, node);
    }
}

/* True when a constant of its own, under its own name, is the only way to drop an Identity. */
static bool is_worth_copying(const Edit *edit, const Tensor *output, const Tensor *input)
{
    return tensor_replace_needs_identity(output, input) && edit_model(edit)->ir_version >= 4 &&
           data_file_size(input->value.data) <= SHAPE_BYTES;
}

/* OpenVINO reads an empty constant as a scalar, and then refuses a Loop that appends to it. */
static bool starts_loop_empty(const Node *node)
{
    const Tensor *result = node_is(node, "ConstantOfShape") ? node_output(node, 0) : NULL;
    if (!result || !result->value.data || result->value.data->count > 0) {
        return false;
    }
    for (const Use *use = result->first_use; use; use = use->next) {
        if (node_is(use->node, "Loop")) {
            return true;
        }
    }
    return false;
}

/* MNN miscomputes an If whose branch returns an initializer, so a node must make the result. */
static bool ends_branch(const Node *node)
{
    const Tensor *result = node_output(node, 0);
    return node_is(node->graph->owner, "If") && result && tensor_is_own_output(result);
}

void fold_constants(Edit *edit, Node *node)
{
    /* Most nodes compute on data, and their results are not known. */
    Operands operands = classify_operands(node);
    if (operands == OPERANDS_VARIABLE && node->output_count == 1 && has_unknown_result(node)) {
        return;
    }
    Tensor *input = node_input(node, 0);
    if ((node_is(node, "Constant") && graph_function(node->graph)) || starts_loop_empty(node) ||
        ends_branch(node)) {
        return;
    }
    /* A sparse one grows, so it is computed and measured like any other result. */
    if (node_is(node, "Constant") && !node_attribute(node, "sparse_value")) {
        if (is_used(node->outputs[0]) && node->outputs[0]->value.data) {
            edit_fold_constant_node(edit, node);
        }
        return;
    }
    if (node_is(node, "Identity") && input->value.data && tensor_stored_data(input) &&
        !is_worth_copying(edit, node->outputs[0], input)) {
        edit_replace(edit, node->outputs[0], input);
        return;
    }
    if (operands != OPERANDS_VARIABLE && !node->has_subgraphs && has_unknown_result(node)) {
        compute_results(edit, node, operands);
    }
    uint64_t size = 0;
    bool any = false;
    for (size_t i = 0; i < node->output_count; i++) {
        if (is_used(node->outputs[i]) && node->outputs[i]->value.data) {
            size += data_file_size(node->outputs[i]->value.data);
            any = true;
        }
    }
    if (!any || size > fold_allowance(edit_data(edit), node)) {
        return;
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            replace_by_data(edit, node->outputs[i], node->outputs[i]->value.data);
        }
    }
}

/* Only the type of the second operand matters, so that one need not be constant. */
void fold_cast_like(Edit *edit, Node *node)
{
    Tensor *input = node_input(node, 0);
    DType dtype = node_input(node, 1)->value.dtype;
    if (!input->value.data || dtype == ONNXSURG_UNDEFINED) {
        return;
    }
    if (dtype == input->value.dtype) {
        edit_replace(edit, node->outputs[0], input);
        return;
    }
    Node *cast = edit_node(edit, "Cast", &input, 1);
    for (size_t i = 0; i < node->attribute_count; i++) {
        edit_attribute(edit, cast, &node->attributes[i]);
    }
    edit_int(edit, cast, "to", dtype);
    edit_replace_node(edit, node, cast);
}
