/* The order of a model's nodes. */
#pragma once

#include "ir/ir.h"

/* Some node that reads a tensor made later, or NULL. */
Node *first_unsorted_node(const Model *model);
