/*
 * A message that stays encoded is saved as it is, so a place in a data file would mean nothing
 * beside the new model. Its tensors take their elements in when it is loaded.
 */
#include "io/binary/decoder.h"
#include "io/binary/output.h"

typedef struct Embedding {
    Decoder *decoder;
    Output output;
    int depth; /* In graphs. */
    bool changed;
} Embedding;

static Status add_raw_data(Embedding *embedding, const Data *data)
{
    if (output_size(&embedding->output) + data_file_size(data) > LIMIT_MESSAGE_BYTES) {
        return FAIL(ONNXSURG_ERROR_LIMIT,
                    "a sparse tensor or the training info is past protobuf's 2 GiB limit");
    }
    size_t size = (size_t)data_file_size(data);
    char *packed = arena_new(&embedding->decoder->scratch, size, 1);
    if (!packed) {
        return ONNXSURG_ERROR_MEMORY;
    }
    TRY(data_read_packed(embedding->output.context, data, 0, size, packed));
    output_add_field(&embedding->output, FIELD_TENSOR_RAW_DATA, (Bytes){packed, size});
    return ONNXSURG_OK;
}

static Status replace_place(Embedding *embedding, Bytes tensor, const Data *data)
{
    embedding->changed = true;
    for (Field field; wire_next(&tensor, &field);) {
        if (field.number != FIELD_TENSOR_EXTERNAL_DATA &&
            field.number != FIELD_TENSOR_DATA_LOCATION) {
            output_add(&embedding->output, field.whole);
        }
    }
    return add_raw_data(embedding, data);
}

static Status embed_in_tensor(Embedding *embedding, Bytes tensor)
{
    Stored stored = {0};
    Bytes rest = tensor;
    Bytes entry;
    if (wire_find(&rest, FIELD_TENSOR_EXTERNAL_DATA, &entry)) {
        TRY(decode_tensor(embedding->decoder, tensor, &stored));
    }
    Status status = ONNXSURG_OK;
    if (stored.data && spelled(stored.notes, SPELLING_EXTERNAL)) {
        status = replace_place(embedding, tensor, stored.data);
    } else {
        output_add(&embedding->output, tensor);
    }
    data_release(stored.data);
    return status;
}

static Status embed_in_fields(Embedding *embedding, MessageKind kind, Bytes message);

static Status embed_in_child(Embedding *embedding, MessageKind kind, const Field *field)
{
    int levels = kind == MESSAGE_GRAPH;
    if (embedding->depth + levels > LIMIT_NESTING + 1) {
        return nesting_failure("subgraphs");
    }
    embedding->depth += levels;
    ArenaMark mark = arena_mark(&embedding->decoder->scratch);
    Frame frame = output_open(&embedding->output, field->number);
    TRY(kind == MESSAGE_TENSOR ? embed_in_tensor(embedding, field->payload)
                               : embed_in_fields(embedding, kind, field->payload));
    output_close(&embedding->output, frame);
    arena_rewind(&embedding->decoder->scratch, mark);
    embedding->depth -= levels;
    return ONNXSURG_OK;
}

static Status embed_in_fields(Embedding *embedding, MessageKind kind, Bytes message)
{
    for (Field field; wire_next(&message, &field);) {
        MessageKind child =
            field.type == WIRE_SIZED ? message_field_kind(kind, field.number) : MESSAGE_OTHER;
        if (child == MESSAGE_OTHER) {
            output_add(&embedding->output, field.whole);
        } else {
            TRY(embed_in_child(embedding, child, &field));
        }
    }
    /* What is left is damage, which is passed on as it is. */
    output_add(&embedding->output, message);
    return ONNXSURG_OK;
}

Status decoder_embed_data(Decoder *decoder, MessageKind kind, Bytes *message)
{
    Context *context = &decoder->model->context;
    Embedding embedding = {.decoder = decoder};
    output_init(&embedding.output, context);
    Status status = embed_in_fields(&embedding, kind, *message);
    if (status == ONNXSURG_OK && embedding.changed) {
        Bytes whole = output_bytes(&embedding.output);
        *message = (Bytes){arena_copy(&decoder->scratch, whole.data, whole.size, 1), whole.size};
    }
    output_free(&embedding.output);
    return status == ONNXSURG_OK ? context->failure : status;
}
