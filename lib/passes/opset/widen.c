#include "passes/opset/widen.h"

#include "base/words.h"

/* Besides the ops that only move elements, these give the same result in any wider type. */
static const char exact_when_wider[] =
    "Abs ArgMax ArgMin Clip Equal Greater GreaterOrEqual IsInf IsNaN Less "
    "LessOrEqual Max MaxPool Min Neg Pad Range ReduceMax ReduceMin Relu TopK";

/* These wrap around alike in a wider integer type, but would round in a float. */
static const char exact_in_integers[] = "Add Div Mul Sub";

/* The types that hold every value of `dtype`, best first. The list ends with 0. */
static const DType *wider_types(DType dtype)
{
    static const DType for_small[] = {ONNXSURG_INT32, ONNXSURG_INT64, ONNXSURG_FLOAT, 0};
    static const DType for_32_bits[] = {ONNXSURG_INT64, ONNXSURG_DOUBLE, 0};
    static const DType for_floats[] = {ONNXSURG_FLOAT, 0};
    static const DType none[] = {0};
    if (dtype == ONNXSURG_BOOL || (dtype_is_integer(dtype) && dtype_bits(dtype) <= 16)) {
        return for_small;
    }
    if (dtype == ONNXSURG_INT32 || dtype == ONNXSURG_UINT32) {
        return for_32_bits;
    }
    return dtype == ONNXSURG_FLOAT16 || dtype == ONNXSURG_BFLOAT16 ? for_floats : none;
}

/* The type that the goal's version takes for that input: its own if possible; 0 when none does. */
static DType accepted_type(const Schema *goal, size_t input, DType dtype, bool integers_only)
{
    if (!schema_input(goal, input) || schema_input_allows(goal, input, dtype)) {
        return dtype;
    }
    const DType *wider = wider_types(dtype);
    while (*wider && (!schema_input_allows(goal, input, *wider) ||
                      (integers_only && !dtype_is_integer(*wider)))) {
        wider++;
    }
    return *wider;
}

/* A reduction over nothing gives the type's own extreme. */
static bool may_reduce_nothing(const Node *node)
{
    const Value *input = &node_input(node, 0)->value;
    bool may_be_empty = !input->has_shape;
    for (int axis = 0; axis < value_rank(input); axis++) {
        may_be_empty |= expr_lower_bound(input->dims[axis]) < 1;
    }
    return may_be_empty && dtype_is_integer(input->dtype) &&
           (node_is(node, "ReduceMax") || node_is(node, "ReduceMin"));
}

static Tensor *narrow(Edit *edit, const Node *node, Tensor *wide, DType dtype)
{
    if (wide && dtype == ONNXSURG_BOOL && node_is(node, "ReduceMax")) {
        return edit_binary(edit, "Greater", wide, edit_scalar(edit, wide->value.dtype, 0));
    }
    return edit_cast(edit, wide, dtype);
}

void widen_types(Edit *edit, Node *node)
{
    const Schema *own = node_schema(node);
    const Schema *goal = schema_find("", node->op, *(const int64_t *)edit_data(edit));
    const Op *op = analysis_op(node);
    bool integers_only = words_contain(exact_in_integers, node->op);
    if (!own || !goal || !op || !node_input(node, 0) || may_reduce_nothing(node) ||
        !(op->moves || (op->traits & OP_RESHAPES) || integers_only ||
          words_contain(exact_when_wider, node->op))) {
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
            *dtype = accepted_type(goal, i, input->value.dtype, integers_only);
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
            edit_replace(edit, output,
                         narrow(edit, node, edit_result(edit, wide, i), output->value.dtype));
        }
    }
}
