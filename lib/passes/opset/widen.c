#include "passes/opset/widen.h"

#include "base/words.h"
#include "tensor/formats.h"

/* Their results are elements of their inputs, or comparisons of them: any wider type will do. */
static const char SELECTING_OPS[] =
    "Abs ArgMax ArgMin Clip Compress Concat DepthToSpace Equal Expand EyeLike Flatten Gather "
    "GatherElements GatherND GlobalMaxPool Greater GreaterOrEqual Hardmax IsInf IsNaN Less "
    "LessOrEqual Max "
    "MaxPool Min NonZero OneHot Pad Range ReduceMax ReduceMin Relu Reshape ReverseSequence Sign "
    "Slice "
    "SpaceToDepth Split Squeeze Tile TopK Transpose Trilu Unique Unsqueeze Where";

/* Their results wrap around alike in a wider integer that is cut back. */
static const char INTEGER_OPS[] =
    "Add BitShift BitwiseAnd BitwiseNot BitwiseOr BitwiseXor CumSum Div Einsum MatMul Mod Mul Neg "
    "ReduceProd ReduceSum ScatterElements ScatterND Sub";

const DType WIDER_TYPES[] = {ONNXSURG_INT32,  ONNXSURG_INT64,  ONNXSURG_FLOAT,
                             ONNXSURG_DOUBLE, ONNXSURG_UINT32, ONNXSURG_UNDEFINED};

Tensor *clamp_empty_extreme(Edit *edit, const Node *node, Tensor *wide, DType dtype)
{
    bool finds_largest = node_is(node, "ReduceMax");
    if (!wide || !dtype_is_integer(dtype) || !(finds_largest || node_is(node, "ReduceMin"))) {
        return wide;
    }
    const Value *input = &node_input(node, 0)->value;
    bool may_be_empty = !input->has_shape;
    for (int axis = 0; axis < value_rank(input); axis++) {
        may_be_empty |= expr_lower_bound(input->dims[axis]) < 1;
    }
    if (!may_be_empty) {
        return wide;
    }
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
    if (from == to || !node_input(node, 0) || words_contain("BitCast Cast CastLike", node->op) ||
        !dtype_holds(to, from) || !op || (op->traits & (OP_RANDOM | OP_QUANTIZES))) {
        return false;
    }
    if (dtype_is_float(from) || op->moves || (op->traits & OP_RESHAPES) ||
        words_contain(SELECTING_OPS, node->op)) {
        return true;
    }
    return dtype_is_integer(from) && dtype_is_integer(to) && words_contain(INTEGER_OPS, node->op);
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
