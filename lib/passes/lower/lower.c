#include "passes/lower/lower.h"

#include "passes/lower/internal.h"

static const Rewrite lowerings[] = {
    {"lower_attention", "Write Attention as MatMul and Softmax", "Attention", lower_attention,
     .flags = REWRITE_ROUNDS},
    {"lower_col2im", "Write Col2Im as gathers and sums", "Col2Im", lower_col2im,
     .flags = REWRITE_ROUNDS},
    {"lower_einsum", "Write Einsum as MatMul, Transpose and ReduceSum", "Einsum", lower_einsum,
     .flags = REWRITE_ROUNDS},
    {"lower_grid_sample", "Write GridSample as gathers and arithmetic", "GridSample",
     lower_grid_sample, .flags = REWRITE_ROUNDS},
    {"lower_loop_list", "Make a list that a Loop builds a scan output", "Loop", lower_loop_list},
};

Status contrib_lowerings_add(RewriteSet *set)
{
    TRY(rewrite_set_add_builtin(set, "lower_contrib"));
    TRY(rewrite_set_add_builtin(set, "lower_contrib_attention"));
    return rewrite_set_add_builtin(set, "lower_quantized");
}

Status lowerings_add(RewriteSet *set)
{
    TRY(rewrite_set_add_builtin(set, "lower_activations"));
    TRY(rewrite_set_add_builtin(set, "lower_arithmetic"));
    TRY(rewrite_set_add_builtin(set, "lower_layers"));
    TRY(rewrite_set_add_builtin(set, "lower_movement"));
    TRY(contrib_lowerings_add(set));
    return rewrite_set_add(set, lowerings, COUNT_OF(lowerings));
}
