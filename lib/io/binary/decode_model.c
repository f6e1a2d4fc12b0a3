#include "io/binary/decoder.h"
#include "io/binary/strip_weights.h"
#include "ir/model.h"

static Status decode_opsets(Decoder *decoder, Onnx__OperatorSetIdProto *const *protos, size_t count,
                            Array *opsets)
{
    for (size_t i = 0; i < count; i++) {
        const Onnx__OperatorSetIdProto *proto = protos[i];
        Opset opset = {.domain = decoder_name(decoder, proto->domain), .version = proto->version};
        NoteFields notes = {.message = &proto->base};
        notes.spelling = spelling_if(!proto->has_domain, SPELLING_NO_DOMAIN) |
                         spelling_if(!proto->has_version, SPELLING_NO_VALUE);
        TRY(decode_notes(decoder, &notes, &opset.notes));
        Opset *slot = array_push(&decoder->model->context, opsets, sizeof *slot);
        if (!slot || !opset.domain) {
            return ONNXSURG_ERROR_MEMORY;
        }
        *slot = opset;
    }
    return ONNXSURG_OK;
}

static Status decode_body(Decoder *decoder, const Onnx__FunctionProto *proto, Bytes bytes,
                          Function *function)
{
    Scope *scope = &decoder->scope;
    const Declaration untyped = {0};
    ScopeMark mark;
    TRY(scope_enter(scope, function->body, &mark));
    for (size_t i = 0; i < proto->n_input; i++) {
        TRY(scope_add_input(scope, decoder_name(decoder, proto->input[i]), &untyped));
    }
    for (size_t i = 0; i < proto->n_attribute_proto; i++) {
        TRY(decode_attribute(decoder, bytes_of(proto->attribute_proto[i]), function->defaults));
    }
    TRY(decode_nodes(decoder, bytes, FIELD_FUNCTION_NODE));
    for (size_t i = 0; i < proto->n_output; i++) {
        TRY(scope_add_output(scope, decoder_name(decoder, proto->output[i]), &untyped));
    }
    TRY(decode_value_infos(decoder, bytes, FIELD_FUNCTION_VALUE_INFO));
    scope_leave(scope, mark);
    return ONNXSURG_OK;
}

static Status decode_function(Decoder *decoder, Bytes bytes)
{
    Model *model = decoder->model;
    const uint32_t lists = 1 << FIELD_FUNCTION_NODE | 1 << FIELD_FUNCTION_VALUE_INFO;
    const Onnx__FunctionProto *proto =
        decoder_unpack_without(decoder, &onnx__function_proto__descriptor, bytes, lists);
    if (!proto) {
        return decoder_failure(decoder);
    }
    Name domain = decoder_name(decoder, proto->domain);
    Name name = decoder_name(decoder, proto->name);
    Name overload = decoder_name(decoder, proto->overload);
    TRY(model->context.failure);
    Function *function = model_add_function(model, domain, name, overload);
    if (!function) {
        return decoder_failure(decoder);
    }
    NoteFields notes = NOTE_FIELDS(proto);
    notes.spelling = spelling_if(!proto->has_domain, SPELLING_NO_DOMAIN) |
                     spelling_if(proto->has_overload && !overload[0], SPELLING_EMPTY_OVERLOAD);
    TRY(decode_notes(decoder, &notes, &function->notes));
    TRY(decode_opsets(decoder, proto->opset_import, proto->n_opset_import, &function->opsets));
    for (size_t i = 0; i < proto->n_attribute; i++) {
        Name parameter = decoder_name(decoder, proto->attribute[i]);
        if (!parameter || !list_push(&model->context, &function->parameters, (void *)parameter)) {
            return ONNXSURG_ERROR_MEMORY;
        }
    }
    return decode_body(decoder, proto, bytes, function);
}

/* Streaming writers put the graph down in several pieces. */
static Status find_graph(Decoder *decoder, Bytes bytes, Bytes *graph)
{
    Context *context = &decoder->model->context;
    Array pieces = {0};
    for (Bytes found; wire_find(&bytes, FIELD_MODEL_GRAPH, &found);) {
        array_append(context, &pieces, &(ProtobufCBinaryData){found.size, (uint8_t *)found.data},
                     sizeof(ProtobufCBinaryData));
    }
    Status status = context->failure;
    if (status == ONNXSURG_OK && pieces.count == 0) {
        status = FAIL(ONNXSURG_ERROR_FORMAT, "it holds no graph: it is truncated, or not a model");
    }
    if (status == ONNXSURG_OK) {
        status = decoder_join(decoder, pieces.items, pieces.count, graph);
    }
    array_free(context, &pieces);
    return status;
}

static Status decode_stripped(Decoder *decoder, Bytes bytes)
{
    Model *model = decoder->model;
    const uint32_t lists = 1 << FIELD_MODEL_GRAPH | 1 << FIELD_MODEL_FUNCTIONS;
    Bytes header;
    TRY(decoder_filter(decoder, bytes, lists, &header));
    TRY(decoder_embed_data(decoder, MESSAGE_MODEL, &header));
    const Onnx__ModelProto *proto = decoder_unpack(decoder, &onnx__model_proto__descriptor, header);
    if (!proto) {
        return decoder_failure(decoder);
    }
    model->ir_version = proto->ir_version;
    model->model_version = proto->model_version;
    model->producer_name =
        proto->has_producer_name ? decoder_name(decoder, proto->producer_name) : NULL;
    model->producer_version =
        proto->has_producer_version ? decoder_name(decoder, proto->producer_version) : NULL;
    model->domain = proto->has_domain ? decoder_name(decoder, proto->domain) : NULL;
    TRY(decode_opsets(decoder, proto->opset_import, proto->n_opset_import, &model->opsets));

    Bytes graph;
    TRY(find_graph(decoder, bytes, &graph));
    TRY(decode_graph(decoder, graph, model->graph));
    ArenaMark mark = arena_mark(&decoder->scratch);
    for (Bytes function; wire_find(&bytes, FIELD_MODEL_FUNCTIONS, &function);) {
        TRY(decode_function(decoder, function));
        arena_rewind(&decoder->scratch, mark);
    }

    NoteFields notes = NOTE_FIELDS(proto);
    notes.spelling =
        spelling_if(proto->has_model_version && !proto->model_version, SPELLING_ZERO_VERSION) |
        decoder->files->spelling;
    return decode_notes(decoder, &notes, &model->notes);
}

Status decode_model(Model *model, const InputBytes *input, DataFiles *files)
{
    Array stripped = {0};
    Status status = read_without_weights(&model->context, input, &stripped);
    if (status == ONNXSURG_OK) {
        Decoder decoder;
        decoder_init(&decoder, model, input, files);
        status = decode_stripped(&decoder, (Bytes){stripped.items, stripped.count});
        decoder_free(&decoder);
    }
    array_free(&model->context, &stripped);
    return status;
}
