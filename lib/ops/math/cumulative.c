/* Running totals along an axis. */
#include <math.h>

#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/families.h"
#include "ops/math/elements.h"
#include "ops/math/reals.h"

typedef struct Accumulation {
    double start;
    RealOperation real;
    BinaryRule symbolic; /* With one, each step is rounded to float, as runtimes do. */
} Accumulation;

/* Where the lane's step number `step` lies. */
static size_t place_of(Lanes lanes, size_t lane, size_t step, bool reverse)
{
    return lanes_start(lanes, lane) + (reverse ? lanes.length - 1 - step : step) * lanes.inner;
}

static void infer_cumulative(Inference *call)
{
    const Accumulation *cumulation = call->op->detail;
    int64_t dims[LIMIT_RANK];
    View shape = {.rank = infer_rank(call, 0), .dims = dims};
    Ints axes = infer_ints(call, "axis");
    int axis;
    infer_same_shape(call);
    if (axes.count != 1 || !infer_axis(call, axes.values[0], shape.rank, &axis)) {
        return;
    }
    Element *results = cumulation->symbolic ? infer_computed_elements(call, &shape.count) : NULL;
    const Element *elements = results ? infer_stretched_elements(call, 0) : NULL;
    if (!elements || !value_static_shape(infer_input(call, 0), dims, NULL)) {
        return;
    }
    bool exclusive = node_int(call->node, "exclusive", 0) != 0;
    bool reverse = node_int(call->node, "reverse", 0) != 0;
    Algebra algebra = {call->sym, infer_dtype(call, 0), call->nonempty};
    Lanes lanes = lanes_of(&shape, axis, axis + 1);
    for (size_t lane = 0; lane < lanes_count(lanes); lane++) {
        Element total = element_of_number(algebra, cumulation->start);
        for (size_t step = 0; step < lanes.length; step++) {
            size_t place = place_of(lanes, lane, step, reverse);
            Element next = cumulation->symbolic(algebra, total, elements[place]);
            results[place] = exclusive ? total : next;
            total = next;
        }
    }
}

static bool evaluate_cumulative(Evaluation *call)
{
    const Accumulation *cumulation = call->op->detail;
    const View *x = eval_input(call, 0);
    const View *given = eval_input(call, 1);
    int axis;
    Reals reals;
    if ((given && given->count != 1) ||
        !normalize_axis(given ? view_int(given, 0) : node_int(call->node, "axis", 0), x->rank,
                        &axis) ||
        !reals_of_input(call, 0, &reals)) {
        return false;
    }
    bool exclusive = node_int(call->node, "exclusive", 0) != 0;
    bool reverse = node_int(call->node, "reverse", 0) != 0;
    bool rounds = cumulation->symbolic && dtype_is_float(x->dtype) && x->dtype != ONNXSURG_DOUBLE;
    Lanes lanes = lanes_of(x, axis, axis + 1);
    for (size_t lane = 0; lane < lanes_count(lanes); lane++) {
        double total = cumulation->start;
        for (size_t step = 0; step < lanes.length; step++) {
            double *value = &reals.values[place_of(lanes, lane, step, reverse)];
            double next = cumulation->real(total, *value);
            *value = exclusive ? total : next;
            total = rounds ? (float)next : next;
        }
    }
    return reals_emit(call, 0, reals);
}

static const Op ops[] = {
    {"CumProd", infer_cumulative, evaluate_cumulative,
     OP_MODULAR | OP_NEEDS_FLOAT32 | OP_HAS_NEUTRAL, .map_axes = map_along_axis, .neutral = 1,
     .detail = &(const Accumulation){1, real_multiply, element_multiply}},
    {"CumSum", infer_cumulative, evaluate_cumulative,
     OP_MODULAR | OP_NEEDS_FLOAT32 | OP_HAS_NEUTRAL, .map_axes = map_along_axis,
     .range = range_of_sums, .neutral = 0,
     .detail = &(const Accumulation){0, real_add, element_add}},
    {"LogCumSumExp", infer_cumulative, evaluate_cumulative, .map_axes = map_along_axis,
     .detail = &(const Accumulation){-INFINITY, real_log_add}},
};

const OpFamily cumulative_family = {"", ops, COUNT_OF(ops)};
