/* Where and Clip. */
#include <float.h>
#include <math.h>

#include "ir/node.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/binary.h"
#include "tensor/broadcast.h"
#include "tensor/formats.h"

static void infer_where(Inference *call)
{
    size_t count;
    infer_broadcast(call, 0, 0, 3);
    Element *results = infer_computed_elements(call, &count);
    if (!results || infer_dtype(call, 1) != infer_dtype(call, 2)) {
        return;
    }
    const Element *conditions = infer_stretched_elements(call, 0);
    const Element *yes = infer_stretched_elements(call, 1);
    const Element *no = infer_stretched_elements(call, 2);
    for (size_t i = 0; conditions && yes && no && i < count; i++) {
        bool same = yes[i].value == no[i].value && yes[i].divisor == no[i].divisor &&
                    yes[i].rounded == no[i].rounded;
        if (same || expr_is(conditions[i].value, 1)) {
            results[i] = yes[i];
        } else if (expr_is(conditions[i].value, 0)) {
            results[i] = no[i];
        }
    }
}

static bool evaluate_where(Evaluation *call)
{
    const uint8_t *conditions = eval_input(call, 0)->elements;
    Output output;
    if (!eval_output(call, 0, &output)) {
        return false;
    }
    size_t size = output.item_size;
    Broadcast walk;
    for (bool more = broadcast_start(&walk, output.rank, output.dims, call->inputs, 3); more;
         more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            size_t side = conditions[walk.offsets[0] + i * walk.steps[0]] ? 1 : 2;
            size_t place = walk.offsets[side] + i * walk.steps[side];
            memcpy((char *)output.elements + (walk.position + i) * size,
                   (const char *)call->inputs[side]->elements + place * size, size);
        }
    }
    return true;
}

/* The lower bound comes first, so the upper one wins when they cross. */
static const struct {
    const char *attribute;
    Binary binary;
} BOUNDS[] = {
    {"min", {real_max, int_max, element_max}},
    {"max", {real_min, int_min, element_min}},
};

static void infer_clip(Inference *call)
{
    size_t count;
    infer_same_shape(call);
    Element *results = infer_computed_elements(call, &count);
    const Element *operands = results ? infer_stretched_elements(call, 0) : NULL;
    if (!operands) {
        return;
    }
    Algebra algebra = {call->sym, infer_dtype(call, 0), call->nonempty};
    memcpy(results, operands, count * sizeof *results);
    for (size_t side = 0; side < COUNT_OF(BOUNDS); side++) {
        const char *attribute = BOUNDS[side].attribute;
        Element bound = {0};
        if (call->version < 11 && node_attribute(call->node, attribute)) {
            bound = element_of_number(algebra, node_float(call->node, attribute, NAN));
        } else if (infer_input(call, side + 1)) {
            size_t bound_count;
            const Element *given = infer_elements(call, side + 1, &bound_count);
            bound = given && bound_count == 1 ? given[0] : bound;
        } else {
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            results[i] = BOUNDS[side].binary.symbolic(algebra, results[i], bound);
        }
    }
}

/* A missing bound is the type's largest finite number, so even it clips an infinity. */
static bool evaluate_clip(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    Output output;
    if (!eval_copy(call, &output)) {
        return false;
    }
    View clipped = output_view(&output);
    for (size_t side = 0; side < COUNT_OF(BOUNDS); side++) {
        const View *given = eval_input(call, side + 1);
        double number = side == 0 ? dtype_lowest(x->dtype) : dtype_highest(x->dtype);
        View bound = {ONNXSURG_DOUBLE, sizeof number, .count = 1, .elements = &number};
        if (given) {
            bound = *given;
            bound.rank = 0;
        } else if (call->version < 11) {
            number = node_float(call->node, BOUNDS[side].attribute, (float)number);
        } else if (!dtype_is_float(x->dtype)) {
            continue;
        }
        if (bound.count != 1 || isnan(view_real(&bound, 0)) ||
            !binary_apply(&BOUNDS[side].binary, &clipped, &bound, &output)) {
            return false;
        }
    }
    return true;
}

static Range clip_bound(const Bounds *call, size_t input, const char *name, float fallback)
{
    double bound = node_float(call->node, name, fallback);
    return node_input(call->node, input) ? bounds_input(call, input) : (Range){bound, bound};
}

static Range range_of_clip(const Bounds *call)
{
    Range x = bounds_input(call, 0);
    Range low = clip_bound(call, 1, "min", -INFINITY);
    Range high = clip_bound(call, 2, "max", INFINITY);
    return (Range){fmin(fmax(x.low, low.low), high.low), fmin(fmax(x.high, low.high), high.high)};
}

static Range range_of_where(const Bounds *call)
{
    Range if_true = bounds_input(call, 1);
    return range_hull(if_true, bounds_input(call, 2));
}

static void require_ordered_bounds(Draft *draft)
{
    double low = 0;
    double high = 0;
    if (draft_data(draft, 1) && draft_data(draft, 2) &&
        data_is_uniform(draft->context, draft_data(draft, 1), &low) &&
        data_is_uniform(draft->context, draft_data(draft, 2), &high) && low > high) {
        draft_block(draft, NULL, "its min exceeds its max, which needs opset 11");
    }
    bool is_open = !draft_has_input(draft, 1) || !draft_has_input(draft, 2);
    if (is_open && draft_value(draft, 0)->dtype == ONNXSURG_DOUBLE) {
        draft_block(draft, NULL, "a bound that is left out is the largest float before opset 11");
    }
}

/* From opset 11, a bound that is left out is the largest double. */
static void state_float_bounds(Draft *draft)
{
    if (draft_value(draft, 0)->dtype != ONNXSURG_DOUBLE) {
        return;
    }
    if (!draft_attribute(draft, "min")) {
        draft_set_float(draft, "min", -FLT_MAX);
    }
    if (!draft_attribute(draft, "max")) {
        draft_set_float(draft, "max", FLT_MAX);
    }
}

static const OpChange clip_changes[] = {{11, state_float_bounds, require_ordered_bounds}, {0}};

static const Op ops[] = {
    {"Clip", infer_clip, evaluate_clip, OP_ELEMENTWISE | OP_SELECTS, .range = range_of_clip,
     .changes = clip_changes},
    {"Where", infer_where, evaluate_where, OP_ELEMENTWISE | OP_SELECTS, .range = range_of_where},
};

const OpFamily choice_family = {"", ops, COUNT_OF(ops)};
