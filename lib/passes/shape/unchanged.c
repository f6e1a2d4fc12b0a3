/* Ops that move nothing, as their shapes show. */
#include "ops/move/copy.h"
#include "passes/shape/layout.h"
#include "passes/shape/part.h"
#include "passes/shape/rewrites.h"

static bool pads_nothing(const Node *node)
{
    int64_t pads[2 * LIMIT_RANK];
    size_t count = 0;
    if (!node_operand_ints(node, "pads", pads, COUNT_OF(pads), &count)) {
        return false;
    }
    while (count > 0 && pads[count - 1] == 0) {
        count--;
    }
    return count == 0;
}

static bool keeps_order(const Node *node)
{
    if (node_is(node, "Slice")) {
        return slice_goes_forward(node);
    }
    return !node_is(node, "Pad");
}

void drop_unchanged_shape(Edit *edit, Node *node)
{
    Tensor *input = node_input(node, 0);
    Tensor *output = node_output(node, 0);
    if (!output || node->output_count != 1) {
        return;
    }
    if ((value_same_shape(&input->value, &output->value) && keeps_order(node)) ||
        (node_is(node, "Pad") && pads_nothing(node)) || node_is(node, "Split")) {
        edit_replace(edit, output, input);
    }
}

void expand_to_unsqueeze(Edit *edit, Node *node)
{
    Dims from;
    Dims to;
    if (!tensor_dims(node_input(node, 0), &from) || !tensor_dims(node_output(node, 0), &to)) {
        return;
    }
    for (int i = 0; i < to.count; i++) {
        int axis = i - (to.count - from.count);
        if (axis < 0 ? !expr_is(to.at[i], 1) : to.at[i] != from.at[axis]) {
            return;
        }
    }
    edit_replace(edit, node->outputs[0], reshape_by_constant(edit, node_input(node, 0), &to));
}

/* True when the index tuples list every place of the leading axes, in order. */
static bool lists_all_places(const View *indices, const Value *data)
{
    int64_t length = indices->rank > 0 ? indices->dims[indices->rank - 1] : 0;
    int64_t dims[LIMIT_RANK];
    int64_t position[LIMIT_RANK] = {0};
    if (length == 0 || length > value_rank(data) || !dtype_is_integer(indices->dtype)) {
        return false;
    }
    for (int i = 0; i < length; i++) {
        dims[i] = value_static_dim(data, i);
        if (dims[i] <= 0) {
            return false;
        }
    }
    size_t at = 0;
    do {
        for (int i = 0; i < length; i++, at++) {
            if (at == indices->count || view_int(indices, at) != position[i]) {
                return false;
            }
        }
    } while (position_next(position, dims, (int)length));
    return at == indices->count;
}

void drop_overwritten_data(Edit *edit, Node *node)
{
    Tensor *updates = node_input(node, 2);
    View indices;
    if (strcmp(node_string(node, "reduction", "none"), "none") == 0 &&
        value_same_shape(&updates->value, &node_input(node, 0)->value) &&
        tensor_view(node_input(node, 1), &indices) && lists_all_places(&indices, &updates->value)) {
        edit_replace(edit, node->outputs[0], updates);
    }
}

void reuse_equal_reshape(Edit *edit, Node *node)
{
    const Use *use = node_input(node, 0)->first_use;
    for (int i = 0; use && i < LIMIT_TWIN_READERS; i++, use = use->next) {
        const Node *other = use->node;
        bool alike = node_is(node, "Expand") ? node_is(other, "Expand") : node_reshapes(other);
        if (alike && use->index == 0 && other->graph == node->graph &&
            other->position < node->position && node_output(other, 0) &&
            value_same_shape(&other->outputs[0]->value, &node->outputs[0]->value)) {
            edit_replace(edit, node->outputs[0], other->outputs[0]);
            return;
        }
    }
}
