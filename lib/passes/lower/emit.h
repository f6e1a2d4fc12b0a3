/* Small steps that many lowerings and repairs take. */
#pragma once

#include "rewrite/edit.h"

/* The size of one axis, as a scalar. */
Tensor *emit_size(Edit *edit, Tensor *x, int64_t axis);

/* `op(x, number)`, with the number in the type of `x`. */
Tensor *emit_with_number(Edit *edit, const char *op, Tensor *x, double number);

/* Gives `x` itself when the permutation moves nothing. */
Tensor *emit_transpose(Edit *edit, Tensor *x, const int64_t *perm, size_t rank);

/* Merges the axes from `axis` on into one. */
Tensor *emit_merged_from(Edit *edit, Tensor *x, int64_t axis);

/* Gives `x` itself when there are no axes. */
Tensor *emit_unsqueeze(Edit *edit, Tensor *x, const int64_t *axes, size_t count);
Tensor *emit_where(Edit *edit, Tensor *condition, Tensor *if_true, Tensor *if_false);

/* 0, 1, ... up to a scalar. */
Tensor *emit_places(Edit *edit, Tensor *length);

/* A reduction whose axes go. With no axes it takes all. */
Tensor *emit_reduction(Edit *edit, const char *op, Tensor *x, const int64_t *axes, size_t count);
