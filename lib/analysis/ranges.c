#include "analysis/ranges.h"

#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/node.h"
#include "ops/bounds.h"
#include "tensor/formats.h"

/* Up to here a double holds every integer. */
static const double EXACT_IN_DOUBLE = 0x1p53;

/* More than the relative error of rounding to any float type of 16 bits or more. */
static const double ROUNDING_SLACK = 0x1p-7;

static Range range_of(const Tensor *tensor, int *visits_left);

static Range of_type(DType dtype)
{
    bool is_whole = dtype_is_integer(dtype) || dtype == ONNXSURG_BOOL;
    return is_whole ? (Range){dtype_lowest(dtype), dtype_highest(dtype)} : ANY_RANGE;
}

static Range of_size(const Expr *size)
{
    return (Range){(double)expr_lower_bound(size), (double)expr_upper_bound(size)};
}

static Range of_constant(const View *view)
{
    Range range = view->count > 0 ? (Range){INFINITY, -INFINITY} : (Range){0, 0};
    for (size_t i = 0; i < view->count; i++) {
        range = range_hull(range, (Range){view_real(view, i), view_real(view, i)});
    }
    return range.low <= range.high ? range : ANY_RANGE;
}

static Range of_elements(const Tensor *tensor, size_t count)
{
    Range range = of_size(tensor_element(tensor, 0));
    for (size_t i = 1; i < count; i++) {
        range = range_hull(range, of_size(tensor_element(tensor, i)));
    }
    return range;
}

static Range of_result(const Node *node, size_t index, int *visits_left)
{
    const Op *op = analysis_op(node);
    if (!op || !node_input(node, 0) || node_has_references(node) || !node->outputs[0]) {
        return ANY_RANGE;
    }
    Bounds call = {node, index, range_of, visits_left};
    if (op->range) {
        return op->range(&call);
    }
    Range range = {INFINITY, -INFINITY};
    for (size_t i = 0; op_only_copies(op) && i < node->input_count; i++) {
        range = op_moves_input(op, i) ? range_hull(range, bounds_input(&call, i)) : range;
    }
    return range.low <= range.high ? range : ANY_RANGE;
}

/* Allows for what the type does to a result: integers wrap around, and floats round or overflow. */
static Range as_stored(Range range, DType dtype)
{
    Range whole = of_type(dtype);
    if (!dtype_is_float(dtype)) {
        bool fits = range.low >= whole.low && range.high <= whole.high &&
                    range_magnitude(range) <= EXACT_IN_DOUBLE;
        return fits && dtype != ONNXSURG_BOOL ? (Range){floor(range.low), ceil(range.high)} : whole;
    }
    range.low -= fabs(range.low) * ROUNDING_SLACK;
    range.high += fabs(range.high) * ROUNDING_SLACK;
    range.low = range.low >= dtype_lowest(dtype) ? range.low : -INFINITY;
    range.high = range.high <= dtype_highest(dtype) ? range.high : INFINITY;
    return dtype_bits(dtype) >= 16 ? range : ANY_RANGE;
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

    /* A weight stays in its file. */
    if (value->data && dtype_is_float(value->dtype) &&
        value->data->count > LIMIT_ROUTINE_INPUT_ELEMENTS) {
        return ANY_RANGE;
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
    return range_magnitude(tensor_range(tensor));
}
