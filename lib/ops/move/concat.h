/* The shape rules of Concat and Split, which the sequence ops share. */
#pragma once

#include "ops/move/operands.h"

/* Gives output 0 the shape of the parts joined along the node's `axis`. Parts may be NULL. */
void infer_joined_shape(Inference *call, const Value *const *parts, size_t count);

/* Checks that the parts add up to `whole`, and finds a lone unknown one from the rest. */
void infer_split_sizes(Inference *call, Sizes parts, const Expr *whole);
