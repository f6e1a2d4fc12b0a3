#include "ops/control/lists.h"

#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "tensor/view.h"

Node *loop_list_insert(const Node *loop, size_t index)
{
    const Graph *body = node_graph(loop, "body");
    if (!body || body->inputs.count != loop->input_count || index >= loop->output_count ||
        index + FIRST_CARRIED_INPUT >= loop->input_count ||
        body->outputs.count != loop->output_count + FIRST_CARRIED_OUTPUT) {
        return NULL;
    }
    Node *insert =
        tensor_made_by(graph_output(body, index + FIRST_CARRIED_OUTPUT), "SequenceInsert");
    bool extends = insert && node_input(insert, 1) &&
                   node_input(insert, 0) == graph_input(body, index + FIRST_CARRIED_INPUT);
    return extends ? insert : NULL;
}

bool loop_never_breaks(const Node *loop)
{
    const Graph *body = node_graph(loop, "body");
    if (!body || body->inputs.count < FIRST_CARRIED_INPUT || body->outputs.count == 0) {
        return false;
    }
    const Tensor *condition = graph_output(body, 0);
    while (tensor_made_by(condition, "Identity") && node_input(condition->producer, 0)) {
        condition = node_input(condition->producer, 0);
    }
    const Data *data = condition->value.data;
    double value = 0;
    return condition == graph_input(body, 1) ||
           (data && data_is_uniform(&body->model->context, data, &value) && value != 0);
}
