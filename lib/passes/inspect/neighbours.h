/* The nodes near a node. */
#pragma once

#include "ir/ir.h"

/*
 * Fills an empty list with the node, and the nodes of its graph that lie up to `depth` steps
 * before or after it, in the graph's order. Constant nodes are no step and are left out.
 */
Status node_neighbours(Node *centre, size_t depth, List *nodes);

/* True when the tensor is an output, or is read by a node that `nodes`, a map by id, lacks. */
bool tensor_escapes(const Tensor *tensor, const Map *nodes);
