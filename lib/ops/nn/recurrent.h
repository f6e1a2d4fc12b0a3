/* What the kernel and the lowerings of RNN, GRU and LSTM share. */
#pragma once

#include "ops/op.h"

enum {
    RECURRENT_X,
    RECURRENT_WEIGHTS,
    RECURRENT_RECURRENCE,
    RECURRENT_BIAS,
    RECURRENT_LENGTHS,
    RECURRENT_HIDDEN,
    RECURRENT_CELL,
    RECURRENT_PEEPHOLES,
    RECURRENT_INPUT_COUNT
};

/* A row's variant. */
enum {
    RNN_GATES = 1,
    GRU_GATES = 3,
    LSTM_GATES = 4
};

/* True when it has the default activations, and no peepholes, clip or coupled gates. */
bool recurrent_has_plain_cell(const Op *op, const Node *node);
