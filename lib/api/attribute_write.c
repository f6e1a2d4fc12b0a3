#include <onnxsurg/attribute.h>

#include "api/call.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"

static Status set_attribute(Model *model, onnxsurg_node handle, const char *name,
                            Attribute attribute)
{
    Node *node = NULL;
    TRY(resolve_attribute_owner(model, handle, &node));
    if (!name || !*name) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "an attribute needs a name");
    }
    TRY(intern(model, name, &attribute.name));
    return finish(model, node_set_attribute(node, &attribute));
}

static Status set_strings(Model *model, onnxsurg_node node, const char *name, AttributeKind kind,
                          const Bytes *values, size_t count)
{
    REQUIRE_ARRAY(values, count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE_ARRAY(values[i].data, values[i].size);
    }
    return set_attribute(model, node, name,
                         (Attribute){.kind = kind, .count = count, .strings = values});
}

static Status set_tensors(Model *model, onnxsurg_node node, const char *name, AttributeKind kind,
                          const onnxsurg_data *const *data, size_t count)
{
    REQUIRE(model);
    REQUIRE_ARRAY(data, count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(data[i]);
    }

    Stored *stored = memory_new(&model->context, count, sizeof *stored);
    if (!stored) {
        return finish_failed(model);
    }
    for (size_t i = 0; i < count; i++) {
        stored[i].data = (Data *)inner_data(data[i]);
    }
    Status status = set_attribute(model, node, name,
                                  (Attribute){.kind = kind, .count = count, .tensors = stored});
    memory_free(&model->context, stored);
    return status;
}

static Status set_types(Model *model, onnxsurg_node node, const char *name, AttributeKind kind,
                        const onnxsurg_type *const *types, size_t count)
{
    REQUIRE(model);
    REQUIRE_ARRAY(types, count);

    const DeclaredType **own = arena_new(&model->arena, count, sizeof *own);
    if (!own) {
        return finish_failed(model);
    }
    for (size_t i = 0; i < count; i++) {
        REQUIRE(types[i]);
        TRY(adopt_type(model, types[i], &own[i]));
    }
    return set_attribute(model, node, name,
                         (Attribute){.kind = kind, .count = count, .types = own});
}

static Status check_room_for_subgraph(const Node *node)
{
    if (graph_depth(node->graph) >= LIMIT_NESTING) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "subgraphs may be nested %d deep", LIMIT_NESTING);
    }
    return ONNXSURG_OK;
}

static Status set_graphs(Model *model, onnxsurg_node handle, const char *name, AttributeKind kind,
                         size_t count, onnxsurg_graph *handles)
{
    Node *node = NULL;
    Name graph_name = NULL;
    REQUIRE_ARRAY(handles, count);
    TRY(resolve_attribute_owner(model, handle, &node));
    TRY(check_room_for_subgraph(node));
    TRY(intern(model, name, &graph_name));

    Graph **graphs = arena_new(&model->arena, count, sizeof *graphs);
    if (!graphs) {
        return finish_failed(model);
    }
    size_t made = 0;
    while (made < count && (graphs[made] = graph_new(model, graph_name))) {
        made++;
    }

    Attribute attribute = {.kind = kind, .count = count, .graphs = graphs};
    Status status =
        made == count ? set_attribute(model, handle, name, attribute) : finish_failed(model);
    for (size_t i = 0; i < made; i++) {
        if (status == ONNXSURG_OK) {
            handles[i] = graph_handle(graphs[i]);
        } else {
            graph_discard(graphs[i]);
        }
    }
    return status;
}

Status onnxsurg_attribute_set_int(Model *model, onnxsurg_node node, const char *name, int64_t value)
{
    return set_attribute(model, node, name,
                         (Attribute){.kind = ATTRIBUTE_INT, .count = 1, .ints = &value});
}

Status onnxsurg_attribute_set_float(Model *model, onnxsurg_node node, const char *name, float value)
{
    return set_attribute(model, node, name,
                         (Attribute){.kind = ATTRIBUTE_FLOAT, .count = 1, .floats = &value});
}

Status onnxsurg_attribute_set_ints(Model *model, onnxsurg_node node, const char *name,
                                   const int64_t *values, size_t count)
{
    REQUIRE_ARRAY(values, count);
    return set_attribute(model, node, name,
                         (Attribute){.kind = ATTRIBUTE_INTS, .count = count, .ints = values});
}

Status onnxsurg_attribute_set_floats(Model *model, onnxsurg_node node, const char *name,
                                     const float *values, size_t count)
{
    REQUIRE_ARRAY(values, count);
    return set_attribute(model, node, name,
                         (Attribute){.kind = ATTRIBUTE_FLOATS, .count = count, .floats = values});
}

Status onnxsurg_attribute_set_string(Model *model, onnxsurg_node node, const char *name,
                                     const char *value)
{
    REQUIRE(value);
    return onnxsurg_attribute_set_bytes(model, node, name, (Bytes){value, strlen(value)});
}

Status onnxsurg_attribute_set_bytes(Model *model, onnxsurg_node node, const char *name, Bytes value)
{
    return set_strings(model, node, name, ATTRIBUTE_STRING, &value, 1);
}

Status onnxsurg_attribute_set_strings(Model *model, onnxsurg_node node, const char *name,
                                      const Bytes *values, size_t count)
{
    return set_strings(model, node, name, ATTRIBUTE_STRINGS, values, count);
}

Status onnxsurg_attribute_set_tensor(Model *model, onnxsurg_node node, const char *name,
                                     const onnxsurg_data *data)
{
    return set_tensors(model, node, name, ATTRIBUTE_TENSOR, &data, 1);
}

Status onnxsurg_attribute_set_tensors(Model *model, onnxsurg_node node, const char *name,
                                      const onnxsurg_data *const *data, size_t count)
{
    return set_tensors(model, node, name, ATTRIBUTE_TENSORS, data, count);
}

Status onnxsurg_attribute_set_graph(Model *model, onnxsurg_node node, const char *name,
                                    onnxsurg_graph *graph)
{
    return set_graphs(model, node, name, ATTRIBUTE_GRAPH, 1, graph);
}

Status onnxsurg_attribute_set_graphs(Model *model, onnxsurg_node node, const char *name,
                                     size_t count, onnxsurg_graph *graphs)
{
    return set_graphs(model, node, name, ATTRIBUTE_GRAPHS, count, graphs);
}

Status onnxsurg_attribute_set_type(Model *model, onnxsurg_node node, const char *name,
                                   const onnxsurg_type *type)
{
    return set_types(model, node, name, ATTRIBUTE_TYPE, &type, 1);
}

Status onnxsurg_attribute_set_types(Model *model, onnxsurg_node node, const char *name,
                                    const onnxsurg_type *const *types, size_t count)
{
    return set_types(model, node, name, ATTRIBUTE_TYPES, types, count);
}

Status onnxsurg_attribute_set_sparse_tensor(Model *model, onnxsurg_node node, const char *name,
                                            Bytes message)
{
    return set_strings(model, node, name, ATTRIBUTE_SPARSE_TENSOR, &message, 1);
}

Status onnxsurg_attribute_set_sparse_tensors(Model *model, onnxsurg_node node, const char *name,
                                             const Bytes *messages, size_t count)
{
    return set_strings(model, node, name, ATTRIBUTE_SPARSE_TENSORS, messages, count);
}

Status onnxsurg_attribute_set_reference(Model *model, onnxsurg_node node, const char *name,
                                        onnxsurg_attribute_kind kind, const char *parameter)
{
    Node *self = NULL;
    Attribute attribute = {.kind = (AttributeKind)kind};
    REQUIRE(parameter);
    TRY(resolve_node(model, node, &self));
    if (kind == ONNXSURG_ATTRIBUTE_UNDEFINED || (unsigned)kind > ONNXSURG_ATTRIBUTE_TYPES) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "%d is not a kind of attribute", (int)kind);
    }
    if (!graph_function(self->graph)) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "node '%s' is not in a function", node_label(self));
    }
    TRY(intern(model, parameter, &attribute.reference));
    return set_attribute(model, node, name, attribute);
}

Status onnxsurg_attribute_remove(Model *model, onnxsurg_node node, const char *name)
{
    Node *self = NULL;
    REQUIRE(name);
    TRY(resolve_attribute_owner(model, node, &self));
    if (!node_attribute(self, name)) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "node '%s' has no attribute '%s'", node_label(self),
                    name);
    }
    node_remove_attribute(self, name);
    return ONNXSURG_OK;
}
