/* Ops that place elements by their position: EyeLike, OneHot, ReverseSequence and Trilu. */
#include "ir/node.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/dtype_attribute.h"
#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/move/operands.h"
#include "tensor/cast.h"

static void infer_eye_like(Inference *call)
{
    int rank = infer_rank(call, 0);
    infer_set_dtype(call, 0, node_dtype(call->node, "dtype", infer_dtype(call, 0)));
    if (rank < 0) {
        infer_shape(call, 0, 2);
    } else if (rank == 2) {
        infer_same_shape(call);
    } else {
        infer_contradiction(call, "the input has rank %d but needs 2", rank);
    }
}

static bool evaluate_eye_like(Evaluation *call)
{
    Output output;
    if (!eval_output(call, 0, &output) || !dtype_is_real(output.dtype)) {
        return false;
    }
    int64_t diagonal = node_int(call->node, "k", 0);
    for (size_t i = 0; i < output.count; i++) {
        int64_t row = (int64_t)i / output.dims[1];
        int64_t column = (int64_t)i % output.dims[1];
        element_set_int(output.dtype, output.elements, i, column - row == diagonal);
    }
    return true;
}

static void infer_one_hot(Inference *call)
{
    int rank = infer_rank(call, 0);
    int axis = 0;
    if (rank >= 0 && infer_axis(call, node_int(call->node, "axis", -1), rank + 1, &axis)) {
        infer_added_axis(call, 0, axis, infer_requested_size(call, infer_scalar(call, 1)));
    }
}

static bool evaluate_one_hot(Evaluation *call)
{
    const View *indices = eval_input(call, 0);
    const View *values = eval_input(call, 2);
    Output output;
    int axis = 0;
    if (values->count != 2 || !eval_output(call, 0, &output) ||
        !normalize_axis(node_int(call->node, "axis", -1), output.rank, &axis)) {
        return false;
    }
    fill_items(output.elements, output.count, values->elements, output.item_size);
    size_t run = dims_span(output.dims, axis + 1, output.rank);
    int64_t depth = output.dims[axis];
    for (size_t i = 0; i < indices->count; i++) {
        /* Runtimes disagree on fractions, and on negative indices before opset 11. */
        double real = view_real(indices, i);
        if (real != (double)view_int(indices, i) || (real < 0 && call->version < 11)) {
            return false;
        }
        int64_t index = 0;
        if (read_index(indices, i, depth, &index)) {
            size_t slice = i / run * (size_t)depth + (size_t)index;
            copy_items(&output, slice * run + i % run, values, 1, 1);
        }
    }
    return true;
}

static bool evaluate_reverse_sequence(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    const View *lengths = eval_input(call, 1);
    int64_t batch_axis = node_int(call->node, "batch_axis", 1);
    Output output;
    if (input->rank < 2 || batch_axis < 0 || batch_axis > 1 ||
        node_int(call->node, "time_axis", 0) != 1 - batch_axis ||
        lengths->count != (size_t)input->dims[batch_axis] || !eval_output(call, 0, &output)) {
        return false;
    }
    size_t run = dims_span(input->dims, 2, input->rank);
    int64_t position[2] = {0};
    for (size_t to = 0; to < output.count; to += run) {
        int64_t length = view_int(lengths, (size_t)position[batch_axis]);
        if (length < 0 || length > input->dims[1 - batch_axis]) {
            return false;
        }
        int64_t from[2] = {position[0], position[1]};
        int64_t *time = &from[1 - batch_axis];
        *time = *time < length ? length - 1 - *time : *time;
        copy_items(&output, to, input, (size_t)(from[0] * input->dims[1] + from[1]) * run, run);
        position_next(position, input->dims, 2);
    }
    return true;
}

static void infer_trilu(Inference *call)
{
    if (infer_rank_at_least(call, 0, 2)) {
        infer_same_shape(call);
    }
}

static bool evaluate_trilu(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    const View *offset = eval_input(call, 1);
    Output output;
    if ((offset && offset->count != 1) || !eval_output(call, 0, &output)) {
        return false;
    }
    bool upper = node_int(call->node, "upper", 1) != 0;
    int64_t rows = input->dims[input->rank - 2];
    int64_t columns = input->dims[input->rank - 1];
    int64_t diagonal = offset ? clamp(view_int(offset, 0), -rows, columns) : 0;
    memset(output.elements, 0, output.count * output.item_size);
    for (size_t start = 0; start < output.count; start += (size_t)columns) {
        int64_t row = (int64_t)start / columns % rows;
        size_t first = upper ? (size_t)clamp(row + diagonal, 0, columns) : 0;
        size_t end = (size_t)(upper ? columns : clamp(row + diagonal + 1, 0, columns));
        copy_items(&output, start + first, input, start + first, end - first);
    }
    return true;
}

static bool map_one_hot(AxisMap *map)
{
    return map_added_axes(map, "axis");
}

static bool map_reverse_sequence(AxisMap *map)
{
    bool batch_first = node_int(map->node, "batch_axis", 1) == 0;
    return axes_by_formula(map, batch_first ? "n_...,n->n_..." : "_n...,n->_n...");
}

static void require_indices_from_front(Draft *draft)
{
    if (draft->range_of(node_input(draft->node, 0)).low < 0) {
        draft_block(draft, "lower_one_hot", "a negative index selects nothing before opset 11");
    }
    draft_count_axes_from_front(draft);
}

static const OpChange one_hot_changes[] = {{11, .down = require_indices_from_front}, {0}};

static const Op ops[] = {
    {"EyeLike", infer_eye_like, evaluate_eye_like, OP_COMPARES},
    {"OneHot", infer_one_hot, evaluate_one_hot, OP_NEEDS_FLOAT32, .moves = 1U << 2,
     .map_axes = map_one_hot, .changes = one_hot_changes},
    {"ReverseSequence", infer_same_shape, evaluate_reverse_sequence, .moves = 1,
     .map_axes = map_reverse_sequence, .fails_on = 1U << 1},
    {"Trilu", infer_trilu, evaluate_trilu, OP_FILLS, .moves = 1, .axes = "...__->...__"},
};

const OpFamily pattern_family = {"", ops, COUNT_OF(ops)};
