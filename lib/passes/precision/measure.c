#include "passes/precision/measure.h"

#include <math.h>

#include "analysis/analysis.h"
#include "ir/node.h"
#include "ir/snapshot.h"
#include "passes/verify/runnable.h"
#include "run/compare.h"

enum {
    MOST_SAMPLES = 6
};

/* Another sample of made-up inputs is taken while the multiply-adds so far are below these. */
static const double SECOND_SAMPLE_WORK = 3e9;
static const double FURTHER_SAMPLE_WORK = 5e7;

static Measurement *entry_for(Measurements *measurements, const Tensor *tensor)
{
    Context *context = &measurements->model->context;
    Measurement *entry = map_get(&measurements->by_name, name_id(tensor->name));
    if (entry) {
        return entry;
    }
    entry = arena_new(&measurements->arena, 1, sizeof *entry);
    if (!entry || !map_put(context, &measurements->by_name, name_id(tensor->name), entry)) {
        return NULL;
    }
    entry->tensor = tensor->name;
    entry->node = tensor->producer ? node_label(tensor->producer) : NULL;
    entry->op = tensor->producer ? tensor->producer->op : NULL;
    list_push(context, &measurements->in_order, entry);
    return entry;
}

static void observe(void *user, const Tensor *tensor, const Data *data)
{
    Measurements *measurements = user;
    Measurement *entry = dtype_is_float(data->dtype) ? entry_for(measurements, tensor) : NULL;
    if (entry) {
        Extent seen = data_extent(&measurements->model->context, data);
        entry->dtype = data->dtype;
        entry->extent.peak = fmax(entry->extent.peak, seen.peak);
        entry->extent.infinities += seen.infinities;
        entry->extent.nans += seen.nans;
    }
}

const Measurement *measurement_of(const Measurements *measurements, Name tensor)
{
    return map_get(&measurements->by_name, name_id(tensor));
}

void measurements_assume(Measurements *measurements, const Tensor *tensor, double peak)
{
    Measurement *entry = entry_for(measurements, tensor);
    if (entry) {
        entry->extent = (Extent){.peak = peak};
    }
}

static RunOptions run_options(const Measurements *measurements)
{
    RunOptions options = measurements->is_calibrated ? (RunOptions){0} : limited_run();
    options.keeps_going = true;
    return options;
}

/* What the evaluator cannot do leaves a gap. So do made-up inputs that fail, but not the user's. */
static Status measure_run(Measurements *measurements, const Arrays *given, int number)
{
    Model *model = measurements->model;
    Sample *sample = array_push(&model->context, &measurements->samples, sizeof *sample);
    TRY(model->context.failure);
    double work = 0;
    RunOptions options = run_options(measurements);
    options.observe = observe;
    options.user = measurements;
    options.work_done = &work;

    /* The larger sizes may cost thirty times as much. */
    bool is_larger = number % 2 == 1 && measurements->work < FURTHER_SAMPLE_WORK;
    InputChoice choice = {.seed = (uint64_t)number, .variant = is_larger, .avoids_tiny = true};
    Status status = run_sample(model, given, choice, &options, sample);
    TRY(model->context.failure);
    measurements->work += work;
    if (status == ONNXSURG_OK || (given && status != ONNXSURG_ERROR_UNSUPPORTED)) {
        return status;
    }
    if (number > 0) {
        sample_free(sample);
        measurements->samples.count--;
        return ONNXSURG_OK;
    }
    measurements->gap = arena_format(&measurements->arena, "%s", error_message());
    return model->context.failure;
}

static Status measure_runs(Measurements *measurements, const PrecisionOptions *options)
{
    TRY(make_runnable(measurements->model));
    for (size_t i = 0; i < options->calibration_count; i++) {
        TRY(measure_run(measurements, options->calibration[i], 0));
    }

    /* A search would fit itself to a single sample, and a small model shows little in two. */
    for (int i = 0; !measurements->is_calibrated && !measurements->gap && i < MOST_SAMPLES; i++) {
        bool is_cheap = measurements->work < (i < 2 ? SECOND_SAMPLE_WORK : FURTHER_SAMPLE_WORK);
        if (is_cheap || (i < 2 && options->max_error > 0)) {
            TRY(measure_run(measurements, NULL, i));
        }
    }
    return ONNXSURG_OK;
}

Status measure_model(Model *model, const PrecisionOptions *options, Measurements *measurements)
{
    *measurements = (Measurements){model, options->calibration_count > 0};
    arena_init(&measurements->arena, &model->context);
    Snapshot *before = snapshot_take(model);
    if (!before) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Status status = measure_runs(measurements, options);
    snapshot_restore(before);
    return status == ONNXSURG_OK ? analysis_update(model) : status;
}

void measurements_free(Measurements *measurements)
{
    Context *context = &measurements->model->context;
    Sample *samples = measurements->samples.items;
    for (size_t i = 0; i < measurements->samples.count; i++) {
        sample_free(&samples[i]);
    }
    array_free(context, &measurements->samples);
    list_free(context, &measurements->in_order);
    map_free(context, &measurements->by_name);
    arena_free(&measurements->arena);
}

static double output_error(Context *context, const Data *want, const Data *got, bool strictly)
{
    if (!got) {
        return INFINITY;
    }
    Difference difference = data_difference(context, want, got);
    if (difference.specials > 0 || (strictly && difference.of_shape)) {
        return INFINITY;
    }
    return strictly && difference.unequal > 0 ? (double)difference.unequal / (double)want->count
                                              : difference.relative;
}

Status measure_error(const Measurements *measurements, bool strictly, double *error)
{
    Model *model = measurements->model;
    Context *context = &model->context;
    const Sample *samples = measurements->samples.items;
    RunOptions options = run_options(measurements);
    *error = 0;
    TRY(make_runnable(model));
    for (size_t i = 0; i < measurements->samples.count && !context->failure; i++) {
        const Arrays *wanted = samples[i].outputs;
        Arrays *outputs = wanted->items.count > 0 ? arrays_new(context) : NULL;
        if (outputs) {
            run_model(model, samples[i].inputs, &options, outputs);
        }
        for (size_t j = 0; outputs && j < wanted->items.count; j++) {
            const NamedData *want = arrays_at(wanted, j);
            *error = fmax(*error, output_error(context, want->data,
                                               arrays_find(outputs, want->name), strictly));
        }
        arrays_free(outputs);
    }
    return context->failure;
}
