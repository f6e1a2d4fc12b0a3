#include "passes/lower/lower.h"

#include "passes/fold/fold.h"
#include "passes/lower/internal.h"
#include "rewrite/rules/embedded.h"

/* Those that need a loop or a table, which a rule cannot hold. */
static const Rewrite LOWERINGS[] = {

    {"lower_bitwise", "Write a bitwise op with Mod, Div and a table",
     "BitwiseAnd BitwiseOr BitwiseXor", lower_bitwise},
    {"lower_col2im", "Write Col2Im as gathers and sums", "Col2Im", lower_col2im,
     .flags = REWRITE_ROUNDS},
    {"lower_conv_transpose", "Write ConvTranspose as Conv over a spread input", "ConvTranspose",
     lower_conv_transpose, .flags = REWRITE_ROUNDS},
    {"lower_cumulative_sum", "Write CumSum as sums of shifted copies", "CumSum",
     lower_cumulative_sum, .flags = REWRITE_ROUNDS},
    {"lower_einsum", "Write Einsum as MatMul, Transpose and ReduceSum", "Einsum", lower_einsum,
     .flags = REWRITE_ROUNDS},
    {"lower_grid_sample", "Write GridSample as gathers and arithmetic", "GridSample",
     lower_grid_sample, .flags = REWRITE_ROUNDS},
    {"lower_if", "Run both branches of an If, and choose with Where", "If", lower_if},
    {"lower_loop_list", "Make a list that a Loop builds a scan output", "Loop", lower_loop_list},
    {"lower_recurrent", "Write out each step of a recurrent op", "RNN GRU LSTM", lower_recurrent,
     .flags = REWRITE_ROUNDS},
    {"recurrent_as_loop", "Run the steps of a recurrent op in a Loop", "RNN GRU LSTM",
     recurrent_as_loop, .flags = REWRITE_ROUNDS},
};

static const Rewrite OTHER_FORMS[] = {
    {"resize_with_gathers", "Write a Resize of static sizes as weighted gathers", "Resize",
     resize_with_gathers, .flags = REWRITE_ROUNDS},
    {"pool_with_slices", "Write a pooling with strided slices", "MaxPool AveragePool LpPool",
     pool_with_slices, .flags = REWRITE_ROUNDS},
    {"rnn_directions", "Run each direction in a node of its own", "LSTM GRU RNN", rnn_directions},
    {"transpose_in_steps", "Transpose in steps of at most four axes", "Transpose",
     transpose_in_steps},
    {"unroll_loops", "Replace a Loop of known length by copies of its body",
     .on_model = unroll_loops},
    {"loops_without_lists", "Make a list that a Loop builds a scan output, or unroll the Loop",
     .on_model = loops_without_lists},
};

Status lowerings_add(RewriteSet *set)
{
    for (const EmbeddedFile *file = embedded_rules; file->name; file++) {
        if (strncmp(file->name, "ops/", strlen("ops/")) == 0) {
            TRY(rewrite_set_add_builtin(set, file->name));
        }
    }
    return rewrite_set_add(set, LOWERINGS, COUNT_OF(LOWERINGS));
}

Status other_forms_add(RewriteSet *set)
{
    return rewrite_set_add(set, OTHER_FORMS, COUNT_OF(OTHER_FORMS));
}
