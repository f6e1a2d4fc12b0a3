#include "check/check.h"

#include "check/listed_weights.h"
#include "check/repair_set.h"

/*
 * Notes the place of each violation that remains. One at a new place, as after inlining, cannot be
 * traced back, so it counts against all of its kind.
 */
static void note_remaining(const Survey *before, const Survey *after, Map *remaining)
{
    Context *context = &before->model->context;
    Map places = {0};
    survey_note_places(before, context, &places);
    Violation *violations = after->violations.items;
    for (size_t i = 0; i < after->violations.count; i++) {
        uint64_t place = violation_place(&violations[i]);
        uint64_t key = map_get(&places, place) ? place : violation_kind(&violations[i]);
        map_put(context, remaining, key, remaining);
    }
    map_free(context, &places);
}

static Status report_violations(const Survey *survey, Report *report)
{
    Survey after;
    TRY(target_fix_copy(survey->model, survey->target, &(FixOptions){0}, &after));
    Map remaining = {0};
    note_remaining(survey, &after, &remaining);
    target_discard_copy(&after);

    Status status = survey->model->context.failure;
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; status == ONNXSURG_OK && i < survey->violations.count; i++) {
        bool stays = map_get(&remaining, violation_place(&violations[i])) ||
                     map_get(&remaining, violation_kind(&violations[i]));
        status = survey_report(survey, &violations[i], !stays, report);
    }
    map_free(&survey->model->context, &remaining);
    return status;
}

/* A mistake in a user's file shows at once, and not only with a model that needs the repair. */
static Status check_repair_names(Context *context, const Target *target)
{
    RepairSet repairs;
    Status status = repair_set_init(&repairs, context, target, &(FixOptions){0});
    repair_set_free(&repairs);
    return status;
}

Status target_check(Model *model, const Target *target, Report *report)
{
    TRY(check_repair_names(&model->context, target));
    Survey survey;
    survey_init(&survey, model, target);
    Status status = survey_run(&survey);
    if (status == ONNXSURG_OK) {
        status = drop_warnings_of_listed_weights(&survey);
    }
    if (status == ONNXSURG_OK && survey.violations.count > 0) {
        status = report_violations(&survey, report);
    }
    survey_free(&survey);
    return status;
}
