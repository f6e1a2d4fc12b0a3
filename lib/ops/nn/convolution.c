/* Convolutions. */
#include "ops/cost.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"
#include "ops/nn/window.h"

/* A row's variant is the place of the weights among the inputs. */
static size_t weights_index(const Inference *call)
{
    return (size_t)call->op->variant;
}

/* Gives the output its rank and batch size. NULL when the window is not known. */
static const Expr **start_convolution(Inference *call, Window *window)
{
    const Value *weights = infer_input(call, weights_index(call));
    int rank = infer_rank(call, 0) >= 0 ? infer_rank(call, 0) : value_rank(weights);
    size_t kernel_rank = attribute_length(call, "kernel_shape");
    if (rank < 0 && kernel_rank > 0 && kernel_rank + 2 <= LIMIT_RANK) {
        rank = (int)kernel_rank + 2;
    }
    if (rank < 0) {
        return NULL;
    }
    if (rank < 3 || (value_rank(weights) >= 0 && value_rank(weights) != rank)) {
        infer_contradiction(call, "the input %s and the weights %s need the same rank, at least 3",
                            infer_value_text(call, infer_input(call, 0)),
                            infer_value_text(call, weights));
        return NULL;
    }
    const Expr *const *kernel = value_rank(weights) == rank ? weights->dims + 2 : NULL;
    const Expr **dims =
        window_read(call, rank - 2, kernel, window) ? infer_shape(call, 0, rank) : NULL;
    if (dims) {
        dims[0] = infer_dim(call, 0, 0);
    }
    return dims;
}

static const Expr *times_groups(Inference *call, const Expr *channels)
{
    return sym_mul(call->sym, channels, attribute_size(call, "group"));
}

static void infer_conv(Inference *call)
{
    Window window;
    const Expr **dims = start_convolution(call, &window);
    if (!dims) {
        return;
    }
    size_t weights = weights_index(call);
    infer_equal(call, infer_dim(call, 0, 1), times_groups(call, infer_dim(call, weights, 1)),
                "the channels of the input and of the weights");
    dims[1] = infer_dim(call, weights, 0);
    for (int axis = 0; axis < window.axis_count; axis++) {
        const Expr *size = infer_dim(call, 0, axis + 2);
        const Expr *positions = window_positions(call, &window, axis, size);
        if (expr_upper_bound(positions) < 1 && expr_lower_bound(size) >= 1) {
            infer_contradiction(call, "the kernel spans %s, but axis %d of the input has only %s",
                                infer_expr_text(call, window.axes[axis].span), axis + 2,
                                infer_expr_text(call, size));
        } else if (expr_upper_bound(positions) >= 0) {
            /* onnxruntime and TensorRT refuse a convolution whose kernel fits nowhere. */
            if (!call->nonempty || expr_lower_bound(size) >= 1) {
                call->host->require_positive(call, positions);
            }
            dims[axis + 2] = positions;
        }
    }
}

static const Expr *transposed_size(Inference *call, const Window *window, int axis)
{
    const Expr *size = infer_dim(call, 0, axis + 2);
    const Expr *extent = window_extent(call, window, axis, size);
    Ints extra = infer_ints(call, "output_padding");
    if (extra.state == OPERAND_KNOWN && extra.count > 0) {
        bool fits = extra.count == (size_t)window->axis_count;
        extent = fits ? sym_add_int(call->sym, extent, extra.values[axis]) : NULL;
    }
    if (window->padding != WINDOW_SAME) {
        return expr_upper_bound(extent) >= 0 ? extent : NULL;
    }
    /* Where that would take negative pads, onnxruntime departs from the specification. */
    const Expr *scaled = sym_mul_int(call->sym, size, window->axes[axis].stride);
    return sym_less_equal(call->sym, scaled, extent) == TRUTH_YES ? scaled : NULL;
}

static void infer_conv_transpose(Inference *call)
{
    Window window;
    const Expr **dims = start_convolution(call, &window);
    if (!dims) {
        return;
    }
    infer_equal(call, infer_dim(call, 0, 1), infer_dim(call, 1, 0),
                "the channels of the input and of the weights");
    dims[1] = times_groups(call, infer_dim(call, 1, 1));

    /* Some exporters list the batch and the channels in output_shape too. */
    Ints stated = infer_ints(call, "output_shape");
    size_t axis_count = (size_t)window.axis_count;
    for (size_t axis = 0; axis < axis_count; axis++) {
        if (stated.state != OPERAND_KNOWN || stated.count == 0) {
            dims[axis + 2] = transposed_size(call, &window, (int)axis);
        } else if (stated.count >= axis_count) {
            int64_t size = stated.values[stated.count - axis_count + axis];
            dims[axis + 2] = size >= 0 ? sym_int(call->sym, size) : NULL;
        }
    }
}

static void infer_causal_conv(Inference *call)
{
    infer_same_shape(call);
    const Expr *taps = sym_add_int(call->sym, infer_dim(call, 1, 2), -1);
    const Expr *history = sym_mul_int(call->sym, taps, node_int(call->node, "dilation", 1));
    const Expr *state[] = {infer_dim(call, 0, 0), infer_dim(call, 0, 1),
                           expr_upper_bound(history) >= 0 ? history : NULL};
    set_dims(call, 1, COUNT_OF(state), state);
}

static void infer_col2im(Inference *call)
{
    int64_t axis_count = value_static_dim(infer_input(call, 1), 0);
    if (axis_count < 0) {
        axis_count = value_static_dim(infer_input(call, 2), 0);
    }
    bool known = axis_count >= 0 && axis_count <= LIMIT_RANK;
    const Expr **dims = known ? infer_shape(call, 0, axis_count + 2) : NULL;
    if (!dims) {
        return;
    }
    const Expr *block = sym_int(call->sym, 1);
    for (size_t axis = 0; axis < (size_t)axis_count; axis++) {
        block = sym_mul(call->sym, block, infer_element(call, 2, axis));
        dims[axis + 2] = infer_element(call, 1, axis);
    }
    dims[0] = infer_dim(call, 0, 0);
    dims[1] = sym_floor_div(call->sym, infer_dim(call, 0, 1), block);
}

static double cost_of_conv(const Cost *call)
{
    return cost_results(call) * cost_count(call, (size_t)call->op->variant, 1);
}

static double cost_of_conv_transpose(const Cost *call)
{
    return cost_count(call, 0, 0) * cost_count(call, 1, 1);
}

static void infer_fused_conv(Inference *call)
{
    infer_set_dtype(call, 0, infer_dtype(call, 0));
    infer_conv(call);
}

static const Op ops[] = {
    {"CausalConvWithState", infer_causal_conv},
    {"Col2Im", infer_col2im, .axes = "n*->n*"},
    {"Conv", infer_conv, .traits = OP_BILINEAR, .axes = "n*->n*", .cost = cost_of_conv,
     .variant = 1},
    {"ConvInteger", infer_conv, .traits = OP_SUMS_LEVELS, .axes = "n*->n*", .cost = cost_of_conv,
     .variant = 1},
    {"ConvTranspose", infer_conv_transpose, .traits = OP_BILINEAR, .axes = "n*->n*",
     .cost = cost_of_conv_transpose, .variant = 1},
    {"DeformConv", infer_conv, .axes = "n*,*,n*,*,n*->n*", .cost = cost_of_conv, .variant = 1},
    {"QLinearConv", infer_conv, .traits = OP_QUANTIZES, .axes = "n*->n*", .cost = cost_of_conv,
     .variant = 3},
};

const OpFamily convolution_family = {"", ops, COUNT_OF(ops)};

static const Op microsoft_ops[] = {
    {"FusedConv", infer_fused_conv, .axes = "n*,*,*,n*->n*", .cost = cost_of_conv, .variant = 1},
};

const OpFamily microsoft_convolution_family = {"com.microsoft", microsoft_ops,
                                               COUNT_OF(microsoft_ops)};
