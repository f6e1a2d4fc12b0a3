/* An RNN, GRU or LSTM as a Loop over a node of one step, which lower_recurrent() can take apart. */
#include "ir/declared.h"
#include "ir/model.h"
#include "ops/nn/recurrent.h"
#include "passes/lower/internal.h"

/* One direction. Its operands lie in the outer graph, and the states are [1, batch, size]. */
typedef struct Direction {
    Edit *edit;
    const Node *node;
    int64_t index;
    Tensor *operands[RECURRENT_INPUT_COUNT];
    size_t state_count;
    Tensor *times; /* The step that each round takes. */
    Graph *body;
} Direction;

static Tensor *new_tensor(const Direction *direction, const char *hint)
{
    Name name = model_fresh_tensor_name(direction->body->model, hint);
    return name ? tensor_new(direction->body, name) : NULL;
}

/* A failure is latched, and the edit then makes no change. */
static Tensor *add_op(const Direction *direction, const char *op, Tensor *const *inputs,
                      size_t count)
{
    Model *model = direction->body->model;
    Name name = model_fresh_tensor_name(model, op);
    return model->context.failure ? NULL
                                  : node_build(direction->body, NULL, op, inputs, count, name);
}

static Tensor *add_input(const Direction *direction, const char *hint, DType dtype, int rank)
{
    Tensor *input = new_tensor(direction, hint);
    if (input) {
        graph_add_input(direction->body, input,
                        declared_tensor(direction->body->model, dtype, rank, NULL));
    }
    return input;
}

static void add_output(const Direction *direction, Tensor *result, DType dtype)
{
    Tensor *copy = add_op(direction, "Identity", &result, 1);
    if (copy) {
        graph_add_output(direction->body, copy,
                         declared_tensor(direction->body->model, dtype, -1, NULL));
    }
}

static void copy_attributes(const Direction *direction, Node *step)
{
    bool both = is_bidirectional(direction->node);
    for (size_t i = 0; i < direction->node->attribute_count; i++) {
        Attribute attribute = direction->node->attributes[i];
        if (both && attribute.kind == ATTRIBUTE_STRINGS) {
            attribute.count /= 2;
            attribute.strings += (size_t)direction->index * attribute.count;
        }
        if (strcmp(attribute.name, "direction") != 0) {
            context_latch(&direction->body->model->context, node_set_attribute(step, &attribute));
        }
    }
}

/* A sequence that has ended keeps its state, and gives zeros. */
static void fill_body(const Direction *direction, Tensor *lengths, Tensor *zero)
{
    DType dtype = direction->operands[RECURRENT_X]->value.dtype;
    Tensor *round = add_input(direction, "round", ONNXSURG_INT64, 0);
    add_output(direction, add_input(direction, "going", ONNXSURG_BOOL, 0), ONNXSURG_BOOL);

    Tensor *inputs[RECURRENT_INPUT_COUNT];
    memcpy(inputs, direction->operands, sizeof inputs);
    Tensor *time = add_op(direction, "Gather", (Tensor *[]){direction->times, round}, 2);
    inputs[RECURRENT_X] = add_op(direction, "Gather", (Tensor *[]){inputs[RECURRENT_X], time}, 2);
    for (size_t i = 0; i < direction->state_count; i++) {
        inputs[RECURRENT_HIDDEN + i] = add_input(direction, "state", dtype, -1);
    }
    size_t count = direction->state_count == 2 ? RECURRENT_INPUT_COUNT : RECURRENT_CELL;
    Tensor *result = add_op(direction, direction->node->op, inputs, count);
    Node *step = result ? result->producer : NULL;
    if (!step ||
        context_latch(&direction->body->model->context,
                      node_resize_outputs(step, 1 + direction->state_count)) != ONNXSURG_OK) {
        return;
    }
    for (size_t i = 1; i < step->output_count; i++) {
        node_set_output(step, i, new_tensor(direction, "next_state"));
    }
    copy_attributes(direction, step);
    Tensor *going = lengths ? add_op(direction, "Less", (Tensor *[]){time, lengths}, 2) : NULL;
    for (size_t i = 0; i <= direction->state_count; i++) {
        bool is_state = i < direction->state_count;
        Tensor *choice[] = {going, node_output(step, is_state ? 1 + i : 1),
                            is_state ? inputs[RECURRENT_HIDDEN + i] : zero};
        add_output(direction, lengths ? add_op(direction, "Where", choice, 3) : choice[1], dtype);
    }
}

static void take_operands(Direction *direction, int64_t size)
{
    Edit *edit = direction->edit;
    Tensor *x = node_input(direction->node, RECURRENT_X);
    direction->operands[RECURRENT_X] = x;
    for (size_t i = 1; i < RECURRENT_INPUT_COUNT; i++) {
        Tensor *operand = i == RECURRENT_LENGTHS ? NULL : node_input(direction->node, i);
        if (operand) {
            direction->operands[i] =
                edit_slice(edit, operand, 0, direction->index, direction->index + 1);
        } else if (i >= RECURRENT_HIDDEN && i < RECURRENT_HIDDEN + direction->state_count) {
            Tensor *sizes[] = {edit_int64s(edit, (int64_t[]){1}, 1), edit_sizes(edit, x, 1, 2),
                               edit_int64s(edit, &size, 1)};
            Tensor *zero = edit_scalar(edit, x->value.dtype, 0);
            direction->operands[i] =
                edit_binary(edit, "Expand", zero, edit_concat(edit, sizes, COUNT_OF(sizes), 0));
        }
    }
}

static void loop_direction(Edit *edit, const Node *node, int64_t index, bool backwards,
                           Tensor **results)
{
    bool has_cell = analysis_op(node)->variant == LSTM_GATES;
    Direction direction = {edit, node, index, .state_count = has_cell ? 2 : 1};
    Tensor *x = node_input(node, RECURRENT_X);
    take_operands(&direction, value_static_dim(&node_input(node, 2)->value, 2));
    Tensor *steps = emit_size(edit, x, 0);
    Tensor *order = emit_places(edit, steps);
    if (backwards) {
        order =
            edit_binary(edit, "Sub", edit_binary(edit, "Sub", steps, edit_int64(edit, 1)), order);
    }
    direction.times = emit_unsqueeze(edit, order, (int64_t[]){1}, 1);
    Tensor *lengths = node_input(node, RECURRENT_LENGTHS);
    if (lengths) {
        lengths = emit_unsqueeze(edit, edit_cast(edit, lengths, ONNXSURG_INT64), (int64_t[]){1}, 1);
    }
    Tensor *zero = edit_scalar(edit, x->value.dtype, 0);

    Tensor *inputs[] = {steps, edit_scalar(edit, ONNXSURG_BOOL, 1),
                        direction.operands[RECURRENT_HIDDEN], direction.operands[RECURRENT_CELL]};
    Node *loop = edit_node(edit, "Loop", inputs, 2 + direction.state_count);
    edit_outputs(edit, loop, direction.state_count + 1);
    Model *model = edit_model(edit);
    direction.body = edit_failed(edit) ? NULL : graph_new(model, model_name(model, "step"));
    if (!direction.body) {
        return;
    }
    if (context_latch(&model->context, node_set_graph(loop, "body", direction.body)) !=
        ONNXSURG_OK) {
        graph_discard(direction.body);
        return;
    }
    fill_body(&direction, lengths, zero);
    edit_finish(edit, loop);
    /* After no step at all, a Loop does not know the sizes of what it stacks. */
    Tensor *sizes[] = {edit_sizes(edit, x, 0, 1),
                       edit_sizes(edit, direction.operands[RECURRENT_HIDDEN], 0, 3)};
    Tensor *stack = edit_reshape_to(edit, edit_result(edit, loop, direction.state_count), sizes,
                                    COUNT_OF(sizes));
    results[0] = backwards ? edit_gather(edit, stack, order, 0) : stack;
    for (size_t i = 0; i < direction.state_count; i++) {
        results[1 + i] = edit_result(edit, loop, i);
        if (lengths) {
            /* onnxruntime ends an empty sequence with zeros, not with its initial state. */
            Tensor *ran = edit_binary(edit, "Greater", lengths, edit_int64(edit, 0));
            results[1 + i] = emit_where(edit, ran, results[1 + i], zero);
        }
    }
}

void recurrent_as_loop(Edit *edit, Node *node)
{
    const Value *x = &node_input(node, RECURRENT_X)->value;
    if (value_rank(x) != 3 || value_static_dim(x, 0) == 1 || node_int(node, "layout", 0) != 0 ||
        value_static_dim(&node_input(node, 2)->value, 2) < 1 ||
        node_attribute(node, "activation_alpha") || node_attribute(node, "activation_beta")) {
        edit_refuse(edit, "it has one step, an unknown size, or options that a single step lacks");
        return;
    }
    replace_by_directions(edit, node, loop_direction);
}
