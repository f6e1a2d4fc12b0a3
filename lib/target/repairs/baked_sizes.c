/*
 * Repairs of sizes that a tracer wrote as numbers, though an input names them. Such a graph runs
 * only at the traced size, and there each repair leaves its results as they are.
 */
#include "base/checked.h"
#include "target/repairs/repairs.h"
#include "target/site.h"

enum {
    /* Nodes between a Reshape and the one where its baked size shows. */
    STEPS_UPSTREAM = 64
};

/* A shape with one dynamic dimension, and the products of those on either side of it. */
typedef struct Layout {
    int64_t before;
    int64_t after;
    const Expr *dynamic;
} Layout;

static bool find_layout(const Value *value, Layout *layout)
{
    *layout = (Layout){1, 1};
    int64_t *product = &layout->before;
    for (int axis = 0; axis < value_rank(value); axis++) {
        int64_t size = value_static_dim(value, axis);
        if (size < 0 && product == &layout->before && size_follows_input(value_dim(value, axis))) {
            layout->dynamic = value_dim(value, axis);
            product = &layout->after;
        } else if (size <= 0 || !checked_multiply(*product, size, product)) {
            return false;
        }
    }
    return product == &layout->after;
}

/* The axis of a target of positive numbers that takes up the dynamic dimension, or -1. */
static int axis_for_dynamic(Layout layout, const int64_t *target, size_t count)
{
    int64_t total = 1;
    for (size_t i = 0; i < count; i++) {
        if (target[i] <= 0 || !checked_multiply(total, target[i], &total)) {
            return -1;
        }
    }
    if (total % layout.before != 0 || total / layout.before % layout.after != 0) {
        return -1;
    }
    int64_t traced = total / layout.before / layout.after;
    int merged = -1;
    int64_t before = 1;
    for (size_t i = 0; i < count; before *= target[i++]) {
        if (before == layout.before && target[i] % traced == 0) {
            return (int)i;
        }
        if (before < layout.before && before * target[i] % (layout.before * traced) == 0) {
            merged = (int)i;
        }
    }
    return merged;
}

/* Writes out the zeros that copy a static dimension. False when one copies a dynamic one. */
static bool resolve_zeros(const Node *reshape, int64_t *target, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (target[i] == 0) {
            target[i] = value_static_dim(&node_input(reshape, 0)->value, (int64_t)i);
            if (target[i] <= 0 || node_int(reshape, "allowzero", 0) != 0) {
                return false;
            }
        }
    }
    return true;
}

static void replace_target(Edit *edit, Node *reshape, const int64_t *target, size_t count)
{
    edit_retypes(edit);
    edit_describe(edit, "the target of %s follows its input", node_label(reshape));
    Tensor *inputs[] = {node_input(reshape, 0), edit_int64s(edit, target, count)};
    edit_replace_node(edit, reshape, edit_node(edit, "Reshape", inputs, COUNT_OF(inputs)));
}

/* Gives a -1 the size that it has when the input's name is 1. Its axis, -1 without, or -2. */
static int resolve_rest(Sym *sym, Layout layout, int64_t *target, size_t count)
{
    int rest = -1;
    int64_t others = 1;
    for (size_t i = 0; i < count; i++) {
        if (target[i] == -1) {
            rest = (int)i;
        } else if (target[i] <= 0 || !checked_multiply(others, target[i], &others)) {
            return -2;
        }
    }
    if (rest < 0) {
        return -1;
    }
    const Expr *name = expr_find_symbol(layout.dynamic, SYMBOL_NAMED);
    const Expr *traced = sym_substitute(sym, layout.dynamic, name, sym_int(sym, 1));
    int64_t total;
    if (!expr_int(sym_mul_int(sym, sym_mul_int(sym, traced, layout.before), layout.after),
                  &total) ||
        total % others != 0) {
        return -2;
    }
    target[rest] = total / others;
    return rest;
}

/* Puts the -1 of a constant target on the axis that the dynamic dimension belongs in. */
static bool free_constant_target(Edit *edit, Node *reshape)
{
    int64_t target[LIMIT_RANK];
    size_t count;
    Layout layout;
    if (!node_operand_ints(reshape, "shape", target, LIMIT_RANK, &count) ||
        !find_layout(&node_input(reshape, 0)->value, &layout) ||
        !resolve_zeros(reshape, target, count)) {
        return false;
    }
    int rest = resolve_rest(analysis_sym(edit_model(edit)), layout, target, count);
    int axis = rest < -1 ? -1 : axis_for_dynamic(layout, target, count);
    if (axis < 0 || axis == rest) {
        return false;
    }
    target[axis] = -1;
    replace_target(edit, reshape, target, count);
    return true;
}

/* The target is [1, ..., -1, ...], which moves the batch into another axis. */
static bool free_leading_one(Edit *edit, Node *reshape)
{
    int64_t target[LIMIT_RANK];
    size_t count;
    const Tensor *input = node_input(reshape, 0);
    if (!input || !node_operand_ints(reshape, "shape", target, LIMIT_RANK, &count) || count < 2 ||
        target[0] != 1 || node_int(reshape, "allowzero", 0) != 0) {
        return false;
    }
    const Expr *batch = value_dim(&input->value, 0);
    if (!expr_symbol(batch) || !size_follows_input(batch)) {
        return false;
    }
    target[0] = 0;
    replace_target(edit, reshape, target, count);
    return true;
}

/* The sizes of a Resize are [1, ...], so it takes the batch for an axis to shrink. */
static bool free_resize_batch(Edit *edit, Node *resize)
{
    int64_t sizes[LIMIT_RANK];
    size_t count;
    Tensor *input = node_input(resize, 0);
    if (!node_operand_ints(resize, "sizes", sizes, LIMIT_RANK, &count) || count < 2 ||
        sizes[0] != 1 || node_attribute(resize, "axes") ||
        !size_follows_input(value_dim(&input->value, 0))) {
        return false;
    }
    Tensor *parts[] = {edit_slice(edit, edit_unary(edit, "Shape", input), 0, 0, 1),
                       edit_int64s(edit, sizes + 1, count - 1)};
    Node *copy = edit_copy(edit, resize);
    edit_input(edit, copy, 3, edit_concat(edit, parts, COUNT_OF(parts), 0));
    edit_retypes(edit);
    edit_describe(edit, "the sizes of %s keep the batch", node_label(resize));
    edit_replace_node(edit, resize, copy);
    return true;
}

static bool free_node(Edit *edit, Node *node)
{
    if (!node_input(node, 0)) {
        return false;
    }
    if (node_is(node, "Reshape")) {
        return free_constant_target(edit, node) || free_leading_one(edit, node);
    }
    return node_is(node, "Resize") && free_resize_batch(edit, node);
}

static const Tensor *first_computed_input(const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        if (node_input(node, i) && !node_input(node, i)->value.data) {
            return node_input(node, i);
        }
    }
    return NULL;
}

static bool free_upstream(Edit *edit, const Node *node, size_t index)
{
    const Tensor *tensor = node_input(node, index);
    for (int step = 0; step < STEPS_UPSTREAM; step++) {
        Node *producer = tensor ? tensor->producer : NULL;
        if (!producer || producer->graph != node->graph) {
            return false;
        }
        if (free_node(edit, producer)) {
            return true;
        }
        tensor = first_computed_input(producer);
    }
    return false;
}

/* Repeats an operand of size 1 on `axis` as often as `like` is long on `like_axis`. */
static Tensor *repeated(Edit *edit, Tensor *operand, int axis, Tensor *like, int like_axis)
{
    if (!operand || value_static_dim(&operand->value, axis) != 1 ||
        !size_follows_input(value_dim(&like->value, like_axis))) {
        return operand;
    }
    int64_t ones[LIMIT_RANK];
    size_t trailing = (size_t)(operand->value.rank - axis - 1);
    for (size_t i = 0; i < trailing; i++) {
        ones[i] = 1;
    }
    Tensor *parts[] = {
        edit_slice(edit, edit_unary(edit, "Shape", like), 0, like_axis, like_axis + 1),
        edit_int64s(edit, ones, trailing),
    };
    return edit_binary(edit, "Expand", operand, edit_concat(edit, parts, trailing > 0 ? 2 : 1, 0));
}

/* A class token or a first hidden state that was expanded to the traced batch of 1. */
static bool repeat_operands(Edit *edit, Node *node, size_t first, int axis, Tensor *like,
                            int like_axis)
{
    Node *copy = NULL;
    for (size_t i = first; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        bool eligible = input && input->value.data && input->value.rank == like->value.rank;
        Tensor *longer = eligible ? repeated(edit, input, axis, like, like_axis) : input;
        if (longer != input) {
            copy = copy ? copy : edit_copy(edit, node);
            edit_input(edit, copy, i, longer);
        }
    }
    if (copy) {
        edit_retypes(edit);
        edit_describe(edit, "a constant is repeated for the whole batch");
        edit_replace_node(edit, node, copy);
    }
    return copy != NULL;
}

static bool repeat_concat_operands(Edit *edit, Node *concat)
{
    for (size_t i = 0; i < concat->input_count; i++) {
        Tensor *like = node_input(concat, i);
        int joined;
        if (!like ||
            !normalize_axis(node_int(concat, "axis", 0), value_rank(&like->value), &joined)) {
            continue;
        }
        for (int axis = 0; axis < like->value.rank; axis++) {
            if (axis != joined && size_follows_input(value_dim(&like->value, axis))) {
                return repeat_operands(edit, concat, 0, axis, like, axis);
            }
        }
    }
    return false;
}

static void free_baked_size(Edit *edit, Node *node)
{
    enum {
        FIRST_STATE_INPUT = 5
    };
    bool recurrent = node_is(node, "LSTM") || node_is(node, "GRU") || node_is(node, "RNN");
    int batch_axis = node_int(node, "layout", 0) == 0 ? 1 : 0;
    if (free_node(edit, node) || (node_is(node, "Concat") && repeat_concat_operands(edit, node)) ||
        (recurrent && repeat_operands(edit, node, FIRST_STATE_INPUT, batch_axis,
                                      node_input(node, 0), batch_axis))) {
        return;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (free_upstream(edit, node, i)) {
            return;
        }
    }
}

static const Rewrite REPAIRS[] = {
    {"free_baked_size", "Let a traced size follow the input", .at_node = free_baked_size},
};

Status add_baked_size_repairs(RewriteSet *set)
{
    return rewrite_set_add(set, REPAIRS, COUNT_OF(REPAIRS));
}
