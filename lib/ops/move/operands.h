/* Lists of sizes and axes, as the shape rules of this folder read them. */
#pragma once

#include "ops/inference.h"

/* Integers that may be symbolic. In a known list, an entry is still NULL when it is unknown. */
typedef struct Sizes {
    OperandState state;
    const Expr **values;
    size_t count;
} Sizes;

/* The attribute of that name, or else the input that the schema calls so. */
Sizes infer_sizes(Inference *call, const char *name);
Sizes infer_input_sizes(Inference *call, size_t index);

/*
 * Makes `given` non-negative in `axes` (LIMIT_RANK long). An absent list means the first `fallback`
 * axes. Returns their number, or -1 when they are unknown or contradict the rank.
 */
int infer_axes(Inference *call, Ints given, int rank, size_t fallback, int *axes);

/* False when the rank of that input is unknown, or below `least`, which is a contradiction. */
bool infer_rank_at_least(Inference *call, size_t index, int least);

/* A size that an operand asks for. A negative number is a contradiction, and gives NULL. */
const Expr *infer_requested_size(Inference *call, const Expr *size);

/* Gives output 0 those sizes, if the list is known. */
void infer_requested_shape(Inference *call, Sizes sizes);

/* What infer_axes() gives, for a kernel, after the rule has checked it. */
int checked_axes(Ints given, int rank, size_t fallback, int *axes);
