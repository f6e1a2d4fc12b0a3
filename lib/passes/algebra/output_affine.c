/*
 * `x * scale + shift`, with constants along one axis, moved into the weights that make `x`: those
 * of a Conv, Gemm, MatMul or norm, also across transpositions and a bias.
 */
#include "passes/algebra/channels.h"
#include "passes/algebra/rewrites.h"

typedef struct Affine {
    Tensor *scale; /* Wide vectors or scalars. Either may be NULL. */
    Tensor *shift;
    DType dtype;
} Affine;

/* The nodes from the producer of `x` back to the one with the weights. */
typedef struct Path {
    Node *nodes[LIMIT_SCALE_PATH_NODES];
    int axes[LIMIT_SCALE_PATH_NODES]; /* Of the constants at each node's output. */
    size_t count;
    bool scales;
    bool shifts;
    bool copies_weights; /* Even large ones that other nodes share. */
} Path;

static bool is_absent_or_constant(const Tensor *tensor)
{
    return !tensor || is_constant(tensor);
}

static int rank_of(const Node *node)
{
    return value_rank(&node->outputs[0]->value);
}

static bool is_inference_norm(const Node *node)
{
    return node->output_count == 1 && node_int(node, "training_mode", 0) == 0 &&
           node_int(node, "spatial", 1) == 1 && node_int(node, "is_test", 1) == 1;
}

/* The axis, from the end, along which the node's weights make channels; 0 for another op. */
static int channel_axis(const Node *node)
{
    int rank = rank_of(node);
    const Tensor *weight = node_input(node, 1);
    int weight_rank = weight ? value_rank(&weight->value) : -1;
    if (node_is(node, "Conv") || node_is(node, "ConvTranspose")) {
        return weight_rank >= 3 ? 1 - weight_rank : 0;
    }
    if (node_is(node, "Gemm")) {
        return weight_rank == 2 && !node_attribute(node, "broadcast") ? -1 : 0;
    }
    if (node_is(node, "MatMul")) {
        return weight_rank >= 2 ? -1 : 0;
    }
    if (node_is(node, "LayerNormalization")) {
        return weight_rank == 1 && node->output_count == 1 &&
                       (node_int(node, "axis", -1) == -1 || node_int(node, "axis", -1) == rank - 1)
                   ? -1
                   : 0;
    }
    bool is_norm = node_is(node, "InstanceNormalization") ||
                   (node_is(node, "BatchNormalization") && is_inference_norm(node));
    return is_norm && weight_rank == 1 && rank >= 2 ? 1 - rank : 0;
}

static bool takes_affine(const Node *node, const Path *path, int axis, bool shifts)
{
    int own_axis = channel_axis(node);
    const Tensor *weight = node_input(node, 1);
    if (own_axis == 0 || (axis != 0 && axis != own_axis) || !is_constant(weight) ||
        !is_absent_or_constant(node_input(node, 2)) ||
        value_static_dim(&node->outputs[0]->value, own_axis) <= 0) {
        return false;
    }
    if (node_is(node, "MatMul") && shifts && !path->scales) {
        return false;
    }
    return !path->scales || path->copies_weights || is_cheap_to_change(weight);
}

/* Where the constants' axis lies at the input of a Transpose. */
static bool axis_before_transpose(const Node *node, int *axis)
{
    const int64_t *perm = NULL;
    size_t count = 0;
    int rank = rank_of(node);
    if (*axis == 0) {
        return true;
    }
    if (!node_ints(node, "perm", &perm, &count) || (int)count != rank || -*axis > rank ||
        perm[rank + *axis] < 0 || perm[rank + *axis] >= rank) {
        return false;
    }
    *axis = (int)perm[rank + *axis] - rank;
    return true;
}

static bool find_path(const Node *root, Tensor *x, int axis, Path *path)
{
    bool shifts = path->shifts;
    while (path->count < LIMIT_SCALE_PATH_NODES) {
        Node *node = x->producer;
        if (!node || x->use_count != 1 || x->output_index != 0 || node->graph != root->graph ||
            !node->standard || node_has_references(node) || !node_input(node, 0)) {
            return false;
        }
        path->nodes[path->count] = node;
        path->axes[path->count++] = axis;

        if (takes_affine(node, path, axis, shifts)) {
            return !path->scales || !must_stay_whole(node_input(node, 1), root->outputs[0]);
        }
        ChannelOperation operation;
        bool is_along = read_channel_operation(node, &operation) &&
                        (axis == 0 || operation.axis == 0 || operation.axis == axis);
        if (is_along && !operation.scales) {
            /* Elsewhere the order of two additions may be the point, as with an epsilon. */
            if (!path->scales) {
                return tensor_made_by(operation.x, "MatMul") != NULL;
            }
            shifts = false;
            x = operation.x;
        } else if (node_is(node, "Transpose") ? axis_before_transpose(node, &axis)
                                              : node_has_trait(node, OP_RESHAPES) && axis == 0) {
            x = node_input(node, 0);
        } else {
            return !shifts && is_along && !is_sensitive_to_rounding(root->outputs[0]);
        }
    }
    return false;
}

/* Such as an epsilon: a bias would swallow it, and it matters just where the rest cancels. */
static bool is_tiny_scalar(const Tensor *shift)
{
    double magnitude = largest_element(shift);
    return value_rank(&shift->value) == 0 && magnitude > 0 && magnitude < 0x1p-10;
}

/* `bias * scale + shift`, wide. `bias` may be NULL. */
static Tensor *moved_bias(Edit *edit, Tensor *bias, const Affine *affine)
{
    if (bias && affine->scale) {
        bias = edit_binary(edit, "Mul", bias, affine->scale);
    }
    require_small_addend(edit, bias, affine->dtype);
    if (bias && affine->shift) {
        if (is_tiny_scalar(affine->shift)) {
            edit_refuse(edit, "the bias would swallow so small an addend");
        }
        return edit_binary(edit, "Add", bias, affine->shift);
    }
    return bias ? bias : affine->shift;
}

/* The weights of a ConvTranspose are [inputs, outputs / group, ...]. */
static Tensor *scale_transposed_kernel(Edit *edit, const Node *node, Tensor *weight, Tensor *scale)
{
    int64_t dims[LIMIT_RANK];
    int64_t groups = node_int(node, "group", 1);
    if (!weight || !value_static_shape(&weight->value, dims, NULL) || groups < 1) {
        return NULL;
    }
    size_t rank = (size_t)weight->value.rank;
    Tensor *grouped =
        edit_reshape(edit, weight, (int64_t[]){groups, dims[0] / groups, dims[1], -1}, 4);
    scale = edit_reshape(edit, scale, (int64_t[]){groups, 1, dims[1], 1}, 4);
    return edit_reshape(edit, edit_binary(edit, "Mul", grouped, scale), dims, rank);
}

static Tensor *scaled_weight(Edit *edit, const Node *node, const Affine *affine)
{
    Tensor *weight = node_input(node, 1);
    bool by_rows = node_is(node, "Conv") || (node_is(node, "Gemm") && node_int(node, "transB", 0));
    int axis = by_rows ? -value_rank(&weight->value) : -1;
    Tensor *wide = widened(edit, weight, affine->dtype);
    if (node_is(node, "ConvTranspose") && value_rank(&affine->scale->value) > 0) {
        wide = scale_transposed_kernel(edit, node, wide, affine->scale);
    } else {
        wide = edit_binary(edit, "Mul", wide, along_axis(edit, affine->scale, axis));
    }
    if (!scales_safely(weight, affine->scale, by_rows, wide)) {
        require_in_range(edit, wide, weight->value.dtype);
    }
    return narrowed(edit, wide, weight->value.dtype);
}

static Tensor *rebuild_weighted(Edit *edit, const Node *node, const Affine *affine)
{
    Tensor *weight = affine->scale ? scaled_weight(edit, node, affine) : node_input(node, 1);
    Tensor *bias = node_input(node, 2) ? widened(edit, node_input(node, 2), affine->dtype) : NULL;
    float beta = node_is(node, "Gemm") ? node_float(node, "beta", 1) : 1;
    if (bias && beta != 1) {
        bias = edit_binary(edit, "Mul", bias, edit_scalar(edit, bias->value.dtype, beta));
    }
    bias = moved_bias(edit, bias, affine);
    if (bias) {
        require_finite(edit, bias);
    }
    if (bias && weight) {
        int64_t channels = value_static_dim(&node->outputs[0]->value, channel_axis(node));
        bias = narrowed(edit, vector_of_length(edit, bias, channels), weight->value.dtype);
    }
    Node *copy = edit_copy(edit, node);
    edit_input(edit, copy, 1, weight);
    if (node_is(node, "MatMul")) {
        Tensor *product = edit_finish(edit, copy);
        return bias ? edit_binary(edit, "Add", product, bias) : product;
    }
    edit_input(edit, copy, 2, bias);
    if (beta != 1) {
        edit_float(edit, copy, "beta", 1);
    }
    return edit_finish(edit, copy);
}

/* An Add, Sub, Mul or Div with a constant, on `x` if that is given, and with the affine taken in.
 */
static Tensor *rebuild_operation(Edit *edit, const Node *node, Tensor *x, int axis,
                                 const Affine *affine)
{
    ChannelOperation operation;
    if (!read_channel_operation(node, &operation)) {
        return NULL;
    }
    bool adds = !operation.scales;
    Tensor *vector = channel_vector(edit, &operation);
    vector =
        adds ? moved_bias(edit, vector, affine) : edit_binary(edit, "Mul", vector, affine->scale);
    vector = along_axis(edit, vector, axis != 0 ? axis : operation.axis);
    require_finite(edit, vector);
    if (!adds) {
        require_in_range(edit, vector, affine->dtype);
        require_normal_factors(edit, vector, affine->dtype);
    }
    Tensor *inputs[] = {x ? x : operation.x, narrowed(edit, vector, affine->dtype)};
    Node *copy = edit_node(edit, adds ? "Add" : "Mul", inputs, 2);
    if (!operation.inverts) {
        edit_inherit(edit, copy, node);
    }
    return edit_finish(edit, copy);
}

static Tensor *rebuild(Edit *edit, const Path *path, size_t step, Affine affine)
{
    const Node *node = path->nodes[step];
    bool is_last = step + 1 == path->count;
    if (edit_failed(edit)) {
        return NULL;
    }
    if (is_last && channel_axis(node) != 0) {
        return rebuild_weighted(edit, node, &affine);
    }
    if (is_last || node_has_trait(node, OP_ELEMENTWISE)) {
        Affine rest = {affine.scale, NULL, affine.dtype};
        Tensor *x = is_last ? NULL : rebuild(edit, path, step + 1, rest);
        return rebuild_operation(edit, node, x, path->axes[step], &affine);
    }
    Tensor *x = rebuild(edit, path, step + 1, affine);
    Node *copy = edit_copy(edit, node);
    edit_input(edit, copy, 0, x);
    return edit_finish(edit, copy);
}

void operation_into_weights(Edit *edit, Node *node)
{
    ChannelOperation operation;
    if (!read_channel_operation(node, &operation)) {
        return;
    }
    bool scales = operation.scales;
    Path path = {.scales = scales, .shifts = !scales};
    if (find_path(node, operation.x, operation.axis, &path)) {
        Tensor *vector = channel_vector(edit, &operation);
        Affine affine = {scales ? vector : NULL, scales ? NULL : vector, operation.x->value.dtype};
        edit_replace(edit, node->outputs[0], rebuild(edit, &path, 0, affine));
    }
}

void batch_norm_into_weights(Edit *edit, Node *node)
{
    Tensor *x = node_input(node, 0);
    int rank = value_rank(&x->value);
    for (size_t i = 1; i <= 4; i++) {
        const Tensor *statistic = node_input(node, i);
        if (!is_constant(statistic) || statistic->value.rank != 1 ||
            value_static_dim(&statistic->value, 0) != value_static_dim(&x->value, 1)) {
            return;
        }
    }
    Path path = {.scales = true, .shifts = true, .copies_weights = true};
    if (rank < 2 || !is_inference_norm(node) || !find_path(node, x, 1 - rank, &path)) {
        return;
    }
    DType dtype = x->value.dtype;
    Tensor *variance = widened(edit, node_input(node, 4), dtype);
    Tensor *epsilon =
        variance ? edit_scalar(edit, variance->value.dtype, node_float(node, "epsilon", 0)) : NULL;
    Tensor *deviation = edit_unary(edit, "Sqrt", edit_binary(edit, "Add", variance, epsilon));
    Tensor *scale = edit_binary(edit, "Div", widened(edit, node_input(node, 1), dtype), deviation);
    Tensor *offset = edit_binary(edit, "Mul", widened(edit, node_input(node, 3), dtype), scale);
    Tensor *shift = edit_binary(edit, "Sub", widened(edit, node_input(node, 2), dtype), offset);
    require_finite(edit, scale);
    require_finite(edit, shift);
    require_small_addend(edit, offset, dtype);
    require_small_addend(edit, shift, dtype);
    edit_replace(edit, node->outputs[0], rebuild(edit, &path, 0, (Affine){scale, shift, dtype}));
}
