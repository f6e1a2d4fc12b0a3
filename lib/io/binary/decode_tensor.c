#include <string.h>

#include "io/binary/decoder.h"
#include "io/binary/typed_data.h"
#include "ir/declared.h"

enum {
    DATA_LOCATION_EXTERNAL = 1
};

typedef struct Entries {
    const void *items;
    size_t count;
    size_t item_size;
} Entries;

static Entries typed_entries(const Onnx__TensorProto *proto, uint32_t field)
{
    switch (field) {
    case FIELD_TENSOR_FLOAT_DATA:
        return (Entries){proto->float_data, proto->n_float_data, sizeof(float)};
    case FIELD_TENSOR_DOUBLE_DATA:
        return (Entries){proto->double_data, proto->n_double_data, sizeof(double)};
    case FIELD_TENSOR_INT64_DATA:
        return (Entries){proto->int64_data, proto->n_int64_data, sizeof(int64_t)};
    case FIELD_TENSOR_UINT64_DATA:
        return (Entries){proto->uint64_data, proto->n_uint64_data, sizeof(uint64_t)};
    case FIELD_TENSOR_STRING_DATA:
        return (Entries){proto->string_data, proto->n_string_data, sizeof(ProtobufCBinaryData)};
    default:
        return (Entries){proto->int32_data, proto->n_int32_data, sizeof(int32_t)};
    }
}

static Data *data_from_strings(Context *context, const TensorHeader *head,
                               const ProtobufCBinaryData *strings)
{
    Data *data = data_new(context, head->dtype, head->rank, head->dims);
    for (size_t i = 0; data && i < head->count; i++) {
        if (!data_set_string(context, data, i, bytes_of(strings[i]))) {
            data_release(data);
            return NULL;
        }
    }
    return data;
}

/* An entry may be wider than its element, which is then in its low bits. */
static Data *data_from_entries(Decoder *decoder, const TensorHeader *head, Entries entries,
                               TypedLayout layout)
{
    Context *context = &decoder->model->context;
    uint8_t *bytes = arena_new(&decoder->scratch, entries.count, layout.entry_size);
    if (!bytes) {
        return NULL;
    }
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = (const char *)entries.items + i * entries.item_size;
        memcpy(bytes + i * layout.entry_size, entry, layout.entry_size);
        if (head->dtype == ONNXSURG_BOOL) {
            bytes[i] = ((const int32_t *)entries.items)[i] != 0;
        } else if (dtype_bits(head->dtype) == 6) {
            bytes[i] &= 0x3F;
        }
    }
    if (layout.is_packed) {
        return data_from_packed(context, head->dtype, head->rank, head->dims, bytes);
    }
    return data_from_elements(context, head->dtype, head->rank, head->dims, bytes);
}

static Status read_typed(Decoder *decoder, const Onnx__TensorProto *proto, const TensorHeader *head,
                         Data **data)
{
    TypedLayout layout = typed_layout(head->dtype, head->count);
    Entries entries = typed_entries(proto, layout.field);
    if (entries.count != layout.entry_count) {
        return FAIL(ONNXSURG_ERROR_FORMAT,
                    "it has no raw bytes and %zu values of %s, but its shape needs %zu",
                    entries.count, dtype_name(head->dtype), layout.entry_count);
    }
    if (head->dtype == ONNXSURG_STRING) {
        *data = data_from_strings(&decoder->model->context, head, proto->string_data);
    } else {
        *data = data_from_entries(decoder, head, entries, layout);
    }
    return *data ? ONNXSURG_OK : decoder_failure(decoder);
}

static Status check_held_range(const Decoder *decoder, const Onnx__TensorProto *proto)
{
    uint64_t size = decoder->input->size;
    if (proto->held_offset > size || proto->held_size > size - proto->held_offset) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "it is damaged");
    }
    return ONNXSURG_OK;
}

static Status read_held(Decoder *decoder, const Onnx__TensorProto *proto, const TensorHeader *head,
                        Data **data)
{
    TRY(check_held_range(decoder, proto));
    TRY(tensor_header_check_size(head, proto->held_size));
    *data = input_data(&decoder->model->context, decoder->input, proto->held_offset, head);
    return *data ? ONNXSURG_OK : decoder_failure(decoder);
}

static Status read_external(Decoder *decoder, const Onnx__TensorProto *proto,
                            const TensorHeader *head, Data **data)
{
    const Property *entries =
        decode_properties(decoder, proto->external_data, proto->n_external_data);
    if (!entries) {
        return decoder_failure(decoder);
    }
    return data_files_read(decoder->files, entries, proto->n_external_data, head, data);
}

static Status read_data(Decoder *decoder, const Onnx__TensorProto *proto, Data **data,
                        uint32_t *spelling)
{
    TensorHeader head = {(DType)proto->data_type, (int)proto->n_dims, proto->dims};
    TRY(tensor_header_count(&head));
    *spelling = spelling_if(proto->has_data_location, SPELLING_DEFAULT_LOCATION);
    if (proto->data_location == DATA_LOCATION_EXTERNAL) {
        *spelling |= SPELLING_EXTERNAL;
        return read_external(decoder, proto, &head, data);
    }
    if (proto->held_field == FIELD_TENSOR_RAW_DATA) {
        return read_held(decoder, proto, &head, data);
    }
    bool raw_is_due = head.count == 0 && head.dtype != ONNXSURG_STRING;
    if (proto->raw_data.len > 0 || (proto->has_raw_data && raw_is_due)) {
        TRY(tensor_header_check_size(&head, proto->raw_data.len));
        *data = data_from_packed(&decoder->model->context, head.dtype, head.rank, head.dims,
                                 bytes_of(proto->raw_data).data);
        return *data ? ONNXSURG_OK : decoder_failure(decoder);
    }
    *spelling |= spelling_if(head.dtype != ONNXSURG_STRING, SPELLING_TYPED_DATA);
    if (proto->held_field == typed_layout(head.dtype, head.count).field) {
        return read_held(decoder, proto, &head, data);
    }
    return read_typed(decoder, proto, &head, data);
}

/* A tensor of an element type from the future: all of it but its name, with its elements. */
static Status opaque_content(Decoder *decoder, Onnx__TensorProto *proto, Bytes *content)
{
    if (proto->data_location == DATA_LOCATION_EXTERNAL && !decoder->files->skipped) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "its external data has the unknown element type %d",
                    proto->data_type);
    }
    TRY(check_held_range(decoder, proto));
    bool held = proto->has_held_field;
    proto->has_name = proto->has_held_field = proto->has_held_offset = proto->has_held_size = false;
    size_t size = protobuf_c_message_get_packed_size(&proto->base);
    char *bytes = arena_new(&decoder->scratch, size + WIRE_HEAD_BYTES + proto->held_size, 1);
    if (!bytes) {
        return ONNXSURG_ERROR_MEMORY;
    }
    protobuf_c_message_pack(&proto->base, (uint8_t *)bytes);
    if (held) {
        size += wire_write_tag(bytes + size, (uint32_t)proto->held_field, WIRE_SIZED);
        size += wire_write_varint(bytes + size, proto->held_size);
        TRY(input_read(decoder->input, proto->held_offset, proto->held_size, bytes + size));
        size += proto->held_size;
    }
    *content = (Bytes){bytes, size};
    return ONNXSURG_OK;
}

static Status skip_external(Decoder *decoder, const Onnx__TensorProto *proto, Stored *stored)
{
    const Property *entries =
        decode_properties(decoder, proto->external_data, proto->n_external_data);
    DeclaredDim *dims = arena_new(&decoder->scratch, proto->n_dims, sizeof *dims);
    if (!entries || !dims) {
        return decoder_failure(decoder);
    }
    for (size_t i = 0; i < proto->n_dims; i++) {
        dims[i] = (DeclaredDim){.has_value = true, .value = proto->dims[i]};
    }
    stored->unloaded =
        declared_tensor(decoder->model, (DType)proto->data_type, (int)proto->n_dims, dims);
    return stored->unloaded ? data_files_skip(decoder->files, entries, proto->n_external_data)
                            : ONNXSURG_ERROR_MEMORY;
}

Status decode_tensor(Decoder *decoder, Bytes bytes, Stored *stored)
{
    *stored = (Stored){0};
    Onnx__TensorProto *proto = decoder_unpack(decoder, &onnx__tensor_proto__descriptor, bytes);
    Name name = proto ? decoder_name(decoder, proto->name) : NULL;
    if (!name) {
        return decoder_failure(decoder);
    }
    stored->name = proto->has_name ? name : NULL;
    NoteFields notes = NOTE_FIELDS(proto);
    Status status;
    bool skipped = decoder->files->skipped && proto->data_location == DATA_LOCATION_EXTERNAL;
    if (skipped) {
        TRY(skip_external(decoder, proto, stored));
    }
    if (dtype_is_known((DType)proto->data_type) && !skipped) {
        status = read_data(decoder, proto, &stored->data, &notes.spelling);
    } else {
        notes.spelling = SPELLING_OPAQUE;
        status = opaque_content(decoder, proto, &notes.content);
    }
    if (status == ONNXSURG_OK) {
        status = decode_notes(decoder, &notes, &stored->notes);
    }
    if (status != ONNXSURG_OK) {
        data_release(stored->data);
        stored->data = NULL;
        error_prefix("weight %s", name[0] ? name : "without a name");
    }
    return status;
}
