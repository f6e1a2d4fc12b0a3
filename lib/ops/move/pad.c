/* Pad and CenterCropPad. */
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/move/operands.h"
#include "ops/operands.h"

typedef enum PadMode {
    PAD_CONSTANT,
    PAD_REFLECT,
    PAD_EDGE,
    PAD_WRAP,
    PAD_UNKNOWN
} PadMode;

typedef struct Padding {
    PadMode mode;
    const void *value;
    int64_t before[LIMIT_RANK]; /* Negative amounts crop. */
} Padding;

/*
 * Starts the output from the input's shape, for an op with `per_axis` entries of `list` for each of
 * its `axes`. The sizes of those axes are left to the caller. Returns their number, or -1.
 */
static int start_shape(Inference *call, Sizes list, size_t per_axis, int *axes, const Expr ***dims)
{
    int rank = infer_rank(call, 0);
    *dims = rank < 0 ? NULL : infer_shape(call, 0, rank);
    int count = *dims ? infer_axes(call, infer_ints(call, "axes"), rank, (size_t)rank, axes) : -1;
    if (count < 0) {
        return -1;
    }
    if (list.state == OPERAND_KNOWN && list.count != per_axis * (size_t)count) {
        infer_contradiction(call, "%zu sizes are given for %d axes, which need %zu", list.count,
                            count, per_axis * (size_t)count);
        return -1;
    }
    for (int i = 0; i < rank; i++) {
        (*dims)[i] = infer_dim(call, 0, i);
    }
    for (int i = 0; i < count; i++) {
        (*dims)[axes[i]] = NULL;
    }
    return list.state == OPERAND_KNOWN ? count : -1;
}

static const char *pads_name(int version)
{
    return version == 1 ? "paddings" : "pads";
}

static void infer_pad(Inference *call)
{
    Sizes pads = infer_sizes(call, pads_name(call->version));
    const Expr **dims = NULL;
    int axes[LIMIT_RANK];
    int count = start_shape(call, pads, 2, axes, &dims);
    for (int i = 0; i < count; i++) {
        const Expr *growth = sym_add(call->sym, pads.values[i], pads.values[count + i]);
        const Expr *size = sym_add(call->sym, infer_dim(call, 0, axes[i]), growth);
        dims[axes[i]] = infer_requested_size(call, size);
    }
}

static void infer_center_crop_pad(Inference *call)
{
    Sizes target = infer_input_sizes(call, 1);
    const Expr **dims = NULL;
    int axes[LIMIT_RANK];
    int count = start_shape(call, target, 1, axes, &dims);
    for (int i = 0; i < count; i++) {
        dims[axes[i]] = infer_requested_size(call, target.values[i]);
    }
}

/* Where `index`, which may lie outside [0, size), reads from. -1 means the constant. */
static int64_t source_index(PadMode mode, int64_t index, int64_t size)
{
    if (index >= 0 && index < size) {
        return index;
    }
    if (mode == PAD_CONSTANT) {
        return -1;
    }
    if (mode == PAD_EDGE || size == 1) {
        return index < 0 ? 0 : size - 1;
    }
    int64_t period = mode == PAD_WRAP ? size : 2 * (size - 1);
    int64_t phase = (index % period + period) % period;
    return phase < size ? phase : period - phase;
}

static void pad_row(const Padding *padding, const View *input, size_t from, const Output *output,
                    size_t to)
{
    int last = input->rank - 1;
    int64_t size = input->dims[last];
    int64_t width = output->dims[last];
    for (int64_t i = 0; i < width;) {
        int64_t wanted = i - padding->before[last];
        int64_t index = source_index(padding->mode, wanted, size);
        int64_t run = 1;
        if (index < 0) {
            char *place = (char *)output->elements + (to + (size_t)i) * output->item_size;
            memcpy(place, padding->value, output->item_size);
        } else {
            if (index == wanted) {
                run = size - index < width - i ? size - index : width - i;
            }
            copy_items(output, to + (size_t)i, input, from + (size_t)index, (size_t)run);
        }
        i += run;
    }
}

static bool pad(const Padding *padding, const View *input, const Output *output)
{
    if (output->count == 0) {
        return true;
    }
    if (input->count == 0) {
        fill_items(output->elements, output->count, padding->value, output->item_size);
        return padding->mode == PAD_CONSTANT;
    }
    if (input->rank == 0) {
        copy_items(output, 0, input, 0, 1);
        return true;
    }
    int last = input->rank - 1;
    size_t width = (size_t)output->dims[last];
    int64_t position[LIMIT_RANK] = {0};
    for (size_t to = 0; to < output->count; to += width) {
        int64_t row = 0;
        for (int i = 0; i < last && row >= 0; i++) {
            int64_t wanted = position[i] - padding->before[i];
            int64_t index = source_index(padding->mode, wanted, input->dims[i]);
            row = index < 0 ? -1 : row * input->dims[i] + index;
        }
        if (row < 0) {
            fill_items((char *)output->elements + to * output->item_size, width, padding->value,
                       output->item_size);
        } else {
            pad_row(padding, input, (size_t)(row * input->dims[last]), output, to);
        }
        position_next(position, output->dims, last);
    }
    return true;
}

static const char *const MODE_NAMES[] = {"constant", "reflect", "edge", "wrap"};

static const void *pad_value(Evaluation *call, const Output *output)
{
    const View *given = eval_input(call, 2);
    if (given && given->count > 0) {
        return given->count == 1 && given->dtype == output->dtype ? given->elements : NULL;
    }
    void *value = eval_scratch(call, 1, output->item_size);
    if (value && call->version < 11 && !call->symbolic) {
        element_set_real(output->dtype, value, 0, node_float(call->node, "value", 0));
    }
    return value;
}

static bool evaluate_pad(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    Ints pads = eval_ints(call, pads_name(call->version));
    int axes[LIMIT_RANK];
    int count = checked_axes(eval_ints(call, "axes"), input->rank, (size_t)input->rank, axes);
    Output output;
    if (count < 0 || pads.count != 2 * (size_t)count || !eval_output(call, 0, &output)) {
        return false;
    }
    size_t mode = node_choice(call->node, "mode", "constant", MODE_NAMES, PAD_UNKNOWN);
    Padding padding = {(PadMode)mode, pad_value(call, &output)};
    for (size_t i = 0; i < pads.count; i++) {
        /* Runtimes differ on whether the border is taken before or after a crop. */
        bool crops = pads.values[i] < 0;
        if (crops &&
            (padding.mode != PAD_CONSTANT || pads.values[i] < -input->dims[axes[i % count]])) {
            return false;
        }
    }
    for (int i = 0; i < count; i++) {
        padding.before[axes[i]] = pads.values[i];
    }
    return padding.mode != PAD_UNKNOWN && padding.value && pad(&padding, input, &output);
}

static bool evaluate_center_crop_pad(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    Output output;
    if (!eval_output(call, 0, &output)) {
        return false;
    }
    Padding padding = {PAD_CONSTANT, eval_scratch(call, 1, output.item_size)};
    for (int i = 0; i < input->rank; i++) {
        padding.before[i] = (output.dims[i] - input->dims[i]) / 2;
    }
    return padding.value && pad(&padding, input, &output);
}

static bool map_pad(AxisMap *map)
{
    const Node *node = map->node;
    int64_t length = node_operand_length(node, "pads");
    uint64_t mixed = 0;
    for (int axis = 0; axis < map->inputs[0].rank; axis++) {
        int entry = axes_entry(node, axis);
        bool kept = entry == -1 || (node_operand_entry_is(node, "pads", entry, 0) &&
                                    node_operand_entry_is(node, "pads", length / 2 + entry, 0));
        mixed |= (uint64_t)!kept << axis;
    }
    return axes_keep(map, 0, mixed);
}

static void block_wrap(Draft *draft)
{
    draft_block_value(draft, "mode", "wrap", NULL);
}

static const OpChange pad_changes[] = {{19, .down = block_wrap}, {0}};

static const Op ops[] = {
    {"CenterCropPad", infer_center_crop_pad, evaluate_center_crop_pad, OP_FILLS, .moves = 1,
     .map_axes = map_along_axes},
    {"Pad", infer_pad, evaluate_pad, OP_FILLS, .moves = 1U << 0 | 1U << 2, .map_axes = map_pad,
     .changes = pad_changes},
};

const OpFamily pad_family = {"", ops, COUNT_OF(ops)};
