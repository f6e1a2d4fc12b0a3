/* Evaluating tensors without touching their model: a copy of what makes them is folded instead. */
#include "ir/clone.h"
#include "ir/model.h"
#include "passes/fold/internal.h"

/* The nodes that the wanted tensors depend on, back to constants and given tensors. */
typedef struct Cone {
    const Folding *folding;
    const Query *query;
    Context *context;
    Map seen; /* Of nodes, and of leaves to their data. */
    List nodes;
    List leaves;
    size_t steps;
    bool calls_functions;
} Cone;

static bool add_leaf(Cone *cone, const Tensor *tensor, const Data *data)
{
    return map_put(cone->context, &cone->seen, tensor->object.id, (void *)data) &&
           list_push(cone->context, &cone->leaves, (void *)tensor);
}

static bool require_tensor(Cone *cone, const Tensor *tensor)
{
    if (!tensor || map_get(&cone->seen, tensor->object.id)) {
        return true;
    }
    if (tensor->value.data) {
        return add_leaf(cone, tensor, tensor->value.data);
    }
    uint64_t size;
    if (cone->query->most_nodes > 0 &&
        (!value_file_size(&tensor->value, &size) || size > LIMIT_FOLD_TRANSIENT_BYTES)) {
        return false;
    }
    Node *producer = tensor->producer;
    if (!producer || map_get(&cone->seen, producer->object.id)) {
        return producer != NULL;
    }
    return map_put(cone->context, &cone->seen, producer->object.id, producer) &&
           list_push(cone->context, &cone->nodes, producer);
}

/* `owner` is a node of the cone; what its own subgraphs define is copied with it. */
static bool require_from_outside(Cone *cone, const Node *owner, const Tensor *tensor)
{
    return !tensor || !graph_encloses(tensor->graph, owner->graph) || require_tensor(cone, tensor);
}

static bool require_reads(Cone *cone, const Node *owner, const Node *node)
{
    const Op *op = analysis_op(node);
    if (node_has_references(node) || (node == owner && op && (op->traits & OP_QUANTIZES) &&
                                      !cone->folding->folds_quantization)) {
        return false;
    }
    bool found = true;
    cone->steps++;
    cone->calls_functions |= node_callee(node) != NULL;
    for (size_t i = 0; found && i < node->input_count; i++) {
        found = require_from_outside(cone, owner, node->inputs[i].tensor);
    }
    for (const Graph *graph = node_next_subgraph(node, NULL); found && graph;
         graph = node_next_subgraph(node, graph)) {
        for (const Node *inner = graph->first_node; found && inner; inner = inner->next) {
            found = require_reads(cone, owner, inner);
        }
        for (size_t i = 0; found && i < graph->outputs.count; i++) {
            found = require_from_outside(cone, owner, graph_output(graph, i));
        }
    }
    return found;
}

static bool collect(Cone *cone)
{
    const Query *query = cone->query;
    bool found = true;
    for (size_t i = 0; found && i < query->given_count; i++) {
        found = add_leaf(cone, query->given[i].tensor, query->given[i].data);
    }
    for (size_t i = 0; found && i < query->wanted_count; i++) {
        found = require_tensor(cone, query->wanted[i]);
    }
    for (size_t i = 0; found && i < cone->nodes.count; i++) {
        found = (query->most_nodes == 0 || i < query->most_nodes) &&
                require_reads(cone, cone->nodes.items[i], cone->nodes.items[i]);
    }
    return found;
}

static bool copy_surroundings(const Cone *cone, const Graph *home, Model *copy)
{
    const Model *model = home->model;
    const Array *opsets = graph_opsets(home);
    bool copied = analysis_inherit(copy, model) == ONNXSURG_OK;
    copy->ir_version = schema_latest_ir_version();
    for (size_t i = 0; copied && i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        copied = opsets_set(copy, &copy->opsets, opset->domain, opset->version) == ONNXSURG_OK;
    }
    for (size_t i = 0; copied && cone->calls_functions && i < model->functions.count; i++) {
        copied = clone_function(copy, model->functions.items[i]) != NULL;
    }
    return copied;
}

/* Every tensor is bound before any node is copied, so the nodes may come in any order. */
static bool copy_cone(const Cone *cone, Cloner *cloner)
{
    Graph *graph = cloner->model->graph;
    bool copied = true;
    for (size_t i = 0; copied && i < cone->nodes.count; i++) {
        const Node *node = cone->nodes.items[i];
        for (size_t k = 0; copied && k < node->output_count; k++) {
            const Tensor *output = node->outputs[k];
            copied = !output || clone_tensor(cloner, output, graph);
        }
    }
    for (size_t i = 0; copied && i < cone->leaves.count; i++) {
        const Tensor *leaf = cone->leaves.items[i];
        if (!cloner_lookup(cloner, leaf)) {
            const Data *data = map_get(&cone->seen, leaf->object.id);
            Tensor *constant = tensor_new_constant(graph, leaf->name, data);
            copied = constant && cloner_bind(cloner, leaf, constant) == ONNXSURG_OK;
        }
    }
    for (size_t i = cone->nodes.count; copied && i-- > 0;) {
        copied = clone_node(cloner, cone->nodes.items[i], graph, NULL) != NULL;
    }
    for (size_t i = 0; copied && i < cone->query->wanted_count; i++) {
        copied = graph_add_output(graph, cloner_lookup(cloner, cone->query->wanted[i]), NULL);
    }
    return copied;
}

static bool take_results(const Graph *graph, Data **results)
{
    for (size_t i = 0; i < graph->outputs.count; i++) {
        if (!graph_output(graph, i)->value.data) {
            return false;
        }
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        results[i] = data_retain(graph_output(graph, i)->value.data);
    }
    return true;
}

static bool fold_copy(const Cone *cone, const Folding *folding, Data **results)
{
    Model *copy = model_new(&cone->context->allocator);
    if (!copy) {
        context_out_of_memory(cone->context);
        return false;
    }
    Cloner cloner;
    cloner_init(&cloner, copy);
    bool copied =
        copy_surroundings(cone, cone->query->wanted[0]->graph, copy) && copy_cone(cone, &cloner);
    cloner_free(&cloner);
    bool folded = copied && folding_run(copy, folding, NULL) == ONNXSURG_OK &&
                  take_results(copy->graph, results);
    context_latch(cone->context, copy->context.failure);
    model_free(copy);
    return folded;
}

bool evaluate_query(const Folding *folding, const Query *query, Data **results)
{
    if (query->wanted_count == 0) {
        return false;
    }
    uint64_t budget = LIMIT_FOLD_STEPS;
    Folding inner = {LIMIT_FOLD_BYTES, folding->folds_quantization,
                     folding->steps_left ? folding->steps_left : &budget};
    Cone cone = {.folding = folding, .query = query};
    cone.context = &query->wanted[0]->graph->model->context;
    bool evaluated = collect(&cone) && cone.steps < *inner.steps_left;
    if (evaluated) {
        *inner.steps_left -= cone.steps + 1;
        evaluated = fold_copy(&cone, &inner, results);
    }
    map_free(cone.context, &cone.seen);
    list_free(cone.context, &cone.nodes);
    list_free(cone.context, &cone.leaves);
    return evaluated;
}
