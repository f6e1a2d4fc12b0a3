/* Questions that passes ask of an analysed graph. */
#include "analysis/state.h"

bool tensor_uniform(const Tensor *tensor, double *value)
{
    return tensor && tensor->value.data &&
           data_is_uniform(&tensor->graph->model->context, tensor->value.data, value);
}

const Expr *tensor_element(const Tensor *tensor, size_t index)
{
    return tensor ? operand_element(analysis_sym(tensor->graph->model), tensor, index) : NULL;
}

static bool is_impure(const Node *node, int depth, size_t *steps);

static bool holds_impure(const Graph *graph, int depth, size_t *steps)
{
    for (const Node *node = graph->first_node; node; node = node->next) {
        if (is_impure(node, depth + 1, steps)) {
            return true;
        }
    }
    return false;
}

static bool is_impure(const Node *node, int depth, size_t *steps)
{
    if (depth > 2 * LIMIT_NESTING || ++*steps > LIMIT_CALL_STEPS) {
        return true;
    }
    const Op *op = analysis_op(node);
    const Function *callee = op ? NULL : node_callee(node);
    const Analysis *analysis = node_model(node)->analysis;
    if (callee ? holds_impure(callee->body, depth, steps) : op_is_random(op, node)) {
        return true;
    }
    if (!op && !callee && !(analysis && find_custom_kernel(analysis, node))) {
        return true;
    }
    for (const Graph *graph = NULL; (graph = node_next_subgraph(node, graph));) {
        if (holds_impure(graph, depth, steps)) {
            return true;
        }
    }
    return false;
}

bool analysis_is_impure(const Node *node)
{
    size_t steps = 0;
    return is_impure(node, 0, &steps);
}
