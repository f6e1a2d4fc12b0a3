#include "ir/invariants.h"

#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/order.h"

static Status broken(const char *what, const char *name, const char *problem)
{
    return FAIL(ONNXSURG_ERROR_GRAPH, "broken invariant: %s '%s' %s", what, name, problem);
}

/* Whether the node or port that a use names really holds it. */
static bool is_held(const Use *use)
{
    if (use->node) {
        return !use->node->object.removed && use->index < use->node->input_count &&
               &use->node->inputs[use->index] == use;
    }
    const Graph *graph = use_port(use)->graph;
    return use->index < graph->outputs.count && &graph_output_port(graph, use->index)->use == use;
}

static Status check_uses(const Tensor *tensor)
{
    size_t uses = 0;
    size_t outputs = 0;
    const Use *previous = NULL;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        if (use->tensor != tensor || use->previous != previous || !is_held(use)) {
            return broken("tensor", tensor->name, "lists a use that is not its own");
        }
        uses++;
        outputs += use->node == NULL;
        previous = use;
    }
    if (uses != tensor->use_count || outputs != tensor->output_count ||
        previous != tensor->last_use) {
        return broken("tensor", tensor->name, "miscounts its uses");
    }
    return ONNXSURG_OK;
}

static Status check_tensor(const Graph *graph, const Tensor *tensor)
{
    const Node *producer = tensor->producer;
    if (tensor->object.removed || tensor->graph != graph) {
        return broken("tensor", tensor->name, "is in a graph that it does not belong to");
    }
    if (producer && (producer->object.removed || producer->graph != graph ||
                     node_output(producer, tensor->output_index) != tensor)) {
        return broken("tensor", tensor->name, "names a producer that does not make it");
    }
    if (producer && (tensor->input || tensor->is_initializer)) {
        return broken("tensor", tensor->name, "has two definitions");
    }
    if (tensor->input && (tensor->input->graph != graph || tensor->input->use.tensor != tensor)) {
        return broken("tensor", tensor->name, "names an input port that is not its own");
    }
    const Tensor *before = tensor->previous_namesake;
    if ((before ? before->next_namesake : model_tensors_named(graph->model, tensor->name)) !=
            tensor ||
        (tensor->name[0] && !graph_tensors_named(graph, tensor->name))) {
        return broken("tensor", tensor->name, "cannot be found by its name");
    }
    return check_uses(tensor);
}

static bool is_sound_read(const Graph *graph, const Use *use)
{
    const Tensor *tensor = use->tensor;
    return !tensor->object.removed && graph_encloses(tensor->graph, graph) &&
           (use->previous ? use->previous->next : tensor->first_use) == use;
}

static Status check_node(const Graph *graph, const Node *node)
{
    if (node->object.removed || node->graph != graph) {
        return broken("node", node_label(node), "is in a graph that it does not belong to");
    }
    if (node->next && (node->next->previous != node || node->next->position <= node->position)) {
        return broken("node", node_label(node), "is out of step with the next");
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (node_input(node, i) && !is_sound_read(graph, &node->inputs[i])) {
            return broken("node", node_label(node), "reads a tensor that it cannot see");
        }
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && node->outputs[i]->producer != node) {
            return broken("node", node_label(node), "has an output that names another producer");
        }
    }
    for (const Graph *inner = NULL; (inner = node_next_subgraph(node, inner));) {
        if (inner->owner != node || inner->object.removed) {
            return broken("node", node_label(node), "holds a graph that it does not own");
        }
    }
    return ONNXSURG_OK;
}

static Status check_ports(const Graph *graph)
{
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Tensor *tensor = graph_input(graph, i);
        if (tensor->object.removed || tensor->input != graph_input_port(graph, i)) {
            return broken("input", tensor->name, "does not know its port");
        }
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        const Use *use = &graph_output_port(graph, i)->use;
        if (!use->tensor || !is_sound_read(graph, use)) {
            return broken("graph", graph->name, "returns a tensor that it cannot see");
        }
    }
    return ONNXSURG_OK;
}

static Status check_graph(const Graph *graph)
{
    size_t count = 0;
    for (const Node *node = graph->first_node; node; node = node->next) {
        TRY(check_node(graph, node));
        count++;
    }
    if (count != graph->node_count) {
        return broken("graph", graph->name, "miscounts its nodes");
    }
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        TRY(check_tensor(graph, tensor));
    }
    TRY(check_ports(graph));
    const Node *unsorted = graph->model->order_stale ? NULL : graph_first_unsorted(graph);
    if (unsorted) {
        return broken("node", node_label(unsorted), "is out of order unnoticed");
    }
    return ONNXSURG_OK;
}

Status model_check_invariants(const Model *model)
{
    for (const Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        TRY(check_graph(graph));
    }
    return ONNXSURG_OK;
}

Status model_check_after_pass(const Model *model, const char *pass)
{
    Status status = CHECK_INVARIANTS ? model_check_invariants(model) : ONNXSURG_OK;
    if (status != ONNXSURG_OK) {
        error_prefix("after %s", pass);
    }
    return status;
}
