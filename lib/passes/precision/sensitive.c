/* Nodes whose results need more digits than half precision has, whatever their range. */
#include "analysis/fragile.h"
#include "base/words.h"
#include "passes/precision/half.h"

static bool compares_pairs(const Node *node)
{
    return node_has_trait(node, OP_COMPARES) && node->input_count == 2;
}

static bool starts_counting(const Node *node)
{
    const Tensor *input = node_input(node, 0);
    DType dtype = input ? input->value.dtype : ONNXSURG_UNDEFINED;
    return node_is(node, "Range") ||
           (node_is(node, "Cast") && dtype_is_integer(dtype) && dtype_bits(dtype) > 8);
}

/* Passes the marks that tell of its origin on to the node's results. */
static void trace_origins(Plan *plan, const Node *node)
{
    bool any_counted = false;
    bool any_data = false;
    bool all_derived = true;
    bool all_raw = true;
    bool holds_counts = false;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        bool is_float = plan_has(plan, input, MARK_OLD_TYPE);
        any_counted |= plan_has(plan, input, MARK_COUNTED);
        holds_counts |= plan_has(plan, input, MARK_COUNTED | MARK_HOLDS_COUNTS);
        all_raw &= !is_float || !input->producer || plan_has(plan, input, MARK_RAW | MARK_DERIVED);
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
            plan_set(plan, output, MARK_RAW, all_raw && !is_layer);
            plan_set(plan, output, MARK_HOLDS_COUNTS, holds_counts && node_only_selects(node));
            plan_set(plan, output, MARK_DERIVED,
                     !counted && all_derived && !output->value.from_data);
        }
    }
}

/* 0 unless the node raises its operand to a constant power. */
static double exponent_of(const Node *node)
{
    double exponent = 0;
    if (node_is(node, "Mul")) {
        return node_input(node, 0) == node_input(node, 1) ? 2 : 0;
    }
    return node_is(node, "Pow") && tensor_uniform(node_input(node, 1), &exponent) ? exponent : 0;
}

/* A square overflows from 256 on, so a spelt-out norm stays from there up to its root. */
static void keep_variance(Plan *plan, const Node *square)
{
    const Node *sum = node_sole_reader(square);
    if (!node_is(sum, "ReduceMean") && !node_is(sum, "ReduceSum")) {
        return;
    }
    const Node *root = node_sole_reader(sum);
    for (int steps = 0; steps < 4 && root && words_contain("Add Clip Div Max Mul", root->op);
         steps++) {
        root = node_sole_reader(root);
    }
    if (node_is(root, "Sqrt") || node_is(root, "Pow")) {
        for (const Node *node = square; node != root; node = node_sole_reader(node)) {
            plan_keep(plan, node, KEPT_FOR_SUM);
        }
        plan_keep(plan, root, KEPT_FOR_SUM);
    }
}

/* A runtime runs these in integers, but only if no Cast parts them from their quantisation. A layer
 * with float weights is none of them. */
static bool is_quantized(const Plan *plan, const Node *node)
{
    if (node_is_layer(node) && plan_has(plan, node_input(node, 1), MARK_CONSTANT)) {
        return false;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (tensor_made_by(input, "DequantizeLinear") && input->value.from_data) {
            return true;
        }
    }
    return node_is(node_sole_reader(node), "QuantizeLinear") && node_input(node, 0) &&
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
        if (term && node_has_trait(term->producer, OP_SUMS_LEVELS)) {
            return true;
        }
    }
    return false;
}

/* Such a sum of integers is too large for float16 until it is scaled, and its scale too small. */
static void keep_rescaling(Plan *plan, const Node *cast)
{
    plan_keep(plan, cast, KEPT_FOR_QUANTIZATION);
    for (const Node *node = node_sole_reader(cast); node_is(node, "Mul") || node_is(node, "Div");
         node = node_sole_reader(node)) {
        plan_keep(plan, node, KEPT_FOR_QUANTIZATION);
        for (size_t i = 0; i < node->input_count; i++) {
            const Node *scale = tensor_made_by(node_input(node, i), "Mul");
            if (scale) {
                plan_keep(plan, scale, KEPT_FOR_QUANTIZATION);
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
        plan_keep(plan, node, KEPT_FOR_PHASE);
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

/* Whether the node makes whole numbers of its first operand, or asks if it is one. */
static bool makes_whole_numbers(const Node *node)
{
    const Tensor *result = node_output(node, 0);
    if (node_is(node, "Cast")) {
        return result && dtype_is_integer(result->value.dtype);
    }
    return node_is(node, "Equal") ||
           (node_has_trait(node, OP_STEPS) && node_has_trait(node, OP_ELEMENTWISE));
}

/* Ids and indices that travel as floats must arrive unchanged. What a layer makes is no id. */
static bool carries_integers(const Plan *plan, const Node *node)
{
    const Tensor *first = node_input(node, 0);
    if (makes_whole_numbers(node) && plan_has(plan, first, MARK_OLD_TYPE) &&
        (!first->producer || plan_has(plan, first, MARK_RAW | MARK_COUNTED | MARK_HOLDS_COUNTS))) {
        return true;
    }
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *output = node->outputs[i];
        bool is_counted = plan_has(plan, output, MARK_COUNTED | MARK_HOLDS_COUNTS);
        const Use *use = is_counted || plan_has(plan, output, MARK_RAW) ? output->first_use : NULL;
        for (; use; use = use->next) {
            if (use->node ? plan_has(plan, use->node, MARK_EXACT) : is_counted) {
                return true;
            }
        }
    }
    return false;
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
            (!output->value.from_data || node_has_trait(node, OP_PERIODIC))) {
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

static void keep_by_kind(Plan *plan, const Node *node)
{
    if (exponent_of(node) == 2 && plan->to == ONNXSURG_FLOAT16) {
        keep_variance(plan, node);
    }
    /* A cube, as in Gelu, overflows from 41 on. */
    if (exponent_of(node) > 2 && plan->to == ONNXSURG_FLOAT16) {
        plan_keep(plan, node, KEPT_FOR_OVERFLOW);
    }
    if (node_is(node, "Cast") && is_integer_product(node_input(node, 0))) {
        keep_rescaling(plan, node);
    }
    if (is_quantized(plan, node)) {
        plan_keep(plan, node, KEPT_FOR_QUANTIZATION);
    }
    if (reads_only_sizes(plan, node) || node_is(node, "Range")) {
        plan_keep(plan, node, KEPT_FOR_INDEX);
    }
    if (node_has_trait(node, OP_NEEDS_FLOAT32) || scatters_with_reduction(node)) {
        plan_keep(plan, node, KEPT_FOR_SUM);
    }
}

void keep_sensitive_nodes(Plan *plan)
{
    keep_fragile(plan);
    for (size_t i = 0; i < plan->nodes.count; i++) {
        trace_origins(plan, plan->nodes.items[i]);
        keep_by_kind(plan, plan->nodes.items[i]);
    }
    for (size_t i = plan->nodes.count; i-- > 0;) {
        const Node *node = plan->nodes.items[i];
        bool is_counted = plan_has(plan, node_output(node, 0), MARK_COUNTED);
        plan_set(plan, node, MARK_EXACT, carries_integers(plan, node));
        if (plan_has(plan, node, MARK_EXACT)) {
            plan_keep(plan, node, KEPT_FOR_INDEX);
        } else if (is_needed_exactly(plan, node)) {
            plan_keep(plan, node, is_counted ? KEPT_FOR_INDEX : KEPT_FOR_FEWER_CASTS);
        }
    }
    for (size_t i = 0; i < plan->nodes.count; i++) {
        if (only_relays(plan, plan->nodes.items[i])) {
            plan_keep(plan, plan->nodes.items[i], KEPT_FOR_FEWER_CASTS);
        }
    }
}
