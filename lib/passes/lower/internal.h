/* The lowerings that are written in C. */
#pragma once

#include "passes/lower/emit.h"
#include "rewrite/rewriter.h"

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
void transpose_in_steps(Edit *edit, Node *node);
Status loops_without_lists(Rewriter *rewriter);

/* Fills `results` with one direction's share of the three outputs of an RNN, GRU or LSTM. */
typedef void (*EmitDirection)(Edit *edit, const Node *node, int64_t index, bool backwards,
                              Tensor **results);

bool is_bidirectional(const Node *node);
void replace_by_directions(Edit *edit, Node *node, EmitDirection emit);
