/* Finds out whether an assumption that the user has not granted would make a model smaller. */
#pragma once

#include "rewrite/rewriter.h"

/*
 * For a model on which `set` has come to rest under `options`. If it would go on with more granted,
 * the options' report gets a hint. The graph does not change.
 */
Status hint_at_assumptions(Model *model, const RewriteSet *set, const RewriteOptions *options);

typedef Status (*AssumptionTrial)(Model *model, void *user, bool *helps);

/* The same for any trial, which runs with more granted. `gain` follows "would allow". */
Status hint_if_assumptions_help(Model *model, AssumptionTrial helps, void *user, const char *gain,
                                Report *report);

/*
 * For a rewriter that has come to rest on `set`. Inference from scratch may prove more of the
 * simpler graph than it did of the first, and a second call would then find work.
 */
Status rerun_on_new_proofs(Rewriter *rewriter, const RewriteSet *set);
