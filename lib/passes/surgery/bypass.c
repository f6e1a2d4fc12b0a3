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

static bool may_stand_in(Sym *sym, const Value *input, const Value *output)
{
    if ((input->dtype && output->dtype && input->dtype != output->dtype) ||
        (input->has_shape && output->has_shape && input->rank != output->rank)) {
        return false;
    }
    for (int i = 0; i < value_rank(input); i++) {
        if (sym_equal(sym, input->dims[i], value_dim(output, i)) == TRUTH_NO) {
            return false;
        }
    }
    return true;
}

static Status refuse_mismatch(const Node *node, const Tensor *input, const Tensor *output)
{
    Text text;
    text_init(&text, &node_model(node)->context);
    value_print(&input->value, &text);
    text_add(&text, " into ");
    value_print(&output->value, &text);
    error_set("cannot bypass '%s' (%s): it turns %s", node_label(node), node->op,
              text_string(&text));
    text_free(&text);
    return ONNXSURG_ERROR_GRAPH;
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
    if (!may_stand_in(analysis_sym(model), &input->value, &output->value)) {
        return refuse_mismatch(node, input, output);
    }
    TRY(tensor_replace(output, input));
    prune_from(output, NULL);
    return ONNXSURG_OK;
}
