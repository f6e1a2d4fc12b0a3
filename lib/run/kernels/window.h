/* Where the window of a convolution or a pooling reads, for any number of spatial axes. */
#pragma once

#include "ops/evaluation.h"

enum {
    WINDOW_BLOCK = 128,     /* The positions that are handled at a time. */
    WINDOW_PADDING = -1,    /* In place of an offset. */
    WINDOW_OVERHANGING = -2 /* Past the padding too, as ceil_mode allows. */
};

typedef struct SlidingAxis {
    int64_t size; /* Of the image. */
    int64_t positions;
    int64_t taps;
    int64_t stride;
    int64_t dilation;
    int64_t pad_begin;
    int64_t pad_end;
} SlidingAxis;

typedef struct SlidingWindow {
    int rank;
    SlidingAxis axes[LIMIT_RANK];
    size_t image_size; /* The products over all axes. */
    size_t positions;
    size_t taps;
    int32_t *offsets; /* taps x WINDOW_BLOCK */
} SlidingWindow;

/*
 * Each list has a size for each of `rank` spatial axes. For a ConvTranspose the image is the
 * output. The shape rule has checked the attributes. False when the image is too large.
 */
bool sliding_window_read(Evaluation *call, int rank, const int64_t *image, const int64_t *positions,
                         const int64_t *taps, SlidingWindow *window);

/* Fills `offsets` for the positions from `first` on, and returns how many that are. */
size_t sliding_window_locate(SlidingWindow *window, size_t first);
