/* Repairs by folding what `fix` otherwise leaves alone: large results, and dequantized weights. */
#include "passes/fold/fold.h"
#include "target/repairs/repairs.h"

static void fold_operand(Edit *edit, Node *node)
{
    Tensor *operand = edit_occasion(edit)->violation->tensor;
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

static const Rewrite REPAIRS[] = {
    {"fold_operand", "Store a constant operand as an initializer", .at_node = fold_operand},
    {"fold_node", "Store the node's constant result", .at_node = fold_node},
};

Status add_constant_repairs(RewriteSet *set)
{
    return rewrite_set_add(set, REPAIRS, COUNT_OF(REPAIRS));
}
