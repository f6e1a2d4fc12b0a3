/* One run of the whole model, which tells the shapes and values of the tensors at a cut. */
#include "ir/declared.h"
#include "passes/housekeeping.h"
#include "passes/verify/runnable.h"
#include "reduce/reducer.h"
#include "run/inputs.h"

enum {
    /* Past this, only inputs and small tensors are kept. The rest are made up when needed. */
    SAMPLE_BYTES = 512 << 20,
    SMALL_BYTES = 4096
};

typedef struct Recorder {
    Context *context;
    Arrays *values;
    uint64_t bytes;
} Recorder;

static void record(void *user, const Tensor *tensor, const Data *data)
{
    Recorder *recorder = user;
    uint64_t bytes = data_file_size(data);
    bool is_input = tensor->input && !tensor->graph->owner;
    if (is_input || bytes <= SMALL_BYTES || recorder->bytes + bytes <= SAMPLE_BYTES) {
        recorder->bytes += arrays_find(recorder->values, tensor->name) ? 0 : bytes;
        arrays_set(recorder->context, recorder->values, tensor->name, data);
    }
}

static Status run_attempt(Model *model, const Arrays *given, size_t attempt, Arrays *values)
{
    Context *context = &model->context;
    Arrays *inputs = arrays_copy(context, given);
    Status status = context->failure;
    if (status == ONNXSURG_OK) {
        status = make_inputs(model, (InputChoice){.attempt = attempt}, inputs);
    }
    if (status == ONNXSURG_OK) {
        Recorder recorder = {context, values};
        RunOptions options = limited_run();
        options.observe = record;
        options.user = &recorder;
        options.keeps_going = true;
        status = run_model(model, inputs, &options, NULL);
    }
    arrays_free(inputs);
    return context_finish(context, status);
}

/* A model that does not run may be the very failure, but inputs that it refuses are a mistake. */
static Status check_given(const Model *model, const Arrays *given, const Arrays *values, Status run)
{
    bool any_used = false;
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        const char *name = graph_input(model->graph, i)->name;
        if (arrays_find(given, name) && !arrays_find(values, name) && run == ONNXSURG_ERROR_GRAPH) {
            return run;
        }
        any_used |= arrays_find(given, name) != NULL;
    }
    if (given && given->items.count > 0 && !any_used) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the model has no input called '%s'",
                    arrays_at(given, 0)->name);
    }
    return ONNXSURG_OK;
}

/* Of the attempts at making up inputs, keeps the one that got furthest. */
static Status sample_model(Reducer *reducer, Model *model, const Arrays *given)
{
    TRY(model_run_pass(model, &pass_unique_names, NULL));
    TRY(make_runnable(model));
    Status run = ONNXSURG_ERROR_GRAPH;
    for (size_t attempt = 0; run == ONNXSURG_ERROR_GRAPH; attempt++) {
        Arrays *values = arrays_new(reducer->context);
        TRY(reducer->context->failure);
        run = run_attempt(model, given, attempt, values);
        Status status = is_fatal(run) ? run : check_given(model, given, values, run);
        if (!reducer->sample || values->items.count > reducer->sample->items.count) {
            arrays_free(reducer->sample);
            reducer->sample = values;
        } else {
            arrays_free(values);
        }
        TRY(status);
    }
    return ONNXSURG_OK;
}

Status take_sample(Reducer *reducer, const Arrays *given)
{
    Model *copy = NULL;
    TRY(copy_to_run(reducer->original, &copy));
    Status status = sample_model(reducer, copy, given);
    model_free(copy);
    return status;
}

static bool fits(const Tensor *input, const Data *data)
{
    const DeclaredType *type = input->input->declaration.type;
    return !type || type->rank < 0 ||
           (type->dtype == data->dtype && check_input_shape(input, data) == ONNXSURG_OK);
}

Status candidate_inputs(Reducer *reducer, Model *candidate, Arrays **inputs)
{
    Context *context = &candidate->context;
    *inputs = arrays_new(context);
    for (size_t i = 0; *inputs && i < candidate->graph->inputs.count; i++) {
        const Tensor *input = graph_input(candidate->graph, i);
        const Data *data = arrays_find(reducer->sample, input->name);
        if (data && tensor_is_fed(input) && fits(input, data)) {
            arrays_set(context, *inputs, input->name, data);
        }
    }
    Status status = *inputs ? make_inputs(candidate, (InputChoice){0}, *inputs) : ONNXSURG_OK;
    status = context_finish(context, status);
    return is_fatal(status) ? status : ONNXSURG_OK;
}
