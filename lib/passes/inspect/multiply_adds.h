/* The arithmetic of the ops that dominate a network's cost. */
#pragma once

#include "passes/inspect/sample_sizes.h"

/* At the typical sizes, subgraphs included. Adds the nodes that it cannot count to `*uncounted`. */
int64_t graph_multiply_adds(const SampleSizes *samples, const Graph *graph, uint64_t *uncounted);
