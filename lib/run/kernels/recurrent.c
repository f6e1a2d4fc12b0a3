/* RNN, GRU and LSTM, with their default activations. */
#include <math.h>

#include "ops/nn/recurrent.h"
#include "run/kernels/gemm.h"
#include "run/kernels/kernels.h"

typedef struct Recurrence {
    Evaluation *call;
    size_t gates;
    size_t steps;
    size_t batch;
    size_t directions;
    size_t width;
    size_t hidden;
    bool batch_first;
    float *y;
    float *states[2]; /* The last hidden states and cells. */
    float *from_input;
    float *from_state;
    float *reset;
    float *workspace;
} Recurrence;

static float sigmoid(float x)
{
    return 1 / (1 + expf(-x));
}

/* Sets `count` rows of a direction's gates, from `first`: W or R times the vector, and the bias. */
static void project(const Recurrence *layer, size_t input, size_t direction, const float *vector,
                    size_t first, size_t count)
{
    size_t rows = layer->gates * layer->hidden;
    size_t depth = input == RECURRENT_WEIGHTS ? layer->width : layer->hidden;
    const float *weights = input_floats(layer->call, input) + (direction * rows + first) * depth;
    const float *bias = input_floats(layer->call, RECURRENT_BIAS);
    float *result = (input == RECURRENT_WEIGHTS ? layer->from_input : layer->from_state) + first;
    for (size_t i = 0; i < count; i++) {
        result[i] =
            bias ? bias[(2 * direction + (input == RECURRENT_RECURRENCE)) * rows + first + i] : 0;
    }
    Product product = {{vector, depth, 1}, {weights, 1, depth}, 1, depth, count, result, count};
    gemm(&product, layer->workspace);
}

static float gate_sum(const Recurrence *layer, size_t gate, size_t i)
{
    return layer->from_input[gate * layer->hidden + i] +
           layer->from_state[gate * layer->hidden + i];
}

static void step_gru(const Recurrence *layer, size_t direction, float *state)
{
    size_t hidden = layer->hidden;
    bool resets_last = node_int(layer->call->node, "linear_before_reset", 0) != 0;
    for (size_t i = 0; i < hidden; i++) {
        layer->reset[i] = sigmoid(gate_sum(layer, 1, i));
        layer->from_state[2 * hidden + i] *= layer->reset[i];
        layer->reset[i] *= state[i];
    }
    if (!resets_last) {
        project(layer, RECURRENT_RECURRENCE, direction, layer->reset, 2 * hidden, hidden);
    }
    for (size_t i = 0; i < hidden; i++) {
        float update = sigmoid(gate_sum(layer, 0, i));
        state[i] = (1 - update) * tanhf(gate_sum(layer, 2, i)) + update * state[i];
    }
}

static void take_step(const Recurrence *layer, size_t direction, const float *x, size_t place)
{
    float *state = layer->states[0] + place;
    float *cell = layer->states[1] + place;
    project(layer, RECURRENT_WEIGHTS, direction, x, 0, layer->gates * layer->hidden);
    project(layer, RECURRENT_RECURRENCE, direction, state, 0, layer->gates * layer->hidden);
    if (layer->gates == GRU_GATES) {
        step_gru(layer, direction, state);
        return;
    }
    for (size_t i = 0; i < layer->hidden; i++) {
        if (layer->gates == RNN_GATES) {
            state[i] = tanhf(gate_sum(layer, 0, i));
            continue;
        }
        cell[i] = sigmoid(gate_sum(layer, 2, i)) * cell[i] +
                  sigmoid(gate_sum(layer, 0, i)) * tanhf(gate_sum(layer, 3, i));
        state[i] = sigmoid(gate_sum(layer, 1, i)) * tanhf(cell[i]);
    }
}

static bool run_sequence(const Recurrence *layer, size_t direction, size_t item)
{
    const View *lengths = eval_input(layer->call, RECURRENT_LENGTHS);
    size_t length = lengths ? (size_t)view_int(lengths, item) : layer->steps;
    bool backwards =
        direction == 1 || strcmp(node_string(layer->call->node, "direction", ""), "reverse") == 0;
    size_t place =
        layer->batch_first ? item * layer->directions + direction : direction * layer->batch + item;
    for (size_t i = 0; i < length && length <= layer->steps; i++) {
        size_t step = backwards ? length - 1 - i : i;
        size_t token = layer->batch_first ? item * layer->steps + step : step * layer->batch + item;
        size_t row = layer->batch_first ? token * layer->directions + direction
                                        : step * layer->directions * layer->batch + place;
        take_step(layer, direction, input_floats(layer->call, RECURRENT_X) + token * layer->width,
                  place * layer->hidden);
        memcpy(layer->y + row * layer->hidden, layer->states[0] + place * layer->hidden,
               layer->hidden * sizeof(float));
    }
    return length <= layer->steps;
}

/* An output of `count` floats, or scratch in its place. It starts as that input, or as zeros. */
static float *start_output(Evaluation *call, size_t index, size_t count, const View *initial)
{
    Output output = {.count = count};
    float *values = index < call->output_count ? output_floats(call, index, &output)
                                               : scratch_floats(call, count);
    if (!values || output.count != count || (initial && initial->count != count)) {
        return NULL;
    }
    return initial ? memcpy(values, initial->elements, count * sizeof(float))
                   : memset(values, 0, count * sizeof(float));
}

static bool has_count(const Evaluation *call, size_t index, size_t count)
{
    return !eval_input(call, index) || eval_input(call, index)->count == count;
}

static bool read_layer(Evaluation *call, Recurrence *layer)
{
    const Node *node = call->node;
    const View *x = eval_input(call, RECURRENT_X);
    const View *r = eval_input(call, RECURRENT_RECURRENCE);
    *layer = (Recurrence){call, (size_t)call->op->variant};
    if (!input_floats(call, RECURRENT_X) || r->rank != 3 ||
        !recurrent_has_plain_cell(call->op, node)) {
        return false;
    }
    layer->batch_first = node_int(node, "layout", 0) != 0;
    layer->steps = (size_t)x->dims[layer->batch_first];
    layer->batch = (size_t)x->dims[!layer->batch_first];
    layer->directions = strcmp(node_string(node, "direction", ""), "bidirectional") == 0 ? 2 : 1;
    layer->width = (size_t)x->dims[2];
    layer->hidden = (size_t)r->dims[2];
    size_t rows = layer->directions * layer->gates * layer->hidden;
    return has_count(call, RECURRENT_WEIGHTS, rows * layer->width) &&
           has_count(call, RECURRENT_RECURRENCE, rows * layer->hidden) &&
           has_count(call, RECURRENT_BIAS, 2 * rows) &&
           has_count(call, RECURRENT_LENGTHS, layer->batch);
}

bool run_recurrent(Evaluation *call)
{
    Recurrence layer;
    if (!read_layer(call, &layer)) {
        return false;
    }
    size_t state_count = layer.directions * layer.batch * layer.hidden;
    layer.y = start_output(call, 0, layer.steps * state_count, NULL);
    layer.states[0] = start_output(call, 1, state_count, eval_input(call, RECURRENT_HIDDEN));
    layer.states[1] = start_output(call, 2, state_count, eval_input(call, RECURRENT_CELL));
    layer.from_input = scratch_floats(call, layer.gates * layer.hidden);
    layer.from_state = scratch_floats(call, layer.gates * layer.hidden);
    layer.reset = scratch_floats(call, layer.hidden);
    layer.workspace = gemm_workspace(call);
    bool done = layer.y && layer.states[0] && layer.states[1] && !call->context->failure;
    for (size_t i = 0; done && i < layer.directions * layer.batch; i++) {
        done = run_sequence(&layer, i / layer.batch, i % layer.batch);
    }
    return done;
}
