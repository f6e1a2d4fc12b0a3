#include "passes/shape/chain.h"

/* The one operand that is not a single number or a single row, and what that makes of the node. */
static bool read_elementwise(const Node *node, Link *link)
{
    size_t found = 0;
    link->kind = LINK_POINTWISE;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        int rank = input ? value_rank(&input->value) : 0;
        if (rank < 0 || rank > 1) {
            link->operand = i;
            found++;
        } else if (rank == 1 && value_static_dim(&input->value, 0) != 1) {
            link->kind = LINK_ROWS;
        }
    }
    return found == 1 && value_same_shape(&link_input(link)->value, &node->outputs[0]->value);
}

/* Whether all but the `tail` last axes of input 0 pass through, and meet no other operand. */
static bool works_on_rows(const AxisMap *map, int tail)
{
    const Subscripts *x = &map->inputs[0];
    bool by_rows = x->any_rank && x->rank == map->outputs[0].rank;
    for (size_t i = 1; i < map->node->input_count; i++) {
        by_rows &= map->inputs[i].rank >= 0;
        for (int axis = 0; axis < map->inputs[i].rank; axis++) {
            int met = subscripts_find(x, map->inputs[i].labels[axis]);
            by_rows &= met < 0 || met >= x->rank - tail;
        }
    }
    for (int axis = 0; axis < x->rank - tail; axis++) {
        by_rows &= axis_map_follow(map, 0, axis) == axis;
    }
    return by_rows;
}

static bool read_link(Node *node, bool may_compute, Link *link)
{
    *link = (Link){node, 0, LINK_RESHAPE};
    if (node->output_count != 1 || !node->outputs[0] || !node_input(node, 0) ||
        node_has_references(node)) {
        return false;
    }
    if (node_reshapes(node)) {
        return true;
    }
    if (!may_compute && !node_is(node, "Transpose")) {
        return false;
    }
    if (node_has_trait(node, OP_ELEMENTWISE)) {
        return node_is_elementwise(node) && read_elementwise(node, link);
    }
    link->kind = node_is(node, "Transpose") ? LINK_TRANSPOSE : LINK_ROWS;

    /* The axis map is dear, and wasted where the chain cannot go on to a link that moves. */
    const Node *before = node_input(node, 0)->producer;
    bool leads_on = before && (node_input(node, 0)->use_count == 1 || node_reshapes(before) ||
                               node_is(before, "Transpose"));
    return link->kind == LINK_TRANSPOSE ||
           (leads_on && node->standard && !op_is_random(analysis_op(node), node) &&
            axis_map_passes(analysis_op(node), node, works_on_rows, 1));
}

void chain_ending_at(Node *last, const Graph *graph, Chain *chain)
{
    chain->count = 0;
    chain->private_count = 0;
    bool is_private = true;
    for (Node *node = last; node && node->graph == graph && chain->count < LIMIT_CHAIN_NODES;) {
        Link *link = &chain->links[chain->count];
        if (!read_link(node, is_private, link)) {
            return;
        }
        chain->count++;
        chain->private_count += is_private;
        is_private &= link_input(link)->use_count == 1;
        node = link_input(link)->producer;
    }
}

void chain_starting_at(const Tensor *tensor, Chain *chain)
{
    Link links[LIMIT_CHAIN_NODES];
    int count = 0;
    for (; count < LIMIT_CHAIN_NODES; count++) {
        Node *reader = tensor_sole_user(tensor);
        if (!reader || reader->graph != tensor->graph || node_input(reader, 0) != tensor ||
            !read_link(reader, false, &links[count])) {
            break;
        }
        tensor = reader->outputs[0];
    }
    for (int i = 0; i < count; i++) {
        chain->links[i] = links[count - 1 - i];
    }
    chain->count = count;
    chain->private_count = count;
}

int chain_count(const Chain *chain, int length, LinkKind kind)
{
    int count = 0;
    for (int i = 0; i < length; i++) {
        count += chain->links[i].kind == kind;
    }
    return count;
}

bool link_transposition(const Link *link, Dims *dims, int64_t *perm)
{
    return tensor_dims(link_input(link), dims) && transpose_perm(link->node, perm);
}

bool chain_follow(const Chain *chain, int length, Layout *layout)
{
    for (int i = length - 1; i >= 0; i--) {
        Dims dims;
        int64_t perm[LIMIT_RANK];
        if (chain->links[i].kind == LINK_TRANSPOSE &&
            !(link_transposition(&chain->links[i], &dims, perm) &&
              layout_transpose(layout, &dims, perm))) {
            return false;
        }
    }
    return true;
}
