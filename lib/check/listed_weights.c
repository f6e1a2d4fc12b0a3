#include "check/listed_weights.h"

#include "ir/clone.h"
#include "ir/model.h"
#include "passes/fold/fold.h"

bool has_listed_weights(const Model *model, const Target *target)
{
    const Graph *graph = model->graph;
    bool never_fed = target->runtime->traits & TRAIT_CONSTANT_INITIALIZERS;
    for (size_t i = 0; never_fed && i < graph->inputs.count; i++) {
        if (tensor_is_overridable(graph_input(graph, i))) {
            return true;
        }
    }
    return false;
}

static bool is_warning_at_node(const Violation *violation)
{
    return violation->severity != SEVERITY_ERROR && violation->check->scope == SCOPE_NODE;
}

static bool has_warning_at_node(const Survey *survey)
{
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        if (is_warning_at_node(&violations[i])) {
            return true;
        }
    }
    return false;
}

static Status freeze_and_survey(const Model *original, Survey *frozen)
{
    TRY(analysis_inherit(frozen->model, original));
    TRY(freeze_initializers(frozen->model, NULL));
    return survey_run(frozen);
}

static void keep_confirmed(Survey *survey, const Survey *frozen)
{
    Context *context = &survey->model->context;
    Map confirmed = {0};
    survey_note_places(frozen, context, &confirmed);

    Violation *violations = survey->violations.items;
    size_t kept = 0;
    for (size_t i = 0; i < survey->violations.count; i++) {
        if (!is_warning_at_node(&violations[i]) ||
            map_get(&confirmed, violation_place(&violations[i]))) {
            violations[kept++] = violations[i];
        }
    }
    survey->violations.count = kept;
    map_free(context, &confirmed);
}

Status drop_warnings_of_listed_weights(Survey *survey)
{
    if (!has_listed_weights(survey->model, survey->target) || !has_warning_at_node(survey)) {
        return ONNXSURG_OK;
    }
    Model *copy = NULL;
    TRY(model_clone(survey->model, &copy));
    Survey frozen;
    survey_init(&frozen, copy, survey->target);
    Status status = context_finish(&copy->context, freeze_and_survey(survey->model, &frozen));
    if (status == ONNXSURG_OK) {
        keep_confirmed(survey, &frozen);
    }
    survey_free(&frozen);
    model_free(copy);
    return status == ONNXSURG_OK ? survey->model->context.failure : status;
}
