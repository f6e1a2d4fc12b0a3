/* Poolings. */
#include "ir/node.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"
#include "ops/nn/window.h"

/* Rounds up, but drops a last window that would start in the end padding. */
static const Expr *positions_rounded_up(Inference *call, const WindowAxis *along, const Expr *size)
{
    Sym *sym = call->sym;
    const Expr *overhang = sym_sub(sym, sym_int(sym, along->pad_end + along->stride), along->span);
    const Expr *reach = sym_add(sym, sym_add_int(sym, size, along->pad_begin),
                                sym_min(sym, overhang, sym_int(sym, 0)));
    return sym_ceil_div(sym, reach, sym_int(sym, along->stride));
}

/* NULL too where the specification and onnxruntime disagree. */
static const Expr *pooled_size(Inference *call, const Window *window, int axis)
{
    const WindowAxis *along = &window->axes[axis];
    const Expr *size = infer_dim(call, 0, axis + 2);
    const Expr *positions = window_positions(call, window, axis, size);
    if (window->padding == WINDOW_SAME) {
        return along->dilation == 1 ? positions : NULL;
    }
    if (node_int(call->node, "ceil_mode", 0) != 0) {
        const Expr *rounded_up = positions_rounded_up(call, along, size);
        positions =
            window->padding == WINDOW_EXPLICIT || rounded_up == positions ? rounded_up : NULL;
    }
    if (expr_upper_bound(positions) < 1) {
        return NULL;
    }
    if (call->nonempty && expr_lower_bound(size) >= 1) {
        call->host->require_positive(call, positions);
    }
    /* Where the window may not fit, runtimes round a negative quotient in different ways. */
    return call->nonempty || along->stride == 1 || expr_lower_bound(positions) >= 1 ? positions
                                                                                    : NULL;
}

/* Gives the output its rank, batch and channels. NULL when the window is not known. */
static const Expr **start_pooling(Inference *call, Window *window)
{
    size_t axis_count = attribute_length(call, "kernel_shape");
    if (axis_count == 0 || axis_count + 2 > LIMIT_RANK ||
        !require_rank(call, 0, (int)axis_count + 2, "for this kernel_shape the input") ||
        !window_read(call, (int)axis_count, NULL, window)) {
        return NULL;
    }
    const Expr **dims = infer_shape(call, 0, (int64_t)axis_count + 2);
    if (dims) {
        dims[0] = infer_dim(call, 0, 0);
        dims[1] = infer_dim(call, 0, 1);
    }
    return dims;
}

static void infer_pool(Inference *call)
{
    Window window;
    const Expr **dims = start_pooling(call, &window);
    if (!dims) {
        return;
    }
    for (int axis = 0; axis < window.axis_count; axis++) {
        dims[axis + 2] = pooled_size(call, &window, axis);
    }
    set_dims(call, 1, (size_t)window.axis_count + 2, dims);
}

static void infer_unpool(Inference *call)
{
    Window window;
    const Expr **dims = start_pooling(call, &window);
    if (!dims) {
        return;
    }
    for (int axis = 0; axis < window.axis_count; axis++) {
        const Expr *size = infer_input(call, 2)
                               ? infer_element(call, 2, (size_t)axis + 2)
                               : window_extent(call, &window, axis, infer_dim(call, 0, axis + 2));
        dims[axis + 2] = expr_upper_bound(size) >= 0 ? size : NULL;
    }
}

static void infer_global_pool(Inference *call)
{
    const Expr **dims = infer_shape_like(call, 0, infer_input(call, 0));
    for (int axis = 2; dims && axis < infer_rank(call, 0); axis++) {
        dims[axis] = sym_int(call->sym, 1);
    }
}

static void infer_quantized_pool(Inference *call)
{
    infer_set_dtype(call, 0, infer_dtype(call, 0));
    if (node_int(call->node, "channels_last", 0) != 0) {
        return;
    }
    if (node_attribute(call->node, "kernel_shape")) {
        infer_pool(call);
    } else {
        infer_global_pool(call);
    }
}

static int64_t listed_or(Draft *draft, const char *name, size_t index, int64_t fallback)
{
    const Attribute *list = draft_attribute(draft, name);
    bool given = list && list->kind == ATTRIBUTE_INTS && index < list->count;
    return given && list->ints[index] >= 0 && list->ints[index] <= INT32_MAX ? list->ints[index]
                                                                             : fallback;
}

/*
 * Opset 22 drops a last window that would start in the padding. Runtimes always did, but onnx's
 * checker counts it in older opsets. Where rounding down gives the same sizes, that is said
 * instead.
 */
static void avoid_dropped_window(Draft *draft)
{
    const Value *input = draft_value(draft, 0);
    const Tensor *result = node_output(draft->node, 0);
    bool same = result && value_rank(input) > 2 && draft_int(draft, "ceil_mode", 0) != 0;
    bool drops = false;
    for (int axis = 2; same && axis < input->rank; axis++) {
        size_t i = (size_t)axis - 2;
        int64_t size = value_static_dim(input, axis);
        int64_t stride = listed_or(draft, "strides", i, 1);
        int64_t slack =
            listed_or(draft, "pads", i, 0) +
            listed_or(draft, "pads", i + (size_t)input->rank - 2, 0) -
            (listed_or(draft, "kernel_shape", i, 1) - 1) * listed_or(draft, "dilations", i, 1) - 1;
        same = size >= 0 && size <= INT32_MAX && stride > 0 && size + slack >= 0 &&
               (size + slack) / stride + 1 == value_static_dim(&result->value, axis);
        drops |= same && (size + slack) % stride != 0;
    }
    if (same && drops) {
        draft_drop(draft, "ceil_mode");
    }
}

static const OpChange pool_changes[] = {{22, .down = avoid_dropped_window}, {0}};

static const Op ops[] = {
    {"AveragePool", infer_pool, .axes = "nc*->nc*", .changes = pool_changes},
    {"GlobalAveragePool", infer_global_pool, .axes = "nc*->nc*"},
    {"GlobalLpPool", infer_global_pool, .axes = "nc*->nc*"},
    {"GlobalMaxPool", infer_global_pool, .traits = OP_SELECTS, .axes = "nc*->nc*"},
    {"LpPool", infer_pool, .axes = "nc*->nc*", .changes = pool_changes},
    {"MaxPool", infer_pool, .traits = OP_SELECTS | OP_SIDE_OUTPUTS, .axes = "nc*->nc*",
     .changes = pool_changes},
    {"MaxUnpool", infer_unpool, .fails_on = 1U << 1},
};

static const Op microsoft_ops[] = {
    {"QLinearAveragePool", infer_quantized_pool, .axes = "n*->n*"},
    {"QLinearGlobalAveragePool", infer_quantized_pool, .axes = "n*->n*"},
};

const OpFamily pooling_family = {"", ops, COUNT_OF(ops)};
const OpFamily microsoft_pooling_family = {"com.microsoft", microsoft_ops, COUNT_OF(microsoft_ops)};
