/* Emitting a layout in the fewest reshapes and transpositions. */
#pragma once

#include "passes/shape/layout.h"
#include "passes/shape/size_builder.h"

/* Nodes that the shortest route takes, if its reshapes can be had: 0 to 3, or many if none. */
int reorder_cost(const Layout *layout, const Dims *from, const Dims *to);

/* Lets the builder use the target of a Reshape, and its parts. Other nodes offer nothing. */
void offer_reshape_target(SizeBuilder *builder, const Node *node);

/*
 * `x`, of shape `from`, in that layout and shape, through at most `most` nodes besides those that
 * compute targets. NULL when that cannot be done; the edit has then not failed.
 */
Tensor *emit_reorder(SizeBuilder *builder, Tensor *x, const Layout *layout, const Dims *from,
                     const Dims *to, int most);
