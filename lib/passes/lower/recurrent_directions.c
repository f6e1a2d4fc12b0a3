/* A bidirectional LSTM, GRU or RNN as one node for each direction. */
#include "passes/lower/internal.h"

enum {
    LENGTHS_INPUT = 4 /* With X, the only input that has no axis of directions. */
};

static Node *one_direction(Edit *edit, const Node *node, int64_t direction)
{
    Node *half = edit_copy(edit, node);
    for (size_t i = 1; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (input && i != LENGTHS_INPUT) {
            edit_input(edit, half, i, edit_slice(edit, input, 0, direction, direction + 1));
        }
    }
    Attribute activations = *node_attribute(node, "activations");
    activations.count /= 2;
    activations.strings += (size_t)direction * activations.count;
    edit_attribute(edit, half, &activations);
    edit_string(edit, half, "direction", direction == 0 ? "forward" : "reverse");
    edit_finish(edit, half);
    return half;
}

void rnn_directions(Edit *edit, Node *node)
{
    const Attribute *activations = node_attribute(node, "activations");
    if (!activations || activations->kind != ATTRIBUTE_STRINGS ||
        node_int(node, "layout", 0) != 0 || node_attribute(node, "activation_alpha") ||
        node_attribute(node, "activation_beta")) {
        return;
    }
    const Node *forward = one_direction(edit, node, 0);
    const Node *reverse = one_direction(edit, node, 1);
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && node->outputs[i]->use_count > 0) {
            Tensor *halves[] = {edit_result(edit, forward, i), edit_result(edit, reverse, i)};
            edit_replace(edit, node->outputs[i], edit_concat(edit, halves, 2, i == 0 ? 1 : 0));
        }
    }
}
