/*
 * A model as TensorRT's parser sees it. The parser holds each value either as weights or as a
 * tensor, and nearly every op gives a tensor, however constant its inputs are.
 */
#pragma once

#include "target/site.h"

typedef struct ParserView ParserView;

/* The model is sorted and analysed. The view lives in the arena. NULL when memory runs out. */
ParserView *parser_view_new(Arena *arena, Model *model, int release);

/* True within the branch that an If with weights for its condition does not take. */
bool parser_skips(const ParserView *view, const Graph *graph);

/* Neither holds for what a function is given or gives back. */
bool parser_has_weights(const ParserView *view, const Tensor *tensor);
bool parser_has_tensor(const ParserView *view, const Tensor *tensor);

/* A tensor of TensorRT's own uint8. Quantized values and uint8 weights are not. */
bool parser_has_uint8(const ParserView *view, const Tensor *tensor);

/* What has a size that starts at this node, besides the node's own outputs. */
typedef struct Reach {
    size_t node_count;
    const Node *first_node;
    const Tensor *graph_output; /* The first, or NULL. */
} Reach;

Reach parser_reach(const ParserView *view, const Node *source);

/* ---- Conditions, on any input that `subject` names. ---- */

bool is_computed(Site *site, const Condition *condition);
bool is_weights(Site *site, const Condition *condition);
