/* Looking for a rewrite that keeps the results and makes the failure go away. */
#include "analysis/analysis.h"
#include "ir/clone.h"
#include "passes/simplify.h"
#include "reduce/reducer.h"
#include "rewrite/rewriter.h"

enum {
    MOST_CURE_CALLS = 16
};

/* Tests a rewritten copy. Where the rewrites change nothing or give up, the failure stays. */
static Status try_rewrites(Reducer *reducer, const Model *model, const RewriteSet *set,
                           onnxsurg_outcome *outcome)
{
    Model *copy = NULL;
    TRY(model_clone(model, &copy));
    Status status = analysis_inherit(copy, model);
    Rewriter *rewriter = status == ONNXSURG_OK ? rewriter_new(copy, NULL) : NULL;
    status = rewriter ? rewriter_run(rewriter, set) : ONNXSURG_ERROR_MEMORY;
    bool changed = rewriter && rewriter_change_count(rewriter) > 0;
    rewriter_free(rewriter);
    status = context_finish(&copy->context, status);
    *outcome = ONNXSURG_OUTCOME_FAILS;
    if (status == ONNXSURG_OK && changed) {
        status = run_test(reducer, copy, outcome);
    } else if (!is_fatal(status)) {
        status = ONNXSURG_OK;
    }
    model_free(copy);
    return status;
}

static Status note_cure(Reducer *reducer, const char *name, bool is_complete)
{
    onnxsurg_reduction *result = &reducer->result;
    if (is_complete || !result->cure) {
        result->cure = model_name(result->model, name);
        result->cure_is_complete = is_complete;
    }
    return context_finish(&result->model->context, ONNXSURG_OK);
}

/* The small model comes first, as the test is quicker on it. */
static Status try_cure(Reducer *reducer, const RewriteSet *set, const char *name)
{
    onnxsurg_outcome outcome;
    TRY(try_rewrites(reducer, reducer->result.model, set, &outcome));
    if (outcome != ONNXSURG_OUTCOME_PASSES) {
        return ONNXSURG_OK;
    }
    TRY(try_rewrites(reducer, reducer->original, set, &outcome));
    if (outcome == ONNXSURG_OUTCOME_FAILS) {
        return ONNXSURG_OK;
    }
    return note_cure(reducer, name, outcome == ONNXSURG_OUTCOME_PASSES);
}

/* What removes a failing node often needs the nodes around it, which the small model lacks. */
static Status try_simplify(Reducer *reducer, const RewriteSet *set)
{
    onnxsurg_outcome outcome;
    TRY(try_rewrites(reducer, reducer->original, set, &outcome));
    return outcome == ONNXSURG_OUTCOME_PASSES ? note_cure(reducer, "simplify", true) : ONNXSURG_OK;
}

Status find_cure(Reducer *reducer, const RewriteSet *cures)
{
    size_t last_call = reducer->result.calls + MOST_CURE_CALLS;
    Status status = ONNXSURG_OK;
    RewriteSet set;
    for (size_t i = 0; i < cures->rewrites.count && status == ONNXSURG_OK; i++) {
        const Rewrite *rewrite = cures->rewrites.items[i];
        if (reducer->result.cure_is_complete || reducer->result.calls >= last_call ||
            (rewrite->flags & REWRITE_CHANGES_RESULTS) ||
            rewrite_set_find(cures, rewrite->name) != rewrite) {
            continue;
        }
        rewrite_set_init(&set, reducer->context);
        status = rewrite_set_add_named(&set, cures, rewrite->name);
        status = status == ONNXSURG_OK ? try_cure(reducer, &set, rewrite->name) : status;
        rewrite_set_free(&set);
    }
    if (status != ONNXSURG_OK || reducer->result.cure_is_complete) {
        return status;
    }
    rewrite_set_init(&set, reducer->context);
    status = simplify_add_rewrites(&set, NULL);
    status = status == ONNXSURG_OK ? try_simplify(reducer, &set) : status;
    rewrite_set_free(&set);
    return status;
}
