/* How exporters write indexing by a mask. The checks and the repairs share these. */
#pragma once

#include "ir/ir.h"

/* Whether `start` has an axis, and its sizes are the first ones of `longer`. */
bool starts_with_shape(const Value *longer, const Value *start);

/* The same by name, which shows that a mask was meant for a tensor, but not that they are equal. */
bool is_namesake(const Expr *a, const Expr *b);
bool starts_with_names(const Value *longer, const Value *start);

/* The mask before it was repeated along further axes at its end. */
Tensor *mask_unrepeated(Tensor *mask);

/* The mask whose true places are the rows of `indices`, or NULL. */
Tensor *mask_of_indices(const Tensor *indices);

/* What torch's masked_scatter flattens and cuts to the number of places, or NULL. */
Tensor *masked_scatter_source(const Tensor *updates, const Tensor *indices);

/* A mask of several axes whose NonZero, with its row for each, gives a ScatterND one index; or
 * NULL. */
const Tensor *mask_among_indices(const Node *scatter);
