#include "target/repairs/tensorrt/magnitude.h"

#include <math.h>

#include "analysis/analysis.h"
#include "base/words.h"
#include "ir/node.h"
#include "tensor/formats.h"

static double of_type(DType dtype)
{
    bool is_integral = dtype_is_integer(dtype) || dtype == ONNXSURG_BOOL;
    return is_integral ? fmax(dtype_highest(dtype), -dtype_lowest(dtype)) : INFINITY;
}

static double of_constant(const View *view)
{
    double largest = 0;
    for (size_t i = 0; i < view->count; i++) {
        largest = fmax(largest, fabs(view_real(view, i)));
    }
    return largest;
}

static double magnitude(const Tensor *tensor, int *visits_left);

static double of_result(const Node *node, int *visits_left)
{
    const Op *op = analysis_op(node);
    const Tensor *first = node_input(node, 0);
    if (!op || !node->standard) {
        return INFINITY;
    }
    if (words_contain("Cast Abs Neg Relu Gather GatherElements GatherND Slice Transpose Expand "
                      "Tile Split ReduceMax ReduceMin",
                      node->op) ||
        (op->traits & OP_RESHAPES)) {
        /* A cast to a narrower type may wrap, but the type's own bound is then the lower one. */
        bool wraps_sign = node_is(node, "Cast") || node_is(node, "Neg");
        bool to_unsigned = wraps_sign && dtype_is_unsigned(node->outputs[0]->value.dtype);
        bool is_nonnegative =
            first && (first->value.dtype == ONNXSURG_BOOL ||
                      (node_is(node, "Cast") && dtype_is_unsigned(first->value.dtype)));
        return to_unsigned && !is_nonnegative ? INFINITY : magnitude(first, visits_left);
    }
    if (node_is(node, "Sub") && dtype_is_unsigned(node->outputs[0]->value.dtype)) {
        return INFINITY;
    }
    if (node_is(node, "Add") || node_is(node, "Sub") || node_is(node, "Mul")) {
        double a = magnitude(first, visits_left);
        double b = magnitude(node_input(node, 1), visits_left);
        return node_is(node, "Mul") ? a * b : a + b;
    }
    if (!words_contain("Concat Where Max Min", node->op)) {
        return INFINITY;
    }
    double largest = 0;
    for (size_t i = 0; i < node->input_count; i++) {
        largest = fmax(largest, magnitude(node_input(node, i), visits_left));
    }
    return largest;
}

static double magnitude(const Tensor *tensor, int *visits_left)
{
    if (!tensor) {
        return 0;
    }
    double bound = of_type(tensor->value.dtype);
    View view;
    if (isinf(bound) || --*visits_left < 0) {
        return bound;
    }
    if (tensor_view(tensor, &view)) {
        return of_constant(&view);
    }
    bool has_result = tensor->producer && tensor->producer->outputs[0];
    return has_result ? fmin(bound, of_result(tensor->producer, visits_left)) : bound;
}

double largest_magnitude(const Tensor *tensor)
{
    int visits_left = LIMIT_MAGNITUDE_NODES;
    return magnitude(tensor, &visits_left);
}
