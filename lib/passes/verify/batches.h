/* Holding a model with a dynamic batch against several runs of the one that it was made from. */
#pragma once

#include "run/inputs.h"

/* The axis along which `count` of these would give `whole`; -1 when there is none. */
int stacking_axis(const Data *part, const Data *whole, size_t count);

/* The first axis that is fixed in the original's input of that name, and dynamic here; else -1. */
int batch_axis(const Model *original, const Tensor *input);

/* The arrays of that name, joined along the axis. NULL when their shapes differ, or on failure. */
Data *stack_arrays(Context *context, const Arrays *const *parts, size_t count, const char *name,
                   int axis);
