/* Which rewrites to try at which op. */
#pragma once

#include "base/map.h"
#include "rewrite/rewrite_set.h"

typedef struct Candidate {
    const Rewrite *rewrite;
    Name domain; /* NULL for the default one. */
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
bool candidate_fits(const Candidate *candidate, const Node *node);
