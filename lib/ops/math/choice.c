/* Where and Clip. */
#include <math.h>

#include "ops/math/binary.h"
#include "ops/math/families.h"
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
    if (!eval_output(call, 0, &output)) {
        return false;
    }
    memcpy(output.elements, x->elements, x->count * x->item_size);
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

static const Op ops[] = {
    {"Clip", infer_clip, evaluate_clip, OP_ELEMENTWISE | OP_SELECTS},
    {"Where", infer_where, evaluate_where, OP_ELEMENTWISE | OP_SELECTS},
};

const OpFamily choice_family = {"", ops, COUNT_OF(ops)};
