/*
 * Following the batch through a graph whose values are still those of the fixed batch.
 *
 * A tensor either holds no samples and keeps its value, or holds them along one axis. New nodes
 * are made on the way but stay unread until every node has been found to keep samples apart.
 */
#pragma once

#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"

/* The axis runs over `slower` blocks, each of all samples, each of `faster` elements. */
typedef struct Layout {
    int axis;
    const Expr *slower;
    const Expr *faster;
    bool guessed; /* A Reshape on the way left a choice of axis. */
} Layout;

/* `tensor` will be input `index` of `node`, or else the output at `port`, or replace `original`. */
typedef struct Rewiring {
    Node *node;
    size_t index;
    Port *port;
    Tensor *original;
    Tensor *tensor;
    const Node *cause;
} Rewiring;

typedef struct Tracker {
    Model *model;
    Sym *sym;
    Arena arena;
    Map layouts;     /* Layout, by tensor id. */
    Array rewirings; /* Rewiring */
    int64_t fixed;   /* The batch size that the model was exported at. */
    Tensor *size;    /* The batch size at run time, as a vector of one. */
    Node *at;        /* The node being followed. New nodes go ahead of it. */
    bool may_move;   /* See BatchMoves. */
} Tracker;

/* follow.c */
Status follow_graph(Tracker *tracker, Graph *graph);
Status follow_node(Tracker *tracker, Node *node);

/* NULL for a tensor that holds no samples. Takes NULL. */
const Layout *layout_of(const Tracker *tracker, const Tensor *tensor);
Status set_layout(Tracker *tracker, const Tensor *tensor, const Layout *like, int axis);
bool same_layout(const Layout *a, const Layout *b, int axis_shift);
Status refuse(const Tracker *tracker, const char *reason);

/* relaid.c. Whether the node can be followed once its inputs hold their samples in another way. */
bool follow_relaid(Tracker *tracker, Node *node);

/* Has an output of the main graph hold its samples one after another. Call it after the walk. */
Status stack_output(Tracker *tracker, Port *port);

/* mapped.c */
Status follow_axis_map(Tracker *tracker, Node *node);

/* Whether that input holds samples, on an axis that the node's axis map takes to its result. */
bool map_carries_batch(Tracker *tracker, const Node *node, size_t index);

/* Makes an input hold the samples as `layout` says, along `axis`: by repeating it, if need be. */
Status spread_input(Tracker *tracker, Node *node, size_t index, const Layout *layout, int axis);

/* gathers.c */
Status follow_gather(Tracker *tracker, Node *node);
Status follow_gather_nd(Tracker *tracker, Node *node);
Status follow_scatter_nd(Tracker *tracker, Node *node);

/* sizes.c: ops that name sizes. */
Status follow_shape(Tracker *tracker, Node *node);
Status follow_reshape(Tracker *tracker, Node *node);
Status follow_expand(Tracker *tracker, Node *node);
Status follow_resize(Tracker *tracker, Node *node);
Status follow_slice(Tracker *tracker, Node *node);
Status follow_affine_grid(Tracker *tracker, Node *node);

/* Whether a Reshape of `from` to `to` can leave the samples on `layout->axis`. Fills the rest. */
bool fits_axis(Tracker *tracker, const Tensor *from, const Value *to, Layout *layout);

/* emit.c. Each gives NULL after a failure, which is latched, and takes that NULL. */
Tensor *emit_node(Tracker *tracker, const char *op, Tensor *const *inputs, size_t count);
Tensor *emit_int(Tracker *tracker, int64_t value); /* A vector of one. */
Tensor *emit_op(Tracker *tracker, const char *op, Tensor *a, Tensor *b);
Tensor *emit_ints(Tracker *tracker, const int64_t *values, size_t count);
Tensor *emit_item(Tracker *tracker, Tensor *vector, int64_t index);
Tensor *emit_concat(Tracker *tracker, Tensor *const *parts, size_t count);

/* A vector of ones with `entry`, a vector of one, at `axis`. */
Tensor *emit_ones_but(Tracker *tracker, int rank, int axis, Tensor *entry);
Status plan_input(Tracker *tracker, Node *node, size_t index, Tensor *tensor);
Status plan_output(Tracker *tracker, Port *port, Tensor *tensor);
Status plan_replacement(Tracker *tracker, Tensor *original, Tensor *tensor);
