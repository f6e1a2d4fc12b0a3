#include "passes/inspect/hashes.h"

#include "base/map.h"
#include "io/binary/encode.h"
#include "io/text/vocabulary.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "passes/inspect/counts.h"

enum {
    PIECE_BYTES = 32 << 10
};

uint64_t hash_name(Name name, uint64_t seed)
{
    return name ? hash_bytes(name, name_size(name), seed) : seed;
}

static uint64_t hash_data(Context *context, const Data *data)
{
    uint64_t hash = hash_bytes(data->dims, (size_t)data->rank * sizeof *data->dims, data->dtype);
    if (data->dtype == ONNXSURG_STRING) {
        const Bytes *strings = data_elements(context, data);
        for (size_t i = 0; strings && i < data->count; i++) {
            hash = hash_bytes(strings[i].data, strings[i].size, hash);
        }
        return hash;
    }
    char piece[PIECE_BYTES];
    uint64_t size = data_file_size(data);
    for (uint64_t done = 0; done < size; done += PIECE_BYTES) {
        size_t step = size - done < PIECE_BYTES ? (size_t)(size - done) : PIECE_BYTES;
        if (context_latch(context, data_read_packed(context, data, done, step, piece)) !=
            ONNXSURG_OK) {
            break;
        }
        hash = hash_bytes(piece, step, hash);
    }
    return hash;
}

static uint64_t hash_stored(Context *context, const Stored *stored)
{
    if (stored->data) {
        return hash_data(context, stored->data);
    }
    return stored->notes ? hash_bytes(stored->notes->unparsed.data, stored->notes->unparsed.size, 0)
                         : 0;
}

static uint64_t hash_type(Context *context, const DeclaredType *type, uint64_t seed)
{
    Output output;
    output_init(&output, context);
    encode_type(&output, type);
    uint64_t hash = hash_bytes(output.bytes.items, output.bytes.count, seed);
    output_free(&output);
    return hash;
}

static uint64_t hash_item(Context *context, const Attribute *attribute, size_t index, uint64_t seed)
{
    switch (attribute_item_kind(attribute->kind)) {
    case ATTRIBUTE_INT:
        return hash_combine(seed, (uint64_t)attribute->ints[index]);
    case ATTRIBUTE_FLOAT:
        return hash_bytes(&attribute->floats[index], sizeof(float), seed);
    case ATTRIBUTE_TENSOR:
        return hash_combine(seed, hash_stored(context, &attribute->tensors[index]));
    case ATTRIBUTE_GRAPH:
        return hash_combine(hash_combine(seed, attribute->graphs[index]->inputs.count),
                            attribute->graphs[index]->outputs.count);
    case ATTRIBUTE_TYPE:
        return hash_type(context, attribute->types[index], seed);
    default:
        return hash_bytes(attribute->strings[index].data, attribute->strings[index].size, seed);
    }
}

uint64_t hash_attributes(Context *context, const Node *node)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        uint64_t hash =
            hash_name(attribute->reference, hash_name(attribute->name, attribute->kind));
        for (size_t j = 0; j < attribute->count; j++) {
            hash = hash_item(context, attribute, j, hash);
        }
        sum += hash;
    }
    return sum;
}

uint64_t hash_op(const Hashes *hashes, const Node *node)
{
    uint64_t hash =
        hash_name(node->standard ? NULL : node->domain, hashes->deep[node->graph->object.id]);
    return hash_name(node->overload, hash_name(node->op, hash));
}

static uint64_t hash_graph(Hashes *hashes, const Graph *graph, uint64_t place);

static uint64_t hash_subgraphs(Hashes *hashes, const Node *node)
{
    uint64_t sum = 0;
    for (size_t i = 0; node->has_subgraphs && i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        uint64_t place = hash_name(attribute->name, hash_op(hashes, node));
        for (size_t j = 0;
             attribute_item_kind(attribute->kind) == ATTRIBUTE_GRAPH && j < attribute->count; j++) {
            sum += hash_graph(hashes, attribute->graphs[j], hash_combine(place, j));
        }
    }
    return sum;
}

static void hash_node(Hashes *hashes, const Node *node)
{
    uint64_t own =
        hash_combine(hash_op(hashes, node), hash_attributes(&hashes->model->context, node));
    uint64_t inputs = hash_subgraphs(hashes, node);
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (input) {
            uint64_t *hash = tensor_weight(input) ? &own : &inputs;
            *hash = hash_combine(hash_combine(*hash, i), hashes->deep[input->object.id]);
        }
    }
    uint64_t deep = hash_combine(own, inputs);
    hashes->own[node->object.id] = own;
    hashes->deep[node->object.id] = deep;
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            hashes->deep[node->outputs[i]->object.id] = hash_combine(deep, i);
        }
    }
}

static uint64_t hash_source(Hashes *hashes, const Tensor *tensor, uint64_t place)
{
    Context *context = &hashes->model->context;
    if (tensor_weight(tensor)) {
        return hash_data(context, tensor_weight(tensor));
    }
    if (tensor->is_initializer) {
        return hash_bytes(tensor->sparse.data, tensor->sparse.size,
                          hash_stored(context, &tensor->initializer));
    }
    if (tensor->input && tensor->graph != hashes->model->graph) {
        return hash_combine(place, tensor->input->use.index);
    }
    return hash_name(tensor->name, 0);
}

static uint64_t hash_graph(Hashes *hashes, const Graph *graph, uint64_t place)
{
    hashes->deep[graph->object.id] = place;
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (!tensor->producer || tensor_weight(tensor)) {
            hashes->deep[tensor->object.id] = hash_source(hashes, tensor, place);
        }
    }
    for (const Node *node = graph->first_node; node; node = node->next) {
        if (!node_is_weight(node)) {
            hash_node(hashes, node);
        }
    }
    uint64_t hash = place;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        hash = hash_combine(hash, hashes->deep[graph_output(graph, i)->object.id]);
    }
    return hash;
}

Status hashes_init(Hashes *hashes, Model *model)
{
    *hashes = (Hashes){model};
    hashes->deep = memory_new(&model->context, model->objects.count, sizeof *hashes->deep);
    hashes->own = memory_new(&model->context, model->objects.count, sizeof *hashes->own);
    if (!hashes->deep || !hashes->own) {
        return ONNXSURG_ERROR_MEMORY;
    }
    hash_graph(hashes, model->graph, 0);
    for (size_t i = 0; i < model->functions.count; i++) {
        const Function *function = model->functions.items[i];
        uint64_t place = hash_name(function->overload,
                                   hash_name(function->name, hash_name(function->domain, 0)));
        hash_graph(hashes, function->body, place);
    }
    return model->context.failure;
}

void hashes_free(Hashes *hashes)
{
    if (hashes->model) {
        memory_free(&hashes->model->context, hashes->deep);
        memory_free(&hashes->model->context, hashes->own);
    }
}
