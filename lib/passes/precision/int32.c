/* Where int32 provably does what int64 does: only arithmetic can leave its range. */
#include "passes/precision/plan.h"

static bool has_narrow_operands(Plan *plan, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (!plan_has(plan, input, MARK_OLD_TYPE) || !plan_input_converts(plan, node, i)) {
            continue;
        }
        /* Slice clamps its bounds, so the ends of int32 serve as well as those of int64. */
        bool fits =
            !plan_overflows(plan, plan_extent(plan, input)) || (node_is(node, "Slice") && i > 0);
        if (plan_has(plan, input, MARK_CONSTANT) ? !fits : !plan_makes_new(plan, input)) {
            return false;
        }
    }
    return true;
}

static bool has_narrow_results(Plan *plan, const Node *node)
{
    if (node_is(node, "Cast")) {
        const Tensor *input = node_input(node, 0);
        DType dtype = input ? input->value.dtype : ONNXSURG_UNDEFINED;
        return plan_makes_new(plan, input) || dtype == ONNXSURG_INT32 || dtype == ONNXSURG_BOOL ||
               (dtype_is_integer(dtype) && dtype_bits(dtype) < 32);
    }
    if (node_is(node, "ConstantOfShape")) {
        return !plan_overflows(plan, plan_extent(plan, node_output(node, 0)));
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (plan_makes_new(plan, node->outputs[i]) && !node_only_selects(node)) {
            return false;
        }
    }
    return true;
}

/* True when the results would only be cast back, and no operand needs a cast if it stays. */
static bool gains_nothing(const Plan *plan, const Node *node)
{
    bool any_result = false;
    for (size_t i = 0; i < node->output_count; i++) {
        if (plan_makes_new(plan, node->outputs[i])) {
            any_result = true;
            if (plan_demands(plan, node->outputs[i]) != DEMAND_OLD) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (plan_makes_new(plan, input) && !input->producer && !node_is(node, "Cast")) {
            return false;
        }
    }
    return any_result;
}

void plan_for_int32(Plan *plan)
{
    const Graph *graph = plan->model->graph;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        plan_extent(plan, graph_output(graph, i));
    }
    for (size_t i = 0; i < plan->nodes.count; i++) {
        const Node *node = plan->nodes.items[i];
        /* Runtimes have these for only a few combinations of types. */
        if (node->has_subgraphs || node_is(node, "OneHot") || node_is(node, "CenterCropPad") ||
            !has_narrow_operands(plan, node) || !has_narrow_results(plan, node)) {
            plan_set(plan, node, MARK_CONVERTS, false);
        }
    }
    for (size_t i = plan->nodes.count; i-- > 0;) {
        if (gains_nothing(plan, plan->nodes.items[i])) {
            plan_set(plan, plan->nodes.items[i], MARK_CONVERTS, false);
        }
    }
}
