/* Integer arithmetic that says when it overflows: sizes come from files. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The result is written even when it has wrapped around. */
#if defined(__GNUC__)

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

#else

static inline bool checked_add(int64_t a, int64_t b, int64_t *sum)
{
    *sum = (int64_t)((uint64_t)a + (uint64_t)b);
    return (*sum < a) == (b < 0);
}

static inline bool checked_subtract(int64_t a, int64_t b, int64_t *difference)
{
    *difference = (int64_t)((uint64_t)a - (uint64_t)b);
    return (*difference > a) == (b < 0);
}

static inline bool checked_multiply(int64_t a, int64_t b, int64_t *product)
{
    *product = (int64_t)((uint64_t)a * (uint64_t)b);
    return a == -1 ? b != INT64_MIN : a == 0 || *product / a == b;
}

#endif

/* The size of `count` things of `size` bytes. False when no object could be so large. */
static inline bool checked_bytes(size_t count, size_t size, size_t *bytes)
{
    int64_t product = 0;
    bool fits = checked_multiply((int64_t)count, (int64_t)size, &product) && product >= 0;
    *bytes = (size_t)product;
    return fits && product <= PTRDIFF_MAX;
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
