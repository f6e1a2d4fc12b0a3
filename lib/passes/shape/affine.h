/* Integer tensors that count along their axes, as Ranges and the sums of them do. */
#pragma once

#include "passes/shape/size_builder.h"

/* The element at a position is `base` plus each index times its axis's stride. */
typedef struct Affine {
    Dims dims;
    const Expr *base;
    const Expr *strides[LIMIT_RANK]; /* 0 on an axis of size 1. */
} Affine;

/* False when the tensor is not known to be one. The sizes on the way are offered to the builder. */
bool tensor_affine(SizeBuilder *builder, Tensor *tensor, Affine *affine);

/* What a comparison of two such tensors gives at every position, if that is always the same. */
Truth affine_comparison(Edit *edit, const Node *node);
