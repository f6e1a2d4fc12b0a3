#include "passes/inspect/counts.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"

static int compare_ops(const void *left, const void *right)
{
    const onnxsurg_summary_op *a = left;
    const onnxsurg_summary_op *b = right;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

static onnxsurg_summary_op *new_op(const Node *node, Arena *strings)
{
    onnxsurg_summary_op *op = arena_new(strings, 1, sizeof *op);
    const char *name = node->standard ? arena_format(strings, "%s", node->op)
                                      : arena_format(strings, "%s.%s", node->domain, node->op);
    if (!op || !name) {
        return NULL;
    }
    op->name = name;
    return op;
}

void count_ops(Model *model, Arena *strings, Array *ops)
{
    Context *context = &model->context;
    Map by_name = {0};
    List found = {0};
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        uint64_t domain = node->standard ? 0 : (uint64_t)name_id(node->domain) + 1;
        uint64_t key = domain << 32 | name_id(node->op);
        onnxsurg_summary_op *op = map_get(&by_name, key);
        if (!op) {
            op = new_op(node, strings);
            if (!op || !map_put(context, &by_name, key, op) || !list_push(context, &found, op)) {
                break;
            }
        }
        op->count++;
    }
    for (size_t i = 0; i < found.count; i++) {
        array_append(context, ops, found.items[i], sizeof(onnxsurg_summary_op));
    }
    if (ops->count > 0) {
        qsort(ops->items, ops->count, sizeof(onnxsurg_summary_op), compare_ops);
    }
    map_free(context, &by_name);
    list_free(context, &found);
}

const Data *tensor_weight(const Tensor *tensor)
{
    return tensor->is_initializer ? tensor->initializer.data : tensor_stored_data(tensor);
}

bool node_is_weight(const Node *node)
{
    return node_output(node, 0) && tensor_weight(node_output(node, 0));
}

void list_weights(Model *model, List *tensors)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (tensor_weight(tensor)) {
                list_push(&model->context, tensors, tensor);
            }
        }
    }
}
