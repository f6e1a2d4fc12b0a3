#include "passes/lower/emit.h"

Tensor *emit_size(Edit *edit, Tensor *x, int64_t axis)
{
    Tensor *shape = edit_unary(edit, "Shape", x);
    return edit_gather(edit, shape, edit_int64(edit, axis), 0);
}

Tensor *emit_with_number(Edit *edit, const char *op, Tensor *x, double number)
{
    return edit_binary(edit, op, x, x ? edit_scalar(edit, x->value.dtype, number) : NULL);
}

Tensor *emit_transpose(Edit *edit, Tensor *x, const int64_t *perm, size_t rank)
{
    for (size_t axis = 0; axis < rank; axis++) {
        if (perm[axis] != (int64_t)axis) {
            return edit_with_ints(edit, "Transpose", x, "perm", perm, rank);
        }
    }
    return x;
}

Tensor *emit_unsqueeze(Edit *edit, Tensor *x, const int64_t *axes, size_t count)
{
    return count ? edit_with_ints(edit, "Unsqueeze", x, "axes", axes, count) : x;
}

Tensor *emit_where(Edit *edit, Tensor *condition, Tensor *if_true, Tensor *if_false)
{
    return edit_op(edit, "Where", (Tensor *[]){condition, if_true, if_false}, 3);
}

Tensor *emit_merged_from(Edit *edit, Tensor *x, int64_t axis)
{
    Tensor *sizes[] = {edit_sizes(edit, x, 0, axis), edit_volume(edit, x, axis, INT32_MAX)};
    return edit_reshape_to(edit, x, sizes, COUNT_OF(sizes));
}

Tensor *emit_places(Edit *edit, Tensor *length)
{
    Tensor *bounds[] = {edit_int64(edit, 0), length, edit_int64(edit, 1)};
    return edit_op(edit, "Range", bounds, COUNT_OF(bounds));
}

Tensor *emit_reduction(Edit *edit, const char *op, Tensor *x, const int64_t *axes, size_t count)
{
    Node *reduction = edit_node(edit, op, &x, 1);
    if (count > 0) {
        edit_ints(edit, reduction, "axes", axes, count);
    }
    edit_int(edit, reduction, "keepdims", 0);
    return edit_finish(edit, reduction);
}
