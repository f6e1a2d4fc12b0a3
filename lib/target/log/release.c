#include "target/log/release.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "target/ort/kernels.h"
#include "target/survey.h"
#include "target/tensorrt/support.h"

/* The newest release before the target's that has a table, or 0. */
static int release_before(const Target *target)
{
    if (target->runtime == RUNTIME_ORT) {
        const OrtRelease *table = ort_release(target->release - 1);
        return table ? table->release : 0;
    }
    int major = target->release / 100;
    int found = 0;
    for (int minor = target->release % 100 - 1; minor >= 0 && found == 0; minor--) {
        found = tensorrt_release(major, minor);
    }
    while (found == 0 && --major > 0) {
        found = tensorrt_release(major, -1);
    }
    return found;
}

/* As target_parse(), but the plugins stay. */
static Status retarget(const char *name, Target *target)
{
    Target parsed;
    TRY(target_parse(name, &parsed));
    parsed.plugins = target->plugins;
    parsed.plugin_count = target->plugin_count;
    *target = parsed;
    return ONNXSURG_OK;
}

/* False at the oldest release, which it leaves as it is. */
static bool step_back(Target *target)
{
    int release = release_before(target);
    char name[sizeof target->name];
    snprintf(name, sizeof name, "%.3s%d.%d", target->name, release / 100, release % 100);
    return release != 0 && retarget(name, target) == ONNXSURG_OK;
}

static ReleaseBasis choose_stated(const char *version, Target *target)
{
    char *rest = NULL;
    long major = strtol(version, &rest, 10);
    long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    int stated = major < 100 && minor < 100 ? (int)RELEASE(major, minor) : RELEASE(99, 99);

    char name[sizeof target->name];
    snprintf(name, sizeof name, "%.3s%.16s", target->name, version);
    if (retarget(name, target) != ONNXSURG_OK) {
        while (target->release > stated && step_back(target)) {
        }
    }
    return target->release == stated ? RELEASE_STATED : RELEASE_NEAREST;
}

static bool wording_allows(const LogFacts *facts, const Target *target)
{
    if (target->runtime == RUNTIME_TENSORRT) {
        return target->release >= facts->tensorrt_from &&
               (facts->tensorrt_until == 0 || target->release <= facts->tensorrt_until);
    }
    return (facts->max_ir_version <= 0 || target_max_ir_version(target) <= facts->max_ir_version) &&
           (facts->max_opset <= 0 || target_max_opset(target, "") <= facts->max_opset);
}

static bool could_print(const Target *target, const Sighting *sighting)
{
    if (!sighting->row || sighting->is_warning ||
        !requirement_applies(sighting->table, sighting->row, target)) {
        return false;
    }
    /* Which ops a release lacks is no part of these rows. */
    bool lacks_op = strcmp(sighting->row->name, "op-unsupported") == 0 ||
                    strcmp(sighting->row->name, "function-unsupported") == 0;
    return !lacks_op || !tensorrt_imports(target->release, sighting->op);
}

static bool violates(const Survey *survey, const Requirement *row)
{
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        if (violations[i].row == row) {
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
            const Requirement *row = sightings[i].row;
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
    retarget(source == SOURCE_TENSORRT ? "trt" : source == SOURCE_ORT ? "ort" : "onnx", target);
    if (target->runtime == RUNTIME_ONNX) {
        return RELEASE_STATED;
    }
    if (facts->versions[source]) {
        return choose_stated(facts->versions[source], target);
    }
    Target candidate = *target;
    Fit best = FIT_NONE;
    do {
        Fit fit = measure_fit(facts, model, &candidate);
        /* Limits lower than those of every table lead to the oldest. */
        if (fit > best || best == FIT_NONE) {
            best = fit;
            *target = candidate;
        }
    } while (best < (model ? FIT_MODEL : FIT_ERROR) && step_back(&candidate));
    return RELEASE_INFERRED;
}
