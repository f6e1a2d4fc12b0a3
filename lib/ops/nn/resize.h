/* What the shape rule and the kernel of Resize and Upsample share. */
#pragma once

#include "ops/evaluation.h"

/* The axes that scales, sizes and roi speak of. Returns their number, or -1 for a bad list. */
int resize_axes(const Node *node, int rank, int axes[LIMIT_RANK]);

/*
 * The one scale that keep_aspect_ratio_policy picks for these sizes. False under the policy
 * "stretch", where each axis has its own.
 */
bool resize_common_scale(const Node *node, const int64_t *from, const int64_t *to, int count,
                         float *scale);

bool evaluate_resize(Evaluation *call);
