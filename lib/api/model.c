#include <onnxsurg/graph.h>
#include <onnxsurg/model.h>

#include <inttypes.h>

#include "api/call.h"
#include "ir/clone.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/order.h"
#include "ir/prune.h"

Status onnxsurg_model_new(int64_t opset, const onnxsurg_allocator *allocator, Model **model)
{
    REQUIRE(model);
    TRY(check_allocator(allocator));
    if (opset < 1 || opset > schema_latest_opset("")) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "there is no opset %" PRId64 ": the latest is %d",
                    opset, schema_latest_opset(""));
    }

    Model *made = model_new(allocator);
    if (!made) {
        return ONNXSURG_ERROR_MEMORY;
    }
    int ir_version = schema_ir_version_for_opset("", opset);
    made->ir_version =
        ir_version > FIRST_IR_WITH_PLAIN_WEIGHTS ? ir_version : FIRST_IR_WITH_PLAIN_WEIGHTS;
    made->graph->name = model_name(made, "main");

    Status status = finish(made, opsets_set(made, &made->opsets, "", opset));
    if (status != ONNXSURG_OK) {
        model_free(made);
        return status;
    }
    *model = made;
    return ONNXSURG_OK;
}

Status onnxsurg_model_clone(Model *model, Model **copy)
{
    REQUIRE(model);
    REQUIRE(copy);
    return finish(model, model_clone(model, copy));
}

void onnxsurg_model_free(Model *model)
{
    model_free(model);
}

void onnxsurg_model_set_progress(Model *model, onnxsurg_progress_fn progress, void *user)
{
    if (model) {
        model->context.progress = progress;
        model->context.progress_user = user;
    }
}

onnxsurg_graph onnxsurg_model_graph(const Model *model)
{
    return graph_handle(model ? model->graph : NULL);
}

int64_t onnxsurg_model_ir_version(const Model *model)
{
    return model ? model->ir_version : 0;
}

Status onnxsurg_model_set_ir_version(Model *model, int64_t version)
{
    REQUIRE(model);
    if (version < 1) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "there is no IR version %" PRId64, version);
    }
    model->ir_version = version;

    /* The version decides whether an initializer that is an input counts as a constant. */
    model_invalidate(model);
    return ONNXSURG_OK;
}

int64_t onnxsurg_model_opset(const Model *model, const char *domain)
{
    return model ? opsets_version(&model->opsets, or_empty(domain)) : 0;
}

Status onnxsurg_model_set_opset(Model *model, const char *domain, int64_t version)
{
    return onnxsurg_graph_set_opset(model, onnxsurg_model_graph(model), domain, version);
}

const char *onnxsurg_model_producer_name(const Model *model)
{
    return or_empty(model ? model->producer_name : NULL);
}

const char *onnxsurg_model_producer_version(const Model *model)
{
    return or_empty(model ? model->producer_version : NULL);
}

Status onnxsurg_model_set_producer(Model *model, const char *name, const char *version)
{
    Name new_name = NULL;
    Name new_version = NULL;
    REQUIRE(model);
    TRY(intern(model, name, &new_name));
    TRY(intern(model, version, &new_version));
    model->producer_name = name ? new_name : NULL;
    model->producer_version = version ? new_version : NULL;
    return ONNXSURG_OK;
}

const char *onnxsurg_model_domain(const Model *model)
{
    return or_empty(model ? model->domain : NULL);
}

Status onnxsurg_model_set_domain(Model *model, const char *domain)
{
    Name name = NULL;
    REQUIRE(model);
    TRY(intern(model, domain, &name));
    model->domain = domain ? name : NULL;
    return ONNXSURG_OK;
}

int64_t onnxsurg_model_version(const Model *model)
{
    return model ? model->model_version : 0;
}

Status onnxsurg_model_set_version(Model *model, int64_t version)
{
    REQUIRE(model);
    model->model_version = version;
    return ONNXSURG_OK;
}

size_t onnxsurg_model_node_count(const Model *model)
{
    size_t count = 0;
    for (const Graph *graph = model ? model->graph : NULL; graph;
         graph = model_next_graph(model, graph)) {
        count += graph->node_count;
    }
    return count;
}

Status onnxsurg_model_next_node(const Model *model, onnxsurg_node node, onnxsurg_node *next)
{
    REQUIRE(model);
    REQUIRE(next);
    if (node.id == 0) {
        *next = node_handle(model_first_node(model));
        return ONNXSURG_OK;
    }

    Node *current = NULL;
    TRY(resolve_node(model, node, &current));
    *next = node_handle(model_next_node(current));
    return ONNXSURG_OK;
}

Status onnxsurg_model_find_node(const Model *model, const char *name, onnxsurg_node *node)
{
    Node *found = NULL;
    REQUIRE(model);
    REQUIRE(name);
    REQUIRE(node);
    TRY(find_node(model, name, &found));
    *node = node_handle(found);
    return ONNXSURG_OK;
}

Status onnxsurg_model_find_tensor(const Model *model, const char *name, onnxsurg_tensor *tensor)
{
    Tensor *found = NULL;
    REQUIRE(model);
    REQUIRE(name);
    REQUIRE(tensor);
    TRY(find_tensor(model, name, &found));
    *tensor = tensor_handle(found);
    return ONNXSURG_OK;
}

Status onnxsurg_model_sort(Model *model)
{
    REQUIRE(model);
    return finish(model, model_sort(model));
}

Status onnxsurg_model_prune(Model *model, size_t *removed_nodes)
{
    REQUIRE(model);
    size_t removed = 0;
    TRY(finish(model, model_prune(model, &removed)));

    /* An editor may take a node's outputs away, and then no tensor leads to it. */
    size_t bare = 0;
    for (size_t id = 0; id < model->objects.count; id++) {
        Object *object = model->objects.items[id];
        Node *node = object->kind == OBJECT_NODE && !object->removed ? (Node *)object : NULL;
        bool is_defaults = node && node->graph->function && node->graph->function->defaults == node;
        if (node && !is_defaults && node_is_dead(node)) {
            node_remove(node);
            bare++;
        }
    }
    size_t behind = 0;
    TRY(bare > 0 ? finish(model, model_prune(model, &behind)) : ONNXSURG_OK);
    if (removed_nodes) {
        *removed_nodes = removed + bare + behind;
    }
    return ONNXSURG_OK;
}
