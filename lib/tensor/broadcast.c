#include "tensor/broadcast.h"

#include <string.h>

/* `depth` counts from the innermost axis. */
static int64_t size_at_depth(const View *operand, int depth)
{
    return depth < operand->rank ? operand->dims[operand->rank - 1 - depth] : 1;
}

bool view_broadcasts_to(const View *operand, int rank, const int64_t *dims)
{
    if (operand->rank > rank || rank > LIMIT_RANK) {
        return false;
    }
    for (int depth = 0; depth < operand->rank; depth++) {
        int64_t size = size_at_depth(operand, depth);
        if (size != 1 && size != dims[rank - 1 - depth]) {
            return false;
        }
    }
    return true;
}

/* True when each operand goes on along a new axis just as it did along the last one. */
static bool continues_last_axis(const Broadcast *walk, int axis_count, const size_t *strides)
{
    for (size_t k = 0; axis_count > 0 && k < walk->operand_count; k++) {
        if (strides[k] != walk->strides[axis_count - 1][k] * walk->sizes[axis_count - 1]) {
            return false;
        }
    }
    return axis_count > 0;
}

bool broadcast_start(Broadcast *walk, int rank, const int64_t *dims, const View *const *operands,
                     size_t operand_count)
{
    size_t spans[BROADCAST_OPERANDS] = {1, 1, 1, 1};
    int axis_count = 0;
    walk->operand_count = operand_count;
    walk->sizes[0] = 1;
    memset(walk->strides[0], 0, sizeof walk->strides[0]);
    for (int depth = 0; depth < rank; depth++) {
        size_t size = (size_t)dims[rank - 1 - depth];
        if (size == 0) {
            return false;
        }
        if (size == 1) {
            continue;
        }
        size_t strides[BROADCAST_OPERANDS] = {0};
        for (size_t k = 0; k < operand_count; k++) {
            if (size_at_depth(operands[k], depth) != 1) {
                strides[k] = spans[k];
                spans[k] *= size;
            }
        }
        if (continues_last_axis(walk, axis_count, strides)) {
            walk->sizes[axis_count - 1] *= size;
        } else {
            walk->sizes[axis_count] = size;
            walk->counters[axis_count] = 0;
            memcpy(walk->strides[axis_count++], strides, sizeof strides);
        }
    }
    walk->axis_count = axis_count;
    walk->position = 0;
    walk->length = walk->sizes[0];
    memset(walk->offsets, 0, sizeof walk->offsets);
    memcpy(walk->steps, walk->strides[0], sizeof walk->steps);
    return true;
}

bool broadcast_next(Broadcast *walk)
{
    walk->position += walk->length;
    for (int axis = 1; axis < walk->axis_count; axis++) {
        bool wraps = ++walk->counters[axis] == walk->sizes[axis];
        for (size_t k = 0; k < walk->operand_count; k++) {
            walk->offsets[k] += walk->strides[axis][k];
            if (wraps) {
                walk->offsets[k] -= walk->strides[axis][k] * walk->sizes[axis];
            }
        }
        if (!wraps) {
            return true;
        }
        walk->counters[axis] = 0;
    }
    return false;
}
