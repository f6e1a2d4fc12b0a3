/* Replacing a tensor by one that may be computed from it, without making a cycle. */
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/order.h"
#include "ir/tensor.h"

typedef struct Insertion {
    Context *context;
    Graph *graph;   /* The replacement's. */
    List between;   /* Node: those that the replacement needs, from the tensor's first reader on. */
    Map is_between; /* The same, by id. */
    List kept;      /* Use: the tensor's uses by them. */
} Insertion;

static bool is_between(const Insertion *insertion, const Node *node)
{
    return node && map_get(&insertion->is_between, node->object.id);
}

static Node *reader_of(const Insertion *insertion, const Use *use)
{
    return use->node ? node_within(use->node, insertion->graph) : NULL;
}

/* The first reader that is not known to lie between. NULL when there is none. */
static Node *first_reader(const Insertion *insertion, const Tensor *tensor)
{
    Node *first = NULL;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        Node *reader = reader_of(insertion, use);
        if (reader && !is_between(insertion, reader) &&
            (!first || reader->position < first->position)) {
            first = reader;
        }
    }
    return first;
}

/* In a sorted graph no node ahead of the first reader depends on the tensor. */
static void find_between(Insertion *insertion, const Tensor *tensor, Tensor *replacement)
{
    const Node *first = first_reader(insertion, tensor);
    if (first) {
        collect_needed_from(first, replacement, &insertion->between, &insertion->is_between);
    }
    for (Use *use = tensor->first_use; use; use = use->next) {
        if (is_between(insertion, reader_of(insertion, use))) {
            list_push(insertion->context, &insertion->kept, use);
        }
    }
}

/* The nodes between move up, so the graph stays sorted and the next replacement is as quick. */
static Status insert(Insertion *insertion, Tensor *tensor, Tensor *replacement)
{
    find_between(insertion, tensor, replacement);
    TRY(insertion->context->failure);
    Node *first = first_reader(insertion, tensor);
    bool leaves_subgraph = false;
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        leaves_subgraph = leaves_subgraph || (!use->node && use_graph(use) != insertion->graph);
    }
    TRY(tensor_replace(tensor, replacement));
    for (size_t i = 0; i < insertion->kept.count; i++) {
        const Use *use = insertion->kept.items[i];
        node_set_input(use->node, use->index, tensor);
    }
    for (size_t i = 0; first && i < insertion->between.count; i++) {
        Node *node = insertion->between.items[i];
        if (node->position > first->position) {
            node_move(node, node->graph, first);
        }
    }
    insertion->graph->model->order_stale = leaves_subgraph;
    return ONNXSURG_OK;
}

Status tensor_replace_downstream(Tensor *tensor, Tensor *replacement)
{
    Model *model = tensor->graph->model;
    Status sorted = model_sort(model);
    if (sorted == ONNXSURG_ERROR_GRAPH) {
        /* An edit in several steps may pass through a cycle. */
        return tensor_replace(tensor, replacement);
    }
    TRY(sorted);
    Insertion insertion = {&model->context, replacement->graph};
    Status status = insert(&insertion, tensor, replacement);
    list_free(&model->context, &insertion.between);
    list_free(&model->context, &insertion.kept);
    map_free(&model->context, &insertion.is_between);
    return status;
}
