/* If as both of its branches and a Where, when the branch that is not taken can do no harm. */
#include "base/map.h"
#include "ir/model.h"
#include "passes/lower/internal.h"

static bool is_static(const Tensor *tensor)
{
    return tensor->value.kind == TYPE_TENSOR && value_static_shape(&tensor->value, NULL, NULL);
}

/* With static shapes, a node can fail only on an integer: an index, a size or a divisor. */
static bool cannot_fail(const Node *node)
{
    if (node->has_subgraphs || !node->standard || analysis_is_impure(node) ||
        analysis_contradiction(node)) {
        return false;
    }
    bool takes_any = node_has_trait(node, OP_ELEMENTWISE) && !node_has_trait(node, OP_DIVIDES);
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (!input) {
            continue;
        }
        bool is_index = i > 0 && !takes_any && dtype_is_integer(input->value.dtype);
        if (!is_static(input) || input->value.dtype == ONNXSURG_STRING ||
            (is_index && (node_has_trait(node, OP_DIVIDES) || !input->value.data))) {
            return false;
        }
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && !is_static(node->outputs[i])) {
            return false;
        }
    }
    return true;
}

static bool may_always_run(const Graph *branch, size_t result_count)
{
    if (!branch || branch->inputs.count > 0 || branch->outputs.count != result_count) {
        return false;
    }
    for (const Node *node = branch->first_node; node; node = node->next) {
        if (!cannot_fail(node)) {
            return false;
        }
    }
    return true;
}

/* What stands for a tensor of a branch outside it. */
static Tensor *outside(Edit *edit, const Map *copies, const Graph *branch, Tensor *tensor)
{
    if (!tensor || tensor->graph != branch) {
        return tensor;
    }
    return tensor->value.data ? edit_constant(edit, tensor->value.data)
                              : map_get(copies, tensor->object.id);
}

static void copy_node(Edit *edit, Map *copies, const Node *node)
{
    Tensor **inputs = edit_scratch(edit, node->input_count + 1, sizeof *inputs);
    for (size_t i = 0; inputs && i < node->input_count; i++) {
        inputs[i] = outside(edit, copies, node->graph, node_input(node, i));
    }
    Node *copy = edit_node(edit, node->op, inputs, node->input_count);
    for (size_t i = 0; i < node->attribute_count; i++) {
        edit_attribute(edit, copy, &node->attributes[i]);
    }
    edit_outputs(edit, copy, node->output_count);
    edit_finish(edit, copy);
    for (size_t i = 0; i < node->output_count && !edit_failed(edit); i++) {
        if (node->outputs[i]) {
            map_put(&edit_model(edit)->context, copies, node->outputs[i]->object.id,
                    edit_result(edit, copy, i));
        }
    }
}

static bool results_match(const Graph *first, const Graph *second)
{
    for (size_t i = 0; i < first->outputs.count; i++) {
        const Tensor *a = graph_output(first, i);
        if (!is_static(a) || !value_same_shape(&a->value, &graph_output(second, i)->value)) {
            return false;
        }
    }
    return true;
}

void lower_if(Edit *edit, Node *node)
{
    Graph *branches[] = {node_graph(node, "then_branch"), node_graph(node, "else_branch")};
    if (!may_always_run(branches[0], node->output_count) ||
        !may_always_run(branches[1], node->output_count) ||
        !results_match(branches[0], branches[1])) {
        return;
    }
    Map copies = {0};
    for (size_t side = 0; side < 2; side++) {
        for (const Node *inner = branches[side]->first_node; inner; inner = inner->next) {
            copy_node(edit, &copies, inner);
        }
    }
    Tensor *condition = node_input(node, 0);
    if (value_rank(&condition->value) != 0) {
        condition = edit_reshape(edit, condition, NULL, 0);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && node->outputs[i]->use_count > 0) {
            Tensor *if_true = outside(edit, &copies, branches[0], graph_output(branches[0], i));
            Tensor *if_false = outside(edit, &copies, branches[1], graph_output(branches[1], i));
            edit_replace(edit, node->outputs[i], emit_where(edit, condition, if_true, if_false));
        }
    }
    map_free(&edit_model(edit)->context, &copies);
}
