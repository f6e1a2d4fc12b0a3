/*
 * squeeze() of an axis whose size is dynamic, so that the rank of its result is too. Keeping a
 * leading axis of size 1 changes nothing if broadcasting or a Reshape absorbs it later.
 */
#include "base/words.h"
#include "check/repairs/repairs.h"

static bool is_absorbed(const Tensor *tensor, int rank, int *visits_left);

/* The rank of the result, if the node counts its axes from the end and leaves the first; else -1.
 */
static int rank_after_axes(const Node *node, int rank)
{
    int64_t axes[LIMIT_RANK] = {node_int(node, "axis", 0)};
    size_t count = 1;
    bool reduces = node_has_trait(node, OP_REDUCES) && !node_has_trait(node, OP_INDEXES);
    if (reduces && (!node_operand_ints(node, "axes", axes, LIMIT_RANK, &count) || count == 0)) {
        return -1;
    }
    if (!reduces && !words_contain("ArgMax ArgMin LogSoftmax Softmax", node->op)) {
        return -1;
    }
    for (size_t i = 0; i < count; i++) {
        if (axes[i] >= 0 || axes[i] <= -rank) {
            return -1;
        }
    }
    return node_int(node, "keepdims", 1) != 0 ? rank : rank - (int)count;
}

/* The highest rank that the node broadcasts the operand with, or -1 if that is not known. */
static int rank_of_the_others(const Use *use)
{
    const Node *node = use->node;
    if (node_is(node, "Expand")) {
        int64_t length =
            node_input(node, 1) ? value_static_dim(&node_input(node, 1)->value, 0) : -1;
        return use->index == 0 && length <= LIMIT_RANK ? (int)length : -1;
    }
    int highest = 0;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *other = node_input(node, i);
        int rank = other && other != use->tensor ? value_rank(&other->value) : 0;
        if (rank < 0) {
            return -1;
        }
        highest = rank > highest ? rank : highest;
    }
    return highest;
}

static bool copies_no_size(const Node *reshape)
{
    const Tensor *target = node_input(reshape, 1);
    int64_t length = target ? value_static_dim(&target->value, 0) : -1;
    bool copies = length < 0 || length > LIMIT_RANK;
    for (int64_t i = 0; !copies && i < length; i++) {
        const Expr *size = tensor_element(target, (size_t)i);
        copies = expr_lower_bound(size) < 1 && !expr_is(size, -1);
    }
    return !copies || node_int(reshape, "allowzero", 0) != 0;
}

static bool absorbs(const Use *use, int rank, int *visits_left)
{
    const Node *node = use->node;
    if (!node || !node->standard || node_has_references(node) || node->output_count != 1) {
        return false;
    }
    if (node_is(node, "Expand") || node_has_trait(node, OP_ELEMENTWISE)) {
        int others = rank_of_the_others(use);
        return others >= rank || (others >= 0 && is_absorbed(node->outputs[0], rank, visits_left));
    }
    if (use->index != 0) {
        return false;
    }
    if (node_is(node, "Reshape")) {
        return copies_no_size(node);
    }
    bool by_matrix = node_is(node, "MatMul") && rank >= 2 && rank_of_the_others(use) == 2;
    int result_rank = by_matrix ? rank : rank_after_axes(node, rank);
    return result_rank > 0 && is_absorbed(node->outputs[0], result_rank, visits_left);
}

/* Whether all results are the same with or without a first axis of size 1, which `rank` counts. */
static bool is_absorbed(const Tensor *tensor, int rank, int *visits_left)
{
    for (const Use *use = tensor ? tensor->first_use : NULL; use; use = use->next) {
        if (--*visits_left < 0 || !absorbs(use, rank, visits_left)) {
            return false;
        }
    }
    return true;
}

static void keep_axes(Edit *edit, Node *node, Tensor *kept, bool is_exact)
{
    int visits_left = LIMIT_RANK_SEARCH_NODES;
    bool must_be_exact = !edit_data(edit);
    if (kept && must_be_exact && !is_exact &&
        !is_absorbed(node->outputs[0], value_rank(&kept->value), &visits_left)) {
        edit_refuse(edit, "a later node or an output depends on whether the axis is there");
    }
    edit_retypes(edit);
    edit_replace(edit, node->outputs[0], kept);
}

static void squeeze_static_axes(Edit *edit, Node *node)
{
    Tensor *x = node_input(node, 0);
    int64_t axes[LIMIT_RANK];
    size_t count = 0;
    bool any_doubtful = false;
    if (!x->value.has_shape || node_input(node, 1) || node_attribute(node, "axes")) {
        return;
    }
    for (int axis = 0; axis < x->value.rank; axis++) {
        const Expr *size = x->value.dims[axis];
        if (expr_is(size, 1)) {
            axes[count++] = axis;
        } else if (expr_lower_bound(size) <= 1 && expr_upper_bound(size) >= 1) {
            any_doubtful = true;
            if ((size_t)axis != count && !edit_data(edit)) {
                edit_refuse(edit, "an axis that may have size 1 is not the first");
            }
        }
    }
    Tensor *kept = count > 0 ? edit_with_ints(edit, "Squeeze", x, "axes", axes, count) : x;
    keep_axes(edit, node, kept, !any_doubtful);
}

/* The node that makes the branch's one result from an outer tensor, if it is that op. */
static const Node *sole_step(const Graph *branch, const char *op)
{
    bool has_one = branch && branch->outputs.count == 1;
    const Node *node = has_one ? tensor_made_by(graph_output(branch, 0), op) : NULL;
    return node && node_input(node, 0) && node_input(node, 0)->graph != branch ? node : NULL;
}

/* torch writes squeeze(axis) as an If between Squeeze and Identity. */
static void keep_unsqueezed_branch(Edit *edit, Node *node)
{
    const Node *squeeze = sole_step(node_graph(node, "then_branch"), "Squeeze");
    const Node *identity = sole_step(node_graph(node, "else_branch"), "Identity");
    int64_t axis = 0;
    size_t count = 0;
    if (!squeeze || !identity || node_input(squeeze, 0) != node_input(identity, 0) ||
        !node_operand_ints(squeeze, "axes", &axis, 1, &count) || count != 1) {
        return;
    }
    Tensor *x = node_input(identity, 0);
    if (x->value.has_shape && (axis == 0 || axis == -x->value.rank || edit_data(edit))) {
        keep_axes(edit, node, x, false);
    }
}

/* The data of the forms that may change results. */
static const bool ANYWAY = true;

const Rewrite SQUEEZE_REPAIRS[] = {
    {"squeeze_static_axes", "Keep a dynamic first axis, which later nodes absorb", "Squeeze",
     squeeze_static_axes},
    {"squeeze_static_axes", "Keep a dynamic first axis, which later nodes absorb", "If",
     keep_unsqueezed_branch},
    {"keep_dynamic_axes", "Never squeeze a dynamic axis, even where its size is 1", "Squeeze",
     squeeze_static_axes, .flags = REWRITE_CHANGES_RESULTS, .data = &ANYWAY},
    {"keep_dynamic_axes", "Never squeeze a dynamic axis, even where its size is 1", "If",
     keep_unsqueezed_branch, .flags = REWRITE_CHANGES_RESULTS, .data = &ANYWAY},
    {NULL},
};
