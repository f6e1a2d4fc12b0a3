/* What a cost rule is given. Sizes are doubles, so that NaN, for unknown, carries through. */
#pragma once

#include "base/arena.h"
#include "ops/op.h"

struct Cost {
    const Node *node;
    const Op *op;
    Arena *scratch;

    /* The number to take for a size, which counts from the end when `axis` is negative. */
    double (*size)(const void *user, const Value *value, int axis);
    const void *user;
};

double cost_dim(const Cost *call, size_t input, int axis);

/* The product of an input's sizes from axis `first` on. */
double cost_count(const Cost *call, size_t input, int first);

/* The number of elements in output 0. */
double cost_results(const Cost *call);

/* The rule of products: each result sums over the axes of input 0 that the axis map says. */
double cost_of_product(const Cost *call);

/* The rule of ops whose cost matters, but has no formula here. */
double cost_unknown(const Cost *call);
