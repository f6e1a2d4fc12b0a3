/*
 * Walks a result in row-major order, one run at a time, with the place of each broadcast operand:
 *     for (bool more = broadcast_start(...); more; more = broadcast_next(&walk))
 * Within a run, element i of operand k is at `offsets[k] + i * steps[k]`.
 */
#pragma once

#include "base/limits.h"
#include "tensor/view.h"

enum {
    BROADCAST_OPERANDS = 4
};

typedef struct Broadcast {
    size_t position; /* Of the run's first element in the result. */
    size_t length;   /* Neighbouring axes are merged, so that runs are as long as can be. */
    size_t offsets[BROADCAST_OPERANDS];
    size_t steps[BROADCAST_OPERANDS]; /* 0 or 1. */

    size_t operand_count;
    int axis_count; /* Innermost first, so the run is axis 0. */
    size_t sizes[LIMIT_RANK];
    size_t counters[LIMIT_RANK];
    size_t strides[LIMIT_RANK][BROADCAST_OPERANDS];
} Broadcast;

/* True when the operand's shape can be stretched to `dims`. */
bool view_broadcasts_to(const View *operand, int rank, const int64_t *dims);

/* Reads only the operands' shapes, which must broadcast to `dims`. False for an empty result. */
bool broadcast_start(Broadcast *walk, int rank, const int64_t *dims, const View *const *operands,
                     size_t operand_count);
bool broadcast_next(Broadcast *walk);
