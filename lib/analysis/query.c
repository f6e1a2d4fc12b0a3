/* Questions that passes ask of an analysed graph. */
#include "analysis/state.h"

bool tensor_uniform(const Tensor *tensor, double *value)
{
    return tensor && tensor->value.data &&
           data_is_uniform(&tensor->graph->model->context, tensor->value.data, value);
}

static bool is_integral(const Tensor *tensor)
{
    return tensor &&
           (dtype_is_integer(tensor->value.dtype) || tensor->value.dtype == ONNXSURG_BOOL);
}

const Expr *tensor_element(const Tensor *tensor, size_t index)
{
    size_t count = 0;
    View view;
    if (!is_integral(tensor) || !value_static_shape(&tensor->value, NULL, &count) ||
        index >= count || count > LIMIT_ROUTINE_INPUT_ELEMENTS) {
        return NULL;
    }
    if (tensor->value.elements) {
        return tensor->value.elements[index].value;
    }
    if (!tensor_view(tensor, &view) || view_real(&view, index) > 0x1p63 ||
        (view.dtype == ONNXSURG_UINT64 && view_real(&view, index) == 0x1p63)) {
        return NULL;
    }
    return sym_int(analysis_sym(tensor->graph->model), view_int(&view, index));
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
