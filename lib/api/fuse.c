#include <onnxsurg/builder.h>

#include "api/call.h"
#include "api/scope.h"
#include "ir/node.h"
#include "passes/parts/fuse.h"

void onnxsurg_fuse_options_init(onnxsurg_fuse_options *options, size_t size)
{
    options_init(options, size);
}

static Status list_operands(Model *model, const onnxsurg_node *nodes, size_t count,
                            const onnxsurg_fuse_options *options, Fusion *fusion)
{
    const Graph *graph = NULL;
    for (size_t i = 0; i < count; i++) {
        Node *node = NULL;
        TRY(resolve_node(model, nodes[i], &node));
        if (graph && node->graph != graph) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "node '%s' lies in another graph than the first",
                        node_label(node));
        }
        graph = node->graph;
        list_push(&model->context, &fusion->nodes, node);
    }
    for (size_t i = 0; i < options->input_count; i++) {
        Tensor *input = NULL;
        TRY(resolve_tensor(model, options->inputs[i], &input));
        TRY(check_visible(input, graph));
        list_push(&model->context, &fusion->inputs, input);
    }
    return model->context.failure;
}

Status onnxsurg_fuse_nodes(Model *model, const onnxsurg_node *nodes, size_t count, const char *op,
                           const onnxsurg_fuse_options *options, onnxsurg_node *node)
{
    onnxsurg_fuse_options chosen;
    REQUIRE(model);
    REQUIRE(nodes);
    REQUIRE(op);
    REQUIRE(node);
    TRY(options_read(options, &chosen, sizeof chosen));
    REQUIRE_ARRAY(chosen.inputs, chosen.input_count);
    if (count == 0 || !op[0]) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "fusing needs a node and an op");
    }
    Fusion fusion = {.as_function = chosen.as_function,
                     .takes_variables = !chosen.only_listed_inputs};
    fusion.takes_constants = fusion.takes_variables && !chosen.inputs;
    TRY(intern(model, op, &fusion.op));
    TRY(intern(model, chosen.domain || !chosen.as_function ? chosen.domain : "local",
               &fusion.domain));

    Node *fused = NULL;
    Status status = list_operands(model, nodes, count, &chosen, &fusion);
    if (status == ONNXSURG_OK) {
        status = fuse_nodes(&fusion, &fused);
    }
    list_free(&model->context, &fusion.nodes);
    list_free(&model->context, &fusion.inputs);
    TRY(finish(model, status));
    *node = node_handle(fused);
    return ONNXSURG_OK;
}
