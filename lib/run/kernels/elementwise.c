/* Small kernels: the ops that are too frequent for doubles, and those that folding leaves alone. */
#include <math.h>

#include "ops/math/reals.h"
#include "run/kernels/kernels.h"
#include "run/random.h"

bool run_relu(Evaluation *call)
{
    const float *x = input_floats(call, 0);
    Output output;
    float *y = x ? output_floats(call, 0, &output) : NULL;
    for (size_t i = 0, count = y ? output.count : 0; i < count; i++) {
        y[i] = x[i] < 0 ? 0 : x[i];
    }
    return y != NULL;
}

/* Only squares and cubes, as in norms and in Gelu. */
bool run_pow(Evaluation *call)
{
    const float *x = input_floats(call, 0);
    const View *exponent = eval_input(call, 1);
    double power = exponent->count == 1 ? view_real(exponent, 0) : 0;
    Output output;
    float *y = x && (power == 2 || power == 3) ? output_floats(call, 0, &output) : NULL;
    for (size_t i = 0, count = y ? output.count : 0; i < count; i++) {
        y[i] = power == 2 ? x[i] * x[i] : x[i] * x[i] * x[i];
    }
    return y != NULL;
}

/* Only from a float to an integer, where the standard leaves open what does not fit. */
bool run_cast(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    Output y;
    if (!dtype_is_float(x->dtype) || !dtype_is_integer(call->expected[0].dtype) ||
        dtype_bits(call->expected[0].dtype) < 8 || !eval_output(call, 0, &y)) {
        return false;
    }
    for (size_t i = 0; i < y.count; i++) {
        element_set_int(y.dtype, y.elements, i, view_int(x, i));
    }
    return true;
}

static void normalize_lane(const float *x, float *y, Lanes lanes, bool takes_logarithm)
{
    size_t end = lanes.length * lanes.inner;
    float largest = -INFINITY;
    double total = 0;
    for (size_t i = 0; i < end; i += lanes.inner) {
        largest = x[i] > largest ? x[i] : largest;
    }
    for (size_t i = 0; i < end; i += lanes.inner) {
        y[i] = expf(x[i] - largest);
        total += y[i];
    }
    float logarithm = takes_logarithm ? (float)log(total) : 0;
    for (size_t i = 0; i < end; i += lanes.inner) {
        y[i] = takes_logarithm ? x[i] - largest - logarithm : y[i] / (float)total;
    }
}

bool run_softmax(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    Output output;
    int axis = 0;
    if (!input_floats(call, 0) ||
        !normalize_axis(node_int(call->node, "axis", call->version < 13 ? 1 : -1), x->rank,
                        &axis) ||
        !output_floats(call, 0, &output)) {
        return false;
    }
    Lanes lanes = lanes_of(x, axis, call->version < 13 ? x->rank : axis + 1);
    bool takes_logarithm = node_is(call->node, "LogSoftmax");
    for (size_t lane = 0; lane < lanes_count(lanes); lane++) {
        size_t start = lanes_start(lanes, lane);
        normalize_lane(input_floats(call, 0) + start, (float *)output.elements + start, lanes,
                       takes_logarithm);
    }
    return true;
}

/* The shape rule has found the elements. */
bool run_shape(Evaluation *call)
{
    const Element *elements = call->expected[0].elements;
    Output output;
    bool known = eval_output(call, 0, &output);
    for (size_t i = 0; known && i < output.count; i++) {
        known = elements && expr_int(elements[i].value, (int64_t *)output.elements + i);
    }
    return known;
}

/* The numbers depend on their count alone, so that two forms of a model draw the same. */
bool run_random(Evaluation *call)
{
    const Node *node = call->node;
    bool is_normal = strstr(node->op, "Normal") != NULL;
    double base = node_float(node, is_normal ? "mean" : "low", 0);
    double scale = is_normal ? node_float(node, "scale", 1) : node_float(node, "high", 1) - base;
    Output output;
    if (!eval_output(call, 0, &output)) {
        return false;
    }
    uint64_t state = output.count;
    for (size_t i = 0; i < output.count; i++) {
        double drawn = is_normal ? random_normal(&state) : random_uniform(&state);
        element_set_real(output.dtype, output.elements, i, base + scale * drawn);
    }
    return true;
}
