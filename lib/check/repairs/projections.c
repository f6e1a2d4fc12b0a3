/* TensorRT 8.6 loses a Transpose after MatMul and Add, but not after MatMul and Sub. */
#include "target/projection.h"

#include "check/repairs/repairs.h"

static void subtract_bias(Edit *edit, Node *add)
{
    const Node *product = attention_projection(add);
    if (product && node_output(add, 0)) {
        Tensor *bias = node_input(add, node_input(add, 0) == product->outputs[0]);
        edit_replace(edit, add->outputs[0],
                     edit_binary(edit, "Sub", product->outputs[0], edit_unary(edit, "Neg", bias)));
    }
}

static const char NAME[] = "subtract_projection_bias";
static const char SUMMARY[] = "Subtract the negated bias after each attention, in place of adding";

/* The residual path leads through every block, so each of them is mended. */
static Status subtract_biases(Rewriter *rewriter)
{
    static const Rewrite AT_EACH = {NAME, SUMMARY, "Add", subtract_bias};
    return rewriter_run_table(rewriter, &AT_EACH, 1);
}

const Rewrite PROJECTION_REPAIRS[] = {
    {NAME, SUMMARY, .on_model = subtract_biases},
    {NULL},
};
