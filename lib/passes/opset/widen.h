/* Runs an op in a wider type where the goal's version of it lacks the node's own. */
#pragma once

#include "rewrite/edit.h"

/* The types to try in place of one that an op lacks, best first. The list ends with 0. */
extern const DType WIDER_TYPES[];

/* Whether the node gives the same results, up to rounding, when it runs in `to` and casts back. */
bool widening_keeps_results(const Node *node, DType from, DType to);

/* A maximum or minimum over nothing is the wide type's extreme, and must be that of `dtype`. */
Tensor *clamp_empty_extreme(Edit *edit, const Node *node, Tensor *wide, DType dtype);

/* Turns a result of the widened node back into the type that `node` gives. */
Tensor *narrow_result(Edit *edit, const Node *node, Tensor *wide, DType dtype);

/* The rewrite's data is the goal, an int64_t. */
void widen_types(Edit *edit, Node *node);
