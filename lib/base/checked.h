/* Integer arithmetic that says when it overflows: sizes come from files. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline bool checked_add(int64_t a, int64_t b, int64_t *sum)
{
    return !__builtin_add_overflow(a, b, sum);
}

static inline bool checked_subtract(int64_t a, int64_t b, int64_t *difference)
{
    return !__builtin_sub_overflow(a, b, difference);
}

static inline bool checked_multiply(int64_t a, int64_t b, int64_t *product)
{
    return !__builtin_mul_overflow(a, b, product);
}

/* Turns an axis in [-rank, rank) into one in [0, rank). False when it lies outside. */
static inline bool normalize_axis(int64_t axis, int rank, int *normalized)
{
    if (rank <= 0 || axis < -(int64_t)rank || axis >= rank) {
        return false;
    }
    *normalized = (int)(axis < 0 ? axis + rank : axis);
    return true;
}
