/* Tensors: the edges of a graph. A call that fails changes nothing. */
#pragma once

#include "ir/ir.h"

/* An undefined tensor. Names may clash, as they do in broken files: see model_fresh_tensor_name().
 */
Tensor *tensor_new(Graph *graph, Name name);

/* An initializer under a fresh name made from `hint`. Retains the data. */
Tensor *tensor_new_constant(Graph *graph, const char *hint, const Data *data);

/* The output of a new Cast of `source`, ahead of `before` or last. Both are named after `hint`. */
Tensor *tensor_new_cast(Tensor *source, DType dtype, Node *before, const char *hint);

/* Removes a tensor that has no use, producer or input port. */
void tensor_remove(Tensor *tensor);

Status tensor_rename(Tensor *tensor, Name name);

/* Moves a tensor without a producer or input port into another graph. */
void tensor_move(Tensor *tensor, Graph *graph);

/* Makes a tensor without a producer an initializer. Retains the data. NULL undoes it. */
void tensor_set_initializer(Tensor *tensor, const Data *data);

/* NULL removes the value_info. */
Status tensor_set_value_info(Tensor *tensor, const DeclaredType *type);

/* From its input port, else an output port, else its value_info. NULL when nothing is declared. */
const DeclaredType *tensor_declared_type(const Tensor *tensor);

static inline bool tensor_is_defined(const Tensor *tensor)
{
    return tensor->producer || tensor->input || tensor->is_initializer;
}

/* True for an input of a graph that has no initializer to fall back on. */
static inline bool tensor_is_fed(const Tensor *tensor)
{
    return tensor->input && !tensor->is_initializer;
}

/* True for an output of the main graph or of a function: the outside knows its name. */
bool tensor_is_interface(const Tensor *tensor);

/* True for a port that is found by name: of the main graph, a function or a custom op's body. */
bool tensor_name_is_public(const Tensor *tensor);

/* True for an output of the graph that defines it. */
bool tensor_is_own_output(const Tensor *tensor);

/* True for an initializer that a caller may feed, because it is an input too (from IR version 4).
 */
bool tensor_is_overridable(const Tensor *tensor);

/*
 * The data of an initializer that cannot be overridden, or of a Constant node that holds a dense
 * tensor; else NULL. Borrowed. After analysis, `value.data` knows of computed constants too.
 */
const Data *tensor_stored_data(const Tensor *tensor);

/* An initializer's data, even if it may be overridden, or a Constant's. The caller releases it. */
Data *tensor_own_data(const Tensor *tensor);

/* The node when exactly one use exists and it is a node's; else NULL. */
Node *tensor_sole_user(const Tensor *tensor);

/* The same for the node's first output. Takes NULL. */
Node *node_sole_reader(const Node *node);

/* The producer when it is that op of the default domain; else NULL. Takes NULL. */
Node *tensor_made_by(const Tensor *tensor, const char *op);

/* Makes nodes, but not graph outputs, read `replacement`. Its own producer is left alone. */
void tensor_replace_node_uses(Tensor *tensor, Tensor *replacement);

/* True when tensor_replace() would have to add an Identity node. */
bool tensor_replace_needs_identity(const Tensor *tensor, const Tensor *replacement);

/*
 * Replaces all uses. Graph outputs keep their names: the replacement takes the name over where
 * it can, and gets an Identity node where it cannot. The replacement's own producer keeps
 * reading `tensor`, so a node can be put after it.
 */
Status tensor_replace(Tensor *tensor, Tensor *replacement);

/* The same, but every node that the replacement is computed from keeps reading `tensor`. Sorts. */
Status tensor_replace_downstream(Tensor *tensor, Tensor *replacement);
