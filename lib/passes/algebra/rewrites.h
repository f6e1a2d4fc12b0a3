/* The simplifications of arithmetic: chains, fusions into weights, and larger standard ops. */
#pragma once

#include "rewrite/rewriter.h"

Status add_algebra_rewrites(RewriteSet *set);

/* The table in rewrites.c says what each of these does, and at which ops. */
void batch_norm_into_weights(Edit *edit, Node *node);
void drop_neutral_operand(Edit *edit, Node *node);
void drop_zero_state(Edit *edit, Node *node);
void einsum_to_matmul(Edit *edit, Node *node);
void input_affine_into_weights(Edit *edit, Node *node);
void merge_casts(Edit *edit, Node *node);
void merge_sibling_matmuls(Edit *edit, Node *node);
void reciprocal_to_div(Edit *edit, Node *node);
void operation_into_weights(Edit *edit, Node *node);
