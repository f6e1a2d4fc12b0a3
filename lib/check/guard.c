#include "check/guard.h"

#include "ir/clone.h"
#include "ir/model.h"

Status guard_init(Guard *guard, Model *model, const Target *target)
{
    *guard = (Guard){0};
    survey_init(&guard->survey, model, target);
    TRY(survey_run(&guard->survey));
    const Violation *violations = guard->survey.violations.items;
    for (size_t i = 0; i < guard->survey.violations.count; i++) {
        map_put(&model->context, &guard->faults, violation_kind(&violations[i]), guard);
        map_put(&model->context, &guard->faults, pointer_key(violations[i].check), guard);
    }
    return model->context.failure;
}

void guard_free(Guard *guard)
{
    map_free(&guard->survey.model->context, &guard->faults);
    survey_free(&guard->survey);
}

bool guard_may_emit(void *user, const Node *node)
{
    Guard *guard = user;
    Survey *survey = &guard->survey;
    if (!target_runs_node(survey->target, node)) {
        return false;
    }
    survey->violations.count = 0;
    survey_node(survey, (Node *)node);

    /* Checks for every op are about names and order, which a new node has yet to get. */
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        if (violation_is_serious(&violations[i]) && violations[i].check->ops &&
            !map_get(&guard->faults, violation_kind(&violations[i]))) {
            return false;
        }
    }
    return true;
}

typedef struct Rehearsal {
    bool worse;
    uint64_t changes;
    const char *last_rewrite; /* NULL when there was no change. */
} Rehearsal;

static Status judge(const Guard *original, Model *copy, Rehearsal *result)
{
    Survey survey;
    survey_init(&survey, copy, original->survey.target);
    Status status = survey_run(&survey);
    const Violation *violations = survey.violations.items;
    for (size_t i = 0; i < survey.violations.count; i++) {
        result->worse |= violation_is_serious(&violations[i]) &&
                         !map_get(&original->faults, pointer_key(violations[i].check));
    }
    survey_free(&survey);
    return status;
}

static Status rewrite_copy(const Guard *original, Model *copy, const RewriteSet *set,
                           RewriteOptions options, Rehearsal *result)
{
    TRY(analysis_inherit(copy, original->survey.model));
    Guard guard;
    Status status = guard_init(&guard, copy, original->survey.target);
    options.may_emit_user = &guard;
    options.report = NULL;
    Rewriter *rewriter = status == ONNXSURG_OK ? rewriter_new(copy, &options) : NULL;
    if (rewriter) {
        status = rewriter_run(rewriter, set);
        result->changes = rewriter_change_count(rewriter);
        result->last_rewrite = result->changes > 0 ? rewriter_last_change(rewriter)->name : NULL;
    }
    rewriter_free(rewriter);
    guard_free(&guard);
    return status == ONNXSURG_OK ? judge(original, copy, result) : status;
}

static Status rehearse(const Guard *guard, const RewriteSet *set, RewriteOptions options,
                       Rehearsal *result)
{
    Model *copy = NULL;
    *result = (Rehearsal){0};
    TRY(model_clone(guard->survey.model, &copy));
    copy->context.progress = guard->survey.model->context.progress;
    copy->context.progress_user = guard->survey.model->context.progress_user;
    Status status = context_finish(&copy->context, rewrite_copy(guard, copy, set, options, result));
    model_free(copy);
    return status;
}

/* Narrows `*bad` down to a change that takes the model from no worse to worse. */
static Status bisect(const Guard *guard, const RewriteSet *set, RewriteOptions options,
                     Rehearsal *bad)
{
    options.stops = true;
    for (uint64_t good = 0; bad->changes - good > 1;) {
        Rehearsal middle;
        options.stop_after = good + (bad->changes - good) / 2;
        TRY(rehearse(guard, set, options, &middle));
        if (middle.worse) {
            *bad = middle;
        } else {
            good = options.stop_after;
        }
    }
    return ONNXSURG_OK;
}

Status guard_rehearse(Guard *guard, const RewriteSet *set, const RewriteOptions *options,
                      Text *skip)
{
    RewriteOptions whole = *options;
    whole.stops = false;
    for (;;) {
        Rehearsal result;
        whole.skip = text_string(skip);
        TRY(guard->survey.model->context.failure);
        TRY(rehearse(guard, set, whole, &result));
        if (!result.worse || result.changes == 0) {
            return ONNXSURG_OK;
        }
        TRY(bisect(guard, set, whole, &result));
        text_format(skip, ",%s", result.last_rewrite);
    }
}
