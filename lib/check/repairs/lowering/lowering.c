#include "check/repairs/lowering/lowering.h"

#include "passes/fold/fold.h"

static const Rewrite REPAIRS[] = {
    {"resize_with_gathers", "Write a Resize of static sizes as weighted gathers", "Resize",
     resize_with_gathers, .flags = REWRITE_ROUNDS},
    {"pool_with_slices", "Write a pooling with strided slices", "MaxPool AveragePool LpPool",
     pool_with_slices, .flags = REWRITE_ROUNDS},
    {"lower_bitwise", "Write a bitwise op with Mod, Div and a table",
     "BitwiseAnd BitwiseOr BitwiseXor", lower_bitwise},
    {"rnn_directions", "Run each direction in a node of its own", "LSTM GRU RNN", rnn_directions},
    {"merge_axes", "Transpose with the axes that stay together as one", "Reshape", merge_axes},
    {"transpose_in_steps", "Transpose in steps of at most four axes", "Transpose",
     transpose_in_steps},
    {"unroll_loops", "Replace a Loop of known length by copies of its body",
     .on_model = unroll_loops},
    {"loops_without_lists", "Make a list that a Loop builds a scan output, or unroll the Loop",
     .on_model = loops_without_lists},
};

Status add_lowering_repairs(RewriteSet *set)
{
    TRY(rewrite_set_add_builtin(set, "resize_forms"));
    TRY(rewrite_set_add_builtin(set, "quantization_forms"));
    TRY(rewrite_set_add_builtin(set, "padding_forms"));
    TRY(rewrite_set_add_builtin(set, "other_forms"));
    TRY(rewrite_set_add_builtin(set, "rare_ops"));
    TRY(rewrite_set_add_builtin(set, "integer_ops"));
    TRY(rewrite_set_add_builtin(set, "indexing_ops"));
    return rewrite_set_add(set, REPAIRS, COUNT_OF(REPAIRS));
}
