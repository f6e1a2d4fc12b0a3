#include "run/kernels/window.h"

static void read_padding(const Node *node, int index, int rank, SlidingAxis *axis)
{
    const char *mode = node_string(node, "auto_pad", "NOTSET");
    bool is_upper = strcmp(mode, "SAME_UPPER") == 0;
    if (is_upper || strcmp(mode, "SAME_LOWER") == 0 || node_attribute(node, "output_shape")) {
        int64_t total = (axis->positions - 1) * axis->stride + (axis->taps - 1) * axis->dilation +
                        1 + node_ints_at(node, "output_padding", (size_t)index, 0) - axis->size;
        total = total > 0 ? total : 0;
        axis->pad_begin = is_upper ? total / 2 : total - total / 2;
        axis->pad_end = total - axis->pad_begin;
    } else if (strcmp(mode, "VALID") != 0) {
        axis->pad_begin = node_ints_at(node, "pads", (size_t)index, 0);
        axis->pad_end = node_ints_at(node, "pads", (size_t)rank + (size_t)index, 0);
    }
}

bool sliding_window_read(Evaluation *call, int rank, const int64_t *image, const int64_t *positions,
                         const int64_t *taps, SlidingWindow *window)
{
    *window = (SlidingWindow){.rank = rank};
    if (!dims_count(rank, image, &window->image_size) || window->image_size > INT32_MAX ||
        !dims_count(rank, positions, &window->positions) ||
        !dims_count(rank, taps, &window->taps) || window->taps > LIMIT_WINDOW_TAPS) {
        return false;
    }
    for (int i = 0; i < rank; i++) {
        window->axes[i] = (SlidingAxis){image[i], positions[i], taps[i],
                                        node_ints_at(call->node, "strides", (size_t)i, 1),
                                        node_ints_at(call->node, "dilations", (size_t)i, 1)};
        read_padding(call->node, i, rank, &window->axes[i]);
    }
    window->offsets = arena_take(call->scratch, window->taps, WINDOW_BLOCK * sizeof(int32_t));
    return window->offsets != NULL;
}

/* Moves each offset of a tap along one axis. `starts` is where each window begins on that axis. */
static void locate_along(const SlidingAxis *axis, const int64_t *starts, int64_t shift,
                         int64_t step, size_t count, int32_t *offsets)
{
    for (size_t j = 0; j < count; j++) {
        int64_t place = starts[j] + shift;
        if (place >= axis->size + axis->pad_end) {
            offsets[j] = WINDOW_OVERHANGING;
        } else if (offsets[j] >= 0) {
            bool is_inside = place >= 0 && place < axis->size;
            offsets[j] = is_inside ? (int32_t)(offsets[j] + place * step) : WINDOW_PADDING;
        }
    }
}

size_t sliding_window_locate(SlidingWindow *window, size_t first)
{
    size_t count =
        window->positions - first < WINDOW_BLOCK ? window->positions - first : WINDOW_BLOCK;
    size_t inner_positions = 1;
    size_t inner_taps = 1;
    int64_t step = 1;
    memset(window->offsets, 0, window->taps * WINDOW_BLOCK * sizeof *window->offsets);
    for (int i = window->rank - 1; i >= 0 && window->taps > 0; i--) {
        const SlidingAxis *axis = &window->axes[i];
        int64_t starts[WINDOW_BLOCK];
        for (size_t j = 0; j < count; j++) {
            int64_t position = (int64_t)((first + j) / inner_positions) % axis->positions;
            starts[j] = position * axis->stride - axis->pad_begin;
        }
        for (size_t tap = 0; tap < window->taps; tap++) {
            int64_t shift = (int64_t)(tap / inner_taps) % axis->taps * axis->dilation;
            locate_along(axis, starts, shift, step, count, window->offsets + tap * WINDOW_BLOCK);
        }
        inner_positions *= (size_t)axis->positions;
        inner_taps *= (size_t)axis->taps;
        step *= axis->size;
    }
    return count;
}
