/* RNN, GRU and LSTM. */
#include "ops/nn/families.h"
#include "ops/nn/sizes.h"

static void infer_recurrent(Inference *call)
{
    if (!require_rank(call, 0, 3, "the input")) {
        return;
    }
    bool batch_first = node_int(call->node, "layout", 0) != 0;
    bool both_ways = attribute_is(call, "direction", "forward", "bidirectional");
    const Expr *steps = infer_dim(call, 0, batch_first ? 1 : 0);
    const Expr *batch = infer_dim(call, 0, batch_first ? 0 : 1);
    const Expr *directions = sym_int(call->sym, both_ways ? 2 : 1);
    const Expr *hidden = infer_equal(call, attribute_size(call, "hidden_size"),
                                     infer_dim(call, 2, 2), "hidden_size and the last size of R");
    infer_equal(call, infer_dim(call, 0, 2), infer_dim(call, 1, 2),
                "the last sizes of the input and of W");
    for (size_t first_state = 5; first_state <= 6; first_state++) {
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

static const Op ops[] = {
    {.name = "GRU", .infer = infer_recurrent},
    {.name = "LSTM", .infer = infer_recurrent},
    {.name = "RNN", .infer = infer_recurrent},
};

const OpFamily recurrent_family = {"", ops, COUNT_OF(ops)};
