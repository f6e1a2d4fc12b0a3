#include "passes/parts/fuse.h"

#include "analysis/analysis.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/order.h"
#include "ir/prune.h"
#include "ir/tensor.h"
#include "passes/infer/annotate.h"

typedef struct Fuser {
    Fusion *fusion;
    Model *model;
    Map marks;    /* By id: the nodes that are fused, and the tensors that are inputs. */
    List last;    /* Node: those whose results no other reads. */
    List outputs; /* Tensor: their results. */
    List reads;
} Fuser;

static bool is_marked(const Fuser *fuser, const Object *object)
{
    return map_get(&fuser->marks, object->id) != NULL;
}

static void mark(Fuser *fuser, Object *object)
{
    map_put(&fuser->model->context, &fuser->marks, object->id, object);
}

static bool is_fused(const Fuser *fuser, const Node *node)
{
    return node && is_marked(fuser, &node->object);
}

static bool feeds_the_others(const Fuser *fuser, const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *output = node->outputs[i];
        for (const Use *use = output ? output->first_use : NULL; use; use = use->next) {
            if (use->node && is_fused(fuser, node_within(use->node, node->graph))) {
                return true;
            }
        }
    }
    return false;
}

static void find_outputs(Fuser *fuser)
{
    Context *context = &fuser->model->context;
    List *nodes = &fuser->fusion->nodes;
    size_t distinct = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        Node *node = nodes->items[i];
        if (!is_fused(fuser, node)) {
            mark(fuser, &node->object);
            nodes->items[distinct++] = node;
        }
    }
    nodes->count = distinct;
    nodes_sort_by_position(nodes);
    for (size_t i = 0; i < nodes->count; i++) {
        Node *node = nodes->items[i];
        if (feeds_the_others(fuser, node)) {
            continue;
        }
        list_push(context, &fuser->last, node);
        for (size_t j = 0; j < node->output_count; j++) {
            if (node->outputs[j]) {
                list_push(context, &fuser->outputs, node->outputs[j]);
            }
        }
    }
}

static bool is_dense_constant(const Tensor *tensor)
{
    Data *data = tensor_is_overridable(tensor) ? NULL : tensor_own_data(tensor);
    bool is_constant = data != NULL;
    data_release(data);
    return is_constant;
}

static Status find_inputs(Fuser *fuser)
{
    Fusion *fusion = fuser->fusion;
    for (size_t i = 0; i < fusion->inputs.count; i++) {
        mark(fuser, fusion->inputs.items[i]);
    }
    for (size_t i = 0; i < fusion->nodes.count; i++) {
        node_collect_reads(fusion->nodes.items[i], &fuser->reads);
    }
    for (size_t i = 0; i < fuser->reads.count; i++) {
        Tensor *tensor = fuser->reads.items[i];
        if (is_marked(fuser, &tensor->object) || is_fused(fuser, tensor->producer)) {
            continue;
        }
        bool is_constant = is_dense_constant(tensor);
        if (is_constant ? fusion->takes_constants : fusion->takes_variables) {
            mark(fuser, &tensor->object);
            list_push(&fuser->model->context, &fusion->inputs, tensor);
        } else if (!is_constant && fusion->as_function) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "the function also needs '%s' as an input",
                        tensor->name);
        }
    }
    return fuser->model->context.failure;
}

/* Walks back from the inputs. Nothing ahead of the first of the last nodes depends on those. */
static Status refuse_cycle(Fuser *fuser)
{
    Context *context = &fuser->model->context;
    const Node *first = fuser->last.items[0];
    Map visited = {0};
    List pending = {0};
    for (size_t i = 0; i < fuser->fusion->inputs.count; i++) {
        list_push(context, &pending, fuser->fusion->inputs.items[i]);
    }
    Status status = ONNXSURG_OK;
    for (const Tensor *tensor; status == ONNXSURG_OK && (tensor = list_pop(&pending));) {
        Node *node = tensor->producer;
        if (!node || node->graph != first->graph || node->position < first->position ||
            map_get(&visited, node->object.id) ||
            !map_put(context, &visited, node->object.id, node)) {
            continue;
        }
        if (is_fused(fuser, node) && !feeds_the_others(fuser, node)) {
            status = FAIL(ONNXSURG_ERROR_GRAPH, "the fused node would need its own result '%s'",
                          tensor->name);
        }
        node_collect_reads(node, &pending);
    }
    map_free(context, &visited);
    list_free(context, &pending);
    return status != ONNXSURG_OK ? status : context->failure;
}

/* Nothing can be inferred past a plugin, so its results keep what is known of them now. */
static Status declare_outputs(const Fuser *fuser)
{
    TRY(analysis_describe(fuser->model));
    for (size_t i = 0; i < fuser->outputs.count; i++) {
        Tensor *output = fuser->outputs.items[i];
        if (!tensor_declared_type(output) && output->value.dtype != ONNXSURG_UNDEFINED) {
            TRY(tensor_set_value_info(output,
                                      declared_from_value(fuser->model, &output->value, NULL)));
        }
    }
    return fuser->model->context.failure;
}

static void take_place(Fuser *fuser, Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        node_set_input(node, i, fuser->fusion->inputs.items[i]);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        Tensor *output = fuser->outputs.items[i];
        node_set_output(output->producer, output->output_index, NULL);
        node_set_output(node, i, output);
    }
    for (size_t i = 0; i < fuser->last.count; i++) {
        node_remove(fuser->last.items[i]);
    }
    for (size_t i = 0; i < fuser->reads.count; i++) {
        prune_from(fuser->reads.items[i], NULL);
    }
}

static Status fuse(Fuser *fuser, Node **fused)
{
    Model *model = fuser->model;
    Fusion *fusion = fuser->fusion;
    TRY(model_sort(model));
    find_outputs(fuser);
    if (fuser->last.count == 0) {
        return ONNXSURG_ERROR_MEMORY;
    }
    TRY(find_inputs(fuser));
    TRY(refuse_cycle(fuser));
    Node *first = fuser->last.items[0];
    NodeSpec spec = {fusion->op, fusion->domain, .input_count = fusion->inputs.count,
                     .output_count = fuser->outputs.count};
    if (fusion->as_function) {
        Function *function = NULL;
        TRY(fusion_function(fusion, &fuser->outputs, &function));
        spec.op = function->name;
        if (model->ir_version < FIRST_IR_WITH_PLAIN_WEIGHTS) {
            graph_unlist_weights(model->graph);
        }
        if (model->ir_version < FIRST_IR_WITH_FUNCTIONS) {
            model->ir_version = FIRST_IR_WITH_FUNCTIONS;
        }
    } else {
        TRY(declare_outputs(fuser));
    }
    TRY(graph_import_domain(first->graph, fusion->domain));
    spec.name = model_fresh_node_name(model, spec.op);
    Node *node = spec.name ? node_new(first->graph, first, &spec) : NULL;
    if (!node) {
        return ONNXSURG_ERROR_MEMORY;
    }
    take_place(fuser, node);
    *fused = node;
    return ONNXSURG_OK;
}

Status fuse_nodes(Fusion *fusion, Node **fused)
{
    Fuser fuser = {fusion, node_model(fusion->nodes.items[0])};
    Context *context = &fuser.model->context;
    Status status = fuse(&fuser, fused);
    map_free(context, &fuser.marks);
    list_free(context, &fuser.last);
    list_free(context, &fuser.outputs);
    list_free(context, &fuser.reads);
    return status;
}
