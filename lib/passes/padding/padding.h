/*
 * Sizes that depend on data. The result of NonZero, of NonMaxSuppression or of a Slice with
 * computed bounds is carried at its upper bound, with a count, until the count drops out.
 */
#pragma once

#include <onnxsurg/check.h>

#include "rewrite/rewriter.h"

/* What becomes of a count that reaches an output. */
typedef enum PaddedOutputs {
    OUTPUTS_NOT_PADDED, /* Its source stays as it is. */
    OUTPUTS_CUT,        /* NonZero cuts it to its real length. Only done to get rid of an If. */
    OUTPUTS_PADDED      /* The output ends in zeros, and a new one, NAME_count, has the count. */
} PaddedOutputs;

/* The results stay the same, but for OUTPUTS_PADDED. */
Status pad_data_dependent(Rewriter *rewriter, PaddedOutputs outputs);

/* Computes what a Loop pastes, as Mask R-CNN's does, for all its iterations at once. */
void lower_pasting_loop(Edit *edit, Node *loop);

typedef onnxsurg_node_count StatedCount;

/* Gives each result that fixed size. A wrong name or count changes nothing. `report` may be NULL.
 */
Status state_counts(Model *model, const StatedCount *counts, size_t count, Report *report);
