/* New nodes that put the samples of a tensor on another axis. The fixed batch must be 1. */
#pragma once

#include "passes/batch/tracker.h"

/* A Reshape's target: numbers, and vectors of one for the sizes that are not known. */
typedef struct Target {
    int64_t known[LIMIT_RANK + 2];
    Tensor *computed[LIMIT_RANK + 2];
    int count;
    int batch_axis;    /* Its entry is the size for one sample. */
    bool may_be_empty; /* Then neither a -1 nor a plain 0 means what it should. */
} Target;

/* One sample's size along an axis of `input`, divided by `divisor`, is `size`. */
void push_size(Tracker *tracker, Target *target, const Expr *size, Tensor *input, int axis,
               int64_t divisor);
Tensor *emit_reshape(Tracker *tracker, Tensor *input, Target *target);

/* Each sample in one piece along that axis of the tensor, once it has `rank` axes. */
Layout stacked_layout(Tracker *tracker, const Tensor *tensor, int rank, int axis);

/* Whether emit_relaid() can take this tensor of samples. */
bool can_relay(const Tracker *tracker, const Tensor *tensor);

/*
 * The input, with leading axes of 1 up to `rank` and its samples as `wanted` says. The result has
 * a value and a layout, so that a node can be followed with it, until forget_relaid().
 */
Tensor *emit_relaid(Tracker *tracker, Tensor *input, int rank, const Layout *wanted);
void forget_relaid(Tensor *relaid);
