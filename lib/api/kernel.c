#include <onnxsurg/kernel.h>

#include "analysis/analysis.h"
#include "api/call.h"
#include "ir/node.h"

typedef struct HostKernel {
    onnxsurg_kernel_fn function;
    void *user;
} HostKernel;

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
    REQUIRE(op);
    REQUIRE(kernel);
    return register_kernel(model, or_empty(domain), op, (HostKernel){kernel, user});
}

onnxsurg_status onnxsurg_model_register_evaluator(onnxsurg_model *model,
                                                  onnxsurg_kernel_fn evaluator, void *user)
{
    REQUIRE(model);
    REQUIRE(evaluator);
    return register_kernel(model, "", NULL, (HostKernel){evaluator, user});
}
