/* Removing what no output depends on. Inputs of graphs stay, but for IR version 3's weights. */
#pragma once

#include "ir/ir.h"

/* Removes dead nodes and unused tensors everywhere. `removed_nodes` may be NULL. */
Status model_prune(Model *model, size_t *removed_nodes);

/* Undoes a half-made edit: removes what was made since `model->objects.count` was `mark`. */
void model_discard_since(Model *model, size_t mark);

/*
 * Removes the tensor, or its producer, if nothing uses it, and then whatever that leaves unused.
 * Each tensor that loses a use and stays is pushed on `relieved`, unless that is NULL.
 */
void prune_from(Tensor *tensor, List *relieved);

/* True for an initializer that nothing reads and nobody may feed. */
bool tensor_is_unread_weight(const Tensor *tensor);
