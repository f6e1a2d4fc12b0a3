/* An RNN, GRU or LSTM over a fixed number of steps, as MatMul and activations for each step. */
#include "ops/nn/recurrent.h"
#include "passes/lower/internal.h"

/* One direction. The states are [batch, size]. */
typedef struct Cell {
    Edit *edit;
    const Node *node;
    int64_t size;
    Tensor *recurrence;      /* [size, gates * size] */
    Tensor *recurrence_bias; /* NULL when there is none. */
    Tensor *hidden;
    Tensor *memory; /* Of an LSTM. */
} Cell;

static Tensor *gates(const Cell *cell, Tensor *x, int64_t first, int64_t end)
{
    int64_t last_axis = x ? x->value.rank - 1 : 0;
    return edit_slice(cell->edit, x, last_axis, first * cell->size, end * cell->size);
}

/* What `state` adds to gates `first` to `end`. */
static Tensor *recur(const Cell *cell, Tensor *state, int64_t first, int64_t end)
{
    Tensor *product =
        edit_binary(cell->edit, "MatMul", state, gates(cell, cell->recurrence, first, end));
    if (!cell->recurrence_bias) {
        return product;
    }
    return edit_binary(cell->edit, "Add", product, gates(cell, cell->recurrence_bias, first, end));
}

static void step_rnn(Cell *cell, Tensor *input)
{
    Tensor *sum = edit_binary(cell->edit, "Add", input, recur(cell, cell->hidden, 0, 1));
    cell->hidden = edit_unary(cell->edit, "Tanh", sum);
}

/* The gates are update, reset and hidden. */
static void step_gru(Cell *cell, Tensor *input)
{
    Edit *edit = cell->edit;
    Tensor *from_input = gates(cell, input, 0, 2);
    Tensor *sum = edit_binary(edit, "Add", from_input, recur(cell, cell->hidden, 0, 2));
    Tensor *open = edit_unary(edit, "Sigmoid", sum);
    Tensor *update = gates(cell, open, 0, 1);
    Tensor *reset = gates(cell, open, 1, 2);
    Tensor *past = node_int(cell->node, "linear_before_reset", 0) != 0
                       ? edit_binary(edit, "Mul", reset, recur(cell, cell->hidden, 2, 3))
                       : recur(cell, edit_binary(edit, "Mul", reset, cell->hidden), 2, 3);
    Tensor *fresh =
        edit_unary(edit, "Tanh", edit_binary(edit, "Add", gates(cell, input, 2, 3), past));
    Tensor *one = edit_scalar(edit, node_input(cell->node, RECURRENT_X)->value.dtype, 1);
    Tensor *taken = edit_binary(edit, "Mul", edit_binary(edit, "Sub", one, update), fresh);
    cell->hidden = edit_binary(edit, "Add", taken, edit_binary(edit, "Mul", update, cell->hidden));
}

/* The gates are input, output, forget and cell. */
static void step_lstm(Cell *cell, Tensor *input)
{
    Edit *edit = cell->edit;
    Tensor *sum = edit_binary(edit, "Add", input, recur(cell, cell->hidden, 0, 4));
    Tensor *open = edit_unary(edit, "Sigmoid", gates(cell, sum, 0, 3));
    Tensor *fresh = edit_unary(edit, "Tanh", gates(cell, sum, 3, 4));
    Tensor *kept = edit_binary(edit, "Mul", gates(cell, open, 2, 3), cell->memory);
    Tensor *taken = edit_binary(edit, "Mul", gates(cell, open, 0, 1), fresh);
    cell->memory = edit_binary(edit, "Add", kept, taken);
    Tensor *output_gate = gates(cell, open, 1, 2);
    cell->hidden = edit_binary(edit, "Mul", output_gate, edit_unary(edit, "Tanh", cell->memory));
}

/* Item `index` of the first axis, as a matrix of `rows` rows. NULL for an omitted operand. */
static Tensor *matrix_at(Edit *edit, Tensor *x, int64_t index, int64_t rows)
{
    if (!x) {
        return NULL;
    }
    return edit_reshape(edit, edit_slice(edit, x, 0, index, index + 1), (int64_t[]){rows, -1}, 2);
}

static Tensor *initial_state(const Cell *cell, size_t input, int64_t direction, int64_t batch)
{
    Edit *edit = cell->edit;
    if (node_input(cell->node, input)) {
        Tensor *state =
            edit_slice(edit, node_input(cell->node, input), 0, direction, direction + 1);
        return edit_reshape(edit, state, (int64_t[]){batch, cell->size}, 2);
    }
    Tensor *zero = edit_scalar(edit, node_input(cell->node, RECURRENT_X)->value.dtype, 0);
    return edit_binary(edit, "Expand", zero, edit_int64s(edit, (int64_t[]){batch, cell->size}, 2));
}

static void run_direction(Edit *edit, const Node *node, int64_t direction, bool backwards,
                          Tensor **results)
{
    Tensor *x = node_input(node, RECURRENT_X);
    int64_t steps = value_static_dim(&x->value, 0);
    int64_t batch = value_static_dim(&x->value, 1);
    const Value *recurrence = &node_input(node, RECURRENT_RECURRENCE)->value;
    int64_t width = value_static_dim(recurrence, 1);
    const int64_t swap[] = {1, 0};
    int kind = analysis_op(node)->variant;

    Cell cell = {.edit = edit, .node = node, .size = value_static_dim(recurrence, 2)};
    cell.recurrence = emit_transpose(
        edit, matrix_at(edit, node_input(node, RECURRENT_RECURRENCE), direction, width), swap, 2);
    cell.hidden = initial_state(&cell, RECURRENT_HIDDEN, direction, batch);
    cell.memory =
        kind == LSTM_GATES ? initial_state(&cell, RECURRENT_CELL, direction, batch) : cell.hidden;

    Tensor *weights = matrix_at(edit, node_input(node, RECURRENT_WEIGHTS), direction, width);
    Tensor *rows =
        edit_reshape(edit, x, (int64_t[]){steps * batch, value_static_dim(&x->value, 2)}, 2);
    Tensor *inputs = edit_binary(edit, "MatMul", rows, emit_transpose(edit, weights, swap, 2));
    Tensor *biases = matrix_at(edit, node_input(node, RECURRENT_BIAS), direction, 2);
    if (biases) {
        inputs = edit_binary(edit, "Add", inputs, edit_slice(edit, biases, 0, 0, 1));
        cell.recurrence_bias = edit_slice(edit, biases, 0, 1, 2);
    }

    static void (*const STEPS[])(Cell *, Tensor *) = {
        [RNN_GATES] = step_rnn, [GRU_GATES] = step_gru, [LSTM_GATES] = step_lstm};
    Tensor **states = edit_scratch(edit, (size_t)steps, sizeof *states);
    for (int64_t i = 0; i < steps && !edit_failed(edit); i++) {
        int64_t time = backwards ? steps - 1 - i : i;
        STEPS[kind](&cell, steps == 1
                               ? inputs
                               : edit_slice(edit, inputs, 0, time * batch, (time + 1) * batch));
        states[time] = cell.hidden;
    }
    if (edit_failed(edit)) {
        return;
    }
    results[0] = edit_reshape(edit, edit_concat(edit, states, (size_t)steps, 0),
                              (int64_t[]){steps, 1, batch, cell.size}, 4);
    results[1] = edit_reshape(edit, cell.hidden, (int64_t[]){1, batch, cell.size}, 3);
    results[2] = edit_reshape(edit, cell.memory, (int64_t[]){1, batch, cell.size}, 3);
}

static bool is_plain(const Node *node)
{
    const Value *x = &node_input(node, RECURRENT_X)->value;
    const Value *recurrence = &node_input(node, RECURRENT_RECURRENCE)->value;
    size_t count = 0;
    size_t weight_count = 0;
    double length = 0;
    /* A single step from given states may have a dynamic batch, which is then the -1 of Reshape. */
    bool is_step = value_static_dim(x, 0) == 1 && value_static_dim(x, 2) > 0 &&
                   node_input(node, RECURRENT_HIDDEN) &&
                   (node_input(node, RECURRENT_CELL) || analysis_op(node)->variant != LSTM_GATES);
    bool is_sized = is_step || (value_static_shape(x, NULL, &count) && count > 0);
    if (value_rank(x) != 3 || !is_sized || value_rank(recurrence) != 3 ||
        !value_static_shape(recurrence, NULL, &weight_count) || weight_count == 0 ||
        value_static_dim(x, 0) > LIMIT_LOWERED_TIME_STEPS) {
        return false;
    }
    const Tensor *lengths = node_input(node, RECURRENT_LENGTHS);
    bool whole =
        !lengths || (tensor_uniform(lengths, &length) && length == (double)value_static_dim(x, 0));
    return whole && recurrent_has_plain_cell(analysis_op(node), node) &&
           node_int(node, "layout", 0) == 0;
}

void lower_recurrent(Edit *edit, Node *node)
{
    if (is_plain(node)) {
        replace_by_directions(edit, node, run_direction);
    }
}
