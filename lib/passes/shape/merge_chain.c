/*
 * Shortens a chain of reshapes and transpositions. The ops within it that compute something are
 * put before all of those, or else after all of them.
 */
#include "passes/shape/chain.h"
#include "passes/shape/reorder.h"
#include "passes/shape/rewrites.h"

/* The first `length` links, seen as one reordering. */
typedef struct Merge {
    const Chain *chain;
    int length;
    bool computes_first;
    Layout layout;
    Dims from; /* Its count is -1 when it is unknown. */
    Dims to;
} Merge;

/* The link that is nearest to the reordering's side of the chain and works on rows, or -1. */
static int nearest_rows_link(const Merge *merge)
{
    int found = -1;
    for (int i = 0; i < merge->length; i++) {
        if (merge->chain->links[i].kind == LINK_ROWS && (found < 0 || !merge->computes_first)) {
            found = i;
        }
    }
    return found;
}

static bool keeps_rows(const Link *link)
{
    const Value *input = &link_input(link)->value;
    int64_t perm[LIMIT_RANK];
    if (link->kind == LINK_TRANSPOSE) {
        return transpose_perm(link->node, perm) && input->rank > 0 &&
               perm[input->rank - 1] == input->rank - 1;
    }
    const Expr *width = value_dim(input, -1);
    return size_is_positive(width) && width == value_dim(&link->node->outputs[0]->value, -1);
}

/* Links that change sides with one that works on rows must keep the rows, whose width changes. */
static bool follow_links(Sym *sym, Merge *merge)
{
    const Link *links = merge->chain->links;
    int rows = nearest_rows_link(merge);
    const Expr *width = NULL;
    if (rows >= 0) {
        Dims *far_end = merge->computes_first ? &merge->from : &merge->to;
        const Tensor *near =
            merge->computes_first ? links[rows].node->outputs[0] : link_input(&links[rows]);
        width = value_dim(&near->value, -1);
        if (!size_is_positive(width) || far_end->count < 2) {
            return false;
        }
        far_end->at[far_end->count - 1] = width;
    }
    if (merge->from.count < 0) {
        return rows < 0 && chain_count(merge->chain, merge->length, LINK_TRANSPOSE) == 0;
    }
    layout_init(&merge->layout, sym, &merge->from);
    for (int i = merge->length - 1; i >= 0; i--) {
        bool crosses = rows >= 0 && (i > rows) == merge->computes_first;
        if (crosses && link_moves(&links[i]) && !keeps_rows(&links[i])) {
            return false;
        }
        if (links[i].kind != LINK_TRANSPOSE) {
            continue;
        }
        Dims dims;
        int64_t perm[LIMIT_RANK];
        if (!link_transposition(&links[i], &dims, perm)) {
            return false;
        }
        if (crosses) {
            dims.at[dims.count - 1] = width;
        }
        if (!layout_transpose(&merge->layout, &dims, perm)) {
            return false;
        }
    }
    return true;
}

static Tensor *emit_computation(Edit *edit, const Merge *merge, Tensor *x)
{
    for (int i = merge->length - 1; x && i >= 0; i--) {
        const Link *link = &merge->chain->links[i];
        if (!link_moves(link)) {
            Node *copy = edit_copy(edit, link->node);
            edit_input(edit, copy, link->operand, x);
            x = edit_finish(edit, copy);
        }
    }
    return x;
}

/* The most nodes that the reordering may take to be worth it; negative when it never is. */
static int node_budget(const Merge *merge)
{
    const Chain *chain = merge->chain;
    int dying = merge->length < chain->private_count ? merge->length : chain->private_count;
    int transposes = chain_count(chain, dying, LINK_TRANSPOSE);
    if (merge->layout.count > 1 && transposes == 0) {
        return -1;
    }
    /* Reading past a shared node costs nothing, and it dies once all its readers do so. */
    if (dying == 1 && merge->length > 1) {
        return 1;
    }
    return transposes + chain_count(chain, dying, LINK_RESHAPE) - 1;
}

static Tensor *emit_merge(Edit *edit, const Merge *merge)
{
    int most = node_budget(merge);
    int least = merge->layout.count > 1; /* A transposition. */
    if (least > most || reorder_cost(&merge->layout, &merge->from, &merge->to) > most) {
        return NULL;
    }
    Tensor *x = link_input(&merge->chain->links[merge->length - 1]);
    x = merge->computes_first ? emit_computation(edit, merge, x) : x;
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    for (int i = 0; i < merge->chain->count; i++) {
        offer_reshape_target(&builder, merge->chain->links[i].node);
    }
    Tensor *moved = emit_reorder(&builder, x, &merge->layout, &merge->from, &merge->to, most);
    size_builder_free(&builder);
    return merge->computes_first ? moved : emit_computation(edit, merge, moved);
}

static Tensor *shorten(Edit *edit, const Chain *chain, int length, bool computes_first)
{
    Merge merge;
    merge.chain = chain;
    merge.length = length;
    merge.computes_first = computes_first;
    merge.layout.count = 0;
    if (!tensor_dims(link_input(&chain->links[length - 1]), &merge.from)) {
        merge.from.count = -1;
    }
    if (!tensor_dims(chain->links[0].node->outputs[0], &merge.to) ||
        !follow_links(edit_sym(edit), &merge)) {
        return NULL;
    }
    return emit_merge(edit, &merge);
}

void merge_layout_chain(Edit *edit, Node *node)
{
    Chain chain;
    chain_ending_at(node, node->graph, &chain);
    for (int length = chain.count; length > 0; length--) {
        if (!link_moves(&chain.links[length - 1])) {
            continue;
        }
        Tensor *result = shorten(edit, &chain, length, true);
        if (!result && chain_count(&chain, length, LINK_ROWS) > 0) {
            result = shorten(edit, &chain, length, false);
        }
        if (result) {
            edit_replace(edit, node->outputs[0], result);
            require_no_loss(edit);
            return;
        }
    }
}
