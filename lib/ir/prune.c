#include "ir/prune.h"

#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"

/* Pushes on `pending` the tensors that lose a use. Returns how many nodes went. */
static size_t remove_if_unused(Tensor *tensor, List *pending)
{
    Node *producer = tensor->producer;
    if (tensor->object.removed || tensor->first_use || tensor->input ||
        (tensor->is_quantization_parameter && tensor->is_initializer)) {
        return 0;
    }
    if (!producer) {
        tensor_remove(tensor);
        return 0;
    }
    if (!node_is_dead(producer)) {
        return 0;
    }
    /* Without memory for the list the node still goes: its successor may bear its output's name. */
    node_collect_reads(producer, pending);
    node_remove(producer);
    return 1;
}

static size_t prune_chain(Tensor *start, List *pending, List *relieved)
{
    Context *context = &start->graph->model->context;
    size_t removed = remove_if_unused(start, pending);
    for (Tensor *tensor; (tensor = list_pop(pending));) {
        removed += remove_if_unused(tensor, pending);
        if (relieved && !tensor->object.removed) {
            list_push(context, relieved, tensor);
        }
    }
    return removed;
}

void prune_from(Tensor *tensor, List *relieved)
{
    if (tensor) {
        List pending = {0};
        prune_chain(tensor, &pending, relieved);
        list_free(&tensor->graph->model->context, &pending);
    }
}

bool tensor_is_unread_weight(const Tensor *tensor)
{
    return tensor->is_initializer && !tensor->first_use && !tensor_is_overridable(tensor) &&
           !tensor->is_quantization_parameter;
}

static size_t prune_tensors(Model *model)
{
    size_t removed = 0;
    List pending = {0};
    for (size_t id = model->objects.count; id-- > 0;) {
        Object *object = model->objects.items[id];
        if (object->kind == OBJECT_TENSOR && !object->removed) {
            Tensor *tensor = (Tensor *)object;
            if (!tensor->first_use && graph_in_use(tensor->graph)) {
                removed += prune_chain(tensor, &pending, NULL);
            }
        }
    }
    list_free(&model->context, &pending);
    return removed;
}

Status model_prune(Model *model, size_t *removed_nodes)
{
    size_t removed = prune_tensors(model);
    size_t input_count = model->graph->inputs.count;
    graph_remove_inputs_if(model->graph, tensor_is_unread_weight);
    if (model->graph->inputs.count < input_count) {
        prune_tensors(model);
    }
    if (removed_nodes) {
        *removed_nodes = removed;
    }
    return model->context.failure;
}

static void discard(Object *object)
{
    if (object->kind == OBJECT_NODE) {
        node_remove((Node *)object);
    } else if (object->kind == OBJECT_GRAPH) {
        Graph *graph = (Graph *)object;
        if (!graph->owner && !graph->function) {
            graph_discard(graph);
        }
    } else {
        Tensor *tensor = (Tensor *)object;
        if (!tensor->first_use && !tensor->producer && !tensor->input) {
            tensor_remove(tensor);
        }
    }
}

void model_discard_since(Model *model, size_t mark)
{
    /* Readers first, so that the tensors are unused when their turn comes. */
    static const ObjectKind order[] = {OBJECT_NODE, OBJECT_GRAPH, OBJECT_TENSOR};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        for (size_t id = model->objects.count; id-- > mark;) {
            Object *object = model->objects.items[id];
            if (object->kind == order[i] && !object->removed) {
                discard(object);
            }
        }
    }
}
