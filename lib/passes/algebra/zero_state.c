/* A recurrent op starts from zeros anyway, so the nodes that make them to size can go. */
#include "ops/nn/recurrent.h"
#include "passes/algebra/rewrites.h"

enum {
    MOVES_FOLLOWED = 8
};

static bool is_all_zeros(const Tensor *tensor)
{
    for (int step = 0; tensor && step < MOVES_FOLLOWED; step++) {
        const Node *node = tensor->producer;
        double value = 0;
        if (tensor->value.data) {
            return tensor_uniform(tensor, &value) && value == 0;
        }
        if (node_is(node, "ConstantOfShape") && !node_has_references(node)) {
            const Data *fill = node_data(node, "value");
            return !fill ||
                   (data_is_uniform(&node_model(node)->context, fill, &value) && value == 0);
        }
        const Op *op = node ? analysis_op(node) : NULL;
        if (!node_is(node, "Cast") && !(op && op_only_copies(op) && op->moves <= 1)) {
            return false;
        }
        tensor = node_input(node, 0);
    }
    return false;
}

void drop_zero_state(Edit *edit, Node *node)
{
    for (size_t i = RECURRENT_HIDDEN; i <= RECURRENT_CELL; i++) {
        if (is_all_zeros(node_input(node, i))) {
            edit_rewire(edit, node, i, NULL);
        }
    }
}
