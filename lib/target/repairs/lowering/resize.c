/*
 * Resize as gathers. It is linear and takes one axis at a time, so the library's own kernel, run
 * on an identity matrix, shows which inputs make each output, and with what weights.
 */
#include "ops/nn/resize.h"
#include "passes/fold/fold.h"
#include "target/repairs/lowering/lowering.h"

typedef struct ResizedAxis {
    int axis;
    int64_t from;
    int64_t to;
    double scale; /* 0 when the node gives sizes. */
} ResizedAxis;

/* For each output, `width` inputs and their weights. */
typedef struct Taps {
    int64_t width;
    int64_t *indices;
    double *weights;
} Taps;

static Tensor *identity_matrix(Edit *edit, int64_t size)
{
    Data *data = data_new(&edit_model(edit)->context, ONNXSURG_FLOAT, 2, (int64_t[]){size, size});
    float *elements = data ? data_fill_pointer(data) : NULL;
    for (int64_t i = 0; elements && i < size * size; i++) {
        elements[i] = i % (size + 1) == 0 ? 1 : 0;
    }
    return edit_constant_owned(edit, data);
}

/* The matrix, `from` by `to`, that resizes the axis. The caller releases it. */
static Data *probe(Edit *edit, const Node *node, ResizedAxis resized)
{
    Context *context = &edit_model(edit)->context;
    Node *copy = edit_node(edit, "Resize", (Tensor *[]){identity_matrix(edit, resized.from)}, 1);
    for (size_t i = 0; i < node->attribute_count; i++) {
        if (strcmp(node->attributes[i].name, "axes") != 0) {
            edit_attribute(edit, copy, &node->attributes[i]);
        }
    }
    Data *nothing = data_new(context, ONNXSURG_FLOAT, 1, (int64_t[]){0});
    Tensor *empty = edit_constant_owned(edit, nothing);
    edit_input(edit, copy, 1, empty);
    if (resized.scale > 0) {
        double scales[] = {1, resized.scale};
        Data *data = data_from_reals(context, ONNXSURG_FLOAT, 1, (int64_t[]){2}, scales);
        edit_input(edit, copy, 2, edit_constant_owned(edit, data));
    } else {
        edit_input(edit, copy, 2, empty);
        edit_input(edit, copy, 3, edit_int64s(edit, (int64_t[]){resized.from, resized.to}, 2));
    }
    Tensor *matrix = edit_finish(edit, copy);
    return matrix ? fold_evaluate(matrix) : NULL;
}

static bool read_taps(Edit *edit, const View *matrix, Taps *taps)
{
    size_t from = (size_t)matrix->dims[0];
    size_t to = (size_t)matrix->dims[1];
    size_t width = 1;
    for (size_t out = 0; out < to; out++) {
        size_t count = 0;
        for (size_t in = 0; in < from; in++) {
            count += view_real(matrix, in * to + out) != 0;
        }
        width = count > width ? count : width;
    }
    *taps = (Taps){(int64_t)width, edit_scratch(edit, to * width, sizeof *taps->indices),
                   edit_scratch(edit, to * width, sizeof *taps->weights)};
    for (size_t out = 0; taps->indices && taps->weights && out < to; out++) {
        size_t next = out * width;
        for (size_t in = 0; in < from; in++) {
            if (view_real(matrix, in * to + out) != 0) {
                taps->indices[next] = (int64_t)in;
                taps->weights[next++] = view_real(matrix, in * to + out);
            }
        }
        /* A spare tap reads what is read anyway, so that a NaN elsewhere stays away. */
        for (; next < (out + 1) * width; next++) {
            taps->indices[next] = taps->indices[out * width];
        }
    }
    return !edit_failed(edit);
}

static Tensor *apply_taps(Edit *edit, Tensor *x, ResizedAxis resized, const Taps *taps)
{
    Context *context = &edit_model(edit)->context;
    int64_t dims[LIMIT_RANK] = {resized.to, taps->width};
    int index_rank = taps->width == 1 ? 1 : 2;
    Data *indices = data_from_ints(context, ONNXSURG_INT64, index_rank, dims, taps->indices);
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
    Node *sum = edit_node(edit, "ReduceSum", &weighted, 1);
    edit_ints(edit, sum, "axes", (int64_t[]){resized.axis + 1}, 1);
    edit_int(edit, sum, "keepdims", 0);
    return edit_finish(edit, sum);
}

static Tensor *resize_one_axis(Edit *edit, const Node *node, Tensor *x, ResizedAxis resized)
{
    if (resized.from <= 0 || resized.to <= 0 || resized.from > LIMIT_LOWERED_AXIS ||
        resized.to > LIMIT_LOWERED_AXIS) {
        return NULL;
    }
    Data *data = probe(edit, node, resized);
    View matrix;
    Taps taps;
    bool read = data && data->rank == 2 && data->dims[1] == resized.to &&
                view_of(&edit_model(edit)->context, data, &matrix) &&
                read_taps(edit, &matrix, &taps);
    data_release(data);
    return read ? apply_taps(edit, x, resized, &taps) : NULL;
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
