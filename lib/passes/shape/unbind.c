/*
 * Equal parts of one tensor that are each reordered afterwards, as packed queries, keys and values
 * are. The reordering is done once, before a single Split.
 */
#include "passes/shape/chain.h"
#include "passes/shape/part.h"
#include "passes/shape/reorder.h"
#include "passes/shape/rewrites.h"

typedef struct Branch {
    Chain chain;
    Tensor *end;
    Dims to;
} Branch;

typedef struct Unbind {
    Sym *sym;
    Dims whole; /* The shape of the tensor that is taken apart. */
    int axis;
    Chain before; /* What leads up to it. */
    Branch *branches;
    size_t count;
    const Expr *count_size;
} Unbind;

/* Parts come out of the Split as branch `model` ends, joined along its axis `axis`. */
typedef struct Choice {
    const Branch *model;
    int axis;
    int length; /* Of the chain before that is merged in. */
    int saving;
} Choice;

static const Expr *span(Sym *sym, const Dims *dims, int first, int end)
{
    return sym_product(sym, dims->at + first, (size_t)(end - first));
}

/* Swaps the first two of three axes. */
static bool swap_outer(Layout *layout, const Expr *first, const Expr *second, const Expr *inner)
{
    Dims dims = {3, {first, second, inner}};
    return first && second && inner && layout_transpose(layout, &dims, (const int64_t[]){1, 0, 2});
}

/* Does the branch's transpositions to all parts at once, which lie along a new first axis. */
static bool follow_stacked(const Unbind *unbind, const Chain *chain, Layout *layout)
{
    for (int i = chain->count - 1; i >= 0; i--) {
        Dims dims;
        int64_t perm[LIMIT_RANK];
        if (chain->links[i].kind != LINK_TRANSPOSE) {
            continue;
        }
        if (!link_transposition(&chain->links[i], &dims, perm) || dims.count == LIMIT_RANK) {
            return false;
        }
        for (int axis = dims.count++; axis > 0; axis--) {
            dims.at[axis] = dims.at[axis - 1];
            perm[axis] = perm[axis - 1] + 1;
        }
        dims.at[0] = unbind->count_size;
        perm[0] = 0;
        if (!layout_transpose(layout, &dims, perm)) {
            return false;
        }
    }
    return true;
}

static bool undo_chain(const Chain *chain, Layout *layout)
{
    for (int i = 0; i < chain->count; i++) {
        Dims dims;
        int64_t perm[LIMIT_RANK];
        int64_t back[LIMIT_RANK];
        if (chain->links[i].kind != LINK_TRANSPOSE) {
            continue;
        }
        if (!link_transposition(&chain->links[i], &dims, perm)) {
            return false;
        }
        Dims after = {.count = dims.count};
        for (int axis = 0; axis < dims.count; axis++) {
            after.at[axis] = dims.at[perm[axis]];
            back[perm[axis]] = axis;
        }
        if (!layout_transpose(layout, &after, back)) {
            return false;
        }
    }
    return true;
}

/* From the model's end to that of another branch. */
static bool branch_layout(Sym *sym, const Branch *model, const Branch *branch, Layout *layout)
{
    layout_init(layout, sym, &model->to);
    return undo_chain(&model->chain, layout) &&
           chain_follow(&branch->chain, branch->chain.count, layout);
}

static Tensor *chain_source(const Unbind *unbind, Tensor *whole, int length)
{
    return length > 0 ? link_input(&unbind->before.links[length - 1]) : whole;
}

/* From the start of the chain before to the input of the Split. */
static bool trunk_layout(const Unbind *unbind, const Choice *choice, const Dims *from,
                         Layout *layout, Dims *to)
{
    Sym *sym = unbind->sym;
    const Dims *whole = &unbind->whole;
    const Dims *end = &choice->model->to;
    const Expr *inner = span(sym, whole, unbind->axis, whole->count);
    *to = *end;
    to->at[choice->axis] = sym_mul(sym, end->at[choice->axis], unbind->count_size);
    layout_init(layout, sym, from);
    return to->at[choice->axis] && chain_follow(&unbind->before, choice->length, layout) &&
           swap_outer(layout, span(sym, whole, 0, unbind->axis), unbind->count_size,
                      sym_exact_div(sym, inner, unbind->count_size)) &&
           follow_stacked(unbind, &choice->model->chain, layout) &&
           swap_outer(layout, unbind->count_size, span(sym, end, 0, choice->axis),
                      span(sym, end, choice->axis, end->count));
}

/* Nodes that the branches save when they start from the model's end. */
static bool branch_saving(const Unbind *unbind, const Branch *model, int *saving)
{
    *saving = 0;
    for (size_t i = 0; i < unbind->count; i++) {
        const Branch *branch = &unbind->branches[i];
        Layout layout;
        if (!branch_layout(unbind->sym, model, branch, &layout)) {
            return false;
        }
        /* No branch gets a transposition that it did not have. */
        if (layout.count > 1 &&
            chain_count(&branch->chain, branch->chain.count, LINK_TRANSPOSE) == 0 &&
            unbind->before.count == 0) {
            return false;
        }
        *saving += branch->chain.count - reorder_cost(&layout, &model->to, &branch->to);
    }
    return true;
}

static void improve_choice(const Unbind *unbind, Tensor *whole, const Branch *model, Choice *best)
{
    int saving = 0;
    Dims from;
    /* The first axis may be the batch, which ncnn cannot split. */
    Choice choice = {model, unbind->axis == 0 ? 0 : 1, unbind->before.count};
    if (!branch_saving(unbind, model, &saving) ||
        !tensor_dims(chain_source(unbind, whole, choice.length), &from)) {
        return;
    }
    for (; choice.axis < model->to.count; choice.axis++) {
        const Expr *size = model->to.at[choice.axis];
        Layout layout;
        Dims to;
        if (size_is_number(size) && size_is_positive(size) &&
            trunk_layout(unbind, &choice, &from, &layout, &to)) {
            choice.saving = saving + choice.length - reorder_cost(&layout, &from, &to);
            *best = choice.saving > best->saving ? choice : *best;
        }
    }
}

static void emit_choice(SizeBuilder *builder, const Unbind *unbind, Tensor *whole,
                        const Choice *choice)
{
    Edit *edit = builder->edit;
    Tensor *x = chain_source(unbind, whole, choice->length);
    Layout layout;
    Dims from;
    Dims to;
    tensor_dims(x, &from);
    trunk_layout(unbind, choice, &from, &layout, &to);
    Tensor *joined = emit_reorder(builder, x, &layout, &from, &to, 3);
    int64_t sizes[LIMIT_UNBOUND_PARTS];
    for (size_t i = 0; i < unbind->count; i++) {
        sizes[i] = expr_constant(choice->model->to.at[choice->axis]);
    }
    Node *split = joined ? edit_split(edit, joined, choice->axis, sizes, unbind->count) : NULL;
    for (size_t i = 0; split && i < unbind->count; i++) {
        const Branch *branch = &unbind->branches[i];
        branch_layout(unbind->sym, choice->model, branch, &layout);
        Tensor *result = emit_reorder(builder, edit_result(edit, split, i), &layout,
                                      &choice->model->to, &branch->to, 3);
        if (!result) {
            edit_refuse(edit, "a part would need a computed shape");
        }
        edit_replace(edit, branch->end, result);
    }
}

static bool read_branches(Edit *edit, const Sibling *siblings, Unbind *unbind)
{
    unbind->branches = edit_scratch(edit, unbind->count, sizeof *unbind->branches);
    for (size_t i = 0; unbind->branches && i < unbind->count; i++) {
        Branch *branch = &unbind->branches[i];
        chain_starting_at(siblings[i].tensor, &branch->chain);
        branch->end =
            branch->chain.count ? branch->chain.links[0].node->outputs[0] : siblings[i].tensor;
        if (siblings[i].part.count != siblings[0].part.count ||
            !tensor_dims(branch->end, &branch->to)) {
            return false;
        }
    }
    return unbind->branches != NULL;
}

void reorder_before_split(Edit *edit, Node *node)
{
    Unbind unbind = {.sym = edit_sym(edit)};
    const Sibling *siblings = find_tiling(edit, node, &unbind.count);
    Tensor *whole = node_input(node, 0);
    if (!siblings || unbind.count > LIMIT_UNBOUND_PARTS || !tensor_dims(whole, &unbind.whole) ||
        !read_branches(edit, siblings, &unbind)) {
        return;
    }
    unbind.axis = siblings->part.axis;
    unbind.count_size = sym_int(unbind.sym, (int64_t)unbind.count);
    size_t part_nodes = node_is(node, "Split") ? 1 : unbind.count;
    chain_ending_at(whole->use_count == part_nodes ? whole->producer : NULL, node->graph,
                    &unbind.before);
    int length = 0;
    while (length < unbind.before.private_count && link_moves(&unbind.before.links[length])) {
        length++;
    }
    unbind.before.count = length;

    Choice best = {.saving = 1 - (int)part_nodes};
    for (size_t i = 0; i < unbind.count; i++) {
        improve_choice(&unbind, whole, &unbind.branches[i], &best);
    }
    if (!best.model) {
        return;
    }
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    for (size_t i = 0; i <= unbind.count; i++) {
        const Chain *chain = i < unbind.count ? &unbind.branches[i].chain : &unbind.before;
        for (int j = 0; j < chain->count; j++) {
            offer_reshape_target(&builder, chain->links[j].node);
        }
    }
    emit_choice(&builder, &unbind, whole, &best);
    size_builder_free(&builder);
    require_gain(edit);
}
