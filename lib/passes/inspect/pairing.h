/*
 * Which node of one model is which of another. Nodes that compute the same pair up first, then
 * those that stand out by their weights or attributes, and from all these the pairing spreads
 * along the edges. Names are only a last hint.
 */
#pragma once

#include "passes/inspect/hashes.h"

typedef struct Side {
    Hashes hashes;
    List nodes;        /* All but weights. */
    Object **partners; /* By id, for nodes and the inputs of the main graph. */
} Side;

typedef struct Pairing {
    Side first;
    Side second;
} Pairing;

/* Both models are sorted. Free the pairing also after a failure. */
Status pairing_init(Pairing *pairing, Model *first, Model *second);
void pairing_free(Pairing *pairing);

/* NULL when it has none. */
Node *partner_of(const Side *side, const Node *node);

/* True when a tensor of the first model and one of the second play the same part. Takes NULL. */
bool tensors_correspond(const Pairing *pairing, const Tensor *a, const Tensor *b);

/* The output of the second model that stands for an output of the first, or NULL. */
Tensor *partner_output(const Pairing *pairing, size_t index);
