/* Shapes as rewrites handle them, and the cheapest way from one to another. */
#pragma once

#include "rewrite/edit.h"

/* A shape, or a list of sizes. No entry is NULL. */
typedef struct Dims {
    int count;
    const Expr *at[LIMIT_RANK];
} Dims;

/* False when the rank or a dimension is unknown. Takes NULL. */
bool tensor_dims(const Tensor *tensor, Dims *dims);

/* The elements of an int64 scalar or vector. False unless all are known. Takes NULL. */
bool tensor_sizes(const Tensor *tensor, Dims *sizes);

bool dims_equal(const Dims *a, const Dims *b);

/* False unless each is a number. */
bool dims_numbers(const Dims *dims, int64_t *numbers);

bool size_is_positive(const Expr *size);
bool size_is_number(const Expr *size);

/* True when a Reshape may find that axis from a -1: no other can be empty. */
bool dims_can_infer(const Dims *dims, int axis);

/* The node's `axis` attribute, counted from the start of its first input. */
bool node_axis(const Node *node, int *axis);

/* True when each result comes from the broadcast inputs at its own place, the same in each run. */
bool node_is_elementwise(const Node *node);

Sym *edit_sym(const Edit *edit);

/*
 * `x` in that shape, through one node without a computed operand, or `x` itself. NULL when there is
 * no such node; the edit has then not failed.
 */
Tensor *reshape_by_constant(Edit *edit, Tensor *x, const Dims *to);

/* Refuses the edit unless it leaves fewer nodes. */
void require_gain(Edit *edit);

/* Refuses the edit if it leaves more. */
void require_no_loss(Edit *edit);
