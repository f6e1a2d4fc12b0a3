/* The lowerings that are written in C, and the steps that they share. */
#pragma once

#include "rewrite/rewriter.h"

void lower_attention(Edit *edit, Node *node);
void lower_bitwise(Edit *edit, Node *node);
void lower_conv_transpose(Edit *edit, Node *node);
void lower_cumulative_sum(Edit *edit, Node *node);
void lower_col2im(Edit *edit, Node *node);
void lower_einsum(Edit *edit, Node *node);
void lower_grid_sample(Edit *edit, Node *node);
void lower_if(Edit *edit, Node *node);
void lower_loop_list(Edit *edit, Node *loop);
void lower_recurrent(Edit *edit, Node *node);
void recurrent_as_loop(Edit *edit, Node *node);

void resize_with_gathers(Edit *edit, Node *node);
void pool_with_slices(Edit *edit, Node *node);
void rnn_directions(Edit *edit, Node *node);
void merge_axes(Edit *edit, Node *reshape);
void transpose_in_steps(Edit *edit, Node *node);
Status loops_without_lists(Rewriter *rewriter);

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
