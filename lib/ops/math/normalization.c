/* The normalisations. */
#include <float.h>
#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/dtype_attribute.h"
#include "ops/families.h"
#include "ops/math/reals.h"

typedef struct Moments {
    Reals mean;
    Reals variance;
} Moments;

/* The mean of what `add` adds up, over the axes where `kept` is 1. */
static bool average(Evaluation *call, Reals x, RealOperation add, const int64_t *kept, Reals *mean)
{
    if (!reals_new(call, x.rank, kept, 0, mean) || (x.count == 0 && mean->count > 0)) {
        return false;
    }
    reals_accumulate(*mean, add, x);
    for (size_t i = 0; i < mean->count; i++) {
        mean->values[i] /= (double)x.count / (double)mean->count;
    }
    return true;
}

/* Subtracts the mean from `x`. */
static bool center(Evaluation *call, Reals x, const int64_t *kept, Moments *moments)
{
    return average(call, x, real_add, kept, &moments->mean) &&
           reals_apply(x, real_subtract, moments->mean) &&
           average(call, x, real_add_square, kept, &moments->variance);
}

/* Divides `x` by the standard deviation, and leaves its inverse in place of the variance. */
static bool standardize(const Evaluation *call, Reals x, Reals variance)
{
    double epsilon = node_float(call->node, "epsilon", 1e-5F);
    for (size_t i = 0; i < variance.count; i++) {
        variance.values[i] = 1 / sqrt(variance.values[i] + epsilon);
    }
    return reals_apply(x, real_multiply, variance);
}

/* Multiplies by input 1 and adds input 2, if given. `dims` reshapes both, unless it is NULL. */
static bool scale_and_shift(Evaluation *call, Reals x, int rank, const int64_t *dims)
{
    for (size_t index = 1; index <= 2 && eval_input(call, index); index++) {
        Reals operand;
        if (!reals_of_input(call, index, &operand) ||
            !reals_apply(x, index == 1 ? real_multiply : real_add,
                         dims ? reals_reshaped(operand, rank, dims) : operand)) {
            return false;
        }
    }
    return true;
}

static void infer_layer_norm(Inference *call)
{
    int rank = infer_rank(call, 0);
    int axis;
    infer_same_shape(call);
    bool has_axis = infer_axis(call, node_int(call->node, "axis", -1), rank, &axis);
    for (size_t output = 1; output < call->output_count; output++) {
        infer_set_dtype(call, output, node_dtype(call->node, "stash_type", ONNXSURG_FLOAT));
        const Expr **dims = has_axis ? infer_shape_like(call, output, infer_input(call, 0)) : NULL;
        for (int i = dims ? axis : rank; i < rank; i++) {
            dims[i] = sym_int(call->sym, 1);
        }
    }
}

/* The shape with 1 for the axes from the node's `axis` on. */
static bool leading_shape(const Evaluation *call, Reals x, int64_t *kept)
{
    int axis;
    if (!normalize_axis(node_int(call->node, "axis", -1), x.rank, &axis)) {
        return false;
    }
    for (int i = 0; i < x.rank; i++) {
        kept[i] = i < axis ? x.dims[i] : 1;
    }
    return true;
}

static bool evaluate_layer_norm(Evaluation *call)
{
    int64_t kept[LIMIT_RANK];
    Reals x;
    Moments moments;
    return reals_of_input(call, 0, &x) && leading_shape(call, x, kept) &&
           center(call, x, kept, &moments) && standardize(call, x, moments.variance) &&
           scale_and_shift(call, x, 0, NULL) && reals_emit(call, 0, x) &&
           reals_emit(call, 1, moments.mean) && reals_emit(call, 2, moments.variance);
}

static bool evaluate_rms_norm(Evaluation *call)
{
    int64_t kept[LIMIT_RANK];
    Reals x;
    Reals mean_square;
    return reals_of_input(call, 0, &x) && leading_shape(call, x, kept) &&
           average(call, x, real_add_square, kept, &mean_square) &&
           standardize(call, x, mean_square) && scale_and_shift(call, x, 0, NULL) &&
           reals_emit(call, 0, x);
}

/* The result has the input's shape, and its channels are as many as the scales. */
static void infer_channel_norm(Inference *call)
{
    const Expr **dims = infer_shape_like(call, 0, infer_input(call, 0));
    bool per_group = node_is(call->node, "GroupNormalization") && call->version < 21;
    if (dims && infer_rank(call, 0) >= 2 && infer_rank(call, 1) == 1 && !per_group) {
        dims[1] = infer_equal(call, dims[1], infer_dim(call, 1, 0),
                              "the input's channels and the scale's size");
    }
    for (size_t output = 1; output < call->output_count; output++) {
        infer_shape_like(call, output, infer_input(call, 3));
    }
}

/* Input 0 as [batch, groups, channels of a group, the rest]. */
static bool read_grouped(Evaluation *call, int64_t groups, int64_t *dims, Reals *x)
{
    const View *view = eval_input(call, 0);
    if (view->rank < 2 || view->count == 0 || groups < 1 || view->dims[1] % groups != 0 ||
        !reals_of_input(call, 0, x)) {
        return false;
    }
    dims[0] = view->dims[0];
    dims[1] = groups;
    dims[2] = view->dims[1] / groups;
    dims[3] = (int64_t)lanes_of(view, 1, 2).inner;
    *x = reals_reshaped(*x, 4, dims);
    return true;
}

static int64_t channel_count(const Evaluation *call)
{
    const View *x = eval_input(call, 0);
    return x->rank >= 2 ? x->dims[1] : 0;
}

/* InstanceNormalization is the case of one channel a group. */
static bool evaluate_group_norm(Evaluation *call)
{
    int64_t dims[4];
    Reals x;
    Moments moments;
    if (!read_grouped(call, node_int(call->node, "num_groups", channel_count(call)), dims, &x)) {
        return false;
    }
    int64_t kept[] = {dims[0], dims[1], 1, 1};
    int64_t scales[] = {dims[1], call->version < 21 ? 1 : dims[2], 1};
    return center(call, x, kept, &moments) && standardize(call, x, moments.variance) &&
           scale_and_shift(call, x, 3, scales) && reals_emit(call, 0, x);
}

static bool emit_running(Evaluation *call, size_t output, Reals running, Reals current)
{
    double momentum = node_float(call->node, "momentum", 0.9F);
    if (running.count != current.count) {
        return false;
    }
    for (size_t i = 0; i < running.count; i++) {
        running.values[i] = running.values[i] * momentum + current.values[i] * (1 - momentum);
    }
    return reals_emit(call, output, running);
}

static bool evaluate_batch_norm(Evaluation *call)
{
    int64_t dims[4];
    Reals x;
    Moments given;
    bool old_training = call->version < 14 && call->output_count > 1;
    if ((call->version < 7 && (old_training || !node_int(call->node, "is_test", 0))) ||
        !node_int(call->node, "spatial", 1) || !read_grouped(call, channel_count(call), dims, &x) ||
        !reals_of_input(call, 3, &given.mean) || !reals_of_input(call, 4, &given.variance)) {
        return false;
    }
    int64_t kept[] = {1, dims[1], 1, 1};
    Moments used = {reals_reshaped(given.mean, 4, kept), reals_reshaped(given.variance, 4, kept)};
    if (old_training) {
        /* Runtimes disagree on the statistics that this form gives, so those stay unknown. */
        if (!eval_wants(call, 1) || !center(call, x, kept, &used)) {
            return false;
        }
    } else if (node_int(call->node, "training_mode", 0)) {
        if (!center(call, x, kept, &used) || !emit_running(call, 1, given.mean, used.mean) ||
            !emit_running(call, 2, given.variance, used.variance)) {
            return false;
        }
    } else if (call->output_count > 1 || !reals_apply(x, real_subtract, used.mean)) {
        return false;
    }
    return standardize(call, x, used.variance) && scale_and_shift(call, x, 4, kept) &&
           reals_emit(call, 0, x);
}

static bool evaluate_mean_variance_norm(Evaluation *call)
{
    const int64_t *axes = NULL;
    size_t axis_count = 0;
    int64_t kept[LIMIT_RANK];
    Reals x;
    Moments moments;
    if (!node_ints(call->node, "axes", &axes, &axis_count) || !reals_of_input(call, 0, &x)) {
        return false;
    }
    for (int axis = 0; axis < x.rank; axis++) {
        kept[axis] = axis_count == 0 ? 1 : x.dims[axis];
    }
    for (size_t i = 0; i < axis_count; i++) {
        int axis;
        if (!normalize_axis(axes[i], x.rank, &axis)) {
            return false;
        }
        kept[axis] = 1;
    }
    if (!center(call, x, kept, &moments)) {
        return false;
    }
    double epsilon = node_float(call->node, "epsilon", 1e-9F);
    for (size_t i = 0; i < moments.variance.count; i++) {
        /* onnxruntime leaves the epsilon out, and so gets NaN here. */
        if (moments.variance.values[i] == 0 && call->version < 29) {
            return false;
        }
        moments.variance.values[i] = sqrt(moments.variance.values[i]) + epsilon;
    }
    return reals_apply(x, real_divide, moments.variance) && reals_emit(call, 0, x);
}

static double divide_or_zero(double x, double norm)
{
    return norm == 0 ? 0 : x / norm;
}

static bool evaluate_lp_norm(Evaluation *call)
{
    int64_t p = node_int(call->node, "p", 2);
    int64_t kept[LIMIT_RANK];
    int axis;
    Reals x;
    Reals norms;
    if ((p != 1 && p != 2) || !reals_of_input(call, 0, &x) ||
        !normalize_axis(node_int(call->node, "axis", -1), x.rank, &axis)) {
        return false;
    }
    memcpy(kept, x.dims, (size_t)x.rank * sizeof *kept);
    kept[axis] = 1;
    if (!reals_new(call, x.rank, kept, 0, &norms)) {
        return false;
    }
    reals_accumulate(norms, p == 1 ? real_add_magnitude : real_add_square, x);
    for (size_t i = 0; p == 2 && i < norms.count; i++) {
        norms.values[i] = sqrt(norms.values[i]);
    }
    return reals_apply(x, divide_or_zero, norms) && reals_emit(call, 0, x);
}

/* The squares of the `size` channels around one; an even window reaches further up. */
static double window_squares(const double *lane, Lanes lanes, size_t channel, size_t size)
{
    size_t below = (size - 1) / 2;
    size_t first = channel > below ? channel - below : 0;
    double sum = 0;
    for (size_t i = first; i < lanes.length && i <= channel + size / 2; i++) {
        sum = real_add_square(sum, lane[i * lanes.inner]);
    }
    return sum;
}

static bool evaluate_local_response_norm(Evaluation *call)
{
    const View *view = eval_input(call, 0);
    int64_t size = node_int(call->node, "size", 0);
    Reals x;
    Reals y;
    if (view->rank < 2 || size < 1 || !work_is_affordable((double)view->count, (double)size) ||
        !reals_of_input(call, 0, &x) || !reals_new(call, x.rank, x.dims, 0, &y)) {
        return false;
    }
    double weight = node_float(call->node, "alpha", 1e-4F) / (double)size;
    double beta = node_float(call->node, "beta", 0.75F);
    double bias = node_float(call->node, "bias", 1);
    Lanes lanes = lanes_of(view, 1, 2);
    for (size_t lane = 0; lane < lanes_count(lanes); lane++) {
        size_t start = lanes_start(lanes, lane);
        for (size_t channel = 0; channel < lanes.length; channel++) {
            double squares = window_squares(x.values + start, lanes, channel, (size_t)size);
            /* onnxruntime keeps a running sum, so there an overflow spoils all later channels. */
            if (isnan(squares) || squares > FLT_MAX) {
                return false;
            }
            size_t place = start + channel * lanes.inner;
            y.values[place] = x.values[place] / pow(bias + weight * squares, beta);
        }
    }
    return reals_emit(call, 0, y);
}

/* In training, the statistics run over all axes but the channels. */
static bool map_batch_norm(AxisMap *map)
{
    bool trains = node_output(map->node, 1) || node_int(map->node, "training_mode", 0) != 0;
    return axes_by_formula(map, trains ? "_c*,c,c,c,c->_c*,c,c,c,c" : "nc...,c,c,c,c->nc...");
}

static bool map_layer_norm(AxisMap *map)
{
    map->inputs[0].any_rank = node_int(map->node, "axis", 0) < 0;
    return map_from_axis(map) && axes_broadcast(map, 1) && axes_broadcast(map, 2);
}

static void require_one_output(Draft *draft)
{
    for (size_t i = 1; i < draft->output_count; i++) {
        if (node_output(draft->node, i)) {
            draft_block(draft, "", "it is in training mode, whose outputs change in opset 14");
        }
    }
    draft->changed |= draft->output_count > 1;
    draft->output_count = 1;
}

static void block_guarded_division(Draft *draft)
{
    draft_block(draft, NULL, "runtimes leave out its epsilon before opset 29");
}

/* Opset 21 wants the scale and the bias for each channel, not for each group. */
static void repeat_for_channels(Draft *draft)
{
    int64_t groups = draft_int(draft, "num_groups", 0);
    int64_t channels = value_static_dim(draft_value(draft, 0), 1);
    for (size_t input = 1; input <= 2 && groups != channels; input++) {
        const Data *given = draft_data(draft, input);
        const char *values = given ? data_elements(draft->context, given) : NULL;
        if (!values || groups <= 0 || channels <= 0 || channels > LIMIT_CONVERTED_CHANNELS ||
            channels % groups != 0 || given->count != (size_t)groups ||
            !dtype_is_float(given->dtype)) {
            draft_block(
                draft, NULL,
                "its scale and bias are for each group, but for each channel from opset 21");
            return;
        }
        Data *repeated = data_new(draft->context, given->dtype, 1, &channels);
        size_t size = dtype_size(given->dtype);
        for (size_t i = 0; repeated && i < (size_t)channels; i++) {
            memcpy((char *)data_fill_pointer(repeated) + i * size,
                   values + i / (size_t)(channels / groups) * size, size);
        }
        draft_set_constant(draft, input, repeated);
    }
}

static void block_group_norm(Draft *draft)
{
    draft_block(draft, NULL, "GroupNormalization is missing or deprecated before opset 21");
}

static const OpChange batch_normalization_changes[] = {
    {7, .up = draft_drop_mode_hints}, {14, require_one_output, require_one_output}, {0}};

static const OpChange group_normalization_changes[] = {{21, repeat_for_channels, block_group_norm},
                                                       {0}};

static const OpChange mean_variance_normalization_changes[] = {{29, .down = block_guarded_division},
                                                               {0}};

static const Op ops[] = {
    {"BatchNormalization", infer_channel_norm, evaluate_batch_norm, .map_axes = map_batch_norm,
     .changes = batch_normalization_changes},
    {"GroupNormalization", infer_channel_norm, evaluate_group_norm, OP_NORMALIZES, .axes = "n*->n*",
     .changes = group_normalization_changes},
    {"InstanceNormalization", infer_channel_norm, evaluate_group_norm, OP_NORMALIZES,
     .axes = "nc*,c,c->nc*"},
    {"LRN", infer_same_shape, evaluate_local_response_norm, .axes = "n_...->n_..."},
    {"LayerNormalization", infer_layer_norm, evaluate_layer_norm, OP_SIDE_OUTPUTS | OP_NORMALIZES,
     .map_axes = map_layer_norm},
    {"LpNormalization", infer_same_shape, evaluate_lp_norm, OP_NORMALIZES,
     .map_axes = map_along_axis},
    {"MeanVarianceNormalization", infer_same_shape, evaluate_mean_variance_norm,
     OP_NEEDS_FLOAT32 | OP_NORMALIZES, .map_axes = map_along_axes,
     .changes = mean_variance_normalization_changes},
    {"RMSNormalization", infer_layer_norm, evaluate_rms_norm, OP_NORMALIZES,
     .map_axes = map_layer_norm},
};

const OpFamily normalization_family = {"", ops, COUNT_OF(ops)};
