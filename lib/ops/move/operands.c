#include "ops/move/operands.h"

#include <inttypes.h>

static Sizes new_sizes(Inference *call, size_t count)
{
    const Expr **values = arena_new(call->scratch, count, sizeof *values);
    if (!values) {
        return (Sizes){.state = OPERAND_UNKNOWN};
    }
    return (Sizes){OPERAND_KNOWN, values, count};
}

static Sizes sizes_from_ints(Inference *call, Ints ints)
{
    if (ints.state != OPERAND_KNOWN) {
        return (Sizes){.state = ints.state};
    }
    Sizes sizes = new_sizes(call, ints.count);
    for (size_t i = 0; i < sizes.count; i++) {
        sizes.values[i] = sym_int(call->sym, ints.values[i]);
    }
    return sizes;
}

Sizes infer_input_sizes(Inference *call, size_t index)
{
    if (!infer_input(call, index)) {
        return (Sizes){.state = OPERAND_ABSENT};
    }
    size_t count = 0;
    const Element *elements = infer_elements(call, index, &count);
    if (!elements) {
        return sizes_from_ints(call, infer_input_ints(call, index));
    }
    Sizes sizes = new_sizes(call, count);
    for (size_t i = 0; i < sizes.count; i++) {
        sizes.values[i] = elements[i].divisor || elements[i].rounded ? NULL : elements[i].value;
    }
    return sizes;
}

Sizes infer_sizes(Inference *call, const char *name)
{
    int index = call->schema ? schema_input_index(call->schema, name) : -1;
    if (index < 0 || node_attribute(call->node, name)) {
        return sizes_from_ints(call, infer_ints(call, name));
    }
    return infer_input_sizes(call, (size_t)index);
}

int infer_axes(Inference *call, Ints given, int rank, size_t fallback, int *axes)
{
    if (given.state == OPERAND_UNKNOWN || rank < 0 || rank > LIMIT_RANK) {
        return -1;
    }
    size_t count = given.state == OPERAND_KNOWN ? given.count : fallback;
    if (count > (size_t)rank) {
        infer_contradiction(call, "%zu axes are given for a tensor of rank %d", count, rank);
        return -1;
    }
    bool seen[LIMIT_RANK] = {false};
    for (size_t i = 0; i < count; i++) {
        int64_t axis = given.state == OPERAND_KNOWN ? given.values[i] : (int64_t)i;
        if (!infer_axis(call, axis, rank, &axes[i])) {
            return -1;
        }
        if (seen[axes[i]]) {
            infer_contradiction(call, "axis %d is given twice", axes[i]);
            return -1;
        }
        seen[axes[i]] = true;
    }
    return (int)count;
}

bool infer_rank_at_least(Inference *call, size_t index, int least)
{
    int rank = infer_rank(call, index);
    if (rank >= 0 && rank < least) {
        infer_contradiction(call, "input %zu has rank %d but needs at least %d", index, rank,
                            least);
    }
    return rank >= least;
}

const Expr *infer_requested_size(Inference *call, const Expr *size)
{
    int64_t number = 0;
    if (expr_int(size, &number) && number < 0) {
        infer_contradiction(call, "a dimension would have the negative size %" PRId64, number);
        return NULL;
    }
    return size;
}

void infer_requested_shape(Inference *call, Sizes sizes)
{
    bool is_known = sizes.state == OPERAND_KNOWN;
    const Expr **dims = is_known ? infer_shape(call, 0, (int64_t)sizes.count) : NULL;
    for (size_t i = 0; dims && i < sizes.count; i++) {
        dims[i] = infer_requested_size(call, sizes.values[i]);
    }
}

int checked_axes(Ints given, int rank, size_t fallback, int *axes)
{
    size_t count = given.state == OPERAND_KNOWN ? given.count : fallback;
    if (given.state == OPERAND_UNKNOWN || count > (size_t)rank) {
        return -1;
    }
    for (size_t i = 0; i < count; i++) {
        int64_t axis = given.state == OPERAND_KNOWN ? given.values[i] : (int64_t)i;
        if (!normalize_axis(axis, rank, &axes[i])) {
            return -1;
        }
    }
    return (int)count;
}
