/*
 * The If that torchvision puts around NonMaxSuppression, which gives an empty list when there are
 * no boxes. It becomes its other branch, with a count of 0 in that case.
 */
#include "analysis/failure.h"
#include "base/words.h"
#include "passes/padding/sweep.h"

static bool gives_nothing(const Graph *branch)
{
    const Value *result = branch->outputs.count == 1 ? &graph_output(branch, 0)->value : NULL;
    return value_rank(result) == 1 && value_static_dim(result, 0) == 0;
}

/* Even the bound of a padded axis may be 0, which stops an ArgMax or a Reshape with -1. */
static bool takes_any_count(const Node *node)
{
    return node_has_trait(node, OP_ELEMENTWISE | OP_SEARCHES) ||
           (node_has_trait(node, OP_REDUCES) && !node_has_trait(node, OP_INDEXES)) ||
           words_contain("Gather Slice Squeeze Transpose Unsqueeze", node->op) ||
           node->outputs[0]->value.data || node_cannot_fail(node);
}

/* The branch will also run where it was not taken. */
static bool hoist_node(Sweep *sweep, const Node *node)
{
    Edit *edit = sweep->padding.edit;
    const Tensor *result = node_output(node, 0);
    if (!node_takes_any_elements(node) || !takes_any_count(node) || !sweep_node(sweep, node)) {
        return false;
    }
    Step step;
    if (result->value.data) {
        sweep_remember(sweep, result, (Padded){edit_constant(edit, result->value.data)});
    } else if (!map_get(&sweep->padding.tensors, result->object.id) &&
               step_init(&step, &sweep->padding, node)) {
        step_copy(&step);
        return node_cannot_fail(node) && sweep_record(sweep, &step, 0);
    }
    return true;
}

bool carry_guard(Sweep *sweep, Step *step)
{
    Edit *edit = step->edit;
    const Graph *yes = node_graph(step->node, "then_branch");
    const Graph *no = node_graph(step->node, "else_branch");
    if (!yes || !no || !step->inputs[0].is_size || gives_nothing(yes) == gives_nothing(no)) {
        return false;
    }
    const Graph *branch = gives_nothing(yes) ? no : yes;
    for (const Tensor *tensor = branch->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->is_initializer) {
            sweep_remember(sweep, tensor, (Padded){edit_constant(edit, tensor->value.data)});
        }
    }
    for (const Node *node = branch->first_node; node; node = node->next) {
        if (!hoist_node(sweep, node)) {
            return false;
        }
    }
    Padded *result = &step->outputs[0];
    *result =
        padded_for(&sweep->padding, branch->outputs.count == 1 ? graph_output(branch, 0) : NULL);
    if (padded_rank(result) != 1 || result->is_size) {
        return false;
    }
    Tensor *condition = edit_reshape(edit, step->inputs[0].whole, NULL, 0);
    Tensor *length = padded_length(edit, result, 0);
    Tensor *zero = edit_int64(edit, 0);
    result->counts[0] = branch == yes ? emit_where(edit, condition, length, zero)
                                      : emit_where(edit, condition, zero, length);
    result->zeroed = false;
    return true;
}
