/* ArgMax, ArgMin and TopK. Runtimes place a NaN differently, so one stops the kernels. */
#include <math.h>
#include <stdlib.h>

#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/reals.h"

typedef struct Ranked {
    double key; /* The smallest comes first. */
    size_t index;
} Ranked;

static bool read_keys(Evaluation *call, bool largest_first, Reals *keys)
{
    if (!reals_of_input(call, 0, keys)) {
        return false;
    }
    for (size_t i = 0; i < keys->count; i++) {
        if (isnan(keys->values[i])) {
            return false;
        }
        keys->values[i] *= largest_first ? -1 : 1;
    }
    return true;
}

static void infer_arg(Inference *call)
{
    int rank = infer_rank(call, 0);
    bool keeps = node_int(call->node, "keepdims", 1) != 0;
    int axis;
    if (!infer_axis(call, node_int(call->node, "axis", 0), rank, &axis)) {
        return;
    }
    const Expr **dims = infer_shape(call, 0, keeps ? rank : rank - 1);
    for (int i = 0; dims && i < rank; i++) {
        if (i != axis) {
            *dims++ = infer_dim(call, 0, i);
        } else if (keeps) {
            *dims++ = sym_int(call->sym, 1);
        }
    }
}

static bool evaluate_arg(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    bool takes_last = node_int(call->node, "select_last_index", 0) != 0;
    int axis;
    Reals keys;
    Output output;
    if (!normalize_axis(node_int(call->node, "axis", 0), x->rank, &axis) || x->dims[axis] == 0 ||
        !read_keys(call, call->op->neutral < 0, &keys) || !eval_output(call, 0, &output)) {
        return false;
    }
    Lanes lanes = lanes_of(x, axis, axis + 1);
    for (size_t lane = 0; lane < lanes_count(lanes); lane++) {
        const double *values = keys.values + lanes_start(lanes, lane);
        size_t best = 0;
        for (size_t i = 1; i < lanes.length; i++) {
            double lead = values[best * lanes.inner];
            if (values[i * lanes.inner] < lead || (takes_last && values[i * lanes.inner] == lead)) {
                best = i;
            }
        }
        ((int64_t *)output.elements)[lane] = (int64_t)best;
    }
    return true;
}

static const Expr *top_count(Inference *call, int axis)
{
    const Expr *available = infer_dim(call, 0, axis);
    const Expr *count = call->version < 10 ? sym_int(call->sym, node_int(call->node, "k", -1))
                                           : infer_scalar(call, 1);
    if (!count) {
        const Value *k = infer_input(call, 1);
        return k && k->from_data ? infer_data_dependent(call, 0, axis, available) : NULL;
    }
    if (expr_upper_bound(count) < 0 || sym_less(call->sym, available, count) == TRUTH_YES) {
        infer_contradiction(call, "k is %s but the axis has %s elements",
                            infer_expr_text(call, count), infer_expr_text(call, available));
        return NULL;
    }
    return count;
}

static void infer_top_k(Inference *call)
{
    int axis;
    if (!infer_axis(call, node_int(call->node, "axis", -1), infer_rank(call, 0), &axis)) {
        return;
    }
    const Expr *count = top_count(call, axis);
    infer_resized_axis(call, 0, axis, count);
    infer_resized_axis(call, 1, axis, count);
}

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static bool evaluate_top_k(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    int axis;
    Reals keys;
    Output values;
    Output indices;
    if (!normalize_axis(node_int(call->node, "axis", -1), x->rank, &axis) ||
        !read_keys(call, node_int(call->node, "largest", 1) != 0, &keys) ||
        !eval_output(call, 0, &values) || !eval_output(call, 1, &indices)) {
        return false;
    }
    Lanes lanes = lanes_of(x, axis, axis + 1);
    Lanes tops = {lanes.outer, (size_t)values.dims[axis], lanes.inner};
    Ranked *ranked = eval_scratch(call, lanes.length, sizeof *ranked);
    /* An unsorted result comes in an order that is the runtime's own. */
    if (!ranked || (tops.length > 1 && !node_int(call->node, "sorted", 1))) {
        return false;
    }
    for (size_t lane = 0; lane < lanes_count(lanes); lane++) {
        size_t start = lanes_start(lanes, lane);
        for (size_t i = 0; i < lanes.length; i++) {
            ranked[i] = (Ranked){keys.values[start + i * lanes.inner], i};
        }
        qsort(ranked, lanes.length, sizeof *ranked, compare_ranked);
        for (size_t i = 0; i < tops.length; i++) {
            size_t from = start + ranked[i].index * lanes.inner;
            size_t to = lanes_start(tops, lane) + i * lanes.inner;
            memcpy((char *)values.elements + to * x->item_size,
                   (const char *)x->elements + from * x->item_size, x->item_size);
            ((int64_t *)indices.elements)[to] = (int64_t)ranked[i].index;
        }
    }
    return true;
}

static Range range_of_top_k(const Bounds *call)
{
    return call->output == 0 ? bounds_input(call, 0) : range_of_indices(call);
}

static void always_sort(Draft *draft)
{
    draft_drop(draft, "sorted");
    draft_count_axes_from_front(draft);
}

static const OpChange arg_changes[] = {{11, .down = draft_count_axes_from_front}, {0}};

static const OpChange top_k_changes[] = {{11, .down = always_sort}, {0}};

static const Op ops[] = {
    {"ArgMax", infer_arg, evaluate_arg, OP_COMPARES | OP_INDEXES | OP_REDUCES | OP_HAS_NEUTRAL,
     .map_axes = map_along_axis, .range = range_of_indices, .neutral = -INFINITY,
     .changes = arg_changes},
    {"ArgMin", infer_arg, evaluate_arg, OP_COMPARES | OP_INDEXES | OP_REDUCES | OP_HAS_NEUTRAL,
     .map_axes = map_along_axis, .range = range_of_indices, .neutral = INFINITY,
     .changes = arg_changes},
    {"TopK", infer_top_k, evaluate_top_k, OP_SELECTS | OP_INDEXES, .map_axes = map_along_axis,
     .range = range_of_top_k, .changes = top_k_changes},
};

const OpFamily ranking_family = {"", ops, COUNT_OF(ops)};
