/* Activations, plain and gated, and Dropout. */
#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/reals.h"
#include "tensor/cast.h"

typedef struct Settings {
    double first; /* The two attributes that the Activation names. */
    double second;
    bool approximate;
} Settings;

typedef struct Activation {
    double (*function)(double x, const Settings *settings);
    const char *first;
    const char *second;
} Activation;

static double logistic(double x)
{
    return 1 / (1 + exp(-x));
}

static double unit_clamp(double x)
{
    return real_min(real_max(x, 0), 1);
}

static double sigmoid(double x, const Settings *settings)
{
    (void)settings;
    return logistic(x);
}

static double softplus(double x, const Settings *settings)
{
    (void)settings;
    return real_log_add(x, 0);
}

static double softsign(double x, const Settings *settings)
{
    (void)settings;
    return x / (1 + fabs(x));
}

static double mish(double x, const Settings *settings)
{
    return x * tanh(softplus(x, settings));
}

static double hard_swish(double x, const Settings *settings)
{
    (void)settings;
    return x * unit_clamp(x / 6 + 0.5);
}

static double hard_sigmoid(double x, const Settings *settings)
{
    return unit_clamp(settings->first * x + settings->second);
}

static double swish(double x, const Settings *settings)
{
    return x * logistic(settings->first * x);
}

static double leaky_relu(double x, const Settings *settings)
{
    return x < 0 ? settings->first * x : x;
}

static double thresholded_relu(double x, const Settings *settings)
{
    return x > settings->first ? x : 0;
}

static double elu(double x, const Settings *settings)
{
    return x < 0 ? settings->first * expm1(x) : x;
}

static double selu(double x, const Settings *settings)
{
    return settings->second * elu(x, settings);
}

static double celu(double x, const Settings *settings)
{
    return real_max(x, 0) + real_min(settings->first * expm1(x / settings->first), 0);
}

static double shrink(double x, const Settings *settings)
{
    if (x < -settings->first) {
        return x + settings->second;
    }
    return x > settings->first ? x - settings->second : 0;
}

static double gelu(double x, const Settings *settings)
{
    const double root_two_over_pi = 0.7978845608028654;
    if (settings->approximate) {
        return 0.5 * x * (1 + tanh(root_two_over_pi * (x + 0.044715 * x * x * x)));
    }
    return 0.5 * x * erfc(-x / sqrt(2));
}

static void infer_gated(Inference *call)
{
    int rank = infer_rank(call, 0);
    int other_rank = infer_rank(call, 1);
    if (rank >= 0 && other_rank >= 0 && rank != other_rank) {
        infer_contradiction(call, "the gate has rank %d but the value has rank %d", rank,
                            other_rank);
        return;
    }
    const Expr **dims = infer_shape(call, 0, rank >= 0 ? rank : other_rank);
    for (int axis = 0; dims && axis < call->outputs[0].rank; axis++) {
        dims[axis] = infer_equal(call, infer_dim(call, 0, axis), infer_dim(call, 1, axis),
                                 "the sizes of the gate and the value");
    }
}

static bool evaluate_activation(Evaluation *call)
{
    const Activation *activation = call->op->detail;
    const char *approximation = node_string(call->node, "approximate", "none");
    Settings settings = {
        .first = activation->first ? node_float(call->node, activation->first, 0) : 0,
        .second = activation->second ? node_float(call->node, activation->second, 0) : 0,
        .approximate = strcmp(approximation, "tanh") == 0,
    };
    const View *x = eval_input(call, 0);
    const View *gated = eval_input(call, 1);
    Output y;
    if ((!settings.approximate && strcmp(approximation, "none") != 0) ||
        (gated && gated->count != x->count) || !eval_output(call, 0, &y)) {
        return false;
    }
    for (size_t done = 0; done < y.count; done += BLOCK_ELEMENTS) {
        double block[BLOCK_ELEMENTS];
        size_t count = block_length(done, y.count);
        load_reals(x->dtype, x->elements, done, count, block);
        for (size_t i = 0; i < count; i++) {
            block[i] = activation->function(block[i], &settings);
            block[i] *= gated ? view_real(gated, done + i) : 1;
        }
        if (!output_store(&y, done, count, block)) {
            return false;
        }
    }
    return true;
}

static void infer_dropout(Inference *call)
{
    infer_same_shape(call);
    infer_shape_like(call, 1, infer_input(call, 0));
}

static bool dropout_drops(const Evaluation *call)
{
    if (call->version < 7) {
        return node_int(call->node, "is_test", 0) == 0;
    }
    const View *ratio = eval_input(call, 1);
    const View *training = eval_input(call, 2);
    if (!training || (training->count == 1 && view_int(training, 0) == 0)) {
        return false;
    }
    return !ratio || ratio->count != 1 || view_real(ratio, 0) != 0;
}

static bool evaluate_dropout(Evaluation *call)
{
    Output output;
    if (dropout_drops(call) || !eval_copy(call, &output)) {
        return false;
    }
    if (!eval_wants(call, 1)) {
        return true;
    }
    /* Before version 12 the standard does not say what the mask is outside training. */
    if (call->version < 12 || !eval_output(call, 1, &output)) {
        return false;
    }
    memset(output.elements, 1, output.count);
    return true;
}

static bool map_gated(AxisMap *map)
{
    return axes_keep(map, 0, 0) && axes_keep(map, 1, 0);
}

static bool output_is_used(const Draft *draft, size_t index)
{
    const Tensor *output = node_output(draft->node, index);
    return output && output->use_count > 0;
}

static void require_no_mask(Draft *draft)
{
    if (output_is_used(draft, 1)) {
        draft_block(draft, "", "its mask is used, and the mask's type changes in opset 10");
    } else if (draft->output_count > 1) {
        draft->output_count = 1;
        draft->changed = true;
    }
}

static void require_inference_mode(Draft *draft)
{
    if (draft_has_input(draft, 2) && !draft_lies_within(draft, 2, 0, 0)) {
        draft_block(draft, "", "Dropout has no training mode before opset 12");
    } else if (output_is_used(draft, 1)) {
        draft_block(draft, "keep_everything",
                    "outside training its mask is undefined before opset 12");
    }
    /* Outside training, neither the ratio nor the seed has an effect. */
    draft_set_input(draft, 2, (DraftInput){0});
    draft_set_input(draft, 1, (DraftInput){0});
    draft_drop(draft, "seed");
}

static const OpChange dropout_changes[] = {
    {7, .up = draft_drop_mode_hints},
    {10, require_no_mask, require_no_mask},
    {12, .down = require_inference_mode},
    {0},
};

#define ACTIVATION(rule, ...)                                                                      \
    rule, evaluate_activation, .detail = (&(const Activation){__VA_ARGS__})

static const Op ops[] = {
    {"Celu", ACTIVATION(infer_same_shape, celu, "alpha"), .traits = OP_ELEMENTWISE},
    {"Dropout", infer_dropout, evaluate_dropout, OP_SIDE_OUTPUTS, .axes = "...->...,...",
     .changes = dropout_changes},
    {"Elu", ACTIVATION(infer_same_shape, elu, "alpha"), .traits = OP_ELEMENTWISE},
    {"GeGLU", ACTIVATION(infer_gated, gelu), .traits = OP_ELEMENTWISE | OP_ONE_WAY,
     .map_axes = map_gated},
    {"Gelu", ACTIVATION(infer_same_shape, gelu), .traits = OP_ELEMENTWISE},
    {"HardSigmoid", ACTIVATION(infer_same_shape, hard_sigmoid, "alpha", "beta"),
     .traits = OP_ELEMENTWISE, .range = range_of_share},
    {"HardSwish", ACTIVATION(infer_same_shape, hard_swish), .traits = OP_ELEMENTWISE},
    {"LeakyRelu", ACTIVATION(infer_same_shape, leaky_relu, "alpha"), .traits = OP_ELEMENTWISE},
    {"Mish", ACTIVATION(infer_same_shape, mish), .traits = OP_ELEMENTWISE},
    {"Selu", ACTIVATION(infer_same_shape, selu, "alpha", "gamma"), .traits = OP_ELEMENTWISE},
    {"Shrink", ACTIVATION(infer_same_shape, shrink, "lambd", "bias"), .traits = OP_ELEMENTWISE},
    {"Sigmoid", ACTIVATION(infer_same_shape, sigmoid), .traits = OP_ELEMENTWISE,
     .range = range_of_share},
    {"Softplus", ACTIVATION(infer_same_shape, softplus), .traits = OP_ELEMENTWISE},
    {"Softsign", ACTIVATION(infer_same_shape, softsign), .traits = OP_ELEMENTWISE},
    {"SwiGLU", ACTIVATION(infer_gated, swish, "alpha"), .traits = OP_ELEMENTWISE | OP_ONE_WAY,
     .map_axes = map_gated},
    {"Swish", ACTIVATION(infer_same_shape, swish, "alpha"), .traits = OP_ELEMENTWISE},
    {"ThresholdedRelu", ACTIVATION(infer_same_shape, thresholded_relu, "alpha"),
     .traits = OP_ELEMENTWISE},
};

const OpFamily activation_family = {"", ops, COUNT_OF(ops)};
