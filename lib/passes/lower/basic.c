#include "passes/lower/internal.h"
#include "passes/lower/lower.h"

static const Rewrite LOWERINGS[] = {
    {"lower_conv_transpose", "Write ConvTranspose as Conv over a spread input", "ConvTranspose",
     lower_conv_transpose, .flags = REWRITE_ROUNDS},
    {"lower_cumulative_sum", "Write CumSum as sums of shifted copies", "CumSum",
     lower_cumulative_sum, .flags = REWRITE_ROUNDS},
    {"lower_if", "Run both branches of an If, and choose with Where", "If", lower_if},
    {"lower_recurrent", "Write out each step of a recurrent op", "RNN GRU LSTM", lower_recurrent,
     .flags = REWRITE_ROUNDS},
    {"recurrent_as_loop", "Run the steps of a recurrent op in a Loop", "RNN GRU LSTM",
     recurrent_as_loop, .flags = REWRITE_ROUNDS},
};

Status basic_lowerings_add(RewriteSet *set)
{
    TRY(rewrite_set_add_builtin(set, "basic_arithmetic"));
    TRY(rewrite_set_add_builtin(set, "basic_layers"));
    TRY(rewrite_set_add_builtin(set, "basic_movement"));
    return rewrite_set_add(set, LOWERINGS, COUNT_OF(LOWERINGS));
}
