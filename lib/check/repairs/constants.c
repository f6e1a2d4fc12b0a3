/* Repairs by folding what `fix` otherwise leaves alone: large results, dequantized weights,
 * and weights that are listed as inputs. */
#include "check/repairs/repairs.h"
#include "passes/fold/fold.h"

static void fold_operand(Edit *edit, Node *node)
{
    Tensor *operand = edit_repair_context(edit)->violation->tensor;
    Data *data = operand && operand->producer ? fold_evaluate(operand) : NULL;
    if (!data) {
        return;
    }
    edit_describe(edit, "%s is stored as a constant", operand->name);
    Tensor *constant = edit_constant_owned(edit, data);
    for (size_t i = 0; i < node->input_count; i++) {
        if (node_input(node, i) == operand) {
            edit_rewire(edit, node, i, constant);
        }
    }
}

static void fold_node(Edit *edit, Node *node)
{
    Data *data = node->output_count == 1 ? fold_evaluate(node->outputs[0]) : NULL;
    if (data) {
        edit_replace(edit, node->outputs[0], edit_constant_owned(edit, data));
    }
}

static Status freeze_listed_weights(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        const Tensor *input = graph_input(model->graph, i);
        if (tensor_is_overridable(input) && !rewriter_record_named(rewriter, input->name, NULL)) {
            return model->context.failure;
        }
    }
    TRY(freeze_initializers(model, NULL));
    return analysis_update(model);
}

const Rewrite CONSTANT_REPAIRS[] = {
    {"freeze_initializers", "Take an initializer off the list of inputs, as TensorRT does",
     .on_model = freeze_listed_weights},
    {"fold_operand", "Store a constant operand as an initializer", .at_node = fold_operand},
    {"fold_node", "Store the node's constant result", .at_node = fold_node},
    {NULL},
};
