/* Converting runs of elements between the real types and bool. */
#pragma once

#include "tensor/data.h"
#include "tensor/formats.h"

/* Elements that a kernel converts at a time: a few such blocks fit on the stack and in the cache.
 */
enum {
    BLOCK_ELEMENTS = 256
};

static inline size_t block_length(size_t done, size_t count)
{
    return count - done < BLOCK_ELEMENTS ? count - done : BLOCK_ELEMENTS;
}

/* A float, an integer or bool: neither a string nor complex. */
bool dtype_is_real(DType dtype);

/*
 * `count` elements from index `first`. Integers travel as int64, a uint64 by its bits. A float that
 * is loaded as an integer truncates and saturates, and NaN gives 0.
 */
void load_ints(DType dtype, const void *elements, size_t first, size_t count, int64_t *values);
void load_reals(DType dtype, const void *elements, size_t first, size_t count, double *values);

/* An integer that does not fit loses its high bits. A real truncates and saturates as an integer.
 */
void store_ints(DType dtype, void *elements, size_t first, size_t count, const int64_t *values);
void store_reals(DType dtype, void *elements, size_t first, size_t count, const double *values);

/* The value that the type would hold in place of `value`. */
double round_to_dtype(DType dtype, double value);

/* ONNX's Cast. False when the result is undefined: a float that its integer type cannot hold. */
bool cast_elements(DType from, const void *source, DType to, void *destination, size_t count,
                   Rounding rounding);

/*
 * Cast with default rounding, which does not keep an unread weight in memory. NULL, with nothing
 * latched, also when a type is not real or the result is undefined.
 */
Data *data_cast(Context *context, const Data *data, DType dtype);

/* Shows `visit` the elements piece by piece, without keeping an unread weight in memory. */
typedef bool (*PieceVisitor)(void *user, const void *elements, size_t first, size_t count);

/* False when `visit` says so, which stops the reading, or on failure. */
bool data_visit(Context *context, const Data *data, PieceVisitor visit, void *user);
