#include "ir/order.h"

#include <stdlib.h>

#include "ir/graph.h"
#include "ir/links.h"
#include "ir/node.h"

typedef enum Mark {
    MARK_NEW,
    MARK_OPEN, /* Its producers are being placed. */
    MARK_PLACED
} Mark;

typedef struct Sorter {
    Context *context;
    uint8_t *marks; /* Mark, by object id. */
    List stack;
    List reads;
    List sorted;
} Sorter;

/* Pushes the unplaced producers, the first input's on top. */
static Status push_producers(Sorter *sorter, const Node *node)
{
    sorter->reads.count = 0;
    if (!node_collect_reads(node, &sorter->reads)) {
        return context_out_of_memory(sorter->context);
    }
    for (const Tensor *tensor; (tensor = list_pop(&sorter->reads));) {
        Node *producer = tensor->producer;
        if (!producer || producer->graph != node->graph) {
            continue;
        }
        if (sorter->marks[producer->object.id] == MARK_OPEN) {
            return FAIL(ONNXSURG_ERROR_GRAPH,
                        "the graph has a cycle: node '%s' (%s) reads '%s', which depends on it",
                        node_label(node), node->op, tensor->name);
        }
        if (sorter->marks[producer->object.id] == MARK_NEW &&
            !list_push(sorter->context, &sorter->stack, producer)) {
            return context_out_of_memory(sorter->context);
        }
    }
    return ONNXSURG_OK;
}

/* Depth first, so a node moves only when an earlier one needs it. */
static Status place_with_producers(Sorter *sorter, Node *root)
{
    if (!list_push(sorter->context, &sorter->stack, root)) {
        return context_out_of_memory(sorter->context);
    }
    while (sorter->stack.count > 0) {
        Node *node = sorter->stack.items[sorter->stack.count - 1];
        uint8_t *mark = &sorter->marks[node->object.id];
        if (*mark == MARK_NEW) {
            *mark = MARK_OPEN;
            TRY(push_producers(sorter, node));
            continue;
        }
        if (*mark == MARK_OPEN && !list_push(sorter->context, &sorter->sorted, node)) {
            return context_out_of_memory(sorter->context);
        }
        *mark = MARK_PLACED;
        sorter->stack.count--;
    }
    return ONNXSURG_OK;
}

static Status sort_graph(Sorter *sorter, Graph *graph)
{
    sorter->sorted.count = 0;
    for (Node *node = graph->first_node; node; node = node->next) {
        TRY(place_with_producers(sorter, node));
    }
    graph->first_node = NULL;
    graph->last_node = NULL;
    graph->node_count = 0;
    for (size_t i = 0; i < sorter->sorted.count; i++) {
        graph_link_node(graph, sorter->sorted.items[i], NULL);
    }
    return ONNXSURG_OK;
}

Status model_sort(Model *model)
{
    if (!model->order_stale) {
        return ONNXSURG_OK;
    }
    Sorter sorter = {.context = &model->context};
    sorter.marks = memory_new(sorter.context, model->objects.count, sizeof *sorter.marks);
    if (!sorter.marks) {
        return context_out_of_memory(sorter.context);
    }
    Status status = ONNXSURG_OK;
    for (Graph *graph = NULL; status == ONNXSURG_OK && (graph = model_next_graph(model, graph));) {
        status = sort_graph(&sorter, graph);
    }
    model->order_stale = status != ONNXSURG_OK;
    memory_free(sorter.context, sorter.marks);
    list_free(sorter.context, &sorter.stack);
    list_free(sorter.context, &sorter.reads);
    list_free(sorter.context, &sorter.sorted);
    return status;
}

static bool reads_later_tensor(const Node *node, List *reads)
{
    reads->count = 0;
    node_collect_reads(node, reads);
    for (const Tensor *tensor; (tensor = list_pop(reads));) {
        const Node *producer = tensor->producer;
        if (producer && producer->graph == node->graph && producer->position >= node->position) {
            return true;
        }
    }
    return false;
}

Node *graph_first_unsorted(const Graph *graph)
{
    List reads = {0};
    Node *node = graph->first_node;
    while (node && !reads_later_tensor(node, &reads)) {
        node = node->next;
    }
    list_free(&graph->model->context, &reads);
    return node;
}

static int compare_positions(const void *left, const void *right)
{
    const Node *a = *(Node *const *)left;
    const Node *b = *(Node *const *)right;
    return (a->position > b->position) - (a->position < b->position);
}

void nodes_sort_by_position(List *nodes)
{
    if (nodes->count > 1) {
        qsort(nodes->items, nodes->count, sizeof *nodes->items, compare_positions);
    }
}

void collect_needed_from(const Node *first, const Tensor *tensor, List *nodes, Map *ids)
{
    Context *context = &node_model(first)->context;
    List pending = {0};
    for (; tensor; tensor = list_pop(&pending)) {
        Node *node = tensor->producer;
        if (node && node->graph == first->graph && node->position >= first->position &&
            !map_get(ids, node->object.id) && map_put(context, ids, node->object.id, node)) {
            list_push(context, nodes, node);
            node_collect_reads(node, &pending);
        }
    }
    list_free(context, &pending);
    nodes_sort_by_position(nodes);
}
