#include "ops/move/copy.h"

/* The side of the squares in which a transposition is done, so that both sides stay in cache. */
enum {
    TILE = 64
};

/* The two axes that the inner loops cover. Steps are in bytes; a row is contiguous when written. */
typedef struct Plane {
    int64_t rows;
    int64_t columns;
    int64_t row_step;
    int64_t column_step;
    int64_t output_row_step;
} Plane;

void strided_add(Strided *walk, int64_t size, int64_t stride)
{
    if (size == 1) {
        return;
    }
    int last = walk->rank - 1;
    int64_t extent = 0;
    if (last >= 0 && checked_multiply(size, stride, &extent) && walk->strides[last] == extent) {
        walk->overflowed |= !checked_multiply(walk->dims[last], size, &walk->dims[last]);
        walk->strides[last] = stride;
    } else if (walk->rank < LIMIT_RANK) {
        walk->dims[walk->rank] = size;
        walk->strides[walk->rank++] = stride;
    } else {
        walk->overflowed = true;
    }
}

static bool strided_fits(const Strided *walk, size_t source_count, size_t output_count)
{
    int64_t lowest = walk->offset;
    int64_t highest = walk->offset;
    int64_t count = 1;
    for (int i = 0; i < walk->rank; i++) {
        int64_t reach = 0;
        int64_t *end = walk->strides[i] < 0 ? &lowest : &highest;
        if (walk->dims[i] <= 0 || !checked_multiply(count, walk->dims[i], &count) ||
            !checked_multiply(walk->dims[i] - 1, walk->strides[i], &reach) ||
            !checked_add(*end, reach, end)) {
            return false;
        }
    }
    return !walk->overflowed && lowest >= 0 && (uint64_t)highest < source_count &&
           (uint64_t)count == output_count;
}

ALWAYS_INLINE void copy_tile(char *to, const char *from, Plane plane, size_t size)
{
    for (int64_t row = 0; row < plane.rows; row++) {
        char *write = to + row * plane.output_row_step;
        const char *read = from + row * plane.row_step;
#pragma GCC unroll 8
        for (int64_t i = 0; i < plane.columns; i++) {
            memcpy(write + i * (int64_t)size, read + i * plane.column_step, size);
        }
    }
}

/* Rows that lie a power of two apart evict each other from the cache, so they are staged first. */
ALWAYS_INLINE void transpose_whole_tile(char *to, const char *from, Plane plane, size_t size)
{
    char staged[sizeof(uint64_t) * TILE * TILE];
    size_t run = TILE * size;
    for (int64_t i = 0; i < TILE; i++) {
        memcpy(staged + (size_t)i * run, from + i * plane.column_step, run);
    }
    copy_tile(to, staged, (Plane){TILE, TILE, (int64_t)size, (int64_t)run, plane.output_row_step},
              size);
}

/* Inlined for each common size, so that each memcpy becomes a few moves. */
ALWAYS_INLINE void copy_tiles(char *to, const char *from, Plane plane, size_t size)
{
    bool transposes = plane.row_step == (int64_t)size && size <= sizeof(uint64_t);
    Plane tile = plane;
    for (int64_t top = 0; top < plane.rows; top += TILE) {
        tile.rows = plane.rows - top < TILE ? plane.rows - top : TILE;
        for (int64_t left = 0; left < plane.columns; left += TILE) {
            tile.columns = plane.columns - left < TILE ? plane.columns - left : TILE;
            char *write = to + top * plane.output_row_step + left * (int64_t)size;
            const char *read = from + top * plane.row_step + left * plane.column_step;
            if (transposes && tile.rows == TILE && tile.columns == TILE) {
                transpose_whole_tile(write, read, plane, size);
            } else {
                copy_tile(write, read, tile, size);
            }
        }
    }
}

static void copy_plane(char *to, const char *from, Plane plane, size_t size)
{
    if (plane.column_step == (int64_t)size || plane.column_step == 0) {
        for (int64_t row = 0; row < plane.rows; row++) {
            char *write = to + row * plane.output_row_step;
            const char *read = from + row * plane.row_step;
            if (plane.column_step == 0) {
                fill_items(write, (size_t)plane.columns, read, size);
            } else {
                memcpy(write, read, (size_t)plane.columns * size);
            }
        }
        return;
    }
    switch (size) {
    case 1:
        copy_tiles(to, from, plane, 1);
        break;
    case 2:
        copy_tiles(to, from, plane, 2);
        break;
    case 4:
        copy_tiles(to, from, plane, 4);
        break;
    case 8:
        copy_tiles(to, from, plane, 8);
        break;
    default:
        copy_tiles(to, from, plane, size);
    }
}

/* The axis along which the source is contiguous, or else the last but one. -1 for a single row. */
static int row_axis(const Strided *walk)
{
    for (int i = 0; i < walk->rank - 1 && walk->strides[walk->rank - 1] > 1; i++) {
        if (walk->strides[i] == 1) {
            return i;
        }
    }
    return walk->rank - 2;
}

bool strided_copy(const Strided *walk, const View *source, const Output *output)
{
    if (output->count == 0) {
        return true;
    }
    if (!strided_fits(walk, source->count, output->count)) {
        return false;
    }
    if (walk->rank == 0) {
        copy_items(output, 0, source, (size_t)walk->offset, 1);
        return true;
    }
    int64_t size = (int64_t)output->item_size;
    int outer_rank = walk->rank - 1;
    int64_t outer_dims[LIMIT_RANK];
    int64_t output_strides[LIMIT_RANK];
    memcpy(outer_dims, walk->dims, sizeof outer_dims);
    dims_strides(walk->rank, walk->dims, output_strides);

    Plane plane = {1, walk->dims[outer_rank], 0, walk->strides[outer_rank] * size, 0};
    int rows = row_axis(walk);
    if (rows >= 0) {
        plane.rows = walk->dims[rows];
        plane.row_step = walk->strides[rows] * size;
        plane.output_row_step = output_strides[rows] * size;
        outer_dims[rows] = 1;
    }
    int64_t position[LIMIT_RANK] = {0};
    do {
        int64_t from = walk->offset;
        int64_t to = 0;
        for (int i = 0; i < outer_rank; i++) {
            from += position[i] * walk->strides[i];
            to += position[i] * output_strides[i];
        }
        copy_plane((char *)output->elements + to * size,
                   (const char *)source->elements + from * size, plane, output->item_size);
    } while (position_next(position, outer_dims, outer_rank));
    return true;
}

bool copy_part(const View *source, int axis, int64_t start, const Output *output)
{
    if (output->count == 0 || source->count == 0) {
        return output->count == 0;
    }
    int64_t inner = (int64_t)dims_span(source->dims, axis + 1, source->rank);
    int64_t outer = (int64_t)dims_span(source->dims, 0, axis);
    Strided walk = {.offset = start * inner};
    strided_add(&walk, outer, source->dims[axis] * inner);
    strided_add(&walk, (int64_t)output->count / outer, 1);
    return strided_copy(&walk, source, output);
}

void place_part(const View *source, int axis, int64_t start, int64_t size, const Output *output)
{
    if (source->count == 0) {
        return;
    }
    size_t inner = dims_span(output->dims, axis + 1, output->rank);
    size_t outer = dims_span(output->dims, 0, axis);
    size_t run = (size_t)size * inner;
    size_t output_run = (size_t)output->dims[axis] * inner;
    for (size_t i = 0; i < outer; i++) {
        copy_items(output, i * output_run + (size_t)start * inner, source, i * run, run);
    }
}

void fill_items(void *destination, size_t count, const void *item, size_t item_size)
{
    if (count == 0) {
        return;
    }
    size_t total = count * item_size;
    memcpy(destination, item, item_size);
    for (size_t done = item_size; done < total; done *= 2) {
        memcpy((char *)destination + done, destination, done < total - done ? done : total - done);
    }
}

void dims_strides(int rank, const int64_t *dims, int64_t *strides)
{
    /* Unsigned, since the other dimensions of an empty tensor may have any product. */
    uint64_t stride = 1;
    for (int i = rank - 1; i >= 0; i--) {
        strides[i] = (int64_t)stride;
        stride *= (uint64_t)dims[i];
    }
}

size_t dims_span(const int64_t *dims, int first, int end)
{
    size_t span = 1;
    for (int i = first; i < end; i++) {
        span *= (size_t)dims[i];
    }
    return span;
}

bool position_next(int64_t *position, const int64_t *dims, int rank)
{
    for (int i = rank - 1; i >= 0; i--) {
        if (++position[i] < dims[i]) {
            return true;
        }
        position[i] = 0;
    }
    return false;
}

bool read_index(const View *indices, size_t at, int64_t size, int64_t *index)
{
    int64_t value = view_int(indices, at);
    *index = value < 0 ? value + size : value;
    return *index >= 0 && *index < size;
}
