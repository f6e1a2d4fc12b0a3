/* Ops that change only the shape: Reshape, Flatten, Squeeze and Unsqueeze. */
#include <string.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/move/operands.h"
#include "ops/move/reshape.h"
#include "ops/operands.h"

/* The element counts of two shapes, less the positive sizes that both have. */
typedef struct Counts {
    const Expr *input;
    const Expr *output;
} Counts;

/* The output's dimension `skipped` is left out. Cancelling first keeps the products small. */
static Counts reduced_counts(Sym *sym, const Value *input, const Expr *const *dims, int rank,
                             int skipped)
{
    const Expr *left[LIMIT_RANK];
    size_t left_count = (size_t)input->rank;
    for (size_t i = 0; i < left_count; i++) {
        left[i] = input->dims[i];
    }
    const Expr *output = sym_int(sym, 1);
    for (int i = 0; i < rank; i++) {
        if (i == skipped) {
            continue;
        }
        size_t match = 0;
        while (match < left_count && left[match] != dims[i]) {
            match++;
        }
        bool divides = dims[i] && (skipped >= 0 || expr_lower_bound(dims[i]) > 0);
        if (match < left_count && divides && !expr_is(dims[i], 0)) {
            left[match] = left[--left_count];
        } else {
            output = sym_mul(sym, output, dims[i]);
        }
    }
    return (Counts){sym_product(sym, left, left_count), output};
}

static bool is_dim_of(const Value *value, const Expr *size)
{
    for (int i = 0; i < value_rank(value); i++) {
        if (value->dims[i] == size) {
            return true;
        }
    }
    return false;
}

/* What a symbolic entry of the target makes of its axis. At run time it may turn out 0 or -1. */
static const Expr *symbolic_target(Inference *call, const Expr *entry, int axis, bool allow_zero)
{
    const Value *input = infer_input(call, 0);
    int64_t least = expr_lower_bound(entry);
    if (least > 0) {
        return entry;
    }
    if (least < 0 && !is_dim_of(input, entry)) {
        return NULL;
    }
    int rank = value_rank(input);
    if (allow_zero || (rank >= 0 && axis >= rank)) {
        return entry;
    }
    /* A 0 copies the input's size, which is harmless when that is then 0 too. */
    return sym_exact_div(call->sym, value_dim(input, axis), entry) ? entry : NULL;
}

/* Fills all but the -1, whose axis goes to `wildcard`. False on a contradiction. */
static bool read_target(Inference *call, Sizes target, const Expr **dims, int *wildcard)
{
    bool allow_zero = node_int(call->node, "allowzero", 0) != 0;
    int input_rank = infer_rank(call, 0);
    for (int i = 0; i < (int)target.count; i++) {
        int64_t number = 0;
        if (!expr_int(target.values[i], &number)) {
            dims[i] =
                target.values[i] ? symbolic_target(call, target.values[i], i, allow_zero) : NULL;
        } else if (number == -1 && *wildcard >= 0) {
            infer_contradiction(call, "the target has -1 at both axis %d and axis %d", *wildcard,
                                i);
            return false;
        } else if (number == -1) {
            *wildcard = i;
        } else if (number != 0 || allow_zero) {
            dims[i] = infer_requested_size(call, target.values[i]);
        } else if (input_rank >= 0 && i >= input_rank) {
            infer_contradiction(call, "the target copies axis %d of a tensor of rank %d", i,
                                input_rank);
            return false;
        } else {
            dims[i] = infer_dim(call, 0, i);
        }
    }
    return true;
}

static void report_count_mismatch(Inference *call, Sizes target)
{
    const char *text = "";
    for (size_t i = 0; i < target.count && text; i++) {
        text = arena_format(call->scratch, "%s%s%s", text, i ? "," : "",
                            infer_expr_text(call, target.values[i]));
    }
    infer_contradiction(call, "%s cannot be reshaped to [%s]",
                        infer_value_text(call, infer_input(call, 0)), text ? text : "");
}

/* Gives `axis` the elements that the other axes leave over. */
static void infer_remainder(Inference *call, Sizes target, const Expr **dims, int axis)
{
    Sym *sym = call->sym;
    Counts counts = reduced_counts(sym, infer_input(call, 0), dims, (int)target.count, axis);
    int64_t total = 0;
    int64_t divisor = 0;
    if (expr_is(counts.output, 0)) {
        return;
    }
    if (expr_int(counts.input, &total) && expr_int(counts.output, &divisor) && total % divisor) {
        report_count_mismatch(call, target);
        return;
    }
    dims[axis] = sym_floor_div(sym, counts.input, counts.output);
}

static void check_counts(Inference *call, Sizes target, const Expr **dims)
{
    Counts counts = reduced_counts(call->sym, infer_input(call, 0), dims, (int)target.count, -1);
    if (sym_equal(call->sym, counts.input, counts.output) == TRUTH_NO) {
        report_count_mismatch(call, target);
    } else if (counts.input && counts.output) {
        infer_equal(call, counts.input, counts.output, "the number of elements");
    }
}

static void infer_reshape(Inference *call)
{
    Sizes target = infer_sizes(call, "shape");
    if (target.state != OPERAND_KNOWN) {
        return;
    }
    const Expr **dims = infer_shape(call, 0, (int64_t)target.count);
    int wildcard = -1;
    if (!dims || !read_target(call, target, dims, &wildcard) || infer_rank(call, 0) < 0) {
        return;
    }
    /* No size can be found for a -1 beside a 0. */
    for (int i = 0; wildcard >= 0 && i < (int)target.count; i++) {
        call->host->require_positive(call, dims[i]);
    }
    int unknown_count = 0;
    int unknown = -1;
    bool others_positive = true;
    for (int i = 0; i < (int)target.count; i++) {
        if (dims[i]) {
            others_positive &= expr_lower_bound(dims[i]) > 0;
        } else {
            unknown_count++;
            unknown = i;
        }
    }
    if (unknown_count == 0) {
        check_counts(call, target, dims);
    } else if (unknown_count == 1 && (unknown == wildcard || others_positive)) {
        infer_remainder(call, target, dims, unknown);
    }
}

static void infer_flatten(Inference *call)
{
    const Expr **dims = infer_shape(call, 0, 2);
    int rank = infer_rank(call, 0);
    if (!dims || rank < 0) {
        return;
    }
    int64_t given = node_int(call->node, "axis", 1);
    int axis = rank;
    if (given != rank && !infer_axis(call, given, rank, &axis)) {
        return;
    }
    const Value *input = infer_input(call, 0);
    dims[0] = sym_int(call->sym, 1);
    dims[1] = dims[0];
    for (int i = 0; i < rank; i++) {
        dims[i >= axis] = sym_mul(call->sym, dims[i >= axis], input->dims[i]);
    }
}

/* Marks the axes of size 1. False when some axis may or may not be one. */
static bool mark_unit_axes(Inference *call, int rank, bool *marked)
{
    for (int i = 0; i < rank; i++) {
        Truth unit = sym_equal(call->sym, infer_dim(call, 0, i), sym_int(call->sym, 1));
        if (unit == TRUTH_UNKNOWN) {
            return false;
        }
        marked[i] = unit == TRUTH_YES;
    }
    return true;
}

static bool mark_squeezed_axes(Inference *call, Ints given, int rank, bool *marked)
{
    if (given.count == 0) {
        if (!mark_unit_axes(call, rank, marked)) {
            return false;
        }
        /* For an empty list, onnxruntime drops all unit axes and the standard drops none. */
        return given.state == OPERAND_ABSENT || !memchr(marked, true, (size_t)rank);
    }
    for (size_t i = 0; i < given.count; i++) {
        int axis = 0;
        if (!infer_axis(call, given.values[i], rank, &axis)) {
            return false;
        }
        infer_equal(call, infer_dim(call, 0, axis), sym_int(call->sym, 1), "a squeezed axis");
        marked[axis] = true;
    }
    return true;
}

static void infer_squeeze(Inference *call)
{
    int rank = infer_rank(call, 0);
    Ints given = infer_ints(call, "axes");
    if (rank < 0) {
        return;
    }
    if (given.state == OPERAND_UNKNOWN) {
        Sizes axes = infer_sizes(call, "axes");
        if (axes.count > 0 && axes.count <= (size_t)rank) {
            infer_shape(call, 0, rank - (int64_t)axes.count);
        }
        return;
    }
    bool marked[LIMIT_RANK] = {false};
    if (!mark_squeezed_axes(call, given, rank, marked)) {
        return;
    }
    int kept = 0;
    for (int i = 0; i < rank; i++) {
        kept += !marked[i];
    }
    const Expr **dims = infer_shape(call, 0, kept);
    for (int i = 0; dims && i < rank; i++) {
        if (!marked[i]) {
            *dims++ = infer_dim(call, 0, i);
        }
    }
}

static void infer_unsqueeze(Inference *call)
{
    int input_rank = infer_rank(call, 0);
    Sizes listed = infer_sizes(call, "axes");
    if (input_rank < 0 || listed.state != OPERAND_KNOWN) {
        return;
    }
    const Expr **dims = infer_shape(call, 0, input_rank + (int64_t)listed.count);
    if (!dims) {
        return;
    }
    int rank = input_rank + (int)listed.count;
    int axes[LIMIT_RANK];
    int count = infer_axes(call, infer_ints(call, "axes"), rank, 0, axes);
    if (count != (int)listed.count) {
        return;
    }
    bool added[LIMIT_RANK] = {false};
    for (int i = 0; i < count; i++) {
        added[axes[i]] = true;
    }
    for (int i = 0, next = 0; i < rank; i++) {
        dims[i] = added[i] ? sym_int(call->sym, 1) : infer_dim(call, 0, next++);
    }
}

static bool map_flatten(AxisMap *map)
{
    return node_int(map->node, "axis", 1) == 1 && axes_by_formula(map, "n*->n_");
}

/* Without a list, the sizes decide which axes go. */
static bool map_squeeze(AxisMap *map)
{
    uint64_t gone = 0;
    return axes_listed(map, "axes", map->inputs[0].rank, &gone) && gone && axes_keep(map, 0, gone);
}

static bool map_unsqueeze(AxisMap *map)
{
    return map_added_axes(map, "axes");
}

/* Whether `size` is 0 only where `own` is, so that to copy `own` does no harm. */
static bool may_copy(Sym *sym, const Expr *size, const Expr *own)
{
    if (expr_lower_bound(size) > 0 || expr_upper_bound(size) < 0) {
        return true;
    }
    return size && own &&
           (size == own || sym_exact_div(sym, own, size) ||
            expr_lower_bound(sym_exact_div(sym, size, own)) > 0);
}

bool reshape_takes_zeros_literally(Sym *sym, const Tensor *x, const Tensor *target)
{
    int64_t length = value_static_dim(&target->value, 0);
    bool harmless = length >= 0 && length <= LIMIT_RANK;
    for (int64_t axis = 0; harmless && axis < length; axis++) {
        harmless =
            may_copy(sym, operand_element(sym, target, (size_t)axis), value_dim(&x->value, axis));
    }
    return !value_may_be_empty(&x->value) || harmless;
}

static void drop_allowzero(Draft *draft)
{
    const Tensor *x = node_input(draft->node, 0);
    const Tensor *target = node_input(draft->node, 1);
    if (draft_int(draft, "allowzero", 0) != 0 && x && target &&
        !reshape_takes_zeros_literally(draft->sym, x, target)) {
        draft_block(draft, "reshape_without_zero",
                    "its target may hold a real 0, which needs opset 14");
    }
    draft_drop(draft, "allowzero");
}

static const OpChange flatten_changes[] = {{11, .down = draft_count_axes_from_front}, {0}};

static const OpChange reshape_changes[] = {{14, .down = drop_allowzero}, {0}};

static const OpChange squeeze_changes[] = {
    {11, .down = draft_count_axes_from_front},
    {13, draft_drop_empty_attribute, draft_omit_empty_second_input},
    {0}};

static const Op ops[] = {
    {"Flatten", infer_flatten, .traits = OP_RESHAPES, .map_axes = map_flatten,
     .changes = flatten_changes},
    {"Reshape", infer_reshape, .traits = OP_RESHAPES, .changes = reshape_changes},
    {"Squeeze", infer_squeeze, .traits = OP_RESHAPES, .map_axes = map_squeeze,
     .changes = squeeze_changes},
    {"Unsqueeze", infer_unsqueeze, .traits = OP_RESHAPES, .map_axes = map_unsqueeze,
     .changes = flatten_changes},
};

const OpFamily reshape_family = {"", ops, COUNT_OF(ops)};
