/* How far two results lie apart. */
#pragma once

#include "tensor/data.h"

typedef struct Difference {
    bool of_shape;   /* Then the rest is zero. */
    size_t specials; /* Places where a NaN or an infinity meets anything else. */
    size_t unequal;  /* Places where integers, bools or strings differ. */
    double absolute; /* The largest difference between two finite floats. */
    double relative; /* The same, over the largest finite magnitude in `want`. */
} Difference;

/* The types may differ. A failure is latched. */
Difference data_difference(Context *context, const Data *want, const Data *got);

bool difference_exceeds(Difference difference, double tolerance);
