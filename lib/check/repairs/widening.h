/* Running a node in another element type, with casts before and after it. */
#pragma once

#include "rewrite/edit.h"

/*
 * Emits the node with each input of type `from` cast to `to`, and finishes it. An input whose
 * schema has no place for `to`, such as a shape, stays as it is. Nothing is replaced yet.
 */
Node *emit_in_type(Edit *edit, const Node *node, DType from, DType to);

/* Replaces the node's outputs by those of `copy`, each cast back to the type that it had. */
void replace_cast_back(Edit *edit, Node *node, const Node *copy);
