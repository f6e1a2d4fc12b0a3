/* What should stay in float32 when the rest becomes float16. */
#include "analysis/fragile.h"
#include "base/words.h"
#include "passes/precision/plan.h"

static bool compares_pairs(const Node *node)
{
    return node_has_trait(node, OP_COMPARES) && node->input_count == 2;
}

static void keep(Plan *plan, const Node *node)
{
    plan_set(plan, node, MARK_CONVERTS, false);
}

static bool starts_counting(const Node *node)
{
    const Tensor *input = node_input(node, 0);
    DType dtype = input ? input->value.dtype : ONNXSURG_UNDEFINED;
    return node_is(node, "Range") ||
           (node_is(node, "Cast") && dtype_is_integer(dtype) && dtype_bits(dtype) > 8);
}

/* Passes MARK_COUNTED and MARK_DERIVED on to the node's results. */
static void trace_origins(Plan *plan, const Node *node)
{
    bool any_counted = false;
    bool any_data = false;
    bool all_derived = true;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        bool is_float = plan_has(plan, input, MARK_OLD_TYPE);
        any_counted |= plan_has(plan, input, MARK_COUNTED);
        any_data |= is_float && !plan_has(plan, input, MARK_COUNTED | MARK_DERIVED);
        all_derived &=
            !input || plan_has(plan, input, MARK_DERIVED) || (!is_float && !input->value.from_data);
    }
    /* What is learnt passes through a layer, so its results are no longer positions. */
    bool is_layer =
        node_is_layer(node) || node_has_trait(node, OP_NORMALIZES) || node->has_subgraphs;
    bool counted = starts_counting(node) || (any_counted && !any_data && !is_layer);
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *output = node->outputs[i];
        if (plan_has(plan, output, MARK_OLD_TYPE) && !plan_has(plan, output, MARK_CONSTANT)) {
            plan_set(plan, output, MARK_COUNTED, counted);
            plan_set(plan, output, MARK_DERIVED,
                     !counted && all_derived && !output->value.from_data);
        }
    }
}

static bool is_square(const Node *node)
{
    double exponent;
    return (node_is(node, "Pow") && tensor_uniform(node_input(node, 1), &exponent) &&
            exponent == 2) ||
           (node_is(node, "Mul") && node_input(node, 0) == node_input(node, 1));
}

static const Node *next_in_line(const Node *node)
{
    return node && node_output(node, 0) ? tensor_sole_user(node->outputs[0]) : NULL;
}

/* A square overflows from 256 on, so a spelt-out norm stays from there up to its root. */
static void keep_variance(Plan *plan, const Node *square)
{
    const Node *sum = next_in_line(square);
    if (!node_is(sum, "ReduceMean") && !node_is(sum, "ReduceSum")) {
        return;
    }
    const Node *root = next_in_line(sum);
    for (int steps = 0; steps < 4 && root && words_contain("Add Clip Div Max Mul", root->op);
         steps++) {
        root = next_in_line(root);
    }
    if (node_is(root, "Sqrt") || node_is(root, "Pow")) {
        for (const Node *node = square; node != root; node = next_in_line(node)) {
            keep(plan, node);
        }
        keep(plan, root);
    }
}

/* A runtime runs these in integers, but only if no Cast parts them from their quantisation. */
static bool is_quantized(const Plan *plan, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (tensor_made_by(input, "DequantizeLinear") && input->value.from_data) {
            return true;
        }
    }
    return node_is(next_in_line(node), "QuantizeLinear") && node_input(node, 0) &&
           node_input(node, 0)->producer && !plan_makes_new(plan, node_input(node, 0));
}

/* Each update would be rounded into the total, and onnxruntime has no such kernel for float16. */
static bool scatters_with_reduction(const Node *node)
{
    return op_moves_input(analysis_op(node), 0) && !node_only_selects(node);
}

static bool is_integer_product(const Tensor *tensor)
{
    const Node *bias = tensor_made_by(tensor, "Add");
    for (size_t i = 0; i < (bias ? bias->input_count : 1); i++) {
        const Tensor *term = bias ? node_input(bias, i) : tensor;
        if (tensor_made_by(term, "MatMulInteger") || tensor_made_by(term, "ConvInteger")) {
            return true;
        }
    }
    return false;
}

/* Such a sum of integers is too large for float16 until it is scaled, and its scale too small. */
static void keep_rescaling(Plan *plan, const Node *cast)
{
    keep(plan, cast);
    for (const Node *node = next_in_line(cast); node_is(node, "Mul") || node_is(node, "Div");
         node = next_in_line(node)) {
        keep(plan, node);
        for (size_t i = 0; i < node->input_count; i++) {
            const Node *scale = tensor_made_by(node_input(node, i), "Mul");
            if (scale) {
                keep(plan, scale);
            }
        }
    }
}

static void keep_fragile(Plan *plan)
{
    FragileSet fragile = {0};
    Map warned = {0};
    fragile_find(&fragile, plan->model, AMPLIFIER_PHASE | AMPLIFIER_LENGTH);
    for (size_t i = 0; i < plan->nodes.count; i++) {
        const Node *node = plan->nodes.items[i];
        Node *amplifier = fragile_node(&fragile, node);
        if (!amplifier || !plan_has(plan, node, MARK_CONVERTS)) {
            continue;
        }
        keep(plan, node);
        if (!map_get(&warned, amplifier->object.id) &&
            map_put(&plan->model->context, &warned, amplifier->object.id, amplifier)) {
            plan_warn(plan, amplifier, "kept-in-float32",
                      "A phase or a length magnifies rounding, so all that it is computed from "
                      "stays in float32",
                      node_input(amplifier, 0), NULL);
        }
    }
    map_free(&plan->model->context, &warned);
    fragile_free(&fragile, &plan->model->context);
}

/* True when the nearest float16 does at this node what the real value does. */
static bool tolerates(const Node *node, Overflow range)
{
    bool only_orders = node_only_selects(node) || compares_pairs(node);
    if (range.vanishes) {
        return only_orders || words_contain("Add Sub", node->op);
    }
    return !range.overflows || only_orders ||
           (range.only_sentinels && words_contain("Add Mul Sub", node->op));
}

static void keep_if_out_of_range(Plan *plan, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (plan_input_converts(plan, node, i) && !node_is(node, "Cast") &&
            !tolerates(node, plan_range(plan, input))) {
            keep(plan, node);
            plan_warn(plan, node, "kept-in-float32",
                      "A constant lies outside float16's range, so its node stays in float32",
                      input, NULL);
        }
    }
}

/* Graph outputs ask for the old type without needing its precision. */
static bool node_demands_old(const Plan *plan, const Tensor *tensor)
{
    for (const Use *use = tensor->first_use; use; use = use->next) {
        if (use->node && plan_demand_of_use(plan, use) == DEMAND_OLD) {
            return true;
        }
    }
    return false;
}

static bool is_needed_exactly(const Plan *plan, const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *output = node->outputs[i];
        if (!plan_has(plan, output, MARK_OLD_TYPE)) {
            continue;
        }
        if (plan_has(plan, output, MARK_COUNTED) &&
            (!output->value.from_data || words_contain("Cos Sin", node->op))) {
            return true;
        }
        if (plan_has(plan, output, MARK_COUNTED | MARK_DERIVED) && node_demands_old(plan, output)) {
            return true;
        }
        if (node_is(node, "Cast") && (plan_demands(plan, output) & DEMAND_OLD)) {
            return true;
        }
    }
    return false;
}

/* A comparison of sizes, say, has no float result to tell by. */
static bool reads_only_sizes(const Plan *plan, const Node *node)
{
    bool any_counted = false;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        any_counted |= plan_has(plan, input, MARK_COUNTED);
        if (input && input->value.from_data) {
            return false;
        }
    }
    return any_counted && compares_pairs(node);
}

/* Casts on both sides of a node that only moves float32 elements would gain nothing. */
static bool only_relays(const Plan *plan, const Node *node)
{
    if (!node_only_selects(node)) {
        return false;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (plan_makes_new(plan, node_input(node, i))) {
            return false;
        }
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && (plan_demands(plan, node->outputs[i]) & DEMAND_NEW)) {
            return false;
        }
    }
    const Tensor *first = node_input(node, 0);
    return plan_has(plan, first, MARK_OLD_TYPE) && !plan_has(plan, first, MARK_DERIVED);
}

void plan_for_float16(Plan *plan)
{
    keep_fragile(plan);
    for (size_t i = 0; i < plan->nodes.count; i++) {
        const Node *node = plan->nodes.items[i];
        trace_origins(plan, node);
        if (is_square(node)) {
            keep_variance(plan, node);
        }
        if (node_is(node, "Cast") && is_integer_product(node_input(node, 0))) {
            keep_rescaling(plan, node);
        }
        if (node_has_trait(node, OP_NEEDS_FLOAT32) || reads_only_sizes(plan, node) ||
            is_quantized(plan, node) || scatters_with_reduction(node)) {
            keep(plan, node);
        }
    }
    for (size_t i = plan->nodes.count; i-- > 0;) {
        const Node *node = plan->nodes.items[i];
        if (is_needed_exactly(plan, node)) {
            keep(plan, node);
        }
        keep_if_out_of_range(plan, node);
    }
    for (size_t i = 0; i < plan->nodes.count; i++) {
        if (only_relays(plan, plan->nodes.items[i])) {
            keep(plan, plan->nodes.items[i]);
        }
    }
}
