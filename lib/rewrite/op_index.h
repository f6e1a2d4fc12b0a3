/* Which rewrites to try at which op. */
#pragma once

#include "base/map.h"
#include "ir/model.h"
#include "rewrite/rewrite_set.h"

typedef struct Candidate {
    const Rewrite *rewrite;
    Name domain;         /* NULL for the default one. */
    uint64_t feeder_bit; /* One of node_feeder_bits(). */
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

/* A bit for each op that makes an input of the node. Several ops may share one. */
uint64_t node_feeder_bits(const Node *node);

/* Nearly every attempt would fail on one of these tests, which cost far less than a match. */
static inline bool candidate_fits(const Candidate *candidate, const Node *node,
                                  uint64_t feeder_bits, int64_t opset)
{
    if (!(candidate->feeder_bit & feeder_bits) || opset < candidate->rewrite->least_opset) {
        return false;
    }
    return candidate->any_op ||
           (candidate->domain ? domains_equal(candidate->domain, node->domain) : node->standard);
}
