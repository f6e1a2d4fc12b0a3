/* Elementwise ops: rewrites that are beyond the rule language, or tried too often for it. */
#include <math.h>

#include "passes/algebra/channels.h"
#include "passes/algebra/rewrites.h"
#include "rewrite/queries.h"
#include "tensor/formats.h"

/* Adding 0, or taking away -0, turns -0 into 0. */
static bool clears_needed_sign(const Node *node, double zero)
{
    return node_is(node, signbit(zero) ? "Sub" : "Add") &&
           is_sensitive_to_sign_of_zero(node->outputs[0]);
}

void drop_neutral_operand(Edit *edit, Node *node)
{
    for (size_t side = 0; side < 2; side++) {
        const Tensor *constant = node_input(node, side);
        Tensor *x = node_input(node, 1 - side);
        double value = 0;
        if (!is_constant(constant) || !broadcasts_into(&constant->value, &x->value) ||
            !tensor_uniform(constant, &value) || value != analysis_op(node)->neutral) {
            continue;
        }
        if ((side == 1 || node_commutes(node)) && !clears_needed_sign(node, value)) {
            edit_replace(edit, node->outputs[0], x);
            return;
        }
    }
}

/* Casts to the narrower types saturate, or have attributes that say how they round. */
static bool is_usual(DType dtype)
{
    return dtype == ONNXSURG_BOOL || (dtype_is_integer(dtype) && dtype_bits(dtype) >= 8) ||
           (dtype_is_float(dtype) && dtype_bits(dtype) >= 16);
}

void merge_casts(Edit *edit, Node *node)
{
    Tensor *middle = node_input(node, 0);
    const Node *first = tensor_made_by(middle, "Cast");
    Tensor *x = first ? node_input(first, 0) : NULL;
    if (!x) {
        return;
    }
    DType from = x->value.dtype;
    DType via = middle->value.dtype;
    DType to = node->outputs[0]->value.dtype;
    if (!is_usual(from) || !is_usual(via) || !is_usual(to) || !dtype_holds(via, from)) {
        return;
    }

    /* An integer wraps around where a float out of range does not. */
    if (!dtype_is_float(from) && dtype_is_float(via) && dtype_is_integer(to) &&
        !dtype_holds(to, from)) {
        return;
    }
    edit_replace(edit, node->outputs[0], edit_cast(edit, x, to));
}

/* The `d` of `Reciprocal(d)` or `Div(1, d)`, or NULL. */
static Tensor *divisor_of(const Tensor *tensor)
{
    const Node *node = tensor->use_count == 1 ? tensor->producer : NULL;
    double numerator = 0;
    if (node_is(node, "Reciprocal")) {
        return node_input(node, 0);
    }
    if (node_is(node, "Div") && node_input(node, 1) && node->attribute_count == 0 &&
        tensor_uniform(node_input(node, 0), &numerator) && numerator == 1 &&
        broadcasts_into(&node_input(node, 0)->value, &node_input(node, 1)->value)) {
        return node_input(node, 1);
    }
    return NULL;
}

void reciprocal_to_div(Edit *edit, Node *node)
{
    Tensor *product = node->outputs[0];
    for (size_t side = 0; side < 2 && node->attribute_count == 0; side++) {
        Tensor *divisor = divisor_of(node_input(node, side));

        /* The reciprocal of another number may overflow or lose its digits; a root's cannot. */
        if (tensor_made_by(divisor, "Sqrt") && !is_sensitive_to_rounding(product)) {
            edit_replace(edit, product,
                         edit_binary(edit, "Div", node_input(node, 1 - side), divisor));
            return;
        }
    }
}
