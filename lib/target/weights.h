/*
 * A model as a parser with the trait tracks_weights, such as TensorRT's, sees it. It holds each
 * value either as weights or as a tensor, and nearly every op gives a tensor, however constant its
 * inputs are.
 */
#pragma once

#include "target/site.h"

typedef struct WeightView WeightView;

/* The model is sorted and analysed. The view lives in the arena. NULL when memory runs out. */
WeightView *weight_view_new(Arena *arena, Model *model, const Target *target);

/* True within the branch that an If with weights for its condition does not take. */
bool view_skips(const WeightView *view, const Graph *graph);

/* Neither holds for what a function is given or gives back. */
bool view_has_weights(const WeightView *view, const Tensor *tensor);
bool view_has_tensor(const WeightView *view, const Tensor *tensor);

/* A tensor of TensorRT's own uint8. Quantized values and uint8 weights are not. */
bool view_has_uint8(const WeightView *view, const Tensor *tensor);

/* What has a size that starts at this node, besides the node's own outputs. */
typedef struct Dependents {
    size_t node_count;
    const Node *first_node;
    const Tensor *graph_output; /* The first, or NULL. */
} Dependents;

Dependents view_reach(const WeightView *view, const Node *source);
