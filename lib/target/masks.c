#include "target/masks.h"

#include "rewrite/queries.h"

bool starts_with_shape(const Value *longer, const Value *start)
{
    int rank = value_rank(start);
    for (int i = 0; i < rank; i++) {
        if (value_dim(longer, i) != start->dims[i]) {
            return false;
        }
    }
    return rank >= 1;
}

bool is_namesake(const Expr *a, const Expr *b)
{
    const Symbol *first = expr_symbol(a);
    const Symbol *second = expr_symbol(b);
    return a == b || (first && second && strcmp(first->name, second->name) == 0);
}

bool starts_with_names(const Value *longer, const Value *start)
{
    int rank = value_rank(start);
    for (int i = 0; i < rank; i++) {
        if (!is_namesake(value_dim(longer, i), start->dims[i])) {
            return false;
        }
    }
    return rank >= 1;
}

Tensor *mask_unrepeated(Tensor *mask)
{
    for (int i = 0; i < LIMIT_MASK_NODES && mask->producer; i++) {
        const Node *node = mask->producer;
        const Op *op = analysis_op(node);
        Tensor *source = node_input(node, 0);
        if (!op || !source) {
            break;
        }
        bool expands = node_is(node, "Expand") && source->value.rank == mask->value.rank;
        const Node *added = source->producer;
        if (expands && !value_same_shape(&source->value, &mask->value) && added &&
            analysis_op(added) && (analysis_op(added)->traits & OP_RESHAPES) &&
            node_input(added, 0) &&
            starts_with_shape(&source->value, &node_input(added, 0)->value)) {
            source = node_input(added, 0);
        }
        bool keeps_axes =
            expands ? starts_with_names(&mask->value, &source->value)
                    : (op->traits & OP_RESHAPES) && starts_with_shape(&mask->value, &source->value);
        if (!keeps_axes) {
            break;
        }
        mask = source;
    }
    return mask;
}

Tensor *mask_of_indices(const Tensor *indices)
{
    const Node *transpose = tensor_made_by(indices, "Transpose");
    const Node *search = transpose ? tensor_made_by(node_input(transpose, 0), "NonZero") : NULL;
    const int64_t *perm = NULL;
    size_t count = 0;
    if (!search || (node_ints(transpose, "perm", &perm, &count) && (count != 2 || perm[0] != 1))) {
        return NULL;
    }
    return node_input(search, 0);
}

Tensor *masked_scatter_source(const Tensor *updates, const Tensor *indices)
{
    const Node *slice = tensor_made_by(updates, "Slice");
    if (slice) {
        const Tensor *steps = node_input(slice, 4);
        if (!expr_is(tensor_element(node_input(slice, 1), 0), 0) ||
            tensor_element(node_input(slice, 2), 0) != value_dim(&indices->value, 0) ||
            (steps && !expr_is(tensor_element(steps, 0), 1))) {
            return NULL;
        }
        updates = node_input(slice, 0);
    }
    const Node *reshape = tensor_made_by(updates, "Reshape");
    if (value_rank(&updates->value) != 1) {
        return NULL;
    }
    return reshape ? node_input(reshape, 0) : (Tensor *)updates;
}

const Tensor *mask_among_indices(const Node *scatter)
{
    const Node *columns = tensor_made_by(node_input(scatter, 1), "Concat");
    for (size_t i = 0; columns && i < columns->input_count; i++) {
        const Node *column = tensor_made_by(node_input(columns, i), "Unsqueeze");
        const Node *spread = column ? tensor_made_by(node_input(column, 0), "Expand") : NULL;
        const Node *search = spread ? tensor_made_by(node_input(spread, 0), "NonZero") : NULL;
        const Tensor *mask = search ? node_input(search, 0) : NULL;
        if (mask && value_rank(&mask->value) > 1) {
            return mask;
        }
    }
    return NULL;
}
