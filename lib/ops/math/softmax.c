/* Softmax, LogSoftmax and Hardmax. */
#include <math.h>

#include "ir/graph.h"
#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/reals.h"

enum {
    SOFTMAX,
    LOG_SOFTMAX,
    HARDMAX
};

static int64_t softmax_axis(const Node *node, int version)
{
    return node_int(node, "axis", version < 13 ? 1 : -1);
}

static void infer_softmax(Inference *call)
{
    int axis;
    infer_same_shape(call);
    /* Version 1 also takes the rank itself, and then has lanes of one element. */
    if (call->version >= 11) {
        infer_axis(call, softmax_axis(call->node, call->version), infer_rank(call, 0), &axis);
    }
}

/* False when the largest is not finite: runtimes then give zeros or NaNs as they please. */
static bool normalize_lane(int kind, double *values, size_t length, size_t stride)
{
    double largest = -INFINITY;
    for (size_t i = 0; i < length; i++) {
        largest = real_max(largest, values[i * stride]);
    }
    if (!isfinite(largest)) {
        return false;
    }
    double total = 0;
    for (size_t i = 0; i < length; i++) {
        total += exp(values[i * stride] - largest);
    }
    bool found = false;
    for (size_t i = 0; i < length; i++) {
        double shifted = values[i * stride] - largest;
        if (kind == HARDMAX) {
            values[i * stride] = shifted == 0 && !found;
            found = found || shifted == 0;
        } else {
            values[i * stride] = kind == SOFTMAX ? exp(shifted) / total : shifted - log(total);
        }
    }
    return true;
}

static bool evaluate_softmax(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    int axis;
    Reals reals;
    if (!normalize_axis(softmax_axis(call->node, call->version), x->rank, &axis) ||
        !reals_of_input(call, 0, &reals)) {
        return false;
    }
    /* Before version 13, all axes from `axis` on count as one. */
    Lanes lanes = lanes_of(x, axis, call->version < 13 ? x->rank : axis + 1);
    for (size_t lane = 0; lane < lanes_count(lanes); lane++) {
        double *values = reals.values + lanes_start(lanes, lane);
        if (!normalize_lane(call->op->variant, values, lanes.length, lanes.inner)) {
            return false;
        }
    }
    return reals_emit(call, 0, reals);
}

static bool map_softmax(AxisMap *map)
{
    map->inputs[0].any_rank = node_int(map->node, "axis", 0) < 0;
    return graph_opset(map->node->graph, "") < 13 ? map_from_axis(map) : map_along_axis(map);
}

/* Before opset 13 these ops work on all axes from `axis` on; from 13, on that one axis. */
static void require_last_axis(Draft *draft, int64_t fallback, const char *remedy)
{
    const Value *input = draft_value(draft, 0);
    int64_t stated = draft_int(draft, "axis", fallback);
    int axis = 0;
    bool same = stated == -1 || normalize_axis(stated, value_rank(input), &axis);
    for (int later = axis + 1; same && stated != -1 && later < input->rank; later++) {
        same = expr_is(input->dims[later], 1);
    }
    if (!same) {
        draft_block(draft, remedy,
                    "its axis is not known to be the last, and the meaning of any other changes in "
                    "opset 13");
    } else if (!draft_attribute(draft, "axis")) {
        draft_set_int(draft, "axis", stated);
    }
}

static void to_one_axis(Draft *draft)
{
    require_last_axis(draft, 1, "softmax_on_matrix");
}

static void to_trailing_axes(Draft *draft)
{
    require_last_axis(draft, -1, "softmax_on_last_axis");
}

static const OpChange softmax_changes[] = {
    {11, .down = draft_count_axes_from_front}, {13, to_one_axis, to_trailing_axes}, {0}};

static const Op ops[] = {
    {"Hardmax", infer_softmax, evaluate_softmax, OP_COMPARES | OP_HAS_NEUTRAL,
     .map_axes = map_softmax, .range = range_of_share, .neutral = -INFINITY,
     .changes = softmax_changes, .variant = HARDMAX},
    {"LogSoftmax", infer_softmax, evaluate_softmax, OP_HAS_NEUTRAL, .map_axes = map_softmax,
     .neutral = -INFINITY, .changes = softmax_changes, .variant = LOG_SOFTMAX},
    {"Softmax", infer_softmax, evaluate_softmax, OP_NORMALIZES | OP_HAS_NEUTRAL,
     .map_axes = map_softmax, .range = range_of_share, .neutral = -INFINITY,
     .changes = softmax_changes, .variant = SOFTMAX},
};

const OpFamily softmax_family = {"", ops, COUNT_OF(ops)};
