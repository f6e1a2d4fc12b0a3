/* Removes nodes, weights and optional outputs that nothing reads. */
#include "ir/prune.h"
#include "passes/housekeeping.h"

static bool is_dead(const Tensor *tensor)
{
    if (tensor->first_use || !graph_in_use(tensor->graph)) {
        return false;
    }
    if (tensor->producer) {
        return node_is_dead(tensor->producer);
    }
    return tensor->is_initializer && !tensor->input && !tensor->is_quantization_parameter;
}

static bool has_unused_listed_weight(const Graph *graph)
{
    for (size_t i = 0; i < graph->inputs.count; i++) {
        if (tensor_is_unread_weight(graph_input(graph, i))) {
            return true;
        }
    }
    return false;
}

/* Quicker than the search by id, which also meets all that has been removed. */
static bool has_dead_tensor(const Model *model)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (is_dead(tensor)) {
                return true;
            }
        }
    }
    return false;
}

static Status dead_nodes(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    size_t count = has_dead_tensor(model) ? model->objects.count : 0;
    for (size_t id = count; id-- > 0 && !rewriter_stopped(rewriter);) {
        Object *object = model->objects.items[id];
        Tensor *tensor =
            object->kind == OBJECT_TENSOR && !object->removed ? (Tensor *)object : NULL;
        if (!tensor || !is_dead(tensor)) {
            continue;
        }
        if (tensor->producer ? rewriter_record(rewriter, tensor->producer, NULL)
                             : rewriter_record_named(rewriter, tensor->name, NULL)) {
            prune_from(tensor, NULL);
        }
    }
    if (has_unused_listed_weight(model->graph) &&
        rewriter_record_named(rewriter, model->graph->name ? model->graph->name : "", NULL)) {
        return model_prune(model, NULL);
    }
    return ONNXSURG_OK;
}

const Rewrite pass_dead_nodes = {
    .name = "dead_nodes",
    .summary = "Remove a node or weight that no output depends on",
    .on_model = dead_nodes,
    .flags = REWRITE_STRUCTURAL,
};

/* The recurrent ops keep theirs: MNN's converter crashes without them. */
static Status unused_outputs(Rewriter *rewriter)
{
    for (Node *node = model_first_node(rewriter_model(rewriter)); node;
         node = model_next_node(node)) {
        size_t count = node->output_count;
        while (count > 1 && !(node->outputs[count - 1] && node->outputs[count - 1]->first_use)) {
            count--;
        }
        if (count < node->output_count && node_has_trait(node, OP_SIDE_OUTPUTS) &&
            rewriter_record(rewriter, node, NULL)) {
            TRY(node_resize_outputs(node, count));
        }
    }
    return ONNXSURG_OK;
}

const Rewrite pass_unused_outputs = {
    .name = "unused_outputs",
    .summary = "Remove a node's optional outputs that nothing reads",
    .on_model = unused_outputs,
    .flags = REWRITE_STRUCTURAL,
};
