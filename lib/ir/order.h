/* Topological order. */
#pragma once

#include "ir/ir.h"

/*
 * Puts every node after those it reads from, its subgraphs' reads included, and moves as few as
 * that takes. Free when no edit has disturbed the order. A cycle is ONNXSURG_ERROR_GRAPH.
 */
Status model_sort(Model *model);

/* The first node in `graph` that reads a tensor made later, or NULL. */
Node *graph_first_unsorted(const Graph *graph);

/* Sorts a list of nodes of one graph into the order that they have there. */
void nodes_sort_by_position(List *nodes);

/* The nodes from `first` on that a tensor is computed from, in order. `ids` gets each too. */
void collect_needed_from(const Node *first, const Tensor *tensor, List *nodes, Map *ids);
