/* RNN, GRU and LSTM. */
#include "ops/nn/recurrent.h"

#include "base/words.h"
#include "ir/node.h"
#include "ops/axes.h"
#include "ops/cost.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"

bool recurrent_has_plain_cell(const Op *op, const Node *node)
{
    /* Exporters may spell the defaults out. */
    const Attribute *given = node_attribute(node, "activations");
    size_t period = op->variant == LSTM_GATES ? 3 : 2;
    for (size_t i = 0; given && given->kind == ATTRIBUTE_STRINGS && i < given->count; i++) {
        bool is_gate = op->variant != RNN_GATES && i % period == 0;
        if (!word_is(given->strings[i], is_gate ? "Sigmoid" : "Tanh")) {
            return false;
        }
    }
    return !node_input(node, RECURRENT_PEEPHOLES) && !node_attribute(node, "clip") &&
           node_int(node, "input_forget", 0) == 0;
}

static void set_results(Inference *call, const Expr *hidden)
{
    bool batch_first = node_int(call->node, "layout", 0) != 0;
    bool both_ways = attribute_is(call, "direction", "forward", "bidirectional");
    const Expr *steps = infer_dim(call, 0, batch_first ? 1 : 0);
    const Expr *batch = infer_dim(call, 0, batch_first ? 0 : 1);
    const Expr *directions = sym_int(call->sym, both_ways ? 2 : 1);
    for (size_t first_state = RECURRENT_HIDDEN; first_state <= RECURRENT_CELL; first_state++) {
        infer_equal(call, batch, infer_dim(call, first_state, batch_first ? 0 : 1),
                    "the batches of the input and of a first state");
    }

    const Expr *by_step[] = {steps, directions, batch, hidden};
    const Expr *by_batch[] = {batch, steps, directions, hidden};
    set_dims(call, 0, 4, batch_first ? by_batch : by_step);
    const Expr *state[] = {batch_first ? batch : directions, batch_first ? directions : batch,
                           hidden};
    set_dims(call, 1, COUNT_OF(state), state);
    set_dims(call, 2, COUNT_OF(state), state);
}

static void infer_recurrent(Inference *call)
{
    if (!require_rank(call, 0, 3, "the input")) {
        return;
    }
    const Expr *hidden = infer_equal(call, attribute_size(call, "hidden_size"),
                                     infer_dim(call, 2, 2), "hidden_size and the last size of R");
    infer_equal(call, infer_dim(call, 0, 2), infer_dim(call, 1, 2),
                "the last sizes of the input and of W");
    set_results(call, hidden);
}

static bool map_recurrent(AxisMap *map)
{
    bool batch_first = node_int(map->node, "layout", 0) != 0;
    return axes_by_formula(map, batch_first ? "n__,*,*,*,n,n__,n__->n___,n__,n__"
                                            : "_n_,*,*,*,n,_n_,_n_->__n_,_n_,_n_");
}

/* Each step of each sequence goes through W and R once. */
static double cost_of_recurrent(const Cost *call)
{
    double steps = cost_dim(call, 0, 0) * cost_dim(call, 0, 1);
    return steps * (cost_count(call, 1, 0) + cost_count(call, 2, 0));
}

/* Its weights are transposed, so only the attribute gives the hidden size. */
static void infer_quantized_lstm(Inference *call)
{
    for (size_t i = 0; i < call->output_count; i++) {
        infer_set_dtype(call, i, ONNXSURG_FLOAT);
    }
    set_results(call, attribute_size(call, "hidden_size"));
}

static const OpChange recurrent_changes[] = {{7, .up = draft_drop_mode_hints}, {0}};

static const Op ops[] = {
    {"GRU", infer_recurrent, .map_axes = map_recurrent, .cost = cost_of_recurrent,
     .changes = recurrent_changes, .fails_on = 1U << RECURRENT_LENGTHS, .variant = GRU_GATES},
    {"LSTM", infer_recurrent, .map_axes = map_recurrent, .cost = cost_of_recurrent,
     .changes = recurrent_changes, .fails_on = 1U << RECURRENT_LENGTHS, .variant = LSTM_GATES},
    {"RNN", infer_recurrent, .map_axes = map_recurrent, .cost = cost_of_recurrent,
     .changes = recurrent_changes, .fails_on = 1U << RECURRENT_LENGTHS, .variant = RNN_GATES},
};

const OpFamily recurrent_family = {"", ops, COUNT_OF(ops)};

static const Op microsoft_ops[] = {
    {"DynamicQuantizeLSTM", infer_quantized_lstm, .cost = cost_of_recurrent},
};

const OpFamily microsoft_recurrent_family = {"com.microsoft", microsoft_ops,
                                             COUNT_OF(microsoft_ops)};
