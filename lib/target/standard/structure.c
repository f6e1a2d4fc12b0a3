/* The standard on the order of nodes, and on names. */
#include "target/standard/structure.h"

#include "ir/order.h"
#include "target/site.h"
#include "target/tables.h"

Node *first_unsorted_node(const Model *model)
{
    Node *node = NULL;
    for (Graph *graph = model_next_graph(model, NULL); graph && !node && model->order_stale;
         graph = model_next_graph(model, graph)) {
        node = graph_first_unsorted(graph);
    }
    return node;
}

static bool nodes_unsorted(Site *site, const Condition *condition)
{
    (void)condition;
    site->node = first_unsorted_node(site->model);
    return site->node && site_blame(site, "it reads a tensor that a later node makes");
}

static bool graph_unnamed(Site *site, const Condition *condition)
{
    (void)condition;
    for (Graph *graph = model_next_graph(site->model, NULL); graph;
         graph = model_next_graph(site->model, graph)) {
        if (!graph->function && (!graph->name || *graph->name == '\0')) {
            site->node = graph->owner;
            return site_blame(site, "%s has none", graph->owner ? "a subgraph" : "the main graph");
        }
    }
    return false;
}

static uint64_t bearer_key(const Graph *graph, Name name, ObjectKind kind)
{
    return (uint64_t)graph->object.id << 33 | (uint64_t)name_id(name) << 1 | (kind == OBJECT_NODE);
}

/* The first of that kind that the survey has met under this name in the graph. */
static Object *first_bearer(Site *site, const Graph *graph, Name name, Object *object)
{
    uint64_t key = bearer_key(graph, name, object->kind);
    Object *first = map_get(&site->survey->first_bearers, key);
    if (first) {
        return first;
    }
    map_put(&site->model->context, &site->survey->first_bearers, key, object);
    return object;
}

static bool node_name_repeated(Site *site, const Condition *condition)
{
    (void)condition;
    Node *node = site->node;
    if (*node->name == '\0' || (!node->previous_namesake && !node->next_namesake)) {
        return false;
    }
    const Node *first = (const Node *)first_bearer(site, node->graph, node->name, &node->object);
    return first != node && site_blame(site, "an earlier %s has the same name", first->op);
}

/* An outer tensor counts only once it exists, that is, ahead of the subgraph's owner. */
static bool hides_outer_tensor(const Tensor *tensor)
{
    const Graph *parent = graph_parent(tensor->graph);
    const Tensor *outer = parent ? graph_find_tensor(parent, tensor->name) : NULL;
    if (!outer || !tensor_is_defined(outer)) {
        return false;
    }
    const Node *owner = node_within(tensor->producer, outer->graph);
    return !outer->producer || (owner && outer->producer->position < owner->position);
}

static bool tensor_assigned_twice(Site *site, const Condition *condition)
{
    (void)condition;
    Tensor *tensor = site->tensor;
    if (!tensor_is_defined(tensor) || (!tensor->previous_namesake && !tensor->next_namesake)) {
        return false;
    }
    if (first_bearer(site, tensor->graph, tensor->name, &tensor->object) != &tensor->object) {
        return site_blame(site, "%s already names another tensor", tensor->name);
    }
    return tensor->producer && hides_outer_tensor(tensor) &&
           site_blame(site, "%s already names a tensor of an outer graph", tensor->name);
}

static bool tensor_undefined(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *tensor = site->tensor;
    if (tensor_is_defined(tensor) || tensor->use_count == 0) {
        return false;
    }
    site->node = tensor->first_use->node;
    return site_blame(site, "%s is not an input, an initializer or a node's output", tensor->name);
}

static const Requirement ROWS[] = {
    {
        .name = "nodes-unsorted",
        .scope = SCOPE_MODEL,
        .tolerated = BY_TENSORRT,
        .when = {{nodes_unsorted}},
        .demand = "needs each node to come after those that it reads from",
        .advice = "Sort the nodes topologically.",
        .messages = {"must be topologically sorted"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "graph-unnamed",
        .scope = SCOPE_MODEL,
        .tolerated = BY_ORT | BY_TENSORRT,
        .when = {{graph_unnamed}},
        .demand = "needs every graph to have a name",
        .advice = "Give the graph any name.",
        .repairs = "name_graphs",
        .messages = {"Field 'name' of 'graph' is required to be non-empty"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "node-name-repeated",
        .tolerated = BY_TENSORRT,
        .when = {{node_name_repeated}},
        .demand = "needs the nodes of a graph to have different names",
        .advice = "Rename the nodes.",
        .repairs = "unique_names",
        .messages = {"two nodes with same node name"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "tensor-assigned-twice",
        .scope = SCOPE_TENSOR,
        .when = {{tensor_assigned_twice}},
        .demand = "needs each tensor name to be assigned once",
        .advice = "Give each result a name of its own.",
        .repairs = "unique_names",
        .messages = {"Duplicate definition of name", "single static assignment",
                     "Output name is not unique"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "tensor-undefined",
        .scope = SCOPE_TENSOR,
        .when = {{tensor_undefined}},
        .demand = "needs every tensor that is read to be made somewhere",
        .advice = "A node or a weight was removed or renamed. Restore it, or export again.",
        .messages = {"is not a graph input, initializer, or output of a previous node",
                     "does not exist in the graph", "is not an output of any node in graph"},
        .evidence = EVIDENCE_OBSERVED,
    },
};

const RequirementTable STANDARD_STRUCTURE = {RUNTIME_ONNX, ROWS, COUNT_OF(ROWS)};
