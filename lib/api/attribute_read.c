#include <onnxsurg/attribute.h>

#include "api/call.h"
#include "io/text/vocabulary.h"
#include "ir/attribute.h"
#include "ir/node.h"

_Static_assert((int)ATTRIBUTE_TYPES == (int)ONNXSURG_ATTRIBUTE_TYPES,
               "both are numbered as in ONNX");

/* A node's own attribute, or its schema's default made to look like one. */
typedef struct Found {
    Attribute attribute;
    const char *const *default_strings;
} Found;

/* The kind is ATTRIBUTE_UNDEFINED when there is neither. */
static Found find_attribute(const Node *node, const char *name)
{
    const Attribute *own = node_attribute(node, name);
    if (own) {
        return (Found){*own};
    }

    const Schema *schema = node_schema(node);
    const SchemaAttribute *usual = schema ? schema_attribute(schema, name) : NULL;
    Found found = {0};
    if (usual && usual->has_default) {
        found.attribute = (Attribute){.kind = usual->kind, .count = usual->count};
        found.default_strings = usual->strings;
        if (usual->kind == ATTRIBUTE_FLOAT || usual->kind == ATTRIBUTE_FLOATS) {
            found.attribute.floats = usual->floats;
        } else {
            found.attribute.ints = usual->ints;
        }
    }
    return found;
}

/* Finds an attribute of either kind that has values of its own. */
static Status find_values(const Model *model, onnxsurg_node handle, const char *name,
                          AttributeKind kind, AttributeKind other_kind, Found *found)
{
    Node *node = NULL;
    REQUIRE(name);
    TRY(resolve_attribute_owner(model, handle, &node));

    *found = find_attribute(node, name);
    const Attribute *attribute = &found->attribute;
    if (attribute->reference) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND,
                    "attribute '%s' of node '%s' takes its value from parameter '%s'", name,
                    node_label(node), attribute->reference);
    }
    if (attribute->kind == ATTRIBUTE_UNDEFINED) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "node '%s' has no attribute '%s'", node_label(node),
                    name);
    }
    if (attribute->kind != kind && attribute->kind != other_kind) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "attribute '%s' of node '%s' is %s, not %s", name,
                    node_label(node), attribute_kind_phrase(attribute->kind),
                    attribute_kind_phrase(kind));
    }
    return ONNXSURG_OK;
}

static Status find_item(const Model *model, onnxsurg_node node, const char *name, size_t index,
                        AttributeKind kind, AttributeKind list_kind, Found *found)
{
    TRY(find_values(model, node, name, kind, list_kind, found));
    return check_index(index, found->attribute.count, "value");
}

Status onnxsurg_attribute_count(const Model *model, onnxsurg_node node, size_t *count)
{
    Node *self = NULL;
    REQUIRE(count);
    TRY(resolve_attribute_owner(model, node, &self));
    *count = self->attribute_count;
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_name(const Model *model, onnxsurg_node node, size_t index,
                               const char **name)
{
    Node *self = NULL;
    REQUIRE(name);
    TRY(resolve_attribute_owner(model, node, &self));
    TRY(check_index(index, self->attribute_count, "attribute"));
    *name = or_empty(self->attributes[index].name);
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_describe(const Model *model, onnxsurg_node node, const char *name,
                                   onnxsurg_attribute_kind *kind, size_t *count)
{
    Node *self = NULL;
    REQUIRE(name);
    REQUIRE(kind);
    REQUIRE(count);
    TRY(resolve_attribute_owner(model, node, &self));

    Found found = find_attribute(self, name);
    *kind = (onnxsurg_attribute_kind)found.attribute.kind;
    *count = found.attribute.count;
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_reference(const Model *model, onnxsurg_node node, const char *name,
                                    const char **parameter)
{
    Node *self = NULL;
    REQUIRE(name);
    REQUIRE(parameter);
    TRY(resolve_attribute_owner(model, node, &self));
    *parameter = find_attribute(self, name).attribute.reference;
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_int(const Model *model, onnxsurg_node node, const char *name,
                              int64_t *value)
{
    Found found;
    REQUIRE(value);
    TRY(find_item(model, node, name, 0, ATTRIBUTE_INT, ATTRIBUTE_INT, &found));
    *value = found.attribute.ints[0];
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_float(const Model *model, onnxsurg_node node, const char *name,
                                float *value)
{
    Found found;
    REQUIRE(value);
    TRY(find_item(model, node, name, 0, ATTRIBUTE_FLOAT, ATTRIBUTE_FLOAT, &found));
    *value = found.attribute.floats[0];
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_ints(const Model *model, onnxsurg_node node, const char *name,
                               const int64_t **values, size_t *count)
{
    Found found;
    REQUIRE(values);
    REQUIRE(count);
    TRY(find_values(model, node, name, ATTRIBUTE_INTS, ATTRIBUTE_INTS, &found));
    *values = found.attribute.ints;
    *count = found.attribute.count;
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_floats(const Model *model, onnxsurg_node node, const char *name,
                                 const float **values, size_t *count)
{
    Found found;
    REQUIRE(values);
    REQUIRE(count);
    TRY(find_values(model, node, name, ATTRIBUTE_FLOATS, ATTRIBUTE_FLOATS, &found));
    *values = found.attribute.floats;
    *count = found.attribute.count;
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_string(const Model *model, onnxsurg_node node, const char *name,
                                 size_t index, Bytes *value)
{
    Found found;
    REQUIRE(value);
    TRY(find_item(model, node, name, index, ATTRIBUTE_STRING, ATTRIBUTE_STRINGS, &found));
    if (found.default_strings) {
        *value = (Bytes){found.default_strings[index], strlen(found.default_strings[index])};
    } else {
        *value = found.attribute.strings[index];
    }
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_tensor(Model *model, onnxsurg_node node, const char *name, size_t index,
                                 onnxsurg_data **data)
{
    Found found;
    REQUIRE(data);
    TRY(find_item(model, node, name, index, ATTRIBUTE_TENSOR, ATTRIBUTE_TENSORS, &found));

    const Data *own = found.attribute.tensors[index].data;
    if (!own) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "attribute '%s' has an unknown element type", name);
    }
    return finish_data(model, own, data);
}

Status onnxsurg_attribute_graph(const Model *model, onnxsurg_node node, const char *name,
                                size_t index, onnxsurg_graph *graph)
{
    Found found;
    REQUIRE(graph);
    TRY(find_item(model, node, name, index, ATTRIBUTE_GRAPH, ATTRIBUTE_GRAPHS, &found));
    *graph = graph_handle(found.attribute.graphs[index]);
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_type(const Model *model, onnxsurg_node node, const char *name,
                               size_t index, const onnxsurg_type **type)
{
    Found found;
    REQUIRE(type);
    TRY(find_item(model, node, name, index, ATTRIBUTE_TYPE, ATTRIBUTE_TYPES, &found));
    *type = public_type(found.attribute.types[index]);
    return ONNXSURG_OK;
}

Status onnxsurg_attribute_sparse_tensor(const Model *model, onnxsurg_node node, const char *name,
                                        size_t index, Bytes *message)
{
    Found found;
    REQUIRE(message);
    TRY(find_item(model, node, name, index, ATTRIBUTE_SPARSE_TENSOR, ATTRIBUTE_SPARSE_TENSORS,
                  &found));
    *message = found.attribute.strings[index];
    return ONNXSURG_OK;
}
