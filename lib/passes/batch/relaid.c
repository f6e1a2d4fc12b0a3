/*
 * A Reshape may leave the samples on an axis that a later node works along, above all where
 * `simplify` has dropped a batch axis of 1. They are then laid out anew for that node.
 */
#include "ops/axes.h"
#include "passes/batch/moves.h"

/* Follows the node with those of `relaid` that are not NULL in place of its inputs. */
static bool follow_with(Tracker *tracker, Node *node, Tensor *const *relaid)
{
    Tensor *originals[LIMIT_RELAID_INPUTS];
    size_t planned = tracker->rewirings.count;
    size_t count = node->input_count;
    for (size_t i = 0; i < count; i++) {
        originals[i] = node_input(node, i);
        if (relaid[i] && plan_input(tracker, node, i, relaid[i]) == ONNXSURG_OK) {
            node_set_input(node, i, relaid[i]);
        }
    }
    bool followed =
        tracker->model->context.failure == ONNXSURG_OK && follow_node(tracker, node) == ONNXSURG_OK;
    for (size_t i = 0; i < count; i++) {
        node_set_input(node, i, originals[i]);
        forget_relaid(relaid[i]);
    }
    tracker->rewirings.count = followed ? tracker->rewirings.count : planned;
    return followed;
}

/* Where a batch of 1 lay between two axes, either may take it at no cost. */
static bool follow_on_next_axis(Tracker *tracker, Node *node, Tensor *input)
{
    const Layout *layout = layout_of(tracker, input);
    if (!layout || !layout->guessed || !can_relay(tracker, input)) {
        return false;
    }
    for (Layout other = {.guessed = true}; other.axis < input->value.rank; other.axis++) {
        if (other.axis == layout->axis || !fits_axis(tracker, input, &input->value, &other)) {
            continue;
        }
        Tensor *relaid[LIMIT_RELAID_INPUTS];
        Tensor *reshaped = emit_relaid(tracker, input, input->value.rank, &other);
        for (size_t i = 0; i < node->input_count; i++) {
            relaid[i] = node_input(node, i) == input ? reshaped : NULL;
        }
        if (follow_with(tracker, node, relaid)) {
            return true;
        }
    }
    return false;
}

/* Whether leading axes of 1 on that input would only broadcast. */
static bool may_gain_axes(Tracker *tracker, const Node *node, size_t index)
{
    if (node_is(node, "Expand")) {
        return index == 0;
    }
    AxisMap map;
    return op_axis_map(analysis_op(node), node, &tracker->arena, &map) &&
           map.inputs[index].broadcasts &&
           (node_has_trait(node, OP_ELEMENTWISE) || node_is(node, "MatMul"));
}

/* Stacks the samples of every input on the axis that lies `back` from the end. */
static bool follow_stacked(Tracker *tracker, Node *node, int back)
{
    Tensor *relaid[LIMIT_RELAID_INPUTS] = {0};
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        const Layout *layout = layout_of(tracker, input);
        if (!layout || !can_relay(tracker, input)) {
            continue;
        }
        bool gains_axes = input->value.rank < back;
        int rank = gains_axes ? back : input->value.rank;
        Layout wanted = stacked_layout(tracker, input, rank, rank - back);
        if (gains_axes ? may_gain_axes(tracker, node, i)
                       : layout->guessed && !same_layout(layout, &wanted, 0)) {
            relaid[i] = emit_relaid(tracker, input, rank, &wanted);
        }
    }
    return follow_with(tracker, node, relaid);
}

/* Has new nodes go after `last`. An Identity that only marks the end is pruned later. */
static void emit_after(Tracker *tracker, Node *last, Tensor *any)
{
    if (!last->next) {
        graph_add_identity(last->graph, any, any->name);
    }
    tracker->at = last->next ? last->next : last;
}

/* A size of the node's result, from an input that has it too. */
static bool push_result_size(Tracker *tracker, Target *target, const Node *node, const Expr *size)
{
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        for (int axis = 0; axis < value_rank(&input->value); axis++) {
            if (size && input->value.dims[axis] == size) {
                push_size(tracker, target, size, input, axis, 1);
                return true;
            }
        }
    }
    return false;
}

static bool can_follow_on_new_axis(Tracker *tracker, const Node *node)
{
    bool any_guessed = false;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        const Layout *layout = layout_of(tracker, input);
        if (!input || !may_gain_axes(tracker, node, i) || (layout && !can_relay(tracker, input))) {
            return false;
        }
        any_guessed |= layout && layout->guessed;
    }
    int rank = value_rank(&node->outputs[0]->value);
    return any_guessed && node->output_count == 1 && rank > 0 && rank < LIMIT_RANK &&
           node->outputs[0]->value.dims[0] && !analysis_contradiction(node);
}

/* With no axis to spare, as in an outer product, the samples get one ahead, for this node only. */
static bool follow_on_new_axis(Tracker *tracker, Node *node)
{
    if (!can_follow_on_new_axis(tracker, node)) {
        return false;
    }
    Tensor *result = node->outputs[0];
    int rank = result->value.rank;
    Target merged = {0};
    for (int i = 0; i < rank; i++) {
        if (!push_result_size(tracker, &merged, node, result->value.dims[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (layout_of(tracker, input)) {
            Layout ahead = stacked_layout(tracker, input, rank + 1, 0);
            Tensor *relaid = emit_relaid(tracker, input, rank + 1, &ahead);
            forget_relaid(relaid);
            plan_input(tracker, node, i, relaid);
        }
    }
    emit_after(tracker, node, result);
    Tensor *stacked = emit_reshape(tracker, result, &merged);
    tracker->at = node;
    Layout layout = stacked_layout(tracker, result, rank, 0);
    return plan_replacement(tracker, result, stacked) == ONNXSURG_OK &&
           set_layout(tracker, result, &layout, 0) == ONNXSURG_OK;
}

bool follow_relaid(Tracker *tracker, Node *node)
{
    /* A larger fixed batch has one place among the elements, and the node may rely on it. */
    if (tracker->fixed != 1 || !analysis_op(node) || !node_output(node, 0) ||
        node->input_count > LIMIT_RELAID_INPUTS) {
        return false;
    }
    int rank = value_rank(&node->outputs[0]->value);
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (follow_on_next_axis(tracker, node, input)) {
            return true;
        }
        rank = input && value_rank(&input->value) > rank ? input->value.rank : rank;
    }
    if (!tracker->may_move) {
        return false;
    }
    for (int back = rank; back > 0; back--) {
        if (follow_stacked(tracker, node, back)) {
            return true;
        }
    }
    return follow_on_new_axis(tracker, node);
}

/* The first axis of size 1, which most likely was the batch's; else the first. */
static int axis_for_caller(const Value *value)
{
    for (int i = 0; i < value->rank; i++) {
        if (expr_is(value->dims[i], 1)) {
            return i;
        }
    }
    return 0;
}

Status stack_output(Tracker *tracker, Port *port)
{
    Tensor *output = port->use.tensor;
    const Layout *layout = layout_of(tracker, output);
    if (!layout || !layout->guessed || tracker->fixed != 1 || output->output_count > 1 ||
        !can_relay(tracker, output) || expr_is(output->value.dims[layout->axis], 1)) {
        return ONNXSURG_OK;
    }
    int rank = output->value.rank;
    Layout wanted = stacked_layout(tracker, output, rank, axis_for_caller(&output->value));
    if (same_layout(layout, &wanted, 0)) {
        return ONNXSURG_OK;
    }
    emit_after(tracker, port->graph->last_node, output);
    Tensor *stacked = emit_relaid(tracker, output, rank, &wanted);
    forget_relaid(stacked);
    tracker->at = output->producer;
    TRY(plan_output(tracker, port, stacked));
    return set_layout(tracker, output, &wanted, wanted.axis);
}
