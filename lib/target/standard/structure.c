/* The standard on the order of nodes, and on names. */
#include "target/standard/structure.h"

#include "ir/order.h"
#include "target/predicates.h"
#include "target/site.h"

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

static bool subgraph_unsorted(Site *site, const Condition *condition)
{
    (void)condition;
    const Model *model = site->model;
    for (Graph *graph = model_next_graph(model, NULL); graph && !site->node && model->order_stale;
         graph = model_next_graph(model, graph)) {
        site->node = graph->owner ? graph_first_unsorted(graph) : NULL;
    }
    return site->node && site_blame(site, "it reads a tensor that a later node makes");
}

static bool graph_unnamed(Site *site, const Condition *condition)
{
    (void)condition;
    for (Graph *graph = NULL; (graph = model_next_graph(site->model, graph));) {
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
    Object *first = map_get(site->first_bearers, key);
    if (first) {
        return first;
    }
    map_put(&site->model->context, site->first_bearers, key, object);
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

const Predicate STANDARD_STRUCTURE_PREDICATES[] = {
    {"graph_unnamed", graph_unnamed, SCOPE_MODEL},
    {"node_name_repeated", node_name_repeated},
    {"nodes_unsorted", nodes_unsorted, SCOPE_MODEL},
    {"subgraph_unsorted", subgraph_unsorted, SCOPE_MODEL},
    {"tensor_assigned_twice", tensor_assigned_twice, SCOPE_TENSOR},
    {"tensor_undefined", tensor_undefined, SCOPE_TENSOR},
    {NULL},
};
