/* An RNN, GRU or LSTM, one direction at a time. */
#include "ops/nn/recurrent.h"
#include "passes/lower/internal.h"

bool is_bidirectional(const Node *node)
{
    return strcmp(node_string(node, "direction", ""), "bidirectional") == 0;
}

void replace_by_directions(Edit *edit, Node *node, EmitDirection emit)
{
    bool both = is_bidirectional(node);
    Tensor *first[3] = {NULL};
    Tensor *second[3] = {NULL};
    emit(edit, node, 0, strcmp(node_string(node, "direction", ""), "reverse") == 0, first);
    if (both) {
        emit(edit, node, 1, true, second);
    }
    for (size_t i = 0; i < node->output_count && i < COUNT_OF(first); i++) {
        if (node->outputs[i] && node->outputs[i]->use_count > 0) {
            Tensor *halves[] = {first[i], second[i]};
            edit_replace(edit, node->outputs[i],
                         both ? edit_concat(edit, halves, 2, i == 0 ? 1 : 0) : first[i]);
        }
    }
}

static void own_node(Edit *edit, const Node *node, int64_t index, bool backwards, Tensor **results)
{
    Node *half = edit_copy(edit, node);
    for (size_t i = 1; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (input && i != RECURRENT_LENGTHS) {
            edit_input(edit, half, i, edit_slice(edit, input, 0, index, index + 1));
        }
    }
    Attribute activations = *node_attribute(node, "activations");
    activations.count /= 2;
    activations.strings += (size_t)index * activations.count;
    edit_attribute(edit, half, &activations);
    edit_string(edit, half, "direction", backwards ? "reverse" : "forward");
    edit_finish(edit, half);
    for (size_t i = 0; i < node->output_count && i < 3; i++) {
        results[i] = node->outputs[i] ? edit_result(edit, half, i) : NULL;
    }
}

void rnn_directions(Edit *edit, Node *node)
{
    const Attribute *activations = node_attribute(node, "activations");
    if (is_bidirectional(node) && activations && activations->kind == ATTRIBUTE_STRINGS &&
        node_int(node, "layout", 0) == 0 && !node_attribute(node, "activation_alpha") &&
        !node_attribute(node, "activation_beta")) {
        replace_by_directions(edit, node, own_node);
    }
}
