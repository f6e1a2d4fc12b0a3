/* Chains of reshapes and transpositions, also with pointwise ops between them, in fewer nodes. */
#include "passes/shape/layout.h"
#include "passes/shape/rewrites.h"
#include "passes/shape/size_builder.h"

typedef enum LinkKind {
    LINK_RESHAPE,
    LINK_TRANSPOSE,
    LINK_POINTWISE /* Its other operands are single numbers, so it works in any layout. */
} LinkKind;

typedef struct Link {
    Node *node;
    size_t operand; /* The input that the chain runs through. */
    LinkKind kind;
} Link;

/* From the last node backwards. */
typedef struct Chain {
    Link links[LIMIT_CHAIN_NODES];
    int count;
    int private_count; /* The first so many have no reader outside the chain. */
    Dims to;
} Chain;

static Tensor *link_input(const Link *link)
{
    return node_input(link->node, link->operand);
}

static bool find_pointwise_operand(const Node *node, size_t *operand)
{
    const Op *op = analysis_op(node);
    if (!op || !(op->traits & OP_ELEMENTWISE) || (op->traits & (OP_RANDOM | OP_QUANTIZES)) ||
        node->output_count != 1) {
        return false;
    }
    size_t found = 0;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        size_t count = 0;
        bool single = !input || (value_static_shape(&input->value, NULL, &count) && count == 1 &&
                                 input->value.rank <= 1);
        if (!single) {
            *operand = i;
            found++;
        }
    }
    return found == 1 &&
           value_same_shape(&node_input(node, *operand)->value, &node->outputs[0]->value);
}

static bool read_link(Node *node, Link *link)
{
    *link = (Link){node, 0, LINK_RESHAPE};
    if (!node_output(node, 0) || !node_input(node, 0) || node_has_references(node)) {
        return false;
    }
    if (node_reshapes(node)) {
        return true;
    }
    link->kind = node_is(node, "Transpose") ? LINK_TRANSPOSE : LINK_POINTWISE;
    return link->kind == LINK_TRANSPOSE || find_pointwise_operand(node, &link->operand);
}

static void collect_chain(Node *last, Chain *chain)
{
    chain->count = 0;
    chain->private_count = 0;
    bool is_private = true;
    for (Node *node = last;
         node && node->graph == last->graph && chain->count < LIMIT_CHAIN_NODES;) {
        Link *link = &chain->links[chain->count];
        if (!read_link(node, link) || (link->kind == LINK_POINTWISE && !is_private)) {
            return;
        }
        chain->count++;
        chain->private_count += is_private;
        is_private &= tensor_sole_user(link_input(link)) != NULL;
        node = link_input(link)->producer;
    }
}

static int count_links(const Chain *chain, int length, LinkKind kind)
{
    int count = 0;
    for (int i = 0; i < length; i++) {
        count += chain->links[i].kind == kind;
    }
    return count;
}

static bool follow_layout(const Chain *chain, int length, Layout *layout)
{
    for (int i = length - 1; i >= 0; i--) {
        const Link *link = &chain->links[i];
        Dims dims;
        int64_t perm[LIMIT_RANK];
        if (link->kind == LINK_TRANSPOSE &&
            !(tensor_dims(link_input(link), &dims) && transpose_perm(link->node, perm) &&
              layout_transpose(layout, &dims, perm))) {
            return false;
        }
    }
    return true;
}

/* True when the Reshape's target means the same whatever the shape of its input. */
static bool target_is_absolute(const Node *reshape)
{
    Dims target;
    if (node_int(reshape, "allowzero", 0) != 0) {
        return true;
    }
    if (!tensor_sizes(node_input(reshape, 1), &target)) {
        return false;
    }
    for (int i = 0; i < target.count; i++) {
        if (!size_is_positive(target.at[i]) && !expr_is(target.at[i], -1)) {
            return false;
        }
    }
    return true;
}

static void offer_targets(SizeBuilder *builder, const Chain *chain)
{
    for (int i = 0; i < chain->count; i++) {
        const Node *node = chain->links[i].node;
        Tensor *target = node_is(node, "Reshape") ? node_input(node, 1) : NULL;
        const Node *concat = tensor_made_by(target, "Concat");
        size_builder_offer_sizes(builder, target);
        for (size_t j = 0; concat && j < concat->input_count && j < LIMIT_RANK; j++) {
            size_builder_offer_sizes(builder, node_input(concat, j));
        }
    }
}

/* A computed target is put together from the chain's own. NULL when that is not possible. */
static Tensor *reshape_within(Edit *edit, const Chain *chain, Tensor *x, const Dims *to)
{
    Tensor *reshaped = reshape_by_constant(edit, x, to);
    if (reshaped || !x) {
        return reshaped;
    }
    const Node *last = chain->links[0].node;
    if (dims_equal(to, &chain->to) && node_is(last, "Reshape") && target_is_absolute(last)) {
        Node *copy = edit_copy(edit, last);
        edit_input(edit, copy, 0, x);
        return edit_finish(edit, copy);
    }
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    offer_targets(&builder, chain);
    Dims choices[TARGET_CHOICES];
    size_t count = reshape_targets(edit_sym(edit), &x->value, to, NULL, false, choices);
    Tensor *target = size_builder_emit(&builder, 1, choices, count);
    size_builder_free(&builder);
    return target ? edit_binary(edit, "Reshape", x, target) : NULL;
}

static int route_length(const Route *route, const Dims *from, const Dims *to)
{
    bool arrives = route->before.count == to->count;
    for (int i = 0; arrives && i < to->count; i++) {
        arrives = route->before.at[route->perm[i]] == to->at[i];
    }
    return !dims_equal(&route->before, from) + 1 + !arrives;
}

static Tensor *apply_pointwise(Edit *edit, const Chain *chain, int length, Tensor *x)
{
    for (int i = length - 1; i >= 0; i--) {
        if (chain->links[i].kind == LINK_POINTWISE) {
            Node *copy = edit_copy(edit, chain->links[i].node);
            edit_input(edit, copy, chain->links[i].operand, x);
            x = edit_finish(edit, copy);
        }
    }
    return x;
}

/* Without a route, only reshapes. */
static Tensor *emit_route(Edit *edit, const Chain *chain, int length, const Route *route)
{
    Tensor *x = apply_pointwise(edit, chain, length, link_input(&chain->links[length - 1]));
    if (route) {
        x = reshape_within(edit, chain, x, &route->before);
        x = x ? edit_with_ints(edit, "Transpose", x, "perm", route->perm,
                               (size_t)route->before.count)
              : NULL;
    }
    return reshape_within(edit, chain, x, &chain->to);
}

/* Whether `cost` nodes, of which `transposes` move data, are better than the first `length` links.
 */
static bool is_shorter(const Chain *chain, int length, int cost, int transposes)
{
    int dying = length < chain->private_count ? length : chain->private_count;
    int saved = dying - count_links(chain, dying, LINK_POINTWISE) - cost;
    if (transposes > count_links(chain, dying, LINK_TRANSPOSE)) {
        return false;
    }
    /* Reading past a shared node costs nothing, and it dies once all its readers do so. */
    return saved > 0 || (saved == 0 && cost == 1 && length > dying && dying == 1);
}

static Tensor *shorten(Edit *edit, const Chain *chain, int length)
{
    const Link *first = &chain->links[length - 1];
    Dims from = {.count = -1};
    Layout layout = {0};
    if (first->kind == LINK_POINTWISE) {
        return NULL;
    }
    bool known = tensor_dims(link_input(first), &from);
    if (count_links(chain, length, LINK_TRANSPOSE) > 0) {
        if (!known) {
            return NULL;
        }
        layout_init(&layout, edit_sym(edit), &from);
        if (!follow_layout(chain, length, &layout)) {
            return NULL;
        }
    }
    Route routes[LAYOUT_ROUTES];
    int count = layout_routes(&layout, &from, &chain->to, routes);
    if (count == 0) {
        int cost = !(known && dims_equal(&from, &chain->to));
        return is_shorter(chain, length, cost, 0) ? emit_route(edit, chain, length, NULL) : NULL;
    }
    for (int cost = 1; cost <= 3 && is_shorter(chain, length, cost, 1); cost++) {
        for (int i = 0; i < count; i++) {
            Tensor *result = route_length(&routes[i], &from, &chain->to) == cost
                                 ? emit_route(edit, chain, length, &routes[i])
                                 : NULL;
            if (result) {
                return result;
            }
        }
    }
    return NULL;
}

void merge_layout_chain(Edit *edit, Node *node)
{
    Chain chain;
    if (!tensor_dims(node_output(node, 0), &chain.to)) {
        return;
    }
    collect_chain(node, &chain);
    if (chain.count == 0 || chain.links[0].kind == LINK_POINTWISE) {
        return;
    }
    for (int length = chain.count; length > 0; length--) {
        Tensor *result = shorten(edit, &chain, length);
        if (result) {
            edit_replace(edit, node->outputs[0], result);
            if (edit_gain(edit) < 0) {
                edit_refuse(edit, "the shorter chain needs more shape arithmetic than it saves");
            }
            return;
        }
    }
}
