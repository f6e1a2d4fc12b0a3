/*
 * Sizes that depend on data. The result of NonZero, of NonMaxSuppression or of a Slice with
 * computed bounds is carried at its upper bound, with a count, until the count drops out.
 */
#pragma once

#include <onnxsurg/check.h>

#include "rewrite/rewriter.h"

/* Pads each such tensor whose count drops out before the outputs. The results stay the same. */
Status pad_data_dependent(Rewriter *rewriter);

/* Also pads those that reach outputs, with zeros, and adds an output NAME_count for each. */
Status pad_to_upper_bound(Rewriter *rewriter);

/* Computes what a Loop pastes, as Mask R-CNN's does, for all its iterations at once. */
void lower_pasting_loop(Edit *edit, Node *loop);

typedef onnxsurg_node_count StatedCount;

/* Gives each result that fixed size. A wrong name or count changes nothing. `report` may be NULL.
 */
Status state_counts(Model *model, const StatedCount *counts, size_t count, Report *report);
