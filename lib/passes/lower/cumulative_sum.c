/*
 * CumSum by doubling: each round adds the sums so far, shifted by twice as much as before. A
 * product with a triangle of ones would be shorter, but would spread a NaN to the elements ahead of
 * it.
 */
#include "passes/lower/internal.h"

/* Moves the elements towards the end, or with `reverse` towards the start, and fills with zeros. */
static Tensor *shift(Edit *edit, Tensor *x, int axis, int64_t size, int64_t amount, bool reverse)
{
    int rank = x ? x->value.rank : 0;
    int64_t pads[2 * LIMIT_RANK] = {0};
    pads[reverse ? rank + axis : axis] = amount;
    Tensor *padded = edit_with_ints(edit, "Pad", x, "pads", pads, 2 * (size_t)rank);
    int64_t start = reverse ? amount : 0;
    return edit_slice(edit, padded, axis, start, start + size);
}

void lower_cumulative_sum(Edit *edit, Node *node)
{
    Tensor *sums = node_input(node, 0);
    int rank = value_rank(&sums->value);
    double given = 0;
    if (!tensor_uniform(node_input(node, 1), &given) || given < -rank || given >= rank) {
        return;
    }
    int axis = (int)(given < 0 ? given + rank : given);
    int64_t size = value_static_dim(&sums->value, axis);
    if (size < 0 || size > INT32_MAX) {
        return;
    }
    bool reverse = node_int(node, "reverse", 0) != 0;
    if (node_int(node, "exclusive", 0) != 0) {
        sums = shift(edit, sums, axis, size, 1, reverse);
    }
    for (int64_t amount = 1; amount < size; amount *= 2) {
        sums = edit_binary(edit, "Add", sums, shift(edit, sums, axis, size, amount, reverse));
    }
    edit_replace(edit, node->outputs[0], sums);
}
