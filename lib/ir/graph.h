/* Graphs, their ports, and walks over them. */
#pragma once

#include "ir/ir.h"

/* An empty graph that belongs to no node yet: see node_set_graph(). */
Graph *graph_new(Model *model, Name name);

/* Removes a graph that no node owns, with all that is in it. */
void graph_discard(Graph *graph);

/* The graph that holds this one's owner, or NULL. */
Graph *graph_parent(const Graph *graph);

/* How many graphs lie around this one. */
int graph_depth(const Graph *graph);

/* The main graph, function body or ownerless graph that this one is, or lies within. */
Graph *graph_root(const Graph *graph);

/* False for a graph that is removed, or not yet part of the main graph or a function. */
bool graph_in_use(const Graph *graph);

/* The function that this graph is, or lies within; else NULL. */
Function *graph_function(const Graph *graph);

/* True when `inner` is `outer` or lies within it. */
bool graph_encloses(const Graph *outer, const Graph *inner);

/* The opset in force here, which is the function's within a function; 0 when not imported. */
int64_t graph_opset(const Graph *graph, const char *domain);
Array *graph_opsets(const Graph *graph);

/* Has the model, and the graph's function, import the domain if they do not. */
Status graph_import_domain(Graph *graph, const char *domain);

/* The first of the graph's own tensors with that name; its others follow by `next_namesake`. */
Tensor *graph_tensors_named(const Graph *graph, Name name);

/* True for the body of an op outside the standard, which may look its ports up by name. */
static inline bool graph_has_custom_owner(const Graph *graph)
{
    return graph->owner && !graph->owner->standard;
}

/* What the name means here: in this graph or the nearest one around it. */
Tensor *graph_find_tensor(const Graph *graph, Name name);

static inline Port *graph_input_port(const Graph *graph, size_t index)
{
    return graph->inputs.items[index];
}

static inline Port *graph_output_port(const Graph *graph, size_t index)
{
    return graph->outputs.items[index];
}

static inline Tensor *graph_input(const Graph *graph, size_t index)
{
    return graph_input_port(graph, index)->use.tensor;
}

static inline Tensor *graph_output(const Graph *graph, size_t index)
{
    return graph_output_port(graph, index)->use.tensor;
}

/* The port that a use without a node belongs to. */
static inline Port *use_port(const Use *use)
{
    return (Port *)use;
}

/* The graph in which a use takes place. */
Graph *use_graph(const Use *use);

/* Appends a port. An input's tensor is in this graph, and has no producer or input port. */
Port *graph_add_input(Graph *graph, Tensor *tensor, const DeclaredType *type);
Port *graph_add_output(Graph *graph, Tensor *tensor, const DeclaredType *type);

/* The tensor stays. Linear in the ports after it. */
void graph_remove_input(Graph *graph, size_t index);
void graph_remove_output(Graph *graph, size_t index);

/* Removes, in one pass, the inputs that `unwanted` picks. */
void graph_remove_inputs_if(Graph *graph, bool (*unwanted)(const Tensor *tensor));

/* Removes the inputs that have an initializer, as on leaving IR version 3. */
void graph_unlist_weights(Graph *graph);

/* Moves a port of `graph->inputs` or `graph->outputs` to another place. */
void graph_move_port(Graph *graph, List *ports, size_t from, size_t to);

/* The output takes the new tensor's name. To keep the name, see tensor_replace(). */
void graph_set_output(Graph *graph, size_t index, Tensor *tensor);
void port_set_type(Port *port, const DeclaredType *type);

/*
 * Every node of a graph and its subgraphs, each before its own subgraphs, without recursion:
 *     for (Node *node = graph->first_node; node; node = walk_next(node, graph))
 */
Node *walk_next(const Node *node, const Graph *root);

/* The same over the main graph, then the functions. */
Node *model_first_node(const Model *model);
Node *model_next_node(const Node *node);

/* Every graph that is in use, in no set order. Pass NULL for the first. */
Graph *model_next_graph(const Model *model, const Graph *graph);

/* The output of a new Identity at the graph's end, with a fresh name like `like`. NULL on failure.
 */
Tensor *graph_add_identity(Graph *graph, Tensor *input, Name like);
