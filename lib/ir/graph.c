#include "ir/graph.h"

#include "ir/links.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"

Graph *graph_new(Model *model, Name name)
{
    Graph *graph = object_new(model, OBJECT_GRAPH, sizeof *graph);
    if (graph) {
        graph->model = model;
        graph->name = name ? name : model->empty_name;
        if (model->newest_graph) {
            model->newest_graph->newer = graph;
        }
        model->newest_graph = graph;
    }
    return graph;
}

void graph_discard(Graph *graph)
{
    for (size_t i = 0; i < graph->outputs.count; i++) {
        use_set(&graph_output_port(graph, i)->use, NULL);
    }
    list_free(&graph->model->context, &graph->outputs);
    list_free(&graph->model->context, &graph->inputs);
    while (graph->last_node) {
        node_remove(graph->last_node);
    }
    while (graph->last_tensor) {
        Tensor *tensor = graph->last_tensor;
        tensor->input = NULL;
        if (tensor->first_use) {
            /* A graph that is still being built reads it. There it becomes undefined. */
            tensor_set_initializer(tensor, NULL);
            tensor_move(tensor, graph->model->graph);
        } else {
            tensor_remove(tensor);
        }
    }
    graph->object.removed = true;
}

Graph *graph_parent(const Graph *graph)
{
    return graph->owner ? graph->owner->graph : NULL;
}

int graph_depth(const Graph *graph)
{
    int depth = 0;
    for (; graph->owner; graph = graph->owner->graph) {
        depth++;
    }
    return depth;
}

Graph *graph_root(const Graph *graph)
{
    while (graph->owner) {
        graph = graph->owner->graph;
    }
    return (Graph *)graph;
}

bool graph_in_use(const Graph *graph)
{
    const Graph *root = graph_root(graph);
    return !graph->object.removed && (root == graph->model->graph || root->function);
}

Function *graph_function(const Graph *graph)
{
    return graph_root(graph)->function;
}

bool graph_encloses(const Graph *outer, const Graph *inner)
{
    while (inner && inner != outer) {
        inner = graph_parent(inner);
    }
    return inner != NULL;
}

Array *graph_opsets(const Graph *graph)
{
    Function *function = graph_function(graph);
    return function ? &function->opsets : &graph->model->opsets;
}

int64_t graph_opset(const Graph *graph, const char *domain)
{
    int64_t version = opsets_version(graph_opsets(graph), domain);

    /* Exporters leave imports out of functions, and runtimes then take the model's. */
    return version != 0 ? version : opsets_version(&graph->model->opsets, domain);
}

Status graph_import_domain(Graph *graph, const char *domain)
{
    int64_t version = graph_opset(graph, domain);
    version = version ? version : schema_latest_opset(domain);
    Array *imports[] = {&graph->model->opsets, graph_opsets(graph)};
    for (size_t i = 0; i < COUNT_OF(imports); i++) {
        if (opsets_version(imports[i], domain) == 0) {
            TRY(opsets_set(graph->model, imports[i], domain, version ? version : 1));
        }
    }
    return ONNXSURG_OK;
}

Tensor *graph_find_tensor(const Graph *graph, Name name)
{
    for (; graph; graph = graph_parent(graph)) {
        Tensor *tensor = graph_tensors_named(graph, name);
        if (tensor) {
            return tensor;
        }
    }
    return NULL;
}

Graph *use_graph(const Use *use)
{
    return use->node ? use->node->graph : use_port(use)->graph;
}

static Port *append_port(Graph *graph, List *ports, const DeclaredType *type)
{
    Port *port = arena_new(&graph->model->arena, 1, sizeof *port);
    if (!port || !list_push(&graph->model->context, ports, port)) {
        return NULL;
    }
    port->graph = graph;
    port->use.index = ports->count - 1;
    port->declaration.type = type;
    return port;
}

static void renumber(List *ports, size_t first)
{
    for (size_t i = first; i < ports->count; i++) {
        Port *port = ports->items[i];
        port->use.index = i;
    }
}

/* The main graph's inputs are where all sizes start. */
static void inputs_changed(Graph *graph)
{
    if (graph == graph->model->graph) {
        model_invalidate(graph->model);
    }
    graph_invalidate(graph);
}

Port *graph_add_input(Graph *graph, Tensor *tensor, const DeclaredType *type)
{
    Port *port = append_port(graph, &graph->inputs, type);
    if (port) {
        port->use.tensor = tensor;
        tensor->input = port;
        inputs_changed(graph);
    }
    return port;
}

Port *graph_add_output(Graph *graph, Tensor *tensor, const DeclaredType *type)
{
    Port *port = append_port(graph, &graph->outputs, type);
    if (port) {
        graph_set_output(graph, port->use.index, tensor);
    }
    return port;
}

void graph_remove_input(Graph *graph, size_t index)
{
    graph_input(graph, index)->input = NULL;
    list_remove_at(&graph->inputs, index);
    renumber(&graph->inputs, index);
    inputs_changed(graph);
}

void graph_remove_output(Graph *graph, size_t index)
{
    use_set(&graph_output_port(graph, index)->use, NULL);
    list_remove_at(&graph->outputs, index);
    renumber(&graph->outputs, index);
    graph_invalidate(graph);
}

void graph_remove_inputs_if(Graph *graph, bool (*unwanted)(const Tensor *tensor))
{
    size_t kept = 0;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        if (unwanted(graph_input(graph, i))) {
            graph_input(graph, i)->input = NULL;
        } else {
            graph->inputs.items[kept++] = graph->inputs.items[i];
        }
    }
    if (kept < graph->inputs.count) {
        graph->inputs.count = kept;
        renumber(&graph->inputs, 0);
        inputs_changed(graph);
    }
}

static bool is_weight(const Tensor *tensor)
{
    return tensor->is_initializer;
}

void graph_unlist_weights(Graph *graph)
{
    graph_remove_inputs_if(graph, is_weight);
}

void graph_move_port(Graph *graph, List *ports, size_t from, size_t to)
{
    void *port = ports->items[from];
    for (size_t i = from; i < to; i++) {
        ports->items[i] = ports->items[i + 1];
    }
    for (size_t i = from; i > to; i--) {
        ports->items[i] = ports->items[i - 1];
    }
    ports->items[to] = port;
    renumber(ports, from < to ? from : to);
    graph_invalidate(graph);
}

void graph_set_output(Graph *graph, size_t index, Tensor *tensor)
{
    use_set(&graph_output_port(graph, index)->use, tensor);
    note_read_order(graph->owner, tensor);
    graph_invalidate(graph);
}

void port_set_type(Port *port, const DeclaredType *type)
{
    Tensor *tensor = port->use.tensor;
    port->declaration.type = type;
    if (tensor->input == port) {
        inputs_changed(port->graph);
    } else {
        tensor_invalidate(tensor);
    }
}
