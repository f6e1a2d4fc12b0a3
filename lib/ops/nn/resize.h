/* What the shape rule and the kernel of Resize and Upsample share. */
#pragma once

#include "ops/evaluation.h"

/* The axes that scales, sizes and roi speak of. Returns their number, or -1 for a bad list. */
int resize_axes(const Node *node, int rank, int axes[LIMIT_RANK]);

/* Its scales, from the attribute or a constant input. False when it has none, or computes them. */
bool resize_scales(const Node *node, View *scales);

/*
 * The one scale that keep_aspect_ratio_policy picks for these sizes. False under the policy
 * "stretch", where each axis has its own.
 */
bool resize_common_scale(const Node *node, const int64_t *from, const int64_t *to, int count,
                         float *scale);

/* For each output along one axis, the `width` inputs that make it, and their weights. */
typedef struct ResizeTaps {
    int64_t width;
    int64_t *inputs;
    double *weights; /* Unused when the width is 1. */
} ResizeTaps;

/*
 * Both sizes are positive, and `scale` is 0 when the node gives sizes. False where it crops, or
 * where runtimes disagree on the result.
 */
bool resize_taps(const Node *node, int64_t from, int64_t to, float scale, Arena *arena,
                 ResizeTaps *taps);

bool evaluate_resize(Evaluation *call);
