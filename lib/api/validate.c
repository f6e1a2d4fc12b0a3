/* The faults of structure that an editor can leave behind. */
#include <onnxsurg/model.h>

#include "api/call.h"
#include "ir/graph.h"
#include "ir/invariants.h"
#include "ir/node.h"
#include "ir/order.h"
#include "ir/tensor.h"

/* A subgraph's input or initializer may hide an outer name; a node's output may not. */
static bool name_is_repeated(const Tensor *tensor)
{
    for (const Graph *graph = tensor->graph; graph; graph = graph_parent(graph)) {
        const Tensor *other = graph_tensors_named(graph, tensor->name);
        for (; other && other->graph == graph; other = other->next_namesake) {
            if (other == tensor || !tensor_is_defined(other)) {
                continue;
            }
            if (graph == tensor->graph) {
                return true;
            }
            const Node *owner = tensor->producer ? node_within(tensor->producer, graph) : NULL;
            if (owner && (!other->producer || other->producer->position < owner->position)) {
                return true;
            }
        }
    }
    return false;
}

static Status validate_tensor(const Tensor *tensor)
{
    const Use *use = tensor->first_use;
    if (use && !tensor_is_defined(tensor)) {
        if (!use->node) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "nothing makes output '%s'", tensor->name);
        }
        return FAIL(ONNXSURG_ERROR_GRAPH, "node '%s' reads tensor '%s', which nothing makes",
                    node_label(use->node), tensor->name);
    }
    if (tensor_is_defined(tensor) && name_is_repeated(tensor)) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "two tensors are named '%s' in graph '%s'", tensor->name,
                    tensor->graph->name);
    }
    return ONNXSURG_OK;
}

static Status validate_port_types(const List *ports, const char *what)
{
    for (size_t i = 0; i < ports->count; i++) {
        const Port *port = ports->items[i];
        if (!port->declaration.type) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "%s '%s' has no type", what, port->use.tensor->name);
        }
    }
    return ONNXSURG_OK;
}

static Status validate(Model *model)
{
    TRY(model_check_invariants(model));
    TRY(model_sort(model));
    for (const Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            TRY(validate_tensor(tensor));
        }
    }
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (graph_opset(node->graph, node->domain) == 0) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "node '%s' is of domain '%s', which is not imported",
                        node_label(node), node->standard ? "ai.onnx" : node->domain);
        }
    }
    TRY(validate_port_types(&model->graph->inputs, "input"));
    return validate_port_types(&model->graph->outputs, "output");
}

Status onnxsurg_model_validate(Model *model)
{
    REQUIRE(model);
    return finish(model, validate(model));
}
