#include "target/log/release.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/survey.h"

static bool wording_allows(const LogFacts *facts, const Target *target)
{
    if (target->runtime == facts->runtimes[SOURCE_TENSORRT]) {
        return range_contains((ReleaseRange){facts->tensorrt_from, facts->tensorrt_until},
                              target->release->number);
    }
    return (facts->max_ir_version <= 0 || target_max_ir_version(target) <= facts->max_ir_version) &&
           (facts->max_opset <= 0 || target_max_opset(target, "") <= facts->max_opset);
}

static bool could_print(const Target *target, const Sighting *sighting)
{
    if (!sighting->row || sighting->is_warning || !sighting_applies(sighting, target)) {
        return false;
    }
    /* Which ops a release lacks is no part of these rows. */
    bool lacks_op = strcmp(sighting->row->name, "op-unsupported") == 0 ||
                    strcmp(sighting->row->name, "function-unsupported") == 0;
    return !lacks_op || !target_lists_op(target, "", "", sighting->op);
}

static bool violates(const Survey *survey, const Check *row)
{
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        if (strcmp(violations[i].check->name, row->name) == 0) {
            return true;
        }
    }
    return false;
}

typedef enum Fit {
    FIT_NONE,
    FIT_WORDING,
    FIT_RISK,  /* The release may have the log's error as well. */
    FIT_ERROR, /* It does have it. */
    FIT_MODEL  /* And it would refuse the model with that error. */
} Fit;

/* Judges by the first error only, since later ones may be its consequences. */
static Fit measure_fit(const LogFacts *facts, Model *model, const Target *target)
{
    if (!wording_allows(facts, target)) {
        return FIT_NONE;
    }
    Survey survey;
    if (model) {
        survey_init(&survey, model, target);
        context_latch(&model->context, survey_run(&survey));
    }
    Fit fit = FIT_WORDING;
    const Sighting *sightings = facts->sightings.items;
    size_t first = 0;
    while (first < facts->sightings.count && sightings[first].is_warning) {
        first++;
    }
    size_t end = first < facts->sightings.count ? log_message_end(facts, first) : first;
    for (size_t i = first; i < end && fit != FIT_MODEL; i++) {
        if (could_print(target, &sightings[i])) {
            const Check *row = sightings[i].row;
            Fit row_fit = row->outcome == OUTCOME_RISKY ? FIT_RISK : FIT_ERROR;
            row_fit = model && violates(&survey, row) ? FIT_MODEL : row_fit;
            fit = row_fit > fit ? row_fit : fit;
        }
    }
    if (model) {
        survey_free(&survey);
    }
    return fit;
}

ReleaseBasis log_choose_target(const LogFacts *facts, LogSource source, Model *model,
                               Target *target)
{
    Runtime *runtime = facts->runtimes[source];
    Context *context = facts->arena.context;
    if (facts->versions[source] || runtime->is_standard) {
        const char *version = runtime->is_standard ? "" : facts->versions[source];
        context_latch(context, target_choose_version(target, runtime, version));
        return target->is_nearest ? RELEASE_NEAREST : RELEASE_STATED;
    }
    Target candidate = *target;
    Fit best = FIT_NONE;
    for (size_t i = runtime->releases.count; i-- > 0 && best < (model ? FIT_MODEL : FIT_ERROR);) {
        context_latch(context,
                      target_choose_release(&candidate, runtime, runtime->releases.items[i]));
        Fit fit = measure_fit(facts, model, &candidate);
        /* Limits lower than those of every table lead to the oldest. */
        if (fit > best || best == FIT_NONE) {
            best = fit;
            *target = candidate;
        }
    }
    return RELEASE_INFERRED;
}
