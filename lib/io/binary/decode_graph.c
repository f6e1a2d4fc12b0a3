#include "io/binary/decoder.h"
#include "ir/model.h"
#include "ir/node.h"

typedef Status (*ItemDecoder)(Decoder *decoder, Bytes bytes, uint32_t number);

/* Calls `decode` for each field with that number. Items are numbered from 1. */
static Status decode_each(Decoder *decoder, Bytes message, uint32_t field, ItemDecoder decode)
{
    ArenaMark mark = arena_mark(&decoder->scratch);
    uint32_t number = 0;
    for (Bytes item; wire_find(&message, field, &item);) {
        TRY(decode(decoder, item, ++number));
        arena_rewind(&decoder->scratch, mark);
    }
    return ONNXSURG_OK;
}

typedef Status (*Declare)(Scope *scope, Name name, const Declaration *declaration);

static Status decode_declaration(Decoder *decoder, Bytes bytes, uint32_t order, Declare declare)
{
    const Onnx__ValueInfoProto *proto =
        decoder_unpack(decoder, &onnx__value_info_proto__descriptor, bytes);
    Name name = proto ? decoder_name(decoder, proto->name) : NULL;
    if (!name) {
        return decoder_failure(decoder);
    }
    Declaration declaration = {.order = order};
    if (proto->n_type > 0) {
        Bytes type;
        TRY(decoder_join(decoder, proto->type, proto->n_type, &type));
        TRY(decode_type(decoder, type, &declaration.type));
    }
    TRY(decode_notes(decoder, &NOTE_FIELDS(proto), &declaration.notes));
    return declare(&decoder->scope, name, &declaration);
}

static Status decode_input(Decoder *decoder, Bytes bytes, uint32_t number)
{
    (void)number;
    return decode_declaration(decoder, bytes, 0, scope_add_input);
}

static Status decode_output(Decoder *decoder, Bytes bytes, uint32_t number)
{
    (void)number;
    return decode_declaration(decoder, bytes, 0, scope_add_output);
}

static Status decode_value_info(Decoder *decoder, Bytes bytes, uint32_t number)
{
    return decode_declaration(decoder, bytes, number, scope_add_value_info);
}

static Status decode_initializer(Decoder *decoder, Bytes bytes, uint32_t number)
{
    (void)number;
    Stored stored;
    TRY(decode_tensor(decoder, bytes, &stored));
    Status status = scope_add_initializer(
        &decoder->scope, stored.name ? stored.name : decoder->model->empty_name, &stored);
    data_release(stored.data);
    return status;
}

static Status decode_sparse_initializer(Decoder *decoder, Bytes bytes, uint32_t number)
{
    (void)number;
    if (!wire_is_whole(bytes)) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "it is damaged: cannot decode a sparse initializer");
    }
    TRY(decoder_embed_data(decoder, MESSAGE_SPARSE_TENSOR, &bytes));
    return scope_add_sparse(&decoder->scope, bytes);
}

/* What nearly every node consists of. A model has too many for protobuf-c to unpack each. */
static const uint32_t PLAIN_NODE_FIELDS = 1 << FIELD_NODE_INPUT | 1 << FIELD_NODE_OUTPUT |
                                          1 << FIELD_NODE_NAME | 1 << FIELD_NODE_OP_TYPE |
                                          1 << FIELD_NODE_ATTRIBUTE | 1 << FIELD_NODE_DOMAIN |
                                          1 << FIELD_NODE_OVERLOAD;

/* The fields of each number. Only the counts are zeroed, for this is done at every node. */
typedef struct FieldRuns {
    uint32_t counts[FIELD_NODE_OVERLOAD + 1];
    Bytes rests[FIELD_NODE_OVERLOAD + 1]; /* The message from the first of them on. */
    Bytes lasts[FIELD_NODE_OVERLOAD + 1]; /* The payload that counts in a singular field. */
} FieldRuns;

/* False when the node holds more than plain fields, or is damaged. */
static bool find_plain_fields(Bytes bytes, FieldRuns *runs)
{
    bool is_plain = true;
    memset(runs->counts, 0, sizeof runs->counts);
    for (Field field; wire_next(&bytes, &field);) {
        if (!field_is_among(&field, PLAIN_NODE_FIELDS)) {
            is_plain = false;
            continue;
        }
        if (runs->counts[field.number]++ == 0) {
            runs->rests[field.number] = (Bytes){field.whole.data, field.whole.size + bytes.size};
        }
        runs->lasts[field.number] = (Bytes){field.payload.data, field.payload.size};
    }
    return is_plain && bytes.size == 0;
}

static Bytes last_in_run(const FieldRuns *runs, uint32_t number)
{
    return runs->counts[number] > 0 ? runs->lasts[number] : (Bytes){0};
}

static Bytes next_in_run(FieldRuns *runs, uint32_t number)
{
    Bytes payload = runs->lasts[number];
    if (runs->counts[number] > 1) {
        wire_find(&runs->rests[number], number, &payload);
    }
    return payload;
}

static uint32_t spelling_if_empty(const FieldRuns *runs, uint32_t number, uint32_t bit)
{
    return spelling_if(runs->counts[number] > 0 && runs->lasts[number].size == 0, bit);
}

static Status fill_node(Decoder *decoder, FieldRuns *runs, NoteFields notes, Node *node)
{
    notes.spelling = spelling_if_empty(runs, FIELD_NODE_NAME, SPELLING_EMPTY_NAME) |
                     spelling_if_empty(runs, FIELD_NODE_DOMAIN, SPELLING_EMPTY_DOMAIN) |
                     spelling_if_empty(runs, FIELD_NODE_OVERLOAD, SPELLING_EMPTY_OVERLOAD);
    TRY(decode_notes(decoder, &notes, &node->notes));
    for (size_t i = 0; i < node->input_count; i++) {
        Name name = decoder_intern(decoder, next_in_run(runs, FIELD_NODE_INPUT));
        TRY(scope_set_input(&decoder->scope, node, i, name));
    }
    for (size_t i = 0; i < runs->counts[FIELD_NODE_ATTRIBUTE]; i++) {
        TRY(decode_attribute(decoder, next_in_run(runs, FIELD_NODE_ATTRIBUTE), node));
    }
    for (size_t i = 0; i < node->output_count; i++) {
        Name name = decoder_intern(decoder, next_in_run(runs, FIELD_NODE_OUTPUT));
        TRY(scope_set_output(&decoder->scope, node, i, name));
    }
    return ONNXSURG_OK;
}

static Status decode_node(Decoder *decoder, Bytes bytes, uint32_t number)
{
    (void)number;
    static const Onnx__NodeProto nothing_more = ONNX__NODE_PROTO__INIT;
    const Onnx__NodeProto *more = &nothing_more;
    FieldRuns runs;
    if (!find_plain_fields(bytes, &runs)) {
        more = decoder_unpack_without(decoder, &onnx__node_proto__descriptor, bytes,
                                      PLAIN_NODE_FIELDS);
    }
    if (!more) {
        return decoder_failure(decoder);
    }
    NodeSpec spec = {
        .op = decoder_intern(decoder, last_in_run(&runs, FIELD_NODE_OP_TYPE)),
        .domain = decoder_intern(decoder, last_in_run(&runs, FIELD_NODE_DOMAIN)),
        .overload = decoder_intern(decoder, last_in_run(&runs, FIELD_NODE_OVERLOAD)),
        .name = decoder_intern(decoder, last_in_run(&runs, FIELD_NODE_NAME)),
        .input_count = runs.counts[FIELD_NODE_INPUT],
        .output_count = runs.counts[FIELD_NODE_OUTPUT],
    };
    TRY(decoder->model->context.failure);
    Node *node = node_new(decoder->scope.graph, NULL, &spec);
    if (!node) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Status status = fill_node(decoder, &runs, NOTE_FIELDS(more), node);
    if (status == ONNXSURG_ERROR_FORMAT && !node->has_subgraphs) {
        error_prefix("node %s", node_label(node));
    }
    return status;
}

Status decode_nodes(Decoder *decoder, Bytes message, uint32_t field)
{
    return decode_each(decoder, message, field, decode_node);
}

Status decode_value_infos(Decoder *decoder, Bytes message, uint32_t field)
{
    return decode_each(decoder, message, field, decode_value_info);
}

Status decode_graph(Decoder *decoder, Bytes bytes, Graph *graph)
{
    const uint32_t lists = 1 << FIELD_GRAPH_NODE | 1 << FIELD_GRAPH_INITIALIZER |
                           1 << FIELD_GRAPH_SPARSE_INITIALIZER | 1 << FIELD_GRAPH_INPUT |
                           1 << FIELD_GRAPH_OUTPUT | 1 << FIELD_GRAPH_VALUE_INFO;
    const Onnx__GraphProto *proto =
        decoder_unpack_without(decoder, &onnx__graph_proto__descriptor, bytes, lists);
    Name name = proto ? decoder_name(decoder, proto->name) : NULL;
    if (!name) {
        return decoder_failure(decoder);
    }
    graph->name = name;
    NoteFields notes = NOTE_FIELDS(proto);
    notes.spelling = spelling_if(proto->has_name && !proto->name.len, SPELLING_EMPTY_NAME);
    TRY(decode_notes(decoder, &notes, &graph->notes));

    Bytes spans[WIRE_SPAN_COUNT];
    model_reserve(decoder->model, wire_find_spans(bytes, spans, FIELD_GRAPH_NODE));
    ScopeMark mark;
    TRY(scope_enter(&decoder->scope, graph, &mark));
    TRY(decode_each(decoder, spans[FIELD_GRAPH_INITIALIZER], FIELD_GRAPH_INITIALIZER,
                    decode_initializer));
    TRY(decode_each(decoder, spans[FIELD_GRAPH_SPARSE_INITIALIZER], FIELD_GRAPH_SPARSE_INITIALIZER,
                    decode_sparse_initializer));
    TRY(decode_each(decoder, spans[FIELD_GRAPH_INPUT], FIELD_GRAPH_INPUT, decode_input));
    TRY(decode_nodes(decoder, spans[FIELD_GRAPH_NODE], FIELD_GRAPH_NODE));
    TRY(decode_each(decoder, spans[FIELD_GRAPH_OUTPUT], FIELD_GRAPH_OUTPUT, decode_output));
    TRY(decode_value_infos(decoder, spans[FIELD_GRAPH_VALUE_INFO], FIELD_GRAPH_VALUE_INFO));
    scope_leave(&decoder->scope, mark);
    return ONNXSURG_OK;
}
