/* Einsum, as a chain of products of two operands each. */
#include "passes/lower/internal.h"

typedef struct Labels {
    int items[AXIS_LABELS];
    size_t count;
} Labels;

typedef struct Operand {
    Tensor *tensor;
    Labels labels;
} Operand;

static int place_of(const Labels *labels, int label)
{
    for (size_t i = 0; i < labels->count; i++) {
        if (labels->items[i] == label) {
            return (int)i;
        }
    }
    return -1;
}

static bool has(const Labels *labels, int label)
{
    return place_of(labels, label) >= 0;
}

static void add_new(Labels *labels, const Labels *more)
{
    for (size_t i = 0; i < more->count; i++) {
        if (!has(labels, more->items[i])) {
            labels->items[labels->count++] = more->items[i];
        }
    }
}

static Labels filter(const Labels *labels, const Labels *others, bool shared)
{
    Labels kept = {.count = 0};
    for (size_t i = 0; i < labels->count; i++) {
        if (has(others, labels->items[i]) == shared) {
            kept.items[kept.count++] = labels->items[i];
        }
    }
    return kept;
}

static Labels labels_of(const Subscripts *term)
{
    Labels labels = {.count = (size_t)term->rank};
    for (int axis = 0; axis < term->rank; axis++) {
        labels.items[axis] = term->labels[axis];
    }
    return labels;
}

/* Puts the axes in the order of `wanted`, with an axis of size 1 for a label that is lacking. */
static Tensor *arrange(Edit *edit, const Operand *operand, const Labels *wanted)
{
    int64_t perm[AXIS_LABELS];
    int64_t added[AXIS_LABELS];
    size_t rank = 0;
    size_t added_count = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        int place = place_of(&operand->labels, wanted->items[i]);
        if (place >= 0) {
            perm[rank++] = place;
        } else if (rank > 0 || wanted->count - i <= 2) {
            added[added_count] = (int64_t)(rank + added_count);
            added_count++;
        }
    }
    return emit_unsqueeze(edit, emit_transpose(edit, operand->tensor, perm, rank), added,
                          added_count);
}

/* Merges the last `count` axes into one. */
static Tensor *merge_last(Edit *edit, Tensor *x, size_t count)
{
    int rank = x ? value_rank(&x->value) : -1;
    if (count == 1 || rank < (int)count) {
        return x;
    }
    return emit_merged_from(edit, x, rank - (int)count);
}

/* With two axes of size n merged into one, every (n + 1)th element is on their diagonal. */
static void take_diagonal(Edit *edit, Operand *operand, size_t first, size_t second)
{
    Labels rest = {.count = 0};
    int64_t perm[LIMIT_RANK];
    for (size_t axis = 0; axis < operand->labels.count; axis++) {
        if (axis != first && axis != second) {
            perm[rest.count] = (int64_t)axis;
            rest.items[rest.count++] = operand->labels.items[axis];
        }
    }
    int64_t last = (int64_t)rest.count;
    perm[last] = (int64_t)first;
    perm[last + 1] = (int64_t)second;
    rest.items[rest.count++] = operand->labels.items[first];

    Tensor *size = emit_size(edit, operand->tensor, (int64_t)first);
    Tensor *bounds[] = {edit_int64(edit, 0), edit_binary(edit, "Mul", size, size),
                        emit_with_number(edit, "Add", size, 1)};
    Tensor *flat = merge_last(edit, emit_transpose(edit, operand->tensor, perm, rest.count + 1), 2);
    *operand = (Operand){edit_gather(edit, flat, edit_op(edit, "Range", bounds, 3), last), rest};
}

/* Takes diagonals, and sums over the labels that nothing later needs. */
static void reduce(Edit *edit, Operand *operand, const Labels *needed)
{
    for (size_t axis = 1; axis < operand->labels.count; axis++) {
        size_t first = (size_t)place_of(&operand->labels, operand->labels.items[axis]);
        if (first < axis) {
            take_diagonal(edit, operand, first, axis);
            axis = 0;
        }
    }
    int64_t axes[AXIS_LABELS];
    size_t count = 0;
    for (size_t axis = 0; axis < operand->labels.count; axis++) {
        if (!has(needed, operand->labels.items[axis])) {
            axes[count++] = (int64_t)axis;
        }
    }
    if (count > 0) {
        Tensor *sum = emit_reduction(edit, "ReduceSum", operand->tensor, axes, count);
        *operand = (Operand){sum, filter(&operand->labels, needed, true)};
    }
}

/* Einsum broadcasts a summed axis of size 1, which MatMul does not. */
static bool sums_over_broadcast(const Operand *a, const Operand *b, const Labels *summed)
{
    for (size_t i = 0; i < summed->count; i++) {
        const Expr *left = value_dim(&a->tensor->value, place_of(&a->labels, summed->items[i]));
        const Expr *right = value_dim(&b->tensor->value, place_of(&b->labels, summed->items[i]));
        if (expr_is(left, 1) != expr_is(right, 1)) {
            return true;
        }
    }
    return false;
}

/* Repeats a summed axis that turns out to be 1 at run time, to the other operand's size. */
static Operand stretched(Edit *edit, const Operand *own, const Operand *other, const Labels *summed)
{
    Tensor *sizes[LIMIT_RANK];
    bool may_stretch = false;
    for (size_t axis = 0; axis < own->labels.count; axis++) {
        int place = place_of(&other->labels, own->labels.items[axis]);
        const Expr *size = value_dim(&own->tensor->value, (int64_t)axis);
        bool may_differ = has(summed, own->labels.items[axis]) && expr_lower_bound(size) <= 1 &&
                          (!size || size != value_dim(&other->tensor->value, place));
        sizes[axis] = may_differ ? edit_sizes(edit, other->tensor, place, place + 1)
                                 : edit_int64s(edit, (int64_t[]){1}, 1);
        may_stretch |= may_differ;
    }
    if (!may_stretch) {
        return *own;
    }
    Tensor *shape = edit_concat(edit, sizes, own->labels.count, 0);
    return (Operand){edit_binary(edit, "Expand", own->tensor, shape), own->labels};
}

/* The last label that only `own` has, or else one that no operand has. */
static Labels matrix_side(const Operand *own, const Operand *other, int absent)
{
    Labels only = filter(&own->labels, &other->labels, false);
    return (Labels){{only.count ? only.items[only.count - 1] : absent}, 1};
}

static Tensor *as_matrices(Edit *edit, const Operand *operand, const Labels *batch,
                           const Labels *side, const Labels *summed, bool summed_first)
{
    Labels order = *batch;
    bool direct = summed_first && summed->count == 1;
    add_new(&order, direct ? summed : side);
    add_new(&order, direct ? side : summed);

    /* A lacking side is an axis of size 1, which arrange() would leave to broadcasting. */
    Operand whole = *operand;
    if (!has(&whole.labels, side->items[0]) && summed->count > 1) {
        whole.tensor =
            emit_unsqueeze(edit, whole.tensor, &(int64_t){(int64_t)whole.labels.count}, 1);
        add_new(&whole.labels, side);
    }
    Tensor *matrices = merge_last(edit, arrange(edit, &whole, &order), summed->count);
    int rank = matrices ? value_rank(&matrices->value) : -1;
    if (!summed_first || direct || rank < 2) {
        return matrices;
    }
    int64_t perm[LIMIT_RANK];
    for (int axis = 0; axis < rank; axis++) {
        perm[axis] = axis < rank - 2 ? axis : 2 * rank - 3 - axis;
    }
    return emit_transpose(edit, matrices, perm, (size_t)rank);
}

/* Labels that neither operand's matrix takes become batch axes, which MatMul broadcasts. */
static Operand multiply(Edit *edit, const Operand *a, const Operand *b, const Labels *needed)
{
    enum {
        NO_ROWS = 1,
        NO_COLUMNS = 2
    };
    Labels all = a->labels;
    add_new(&all, &b->labels);
    Labels summed = filter(&all, needed, false);
    if (edit_failed(edit) || summed.count == 0 || sums_over_broadcast(a, b, &summed)) {
        Tensor *left = arrange(edit, a, &all);
        return (Operand){edit_binary(edit, "Mul", left, arrange(edit, b, &all)), all};
    }
    Labels rows = matrix_side(a, b, NO_ROWS);
    Labels columns = matrix_side(b, a, NO_COLUMNS);
    Labels batch = filter(&all, needed, true);
    batch = filter(&batch, &rows, false);
    batch = filter(&batch, &columns, false);

    Operand whole_a = stretched(edit, a, b, &summed);
    Operand whole_b = stretched(edit, b, a, &summed);
    Tensor *left = as_matrices(edit, &whole_a, &batch, &rows, &summed, false);
    Tensor *right = as_matrices(edit, &whole_b, &batch, &columns, &summed, true);
    Operand product = {edit_binary(edit, "MatMul", left, right), batch};
    add_new(&product.labels, &rows);
    add_new(&product.labels, &columns);
    int64_t axes[2];
    size_t count = 0;
    for (size_t axis = batch.count; axis < product.labels.count; axis++) {
        if (!has(&all, product.labels.items[axis])) {
            axes[count++] = (int64_t)axis;
        }
    }
    if (count > 0) {
        product.tensor = edit_with_ints(edit, "Squeeze", product.tensor, "axes", axes, count);
        product.labels = filter(&product.labels, &all, true);
    }
    return product;
}

void lower_einsum(Edit *edit, Node *node)
{
    Operand *operands = edit_scratch(edit, node->input_count, sizeof *operands);
    AxisMap map;
    if (!operands || analysis_contradiction(node) || !edit_axis_map(edit, node, &map)) {
        edit_refuse(edit, "the ranks of its operands are unknown, or do not fit its equation");
        return;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        operands[i] = (Operand){node_input(node, i), labels_of(&map.inputs[i])};
    }
    Labels result = labels_of(&map.outputs[0]);
    Operand product = operands[0];
    for (size_t next = 1; next < node->input_count && !edit_failed(edit); next++) {
        Labels needed = {.count = 0};
        add_new(&needed, &result);
        for (size_t later = next + 1; later < node->input_count; later++) {
            add_new(&needed, &operands[later].labels);
        }
        Labels for_product = needed;
        add_new(&for_product, &operands[next].labels);
        reduce(edit, &product, &for_product);
        Labels for_next = needed;
        add_new(&for_next, &product.labels);
        reduce(edit, &operands[next], &for_next);
        product = multiply(edit, &product, &operands[next], &needed);
    }
    reduce(edit, &product, &result);
    edit_replace(edit, node->outputs[0], arrange(edit, &product, &result));
}
