#include <math.h>

#include "passes/padding/internal.h"
#include "tensor/formats.h"

int padded_rank(const Padded *x)
{
    return x->whole ? value_rank(&x->whole->value) : -1;
}

bool has_padding(const Padded *x)
{
    for (int axis = 0; axis < LIMIT_RANK; axis++) {
        if (x->counts[axis]) {
            return true;
        }
    }
    return false;
}

Tensor *padded_length(Edit *edit, const Padded *x, int axis)
{
    return x->counts[axis] ? x->counts[axis] : emit_size(edit, x->whole, axis);
}

Tensor *emit_lesser(Edit *edit, Tensor *a, Tensor *b)
{
    if (edit_opset(edit) >= 12) {
        return edit_binary(edit, "Min", a, b);
    }
    return emit_where(edit, edit_binary(edit, "Less", a, b), a, b);
}

Tensor *emit_greater(Edit *edit, Tensor *a, Tensor *b)
{
    if (edit_opset(edit) >= 12) {
        return edit_binary(edit, "Max", a, b);
    }
    return emit_where(edit, edit_binary(edit, "Less", a, b), b, a);
}

Tensor *emit_slice_place(Edit *edit, Tensor *limit, Tensor *length)
{
    Tensor *zero = edit_int64(edit, 0);
    Tensor *from_end = emit_greater(edit, edit_binary(edit, "Add", limit, length), zero);
    Tensor *is_negative = edit_binary(edit, "Less", limit, zero);
    return emit_where(edit, is_negative, from_end, emit_lesser(edit, limit, length));
}

Tensor *emit_vector(Edit *edit, Tensor *scalar)
{
    return emit_unsqueeze(edit, scalar, (int64_t[]){0}, 1);
}

void step_copy(Step *step)
{
    Edit *edit = step->edit;
    const Node *node = step->node;
    Node *copy = edit_custom_node(edit, node->domain, node_schema(node) ? 0 : 1, node->op, NULL, 0);
    edit_inherit(edit, copy, node);
    for (size_t i = 0; i < node->input_count; i++) {
        edit_input(edit, copy, i, step->inputs[i].whole);
    }
    for (size_t i = 0; i < node->attribute_count; i++) {
        edit_attribute(edit, copy, &node->attributes[i]);
    }
    edit_outputs(edit, copy, node->output_count);
    edit_finish(edit, copy);
    for (size_t i = 0; i < node->output_count; i++) {
        step->outputs[i].whole = edit_result(edit, copy, i);
    }
}

static Tensor *real_places_along(Edit *edit, const Padded *x, int axis)
{
    int64_t later[LIMIT_RANK];
    size_t count = 0;
    for (int i = axis + 1; i < padded_rank(x); i++, count++) {
        later[count] = (int64_t)count + 1;
    }
    Tensor *places = emit_places(edit, emit_size(edit, x->whole, axis));
    return edit_binary(edit, "Less", emit_unsqueeze(edit, places, later, count), x->counts[axis]);
}

Tensor *real_places(Edit *edit, const Padded *x)
{
    Tensor *real = NULL;
    for (int axis = 0; axis < padded_rank(x); axis++) {
        if (x->counts[axis]) {
            Tensor *along = real_places_along(edit, x, axis);
            real = real ? edit_binary(edit, "And", real, along) : along;
        }
    }
    return real;
}

static Tensor *filler(Edit *edit, DType dtype, double value)
{
    if (dtype == ONNXSURG_INT64 && isinf(value)) {
        return edit_int64(edit, value > 0 ? INT64_MAX : INT64_MIN);
    }
    if (dtype_is_integer(dtype)) {
        value = fmin(fmax(value, dtype_lowest(dtype)), dtype_highest(dtype));
    }
    return edit_scalar(edit, dtype, value);
}

void fill_padding(Edit *edit, Padded *x, int axis, double value)
{
    bool is_padded = axis < 0 ? has_padding(x) : x->counts[axis] != NULL;
    if (!x->whole || !is_padded || (value == 0 && x->zeroed)) {
        return;
    }
    Tensor *real = axis < 0 ? real_places(edit, x) : real_places_along(edit, x, axis);
    DType dtype = x->whole->value.dtype;
    if (dtype != ONNXSURG_BOOL) {
        x->whole = emit_where(edit, real, x->whole, filler(edit, dtype, value));
    } else if (value > 0) {
        x->whole = edit_binary(edit, "Or", x->whole, edit_unary(edit, "Not", real));
    } else {
        x->whole = edit_binary(edit, "And", x->whole, real);
    }
    x->zeroed = axis < 0 && value == 0;
}

Tensor *with_spare_place(Edit *edit, Tensor *x, int axis)
{
    if (!x) {
        return NULL;
    }
    Tensor *sizes[] = {edit_sizes(edit, x, 0, axis), edit_int64s(edit, (int64_t[]){1}, 1),
                       edit_sizes(edit, x, axis + 1, INT32_MAX)};
    Tensor *zero = edit_scalar(edit, x->value.dtype, 0);
    Tensor *zeros = edit_binary(edit, "Expand", zero, edit_concat(edit, sizes, COUNT_OF(sizes), 0));
    return edit_concat(edit, (Tensor *[]){x, zeros}, 2, axis);
}

static const Expr *bound_of(PaddedAxis at)
{
    return at.operand->whole ? value_dim(&at.operand->whole->value, at.axis) : NULL;
}

static Tensor *count_of(PaddedAxis at)
{
    return at.operand->counts[at.axis];
}

/* For axes whose real lengths are equal: the shortest of them holds all that is real. */
static Tensor *cut_to_shortest(Edit *edit, const PaddedAxis *axes, size_t count)
{
    Tensor *common = count_of(axes[0]);
    Tensor *length = NULL;
    bool differ = false;
    for (size_t i = 0; i < count; i++) {
        Tensor *own = emit_size(edit, axes[i].operand->whole, axes[i].axis);
        length = i == 0 ? own : emit_lesser(edit, length, own);
        common = count_of(axes[i]) ? common : NULL;
        differ |= i > 0 && (!bound_of(axes[i]) || bound_of(axes[i]) != bound_of(axes[0]));
    }
    for (size_t i = 0; i < count; i++) {
        Padded *x = axes[i].operand;
        if (differ && count_of(axes[i])) {
            Tensor *inputs[] = {x->whole, edit_int64s(edit, (int64_t[]){0}, 1),
                                emit_vector(edit, length),
                                edit_int64s(edit, (int64_t[]){axes[i].axis}, 1)};
            x->whole = edit_op(edit, "Slice", inputs, COUNT_OF(inputs));
        }
        x->counts[axes[i].axis] = common;
    }
    return common;
}

/* For axes of which some may have one real place: the last real place is repeated. */
static Tensor *stretch_to_longest(Edit *edit, const PaddedAxis *axes, size_t count)
{
    Tensor *one = edit_int64(edit, 1);
    Tensor *common = NULL;
    Tensor *length = NULL;
    for (size_t i = 0; i < count; i++) {
        Tensor *real = padded_length(edit, axes[i].operand, axes[i].axis);
        Tensor *own = emit_size(edit, axes[i].operand->whole, axes[i].axis);
        if (!count_of(axes[i]) && expr_lower_bound(bound_of(axes[i])) > 1) {
            common = NULL;
            length = own;
            break;
        }
        common =
            i == 0 ? real : emit_where(edit, edit_binary(edit, "Equal", real, one), common, real);
        length = i == 0 ? own : emit_greater(edit, length, own);
    }
    for (size_t i = 0; i < count; i++) {
        Padded *x = axes[i].operand;
        int axis = axes[i].axis;
        if (common || x->counts[axis]) {
            Tensor *last = edit_binary(edit, "Sub", padded_length(edit, x, axis), one);
            Tensor *places = emit_lesser(edit, emit_places(edit, length), last);
            bool may_be_empty = expr_lower_bound(bound_of(axes[i])) < 1;
            Tensor *from = may_be_empty ? with_spare_place(edit, x->whole, axis) : x->whole;
            x->whole =
                edit_gather(edit, from, emit_greater(edit, places, edit_int64(edit, 0)), axis);
            x->counts[axis] = common;
            x->zeroed = false;
        }
    }
    return common;
}

Tensor *align_axes(Edit *edit, const PaddedAxis *axes, size_t count, bool broadcast)
{
    PaddedAxis *kept = edit_scratch(edit, count + 1, sizeof *kept);
    size_t kept_count = 0;
    bool any_padded = false;
    bool counts_differ = false;
    for (size_t i = 0; kept && i < count; i++) {
        if (!broadcast || count_of(axes[i]) || !expr_is(bound_of(axes[i]), 1)) {
            kept[kept_count++] = axes[i];
            any_padded |= count_of(axes[i]) != NULL;
            counts_differ |= count_of(axes[i]) != count_of(kept[0]);
        }
    }
    if (!any_padded) {
        return NULL;
    }
    return broadcast && counts_differ ? stretch_to_longest(edit, kept, kept_count)
                                      : cut_to_shortest(edit, kept, kept_count);
}
