#include "rewrite/queries.h"

DType known_dtype(const Tensor *tensor)
{
    return tensor && tensor->value.kind == TYPE_TENSOR ? tensor->value.dtype : ONNXSURG_UNDEFINED;
}

bool broadcasts_into(const Value *small, const Value *large)
{
    int rank = value_rank(small);
    if (rank == 0 && large) {
        return true;
    }
    if (rank < 0 || rank > value_rank(large)) {
        return false;
    }
    for (int axis = -1; axis >= -rank; axis--) {
        const Expr *dim = value_dim(small, axis);
        const Expr *other = value_dim(large, axis);

        /* In a valid run, a size that meets one that is never 1 is that size, or 1. */
        bool other_decides = other && expr_lower_bound(other) > 1;
        if (!expr_is(dim, 1) && !(dim && dim == other) && !other_decides) {
            return false;
        }
    }
    return true;
}

bool attribute_is_default(const Attribute *attribute, const SchemaAttribute *expected)
{
    if (!expected || !expected->has_default || expected->kind != attribute->kind ||
        expected->count != attribute->count) {
        return false;
    }
    for (size_t i = 0; i < attribute->count; i++) {
        bool same = false;
        if (expected->ints) {
            same = expected->ints[i] == attribute->ints[i];
        } else if (expected->floats) {
            same = expected->floats[i] == attribute->floats[i];
        } else if (expected->strings) {
            same = strcmp(expected->strings[i], attribute->strings[i].data) == 0;
        }
        if (!same) {
            return false;
        }
    }
    return true;
}

bool node_commutes(const Node *node)
{
    /* Before opset 7, only the second operand could be broadcast. */
    const Op *op = analysis_op(node);
    return op && (op->traits & OP_COMMUTATIVE) && !node_attribute(node, "broadcast");
}
