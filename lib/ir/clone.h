/* Copying nodes, graphs and models, within a model or into another. Data is shared. */
#pragma once

#include "base/map.h"
#include "ir/ir.h"

typedef struct Cloner {
    Model *model; /* Where the copies go. */
    Map tensors;  /* From an original tensor to what stands for it. */

    /* When set, copies get fresh names that start with it; else they keep their names. */
    const char *prefix;

    /* When inlining: the call and its function, which give references their values. */
    const Node *call;
    const Function *callee;
} Cloner;

void cloner_init(Cloner *cloner, Model *model);
void cloner_free(Cloner *cloner);

/* Says what stands for `original`. NULL makes it an omitted operand. */
Status cloner_bind(Cloner *cloner, const Tensor *original, Tensor *copy);

/* What stands for `original` so far, or NULL. */
Tensor *cloner_lookup(const Cloner *cloner, const Tensor *original);

/* A declaration of the model `source`, for the cloner's model. A failure is latched. */
Declaration clone_declaration(Cloner *cloner, const Model *source, Declaration declaration);

/* Binds `original` to a new tensor in `graph` with its initializer and value_info. */
Tensor *clone_tensor(Cloner *cloner, const Tensor *original, Graph *graph);

/*
 * Copies a node with its subgraphs. An unbound output gets a new tensor. An unbound input is read
 * as it is within one model, and cloned into the main graph of another.
 */
Node *clone_node(Cloner *cloner, const Node *original, Graph *graph, Node *before);

/* Copies the unbound tensors and all nodes, but not the ports, of `original` into `graph`. */
Status clone_contents(Cloner *cloner, const Graph *original, Graph *graph, Node *before);

/* Appends copies of all its attributes. A failure is latched. */
void clone_attributes(Cloner *cloner, const Node *original, Node *copy);

/* Copies contents, ports, name and notes into an empty graph. */
Status clone_into_graph(Cloner *cloner, const Graph *original, Graph *graph);

/* A whole copy without an owner. */
Graph *clone_graph(Cloner *cloner, const Graph *original);
Function *clone_function(Model *model, const Function *original);

Status model_clone(const Model *original, Model **copy);

/* The header and the functions, around an empty main graph. */
Status model_clone_without_graph(const Model *original, Model **copy);
