/* Setting and removing attributes. */
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/links.h"
#include "ir/model.h"
#include "ir/node.h"

static bool holds_graphs(const Attribute *attribute)
{
    return attribute->kind == ATTRIBUTE_GRAPH || attribute->kind == ATTRIBUTE_GRAPHS;
}

static bool holds_tensors(const Attribute *attribute)
{
    return attribute->kind == ATTRIBUTE_TENSOR || attribute->kind == ATTRIBUTE_TENSORS;
}

void attribute_release(const Attribute *attribute)
{
    for (size_t i = 0; i < attribute->count && holds_tensors(attribute); i++) {
        data_release(attribute->tensors[i].data);
    }
    for (size_t i = 0; i < attribute->count && holds_graphs(attribute); i++) {
        graph_discard(attribute->graphs[i]);
        attribute->graphs[i]->owner = NULL;
    }
}

static const Bytes *copy_strings(Arena *arena, const Bytes *strings, size_t count)
{
    Bytes *copies = arena_new(arena, count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++) {
        copies[i] = (Bytes){arena_string(arena, strings[i].data, strings[i].size), strings[i].size};
        if (!copies[i].data) {
            return NULL;
        }
    }
    return copies;
}

/* Points the attribute at its own copy of its values. */
static bool copy_values(Arena *arena, Attribute *attribute)
{
    size_t count = attribute->count;
    switch (attribute->kind) {
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        attribute->ints = arena_copy(arena, attribute->ints, count, sizeof *attribute->ints);
        break;
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        attribute->floats = arena_copy(arena, attribute->floats, count, sizeof *attribute->floats);
        break;
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS:
    case ATTRIBUTE_SPARSE_TENSOR:
    case ATTRIBUTE_SPARSE_TENSORS:
        attribute->strings = copy_strings(arena, attribute->strings, count);
        break;
    case ATTRIBUTE_TENSOR:
    case ATTRIBUTE_TENSORS:
        attribute->tensors = arena_copy(arena, attribute->tensors, count, sizeof(Stored));
        break;
    case ATTRIBUTE_GRAPH:
    case ATTRIBUTE_GRAPHS:
        attribute->graphs = arena_copy(arena, attribute->graphs, count, sizeof(Graph *));
        break;
    case ATTRIBUTE_TYPE:
    case ATTRIBUTE_TYPES:
        attribute->types = arena_copy(arena, attribute->types, count, sizeof(DeclaredType *));
        break;
    default:
        attribute->count = 0;
        return true;
    }
    return attribute->ints != NULL;
}

static int graph_height(const Graph *graph)
{
    int height = 0;
    for (const Node *node = graph->first_node; node; node = node->next) {
        for (const Graph *inner = NULL; (inner = node_next_subgraph(node, inner));) {
            int inner_height = graph_height(inner);
            height = inner_height > height ? inner_height : height;
        }
    }
    return height + 1;
}

static Status check_graphs(const Node *node, const Attribute *attribute)
{
    for (size_t i = 0; i < attribute->count && holds_graphs(attribute); i++) {
        const Graph *graph = attribute->graphs[i];
        if (graph->owner || graph_in_use(graph) || graph == graph_root(node->graph)) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "graph '%s' is already in use", graph->name);
        }
        if (graph_depth(node->graph) + graph_height(graph) > LIMIT_NESTING) {
            return FAIL(ONNXSURG_ERROR_LIMIT, "subgraphs are nested more than %d deep at '%s'",
                        LIMIT_NESTING, node_label(node));
        }
    }
    return ONNXSURG_OK;
}

/* What a graph reads from outside only has a place in the order once the graph has an owner. */
static void adopt_graph(Node *node, Graph *graph)
{
    Model *model = node_model(node);
    graph->owner = node;
    node->has_subgraphs = true;
    model->order_stale = true;
    if (graph_function(graph)) {
        model->schema_epoch++;
    }
}

static bool reserve_attribute(Node *node)
{
    if (node->attribute_count < node->attribute_capacity) {
        return true;
    }
    size_t capacity = node->attribute_capacity ? 2 * node->attribute_capacity : 1;
    Attribute *attributes = arena_new(&node_model(node)->arena, capacity, sizeof *attributes);
    if (!attributes) {
        return false;
    }
    for (size_t i = 0; i < node->attribute_count; i++) {
        attributes[i] = node->attributes[i];
    }
    node->attributes = attributes;
    node->attribute_capacity = capacity;
    return true;
}

/* An index past the last appends. */
static Status put_attribute(Node *node, const Attribute *attribute, size_t index)
{
    Model *model = node_model(node);
    Attribute copy = *attribute;
    bool appends = index == node->attribute_count;
    TRY(check_graphs(node, &copy));
    if (!copy.name || !copy_values(&model->arena, &copy) || (appends && !reserve_attribute(node))) {
        return context_out_of_memory(&model->context);
    }
    for (size_t i = 0; i < copy.count && holds_tensors(&copy); i++) {
        data_retain(copy.tensors[i].data);
    }
    for (size_t i = 0; i < copy.count && holds_graphs(&copy); i++) {
        adopt_graph(node, copy.graphs[i]);
    }
    if (appends) {
        node->attribute_count++;
    } else {
        attribute_release(&node->attributes[index]);
    }
    node->attributes[index] = copy;
    node_invalidate(node);
    return ONNXSURG_OK;
}

Status node_append_attribute(Node *node, const Attribute *attribute)
{
    return put_attribute(node, attribute, node->attribute_count);
}

Status node_set_attribute(Node *node, const Attribute *attribute)
{
    size_t index = 0;
    while (index < node->attribute_count && node->attributes[index].name != attribute->name) {
        index++;
    }
    return put_attribute(node, attribute, index);
}

void node_remove_attribute(Node *node, const char *name)
{
    size_t kept = 0;
    bool has_subgraphs = false;
    for (size_t i = 0; i < node->attribute_count; i++) {
        if (strcmp(node->attributes[i].name, name) == 0) {
            attribute_release(&node->attributes[i]);
            node_invalidate(node);
        } else {
            has_subgraphs = has_subgraphs || holds_graphs(&node->attributes[i]);
            node->attributes[kept++] = node->attributes[i];
        }
    }
    node->attribute_count = kept;
    node->has_subgraphs = has_subgraphs;
}

static Status set_named(Node *node, const char *name, Attribute attribute)
{
    attribute.name = model_name(node_model(node), name);
    return node_set_attribute(node, &attribute);
}

Status node_set_int(Node *node, const char *name, int64_t value)
{
    return set_named(node, name, (Attribute){.kind = ATTRIBUTE_INT, .count = 1, .ints = &value});
}

Status node_set_float(Node *node, const char *name, float value)
{
    Attribute attribute = {.kind = ATTRIBUTE_FLOAT, .count = 1, .floats = &value};
    return set_named(node, name, attribute);
}

Status node_set_string(Node *node, const char *name, const char *value)
{
    Bytes bytes = {value, strlen(value)};
    Attribute attribute = {.kind = ATTRIBUTE_STRING, .count = 1, .strings = &bytes};
    return set_named(node, name, attribute);
}

Status node_set_ints(Node *node, const char *name, const int64_t *values, size_t count)
{
    Attribute attribute = {.kind = ATTRIBUTE_INTS, .count = count, .ints = values};
    return set_named(node, name, attribute);
}

Status node_set_floats(Node *node, const char *name, const float *values, size_t count)
{
    Attribute attribute = {.kind = ATTRIBUTE_FLOATS, .count = count, .floats = values};
    return set_named(node, name, attribute);
}

Status node_set_data(Node *node, const char *name, const Data *data)
{
    if (!data) {
        return context_out_of_memory(&node_model(node)->context);
    }
    Stored stored = {.data = (Data *)data};
    Attribute attribute = {.kind = ATTRIBUTE_TENSOR, .count = 1, .tensors = &stored};
    return set_named(node, name, attribute);
}

Status node_set_graph(Node *node, const char *name, Graph *graph)
{
    if (!graph) {
        return context_out_of_memory(&node_model(node)->context);
    }
    Attribute attribute = {.kind = ATTRIBUTE_GRAPH, .count = 1, .graphs = &graph};
    return set_named(node, name, attribute);
}
