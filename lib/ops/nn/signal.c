/* Fourier transforms and their windows. */
#include <math.h>

#include "ir/graph.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/evaluation.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"
#include "ops/operands.h"

static const Expr *unique_bins(Inference *call, const Expr *length)
{
    return sym_add_int(call->sym, sym_floor_div(call->sym, length, sym_int(call->sym, 2)), 1);
}

static void infer_dft(Inference *call)
{
    int rank = infer_rank(call, 0);
    const Expr **dims = rank >= 2 ? infer_shape_like(call, 0, infer_input(call, 0)) : NULL;
    if (!dims) {
        return;
    }
    bool onesided = node_int(call->node, "onesided", 0) != 0;
    bool to_real = onesided && node_int(call->node, "inverse", 0) != 0;
    dims[rank - 1] = sym_int(call->sym, to_real ? 1 : 2);

    int64_t stated = call->version < 20 ? node_int(call->node, "axis", 1) : -2;
    if (infer_input(call, 2) && !expr_int(infer_element(call, 2, 0), &stated)) {
        for (int axis = 0; axis < rank - 1 && (onesided || infer_input(call, 1)); axis++) {
            dims[axis] = NULL;
        }
        return;
    }
    int axis = 0;
    if (!infer_axis(call, stated, rank, &axis) || axis == rank - 1) {
        return;
    }
    const Expr *length = dims[axis];
    if (infer_input(call, 1)) {
        length = infer_element(call, 1, 0);
    } else if (to_real) {
        length = sym_mul_int(call->sym, sym_add_int(call->sym, length, -1), 2);
    }
    dims[axis] = onesided && !to_real ? unique_bins(call, length) : length;
}

static void infer_stft(Inference *call)
{
    Sym *sym = call->sym;
    const Expr *samples = infer_dim(call, 0, 1);
    const Expr *frame = samples;
    if (infer_input(call, 2) || infer_input(call, 3)) {
        frame = infer_equal(call, infer_dim(call, 2, 0), infer_element(call, 3, 0),
                            "the window's length and frame_length");
    }
    const Expr *steps = sym_floor_div(sym, sym_sub(sym, samples, frame), infer_element(call, 1, 0));
    const Expr *dims[] = {
        infer_dim(call, 0, 0),
        expr_upper_bound(steps) >= 0 ? sym_add_int(sym, steps, 1) : NULL,
        node_int(call->node, "onesided", 1) != 0 ? unique_bins(call, frame) : frame,
        sym_int(sym, 2),
    };
    set_dims(call, 0, COUNT_OF(dims), dims);
}

static void set_stated_type(Inference *call)
{
    infer_set_dtype(call, 0, (DType)node_int(call->node, "output_datatype", ONNXSURG_FLOAT));
}

static void infer_window(Inference *call)
{
    set_stated_type(call);
    set_dims(call, 0, 1, (const Expr *[]){infer_element(call, 0, 0)});
}

/* `detail` holds the weights of 1, -cos(x) and cos(2x). */
static bool evaluate_window(Evaluation *call)
{
    const double pi = 3.141592653589793;
    const double *weights = call->op->detail;
    double constant = node_float(call->node, "alpha", (float)weights[0]);
    double first = node_float(call->node, "beta", (float)weights[1]);
    Output output;
    /* A window of one sample divides by zero, and whole numbers would hang on the last bit. */
    if (!eval_output(call, 0, &output) || output.count < 2 || !dtype_is_float(output.dtype)) {
        return false;
    }
    size_t period = node_int(call->node, "periodic", 1) ? output.count : output.count - 1;
    for (size_t i = 0; i < output.count; i++) {
        double angle = 2 * pi * (double)i / (double)period;
        element_set_real(output.dtype, output.elements, i,
                         constant - first * cos(angle) + weights[2] * cos(2 * angle));
    }
    return true;
}

static void infer_mel_weights(Inference *call)
{
    set_stated_type(call);
    const Expr *bins = unique_bins(call, infer_element(call, 1, 0));
    set_dims(call, 0, 2, (const Expr *[]){bins, infer_element(call, 0, 0)});
}

/* The last axis holds the real and imaginary parts. */
static bool map_dft(AxisMap *map)
{
    int rank = map->inputs[0].rank;
    uint64_t signal = rank >= 2 ? UINT64_C(1) << (rank - 2) : 0;
    bool is_stated = node_has_operand(map->node, "axis") || graph_opset(map->node->graph, "") < 20;
    return rank >= 2 && (!is_stated || axes_listed(map, "axis", rank, &signal)) &&
           axes_keep(map, 0, signal | UINT64_C(1) << (rank - 1));
}

static void state_first_signal_axis(Draft *draft)
{
    int64_t axis = draft_int(draft, "axis", 1);
    draft_drop(draft, "axis");
    draft_set_constant(draft, 2, data_from_ints(draft->context, ONNXSURG_INT64, 0, NULL, &axis));
}

static void state_last_signal_axis(Draft *draft)
{
    if (!draft_has_input(draft, 2)) {
        draft_set_int(draft, "axis", -2);
    }
}

/* Opset 29 rounds the window's coefficients to two places, unless they are given. */
static const float hamming_alpha = 25.0F / 46;
static const float hamming_beta = 21.0F / 46;

static void state_coefficients(Draft *draft)
{
    draft_set_float(draft, "alpha", hamming_alpha);
    draft_set_float(draft, "beta", hamming_beta);
}

static void imply_coefficients(Draft *draft)
{
    if (node_float(draft->node, "alpha", 0) != hamming_alpha ||
        node_float(draft->node, "beta", 0) != hamming_beta) {
        draft_block(draft, "",
                    "its coefficients are not 25/46 and 21/46, as they are before opset 29");
    }
    draft_drop(draft, "alpha");
    draft_drop(draft, "beta");
}

static const OpChange dft_changes[] = {{20, state_first_signal_axis, state_last_signal_axis}, {0}};

static const OpChange hamming_window_changes[] = {{29, state_coefficients, imply_coefficients},
                                                  {0}};

static const Op ops[] = {
    {"BlackmanWindow", infer_window, evaluate_window, .detail = (const double[]){0.42, 0.5, 0.08}},
    {"DFT", infer_dft, .traits = OP_NEEDS_FLOAT32, .map_axes = map_dft, .changes = dft_changes},
    {"HammingWindow", infer_window, evaluate_window, .changes = hamming_window_changes,
     .detail = (const double[]){25.0 / 46, 21.0 / 46, 0}},
    {"HannWindow", infer_window, evaluate_window, .detail = (const double[]){0.5, 0.5, 0}},
    {"MelWeightMatrix", infer_mel_weights},
    {"STFT", infer_stft, .traits = OP_NEEDS_FLOAT32, .axes = "n*->n*"},
};

const OpFamily signal_family = {"", ops, COUNT_OF(ops)};
