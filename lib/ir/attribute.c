/* Reading attributes. */
#include "ir/attribute.h"

#include "ir/declared.h"
#include "ir/node.h"

const Attribute *node_attribute(const Node *node, const char *name)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        if (same_string(node->attributes[i].name, name)) {
            return &node->attributes[i];
        }
    }
    return NULL;
}

const Attribute *call_attribute(const Node *call, const Function *callee, const char *reference)
{
    const Attribute *given = node_attribute(call, reference);
    return given || !callee ? given : node_attribute(callee->defaults, reference);
}

static const Attribute *own_value(const Node *node, const char *name, AttributeKind kind)
{
    const Attribute *attribute = node_attribute(node, name);
    return attribute && attribute->kind == kind && !attribute->reference ? attribute : NULL;
}

static const SchemaAttribute *default_value(const Node *node, const char *name, AttributeKind kind)
{
    const Schema *schema = node_schema(node);
    const SchemaAttribute *attribute = schema ? schema_attribute(schema, name) : NULL;
    return attribute && attribute->has_default && attribute->kind == kind ? attribute : NULL;
}

int64_t node_int(const Node *node, const char *name, int64_t fallback)
{
    const Attribute *own = own_value(node, name, ATTRIBUTE_INT);
    if (own && own->count > 0) {
        return own->ints[0];
    }
    const SchemaAttribute *standard = default_value(node, name, ATTRIBUTE_INT);
    return standard ? standard->ints[0] : fallback;
}

float node_float(const Node *node, const char *name, float fallback)
{
    const Attribute *own = own_value(node, name, ATTRIBUTE_FLOAT);
    if (own && own->count > 0) {
        return own->floats[0];
    }
    const SchemaAttribute *standard = default_value(node, name, ATTRIBUTE_FLOAT);
    return standard ? standard->floats[0] : fallback;
}

const char *node_string(const Node *node, const char *name, const char *fallback)
{
    const Attribute *own = own_value(node, name, ATTRIBUTE_STRING);
    if (own && own->count > 0) {
        return own->strings[0].data;
    }
    const SchemaAttribute *standard = default_value(node, name, ATTRIBUTE_STRING);
    return standard ? standard->strings[0] : fallback;
}

bool node_ints(const Node *node, const char *name, const int64_t **values, size_t *count)
{
    const Attribute *own = own_value(node, name, ATTRIBUTE_INTS);
    const SchemaAttribute *standard = own ? NULL : default_value(node, name, ATTRIBUTE_INTS);
    *values = NULL;
    *count = 0;
    if (own || standard) {
        *values = own ? own->ints : standard->ints;
        *count = own ? own->count : standard->count;
    }
    return own || standard;
}

int64_t node_ints_at(const Node *node, const char *name, size_t index, int64_t fallback)
{
    const int64_t *values = NULL;
    size_t count = 0;
    return node_ints(node, name, &values, &count) && index < count ? values[index] : fallback;
}

bool node_floats(const Node *node, const char *name, const float **values, size_t *count)
{
    const Attribute *own = own_value(node, name, ATTRIBUTE_FLOATS);
    const SchemaAttribute *standard = own ? NULL : default_value(node, name, ATTRIBUTE_FLOATS);
    *values = NULL;
    *count = 0;
    if (own || standard) {
        *values = own ? own->floats : standard->floats;
        *count = own ? own->count : standard->count;
    }
    return own || standard;
}

const Data *node_data(const Node *node, const char *name)
{
    const Attribute *own = own_value(node, name, ATTRIBUTE_TENSOR);
    return own && own->count > 0 ? own->tensors[0].data : NULL;
}

Graph *node_graph(const Node *node, const char *name)
{
    const Attribute *own = own_value(node, name, ATTRIBUTE_GRAPH);
    return own && own->count > 0 ? own->graphs[0] : NULL;
}

static bool items_equal(Context *context, const Attribute *a, const Attribute *b, size_t i)
{
    switch (a->kind) {
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        return a->ints[i] == b->ints[i];
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        return bytes_equal((Bytes){(const char *)&a->floats[i], sizeof(float)},
                           (Bytes){(const char *)&b->floats[i], sizeof(float)});
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS:
    case ATTRIBUTE_SPARSE_TENSOR:
    case ATTRIBUTE_SPARSE_TENSORS:
        return bytes_equal(a->strings[i], b->strings[i]);
    case ATTRIBUTE_TENSOR:
    case ATTRIBUTE_TENSORS:
        return a->tensors[i].data && b->tensors[i].data &&
               data_equal(context, a->tensors[i].data, b->tensors[i].data);
    case ATTRIBUTE_GRAPH:
    case ATTRIBUTE_GRAPHS:
        return a->graphs[i] == b->graphs[i];
    case ATTRIBUTE_TYPE:
    case ATTRIBUTE_TYPES:
        return declared_equal(a->types[i], b->types[i]);
    default:
        return false;
    }
}

bool attribute_is_all_ones(const Attribute *attribute)
{
    bool ones = attribute->kind == ATTRIBUTE_INTS;
    for (size_t i = 0; ones && i < attribute->count; i++) {
        ones = attribute->ints[i] == 1;
    }
    return ones;
}

bool attributes_equal(Context *context, const Attribute *a, const Attribute *b)
{
    bool understood = a->kind > ATTRIBUTE_UNDEFINED && a->kind <= ATTRIBUTE_TYPES;
    if (a->kind != b->kind || a->count != b->count || !names_equal(a->reference, b->reference) ||
        (!understood && a != b)) {
        return false;
    }
    for (size_t i = 0; i < a->count; i++) {
        if (!items_equal(context, a, b, i)) {
            return false;
        }
    }
    return true;
}

Data *constant_node_data(const Node *node)
{
    static const struct {
        const char *name;
        AttributeKind kind;
        DType dtype;
        int rank;
    } forms[] = {
        {"value_int", ATTRIBUTE_INT, ONNXSURG_INT64, 0},
        {"value_ints", ATTRIBUTE_INTS, ONNXSURG_INT64, 1},
        {"value_float", ATTRIBUTE_FLOAT, ONNXSURG_FLOAT, 0},
        {"value_floats", ATTRIBUTE_FLOATS, ONNXSURG_FLOAT, 1},
        {"value_string", ATTRIBUTE_STRING, ONNXSURG_STRING, 0},
        {"value_strings", ATTRIBUTE_STRINGS, ONNXSURG_STRING, 1},
    };
    const Data *dense = node_data(node, "value");
    for (size_t i = 0; !dense && i < COUNT_OF(forms); i++) {
        const Attribute *own = own_value(node, forms[i].name, forms[i].kind);
        if (own && (forms[i].rank == 1 || own->count == 1)) {
            int64_t length = (int64_t)own->count;
            return data_from_elements(&node_model(node)->context, forms[i].dtype, forms[i].rank,
                                      &length, own->ints);
        }
    }
    return data_retain(dense);
}
