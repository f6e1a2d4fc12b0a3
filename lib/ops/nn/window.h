/* The sliding window of a convolution or a pooling. */
#pragma once

#include "ops/inference.h"

typedef enum WindowPadding {
    WINDOW_EXPLICIT,
    WINDOW_VALID,
    WINDOW_SAME
} WindowPadding;

typedef struct WindowAxis {
    const Expr *span; /* Of the kernel with its dilation; NULL when unknown. */
    int64_t stride;
    int64_t dilation;
    int64_t pad_begin;
    int64_t pad_end;
} WindowAxis;

typedef struct Window {
    WindowPadding padding;
    int axis_count;
    WindowAxis axes[LIMIT_RANK];
} Window;

/*
 * Reads the node's attributes for that many spatial axes. `kernel` gives the kernel's sizes where
 * kernel_shape does not, and may be NULL. False after a contradiction.
 */
bool window_read(Inference *call, int axis_count, const Expr *const *kernel, Window *window);

/* How many places the window takes along an input of that size. */
const Expr *window_positions(Inference *call, const Window *window, int axis, const Expr *size);

/* The size that a window with so many places covers, less the explicit pads. */
const Expr *window_extent(Inference *call, const Window *window, int axis, const Expr *positions);
