/* Making, wiring, moving and removing nodes. A call that fails changes nothing. */
#pragma once

#include <string.h>

#include "base/characters.h"
#include "ir/ir.h"

typedef struct NodeSpec {
    Name op;
    Name domain; /* NULL means "", as for the next two. */
    Name overload;
    Name name;
    size_t input_count;
    size_t output_count;   /* All are omitted at first. */
    Tensor *const *inputs; /* NULL omits them all. */
} NodeSpec;

/* Inserts a node ahead of `before`, or last when that is NULL. */
Node *node_new(Graph *graph, Node *before, const NodeSpec *spec);

/* The same for a standard op with one result, a new tensor of that name, which it returns. */
Tensor *node_build(Graph *graph, Node *before, const char *op, Tensor *const *inputs,
                   size_t input_count, Name result);

/* A Constant node, which unlike an initializer is legal in a function and in any IR version. */
Tensor *node_build_constant(Graph *graph, Node *before, const Data *data, Name result);

/* Removes the node, its subgraphs and its outputs. An output still in use is left undefined. */
void node_remove(Node *node);

/* Removes an analysed Constant node. Its output keeps that value, as the graph's last initializer.
 */
void node_become_initializer(Node *constant);

/* Moves the node and its outputs, also into another graph of the model. */
void node_move(Node *node, Graph *graph, Node *before);

Status node_rename(Node *node, Name name);
void node_set_op(Node *node, Name domain, Name op);

/* New places are omitted operands. Dropped outputs are treated as by node_remove(). */
Status node_resize_inputs(Node *node, size_t count);
Status node_resize_outputs(Node *node, size_t count);

/* `index` is below the count. NULL omits the operand. */
void node_set_input(Node *node, size_t index, Tensor *tensor);

/* The same by a node's use. Where the two tensors are `alike`, its outputs' values still hold. */
void use_redirect(Use *use, Tensor *tensor, bool alike);

/* The tensor is undefined so far. The one that was there before becomes undefined. */
void node_set_output(Node *node, size_t index, Tensor *tensor);

/* NULL when omitted or past the last. */
static inline Tensor *node_input(const Node *node, size_t index)
{
    return index < node->input_count ? node->inputs[index].tensor : NULL;
}

static inline Tensor *node_output(const Node *node, size_t index)
{
    return index < node->output_count ? node->outputs[index] : NULL;
}

/* True for that op of the default domain. Takes NULL. */
static inline bool node_is(const Node *node, const char *op)
{
    return node && node->standard && same_string(node->op, op);
}

static inline Model *node_model(const Node *node)
{
    return node->graph->model;
}

/* For node_schema() alone. */
const Schema *node_find_schema(const Node *node);

/* The op's version at the opset in force, or NULL for an op that the standard lacks there. */
static inline const Schema *node_schema(const Node *node)
{
    bool is_cached = node->schema_epoch == node_model(node)->schema_epoch;
    return is_cached ? node->schema : node_find_schema(node);
}

/* What to call it in a message: its name, else its first output's, else its op. */
const char *node_label(const Node *node);

/* True when no output has a use. */
static inline bool node_is_dead(const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && node->outputs[i]->first_use) {
            return false;
        }
    }
    return true;
}

/* The node itself, or the owner of the subgraph around it, that lies in `graph`; else NULL. */
Node *node_within(const Node *node, const Graph *graph);

/* Appends the tensors that it reads: its inputs, and what its subgraphs take from outside it. */
bool node_collect_reads(const Node *node, List *tensors);

/* Its subgraphs in turn. Pass NULL for the first. */
Graph *node_next_subgraph(const Node *node, const Graph *subgraph);
