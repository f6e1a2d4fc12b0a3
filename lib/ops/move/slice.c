/* Slice. */
#include "ops/move/slice.h"

#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/move/operands.h"
#include "ops/operands.h"

/* The standard lets 32-bit extremes stand for the ends of an axis of unknown size. */
static bool is_past_end(const Expr *index, const Expr *size)
{
    int64_t number = 0;
    return expr_lower_bound(index) >= INT32_MAX && !expr_int(size, &number);
}

static bool is_before_start(const Expr *index, const Expr *size)
{
    int64_t number = 0;
    if (expr_int(size, &number)) {
        return number >= 0 && expr_upper_bound(index) < -number;
    }
    return expr_upper_bound(index) <= -INT32_MAX;
}

/* The index counted from the start, and not yet clamped. */
static const Expr *from_start(Sym *sym, const Expr *index, const Expr *size)
{
    if (!index) {
        return NULL;
    }
    if (is_past_end(index, size)) {
        return size;
    }
    if (is_before_start(index, size)) {
        return sym_int(sym, -1);
    }
    const Expr *zero = sym_int(sym, 0);
    Truth negative = sym_less(sym, index, zero);
    if (negative != TRUTH_UNKNOWN) {
        return negative == TRUTH_YES ? sym_add(sym, index, size) : index;
    }
    const Expr *minus_one_if_negative = sym_max(sym, sym_min(sym, index, zero), sym_int(sym, -1));
    return sym_sub(sym, index, sym_mul(sym, size, minus_one_if_negative));
}

static bool is_integer_maximum(const Expr *index)
{
    return expr_is(index, INT32_MAX) || expr_is(index, INT64_MAX);
}

SliceRange slice_range(Sym *sym, const Expr *size, const Expr *start, const Expr *end, int64_t step)
{
    const Expr *zero = sym_int(sym, 0);
    const Expr *first = sym_max(sym, from_start(sym, start, size), zero);
    const Expr *stop = from_start(sym, end, size);
    const Expr *length = NULL;
    if (step > 0) {
        length = sym_sub(sym, sym_min(sym, stop, size), first);
    } else if (step < 0 && step != INT64_MIN && !is_integer_maximum(end)) {
        /* Going backwards, onnxruntime reads the largest integer as "to the first element". */
        first = sym_min(sym, first, sym_add_int(sym, size, -1));
        length = sym_sub(sym, first, sym_max(sym, stop, sym_int(sym, -1)));
        step = -step;
    }
    length = sym_max(sym, length, zero);
    if (step >= INT32_MAX && expr_upper_bound(length) <= step) {
        return (SliceRange){first, sym_min(sym, length, sym_int(sym, 1))};
    }
    return (SliceRange){first, length ? sym_ceil_div(sym, length, sym_int(sym, step)) : NULL};
}

static bool has_length(Inference *call, Sizes list, const char *name, int count)
{
    if (list.state == OPERAND_KNOWN && list.count != (size_t)count) {
        infer_contradiction(call, "%s has %zu entries for %d axes", name, list.count, count);
        return false;
    }
    return true;
}

static const Expr *entry(Sizes list, int index)
{
    return list.state == OPERAND_KNOWN ? list.values[index] : NULL;
}

static void infer_slice(Inference *call)
{
    int rank = infer_rank(call, 0);
    const Expr **dims = rank < 0 ? NULL : infer_shape(call, 0, rank);
    Sizes starts = infer_sizes(call, "starts");
    Sizes ends = infer_sizes(call, "ends");
    Sizes steps = infer_sizes(call, "steps");
    Ints given = infer_ints(call, "axes");
    if (!dims || (given.state == OPERAND_ABSENT && starts.state != OPERAND_KNOWN)) {
        return;
    }
    int axes[LIMIT_RANK];
    int count = infer_axes(call, given, rank, starts.count, axes);
    if (count < 0 || !has_length(call, starts, "starts", count) ||
        !has_length(call, ends, "ends", count) || !has_length(call, steps, "steps", count)) {
        return;
    }
    for (int i = 0; i < rank; i++) {
        dims[i] = infer_dim(call, 0, i);
    }
    for (int i = 0; i < count; i++) {
        const Expr **size = &dims[axes[i]];
        int64_t step = 1;
        if (steps.state != OPERAND_ABSENT && !expr_int(entry(steps, i), &step)) {
            *size = NULL;
        } else if (step == 0) {
            infer_contradiction(call, "the step along axis %d is 0", axes[i]);
            *size = NULL;
        } else {
            *size = slice_range(call->sym, *size, entry(starts, i), entry(ends, i), step).count;
        }
    }
}

static bool evaluate_slice(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    Ints starts = eval_ints(call, "starts");
    Ints steps = eval_ints(call, "steps");
    int axes[LIMIT_RANK];
    int count = checked_axes(eval_ints(call, "axes"), input->rank, starts.count, axes);
    Output output;
    if (count != (int)starts.count || !eval_output(call, 0, &output)) {
        return false;
    }
    if (output.count == 0) {
        return true;
    }
    int64_t strides[LIMIT_RANK];
    dims_strides(input->rank, input->dims, strides);
    Strided walk = {0};
    for (int i = 0; i < count; i++) {
        int axis = axes[i];
        int64_t start = starts.values[i] + (starts.values[i] < 0 ? input->dims[axis] : 0);
        walk.offset += clamp(start, 0, input->dims[axis] - 1) * strides[axis];
        if (steps.count == starts.count && output.dims[axis] > 1 &&
            !checked_multiply(strides[axis], steps.values[i], &strides[axis])) {
            return false;
        }
    }
    for (int i = 0; i < input->rank; i++) {
        strided_add(&walk, output.dims[i], strides[i]);
    }
    return strided_copy(&walk, input, &output);
}

/* Exporters write an open end as the largest int32 or int64. */
static bool takes_whole(const Node *node, int entry)
{
    int64_t end = 0;
    return node_operand_entry_is(node, "starts", entry, 0) &&
           node_operand_entry(node, "ends", entry, &end) && end >= INT32_MAX &&
           (!node_has_operand(node, "steps") || node_operand_entry_is(node, "steps", entry, 1));
}

static bool map_slice(AxisMap *map)
{
    int64_t length = node_operand_length(map->node, "starts");
    uint64_t mixed = 0;
    for (int axis = 0; axis < map->inputs[0].rank; axis++) {
        int entry = axes_entry(map->node, axis);
        bool is_listed = entry != -1 && (length < 0 || entry < length);
        mixed |= (uint64_t)(is_listed && !takes_whole(map->node, entry)) << axis;
    }
    return axes_keep(map, 0, mixed);
}

static void drop_unit_steps(Draft *draft)
{
    if (draft_has_input(draft, 4) && !draft_lies_within(draft, 4, 1, 1)) {
        draft_block(draft, "slice_by_gather", "Slice has no steps before opset 10");
    }
    draft_set_input(draft, 4, (DraftInput){0});
}

static void count_slice_axes_from_front(Draft *draft)
{
    const Data *given = draft_data(draft, 3);
    int rank = value_rank(draft_value(draft, 0));
    View view;
    if (!given || draft_lies_within(draft, 3, 0, LIMIT_RANK) || !dtype_is_integer(given->dtype) ||
        !view_of(draft->context, given, &view)) {
        return;
    }
    int64_t axes[LIMIT_RANK];
    for (size_t i = 0; i < view.count; i++) {
        int axis = 0;
        if (i >= LIMIT_RANK || !normalize_axis(view_int(&view, i), rank, &axis)) {
            draft_block(draft, "",
                        "a negative axis needs opset 11, and the rank of its input is unknown");
            return;
        }
        axes[i] = axis;
    }
    draft_set_constant(draft, 3,
                       data_from_ints(draft->context, view.dtype, view.rank, view.dims, axes));
}

static const OpChange slice_changes[] = {
    {10, .down = drop_unit_steps}, {11, .down = count_slice_axes_from_front}, {0}};

static const Op ops[] = {
    {"Slice", infer_slice, evaluate_slice, .moves = 1, .map_axes = map_slice,
     .changes = slice_changes},
};

const OpFamily slice_family = {"", ops, COUNT_OF(ops)};
