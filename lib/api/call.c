#include "api/call.h"

#include <string.h>

#include "base/spelling.h"
#include "base/words.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"

/* No struct is this large: such a size was never set. */
enum {
    LARGEST_STRUCT = 4096
};

static Status resolve(const Model *model, uint64_t id, ObjectKind kind, Object **object)
{
    if (!model) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the model is NULL");
    }
    return model_resolve(model, id, kind, object);
}

Status resolve_graph(const Model *model, onnxsurg_graph handle, Graph **graph)
{
    Object *object = NULL;
    TRY(resolve(model, handle.id, OBJECT_GRAPH, &object));
    *graph = (Graph *)object;
    return ONNXSURG_OK;
}

Status resolve_node(const Model *model, onnxsurg_node handle, Node **node)
{
    Object *object = NULL;
    TRY(resolve(model, handle.id, OBJECT_NODE, &object));
    *node = (Node *)object;
    return ONNXSURG_OK;
}

Status resolve_tensor(const Model *model, onnxsurg_tensor handle, Tensor **tensor)
{
    Object *object = NULL;
    TRY(resolve(model, handle.id, OBJECT_TENSOR, &object));
    *tensor = (Tensor *)object;
    return ONNXSURG_OK;
}

Status resolve_optional_tensor(const Model *model, onnxsurg_tensor handle, Tensor **tensor)
{
    *tensor = NULL;
    return handle.id == 0 ? ONNXSURG_OK : resolve_tensor(model, handle, tensor);
}

Status resolve_attribute_owner(const Model *model, onnxsurg_node handle, Node **node)
{
    /* To the IR a function's defaults are a removed node, so that no walk meets them. */
    uint32_t id = (uint32_t)handle.id;
    Object *object = model && id < model->objects.count ? model->objects.items[id] : NULL;
    if (object && object->kind == OBJECT_NODE && object_handle(model, object) == handle.id) {
        const Function *function = ((Node *)object)->graph->function;
        if (function && &function->defaults->object == object) {
            *node = function->defaults;
            return ONNXSURG_OK;
        }
    }
    return resolve_node(model, handle, node);
}

onnxsurg_graph graph_handle(const Graph *graph)
{
    return (onnxsurg_graph){graph ? object_handle(graph->model, &graph->object) : 0};
}

onnxsurg_node node_handle(const Node *node)
{
    return (onnxsurg_node){node ? object_handle(node_model(node), &node->object) : 0};
}

onnxsurg_tensor tensor_handle(const Tensor *tensor)
{
    return (onnxsurg_tensor){tensor ? object_handle(tensor->graph->model, &tensor->object) : 0};
}

static Status no_such_name(const char *what, const Nearest *nearest)
{
    if (!nearest->best) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the model has no %s named '%s'", what,
                    nearest->word);
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the model has no %s named '%s'; did you mean '%s'?",
                what, nearest->word, nearest->best);
}

Status find_tensor(const Model *model, const char *name, Tensor **tensor)
{
    *tensor = model_find_tensor(model, name);
    if (*tensor) {
        return ONNXSURG_OK;
    }

    Nearest nearest = nearest_to(name, strlen(name));
    for (const Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *other = graph->first_tensor; other; other = other->next) {
            nearest_offer(&nearest, other->name);
        }
    }
    return no_such_name("tensor", &nearest);
}

Status find_node(const Model *model, const char *name, Node **node)
{
    *node = model_find_node(model, name);
    if (*node) {
        return ONNXSURG_OK;
    }

    /* Messages call a node without a name by its output's. */
    const Tensor *output = model_find_tensor(model, name);
    if (output && output->producer) {
        *node = output->producer;
        return ONNXSURG_OK;
    }

    Nearest nearest = nearest_to(name, strlen(name));
    for (const Node *other = model_first_node(model); other; other = model_next_node(other)) {
        nearest_offer(&nearest, node_label(other));
    }
    return no_such_name("node", &nearest);
}

static Status check_matched(Model *model, const char *pattern, size_t count)
{
    TRY(model->context.failure);
    return count > 0
               ? ONNXSURG_OK
               : FAIL(ONNXSURG_ERROR_NOT_FOUND, "nothing that fits here matches '%s'", pattern);
}

Status find_tensors(Model *model, const char *pattern, bool (*wanted)(const Tensor *tensor),
                    List *tensors)
{
    Tensor *tensor = NULL;
    size_t earlier = tensors->count;
    if (!strchr(pattern, '*') || model_find_tensor(model, pattern)) {
        TRY(find_tensor(model, pattern, &tensor));
        list_push(&model->context, tensors, tensor);
        return model->context.failure;
    }
    for (tensor = model->graph->first_tensor; tensor; tensor = tensor->next) {
        if (name_matches(pattern, tensor->name) && wanted(tensor)) {
            list_push(&model->context, tensors, tensor);
        }
    }
    return check_matched(model, pattern, tensors->count - earlier);
}

Status find_nodes(Model *model, const char *pattern, List *nodes)
{
    Node *node = NULL;
    size_t earlier = nodes->count;
    if (!strchr(pattern, '*') || model_find_node(model, pattern)) {
        TRY(find_node(model, pattern, &node));
        list_push(&model->context, nodes, node);
        return model->context.failure;
    }
    for (node = model_first_node(model); node; node = model_next_node(node)) {
        if (name_matches(pattern, node_label(node))) {
            list_push(&model->context, nodes, node);
        }
    }
    return check_matched(model, pattern, nodes->count - earlier);
}

Status check_index(size_t index, size_t count, const char *what)
{
    if (index >= count) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "there is no %s %zu: the count is %zu", what, index,
                    count);
    }
    return ONNXSURG_OK;
}

Status check_dtype(DType dtype)
{
    if (dtype == ONNXSURG_UNDEFINED || !dtype_is_known(dtype)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "%d is not an element type", (int)dtype);
    }
    return ONNXSURG_OK;
}

Status check_allocator(const onnxsurg_allocator *allocator)
{
    if (allocator && !(allocator->reallocate && allocator->release)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "an allocator needs both of its functions");
    }
    return ONNXSURG_OK;
}

Status intern(Model *model, const char *text, Name *name)
{
    *name = model_name(model, text);
    return *name ? ONNXSURG_OK : finish_failed(model);
}

void options_init(void *options, size_t size)
{
    if (options && size >= sizeof size) {
        memset(options, 0, size);
        memcpy(options, &size, sizeof size);
    }
}

static Status stated_size(const void *given, size_t *size)
{
    memcpy(size, given, sizeof *size);
    if (*size < sizeof *size || *size > LARGEST_STRUCT) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "the struct's `size` field is %zu: set it to the struct's sizeof", *size);
    }
    return ONNXSURG_OK;
}

Status options_read(const void *given, void *options, size_t size)
{
    options_init(options, size);
    if (!given) {
        return ONNXSURG_OK;
    }

    size_t given_size = 0;
    TRY(stated_size(given, &given_size));
    for (size_t i = size; i < given_size; i++) {
        if (((const char *)given)[i] != 0) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "an option is set that version %s of the library does not know",
                        onnxsurg_version());
        }
    }
    memcpy(options, given, given_size < size ? given_size : size);
    return ONNXSURG_OK;
}

Status result_write(void *given, const void *result, size_t size)
{
    size_t given_size = 0;
    TRY(stated_size(given, &given_size));
    memset(given, 0, given_size);
    memcpy(given, result, given_size < size ? given_size : size);
    memcpy(given, &given_size, sizeof given_size);
    return ONNXSURG_OK;
}

Status finish(Model *model, Status status)
{
    return context_finish(&model->context, status);
}

Status report_begin(Model *model, onnxsurg_report *const *wanted, Report **report)
{
    *report = wanted ? report_new(&model->context) : NULL;
    return finish(model, ONNXSURG_OK);
}

Status finish_report(Model *model, Status status, Report *report, onnxsurg_report **wanted)
{
    status = finish(model, status);
    if (status == ONNXSURG_OK && wanted) {
        *wanted = report;
    } else {
        report_free(report);
    }
    return status;
}
