/* Walks over nested graphs. They follow the links back up, so they need no stack. */
#include "ir/graph.h"
#include "ir/node.h"

Graph *node_next_subgraph(const Node *node, const Graph *subgraph)
{
    bool passed = subgraph == NULL;
    for (size_t i = 0; node->has_subgraphs && i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        if (attribute->kind != ATTRIBUTE_GRAPH && attribute->kind != ATTRIBUTE_GRAPHS) {
            continue;
        }
        for (size_t j = 0; j < attribute->count; j++) {
            if (passed) {
                return attribute->graphs[j];
            }
            passed = attribute->graphs[j] == subgraph;
        }
    }
    return NULL;
}

static Node *first_node_after(const Node *owner, const Graph *subgraph)
{
    do {
        subgraph = node_next_subgraph(owner, subgraph);
    } while (subgraph && !subgraph->first_node);
    return subgraph ? subgraph->first_node : NULL;
}

Node *walk_next(const Node *node, const Graph *root)
{
    Node *inner = node->has_subgraphs ? first_node_after(node, NULL) : NULL;
    while (!inner && !node->next && node->graph != root && node->graph->owner) {
        inner = first_node_after(node->graph->owner, node->graph);
        node = node->graph->owner;
    }
    return inner ? inner : node->next;
}

static Node *first_function_node(const Model *model, size_t first)
{
    for (size_t i = first; i < model->functions.count; i++) {
        const Function *function = model->functions.items[i];
        if (function->body->first_node) {
            return function->body->first_node;
        }
    }
    return NULL;
}

Node *model_first_node(const Model *model)
{
    return model->graph->first_node ? model->graph->first_node : first_function_node(model, 0);
}

Node *model_next_node(const Node *node)
{
    Node *next = node->next && !node->has_subgraphs ? node->next : walk_next(node, NULL);
    if (next) {
        return next;
    }
    const Function *function = graph_function(node->graph);
    return first_function_node(node_model(node), function ? function->index + 1 : 0);
}

Graph *model_next_graph(const Model *model, const Graph *graph)
{
    Graph *next = graph ? graph->newer : model->graph;
    while (next && !graph_in_use(next)) {
        next = next->newer;
    }
    return next;
}

Node *node_within(const Node *node, const Graph *graph)
{
    while (node && node->graph != graph) {
        node = node->graph->owner;
    }
    return (Node *)node;
}

static bool collect_read(const Node *outermost, Tensor *tensor, List *tensors)
{
    if (!tensor || !graph_encloses(tensor->graph, outermost->graph)) {
        return true;
    }
    return list_push(&node_model(outermost)->context, tensors, tensor);
}

static bool collect_reads(const Node *outermost, const Node *node, List *tensors)
{
    bool collected = true;
    for (size_t i = 0; collected && i < node->input_count; i++) {
        collected = collect_read(outermost, node_input(node, i), tensors);
    }
    const Graph *graph = NULL;
    while (collected && (graph = node_next_subgraph(node, graph))) {
        for (const Node *inner = graph->first_node; collected && inner; inner = inner->next) {
            collected = collect_reads(outermost, inner, tensors);
        }
        for (size_t i = 0; collected && i < graph->outputs.count; i++) {
            collected = collect_read(outermost, graph_output(graph, i), tensors);
        }
    }
    return collected;
}

bool node_collect_reads(const Node *node, List *tensors)
{
    return collect_reads(node, node, tensors);
}
