/* Computed sizes that an op can do without, because a constant says the same. */
#include "passes/shape/part.h"
#include "passes/shape/rewrites.h"

static bool is_computed(const Tensor *tensor)
{
    return tensor && !tensor->value.data;
}

void constant_reshape_target(Edit *edit, Node *node)
{
    Dims to;
    if (!is_computed(node_input(node, 1)) || !tensor_dims(node_output(node, 0), &to)) {
        return;
    }
    Tensor *reshaped = reshape_by_constant(edit, node_input(node, 0), &to);
    if (reshaped) {
        edit_replace(edit, node->outputs[0], reshaped);
    }
}

void drop_reshape_allowzero(Edit *edit, Node *node)
{
    Dims target;
    if (node_int(node, "allowzero", 0) == 0 || !is_computed(node_input(node, 1)) ||
        !tensor_sizes(node_input(node, 1), &target)) {
        return;
    }
    for (int i = 0; i < target.count; i++) {
        if (!size_is_positive(target.at[i]) && !expr_is(target.at[i], -1) &&
            target.at[i] != value_dim(&node_input(node, 0)->value, i)) {
            return;
        }
    }
    Node *plain =
        edit_node(edit, "Reshape", (Tensor *[]){node_input(node, 0), node_input(node, 1)}, 2);
    edit_inherit(edit, plain, node);
    edit_replace_node(edit, node, plain);
}

void constant_expand_target(Edit *edit, Node *node)
{
    Dims to;
    if (!is_computed(node_input(node, 1)) || !tensor_dims(node_output(node, 0), &to)) {
        return;
    }
    int64_t target[LIMIT_RANK];
    for (int i = 0; i < to.count; i++) {
        if (value_dim(&node_input(node, 0)->value, i - to.count) == to.at[i]) {
            target[i] = 1;
        } else if (!expr_int(to.at[i], &target[i])) {
            return;
        }
    }
    edit_rewire(edit, node, 1, edit_int64s(edit, target, (size_t)to.count));
}

/* A constant that is the same bound on an axis of that size, for a positive step. */
static bool constant_bound(Sym *sym, const Expr *bound, const Expr *size, int64_t *number)
{
    if (expr_int(bound, number)) {
        return true;
    }
    if (sym_less_equal(sym, size, bound) == TRUTH_YES) {
        *number = INT64_MAX;
        return true;
    }
    return expr_lower_bound(bound) >= 0 && expr_int(sym_sub(sym, bound, size), number);
}

void constant_slice_bounds(Edit *edit, Node *node)
{
    int64_t axes[LIMIT_RANK];
    size_t count = 0;
    if (!is_computed(node_input(node, 1)) && !is_computed(node_input(node, 2))) {
        return;
    }
    if (!slice_axes(node, axes, &count) || !slice_goes_forward(node)) {
        return;
    }
    for (size_t input = 1; input <= 2; input++) {
        Dims bounds;
        int64_t numbers[LIMIT_RANK];
        bool constant = is_computed(node_input(node, input)) &&
                        tensor_sizes(node_input(node, input), &bounds) &&
                        bounds.count == (int)count;
        for (size_t i = 0; constant && i < count; i++) {
            const Expr *size = value_dim(&node_input(node, 0)->value, axes[i]);
            constant = constant_bound(edit_sym(edit), bounds.at[i], size, &numbers[i]);
        }
        if (constant) {
            edit_rewire(edit, node, input, edit_int64s(edit, numbers, count));
        }
    }
}

void resize_by_scales(Edit *edit, Node *node)
{
    Dims from;
    Dims to;
    /* Runtimes multiply sizes by scales in single precision, which is exact for a power of two. */
    if (!is_computed(node_input(node, 3)) || node_attribute(node, "axes") ||
        strcmp(node_string(node, "keep_aspect_ratio_policy", "stretch"), "stretch") != 0 ||
        strcmp(node_string(node, "coordinate_transformation_mode", ""), "tf_crop_and_resize") ==
            0 ||
        !tensor_dims(node_input(node, 0), &from) || !tensor_dims(node_output(node, 0), &to) ||
        from.count != to.count) {
        return;
    }
    double scales[LIMIT_RANK];
    for (int i = 0; i < to.count; i++) {
        int64_t scale = 0;
        if (!expr_int(sym_exact_div(edit_sym(edit), to.at[i], from.at[i]), &scale) || scale <= 0 ||
            (scale & (scale - 1)) != 0) {
            return;
        }
        scales[i] = (double)scale;
    }
    const int64_t length = to.count;
    Data *data = data_from_reals(&edit_model(edit)->context, ONNXSURG_FLOAT, 1, &length, scales);
    Node *resize = edit_copy(edit, node);
    edit_input(edit, resize, 2, edit_constant_owned(edit, data));
    edit_input(edit, resize, 3, NULL);
    edit_replace_node(edit, node, resize);
}
