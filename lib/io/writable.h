/* What the IR allows but a file cannot say, and how it is put right before a save. */
#pragma once

#include "ir/ir.h"

/*
 * Sorts the model, turns the weights of functions into Constant nodes, satisfies IR version 3,
 * and makes names distinct. It changes nothing in a valid model that was just loaded.
 */
Status model_make_writable(Model *model);

/* Renames tensors until each name in a file would mean what it does now. The model is sorted. */
Status model_make_names_distinct(Model *model);

/* Gives each declared type that has changed the denotations that the file's type had. */
Status model_restore_denotations(Model *model);

/* Appends the tensors that have a value_info: those from a file in its order, then new ones. */
void graph_list_value_infos(const Graph *graph, List *tensors);

static inline bool tensor_is_sparse(const Tensor *tensor)
{
    return !tensor->initializer.data && tensor->sparse.data;
}
