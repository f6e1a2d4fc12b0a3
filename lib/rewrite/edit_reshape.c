/*
 * Reshapes that hold for empty tensors. In a plain Reshape a size of 0 copies the input's, and a -1
 * cannot be solved beside a 0.
 */
#include "ops/move/reshape.h"
#include "rewrite/state.h"

enum {
    OPSET_WITH_ALLOWZERO = 14
};

Tensor *edit_sizes(Edit *edit, Tensor *x, int64_t first, int64_t end)
{
    return edit_slice(edit, edit_unary(edit, "Shape", x), 0, first, end);
}

Tensor *edit_volume(Edit *edit, Tensor *x, int64_t first, int64_t end)
{
    Tensor *shape = edit_unary(edit, "Shape", x);
    int rank = x ? value_rank(&x->value) : -1;
    if (rank < 0) {
        return edit_unary(edit, "ReduceProd", edit_slice(edit, shape, 0, first, end));
    }
    Tensor *volume = NULL;
    for (int64_t axis = first < 0 ? 0 : first; axis < end && axis < rank; axis++) {
        Tensor *size = edit_slice(edit, shape, 0, axis, axis + 1);
        volume = volume ? edit_binary(edit, "Mul", volume, size) : size;
    }
    return volume ? volume : edit_int64s(edit, (int64_t[]){1}, 1);
}

/* The same sizes as numbers, with 0 for one that stays and a -1 that can be solved; else NULL. */
static Tensor *constant_target(Edit *edit, const Tensor *x, const Tensor *target)
{
    int64_t length = value_static_dim(&target->value, 0);
    int64_t sizes[LIMIT_RANK];
    int unsolved = 0;
    bool others_are_positive = true;
    if (length < 0 || length > LIMIT_RANK) {
        return NULL;
    }
    for (int64_t axis = 0; axis < length; axis++) {
        const Expr *size = tensor_element(target, (size_t)axis);
        if (expr_int(size, &sizes[axis]) && sizes[axis] > 0) {
            continue;
        }
        if (size && size == value_dim(&x->value, axis)) {
            sizes[axis] = 0;
            others_are_positive &= expr_lower_bound(size) > 0;
        } else {
            sizes[axis] = -1;
            unsolved++;
        }
    }
    bool solvable = unsolved == 0 || (unsolved == 1 && others_are_positive);
    return solvable ? edit_int64s(edit, sizes, (size_t)length) : NULL;
}

/* An empty input first gets a 0 on every axis, so that whatever a 0 in the target copies is 0. */
Tensor *edit_reshape_without_allowzero(Edit *edit, Tensor *x, Tensor *target)
{
    Tensor *one = edit_int64s(edit, (int64_t[]){1}, 1);
    Tensor *ones = edit_binary(edit, "Expand", one, edit_unary(edit, "Shape", target));
    Tensor *parts[] = {edit_int64s(edit, (int64_t[]){-1}, 1),
                       edit_slice(edit, ones, 0, 1, INT32_MAX)};
    Tensor *column = edit_binary(edit, "Reshape", x, edit_concat(edit, parts, 2, 0));

    /* 1 - 1/(n + 1) is min(n, 1), in ops that every opset has for integers. */
    Tensor *successor = edit_binary(edit, "Add", edit_sizes(edit, column, 0, 1), one);
    Tensor *flag = edit_binary(edit, "Sub", one, edit_binary(edit, "Div", one, successor));
    Tensor *hollow = edit_binary(edit, "Expand", column, edit_binary(edit, "Mul", ones, flag));
    return edit_binary(edit, "Reshape", hollow, target);
}

Tensor *edit_reshape_to(Edit *edit, Tensor *x, Tensor *const *sizes, size_t count)
{
    Tensor *target = count == 1 ? sizes[0] : edit_concat(edit, sizes, count, 0);
    if (!edit_require(edit, x && target)) {
        return NULL;
    }
    Tensor *constant = constant_target(edit, x, target);
    if (constant || reshape_takes_zeros_literally(analysis_sym(edit->model), x, target)) {
        return edit_binary(edit, "Reshape", x, constant ? constant : target);
    }
    if (edit_opset(edit) < OPSET_WITH_ALLOWZERO || edit_goal_opset(edit) < OPSET_WITH_ALLOWZERO) {
        return edit_reshape_without_allowzero(edit, x, target);
    }
    Node *reshape = edit_node(edit, "Reshape", (Tensor *[]){x, target}, 2);
    edit_int(edit, reshape, "allowzero", 1);
    return edit_finish(edit, reshape);
}
