/* Computing what does not depend on a model's inputs. onnxsurg/fold.h says what is folded. */
#pragma once

#include "rewrite/rewriter.h"

/* Zero is each field's default. */
typedef struct FoldOptions {
    uint64_t size_limit; /* Bytes that one fold may add to the file. */
    bool all;            /* No limit but LIMIT_FOLD_BYTES, and quantisation is folded too. */
} FoldOptions;

/*
 * Adds fold_constants, inline_if, fold_loop and the rewrites of sequences and optionals. Put them
 * ahead of others. The options are copied; NULL means the defaults. What was dead before stays.
 */
Status fold_add_rewrites(RewriteSet *set, const FoldOptions *options);

/* Runs those rewrites alone, and removes what is dead. The options and the report may be NULL. */
Status fold_model(Model *model, const FoldOptions *options, Report *report);

/*
 * The value of a tensor that depends on no input, whatever its size and whether or not it is
 * quantised. Else NULL. The caller releases it. Analysis is up to date; the graph does not change.
 */
Data *fold_evaluate(Tensor *tensor);

/*
 * Replaces a Loop that runs a known number of times by as many copies of its body, unless those
 * would have more than `most_nodes` nodes. For passes: it commits an edit of its own.
 */
bool loop_unroll(Rewriter *rewriter, Node *loop, size_t most_nodes);

/* The pass that does so for every Loop, up to LIMIT_UNROLLED_NODES each. */
Status unroll_loops(Rewriter *rewriter);

/* For any model that is written at opset 10. */
extern const Rewrite pass_sliced_sizes;

/* Takes the initializers that a caller could feed off the list of inputs: they become constants. */
Status freeze_initializers(Model *model, Report *report);

/* Adds a warning when such initializers keep nodes from being folded. Analysis is up to date. */
Status report_overridable_initializers(Model *model, Report *report);
