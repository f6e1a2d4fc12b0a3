#include "passes/inspect/multiply_adds.h"

#include <math.h>

#include "analysis/analysis.h"
#include "base/checked.h"
#include "ir/node.h"
#include "ops/cost.h"

static double typical_size(const void *samples, const Value *value, int axis)
{
    int64_t size = sample_dim(samples, value, axis, SAMPLE_TYPICAL);
    return size < 0 ? NAN : (double)size;
}

/* -1 when it is not known. */
static int64_t node_multiply_adds(const SampleSizes *samples, const Node *node, uint64_t *uncounted)
{
    const Op *op = analysis_op(node);
    if (op && op->cost) {
        Arena scratch = {.context = samples->context};
        double cost = op->cost(&(Cost){node, op, &scratch, typical_size, samples});
        arena_free(&scratch);
        return cost < 0x1p63 ? (int64_t)cost : -1;
    }
    int64_t count = 0;
    for (const Graph *inner = NULL; (inner = node_next_subgraph(node, inner));) {
        int64_t branch = graph_multiply_adds(samples, inner, uncounted);
        count = branch > count ? branch : count;
    }
    return count;
}

int64_t graph_multiply_adds(const SampleSizes *samples, const Graph *graph, uint64_t *uncounted)
{
    int64_t total = 0;
    for (const Node *node = graph->first_node; node; node = node->next) {
        int64_t own = node_multiply_adds(samples, node, uncounted);
        int64_t sum = 0;
        if (own >= 0 && checked_add(total, own, &sum)) {
            total = sum;
        } else {
            ++*uncounted;
        }
    }
    return total;
}
