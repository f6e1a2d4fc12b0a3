/* Concat and Split. */
#include "ops/move/concat.h"

#include <inttypes.h>

#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/move/copy.h"

/* The first part whose rank is known, or NULL. Also NULL when two ranks differ. */
static const Value *ranked_part(Inference *call, const Value *const *parts, size_t count)
{
    const Value *first = NULL;
    for (size_t i = 0; i < count; i++) {
        if (value_rank(parts[i]) < 0) {
            continue;
        }
        if (!first) {
            first = parts[i];
        } else if (parts[i]->rank != first->rank) {
            infer_contradiction(call, "%s and %s differ in rank", infer_value_text(call, first),
                                infer_value_text(call, parts[i]));
            return NULL;
        }
    }
    return first;
}

void infer_joined_shape(Inference *call, const Value *const *parts, size_t count)
{
    const Value *first = ranked_part(call, parts, count);
    int axis = 0;
    if (!first || !infer_axis(call, node_int(call->node, "axis", 1), first->rank, &axis)) {
        return;
    }
    const Expr **dims = infer_shape_like(call, 0, first);
    if (!dims) {
        return;
    }
    dims[axis] = sym_int(call->sym, 0);
    for (size_t i = 0; i < count; i++) {
        for (int d = 0; d < first->rank; d++) {
            const Expr *size = value_dim(parts[i], d);
            if (d == axis) {
                dims[d] = sym_add(call->sym, dims[d], size);
            } else {
                dims[d] = infer_equal(call, dims[d], size, "an axis that is not joined");
            }
        }
    }
}

static void infer_concat(Inference *call)
{
    infer_joined_shape(call, call->inputs, call->input_count);
}

static bool evaluate_concat(Evaluation *call)
{
    Output output;
    int axis = 0;
    if (!eval_output(call, 0, &output) ||
        !normalize_axis(node_int(call->node, "axis", 1), output.rank, &axis)) {
        return false;
    }
    int64_t start = 0;
    for (size_t i = 0; i < call->input_count; i++) {
        const View *part = eval_input(call, i);
        if (!part || part->dtype != output.dtype) {
            return false;
        }
        place_part(part, axis, start, part->dims[axis], &output);
        start += part->dims[axis];
    }
    return true;
}

void infer_split_sizes(Inference *call, Sizes parts, const Expr *whole)
{
    const Expr *sum = sym_int(call->sym, 0);
    size_t unknown_count = 0;
    size_t unknown = 0;
    for (size_t i = 0; i < parts.count; i++) {
        parts.values[i] = infer_requested_size(call, parts.values[i]);
        if (parts.values[i]) {
            sum = sym_add(call->sym, sum, parts.values[i]);
        } else {
            unknown_count++;
            unknown = i;
        }
    }
    if (unknown_count == 0) {
        infer_equal(call, whole, sum, "the axis and the sum of its parts");
    } else if (unknown_count == 1) {
        parts.values[unknown] = infer_requested_size(call, sym_sub(call->sym, whole, sum));
    }
}

/* Parts of equal size; since opset 18 the last may be smaller. */
static void even_parts(Inference *call, const Expr *whole, Sizes parts)
{
    Sym *sym = call->sym;
    int64_t count = (int64_t)parts.count;
    int64_t wanted = node_int(call->node, "num_outputs", count);
    int64_t number = 0;
    if (wanted != count) {
        infer_contradiction(call, "num_outputs is %" PRId64 " but there are %" PRId64 " outputs",
                            wanted, count);
        return;
    }
    bool uneven = call->version >= 18;
    if (!uneven && expr_int(whole, &number) && number % count != 0) {
        infer_contradiction(call,
                            "a size of %" PRId64 " cannot be split in %" PRId64 " equal parts",
                            number, count);
        return;
    }
    const Expr *divisor = sym_int(sym, count);
    const Expr *size =
        uneven ? sym_ceil_div(sym, whole, divisor) : sym_floor_div(sym, whole, divisor);
    for (size_t i = 0; i < parts.count; i++) {
        parts.values[i] = size;
    }
    if (uneven) {
        const Expr *rest = sym_sub(sym, whole, sym_mul_int(sym, size, count - 1));
        parts.values[count - 1] = infer_requested_size(call, rest);
    }
}

static void infer_split(Inference *call)
{
    int axis = 0;
    if (!infer_axis(call, node_int(call->node, "axis", 0), infer_rank(call, 0), &axis)) {
        return;
    }
    const Expr *whole = infer_dim(call, 0, axis);
    Sizes parts = infer_sizes(call, "split");
    if (parts.count == 0) {
        parts.count = call->output_count;
        parts.values = arena_new(call->scratch, parts.count, sizeof *parts.values);
        if (!parts.values) {
            return;
        }
        if (parts.state != OPERAND_UNKNOWN) {
            even_parts(call, whole, parts);
        }
    } else if (parts.count == call->output_count) {
        infer_split_sizes(call, parts, whole);
    } else {
        infer_contradiction(call, "split has %zu sizes but there are %zu outputs", parts.count,
                            call->output_count);
        return;
    }
    for (size_t i = 0; i < parts.count; i++) {
        infer_resized_axis(call, i, axis, parts.values[i]);
    }
}

static bool evaluate_split(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    int axis = 0;
    if (!normalize_axis(node_int(call->node, "axis", 0), input->rank, &axis)) {
        return false;
    }
    int64_t start = 0;
    for (size_t i = 0; i < call->output_count; i++) {
        int64_t size = value_static_dim(&call->expected[i], axis);
        Output output;
        if (size < 0 || size > input->dims[axis] - start) {
            return false;
        }
        if (eval_wants(call, i) &&
            !(eval_output(call, i, &output) && copy_part(input, axis, start, &output))) {
            return false;
        }
        start += size;
    }
    return true;
}

static bool map_concat(AxisMap *map)
{
    bool known = map_along_axis(map);
    for (size_t i = 1; known && i < map->node->input_count; i++) {
        known = map->inputs[i].rank == map->inputs[0].rank;
        map->inputs[i] = map->inputs[0];
    }
    return known;
}

static void state_output_count(Draft *draft)
{
    draft_omit_empty_list(draft, 1);
    if (!draft_has_input(draft, 1)) {
        draft_set_int(draft, "num_outputs", (int64_t)draft->output_count);
    }
}

/* From opset 18, the last part may be smaller. */
static void require_equal_parts(Draft *draft)
{
    Sym *sym = draft->sym;
    const Expr *size = value_dim(draft_value(draft, 0), draft_int(draft, "axis", 0));
    if (!draft_has_input(draft, 1) && draft->output_count > 1 &&
        !sym_exact_div(sym, size, sym_int(sym, (int64_t)draft->output_count))) {
        draft_block(draft, "split_by_sizes",
                    "its parts may be unequal, which num_outputs of opset 18 allows");
    }
    draft_drop(draft, "num_outputs");
}

static const OpChange concat_changes[] = {{11, .down = draft_count_axes_from_front}, {0}};

static const OpChange split_changes[] = {
    {11, .down = draft_count_axes_from_front},
    {13, draft_drop_empty_attribute, draft_omit_empty_second_input},
    {18, state_output_count, require_equal_parts},
    {0},
};

static const Op ops[] = {
    {"Concat", infer_concat, evaluate_concat, .moves = OP_MOVES_ALL, .map_axes = map_concat,
     .changes = concat_changes},
    {"Split", infer_split, evaluate_split, .moves = 1, .map_axes = map_along_axis,
     .changes = split_changes},
};

const OpFamily concat_family = {"", ops, COUNT_OF(ops)};
