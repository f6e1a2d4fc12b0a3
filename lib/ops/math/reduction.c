/* The Reduce ops. */
#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/binary.h"
#include "tensor/broadcast.h"
#include "tensor/cast.h"

typedef struct Reduction {
    double start;
    RealOperation real;
    double (*finish)(double total); /* May be NULL, as may the rest. */
    IntOperation integer;           /* Without it, integers go through `real`. */
    BinaryRule symbolic;
    bool averages;
} Reduction;

/* Marks the reduced axes. False when one is out of range. */
static bool mark_axes(const Node *node, Ints axes, int rank, bool *reduced)
{
    bool all = axes.count == 0 && !node_int(node, "noop_with_empty_axes", 0);
    for (int axis = 0; axis < rank; axis++) {
        reduced[axis] = all;
    }
    for (size_t i = 0; i < axes.count; i++) {
        int axis;
        if (!normalize_axis(axes.values[i], rank, &axis)) {
            return false;
        }
        reduced[axis] = true;
    }
    return true;
}

/* The result's shape as if it kept its reduced axes. */
static View kept_shape(int rank, const int64_t *dims, const bool *reduced, int64_t *kept)
{
    for (int axis = 0; axis < rank; axis++) {
        kept[axis] = reduced[axis] ? 1 : dims[axis];
    }
    return (View){.rank = rank, .dims = kept};
}

static void infer_reduced_elements(Inference *call, const bool *reduced)
{
    const Reduction *reduction = call->op->detail;
    int64_t dims[LIMIT_RANK];
    int64_t kept[LIMIT_RANK];
    size_t count;
    size_t result_count;
    Element *results = reduction->symbolic ? infer_computed_elements(call, &result_count) : NULL;
    const Element *elements = results ? infer_elements(call, 0, &count) : NULL;
    if (!elements || !value_static_shape(infer_input(call, 0), dims, NULL)) {
        return;
    }
    bool started[LIMIT_SYMBOLIC_ELEMENTS] = {false};
    Algebra algebra = {call->sym, infer_dtype(call, 0), call->nonempty};
    View shape = kept_shape(infer_rank(call, 0), dims, reduced, kept);
    const View *operands[] = {&shape};
    Broadcast walk;
    for (bool more = broadcast_start(&walk, shape.rank, dims, operands, 1); more;
         more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            size_t place = walk.offsets[0] + i * walk.steps[0];
            Element next = elements[walk.position + i];
            results[place] =
                started[place] ? reduction->symbolic(algebra, results[place], next) : next;
            started[place] = true;
        }
    }
}

static void infer_with_unknown_axes(Inference *call, bool keeps)
{
    int rank = infer_rank(call, 0);
    int64_t axis_count = value_static_dim(infer_input(call, 1), 0);
    if (!keeps) {
        if (axis_count > 0 && axis_count <= rank) {
            infer_shape(call, 0, rank - axis_count);
        }
        return;
    }
    const Expr **dims = infer_shape_like(call, 0, infer_input(call, 0));
    for (int axis = 0; dims && axis < rank; axis++) {
        dims[axis] = expr_is(dims[axis], 1) ? dims[axis] : NULL;
    }
}

static void infer_reduction(Inference *call)
{
    int rank = infer_rank(call, 0);
    bool keeps = node_int(call->node, "keepdims", 1) != 0;
    Ints axes = infer_ints(call, "axes");
    if (axes.state == OPERAND_UNKNOWN && value_static_dim(infer_input(call, 1), 0) != 0) {
        infer_with_unknown_axes(call, keeps);
        return;
    }
    if (rank < 0) {
        if (axes.count == 0 && !keeps && !node_int(call->node, "noop_with_empty_axes", 0)) {
            infer_shape(call, 0, 0);
        }
        return;
    }
    for (size_t i = 0; i < axes.count; i++) {
        int axis;
        if (!infer_axis(call, axes.values[i], rank, &axis)) {
            return;
        }
    }
    bool reduced[LIMIT_RANK] = {false};
    const Expr *kept[LIMIT_RANK];
    int kept_count = 0;
    mark_axes(call->node, axes, rank, reduced);
    for (int axis = 0; axis < rank; axis++) {
        if (!reduced[axis] || keeps) {
            kept[kept_count++] = reduced[axis] ? sym_int(call->sym, 1) : infer_dim(call, 0, axis);
        }
    }
    const Expr **dims = infer_shape(call, 0, kept_count);
    if (dims) {
        memcpy(dims, kept, (size_t)kept_count * sizeof *dims);
        infer_reduced_elements(call, reduced);
    }
}

/* Runtimes differ on a total that the type cannot hold, and some add up integers as doubles. */
static bool store_totals(const Output *output, const int64_t *totals, bool compares)
{
    double most = compares ? INFINITY : 0x1p53 - 1;
    double lowest = fmax(dtype_lowest(output->dtype), -most);
    double highest = fmin(dtype_highest(output->dtype), most);
    for (size_t i = 0; i < output->count; i++) {
        if ((double)totals[i] < lowest || (double)totals[i] > highest) {
            return false;
        }
    }
    store_ints(output->dtype, output->elements, 0, output->count, totals);
    return true;
}

static bool reduce_ints(Evaluation *call, const View *shape)
{
    const Reduction *reduction = call->op->detail;
    const View *x = eval_input(call, 0);
    Output output;
    int64_t *totals = NULL;
    if (eval_output(call, 0, &output)) {
        totals = eval_scratch(call, output.count, sizeof *totals);
    }
    if (!totals) {
        return false;
    }
    for (size_t i = 0; i < output.count; i++) {
        double start = x->dtype == ONNXSURG_BOOL ? reduction->start > 0 : reduction->start;
        element_set_real(x->dtype, output.elements, i, start);
    }
    load_ints(x->dtype, output.elements, 0, output.count, totals);
    Broadcast walk;
    for (bool more = broadcast_start(&walk, x->rank, x->dims, &shape, 1); more;
         more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            int64_t *total = &totals[walk.offsets[0] + i * walk.steps[0]];
            if (!reduction->integer(*total, view_int(x, walk.position + i), total)) {
                return false;
            }
        }
    }
    return store_totals(&output, totals, isinf(reduction->start));
}

static bool reduce_reals(Evaluation *call, const View *shape)
{
    const Reduction *reduction = call->op->detail;
    Reals x;
    Reals totals;
    if (!reals_of_input(call, 0, &x) ||
        !reals_new(call, shape->rank, shape->dims, reduction->start, &totals)) {
        return false;
    }
    reals_accumulate(totals, reduction->real, x);
    bool compares = reduction->real == real_min || reduction->real == real_max;
    for (size_t i = 0; i < totals.count; i++) {
        /* Whether a NaN wins a comparison, and what the mean of nothing is, depends on the runtime.
         */
        bool is_disputed =
            (compares && isnan(totals.values[i])) || (reduction->averages && x.count == 0);
        if (is_disputed && !call->must_answer) {
            return false;
        }
        if (reduction->averages) {
            totals.values[i] /= (double)x.count / (double)totals.count;
        } else if (reduction->finish) {
            totals.values[i] = reduction->finish(totals.values[i]);
        }
    }
    return reals_emit(call, 0, totals);
}

static bool evaluate_reduction(Evaluation *call)
{
    const Reduction *reduction = call->op->detail;
    const View *x = eval_input(call, 0);
    Ints axes = eval_ints(call, "axes");
    bool reduced[LIMIT_RANK] = {false};
    int64_t kept[LIMIT_RANK];
    if (!mark_axes(call->node, axes, x->rank, reduced)) {
        return false;
    }
    /* With no axis to reduce, some runtimes skip the op's other steps too. */
    bool has_other_steps = !reduction->integer && !reduction->averages;
    if (axes.count == 0 && has_other_steps && node_int(call->node, "noop_with_empty_axes", 0)) {
        return false;
    }
    /* onnxruntime cuts each power of an integer to a whole number before it adds them up. */
    if (reduction->real == real_log_add && !dtype_is_float(x->dtype)) {
        return false;
    }
    View shape = kept_shape(x->rank, x->dims, reduced, kept);
    bool as_ints = reduction->integer && !dtype_is_float(x->dtype) && x->dtype != ONNXSURG_UINT64;
    return as_ints ? reduce_ints(call, &shape) : reduce_reals(call, &shape);
}

/* Over nothing, the result is the type's own extreme. */
static Range range_of_extreme(const Bounds *call)
{
    return value_may_be_empty(&node_input(call->node, 0)->value) ? ANY_RANGE
                                                                 : bounds_input(call, 0);
}

static void require_reduction(Draft *draft)
{
    draft_omit_empty_list(draft, 1);
    if (!draft_has_input(draft, 1) && draft_int(draft, "noop_with_empty_axes", 0) != 0) {
        draft_block(draft, "reduce_nothing", "it reduces over no axis, which needs opset %d",
                    draft->schema->since_version);
    }
    draft_drop(draft, "noop_with_empty_axes");
}

static const OpChange reduction_changes[] = {{11, .down = draft_count_axes_from_front},
                                             {18, draft_drop_empty_attribute, require_reduction},
                                             {0}};

static const OpChange reduce_sum_changes[] = {{11, .down = draft_count_axes_from_front},
                                              {13, draft_drop_empty_attribute, require_reduction},
                                              {0}};

#define REDUCTION(...)                                                                             \
    infer_reduction, evaluate_reduction, .detail = (&(const Reduction){__VA_ARGS__})

static const Op ops[] = {
    {"ReduceL1", REDUCTION(0, real_add_magnitude),
     .traits = OP_REDUCES | OP_HAS_NEUTRAL | OP_ACCUMULATES, .map_axes = map_along_axes,
     .neutral = 0, .changes = reduction_changes},
    {"ReduceL2", REDUCTION(0, real_add_square, sqrt), .traits = OP_REDUCES | OP_HAS_NEUTRAL,
     .map_axes = map_along_axes, .neutral = 0, .changes = reduction_changes},
    {"ReduceLogSum", REDUCTION(0, real_add, log), .traits = OP_REDUCES | OP_HAS_NEUTRAL,
     .map_axes = map_along_axes, .neutral = 0, .changes = reduction_changes},
    {"ReduceLogSumExp", REDUCTION(-INFINITY, real_log_add), .traits = OP_REDUCES | OP_HAS_NEUTRAL,
     .map_axes = map_along_axes, .neutral = -INFINITY, .changes = reduction_changes},
    {"ReduceMax", REDUCTION(-INFINITY, real_max, NULL, int_max, element_max),
     .traits = OP_SELECTS | OP_REDUCES | OP_HAS_NEUTRAL, .map_axes = map_along_axes,
     .range = range_of_extreme, .neutral = -INFINITY, .changes = reduction_changes},
    {"ReduceMean", REDUCTION(0, real_add, .averages = true), .traits = OP_REDUCES,
     .map_axes = map_along_axes, .changes = reduction_changes},
    {"ReduceMin", REDUCTION(INFINITY, real_min, NULL, int_min, element_min),
     .traits = OP_SELECTS | OP_REDUCES | OP_HAS_NEUTRAL, .map_axes = map_along_axes,
     .range = range_of_extreme, .neutral = INFINITY, .changes = reduction_changes},
    {"ReduceProd", REDUCTION(1, real_multiply, NULL, checked_multiply, element_multiply),
     .traits = OP_MODULAR | OP_REDUCES | OP_HAS_NEUTRAL | OP_ACCUMULATES,
     .map_axes = map_along_axes, .neutral = 1, .changes = reduction_changes},
    {"ReduceSum", REDUCTION(0, real_add, NULL, checked_add, element_add),
     .traits = OP_MODULAR | OP_REDUCES | OP_HAS_NEUTRAL | OP_ACCUMULATES,
     .map_axes = map_along_axes, .range = range_of_sums, .neutral = 0,
     .changes = reduce_sum_changes},
    {"ReduceSumSquare", REDUCTION(0, real_add_square),
     .traits = OP_REDUCES | OP_HAS_NEUTRAL | OP_ACCUMULATES, .map_axes = map_along_axes,
     .neutral = 0, .changes = reduction_changes},
};

const OpFamily reduction_family = {"", ops, COUNT_OF(ops)};
