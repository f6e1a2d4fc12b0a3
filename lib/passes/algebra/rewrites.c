#include "passes/algebra/rewrites.h"

static const Rewrite neutral = {"drop_neutral_operand",
                                "Remove an addition of 0, a product with 1 and the like",
                                "Add Sub Mul Div Pow And Or Xor", drop_neutral_operand};

static const Rewrite rewrites[] = {
    {"merge_casts", "Remove a Cast that loses nothing, ahead of another", "Cast", merge_casts},
    {"drop_zero_state", "Remove an initial state that is all zeros", "LSTM GRU RNN",
     drop_zero_state},
    {"einsum_to_matmul", "Write an Einsum that is a plain matrix product as MatMul", "Einsum",
     einsum_to_matmul, .flags = REWRITE_ROUNDS},
    {"reciprocal_to_div", "Write a product with the reciprocal of a root as a division", "Mul",
     reciprocal_to_div, .flags = REWRITE_ROUNDS},
    {"batch_norm_into_weights", "Move a BatchNormalization into the weights before it",
     "BatchNormalization", batch_norm_into_weights, .flags = REWRITE_ROUNDS},
    {"scale_into_weights", "Move a constant factor into the weights or the factor before it",
     "Mul Div", operation_into_weights, .flags = REWRITE_ROUNDS},
    {"shift_into_bias", "Move a constant addend into the bias before it", "Add Sub",
     operation_into_weights, .flags = REWRITE_ROUNDS},
    {"input_affine_into_weights", "Move a constant factor or addend into the weights after it",
     "Conv Gemm MatMul", input_affine_into_weights, .flags = REWRITE_ROUNDS},
    {"merge_sibling_matmuls", "Write MatMuls of one input as one MatMul and a Split", "MatMul",
     merge_sibling_matmuls, .flags = REWRITE_ROUNDS | REWRITE_OPT_IN},
};

Status add_algebra_rewrites(RewriteSet *set)
{
    TRY(rewrite_set_add(set, &neutral, 1));

    /* Larger ops come first: a smaller rewrite could take one of their parts. */
    TRY(rewrite_set_add_builtin(set, "activations"));
    TRY(rewrite_set_add_builtin(set, "normalizations"));
    TRY(rewrite_set_add(set, rewrites, COUNT_OF(rewrites)));
    TRY(rewrite_set_add_builtin(set, "chains"));
    TRY(rewrite_set_add_builtin(set, "padding"));
    return rewrite_set_add_builtin(set, "products");
}
