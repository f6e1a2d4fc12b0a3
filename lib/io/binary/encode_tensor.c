#include <string.h>

#include "io/binary/encoder.h"
#include "io/binary/onnx.gen.h"
#include "io/binary/typed_data.h"
#include "io/writable.h"

static void encode_data_field(Output *output, uint32_t field, const Data *data)
{
    Frame frame = output_open(output, field);
    output_add_data(output, data);
    output_close(output, frame);
}

/* The bytes of the entries, before they are widened. */
static const uint8_t *entry_bytes(Encoder *encoder, const Data *data, TypedLayout layout)
{
    Context *context = &encoder->model->context;
    if (!layout.is_packed) {
        return data_elements(context, data);
    }
    uint8_t *packed = arena_new(&encoder->scratch, layout.entry_count, 1);
    if (packed) {
        context_latch(context, data_read_packed(context, data, 0, layout.entry_count, packed));
    }
    return packed;
}

static void *widen(Encoder *encoder, const Data *data, TypedLayout layout, size_t width)
{
    const uint8_t *bytes = entry_bytes(encoder, data, layout);
    uint8_t *wide = arena_new(&encoder->scratch, layout.entry_count, width);
    bool is_signed = data->dtype == ONNXSURG_INT8 || data->dtype == ONNXSURG_INT16;
    for (size_t i = 0; bytes && wide && i < layout.entry_count; i++) {
        const uint8_t *entry = bytes + i * layout.entry_size;
        if (is_signed && entry[layout.entry_size - 1] >= 0x80) {
            memset(wide + i * width, 0xFF, width);
        }
        memcpy(wide + i * width, entry, layout.entry_size);
    }
    return wide;
}

static void encode_typed(Encoder *encoder, const Data *data)
{
    TypedLayout layout = typed_layout(data->dtype, data->count);
    Onnx__TensorProto proto = ONNX__TENSOR_PROTO__INIT;
    ArenaMark mark = arena_mark(&encoder->scratch);
    if (layout.field == FIELD_TENSOR_STRING_DATA) {
        const Bytes *strings = data_elements(&encoder->model->context, data);
        for (size_t i = 0; strings && i < data->count; i++) {
            output_add_field(encoder->output, layout.field, strings[i]);
        }
    } else if (layout.field == FIELD_TENSOR_INT32_DATA) {
        proto.n_int32_data = layout.entry_count;
        proto.int32_data = widen(encoder, data, layout, sizeof(int32_t));
    } else if (layout.field == FIELD_TENSOR_INT64_DATA) {
        proto.n_int64_data = layout.entry_count;
        proto.int64_data = widen(encoder, data, layout, sizeof(int64_t));
    } else if (layout.field == FIELD_TENSOR_UINT64_DATA) {
        proto.n_uint64_data = layout.entry_count;
        proto.uint64_data = widen(encoder, data, layout, sizeof(uint64_t));
    } else {
        encode_data_field(encoder->output, layout.field, data);
    }
    output_add_message(encoder->output, &proto.base);
    arena_rewind(&encoder->scratch, mark);
}

static void encode_external(Encoder *encoder, const ExternalEntries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        Bytes key = {entries->keys[i], strlen(entries->keys[i])};
        Bytes value = {entries->values[i], strlen(entries->values[i])};
        Frame frame = output_open(encoder->output, FIELD_TENSOR_EXTERNAL_DATA);
        output_add_field(encoder->output, FIELD_STRING_STRING_ENTRY_KEY, key);
        output_add_field(encoder->output, FIELD_STRING_STRING_ENTRY_VALUE, value);
        output_close(encoder->output, frame);
    }
}

static void encode_dense(Encoder *encoder, const Stored *stored, bool in_attribute)
{
    const Data *data = stored->data;
    const Notes *notes = spelled(stored->notes, SPELLING_OPAQUE) ? NULL : stored->notes;
    bool strings = data->dtype == ONNXSURG_STRING;
    ExternalEntries entries;
    bool external = external_plan_entries(encoder->plan, stored, in_attribute, &entries);
    bool typed = !external && (strings || spelled(notes, SPELLING_TYPED_DATA));
    bool before_name = typed_layout(data->dtype, data->count).field < FIELD_TENSOR_NAME;

    for (int axis = 0; axis < data->rank; axis++) {
        output_add_integer(encoder->output, FIELD_TENSOR_DIMS, data->dims[axis]);
    }
    output_add_integer(encoder->output, FIELD_TENSOR_DATA_TYPE, data->dtype);
    if (typed && before_name && data->count > 0) {
        encode_typed(encoder, data);
    }
    encode_text(encoder, FIELD_TENSOR_NAME, stored->name);
    if (typed && !before_name && data->count > 0) {
        encode_typed(encoder, data);
    }
    if (!typed && !external) {
        encode_data_field(encoder->output, FIELD_TENSOR_RAW_DATA, data);
    }
    encode_doc(encoder, FIELD_TENSOR_DOC_STRING, notes);
    if (external) {
        encode_external(encoder, &entries);
    }
    if (external || spelled(notes, SPELLING_DEFAULT_LOCATION)) {
        output_add_integer(encoder->output, FIELD_TENSOR_DATA_LOCATION, external);
    }
    encode_metadata(encoder, FIELD_TENSOR_METADATA_PROPS, notes);
    encode_unparsed(encoder, notes);
}

static void encode_stored(Encoder *encoder, uint32_t field, const Stored *stored, bool in_attribute)
{
    Frame frame = output_open(encoder->output, field);
    if (stored->data) {
        encode_dense(encoder, stored, in_attribute);
    } else {
        encode_text(encoder, FIELD_TENSOR_NAME, stored->name);
        encode_unparsed(encoder, stored->notes);
    }
    output_close(encoder->output, frame);
}

void encode_sparse(Output *output, const Tensor *tensor)
{
    output_add(output, tensor->sparse);
    Bytes name = sparse_tensor_name(tensor->sparse);
    if (names_find(&tensor->graph->model->names, name.data, name.size) != tensor->name) {
        /* A reader merges a second `values` into the first, and the later name wins. */
        Frame values = output_open(output, FIELD_SPARSE_TENSOR_VALUES);
        output_add_field(output, FIELD_TENSOR_NAME, name_bytes(tensor->name));
        output_close(output, values);
    }
}

void encode_initializer(Encoder *encoder, const Tensor *tensor)
{
    if (tensor_is_sparse(tensor)) {
        Frame frame = output_open(encoder->output, FIELD_GRAPH_SPARSE_INITIALIZER);
        encode_sparse(encoder->output, tensor);
        output_close(encoder->output, frame);
        return;
    }
    Stored stored = tensor->initializer;
    stored.name = tensor->name;
    encode_stored(encoder, FIELD_GRAPH_INITIALIZER, &stored, false);
}

void encode_attribute_tensor(Encoder *encoder, uint32_t field, const Stored *stored)
{
    encode_stored(encoder, field, stored, true);
}
