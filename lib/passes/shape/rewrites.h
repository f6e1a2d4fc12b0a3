/* The simplifications of shape arithmetic and of ops that only move data. */
#pragma once

#include "rewrite/rewriter.h"

/* Adds the rewrites at nodes, then the pass that rebuilds shape arithmetic. */
Status add_shape_rewrites(RewriteSet *set);

/* The table in rewrites.c says what each of these does, and at which ops. */
void concat_before_layout(Edit *edit, Node *node);
void concat_of_parts(Edit *edit, Node *node);
void concat_of_samples(Edit *edit, Node *node);
void constant_expand_target(Edit *edit, Node *node);
void constant_reshape_target(Edit *edit, Node *node);
void constant_slice_bounds(Edit *edit, Node *node);
void drop_layout_detour(Edit *edit, Node *node);
void drop_needless_broadcast(Edit *edit, Node *node);
void drop_overwritten_data(Edit *edit, Node *node);
void drop_reshape_allowzero(Edit *edit, Node *node);
void drop_unchanged_shape(Edit *edit, Node *node);
void elementwise_before_transpose(Edit *edit, Node *node);
void expand_to_unsqueeze(Edit *edit, Node *node);
void flatten_concat(Edit *edit, Node *node);
void gather_keeps_axis(Edit *edit, Node *node);
void gather_to_window(Edit *edit, Node *node);
void merge_expands(Edit *edit, Node *node);
void merge_layout_chain(Edit *edit, Node *node);
void merge_parts(Edit *edit, Node *node);
void merge_slices(Edit *edit, Node *node);
void move_into_fill(Edit *edit, Node *node);
void part_of_concat(Edit *edit, Node *node);
void reorder_before_split(Edit *edit, Node *node);
void reshape_before_expand(Edit *edit, Node *node);
void resize_by_scales(Edit *edit, Node *node);
void reuse_equal_reshape(Edit *edit, Node *node);
void slices_to_split(Edit *edit, Node *node);
void split_to_gathers(Edit *edit, Node *node);
void transpose_before_repeat(Edit *edit, Node *node);
Status rebuild_sizes(Rewriter *rewriter);
