/* Ops that keep what is not zero: Compress and NonZero. */
#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/move/operands.h"
#include "ops/operands.h"
#include "tensor/cast.h"

static size_t count_nonzero(const View *view)
{
    size_t count = 0;
    for (size_t i = 0; i < view->count; i++) {
        count += view_real(view, i) != 0;
    }
    return count;
}

/* How many of `size` slices the condition keeps. What it says past the last slice is ignored. */
static const Expr *kept_count(Inference *call, int axis, const Expr *size)
{
    const Value *condition = infer_input(call, 1);
    const Expr *length = infer_dim(call, 1, 0);
    View view;
    if (condition->data && condition->dtype == ONNXSURG_BOOL && condition->rank == 1 &&
        sym_less_equal(call->sym, length, size) == TRUTH_YES &&
        view_of(call->context, condition->data, &view)) {
        return sym_int(call->sym, (int64_t)count_nonzero(&view));
    }
    return infer_data_dependent(call, 0, axis, size ? size : length);
}

static void infer_compress(Inference *call)
{
    int axis = 0;
    if (!node_attribute(call->node, "axis")) {
        const Expr **dims = infer_shape(call, 0, 1);
        if (dims) {
            dims[0] = kept_count(call, 0, value_count(call->sym, infer_input(call, 0)));
        }
    } else if (infer_axis(call, node_int(call->node, "axis", 0), infer_rank(call, 0), &axis)) {
        infer_resized_axis(call, 0, axis, kept_count(call, axis, infer_dim(call, 0, axis)));
    }
}

static bool evaluate_compress(Evaluation *call)
{
    View input = *eval_input(call, 0);
    const View *condition = eval_input(call, 1);
    int64_t flat = (int64_t)input.count;
    if (!node_attribute(call->node, "axis")) {
        input.rank = 1;
        input.dims = &flat;
    }
    int axis = 0;
    Output output;
    if (!normalize_axis(node_int(call->node, "axis", 0), input.rank, &axis) ||
        condition->count > (size_t)input.dims[axis] || !eval_output(call, 0, &output) ||
        count_nonzero(condition) != (size_t)output.dims[axis]) {
        return false;
    }
    size_t run = dims_span(input.dims, axis + 1, input.rank);
    size_t to = 0;
    for (size_t block = 0; to < output.count; block++) {
        for (size_t i = 0; i < condition->count; i++) {
            if (view_int(condition, i)) {
                copy_items(&output, to, &input, (block * (size_t)input.dims[axis] + i) * run, run);
                to += run;
            }
        }
    }
    return true;
}

static void infer_nonzero(Inference *call)
{
    const Expr **dims = infer_shape(call, 0, 2);
    if (!dims) {
        return;
    }
    /* For a scalar, the standard gives no rows and onnxruntime gives one. */
    int rank = infer_rank(call, 0);
    dims[0] = rank > 0 ? sym_int(call->sym, rank) : NULL;
    dims[1] = infer_data_dependent(call, 0, 1, value_count(call->sym, infer_input(call, 0)));
}

static bool evaluate_nonzero(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    if (input->rank == 0 || !dtype_is_real(input->dtype)) {
        return false;
    }
    size_t count = count_nonzero(input);
    const int64_t dims[] = {input->rank, (int64_t)count};
    Output output;
    if (!eval_output_shaped(call, 0, 2, dims, &output)) {
        return false;
    }
    int64_t *column = output.elements;
    int64_t position[LIMIT_RANK] = {0};
    for (size_t i = 0; i < input->count; i++) {
        if (view_real(input, i) != 0) {
            for (int axis = 0; axis < input->rank; axis++) {
                column[(size_t)axis * count] = position[axis];
            }
            column++;
        }
        position_next(position, input->dims, input->rank);
    }
    return true;
}

static const OpChange compress_changes[] = {{11, .down = draft_count_axes_from_front}, {0}};

static const Op ops[] = {
    {"Compress", infer_compress, evaluate_compress, OP_DATA_DEPENDENT, .moves = 1,
     .map_axes = map_along_axis, .changes = compress_changes, .fails_on = 1U << 1},
    {"NonZero", infer_nonzero, evaluate_nonzero,
     OP_DATA_DEPENDENT | OP_COMPARES | OP_INDEXES | OP_SEARCHES, .range = range_of_indices},
};

const OpFamily select_family = {"", ops, COUNT_OF(ops)};
