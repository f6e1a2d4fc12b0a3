/* If as both of its branches and a Where, when the branch that is not taken can do no harm. */
#include "analysis/failure.h"
#include "base/map.h"
#include "passes/lower/internal.h"

/* What stands for a tensor of a branch outside it. */
static Tensor *outside(Edit *edit, const Map *copies, const Graph *branch, Tensor *tensor)
{
    if (!tensor || tensor->graph != branch) {
        return tensor;
    }
    return tensor->value.data ? edit_constant(edit, tensor->value.data)
                              : map_get(copies, tensor->object.id);
}

/* Spells the sizes out, since a -1 beside a size of 0 would fail. */
static Tensor *copy_reshape(Edit *edit, const Value *result, Tensor *x, Tensor *target)
{
    Tensor *sizes[LIMIT_RANK];
    for (int axis = 0; axis < result->rank; axis++) {
        int64_t size = value_static_dim(result, axis);
        sizes[axis] =
            size >= 0 ? edit_int64s(edit, &size, 1) : edit_slice(edit, target, 0, axis, axis + 1);
    }
    return edit_reshape_to(edit, x, sizes, (size_t)result->rank);
}

static void copy_node(Edit *edit, Map *copies, const Node *node)
{
    Context *context = &edit_model(edit)->context;
    Tensor **inputs = edit_scratch(edit, node->input_count + 1, sizeof *inputs);
    for (size_t i = 0; inputs && i < node->input_count; i++) {
        inputs[i] = outside(edit, copies, node->graph, node_input(node, i));
    }
    const Tensor *result = node->outputs[0];
    if (inputs && node_is(node, "Reshape") && !value_static_shape(&result->value, NULL, NULL)) {
        map_put(context, copies, result->object.id,
                copy_reshape(edit, &result->value, inputs[0], inputs[1]));
        return;
    }
    Node *copy = edit_node(edit, node->op, inputs, node->input_count);
    for (size_t i = 0; i < node->attribute_count; i++) {
        edit_attribute(edit, copy, &node->attributes[i]);
    }
    edit_outputs(edit, copy, node->output_count);
    edit_finish(edit, copy);
    for (size_t i = 0; i < node->output_count && !edit_failed(edit); i++) {
        if (node->outputs[i]) {
            map_put(context, copies, node->outputs[i]->object.id, edit_result(edit, copy, i));
        }
    }
}

static void copy_branch(Edit *edit, Map *copies, const Graph *branch)
{
    for (const Node *node = branch->first_node; node && !edit_failed(edit); node = node->next) {
        if (node_cannot_fail(node)) {
            copy_node(edit, copies, node);
        } else {
            edit_refuse(edit, "%s may fail where its branch is not taken", node_label(node));
        }
    }
}

void lower_if(Edit *edit, Node *node)
{
    const Graph *yes = node_graph(node, "then_branch");
    const Graph *no = node_graph(node, "else_branch");
    if (!yes || !no || analysis_contradiction(node) || yes->inputs.count + no->inputs.count > 0) {
        return;
    }
    Map copies = {0};
    copy_branch(edit, &copies, yes);
    copy_branch(edit, &copies, no);
    Tensor *condition = node_input(node, 0);
    if (value_rank(&condition->value) != 0) {
        condition = edit_reshape(edit, condition, NULL, 0);
    }
    for (size_t i = 0; i < node->output_count && !edit_failed(edit); i++) {
        Tensor *if_true = outside(edit, &copies, yes, graph_output(yes, i));
        Tensor *if_false = outside(edit, &copies, no, graph_output(no, i));
        if (!if_true || !if_false || !value_same_shape(&if_true->value, &if_false->value)) {
            edit_refuse(edit, "the branches may give different shapes");
        } else if (node->outputs[i] && node->outputs[i]->use_count > 0) {
            edit_replace(edit, node->outputs[i], emit_where(edit, condition, if_true, if_false));
        }
    }
    map_free(&edit_model(edit)->context, &copies);
}
