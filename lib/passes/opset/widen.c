#include "passes/opset/widen.h"

#include "tensor/formats.h"

const DType WIDER_TYPES[] = {ONNXSURG_INT32,  ONNXSURG_INT64,  ONNXSURG_FLOAT,
                             ONNXSURG_DOUBLE, ONNXSURG_UINT32, ONNXSURG_UNDEFINED};

Tensor *clamp_empty_extreme(Edit *edit, const Node *node, Tensor *wide, DType dtype)
{
    const Op *op = analysis_op(node);
    if (!wide || !dtype_is_integer(dtype) || !op_has(op, OP_REDUCES) || !op_has(op, OP_SELECTS) ||
        !value_may_be_empty(&node_input(node, 0)->value)) {
        return wide;
    }
    bool finds_largest = op->neutral < 0;
    double extreme = finds_largest ? dtype_lowest(dtype) : dtype_highest(dtype);
    return edit_binary(edit, finds_largest ? "Max" : "Min", wide,
                       edit_scalar(edit, wide->value.dtype, extreme));
}

Tensor *narrow_result(Edit *edit, const Node *node, Tensor *wide, DType dtype)
{
    if (wide && dtype == ONNXSURG_BOOL && node_is(node, "ReduceMax")) {
        return edit_binary(edit, "Greater", wide, edit_scalar(edit, wide->value.dtype, 0));
    }
    return edit_cast(edit, clamp_empty_extreme(edit, node, wide, dtype), dtype);
}

bool widening_keeps_results(const Node *node, DType from, DType to)
{
    const Op *op = analysis_op(node);
    /* To widen the input of a Cast would take the very Cast that is missing. */
    if (from == to || !node_input(node, 0) || !dtype_holds(to, from) || !op ||
        op_has(op, OP_CONVERTS | OP_RANDOM | OP_QUANTIZES)) {
        return false;
    }
    if (dtype_is_float(from) || op->moves || op_has(op, OP_RESHAPES | OP_SELECTS | OP_COMPARES)) {
        return true;
    }
    /* A wider integer that is cut back has wrapped around alike. */
    return dtype_is_integer(from) && dtype_is_integer(to) && op_has(op, OP_MODULAR);
}

/* The type that the goal's version takes for that input: its own if possible; 0 when none does. */
static DType accepted_type(const Node *node, const Schema *goal, size_t input, DType dtype)
{
    if (!schema_input(goal, input) || schema_input_allows(goal, input, dtype)) {
        return dtype;
    }
    const DType *wider = WIDER_TYPES;
    while (*wider && !(schema_input_allows(goal, input, *wider) &&
                       widening_keeps_results(node, dtype, *wider))) {
        wider++;
    }
    return *wider;
}

void widen_types(Edit *edit, Node *node)
{
    const Schema *own = node_schema(node);
    const Schema *goal = schema_find("", node->op, *(const int64_t *)edit_data(edit));
    if (!own || !goal || node->has_subgraphs) {
        return;
    }
    /* Inputs that share a type constraint follow the first of them, also those that the goal lacks.
     */
    DType *chosen = edit_scratch(edit, own->constraint_count, sizeof *chosen);
    Node *wide = NULL;
    for (size_t i = 0; chosen && i < node->input_count && schema_input(own, i); i++) {
        Tensor *input = node_input(node, i);
        DType *dtype = &chosen[schema_input(own, i)->constraint];
        if (input && !*dtype) {
            *dtype = accepted_type(node, goal, i, input->value.dtype);
        }
        if (input && *dtype && *dtype != input->value.dtype) {
            wide = wide ? wide : edit_copy(edit, node);
            edit_input(edit, wide, i, edit_cast(edit, input, *dtype));
        }
    }
    if (!wide) {
        return;
    }
    edit_finish(edit, wide);
    for (size_t i = 0; i < node->output_count; i++) {
        Tensor *output = node->outputs[i];
        if (output) {
            edit_replace(
                edit, output,
                narrow_result(edit, node, edit_result(edit, wide, i), output->value.dtype));
        }
    }
}
