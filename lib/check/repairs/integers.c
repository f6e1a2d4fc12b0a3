/* Ops that TensorRT lacks for integers or bools, run in a type that it has. */
#include <math.h>

#include "analysis/ranges.h"
#include "base/words.h"
#include "check/repairs/repairs.h"
#include "check/repairs/widening.h"

/* Float holds every integer up to here. */
static const double EXACT_IN_FLOAT = 16777216;

static void bools_through_int32(Edit *edit, Node *node)
{
    if (node_input(node, 0)->value.dtype == ONNXSURG_BOOL) {
        replace_cast_back(edit, node, emit_in_type(edit, node, ONNXSURG_BOOL, ONNXSURG_INT32));
    }
}

static double most_of(const Expr *size)
{
    return (double)expr_upper_bound(size);
}

/* The largest integer that arises on the way to the node's result. */
static double largest_step(const Edit *edit, const Node *node)
{
    const Tensor *x = node_input(node, 0);
    const Value *shape = &x->value;
    double largest = tensor_magnitude(x);
    if (node_is(node, "MatMul")) {
        return largest * tensor_magnitude(node_input(node, 1)) * most_of(value_dim(shape, -1));
    }
    if (node_is(node, "PRelu")) {
        return largest * fmax(tensor_magnitude(node_input(node, 1)), 1);
    }
    if (node_is(node, "ReduceL2")) {
        return largest * largest * most_of(value_count(analysis_sym(edit_model(edit)), shape));
    }
    bool resamples = words_contain("Resize Upsample GridSample", node->op);
    bool picks = resamples ? strcmp(node_string(node, "mode", ""), "nearest") == 0
                           : words_contain("TopK ArgMax ArgMin", node->op);
    return picks ? largest : INFINITY;
}

static void integers_through_float(Edit *edit, Node *node)
{
    if (largest_step(edit, node) > EXACT_IN_FLOAT) {
        edit_refuse(edit, "float may not hold its values exactly");
        return;
    }
    Node *copy = edit_copy(edit, node);
    size_t operands = node_has_trait(node, OP_BILINEAR | OP_ONE_WAY) ? 2 : 1;
    for (size_t i = 0; i < operands; i++) {
        edit_input(edit, copy, i, edit_cast(edit, node_input(node, i), ONNXSURG_FLOAT));
    }
    edit_finish(edit, copy);
    replace_cast_back(edit, node, copy);
}

const Rewrite INTEGER_REPAIRS[] = {
    {"bools_through_int32", "Run the op on bools as int32", .at_node = bools_through_int32},
    {"integers_through_float", "Run the op in float, which holds these integers exactly",
     .at_node = integers_through_float},
    {NULL},
};
