/* Tensors and constants that lie outside the range of the 16-bit type. */
#include <math.h>

#include "analysis/fragile.h"
#include "analysis/ranges.h"
#include "base/words.h"
#include "passes/precision/half.h"
#include "tensor/formats.h"

/* From here down float16 loses digits, and from the second down too many even for an epsilon. */
static const double SMALLEST_NORMAL = 0x1p-14;
static const double SMALLEST_EPSILON = 0x1p-17;

/* What constants put into a tensor, on some input that a run may not have had. */
typedef struct Trace {
    bool is_huge;       /* As a mask's -1e9. */
    bool from_integers; /* Its proved range is then only that of their type. */
    bool is_count;      /* Integers of any size, which nothing has scaled down yet. */
    double floor;       /* An epsilon that is all there is when the rest is 0; else 0. */
} Trace;

typedef struct Tracer {
    Plan *plan;
    const Measurements *measurements;
    SafeRange range;
    Trace *traces; /* By object id. */
} Tracer;

static bool is_among(const Node *node, const char *ops)
{
    return node->standard && words_contain(ops, node->op);
}

/* A bound or a comparison does the same with the nearest number that the type has. */
static bool only_bounds(const Node *node, Extent extent)
{
    if (is_among(node, "Max Min")) {
        return node_is(node, "Max") ? extent.highest < 1 : extent.lowest > -1;
    }
    return node_is(node, "Clip") || node_has_trait(node, OP_COMPARES);
}

/* Whether the operand is added to the result, so that it does not matter when all of it is tiny. */
static bool is_addend(const Node *node, size_t index)
{
    return is_among(node, "Add Sub Sum") || node_only_selects(node) ||
           (index >= 2 && !(node_is(node, "BatchNormalization") && index == 4));
}

static Trace trace_of_constant(Tracer *tracer, const Node *node, size_t index)
{
    Plan *plan = tracer->plan;
    const Tensor *input = node_input(node, index);
    Extent extent = plan_extent(plan, input);
    bool is_tiny = plan->to == ONNXSURG_FLOAT16 && extent.peak > 0 &&
                   extent.peak < SMALLEST_NORMAL && !node_has_trait(node, OP_COMPARES);
    Trace trace = {.is_huge = plan_overflows(plan, extent) && !only_bounds(node, extent)};
    if (is_tiny && extent.lowest == extent.highest && extent.peak < SMALLEST_EPSILON && index < 2) {
        trace.floor = is_addend(node, index) ? extent.peak : 0;
    }
    bool is_lost = trace.is_huge || trace.floor > 0 || (is_tiny && !is_addend(node, index));
    if (is_lost && plan_input_converts(plan, node, index)) {
        plan_keep(plan, node, KEPT_FOR_CONSTANT);
    }
    return trace;
}

/* Whether the result may be as huge as an operand, and is not yet scaled back or squashed. */
static bool passes_huge_values(const Plan *plan, const Node *node, size_t index)
{
    if (node->object.id >= plan->first_scaling) {
        return false;
    }
    return node_only_selects(node) || is_among(node, "Add Cast Mul Neg Sub Sum") ||
           (node_is(node, "Div") && index == 0);
}

static double floor_after(const Node *node, double floor)
{
    if (node_only_selects(node) || is_among(node, "Add Cast")) {
        return floor;
    }
    return is_among(node, "Sqrt Pow") && sqrt(floor) < SMALLEST_EPSILON ? sqrt(floor) : 0;
}

/* A made-up id or size is small, but a real one need not be. */
static bool gives_counts(Tracer *tracer, const Node *node)
{
    Plan *plan = tracer->plan;
    const Tensor *first = node_input(node, 0);
    if (node_has_trait(node, OP_CONVERTS) && first && dtype_is_integer(first->value.dtype)) {
        return tensor_magnitude(first) > dtype_highest(plan->to);
    }
    bool any_count = false;
    bool is_scaled = false;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (plan_has(plan, input, MARK_OLD_TYPE) && tracer->traces[input->object.id].is_count) {
            any_count = true;
        } else if (plan_has(plan, input, MARK_OLD_TYPE)) {
            is_scaled |=
                !input->value.data || (node_is(node, "Mul") && plan_extent(plan, input).peak < 1);
        }
    }
    return any_count && !is_scaled &&
           (node_only_selects(node) || is_among(node, "Add Cast Mul Neg Sub"));
}

static Trace trace_node(Tracer *tracer, const Node *node)
{
    Trace result = {.is_count = gives_counts(tracer, node)};
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (!plan_has(tracer->plan, input, MARK_OLD_TYPE)) {
            result.from_integers |=
                input && node_has_trait(node, OP_CONVERTS) && dtype_bits(input->value.dtype) > 8;
            continue;
        }
        bool is_constant = input->value.data || tensor_made_by(input, "ConstantOfShape");
        Trace trace =
            is_constant ? trace_of_constant(tracer, node, i) : tracer->traces[input->object.id];
        result.is_huge |= trace.is_huge && passes_huge_values(tracer->plan, node, i);
        result.from_integers |= trace.from_integers && !node_is_layer(node);

        /* An epsilon is lost in the next sum anyway. */
        bool is_swamped = !is_constant && node_is(node, "Add");
        result.floor = fmax(result.floor, is_swamped ? 0 : floor_after(node, trace.floor));
    }
    return result;
}

static int count_dynamic_axes(const Value *value)
{
    int count = 0;
    for (int axis = 0; axis < value_rank(value); axis++) {
        count += value_static_dim(value, axis) < 0;
    }
    return count;
}

/* A sum of as many terms as the input brings may be larger than in any run. */
static bool sums_without_bound(const Tensor *sum)
{
    const Node *node = sum->producer;
    return node_has_trait(node, OP_ACCUMULATES) && node_input(node, 0) &&
           count_dynamic_axes(&node_input(node, 0)->value) > count_dynamic_axes(&sum->value);
}

static Reason reason_to_stay(const Tracer *tracer, const Tensor *tensor)
{
    const Plan *plan = tracer->plan;
    const Node *node = tensor->producer;
    const Measurement *measured = measurement_of(tracer->measurements, tensor->name);
    Trace trace = tracer->traces[tensor->object.id];
    if (trace.is_huge || trace.floor > 0) {
        return KEPT_FOR_CONSTANT;
    }
    if (plan->to != ONNXSURG_FLOAT16) {
        return KEPT_NOT;
    }
    double peak = measured ? measured->extent.peak : 0;
    double bound = trace.from_integers ? INFINITY : tensor_magnitude(tensor);
    if (trace.is_count && tensor_magnitude(tensor) > dtype_highest(plan->to)) {
        return KEPT_FOR_OVERFLOW;
    }
    if (isfinite(bound) && bound > 2 * dtype_highest(plan->to)) {
        return KEPT_FOR_OVERFLOW;
    }
    if (peak > 0 && peak < tracer->range.least) {
        return KEPT_FOR_UNDERFLOW;
    }
    if (bound <= dtype_highest(plan->to) || !node) {
        return !node && peak > tracer->range.most ? KEPT_FOR_OVERFLOW : KEPT_NOT;
    }

    /* The room that an Exp needs is for its operand to double. */
    bool grows_fast =
        node_has_trait(node, OP_EXPONENTIAL) && (!measured || peak * peak > tracer->range.most);
    bool is_large = peak > tracer->range.most || grows_fast || sums_without_bound(tensor);
    return is_large ? KEPT_FOR_OVERFLOW : KEPT_NOT;
}

static void keep_around(Plan *plan, const Tensor *tensor, Reason reason)
{
    if (tensor->producer) {
        plan_keep(plan, tensor->producer, reason);
    }
    for (const Use *use = tensor->first_use; use; use = use->next) {
        const Node *reader = use->node ? use->node : use_graph(use)->owner;
        if (reader && !node_has_trait(reader, OP_READS_SHAPE)) {
            plan_keep(plan, reader, reason);
        }
    }
    if (tensor->input && tensor->graph->owner) {
        plan_keep(plan, tensor->graph->owner, reason);
    }
    plan_set(plan, tensor, MARK_OUT_OF_RANGE, true);
}

static void judge_tensor(Tracer *tracer, const Tensor *tensor)
{
    bool is_computed = plan_has(tracer->plan, tensor, MARK_OLD_TYPE) && !tensor->value.data &&
                       !tensor_made_by(tensor, "ConstantOfShape");
    Reason reason = is_computed ? reason_to_stay(tracer, tensor) : KEPT_NOT;
    if (reason != KEPT_NOT) {
        keep_around(tracer->plan, tensor, reason);
    }
}

static void judge_inputs(Tracer *tracer, const Graph *graph)
{
    for (size_t i = 0; i < graph->inputs.count; i++) {
        judge_tensor(tracer, graph_input(graph, i));
    }
}

/* Its result is a constant too, which may have to stay in the old type. */
static void judge_constant_result(Tracer *tracer, const Node *node)
{
    Plan *plan = tracer->plan;
    const Tensor *result = node_output(node, 0);
    Extent extent = plan_extent(plan, result);
    bool is_tiny = plan->to == ONNXSURG_FLOAT16 && extent.peak > 0 && extent.peak < SMALLEST_NORMAL;
    if (is_tiny || plan_overflows(plan, extent)) {
        plan_keep(plan, node, KEPT_FOR_CONSTANT);
    }
}

void keep_out_of_range(Plan *plan, const Measurements *measurements)
{
    Context *context = &plan->model->context;
    Tracer tracer = {plan, measurements, safe_range(plan->to),
                     memory_new(context, plan->object_count, sizeof(Trace))};
    if (!tracer.traces) {
        return;
    }
    judge_inputs(&tracer, plan->model->graph);
    for (size_t i = 0; i < plan->nodes.count; i++) {
        const Node *node = plan->nodes.items[i];
        Trace trace = trace_node(&tracer, node);
        for (size_t j = 0; j < node->output_count; j++) {
            if (node->outputs[j]) {
                tracer.traces[node->outputs[j]->object.id] = trace;
                judge_tensor(&tracer, node->outputs[j]);
            }
        }
        for (const Graph *body = NULL;
             node->has_subgraphs && (body = node_next_subgraph(node, body));) {
            judge_inputs(&tracer, body);
        }
        judge_constant_result(&tracer, node);
    }
    memory_free(context, tracer.traces);
}
