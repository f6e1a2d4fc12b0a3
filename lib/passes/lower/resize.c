/* Resize as weighted gathers, one axis at a time. */
#include "ops/nn/resize.h"
#include "passes/lower/internal.h"

typedef struct ResizedAxis {
    int axis;
    int64_t from;
    int64_t to;
    double scale; /* 0 when the node gives sizes. */
} ResizedAxis;

static Tensor *apply_taps(Edit *edit, Tensor *x, ResizedAxis resized, const ResizeTaps *taps)
{
    Context *context = &edit_model(edit)->context;
    int64_t dims[LIMIT_RANK] = {resized.to, taps->width};
    int index_rank = taps->width == 1 ? 1 : 2;
    Data *indices = data_from_ints(context, ONNXSURG_INT64, index_rank, dims, taps->inputs);
    Tensor *gathered = edit_gather(edit, x, edit_constant_owned(edit, indices), resized.axis);
    if (taps->width == 1) {
        return gathered;
    }
    int rank = x->value.rank - resized.axis + 1;
    for (int i = 2; i < rank; i++) {
        dims[i] = 1;
    }
    Data *weights = data_from_reals(context, x->value.dtype, rank, dims, taps->weights);
    Tensor *weighted = edit_binary(edit, "Mul", gathered, edit_constant_owned(edit, weights));
    return emit_reduction(edit, "ReduceSum", weighted, (int64_t[]){resized.axis + 1}, 1);
}

static Tensor *resize_one_axis(Edit *edit, const Node *node, Tensor *x, ResizedAxis resized)
{
    if (resized.from <= 0 || resized.to <= 0 || resized.from > LIMIT_LOWERED_AXIS ||
        resized.to > LIMIT_LOWERED_AXIS) {
        return NULL;
    }
    Arena arena = {.context = &edit_model(edit)->context};
    ResizeTaps taps;
    bool found = resize_taps(node, resized.from, resized.to, (float)resized.scale, &arena, &taps);
    Tensor *result = found ? apply_taps(edit, x, resized, &taps) : NULL;
    arena_free(&arena);
    return result;
}

static bool is_separable(const Node *node)
{
    const Value *input = &node_input(node, 0)->value;
    bool nearest = strcmp(node_string(node, "mode", ""), "nearest") == 0;
    const char *mapping = node_string(node, "coordinate_transformation_mode", "");
    return (nearest || dtype_is_float(input->dtype)) && input->has_shape &&
           input->rank < LIMIT_RANK - 1 && strcmp(mapping, "tf_crop_and_resize") != 0 &&
           strcmp(node_string(node, "keep_aspect_ratio_policy", "stretch"), "stretch") == 0;
}

void resize_with_gathers(Edit *edit, Node *node)
{
    Tensor *x = node_input(node, 0);
    const Value *input = &x->value;
    const Value *output = &node->outputs[0]->value;
    int axes[LIMIT_RANK];
    int count = is_separable(node) ? resize_axes(node, input->rank, axes) : -1;
    View scales = {0};
    bool by_scales = tensor_view(node_input(node, 2), &scales) && scales.count == (size_t)count;
    if (count < 0 || (!by_scales && !node_input(node, 3))) {
        return;
    }
    for (int i = 0; x && i < count; i++) {
        ResizedAxis resized = {axes[i], value_static_dim(input, axes[i]),
                               value_static_dim(output, axes[i]),
                               by_scales ? view_real(&scales, (size_t)i) : 0};
        bool same = by_scales ? resized.scale == 1
                              : value_dim(input, axes[i]) == value_dim(output, axes[i]);
        x = same ? x : resize_one_axis(edit, node, x, resized);
    }
    edit_replace(edit, node->outputs[0], x);
}
