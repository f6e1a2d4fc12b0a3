#include "passes/inspect/pairing.h"

#include "base/map.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "passes/inspect/counts.h"

typedef uint64_t (*Key)(const Side *side, const Node *node);

/* Nodes of the second model that share a key, in order. */
typedef struct Candidate {
    Node *node;
    struct Candidate *next;
} Candidate;

typedef struct Matcher {
    Pairing *pairing;
    Context *context;
    Arena scratch;
    List worklist; /* Nodes of the first model whose neighbours are still to be paired. */
} Matcher;

Node *partner_of(const Side *side, const Node *node)
{
    return (Node *)side->partners[node->object.id];
}

static void set_partners(Pairing *pairing, Object *a, Object *b)
{
    pairing->first.partners[a->id] = b;
    pairing->second.partners[b->id] = a;
}

static bool is_unpaired(const Side *side, const Node *node)
{
    return node && !partner_of(side, node) && !node_is_weight(node);
}

static void try_pair(Matcher *matcher, Node *a, Node *b)
{
    Pairing *pairing = matcher->pairing;
    if (is_unpaired(&pairing->first, a) && is_unpaired(&pairing->second, b) &&
        hash_op(&pairing->first.hashes, a) == hash_op(&pairing->second.hashes, b)) {
        set_partners(pairing, &a->object, &b->object);
        list_push(matcher->context, &matcher->worklist, a);
    }
}

static uint64_t key_deep(const Side *side, const Node *node)
{
    return side->hashes.deep[node->object.id];
}

static uint64_t key_own(const Side *side, const Node *node)
{
    return side->hashes.own[node->object.id];
}

static uint64_t key_op(const Side *side, const Node *node)
{
    return hash_op(&side->hashes, node);
}

static uint64_t key_label(const Side *side, const Node *node)
{
    return hash_name(node_label(node), key_op(side, node));
}

static void index_nodes(Matcher *matcher, const Side *side, const List *nodes, Key key, Map *index)
{
    for (size_t i = nodes->count; i > 0; i--) {
        Node *node = nodes->items[i - 1];
        Candidate *candidate =
            is_unpaired(side, node) ? arena_new(&matcher->scratch, 1, sizeof *candidate) : NULL;
        if (candidate) {
            *candidate = (Candidate){node, map_get(index, key(side, node))};
            map_put(matcher->context, index, key(side, node), candidate);
        }
    }
}

static void pair_by(Matcher *matcher, const List *firsts, const List *seconds, Key key,
                    bool only_unique)
{
    const Side *first = &matcher->pairing->first;
    ArenaMark mark = arena_mark(&matcher->scratch);
    Map first_keys = {0};
    Map candidates = {0};
    index_nodes(matcher, &matcher->pairing->second, seconds, key, &candidates);
    if (only_unique) {
        index_nodes(matcher, first, firsts, key, &first_keys);
    }
    for (size_t i = 0; i < firsts->count; i++) {
        Node *node = firsts->items[i];
        const Candidate *found =
            is_unpaired(first, node) ? map_get(&candidates, key(first, node)) : NULL;
        const Candidate *in_first = map_get(&first_keys, key(first, node));
        if (found && (!only_unique || (!found->next && in_first && !in_first->next))) {
            try_pair(matcher, node, found->node);
            map_put(matcher->context, &candidates, key(first, node), found->next);
        }
    }
    map_free(matcher->context, &first_keys);
    map_free(matcher->context, &candidates);
    arena_rewind(&matcher->scratch, mark);
}

static void list_unpaired_users(Matcher *matcher, const Side *side, const Tensor *tensor,
                                List *users)
{
    for (const Use *use = tensor ? tensor->first_use : NULL; use; use = use->next) {
        if (is_unpaired(side, use->node)) {
            list_push(matcher->context, users, use->node);
        }
    }
}

static void pair_users(Matcher *matcher, const Tensor *a, const Tensor *b)
{
    List firsts = {0};
    List seconds = {0};
    list_unpaired_users(matcher, &matcher->pairing->first, a, &firsts);
    list_unpaired_users(matcher, &matcher->pairing->second, b, &seconds);
    const Key keys[] = {key_own, key_label, key_op};
    for (size_t i = 0; firsts.count > 0 && seconds.count > 0 && i < COUNT_OF(keys); i++) {
        pair_by(matcher, &firsts, &seconds, keys[i], false);
    }
    list_free(matcher->context, &firsts);
    list_free(matcher->context, &seconds);
}

static void pair_producers(Matcher *matcher, const Tensor *a, const Tensor *b)
{
    if (a && b) {
        try_pair(matcher, a->producer, b->producer);
    }
}

static void pair_ports(Matcher *matcher, const Graph *a, const Graph *b)
{
    for (size_t i = 0; i < a->inputs.count && i < b->inputs.count; i++) {
        pair_users(matcher, graph_input(a, i), graph_input(b, i));
    }
    for (size_t i = 0; i < a->outputs.count && i < b->outputs.count; i++) {
        pair_producers(matcher, graph_output(a, i), graph_output(b, i));
    }
}

static void propagate(Matcher *matcher)
{
    for (size_t next = 0; next < matcher->worklist.count; next++) {
        const Node *a = matcher->worklist.items[next];
        const Node *b = partner_of(&matcher->pairing->first, a);
        for (size_t i = 0; i < a->input_count; i++) {
            pair_producers(matcher, node_input(a, i), node_input(b, i));
        }
        for (size_t i = 0; i < a->output_count; i++) {
            pair_users(matcher, node_output(a, i), node_output(b, i));
        }
        for (size_t i = 0; a->has_subgraphs && i < a->attribute_count; i++) {
            const Graph *inner = node_graph(a, a->attributes[i].name);
            const Graph *other = node_graph(b, a->attributes[i].name);
            if (inner && other) {
                pair_ports(matcher, inner, other);
            }
        }
    }
    matcher->worklist.count = 0;
}

static Tensor *same_port_in(const Model *model, const Tensor *tensor, bool is_input)
{
    return model_find_port(model, (Bytes){tensor->name, name_size(tensor->name)}, is_input);
}

/* The port of the same name, else one in the same place that was merely renamed. */
static Tensor *partner_port(const Pairing *pairing, size_t index, bool is_input)
{
    const Model *first = pairing->first.hashes.model;
    const Model *second = pairing->second.hashes.model;
    const List *ours = is_input ? &first->graph->inputs : &first->graph->outputs;
    const List *theirs = is_input ? &second->graph->inputs : &second->graph->outputs;
    Tensor *named = same_port_in(second, ((const Port *)ours->items[index])->use.tensor, is_input);
    if (named || index >= theirs->count) {
        return named;
    }
    Tensor *placed = ((const Port *)theirs->items[index])->use.tensor;
    return same_port_in(first, placed, is_input) ? NULL : placed;
}

Tensor *partner_output(const Pairing *pairing, size_t index)
{
    return partner_port(pairing, index, false);
}

static void pair_interface(Matcher *matcher)
{
    Pairing *pairing = matcher->pairing;
    const Graph *graph = pairing->first.hashes.model->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        Tensor *other = partner_port(pairing, i, true);
        if (other) {
            set_partners(pairing, &graph_input(graph, i)->object, &other->object);
            pair_users(matcher, graph_input(graph, i), other);
        }
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        pair_producers(matcher, graph_output(graph, i), partner_output(pairing, i));
    }
}

static Status side_init(Side *side, Model *model)
{
    TRY(hashes_init(&side->hashes, model));
    side->partners = memory_new(&model->context, model->objects.count, sizeof *side->partners);
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (!node_is_weight(node)) {
            list_push(&model->context, &side->nodes, node);
        }
    }
    return model->context.failure;
}

Status pairing_init(Pairing *pairing, Model *first, Model *second)
{
    *pairing = (Pairing){0};
    TRY(side_init(&pairing->first, first));
    TRY(side_init(&pairing->second, second));
    const List *firsts = &pairing->first.nodes;
    const List *seconds = &pairing->second.nodes;
    Matcher matcher = {pairing, &first->context};
    arena_init(&matcher.scratch, matcher.context);
    pair_by(&matcher, firsts, seconds, key_deep, false);
    pair_by(&matcher, firsts, seconds, key_own, true);
    pair_interface(&matcher);
    propagate(&matcher);
    pair_by(&matcher, firsts, seconds, key_label, true);
    propagate(&matcher);
    arena_free(&matcher.scratch);
    list_free(matcher.context, &matcher.worklist);
    return first->context.failure;
}

static void side_free(Side *side)
{
    if (side->hashes.model) {
        list_free(&side->hashes.model->context, &side->nodes);
        memory_free(&side->hashes.model->context, side->partners);
    }
    hashes_free(&side->hashes);
}

void pairing_free(Pairing *pairing)
{
    side_free(&pairing->first);
    side_free(&pairing->second);
}

bool tensors_correspond(const Pairing *pairing, const Tensor *a, const Tensor *b)
{
    if (!a || !b) {
        return a == b;
    }
    if (pairing->first.hashes.deep[a->object.id] == pairing->second.hashes.deep[b->object.id]) {
        return true;
    }
    if (a->producer && b->producer) {
        return partner_of(&pairing->first, a->producer) == b->producer &&
               a->output_index == b->output_index;
    }
    return pairing->first.partners[a->object.id] == &b->object;
}
