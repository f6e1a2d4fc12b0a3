#include <onnxsurg/run.h>

#include "api/call.h"
#include "ir/model.h"
#include "passes/verify/runnable.h"
#include "run/inputs.h"

Status onnxsurg_arrays_new(Model *model, Arrays **arrays)
{
    REQUIRE(model);
    REQUIRE(arrays);
    Arrays *made = arrays_new(&model->context);
    if (!made) {
        return finish_failed(model);
    }
    *arrays = made;
    return ONNXSURG_OK;
}

void onnxsurg_arrays_free(Arrays *arrays)
{
    arrays_free(arrays);
}

Status onnxsurg_arrays_set(Arrays *arrays, const char *name, const onnxsurg_data *data)
{
    REQUIRE(arrays);
    REQUIRE(name);
    REQUIRE(data);
    Context *context = &arrays->context;
    return context_finish(context, arrays_set(context, arrays, name, inner_data(data)));
}

Status onnxsurg_arrays_load(Arrays *arrays, const char *path, const char *name)
{
    REQUIRE(arrays);
    REQUIRE(path);
    return context_finish(&arrays->context, arrays_load(&arrays->context, arrays, path, name));
}

Status onnxsurg_arrays_save(const Arrays *arrays, const char *path)
{
    REQUIRE(arrays);
    REQUIRE(path);
    Context context;
    context_init(&context, &arrays->context.allocator);
    return context_finish(&context, arrays_save(&context, arrays, path));
}

size_t onnxsurg_arrays_count(const Arrays *arrays)
{
    return arrays ? arrays->items.count : 0;
}

const char *onnxsurg_arrays_name(const Arrays *arrays, size_t index)
{
    return index < onnxsurg_arrays_count(arrays) ? arrays_at(arrays, index)->name : NULL;
}

const onnxsurg_data *onnxsurg_arrays_data(const Arrays *arrays, size_t index)
{
    bool exists = index < onnxsurg_arrays_count(arrays);
    return exists ? (const onnxsurg_data *)arrays_at(arrays, index)->data : NULL;
}

void onnxsurg_input_options_init(onnxsurg_input_options *options, size_t size)
{
    options_init(options, size);
}

Status onnxsurg_make_inputs(Model *model, const onnxsurg_input_options *options, Arrays *inputs)
{
    onnxsurg_input_options given;
    REQUIRE(model);
    REQUIRE(inputs);
    TRY(options_read(options, &given, sizeof given));
    InputChoice choice = {given.seed, given.variant, given.attempt};
    return finish(model, make_inputs(model, choice, inputs));
}

void onnxsurg_run_options_init(onnxsurg_run_options *options, size_t size)
{
    options_init(options, size);
}

static Status run_copy(Model *copy, const Arrays *inputs, const onnxsurg_run_options *options,
                       Arrays *outputs)
{
    for (size_t i = 0; i < options->tensor_count; i++) {
        Tensor *tensor = NULL;
        TRY(find_tensor(copy, options->tensors[i], &tensor));
        if (!expose_tensor(copy, tensor->name)) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "'%s' is not in the main graph", tensor->name);
        }
    }
    TRY(make_runnable(copy));
    return run_model(copy, inputs, NULL, outputs);
}

Status onnxsurg_run(const Model *model, const Arrays *inputs, const onnxsurg_run_options *options,
                    Arrays **outputs)
{
    onnxsurg_run_options given;
    Model *copy = NULL;
    REQUIRE(model);
    REQUIRE(outputs);
    TRY(options_read(options, &given, sizeof given));
    REQUIRE_ARRAY(given.tensors, given.tensor_count);
    for (size_t i = 0; i < given.tensor_count; i++) {
        REQUIRE(given.tensors[i]);
    }
    TRY(copy_to_run(model, &copy));
    Arrays *results = arrays_new(&copy->context);
    Status status = finish(copy, results ? run_copy(copy, inputs, &given, results) : ONNXSURG_OK);
    model_free(copy);
    if (status != ONNXSURG_OK) {
        arrays_free(results);
        return status;
    }
    *outputs = results;
    return ONNXSURG_OK;
}
