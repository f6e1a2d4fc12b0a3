/* What shape rules and kernels share in reading lists of integers. */
#pragma once

#include "ops/inference.h"
#include "tensor/view.h"

/* OPERAND_ABSENT when the node has no such attribute of its own. */
Ints attribute_ints(const Node *node, const char *name);

/* The schema's default for the attribute, else OPERAND_ABSENT. */
Ints default_ints(const Schema *schema, const char *name);

/* OPERAND_UNKNOWN unless the view holds integers or bools. May point into the view. */
Ints view_ints(Arena *scratch, const View *view);
