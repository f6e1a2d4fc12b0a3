/* One try at padding a graph. */
#pragma once

#include "passes/padding/internal.h"
#include "passes/padding/padding.h"

typedef struct Sweep {
    Padding padding;
    Graph *graph;
    PaddedOutputs outputs;
    uint64_t barred;
    Map source_bits; /* A uint64_t by node id, the same in every sweep. */
    size_t source_count;

    Map count_sources; /* A uint64_t by the id of a count. */
    uint64_t blamed;   /* The sources of what could not be carried. */
    size_t sources_padded;
    bool removed_guard;
    List count_outputs; /* Tensor: each holds the place of a count until the commit. */
} Sweep;

/* What stands for a tensor: the tensor itself unless the sweep has replaced it. Takes NULL. */
Padded padded_for(const Padding *padding, Tensor *tensor);
void sweep_remember(Sweep *sweep, const Tensor *original, Padded padded);

/* Remembers the step's results, and replaces those that have no padding. False if one is unsound.
 */
bool sweep_record(Sweep *sweep, const Step *step, uint64_t sources);

/* Whether a size that depends on the data starts at the node. */
bool is_size_source(const Padding *padding, const Node *node);

/* Carries the node if it needs that. False, with the sources blamed, when it cannot be. */
bool sweep_node(Sweep *sweep, const Node *node);

bool carry_guard(Sweep *sweep, Step *step);
