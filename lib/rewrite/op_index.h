/* Which rewrites to try at which op. */
#pragma once

#include "base/map.h"
#include "ir/model.h"
#include "rewrite/rewrite_set.h"

typedef struct Candidate {
    const Rewrite *rewrite;
    Name domain; /* NULL for the default one. */
    Name feeder;
    bool any_op;
    struct Candidate *next;
} Candidate;

typedef struct OpIndex {
    Model *model;
    Arena arena;
    Map by_op;         /* From name_id() to the first Candidate. */
    Candidate *others; /* For ops that no rewrite names. */
} OpIndex;

/* Indexes the rewrites at nodes among `rewrites`, keeping their order. A failure is latched. */
void op_index_init(OpIndex *index, Model *model, const List *rewrites);
void op_index_free(OpIndex *index);

const Candidate *op_index_first(const OpIndex *index, const Node *node);

/* Nearly every attempt would fail on one of these tests, which cost far less than a match. */
static inline bool candidate_fits(const Candidate *candidate, const Node *node, int64_t opset)
{
    bool is_fed = !candidate->feeder;
    for (size_t i = 0; !is_fed && i < node->input_count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        is_fed = input && input->producer && input->producer->op == candidate->feeder;
    }
    if (!is_fed || opset < candidate->rewrite->least_opset) {
        return false;
    }
    return candidate->any_op ||
           (candidate->domain ? domains_equal(candidate->domain, node->domain) : node->standard);
}
