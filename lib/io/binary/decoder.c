#include "io/binary/decoder.h"

#include <string.h>

#include "io/binary/unknown_fields.h"
#include "ir/declared.h"

void decoder_init(Decoder *decoder, Model *model, const InputBytes *input, DataFiles *files)
{
    *decoder = (Decoder){.model = model, .input = input, .files = files};
    text_init(&decoder->kept, &model->context);
    scope_init(&decoder->scope, model);
    arena_init(&decoder->scratch, &model->context);
    arena_init(&decoder->remembered, &model->context);
}

void decoder_free(Decoder *decoder)
{
    text_free(&decoder->kept);
    scope_free(&decoder->scope);
    arena_free(&decoder->scratch);
    arena_free(&decoder->remembered);
    map_free(&decoder->model->context, &decoder->attributes);
    map_free(&decoder->model->context, &decoder->plain_notes);
    map_free(&decoder->model->context, &decoder->types);
}

Status decoder_failure(const Decoder *decoder)
{
    Status latched = decoder->model->context.failure;
    return latched != ONNXSURG_OK ? latched : ONNXSURG_ERROR_FORMAT;
}

static void *scratch_allocate(void *arena, size_t size)
{
    return arena_take(arena, size, 1);
}

static void scratch_release(void *arena, void *block)
{
    (void)arena;
    (void)block;
}

void *decoder_unpack(Decoder *decoder, const ProtobufCMessageDescriptor *descriptor, Bytes bytes)
{
    ProtobufCAllocator allocator = {scratch_allocate, scratch_release, &decoder->scratch};
    ProtobufCMessage *message =
        protobuf_c_message_unpack(descriptor, &allocator, bytes.size, (const uint8_t *)bytes.data);
    /* protobuf-c takes a padded tag of number 0 for an unknown field; other readers refuse it. */
    if (message && message->n_unknown_fields > 0 && !wire_is_whole(bytes)) {
        message = NULL;
    } else if (!message) {
        message = unpack_keeping_unknown(&decoder->model->context, descriptor, &allocator, bytes);
    }
    if (!message && decoder->model->context.failure == ONNXSURG_OK) {
        error_set("it is damaged, or not an ONNX model: cannot decode %s", descriptor->short_name);
    }
    return message;
}

Status decoder_filter(Decoder *decoder, Bytes bytes, uint32_t unwanted, Bytes *rest)
{
    Text *kept = &decoder->kept;
    text_clear(kept);
    for (Field field; wire_next(&bytes, &field);) {
        if (!field_is_among(&field, unwanted)) {
            text_add_bytes(kept, field.whole.data, field.whole.size);
        }
    }
    /* Damage is passed on, for protobuf-c to refuse. */
    text_add_bytes(kept, bytes.data, bytes.size);
    *rest = (Bytes){arena_copy(&decoder->scratch, kept->bytes, kept->size, 1), kept->size};
    return decoder->model->context.failure;
}

void *decoder_unpack_without(Decoder *decoder, const ProtobufCMessageDescriptor *descriptor,
                             Bytes bytes, uint32_t unwanted)
{
    Bytes rest;
    if (decoder_filter(decoder, bytes, unwanted, &rest) != ONNXSURG_OK) {
        return NULL;
    }
    return decoder_unpack(decoder, descriptor, rest);
}

Status decoder_join(Decoder *decoder, const ProtobufCBinaryData *pieces, size_t count, Bytes *whole)
{
    if (count == 1) {
        *whole = bytes_of(pieces[0]);
        return ONNXSURG_OK;
    }
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += pieces[i].len;
    }
    char *joined = arena_new(&decoder->scratch, size, 1);
    if (!joined) {
        return ONNXSURG_ERROR_MEMORY;
    }
    *whole = (Bytes){joined, size};
    for (size_t i = 0; i < count; i++) {
        memcpy(joined, bytes_of(pieces[i]).data, pieces[i].len);
        joined += pieces[i].len;
    }
    return ONNXSURG_OK;
}

static Status encode_unknown_fields(Decoder *decoder, const ProtobufCMessage *message, Bytes *bytes)
{
    const ProtobufCMessageUnknownField *fields = message->unknown_fields;
    size_t capacity = 0;
    for (unsigned i = 0; i < message->n_unknown_fields; i++) {
        capacity += WIRE_VARINT_BYTES + fields[i].len;
    }
    char *encoded = arena_new(&decoder->scratch, capacity, 1);
    if (!encoded) {
        return ONNXSURG_ERROR_MEMORY;
    }
    size_t size = 0;
    for (unsigned i = 0; i < message->n_unknown_fields; i++) {
        size += wire_write_tag(encoded + size, fields[i].tag, (WireType)fields[i].wire_type);
        memcpy(encoded + size, fields[i].data, fields[i].len);
        size += fields[i].len;
    }
    *bytes = (Bytes){encoded, size};
    return ONNXSURG_OK;
}

static Name decode_text(Decoder *decoder, const ProtobufCBinaryData *text)
{
    return text ? names_intern(&decoder->model->texts, (const char *)text->data, text->len) : NULL;
}

Property *decode_properties(Decoder *decoder, Onnx__StringStringEntryProto *const *entries,
                            size_t count)
{
    Property *properties = arena_new(&decoder->scratch, count, sizeof *properties);
    for (size_t i = 0; properties && i < count; i++) {
        properties[i].key = decode_text(decoder, entries[i]->has_key ? &entries[i]->key : NULL);
        properties[i].value =
            decode_text(decoder, entries[i]->has_value ? &entries[i]->value : NULL);
        Bytes unknown = {0};
        if (entries[i]->base.n_unknown_fields > 0 &&
            encode_unknown_fields(decoder, &entries[i]->base, &unknown) == ONNXSURG_OK) {
            properties[i].unparsed =
                names_intern(&decoder->model->texts, unknown.data, unknown.size);
        }
    }
    return decoder->model->context.failure ? NULL : properties;
}

static Status plain_notes(Decoder *decoder, uint32_t spelling, const Notes **notes)
{
    *notes = spelling ? map_get(&decoder->plain_notes, spelling) : NULL;
    if (*notes || !spelling) {
        return ONNXSURG_OK;
    }
    TRY(notes_copy(decoder->model, &(Notes){.spelling = spelling}, notes));
    bool stored =
        map_put(&decoder->model->context, &decoder->plain_notes, spelling, (void *)*notes);
    return stored ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

Status decode_notes(Decoder *decoder, const NoteFields *fields, const Notes **notes)
{
    if (fields->spelling & SPELLING_OPAQUE) {
        Notes opaque = {.unparsed = fields->content, .spelling = SPELLING_OPAQUE};
        return notes_copy(decoder->model, &opaque, notes);
    }
    if (!fields->doc && fields->metadata_count == 0 && fields->message->n_unknown_fields == 0) {
        return plain_notes(decoder, fields->spelling, notes);
    }
    Notes full = {
        .doc = decode_text(decoder, fields->doc),
        .metadata = decode_properties(decoder, fields->metadata, fields->metadata_count),
        .metadata_count = fields->metadata_count,
        .spelling = fields->spelling,
    };
    TRY(decoder->model->context.failure);
    TRY(encode_unknown_fields(decoder, fields->message, &full.unparsed));
    return notes_copy(decoder->model, &full, notes);
}
