/* Runs of reshapes and transpositions, and of the ops between them that do not mind the layout. */
#pragma once

#include "passes/shape/layout.h"

typedef enum LinkKind {
    LINK_RESHAPE,
    LINK_TRANSPOSE,
    LINK_POINTWISE, /* Its other operands are single numbers, so it works in any layout. */
    LINK_ROWS       /* It treats all rows alike, so it works while the last axis is last. */
} LinkKind;

typedef struct Link {
    Node *node;
    size_t operand; /* The input that the chain runs through. */
    LinkKind kind;
} Link;

/* From the last node backwards. */
typedef struct Chain {
    Link links[LIMIT_CHAIN_NODES];
    int count;
    int private_count; /* The first so many have no reader outside the chain. */
} Chain;

static inline Tensor *link_input(const Link *link)
{
    return node_input(link->node, link->operand);
}

static inline bool link_moves(const Link *link)
{
    return link->kind == LINK_RESHAPE || link->kind == LINK_TRANSPOSE;
}

/* The chain within `graph` that ends with `last`, which may be NULL. */
void chain_ending_at(Node *last, const Graph *graph, Chain *chain);

/* The reshapes and transpositions that follow `tensor`, each the only reader of the one before. */
void chain_starting_at(const Tensor *tensor, Chain *chain);

/* How many of the first `length` links are of that kind. */
int chain_count(const Chain *chain, int length, LinkKind kind);

/* The input shape and permutation of a transposition. False when they are unknown. */
bool link_transposition(const Link *link, Dims *dims, int64_t *perm);

/* Does to the layout what the first `length` links do, which only move data. */
bool chain_follow(const Chain *chain, int length, Layout *layout);
