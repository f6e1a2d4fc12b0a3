#include "check/inlined.h"

#include "ir/clone.h"
#include "ir/model.h"
#include "passes/housekeeping.h"

static Status inline_and_survey(const Model *original, Survey *inner)
{
    TRY(analysis_inherit(inner->model, original));
    Rewriter *rewriter = rewriter_new(inner->model, NULL);
    Status status =
        rewriter ? rewriter_run_table(rewriter, &pass_inline_functions, 1) : ONNXSURG_ERROR_MEMORY;
    rewriter_free(rewriter);
    TRY(status);
    inner->is_inlined = true;
    return survey_run(inner);
}

static void adopt(Survey *survey, const Violation *found)
{
    Violation violation = {
        .check = found->check,
        .severity = found->severity,
        .needs_inlining = true,
        .label = arena_format(&survey->arena, "%s", found->label),
        .op = arena_format(&survey->arena, "%s", found->op),
        .cause = arena_format(&survey->arena, "within a local function, %s", found->cause),
    };
    if (violation.label && violation.op && violation.cause) {
        survey_add(survey, &violation);
    }
}

static void adopt_new_kinds(Survey *survey, const Survey *inner)
{
    Context *context = &survey->model->context;
    Map known = {0};
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        map_put(context, &known, violation_kind(&violations[i]), survey);
    }
    violations = inner->violations.items;
    for (size_t i = 0; i < inner->violations.count; i++) {
        if (violations[i].node && !map_get(&known, violation_kind(&violations[i]))) {
            adopt(survey, &violations[i]);
        }
    }
    map_free(context, &known);
}

bool is_uninlinable(Status status)
{
    return status == ONNXSURG_ERROR_LIMIT || status == ONNXSURG_ERROR_UNSUPPORTED ||
           status == ONNXSURG_ERROR_GRAPH;
}

Status survey_inlined(Survey *survey)
{
    Model *copy = NULL;
    TRY(model_clone(survey->model, &copy));
    Survey inner;
    survey_init(&inner, copy, survey->target);
    Status status = context_finish(&copy->context, inline_and_survey(survey->model, &inner));
    if (status == ONNXSURG_OK) {
        adopt_new_kinds(survey, &inner);
    }
    survey_free(&inner);
    model_free(copy);

    /* Functions that cannot be inlined have been checked as far as their bodies alone allow. */
    return is_uninlinable(status) ? ONNXSURG_OK : status;
}
