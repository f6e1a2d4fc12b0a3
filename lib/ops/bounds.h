/* What a range rule is given, and arithmetic on ranges. */
#pragma once

#include <math.h>

#include "ops/op.h"

struct Bounds {
    const Node *node;
    size_t output; /* The one that is asked for. */
    Range (*range_of)(const Tensor *tensor, int *visits_left);
    int *visits_left;
};

#define ANY_RANGE ((Range){-INFINITY, INFINITY})

/* [0, 0] for an omitted input. */
Range bounds_input(const Bounds *call, size_t index);

/* The smallest range that holds both. */
Range range_hull(Range a, Range b);
Range range_product(Range a, Range b);

/* The largest absolute value in it. */
double range_magnitude(Range range);

/* Of the places along any axis of an input. */
Range bounds_indices(const Bounds *call, size_t input);

/* Rules: for places in input 0, for sums of its integers, and for results within [0 or -1, 1]. */
Range range_of_indices(const Bounds *call);
Range range_of_sums(const Bounds *call);
Range range_of_share(const Bounds *call);
Range range_of_signed_share(const Bounds *call);
