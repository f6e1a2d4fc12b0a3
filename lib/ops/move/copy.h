/* Copying elements of any size: the loops behind the kernels of this folder. */
#pragma once

#include <string.h>

#include "ops/evaluation.h"

/* A walk over a source, outermost axis first. Start from a zeroed one. Units are elements. */
typedef struct Strided {
    int64_t offset;
    int rank;
    bool overflowed;
    int64_t dims[LIMIT_RANK];
    int64_t strides[LIMIT_RANK];
} Strided;

/* Adds the next inner axis. Axes of size 1 vanish, and neighbours that can be are merged. */
void strided_add(Strided *walk, int64_t size, int64_t stride);

/* Fills the output in order. False when the walk leaves the source or has another length. */
bool strided_copy(const Strided *walk, const View *source, const Output *output);

/* The part of `source` that has the output's shape and starts at `start` along `axis`. */
bool copy_part(const View *source, int axis, int64_t start, const Output *output);

/* Puts `source` into the output at `start` along `axis`; `size` is its extent there. */
void place_part(const View *source, int axis, int64_t start, int64_t size, const Output *output);

/* `count` copies of one element. */
void fill_items(void *destination, size_t count, const void *item, size_t item_size);

/* Row-major strides, in elements. */
void dims_strides(int rank, const int64_t *dims, int64_t *strides);

/* The product of dims[first] to dims[end - 1], for a tensor that is not empty. */
size_t dims_span(const int64_t *dims, int first, int end);

/* Steps a row-major position. False after the last. */
bool position_next(int64_t *position, const int64_t *dims, int rank);

/* Element `at` of `indices` as an index in [0, size), negative ones counting from the end. */
bool read_index(const View *indices, size_t at, int64_t size, int64_t *index);

/* Copies `count` elements from place `from` of the source to place `to` of the output. */
static inline void copy_items(const Output *output, size_t to, const View *source, size_t from,
                              size_t count)
{
    size_t size = output->item_size;
    memcpy((char *)output->elements + to * size, (const char *)source->elements + from * size,
           count * size);
}

static inline int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    if (value < low) {
        return low;
    }
    return value < high ? value : high;
}
