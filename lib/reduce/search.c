/*
 * Which nodes the failure needs. A bisection finds the shortest start of the list of suspects with
 * which it shows. The last of those is needed, and those after it are cleared. The rest are sorted
 * by their distance from the needed nodes, since the next one is usually close by.
 */
#include "analysis/analysis.h"
#include "ir/clone.h"
#include "passes/surgery/bypass.h"
#include "reduce/reducer.h"

typedef struct Search {
    Reducer *reducer;
    Model *base;
    List suspects; /* Node. With the needed ones, they are known to fail. */
    List needed;
    uint8_t *roles; /* NodeRole, by a node's id. */
} Search;

static void set_roles(Search *search, const List *nodes, size_t count, NodeRole role)
{
    for (size_t i = 0; i < count; i++) {
        search->roles[((const Node *)nodes->items[i])->object.id] = (uint8_t)role;
    }
}

/* Tries the needed nodes with the first `count` suspects. */
static Status try_nodes(Search *search, size_t count, bool *fails)
{
    Model *base = search->base;
    memset(search->roles, NODE_DROPPED, base->objects.count);
    set_roles(search, &search->suspects, count, NODE_KEPT);
    set_roles(search, &search->needed, search->needed.count, NODE_NEEDED);
    uint8_t *in_order = memory_new(&base->context, base->objects.count, 1);
    TRY(base->context.failure);
    size_t place = 0;
    for (Node *node = base->graph->first_node; node; node = walk_next(node, base->graph)) {
        in_order[place++] = search->roles[node->object.id];
    }
    Model *candidate = NULL;
    Status status = model_clone(base, &candidate);
    if (status == ONNXSURG_OK) {
        status = cut_model(search->reducer, base, in_order, candidate);
    }
    memory_free(&base->context, in_order);
    onnxsurg_outcome outcome;
    status = try_candidate(search->reducer, candidate, status, &outcome);
    *fails = outcome == ONNXSURG_OUTCOME_FAILS;
    return status;
}

/* The fewest suspects with which it fails. */
static Status bisect(Search *search, size_t *fewest)
{
    static const size_t guesses[] = {0, 2, 8};
    size_t guess_count = search->needed.count > 0 ? COUNT_OF(guesses) : 1;
    size_t low = 0;
    size_t high = search->suspects.count;
    for (size_t turn = 0; low < high; turn++) {
        size_t count = low + (high - low) / 2;
        if (turn < guess_count && guesses[turn] >= low && guesses[turn] < count) {
            count = guesses[turn];
        }
        bool fails = false;
        TRY(try_nodes(search, count, &fails));
        low = fails ? low : count + 1;
        high = fails ? count : high;
    }
    *fewest = high;
    return ONNXSURG_OK;
}

static void visit(Search *search, Node *node, List *order)
{
    if (node && search->roles[node->object.id] == NODE_KEPT) {
        search->roles[node->object.id] = NODE_DROPPED;
        list_push(&search->base->context, order, node);
    }
}

static void visit_neighbours(Search *search, const Node *node, List *order)
{
    visit(search, node->graph->owner, order);
    for (size_t i = 0; i < node->input_count; i++) {
        visit(search, node_input(node, i) ? node_input(node, i)->producer : NULL, order);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        const Use *use = node->outputs[i] ? node->outputs[i]->first_use : NULL;
        for (; use; use = use->next) {
            visit(search, use->node, order);
        }
    }
}

static Status sort_by_distance(Search *search)
{
    List order = {0};
    memset(search->roles, NODE_DROPPED, search->base->objects.count);
    set_roles(search, &search->suspects, search->suspects.count, NODE_KEPT);
    for (size_t i = search->needed.count; i-- > 0;) {
        visit_neighbours(search, search->needed.items[i], &order);
    }
    for (size_t i = 0; i < order.count; i++) {
        visit_neighbours(search, order.items[i], &order);
    }
    for (size_t i = 0; i < search->suspects.count; i++) {
        visit(search, search->suspects.items[i], &order);
    }
    list_free(&search->base->context, &search->suspects);
    search->suspects = order;
    return search->base->context.failure;
}

/* A node may have seemed needed only beside others that are gone now. */
static Status drop_unneeded(Search *search)
{
    List *needed = &search->needed;
    for (size_t left = needed->count; left > 1 && needed->count > 1; left--) {
        Node *node = needed->items[0];
        bool fails = false;
        list_remove_at(needed, 0);
        TRY(try_nodes(search, 0, &fails));
        if (!fails) {
            list_push(&search->base->context, needed, node);
        }
    }
    return ONNXSURG_OK;
}

static Status search_nodes(Search *search)
{
    Model *base = search->base;
    TRY(analysis_describe(base));
    search->roles = memory_new(&base->context, base->objects.count, 1);
    for (Node *node = base->graph->first_node; node; node = walk_next(node, base->graph)) {
        list_push(&base->context, &search->suspects, node);
    }
    TRY(base->context.failure);
    while (search->suspects.count > 0) {
        TRY(bisect(search, &search->suspects.count));
        if (search->suspects.count > 0) {
            list_push(&base->context, &search->needed, list_pop(&search->suspects));
            TRY(sort_by_distance(search));
        }
    }
    search->reducer->result.needs_no_node = search->needed.count == 0;
    return drop_unneeded(search);
}

static Node *node_at(const Model *model, size_t place)
{
    Node *node = model->graph->first_node;
    for (; node && place > 0; place--) {
        node = walk_next(node, model->graph);
    }
    return node;
}

static bool is_between_nodes(const Node *node)
{
    const Tensor *input = node_input(node, 0);
    const Tensor *output = node_output(node, 0);
    return input && input->producer && output && output->use_count > output->output_count;
}

/* Some nodes only connect the failing ones. */
static Status bypass_inner_nodes(Reducer *reducer)
{
    const Node *node = NULL;
    for (size_t place = 0; (node = node_at(reducer->result.model, place));) {
        onnxsurg_outcome outcome = ONNXSURG_OUTCOME_PASSES;
        if (is_between_nodes(node)) {
            Model *candidate = NULL;
            TRY(model_clone(reducer->result.model, &candidate));
            Status made = bypass_node(node_at(candidate, place));
            made = made == ONNXSURG_OK ? drop_unused(candidate) : made;
            TRY(try_candidate(reducer, candidate, made, &outcome));
        }
        place += outcome != ONNXSURG_OUTCOME_FAILS;
    }
    return ONNXSURG_OK;
}

Status reduce_nodes(Reducer *reducer)
{
    Search search = {reducer};
    TRY(model_clone(reducer->result.model, &search.base));
    Context *context = &search.base->context;
    Status status = context_finish(context, search_nodes(&search));
    memory_free(context, search.roles);
    list_free(context, &search.suspects);
    list_free(context, &search.needed);
    model_free(search.base);
    return status == ONNXSURG_OK ? bypass_inner_nodes(reducer) : status;
}
