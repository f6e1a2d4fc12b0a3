#include "passes/surgery/bypass.h"

#include "analysis/analysis.h"
#include "ir/node.h"
#include "ir/prune.h"
#include "ir/tensor.h"

static Tensor *main_input(const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        if (node_input(node, i) && !node_input(node, i)->value.data) {
            return node_input(node, i);
        }
    }
    return node_input(node, 0);
}

Status bypass_node(Node *node)
{
    Model *model = node_model(node);
    TRY(analysis_update(model));
    Tensor *input = main_input(node);
    Tensor *output = node_output(node, 0);
    if (!input || !output) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "cannot bypass '%s' (%s): it has no %s", node_label(node),
                    node->op, input ? "output" : "input");
    }
    for (size_t i = 1; i < node->output_count; i++) {
        if (node->outputs[i] && node->outputs[i]->first_use) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "cannot bypass '%s' (%s): its output '%s' is in use",
                        node_label(node), node->op, node->outputs[i]->name);
        }
    }
    if (values_contradict(analysis_sym(model), &input->value, &output->value)) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "cannot bypass '%s' (%s): it turns %s into %s",
                    node_label(node), node->op, value_to_string(&input->value, &model->arena),
                    value_to_string(&output->value, &model->arena));
    }
    TRY(tensor_replace(output, input));
    prune_from(output, NULL);
    return ONNXSURG_OK;
}
