#include "ir/clone.h"
#include "ir/declared.h"
#include "passes/housekeeping.h"
#include "passes/infer/annotate.h"
#include "passes/surgery/strip.h"
#include "reduce/reducer.h"

/* Changes to the whole model that make the later steps easier, or the result fit to publish. */
typedef enum Preparation {
    PREPARE_INLINE = 1 << 0,
    PREPARE_STRIP = 1 << 1,
    PREPARE_PIN = 1 << 2,
    PREPARE_ALL = PREPARE_INLINE | PREPARE_STRIP | PREPARE_PIN
} Preparation;

bool is_fatal(Status status)
{
    return status == ONNXSURG_ERROR_MEMORY || status == ONNXSURG_ERROR_CANCELLED ||
           status == ONNXSURG_ERROR_IO || status == ONNXSURG_ERROR_SOURCE_CHANGED;
}

Status run_test(Reducer *reducer, Model *candidate, onnxsurg_outcome *outcome)
{
    TRY(context_progress(reducer->context, "reducing", reducer->result.calls, 0));
    Arrays *inputs = NULL;
    Status status = candidate_inputs(reducer, candidate, &inputs);
    *outcome = ONNXSURG_OUTCOME_FAILS_OTHERWISE;
    if (status == ONNXSURG_OK) {
        reducer->result.calls++;
        error_set("the test returned an error");
        status = reducer->test(reducer->user, candidate, inputs, outcome);
    }
    arrays_free(inputs);
    return status;
}

Status try_candidate(Reducer *reducer, Model *candidate, Status made, onnxsurg_outcome *outcome)
{
    onnxsurg_outcome seen = ONNXSURG_OUTCOME_FAILS_OTHERWISE;
    Status status = candidate ? context_finish(&candidate->context, made) : made;
    if (status == ONNXSURG_OK) {
        status = run_test(reducer, candidate, &seen);
    } else if (!is_fatal(status)) {
        status = ONNXSURG_OK;
    }
    if (status == ONNXSURG_OK && seen == ONNXSURG_OUTCOME_FAILS) {
        model_free(reducer->result.model);
        reducer->result.model = candidate;
    } else {
        model_free(candidate);
    }
    if (outcome) {
        *outcome = seen;
    }
    return status;
}

static bool is_dynamic(const DeclaredType *type)
{
    bool dynamic = !type || type->rank < 0;
    for (int axis = 0; type && axis < type->rank; axis++) {
        dynamic |= declared_size(type, axis) < 0;
    }
    return dynamic;
}

static bool has_dynamic_size(const Tensor *input)
{
    return tensor_is_fed(input) && is_dynamic(input->input->declaration.type);
}

static bool can_pin(const Reducer *reducer, const Graph *graph)
{
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        if (has_dynamic_size(input) && arrays_find(reducer->sample, input->name)) {
            return true;
        }
    }
    return false;
}

static Status pin_sizes(const Reducer *reducer, Model *model)
{
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        Tensor *input = graph_input(model->graph, i);
        const Data *data = arrays_find(reducer->sample, input->name);
        if (data && has_dynamic_size(input)) {
            port_set_type(input->input, declared_of_data(model, data));
        }
    }
    /* Some runtimes take a size's old name for a size that differs from every number. */
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (tensor->value_info && is_dynamic(tensor->value_info->type)) {
                TRY(tensor_set_value_info(tensor, NULL));
            }
        }
    }
    return annotate(model, ANNOTATE_OUTPUT_SHAPES);
}

static Status prepare(const Reducer *reducer, Model *model, unsigned preparations)
{
    if (preparations & PREPARE_INLINE) {
        TRY(model_run_pass(model, &pass_unique_names, NULL));
        TRY(model_run_pass(model, &pass_inline_functions, NULL));
    }
    if (preparations & PREPARE_STRIP) {
        TRY(strip_notes(model, true, true));
    }
    return preparations & PREPARE_PIN ? pin_sizes(reducer, model) : ONNXSURG_OK;
}

static Status try_preparing(Reducer *reducer, unsigned preparations, onnxsurg_outcome *outcome)
{
    Model *candidate = NULL;
    TRY(model_clone(reducer->result.model, &candidate));
    TRY(try_candidate(reducer, candidate, prepare(reducer, candidate, preparations), outcome));
    reducer->pinned |= (preparations & PREPARE_PIN) && *outcome == ONNXSURG_OUTCOME_FAILS;
    return ONNXSURG_OK;
}

/* All at once, which nearly always works; else one by one. */
static Status try_preparations(Reducer *reducer)
{
    reducer->pinned = !can_pin(reducer, reducer->original->graph);
    onnxsurg_outcome outcome;
    TRY(try_preparing(reducer, reducer->pinned ? PREPARE_ALL & ~PREPARE_PIN : PREPARE_ALL,
                      &outcome));
    if (outcome == ONNXSURG_OUTCOME_FAILS) {
        return ONNXSURG_OK;
    }
    TRY(try_preparing(reducer, PREPARE_INLINE, &outcome));
    TRY(try_preparing(reducer, PREPARE_STRIP, &outcome));
    return reducer->pinned ? ONNXSURG_OK : try_preparing(reducer, PREPARE_PIN, &outcome);
}

/* With fixed sizes the whole model may have met another failure, which the small one cannot. */
static Status try_pinning_again(Reducer *reducer)
{
    onnxsurg_outcome outcome = ONNXSURG_OUTCOME_FAILS;
    if (!reducer->pinned && can_pin(reducer, reducer->result.model->graph)) {
        TRY(try_preparing(reducer, PREPARE_PIN, &outcome));
    }
    reducer->result.needs_dynamic_sizes = outcome == ONNXSURG_OUTCOME_PASSES;
    return ONNXSURG_OK;
}

static Status run_steps(Reducer *reducer, const Arrays *given, const RewriteSet *cures)
{
    TRY(take_sample(reducer, given));
    Model *copy = NULL;
    TRY(model_clone(reducer->original, &copy));
    TRY(try_candidate(reducer, copy, ONNXSURG_OK, NULL));
    if (!reducer->result.model) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "the test does not fail on the model, so there is nothing to reduce");
    }
    TRY(try_preparations(reducer));
    TRY(reduce_nodes(reducer));
    TRY(try_pinning_again(reducer));
    TRY(reduce_weights(reducer));
    return cures && !reducer->result.needs_no_node ? find_cure(reducer, cures) : ONNXSURG_OK;
}

Status reduce_model(Model *model, onnxsurg_test_fn test, void *user, const Arrays *given,
                    const RewriteSet *cures, onnxsurg_reduction *result)
{
    Reducer reducer = {model, &model->context, test, user, .result = {sizeof *result}};
    Status status = context_finish(&model->context, run_steps(&reducer, given, cures));
    Model *best = reducer.result.model;
    reducer.result.finished = status == ONNXSURG_OK;
    if (best && (status == ONNXSURG_OK || status == ONNXSURG_ERROR_CANCELLED)) {
        best->context.progress = NULL; /* The original's, which may go on saying to cancel. */
        status = candidate_inputs(&reducer, best, &reducer.result.inputs);
    }
    if (status == ONNXSURG_OK) {
        *result = reducer.result;
    } else {
        arrays_free(reducer.result.inputs);
        model_free(best);
    }
    arrays_free(reducer.sample);
    return status;
}
