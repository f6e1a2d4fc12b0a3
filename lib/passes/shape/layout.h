/*
 * What a chain of reshapes and transpositions does to the order of the elements. The source is cut
 * into factors, whose product is its size. A reshape leaves their order alone, and a transposition
 * permutes them, after cutting them further where its axes demand.
 */
#pragma once

#include "passes/shape/dims.h"

typedef struct Layout {
    Sym *sym;
    int count;
    const Expr *sizes[LIMIT_RANK]; /* In the present order. None is 1. */
    int places[LIMIT_RANK];        /* Of each factor in the source. */
} Layout;

/* True for Reshape, Flatten, Squeeze and Unsqueeze. Takes NULL. */
bool node_reshapes(const Node *node);

/* The permutation of a Transpose, spelt out. False when it is unknown or invalid. */
bool transpose_perm(const Node *node, int64_t *perm);

/* The rank, when each input of the node is a Transpose by the same `perm`; else -1. */
int common_input_perm(const Node *node, int64_t *perm);

/*
 * For a `smaller` tensor that broadcasts to a reshape's input, the shape in which it broadcasts to
 * the output. False unless the reshape only adds and drops axes of size 1.
 */
bool reshaped_broadcast(Sym *sym, const Node *reshape, const Tensor *smaller, Dims *wanted);

void layout_init(Layout *layout, Sym *sym, const Dims *source);

/* Transposes the elements as a tensor of shape `dims`. False when the axes cut across factors. */
bool layout_transpose(Layout *layout, const Dims *dims, const int64_t *perm);

/* One way to get the layout: reshape to `before`, transpose by `perm`, and reshape. */
typedef struct Route {
    Dims before;
    int64_t perm[LIMIT_RANK];
} Route;

enum {
    LAYOUT_ROUTES = 3
};

/*
 * Up to LAYOUT_ROUTES ways from shape `from` to shape `to`; none when a reshape is enough. One that
 * ends with the transposition comes first: runtimes know attention in that form.
 */
int layout_routes(const Layout *layout, const Dims *from, const Dims *to, Route *routes);
