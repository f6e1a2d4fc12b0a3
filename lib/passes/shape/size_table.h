/* What a builder knows about each list of sizes, and the plans that it makes. Private to it. */
#pragma once

#include "passes/shape/size_builder.h"

typedef struct SizePlan SizePlan;

/* A scalar (rank 0) or a vector of sizes. */
struct SizeEntry {
    int rank;
    int count;
    const Expr *const *sizes;
    struct SizeEntry *next_with_hash;

    Tensor *tensor; /* Holds these values already. */
    Tensor *source; /* A vector: has this shape. A scalar: has this dimension. */
    int source_cost;
    const Node *formula; /* In a vector: arithmetic by which the graph once computed it. */

    const SizePlan *plan; /* The best for request number `request`; NULL while it is sought. */
    uint64_t request;
};

/* How to make an entry's tensor. Without an op, it exists or is a constant. */
struct SizePlan {
    SizeEntry *entry;
    int cost;
    const char *op;
    const SizePlan *const *inputs;
    size_t input_count;
    Tensor *source; /* What Shape or Size reads. */
    int start;      /* Of a Shape that takes only some axes. */
};

/* Finds or adds the entry. NULL when memory runs out. */
SizeEntry *size_entry(SizeBuilder *builder, int rank, const Expr *const *sizes, int count);

/* The plan with the fewest nodes that the search finds, or NULL. */
const SizePlan *size_plan(SizeBuilder *builder, int rank, const Expr *const *sizes, int count);
