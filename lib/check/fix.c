/*
 * A repair may emit nodes that need repairs of their own, so only the end shows whether it helped.
 * The repairs are therefore rehearsed on a copy of the model, which shares the weights. One whose
 * work the target still refuses is barred at that place, and the rehearsal starts again. Past the
 * limit it is barred everywhere, so that the number of repairs bounds the further rehearsals.
 *
 * Local functions, and weights that are listed as inputs, hide from a repair what it needs to know.
 * Where errors remain, it is all rehearsed once more without those, and the better plan is kept.
 */
#include "check/fix.h"

#include "check/fixer.h"
#include "check/inlined.h"
#include "check/listed_weights.h"
#include "ir/clone.h"
#include "ir/model.h"
#include "passes/assumptions.h"

typedef struct Plan {
    Model *model;
    const Target *target;
    RepairSet repair_set;
    Map known_faults; /* The kinds of error that the model has ahead of any repair. */
    Map barred;
    bool bars_everywhere;
    const char *preparations; /* The passes that run ahead of the repairs, or NULL. */
} Plan;

static Status plan_init(Plan *plan, Model *model, const Target *target, const FixOptions *options)
{
    *plan = (Plan){.model = model, .target = target};
    return repair_set_init(&plan->repair_set, &model->context, target, options);
}

static void plan_free(Plan *plan)
{
    repair_set_free(&plan->repair_set);
    map_free(&plan->model->context, &plan->known_faults);
    map_free(&plan->model->context, &plan->barred);
}

static void note_faults(Plan *plan, const Survey *survey)
{
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        map_put(&plan->model->context, &plan->known_faults, violation_kind(&violations[i]), plan);
    }
}

static const RepairStep *last_opset_change(const Fixer *fixer)
{
    const RepairStep *attempts = fixer->attempts.items;
    for (size_t i = fixer->attempts.count; i > 0; i--) {
        if (attempts[i - 1].changed_opset) {
            return &attempts[i - 1];
        }
    }
    return NULL;
}

static bool bar(Plan *plan, const RepairStep *culprit)
{
    uint64_t key = plan->bars_everywhere ? culprit->repair_key : culprit->key;
    return map_put(&plan->model->context, &plan->barred, key, plan);
}

static bool bar_circles(Plan *plan, const Fixer *fixer)
{
    const RepairStep *attempts = fixer->attempts.items;
    bool any = false;
    for (size_t i = 0; i < fixer->attempts.count; i++) {
        any |= attempts[i].went_in_circle && bar(plan, &attempts[i]);
    }
    return any;
}

/* Bars the attempts that left a new kind of error, or the very one that they were to repair. */
static bool bar_culprits(Plan *plan, const Fixer *fixer, const Survey *result)
{
    const RepairStep *conversion = last_opset_change(fixer);
    const Violation *violations = result->violations.items;
    bool any = false;
    for (size_t i = 0; i < result->violations.count; i++) {
        const Violation *violation = &violations[i];
        const RepairStep *maker = fixer_find_maker(fixer, violation);
        bool is_new = !map_get(&plan->known_faults, violation_kind(violation));
        bool uncured = maker && maker->at_node && maker->check == violation->check;
        const RepairStep *culprit = maker ? maker : conversion;
        if (violation_is_serious(violation) && culprit && (is_new || uncured)) {
            any |= bar(plan, culprit);
        }
    }
    return any;
}

static Status survey_faults(Plan *plan, Model *model)
{
    Survey survey;
    survey_init(&survey, model, plan->target);
    Status status = survey_run(&survey);
    note_faults(plan, &survey);
    survey_free(&survey);
    return status;
}

static Status repair_copy(Plan *plan, Fixer *fixer, Survey *result)
{
    TRY(analysis_inherit(fixer->model, plan->model));
    TRY(fixer_tidy(fixer));
    if (plan->known_faults.count == 0) {
        TRY(survey_faults(plan, fixer->model));
    }
    TRY(fixer_prepare(fixer, plan->preparations));
    return fixer_repair(fixer, result);
}

void target_discard_copy(Survey *result)
{
    Model *copy = result->model;
    survey_free(result);
    model_free(copy);
}

/* Gives a result unless it fails or sets `*again`. */
static Status rehearse_once(Plan *plan, Survey *result, bool *again)
{
    Model *copy = NULL;
    TRY(model_clone(plan->model, &copy));
    survey_init(result, copy, plan->target);

    Fixer fixer;
    Status status = fixer_init(&fixer, copy, plan->target, &plan->repair_set, &plan->barred, NULL);
    if (status == ONNXSURG_OK) {
        status = repair_copy(plan, &fixer, result);
    }
    *again =
        status == ONNXSURG_OK && (bar_circles(plan, &fixer) || bar_culprits(plan, &fixer, result));
    fixer_free(&fixer);

    status = context_finish(&copy->context, status);
    if (status == ONNXSURG_OK) {
        status = plan->model->context.failure;
    }
    if (status != ONNXSURG_OK || *again) {
        target_discard_copy(result);
    }
    return status;
}

static Status rehearse_until_sound(Plan *plan, Survey *result)
{
    bool again = true;
    for (int count = 0; again; count++) {
        plan->bars_everywhere = count >= LIMIT_FIX_REHEARSALS;
        TRY(rehearse_once(plan, result, &again));
    }
    return ONNXSURG_OK;
}

static size_t count_errors(const Survey *survey)
{
    const Violation *violations = survey->violations.items;
    size_t count = 0;
    for (size_t i = 0; i < survey->violations.count; i++) {
        count += violations[i].severity == SEVERITY_ERROR;
    }
    return count;
}

static bool may_freeze(const Plan *plan)
{
    return has_listed_weights(plan->model, plan->target);
}

static bool may_inline(const Plan *plan)
{
    return plan->model->functions.count > 0;
}

/* Changes the plan and `best` only if fewer errors remain. A failure discards `best`. */
static Status try_preparations(Plan *plan, const char *names, Survey *best)
{
    const char *old_names = plan->preparations;
    Map old_barred = plan->barred;
    plan->preparations = names;
    plan->barred = (Map){0};

    Survey trial;
    Status status = rehearse_until_sound(plan, &trial);
    if (status == ONNXSURG_OK && count_errors(&trial) < count_errors(best)) {
        map_free(&plan->model->context, &old_barred);
        target_discard_copy(best);
        *best = trial;
        return ONNXSURG_OK;
    }
    map_free(&plan->model->context, &plan->barred);
    plan->preparations = old_names;
    plan->barred = old_barred;
    if (status == ONNXSURG_OK) {
        target_discard_copy(&trial);
    } else if (!is_uninlinable(status)) {
        target_discard_copy(best);
        return status;
    }
    return ONNXSURG_OK;
}

static Status rehearse(Plan *plan, Survey *result)
{
    TRY(rehearse_until_sound(plan, result));
    if (may_inline(plan) && count_errors(result) > 0) {
        TRY(try_preparations(plan, "inline_functions", result));
    }
    if (may_freeze(plan) && count_errors(result) > 0) {
        TRY(try_preparations(plan, "freeze_initializers", result));
    }
    if (may_inline(plan) && may_freeze(plan) && count_errors(result) > 0) {
        TRY(try_preparations(plan, "inline_functions freeze_initializers", result));
    }
    return ONNXSURG_OK;
}

Status target_fix_copy(Model *model, const Target *target, const FixOptions *options,
                       Survey *result)
{
    Plan plan;
    Status status = plan_init(&plan, model, target, options);
    if (status == ONNXSURG_OK) {
        status = rehearse(&plan, result);
    }
    plan_free(&plan);
    return status;
}

static bool has_work(Plan *plan, const Survey *survey)
{
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        if (repair_set_covers(&plan->repair_set, &violations[i])) {
            return true;
        }
    }
    return count_errors(survey) > 0 && (may_inline(plan) || may_freeze(plan));
}

/* Leaves in `survey` what remains. */
static Status fix_as_rehearsed(Plan *plan, Fixer *fixer, Survey *survey)
{
    TRY(fixer_tidy(fixer));
    TRY(survey_run(survey));
    if (!has_work(plan, survey)) {
        return ONNXSURG_OK;
    }
    note_faults(plan, survey);

    Survey rehearsal;
    TRY(rehearse(plan, &rehearsal));
    target_discard_copy(&rehearsal);
    TRY(fixer_prepare(fixer, plan->preparations));
    return fixer_repair(fixer, survey);
}

typedef struct Remainder {
    const Plan *plan;
    size_t error_count;
} Remainder;

static Status leaves_fewer_errors(Model *model, void *user, bool *helps)
{
    const Remainder *remainder = user;
    const Plan *plan = remainder->plan;
    Survey result;
    TRY(target_fix_copy(model, plan->target, plan->repair_set.options, &result));
    *helps = count_errors(&result) < remainder->error_count;
    target_discard_copy(&result);
    return ONNXSURG_OK;
}

static Status fix_and_report(Plan *plan, Report *report)
{
    Survey survey;
    survey_init(&survey, plan->model, plan->target);
    Fixer fixer;
    Status status =
        fixer_init(&fixer, plan->model, plan->target, &plan->repair_set, &plan->barred, report);
    if (status == ONNXSURG_OK) {
        status = fix_as_rehearsed(plan, &fixer, &survey);
    }
    if (status == ONNXSURG_OK) {
        status = drop_warnings_of_listed_weights(&survey);
    }
    const Violation *violations = survey.violations.items;
    for (size_t i = 0; status == ONNXSURG_OK && i < survey.violations.count; i++) {
        status = survey_report(&survey, &violations[i], false, report);
    }
    Remainder remainder = {plan, count_errors(&survey)};
    survey_free(&survey);
    fixer_free(&fixer);
    TRY(status);
    return hint_if_assumptions_help(plan->model, leaves_fewer_errors, &remainder, "more repairs",
                                    remainder.error_count > 0 ? report : NULL);
}

Status target_fix(Model *model, const Target *target, const FixOptions *options, Report *report)
{
    Plan plan;
    Status status = plan_init(&plan, model, target, options);
    if (status == ONNXSURG_OK) {
        status = fix_and_report(&plan, report);
    }
    plan_free(&plan);
    return status;
}
