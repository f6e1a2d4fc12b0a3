/*
 * Fragile tensors: floats whose last digits a later node turns into a large difference. Speech
 * synthesisers have them. A change of one bit in such a tensor can move the result by half its
 * peak.
 */
#pragma once

#include "base/map.h"
#include "ir/ir.h"

typedef enum Amplifier {
    /* A running sum that reaches a Sin or Cos, or an atan2 whose jump at pi reaches a layer. */
    AMPLIFIER_PHASE = 1 << 0,
    /* A float that is rounded to a Range's length. Only coarse rounding is likely to tip it. */
    AMPLIFIER_LENGTH = 1 << 1
} Amplifier;

/* A zeroed one is empty. */
typedef struct FragileSet {
    Map amplifiers; /* The Node that makes a tensor or node fragile, by its id. */
} FragileSet;

/* Fills the set anew. Analysis must be up to date. A failure is latched, here and below. */
void fragile_find(FragileSet *set, Model *model, unsigned amplifiers);

/* Adds a tensor and the floats that it is computed from. Does nothing if either is NULL. */
void fragile_add(FragileSet *set, Tensor *tensor, Node *amplifier);

/* The node that makes it fragile; else NULL. */
Node *fragile_tensor(const FragileSet *set, const Tensor *tensor);
Node *fragile_node(const FragileSet *set, const Node *node);

void fragile_free(FragileSet *set, Context *context);

/* True for a convolution, a matrix product or the like. An outer product only scales: it is none.
 */
bool node_is_layer(const Node *node);
