#include "io/writable.h"

#include <stdlib.h>

#include "io/quantization_annotations.h"
#include "ir/attribute.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/order.h"
#include "ir/tensor.h"

/* A FunctionProto has no initializers. */
static Status turn_weights_into_nodes(Graph *body)
{
    Tensor *next = NULL;
    for (Tensor *tensor = body->first_tensor; tensor; tensor = next) {
        next = tensor->next;
        if (!tensor->initializer.data || tensor->input) {
            continue;
        }
        NodeSpec spec = {.op = model_name(body->model, "Constant"), .output_count = 1};
        Node *node = spec.op ? node_new(body, body->first_node, &spec) : NULL;
        if (!node) {
            return ONNXSURG_ERROR_MEMORY;
        }
        if (node_set_data(node, "value", tensor->initializer.data) != ONNXSURG_OK) {
            node_remove(node);
            return ONNXSURG_ERROR_MEMORY;
        }
        tensor_set_initializer(tensor, NULL);
        node_set_output(node, 0, tensor);
    }
    return ONNXSURG_OK;
}

static bool is_unlisted_weight(const Tensor *tensor)
{
    return tensor->is_initializer && !tensor->input;
}

/* An input more would change what a subgraph's owner must pass, and a sparse one has no type. */
static bool weights_can_be_listed(const Model *model)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (is_unlisted_weight(tensor) &&
                (graph != model->graph || !tensor->initializer.data)) {
                return false;
            }
        }
    }
    return true;
}

static Status list_as_input(Tensor *tensor)
{
    Model *model = tensor->graph->model;
    const DeclaredType *type = declared_of_data(model, tensor->initializer.data);
    bool listed = type && graph_add_input(tensor->graph, tensor, type);
    return listed ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

/* Up to IR version 3 every weight is an input too, yet no caller feeds it. */
static Status satisfy_old_ir(Model *model)
{
    if (!weights_can_be_listed(model)) {
        graph_unlist_weights(model->graph);
        model->ir_version = FIRST_IR_WITH_PLAIN_WEIGHTS;
        return ONNXSURG_OK;
    }
    for (Tensor *tensor = model->graph->first_tensor; tensor; tensor = tensor->next) {
        if (is_unlisted_weight(tensor)) {
            TRY(list_as_input(tensor));
        }
    }
    return ONNXSURG_OK;
}

Status model_make_writable(Model *model)
{
    for (size_t i = 0; i < model->functions.count; i++) {
        const Function *function = model->functions.items[i];
        TRY(turn_weights_into_nodes(function->body));
    }
    TRY(model_sort(model));
    if (model->ir_version > 0 && model->ir_version < FIRST_IR_WITH_PLAIN_WEIGHTS) {
        TRY(satisfy_old_ir(model));
    }
    TRY(model_restore_denotations(model));
    TRY(model_make_names_distinct(model));
    return quantization_annotations_follow_renames(model);
}

static int compare_file_order(const void *left, const void *right)
{
    const Tensor *a = *(Tensor *const *)left;
    const Tensor *b = *(Tensor *const *)right;
    if (a->value_info->order != b->value_info->order) {
        return a->value_info->order < b->value_info->order ? -1 : 1;
    }
    return a->object.id < b->object.id ? -1 : 1;
}

void graph_list_value_infos(const Graph *graph, List *tensors)
{
    Context *context = &graph->model->context;
    size_t start = tensors->count;
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->value_info && tensor->value_info->order > 0) {
            list_push(context, tensors, tensor);
        }
    }
    if (tensors->count > start) {
        qsort(tensors->items + start, tensors->count - start, sizeof(void *), compare_file_order);
    }
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->value_info && tensor->value_info->order == 0) {
            list_push(context, tensors, tensor);
        }
    }
}
