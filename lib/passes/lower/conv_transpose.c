/* ConvTranspose as a Conv with the mirrored kernel, over an input with zeros between its elements.
 */
#include <math.h>

#include "passes/lower/internal.h"

/* The spatial axes of the operands, and the node's attributes along them. */
typedef struct Geometry {
    int count;
    int64_t kernel[LIMIT_RANK];
    int64_t strides[LIMIT_RANK];
    int64_t dilations[LIMIT_RANK];
    int64_t pads[LIMIT_RANK];
} Geometry;

static bool read_geometry(const Node *node, const int64_t *weight_dims, int rank,
                          Geometry *geometry)
{
    geometry->count = rank - 2;
    for (int i = 0; i < geometry->count; i++) {
        geometry->kernel[i] = weight_dims[i + 2];
        geometry->strides[i] = node_ints_at(node, "strides", (size_t)i, 1);
        geometry->dilations[i] = node_ints_at(node, "dilations", (size_t)i, 1);
        geometry->pads[i] = node_ints_at(node, "pads", (size_t)i, 0);
        if (geometry->strides[i] < 1 || geometry->strides[i] > LIMIT_LOWERED_STEP ||
            geometry->dilations[i] < 1 || geometry->dilations[i] > LIMIT_LOWERED_STEP ||
            geometry->pads[i] < 0 || geometry->kernel[i] > LIMIT_LOWERED_STEP) {
            return false;
        }
    }
    return true;
}

static Tensor *pad_with_zeros(Edit *edit, Tensor *x, const int64_t *pads, int rank)
{
    return edit_with_ints(edit, "Pad", x, "pads", pads, 2 * (size_t)rank);
}

/* Puts `stride - 1` zeros after each element along the axis, and updates `dims`. */
static Tensor *spread(Edit *edit, Tensor *x, int64_t *dims, int rank, int axis, int64_t stride)
{
    int64_t rows[] = {1, 1, 1, 1};
    for (int i = 0; i < rank; i++) {
        rows[i <= axis ? 1 : 3] *= dims[i];
    }
    int64_t pads[] = {0, 0, 0, 0, 0, 0, stride - 1, 0};
    Tensor *padded = pad_with_zeros(edit, edit_reshape(edit, x, rows, 4), pads, 4);
    dims[axis] *= stride;
    return edit_reshape(edit, padded, dims, (size_t)rank);
}

/* From [inputs, outputs of a group, kernel...] to [outputs, inputs of a group, mirrored kernel...].
 */
static Tensor *mirror(Edit *edit, Tensor *weights, const int64_t *dims, int rank, int64_t groups)
{
    int64_t grouped[] = {groups, dims[0] / groups, dims[1], -1};
    Tensor *swapped =
        emit_transpose(edit, edit_reshape(edit, weights, grouped, 4), (int64_t[]){0, 2, 1, 3}, 4);
    Tensor *operands[] = {swapped, edit_int64s(edit, (int64_t[]){-1}, 1),
                          edit_int64s(edit, (int64_t[]){-INT64_MAX}, 1),
                          edit_int64s(edit, (int64_t[]){3}, 1),
                          edit_int64s(edit, (int64_t[]){-1}, 1)};
    int64_t result[LIMIT_RANK] = {groups * dims[1], dims[0] / groups};
    memcpy(result + 2, dims + 2, (size_t)(rank - 2) * sizeof *dims);
    return edit_reshape(edit, edit_op(edit, "Slice", operands, 5), result, (size_t)rank);
}

static bool is_not_finite(const void *user, double value)
{
    (void)user;
    return !isfinite(value);
}

/* The added zeros meet every weight, so an infinite one would give NaN. */
static bool has_finite_weights(Edit *edit, const Node *node)
{
    const Data *data = node_input(node, 1)->value.data;
    return data && !data_find(&edit_model(edit)->context, data, is_not_finite, NULL, NULL);
}

void lower_conv_transpose(Edit *edit, Node *node)
{
    Tensor *x = node_input(node, 0);
    Tensor *weights = node_input(node, 1);
    int rank = value_rank(&x->value);
    int64_t groups = node_int(node, "group", 1);
    int64_t dims[LIMIT_RANK];
    int64_t weight_dims[LIMIT_RANK];
    int64_t result_dims[LIMIT_RANK];
    size_t counts[3];
    Geometry geometry;
    if (rank < 3 || value_rank(&weights->value) != rank || groups < 1 ||
        !value_static_shape(&x->value, dims, &counts[0]) || counts[0] == 0 ||
        !value_static_shape(&weights->value, weight_dims, &counts[1]) || counts[1] == 0 ||
        !value_static_shape(&node->outputs[0]->value, result_dims, &counts[2]) ||
        node_attribute(node, "output_shape") ||
        strcmp(node_string(node, "auto_pad", "NOTSET"), "NOTSET") != 0 ||
        !read_geometry(node, weight_dims, rank, &geometry) || !has_finite_weights(edit, node)) {
        return;
    }

    int64_t pads[2 * LIMIT_RANK];
    for (int i = 0; i < geometry.count; i++) {
        int axis = i + 2;
        if (geometry.strides[i] > 1) {
            x = spread(edit, x, dims, rank, axis, geometry.strides[i]);
        }
        int64_t reach = (geometry.kernel[i] - 1) * geometry.dilations[i];
        int64_t before = reach - geometry.pads[i];
        int64_t after = result_dims[axis] + reach - dims[axis] - before;
        if (before < 0 || after < 0) {
            x = edit_slice(edit, x, axis, before < 0 ? -before : 0,
                           after < 0 ? dims[axis] + after : dims[axis]);
            dims[axis] += (before < 0 ? before : 0) + (after < 0 ? after : 0);
        }
        pads[i] = before < 0 ? 0 : before;
        pads[geometry.count + i] = after < 0 ? 0 : after;
    }

    Tensor *operands[] = {x, mirror(edit, weights, weight_dims, rank, groups), node_input(node, 2)};
    Node *conv = edit_node(edit, "Conv", operands, operands[2] ? 3 : 2);
    size_t count = (size_t)geometry.count;
    edit_int(edit, conv, "group", groups);
    edit_ints(edit, conv, "kernel_shape", geometry.kernel, count);
    edit_ints(edit, conv, "dilations", geometry.dilations, count);
    edit_ints(edit, conv, "pads", pads, 2 * count);
    edit_replace(edit, node->outputs[0], edit_finish(edit, conv));
}
