#include <onnxsurg/fold.h>

#include "api/call.h"
#include "passes/fold/fold.h"

typedef struct HostKernel {
    onnxsurg_kernel_fn function;
    void *user;
} HostKernel;

void onnxsurg_fold_options_init(onnxsurg_fold_options *options, size_t size)
{
    options_init(options, size);
}

static Status fold(Model *model, const onnxsurg_fold_options *options, Report *report)
{
    if (options->freeze_initializers) {
        TRY(freeze_initializers(model, report));
    }
    TRY(fold_model(model, &(FoldOptions){options->size_limit, options->all}, report));
    TRY(analysis_update(model));
    return report_overridable_initializers(model, report);
}

onnxsurg_status onnxsurg_fold(onnxsurg_model *model, const onnxsurg_fold_options *options,
                              onnxsurg_report **report)
{
    onnxsurg_fold_options settings;
    Report *changes = NULL;
    REQUIRE(model);
    TRY(options_read(options, &settings, sizeof settings));
    TRY(report_begin(model, report, &changes));
    return finish_report(model, fold(model, &settings, changes), changes, report);
}

onnxsurg_status onnxsurg_tensor_evaluate(onnxsurg_model *model, onnxsurg_tensor tensor,
                                         onnxsurg_data **data)
{
    Tensor *wanted;
    REQUIRE(data);
    TRY(resolve_tensor(model, tensor, &wanted));
    TRY(finish(model, analysis_update(model)));
    Data *result = fold_evaluate(wanted);
    if (!result) {
        TRY(finish(model, ONNXSURG_OK));
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "%s cannot be computed beforehand: it depends on an input, on chance, or on a "
                    "node that no kernel computes",
                    wanted->name);
    }
    Status status = finish_data(model, result, data);
    data_release(result);
    return status;
}

static bool call_host_kernel(void *user, const Node *node, const Data *const *inputs,
                             Data **outputs)
{
    const HostKernel *kernel = user;
    Model *model = node_model(node);
    for (size_t i = 0; i < node->input_count; i++) {
        if (inputs[i] && !data_elements(&model->context, inputs[i])) {
            return false;
        }
    }
    return kernel->function(kernel->user, model, node_handle(node),
                            (const onnxsurg_data *const *)inputs, node->input_count,
                            (onnxsurg_data **)outputs, node->output_count);
}

static Status register_kernel(Model *model, const char *domain, const char *op, HostKernel kernel)
{
    CustomOp custom = {.domain = domain, .name = op, .evaluate = call_host_kernel};
    custom.user = arena_copy(&model->arena, &kernel, 1, sizeof kernel);
    return finish(model, custom.user ? analysis_register(model, &custom) : ONNXSURG_ERROR_MEMORY);
}

onnxsurg_status onnxsurg_model_register_kernel(onnxsurg_model *model, const char *domain,
                                               const char *op, onnxsurg_kernel_fn kernel,
                                               void *user)
{
    REQUIRE(model);
    REQUIRE(domain);
    REQUIRE(op);
    REQUIRE(kernel);
    return register_kernel(model, domain, op, (HostKernel){kernel, user});
}

onnxsurg_status onnxsurg_model_register_evaluator(onnxsurg_model *model,
                                                  onnxsurg_kernel_fn evaluator, void *user)
{
    REQUIRE(model);
    REQUIRE(evaluator);
    return register_kernel(model, "", NULL, (HostKernel){evaluator, user});
}
