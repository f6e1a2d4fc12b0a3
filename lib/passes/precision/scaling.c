/*
 * A layer whose operands or result lie outside float16's range can still run in it: it is linear,
 * so powers of two, which change no digit, bring them in and take the result back out.
 */
#include <math.h>
#include <stdlib.h>

#include "analysis/fragile.h"
#include "passes/precision/half.h"
#include "rewrite/rewriter.h"

enum {
    LARGEST_SHIFT = 60,
    /* A tensor is not scaled down past this power of two, or its smaller elements lose digits. */
    LEAST_SCALED_PEAK = -4
};

static const Rewrite scaling = {"scale_layer", "Scale a layer by powers of two, to fit float16"};

/* The largest magnitudes of a layer's two factors and of its result, and their exponents of two. */
typedef struct Shifts {
    double peaks[3];
    int shifts[3];
} Shifts;

static int exponent_of(double magnitude)
{
    int exponent = 0;
    frexp(magnitude, &exponent);
    return exponent;
}

/* The least that brings a large peak into range, or what brings a small one near 1. */
static int shift_into(SafeRange range, double peak)
{
    if (peak > range.most) {
        return -exponent_of(peak / range.most);
    }
    return peak > 0 && peak < range.least ? -exponent_of(peak) : 0;
}

static bool read_peak(Plan *plan, const Measurements *measurements, const Tensor *tensor,
                      double *peak)
{
    const Measurement *measured = tensor ? measurement_of(measurements, tensor->name) : NULL;
    if (plan_has(plan, tensor, MARK_CONSTANT)) {
        *peak = plan_extent(plan, tensor).peak;
        return true;
    }
    *peak = measured ? measured->extent.peak : 0;
    return measured != NULL;
}

/* What the result needs beyond the factors' own shifts goes to the weights, as far as they bear it.
 */
static bool choose_shifts(SafeRange range, Shifts *layer)
{
    for (int i = 0; i < 2; i++) {
        layer->shifts[i] = shift_into(range, layer->peaks[i]);
    }
    int needed = shift_into(range, ldexp(layer->peaks[2], layer->shifts[0] + layer->shifts[1]));
    for (int i = 1; i >= 0 && needed != 0; i--) {
        int exponent = exponent_of(layer->peaks[i]) + layer->shifts[i];
        int room =
            needed < 0 ? LEAST_SCALED_PEAK - exponent : exponent_of(range.most) - 1 - exponent;
        int taken = needed < 0 ? (room > needed ? room : needed) : (room < needed ? room : needed);
        taken = (taken < 0) == (needed < 0) ? taken : 0;
        layer->shifts[i] += taken;
        needed -= taken;
    }
    layer->shifts[2] = layer->shifts[0] + layer->shifts[1];
    bool is_moderate =
        abs(layer->shifts[0]) <= LARGEST_SHIFT && abs(layer->shifts[1]) <= LARGEST_SHIFT;
    return is_moderate && (layer->shifts[0] != 0 || layer->shifts[1] != 0) &&
           shift_into(range, ldexp(layer->peaks[2], layer->shifts[2])) == 0;
}

static Tensor *shifted(Edit *edit, Tensor *tensor, int shift)
{
    if (!tensor || shift == 0) {
        return tensor;
    }
    return edit_binary(edit, "Mul", tensor, edit_scalar(edit, ONNXSURG_FLOAT, ldexp(1, shift)));
}

static void scale_layer(Rewriter *rewriter, Measurements *measurements, Node *node, Shifts layer)
{
    Edit *edit = rewriter_begin(rewriter, node);
    Tensor *operands[3];
    for (size_t i = 0; i < 3; i++) {
        operands[i] = shifted(edit, node_input(node, i), layer.shifts[i]);
    }
    Node *copy = edit_copy(edit, node);
    for (size_t i = 0; i < COUNT_OF(operands) && i < node->input_count; i++) {
        edit_input(edit, copy, i, operands[i]);
    }
    Tensor *scaled[] = {operands[0], operands[1], edit_finish(edit, copy)};
    edit_replace(edit, node->outputs[0], shifted(edit, scaled[2], -layer.shifts[2]));
    if (edit_commit(edit)) {
        for (size_t i = 0; i < 3; i++) {
            measurements_assume(measurements, scaled[i], ldexp(layer.peaks[i], layer.shifts[i]));
        }
    }
}

static bool is_scalable(const Plan *plan, const Node *node)
{
    return plan_has(plan, node, MARK_CONVERTS) && node_has_trait(node, OP_BILINEAR) &&
           node->input_count <= 3 && node_is_layer(node) && node_output(node, 0) &&
           graph_opset(node->graph, "") >= 7;
}

Status scale_layers(Plan *plan, Measurements *measurements)
{
    Model *model = plan->model;
    SafeRange range = safe_range(plan->to);
    Rewriter *rewriter = rewriter_new(model, &(RewriteOptions){.report = plan->report});
    if (!rewriter) {
        return ONNXSURG_ERROR_MEMORY;
    }
    rewriter_set_current(rewriter, &scaling);
    plan->first_scaling = model->objects.count;
    for (size_t i = 0; plan->to == ONNXSURG_FLOAT16 && i < plan->nodes.count; i++) {
        Node *node = plan->nodes.items[i];
        Shifts layer = {0};
        if (!node->object.removed && is_scalable(plan, node) &&
            read_peak(plan, measurements, node_input(node, 0), &layer.peaks[0]) &&
            read_peak(plan, measurements, node_input(node, 1), &layer.peaks[1]) &&
            read_peak(plan, measurements, node->outputs[0], &layer.peaks[2]) &&
            choose_shifts(range, &layer)) {
            scale_layer(rewriter, measurements, node, layer);
        }
    }
    rewriter_free(rewriter);
    return model->context.failure;
}
