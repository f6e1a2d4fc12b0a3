/* Repairs that write an op, in a form that a target lacks, with other ops. */
#pragma once

#include "rewrite/rewrite_set.h"

Status add_lowering_repairs(RewriteSet *set);

void resize_with_gathers(Edit *edit, Node *node);
void lower_bitwise(Edit *edit, Node *node);
void pool_with_slices(Edit *edit, Node *node);
void rnn_directions(Edit *edit, Node *node);
void merge_axes(Edit *edit, Node *reshape);
void transpose_in_steps(Edit *edit, Node *node);
Status loops_without_lists(Rewriter *rewriter);
