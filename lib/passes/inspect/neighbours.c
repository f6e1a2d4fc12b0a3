#include "passes/inspect/neighbours.h"

#include "base/map.h"
#include "ir/graph.h"
#include "ir/node.h"

typedef struct Search {
    Context *context;
    const Graph *graph;
    Map found; /* Node, by id. */
    List reached;
    List reads;
} Search;

static void reach(Search *search, Node *node)
{
    if (node && node->graph == search->graph && !node_is(node, "Constant") &&
        !map_get(&search->found, node->object.id)) {
        map_put(search->context, &search->found, node->object.id, node);
        list_push(search->context, &search->reached, node);
    }
}

static void step_back(Search *search, const Node *node)
{
    search->reads.count = 0;
    node_collect_reads(node, &search->reads);
    for (size_t i = 0; i < search->reads.count; i++) {
        const Tensor *tensor = search->reads.items[i];
        reach(search, tensor->producer);
    }
}

static void step_forward(Search *search, const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        const Use *use = node->outputs[i] ? node->outputs[i]->first_use : NULL;
        for (; use; use = use->next) {
            const Node *reader = use->node ? use->node : use_graph(use)->owner;
            reach(search, reader ? node_within(reader, search->graph) : NULL);
        }
    }
}

static void spread(Search *search, Node *centre, size_t depth,
                   void (*step)(Search *search, const Node *node))
{
    search->reached.count = 0;
    list_push(search->context, &search->reached, centre);
    for (size_t next = 0; depth > 0 && next < search->reached.count; depth--) {
        for (size_t end = search->reached.count; next < end; next++) {
            step(search, search->reached.items[next]);
        }
    }
}

Status node_neighbours(Node *centre, size_t depth, List *nodes)
{
    Context *context = &node_model(centre)->context;
    Search search = {context, centre->graph};
    spread(&search, centre, depth, step_back);
    spread(&search, centre, depth, step_forward);
    for (Node *node = centre->graph->first_node; node; node = node->next) {
        if (node == centre || map_get(&search.found, node->object.id)) {
            list_push(context, nodes, node);
        }
    }
    map_free(context, &search.found);
    list_free(context, &search.reached);
    list_free(context, &search.reads);
    return context->failure;
}

bool tensor_escapes(const Tensor *tensor, const Map *nodes)
{
    for (const Use *use = tensor->first_use; use; use = use->next) {
        const Node *reader = use->node ? node_within(use->node, tensor->graph) : NULL;
        if (!reader || !map_get(nodes, reader->object.id)) {
            return true;
        }
    }
    return false;
}
