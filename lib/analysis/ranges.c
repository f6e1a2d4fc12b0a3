#include "analysis/ranges.h"

#include <math.h>

#include "analysis/analysis.h"
#include "base/words.h"
#include "ir/attribute.h"
#include "ir/node.h"
#include "tensor/formats.h"

/* Up to here a double holds every integer. */
static const double EXACT_IN_DOUBLE = 0x1p53;

/* More than the relative error of rounding to any float type of 16 bits or more. */
static const double ROUNDING_SLACK = 0x1p-7;

static const Range ANY = {-INFINITY, INFINITY};

/* The first result holds elements of the first input, and nothing else. */
static const char SELECTING_OPS[] = "Compress DepthToSpace Expand Gather GatherElements GatherND "
                                    "ReverseSequence Slice SpaceToDepth Split Tile TopK Transpose";

static Range range_of(const Tensor *tensor, int *visits_left);

static Range either(Range a, Range b)
{
    return (Range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static double magnitude(Range range)
{
    return fmax(-range.low, range.high);
}

static Range of_type(DType dtype)
{
    bool is_whole = dtype_is_integer(dtype) || dtype == ONNXSURG_BOOL;
    return is_whole ? (Range){dtype_lowest(dtype), dtype_highest(dtype)} : ANY;
}

static Range of_size(const Expr *size)
{
    return (Range){(double)expr_lower_bound(size), (double)expr_upper_bound(size)};
}

static Range of_constant(const View *view)
{
    Range range = view->count > 0 ? (Range){INFINITY, -INFINITY} : (Range){0, 0};
    for (size_t i = 0; i < view->count; i++) {
        range = either(range, (Range){view_real(view, i), view_real(view, i)});
    }
    return range.low <= range.high ? range : ANY;
}

static Range of_elements(const Tensor *tensor, size_t count)
{
    Range range = of_size(tensor_element(tensor, 0));
    for (size_t i = 1; i < count; i++) {
        range = either(range, of_size(tensor_element(tensor, i)));
    }
    return range;
}

/* An upper bound on the number of elements. */
static double most_elements(const Value *value)
{
    double count = value->has_shape ? 1 : INFINITY;
    for (int axis = 0; axis < value_rank(value); axis++) {
        count *= of_size(value->dims[axis]).high;
    }
    return count;
}

static Range of_product(Range a, Range b)
{
    double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    Range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        double corner = isnan(corners[i]) ? 0 : corners[i];
        range = either(range, (Range){corner, corner});
    }
    return range;
}

static Range of_remainder(const Node *node, Range a, Range b)
{
    double most = magnitude(b) - (dtype_is_float(node->outputs[0]->value.dtype) ? 0 : 1);
    Range signs = node_int(node, "fmod", 0) != 0 ? a : b;
    return (Range){signs.low < 0 ? -most : 0, signs.high > 0 ? most : 0};
}

static Range of_binary(const Node *node, Range a, Range b)
{
    if (node_is(node, "Add")) {
        return (Range){a.low + b.low, a.high + b.high};
    }
    if (node_is(node, "Sub")) {
        return (Range){a.low - b.high, a.high - b.low};
    }
    if (node_is(node, "Mul")) {
        return of_product(a, b);
    }
    if (node_is(node, "Mod")) {
        return of_remainder(node, a, b);
    }
    if (node_is(node, "Div") && b.low > 0) {
        return either(of_product(a, (Range){1 / b.high, 1 / b.low}), (Range){0, 0});
    }
    if (node_is(node, "BitwiseAnd") && (a.low >= 0 || b.low >= 0)) {
        return (Range){0, fmin(a.low >= 0 ? a.high : INFINITY, b.low >= 0 ? b.high : INFINITY)};
    }
    if (words_contain("BitwiseOr BitwiseXor", node->op) && a.low >= 0 && b.low >= 0) {
        return (Range){0, a.high + b.high};
    }
    /* The elements of a Range lie between its start and its limit. */
    return node_is(node, "Range") ? either(a, b) : ANY;
}

static Range of_unary(const Node *node, Range x)
{
    if (node_is(node, "Cast")) {
        bool truncates = dtype_is_integer(node->outputs[0]->value.dtype);
        return truncates ? (Range){trunc(x.low), trunc(x.high)} : x;
    }
    if (node_is(node, "Neg")) {
        return (Range){-x.high, -x.low};
    }
    if (node_is(node, "Abs")) {
        return (Range){0, magnitude(x)};
    }
    if (node_is(node, "Relu")) {
        return (Range){fmax(x.low, 0), fmax(x.high, 0)};
    }
    if (words_contain("Floor Ceil Round", node->op)) {
        return (Range){floor(x.low), ceil(x.high)};
    }
    const Value *input = &node_input(node, 0)->value;
    if (words_contain("CumSum ReduceSum", node->op)) {
        return dtype_is_integer(input->dtype) ? of_product(x, (Range){0, most_elements(input)})
                                              : ANY;
    }
    /* ReduceMax or ReduceMin. Over nothing they give the type's own extreme. */
    for (int axis = 0; axis < value_rank(input); axis++) {
        x = expr_lower_bound(input->dims[axis]) > 0 ? x : ANY;
    }
    return input->has_shape ? x : ANY;
}

static Range of_clip(const Node *node, int *visits_left)
{
    Range x = range_of(node_input(node, 0), visits_left);
    Range low = {node_float(node, "min", -INFINITY), node_float(node, "min", -INFINITY)};
    Range high = {node_float(node, "max", INFINITY), node_float(node, "max", INFINITY)};
    low = node_input(node, 1) ? range_of(node_input(node, 1), visits_left) : low;
    high = node_input(node, 2) ? range_of(node_input(node, 2), visits_left) : high;
    return (Range){fmin(fmax(x.low, low.low), high.low), fmin(fmax(x.high, low.high), high.high)};
}

/* Of Concat, Where, Max and Min. */
static Range of_choice(const Node *node, int *visits_left)
{
    size_t first = node_is(node, "Where") ? 1 : 0;
    Range range = range_of(node_input(node, first), visits_left);
    for (size_t i = first + 1; i < node->input_count; i++) {
        Range next = range_of(node_input(node, i), visits_left);
        Range both = either(range, next);
        range.low = node_is(node, "Max") ? fmax(range.low, next.low) : both.low;
        range.high = node_is(node, "Min") ? fmin(range.high, next.high) : both.high;
    }
    return range;
}

/* Of places along some axis of the input. */
static Range of_indices(const Value *input)
{
    double most = input->has_shape ? 1 : INFINITY;
    for (int axis = 0; axis < value_rank(input); axis++) {
        most = fmax(most, of_size(input->dims[axis]).high);
    }
    return (Range){0, fmin(most - 1, EXACT_IN_DOUBLE)};
}

static Range of_result(const Node *node, size_t index, int *visits_left)
{
    const Op *op = analysis_op(node);
    const Tensor *first = node_input(node, 0);
    if (!op || !node->standard || !first || node_has_references(node) || !node->outputs[0]) {
        return ANY;
    }
    if (words_contain("ArgMax ArgMin NonZero", node->op) || (node_is(node, "TopK") && index == 1)) {
        return of_indices(&first->value);
    }
    if (node_is(node, "NonMaxSuppression") && node_input(node, 1)) {
        return of_indices(&node_input(node, 1)->value);
    }
    if (index > 0 && !node_is(node, "Split")) {
        return ANY;
    }
    if (words_contain(SELECTING_OPS, node->op) || (op->traits & OP_RESHAPES)) {
        return op_is_random(op, node) ? ANY : range_of(first, visits_left);
    }
    if (words_contain("Sigmoid HardSigmoid Softmax", node->op)) {
        return (Range){0, 1};
    }
    if (words_contain("Sign Tanh Sin Cos", node->op)) {
        return (Range){-1, 1};
    }
    if (words_contain("Abs Cast Ceil CumSum Floor Neg ReduceMax ReduceMin ReduceSum Relu Round",
                      node->op)) {
        return of_unary(node, range_of(first, visits_left));
    }
    if (words_contain("Add BitwiseAnd BitwiseOr BitwiseXor Div Mod Mul Range Sub", node->op)) {
        Range a = range_of(first, visits_left);
        return of_binary(node, a, range_of(node_input(node, 1), visits_left));
    }
    if (node_is(node, "Clip")) {
        return of_clip(node, visits_left);
    }
    return words_contain("Concat Max Min Where", node->op) ? of_choice(node, visits_left) : ANY;
}

/* Allows for what the type does to a result: integers wrap around, and floats round or overflow. */
static Range as_stored(Range range, DType dtype)
{
    Range whole = of_type(dtype);
    if (!dtype_is_float(dtype)) {
        bool fits = range.low >= whole.low && range.high <= whole.high &&
                    magnitude(range) <= EXACT_IN_DOUBLE;
        return fits && dtype != ONNXSURG_BOOL ? (Range){floor(range.low), ceil(range.high)} : whole;
    }
    range.low -= fabs(range.low) * ROUNDING_SLACK;
    range.high += fabs(range.high) * ROUNDING_SLACK;
    bool fits = range.low >= dtype_lowest(dtype) && range.high <= dtype_highest(dtype);
    return fits && dtype_bits(dtype) >= 16 ? range : ANY;
}

static Range range_of(const Tensor *tensor, int *visits_left)
{
    if (!tensor) {
        return (Range){0, 0};
    }
    const Value *value = &tensor->value;
    bool is_number = dtype_is_integer(value->dtype) || dtype_is_float(value->dtype);
    if (value->kind != TYPE_TENSOR || !is_number || --*visits_left < 0) {
        return of_type(value->dtype);
    }
    View view;
    if (tensor_view(tensor, &view)) {
        return of_constant(&view);
    }
    size_t count = 0;
    if (dtype_is_integer(value->dtype) && value->elements &&
        value_static_shape(value, NULL, &count) && count > 0) {
        return of_elements(tensor, count);
    }
    if (!tensor->producer) {
        return of_type(value->dtype);
    }
    return as_stored(of_result(tensor->producer, tensor->output_index, visits_left), value->dtype);
}

Range tensor_range(const Tensor *tensor)
{
    int visits_left = LIMIT_MAGNITUDE_NODES;
    return range_of(tensor, &visits_left);
}

double tensor_magnitude(const Tensor *tensor)
{
    return magnitude(tensor_range(tensor));
}
