/* Whether a node may run where it did not, as when both branches of an If do. */
#pragma once

#include "ir/ir.h"

/* True when no element of an operand can stop the run, given that the shapes fit. */
bool node_takes_any_elements(const Node *node);

/*
 * True when, besides, the shapes fit in every run. A Reshape with a computed target must be given
 * the sizes of its result, since a -1 beside a 0 would fail.
 */
bool node_cannot_fail(const Node *node);
