#include "io/binary/strip_weights.h"

#include <inttypes.h>
#include <string.h>

#include "io/binary/message_kind.h"
#include "io/scope.h"

enum {
    WINDOW_BYTES = 16384,

    /* Weights that fit half a window cost less to take in than to read again, up to this much. */
    TAKEN_IN_BYTES = 2 << 20,

    /* A length is written before it is known, so it is padded to what any length needs. */
    PADDED_LENGTH_BYTES = 5
};

typedef struct Walk {
    Context *context;
    const InputBytes *input;
    Array *stripped;
    int depth;
    uint64_t window_start;
    size_t window_size;
    char window[WINDOW_BYTES];
} Walk;

static MessageKind child_kind(const Walk *walk, MessageKind parent, const FieldHead *head)
{
    bool takes_in = walk->input->source && walk->stripped->count < TAKEN_IN_BYTES;
    uint64_t least = takes_in ? WINDOW_BYTES / 2 : LARGE_WEIGHT_BYTES;
    if (head->type != WIRE_SIZED || head->payload_size < least) {
        return MESSAGE_OTHER;
    }
    MessageKind child = message_field_kind(parent, head->number);
    return message_stays_encoded(child) ? MESSAGE_OTHER : child;
}

static bool in_window(const Walk *walk, uint64_t offset, uint64_t size)
{
    return offset >= walk->window_start && offset + size <= walk->window_start + walk->window_size;
}

static Status read_head(Walk *walk, uint64_t offset, uint64_t end, FieldHead *head)
{
    size_t size = end - offset < WIRE_HEAD_BYTES ? (size_t)(end - offset) : WIRE_HEAD_BYTES;
    if (!in_window(walk, offset, size)) {
        uint64_t left = walk->input->size - offset;
        walk->window_start = offset;
        walk->window_size = left < WINDOW_BYTES ? (size_t)left : WINDOW_BYTES;
        TRY(input_read(walk->input, offset, walk->window_size, walk->window));
    }
    bool valid = wire_read_head((Bytes){walk->window + (offset - walk->window_start), size}, head);
    if (valid && head->payload_size <= end - offset - head->size) {
        return ONNXSURG_OK;
    }
    bool at_top = walk->depth == 0 && end == walk->input->size;
    if (at_top && valid && head->number == FIELD_MODEL_GRAPH) {
        return FAIL(ONNXSURG_ERROR_FORMAT,
                    "the file is truncated: it has %" PRIu64
                    " bytes, but its graph alone takes %" PRIu64,
                    end, head->payload_size);
    }
    return FAIL(ONNXSURG_ERROR_FORMAT,
                "it is %s, or not an ONNX model: byte %" PRIu64 " starts no whole protobuf field",
                at_top && offset > 0 ? "truncated" : "damaged", offset);
}

/* A group's payload is all up to its end. Decoding checks that the ends match. */
static Status read_field(Walk *walk, uint64_t offset, uint64_t end, FieldHead *head)
{
    TRY(read_head(walk, offset, end, head));
    for (uint64_t open = head->type == WIRE_GROUP; open > 0;) {
        FieldHead inner;
        TRY(read_head(walk, offset + head->size + head->payload_size, end, &inner));
        open += inner.type == WIRE_GROUP;
        open -= inner.type == WIRE_GROUP_END;
        head->payload_size += inner.size + inner.payload_size;
    }
    return ONNXSURG_OK;
}

/* Room for `size` more bytes at the end of the stripped bytes. */
static Status extend(Walk *walk, uint64_t size, char **room)
{
    Array *stripped = walk->stripped;
    if (size > LIMIT_MESSAGE_BYTES - stripped->count) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "without its weights it is past protobuf's 2 GiB limit");
    }
    if (!array_reserve(walk->context, stripped, (size_t)size, 1)) {
        return ONNXSURG_ERROR_MEMORY;
    }
    *room = (char *)stripped->items + stripped->count;
    stripped->count += (size_t)size;
    return ONNXSURG_OK;
}

static Status append(Walk *walk, const char *bytes, size_t size)
{
    char *room = NULL;
    TRY(extend(walk, size, &room));
    memcpy(room, bytes, size);
    return ONNXSURG_OK;
}

static Status copy_range(Walk *walk, uint64_t offset, uint64_t size)
{
    if (in_window(walk, offset, size)) {
        return append(walk, walk->window + (offset - walk->window_start), (size_t)size);
    }
    char *room = NULL;
    TRY(extend(walk, size, &room));
    return input_read(walk->input, offset, (size_t)size, room);
}

static Status append_number(Walk *walk, uint32_t field, uint64_t value)
{
    char bytes[WIRE_HEAD_BYTES];
    size_t size = wire_write_tag(bytes, field, WIRE_VARINT);
    size += wire_write_varint(bytes + size, value);
    return append(walk, bytes, size);
}

/* Packed floats and doubles are laid out as raw_data is. */
static bool holds_plain_elements(uint32_t field)
{
    return field == FIELD_TENSOR_RAW_DATA || field == FIELD_TENSOR_FLOAT_DATA ||
           field == FIELD_TENSOR_DOUBLE_DATA;
}

static Status walk_tensor(Walk *walk, uint64_t start, uint64_t end)
{
    size_t stripped_start = walk->stripped->count;
    bool held = false;
    for (uint64_t offset = start; offset < end;) {
        FieldHead head;
        TRY(read_field(walk, offset, end, &head));
        if (!holds_plain_elements(head.number)) {
            TRY(copy_range(walk, offset, head.size + head.payload_size));
        } else if (held || head.type != WIRE_SIZED) {
            /* The elements come in pieces, so they must be decoded. */
            walk->stripped->count = stripped_start;
            return copy_range(walk, start, end - start);
        } else {
            held = true;
            TRY(append_number(walk, FIELD_TENSOR_HELD_FIELD, head.number));
            TRY(append_number(walk, FIELD_TENSOR_HELD_OFFSET, offset + head.size));
            TRY(append_number(walk, FIELD_TENSOR_HELD_SIZE, head.payload_size));
        }
        offset += head.size + head.payload_size;
    }
    return ONNXSURG_OK;
}

static Status walk_fields(Walk *walk, MessageKind kind, uint64_t offset, uint64_t end);

static Status walk_child(Walk *walk, MessageKind kind, const FieldHead *head, uint64_t start)
{
    char frame[WIRE_HEAD_BYTES] = {0};
    TRY(append(walk, frame, wire_write_tag(frame, head->number, WIRE_SIZED) + PADDED_LENGTH_BYTES));
    size_t content = walk->stripped->count;
    uint64_t end = start + head->payload_size;

    int levels = kind == MESSAGE_GRAPH || kind == MESSAGE_FUNCTION;
    if (walk->depth + levels > LIMIT_NESTING + 1) {
        return nesting_failure("subgraphs");
    }
    walk->depth += levels;
    TRY(kind == MESSAGE_TENSOR ? walk_tensor(walk, start, end)
                               : walk_fields(walk, kind, start, end));
    walk->depth -= levels;

    char *length = (char *)walk->stripped->items + content - PADDED_LENGTH_BYTES;
    uint64_t size = walk->stripped->count - content;
    for (int i = 0; i < PADDED_LENGTH_BYTES; i++) {
        length[i] = (char)((size >> (7 * i) & 0x7F) | (i + 1 < PADDED_LENGTH_BYTES ? 0x80 : 0));
    }
    return ONNXSURG_OK;
}

/* How many bytes from there on are whole fields within the window, each too small for a weight. */
static size_t small_fields_size(const Walk *walk, uint64_t offset, uint64_t end)
{
    uint64_t window_end = walk->window_start + walk->window_size;
    if (!in_window(walk, offset, 0)) {
        return 0;
    }
    size_t size = 0;
    Bytes rest = {walk->window + (offset - walk->window_start),
                  (size_t)((end < window_end ? end : window_end) - offset)};
    for (Field field; wire_next(&rest, &field) && field.whole.size < LARGE_WEIGHT_BYTES;) {
        size += field.whole.size;
    }
    return size;
}

static Status walk_fields(Walk *walk, MessageKind kind, uint64_t offset, uint64_t end)
{
    while (offset < end) {
        size_t small = small_fields_size(walk, offset, end);
        if (small > 0) {
            TRY(copy_range(walk, offset, small));
            offset += small;
            continue;
        }
        FieldHead head;
        TRY(read_field(walk, offset, end, &head));
        MessageKind child = child_kind(walk, kind, &head);
        if (child == MESSAGE_OTHER) {
            TRY(copy_range(walk, offset, head.size + head.payload_size));
        } else {
            TRY(walk_child(walk, child, &head, offset + head.size));
        }
        offset += head.size + head.payload_size;
    }
    return ONNXSURG_OK;
}

Status read_without_weights(Context *context, const InputBytes *input, Array *stripped)
{
    Walk walk = {.context = context, .input = input, .stripped = stripped};
    if (input->size < TAKEN_IN_BYTES && !array_reserve(context, stripped, (size_t)input->size, 1)) {
        return ONNXSURG_ERROR_MEMORY;
    }
    TRY(walk_fields(&walk, MESSAGE_MODEL, 0, input->size));

    /* These bytes last until the whole graph is built, which can use the room that they leave. */
    void *fitted = memory_resize(context, stripped->items, stripped->count, 1);
    if (!fitted) {
        return ONNXSURG_ERROR_MEMORY;
    }
    *stripped = (Array){fitted, stripped->count, stripped->count};
    return ONNXSURG_OK;
}

/* Whether the bytes hold the external_data entry that names this location. */
static bool names_location(Bytes bytes, const char *location)
{
    static const char key[] = "\x0a\x08location\x12";
    for (size_t start = 0; start + strlen(key) < bytes.size; start++) {
        if (bytes.data[start] != key[0] || memcmp(bytes.data + start, key, strlen(key)) != 0) {
            continue;
        }
        size_t position = start + strlen(key) - 1;
        Bytes rest = {bytes.data + position, bytes.size - position};
        Field value;
        if (wire_next(&rest, &value) &&
            bytes_equal(value.payload, (Bytes){location, strlen(location)})) {
            return true;
        }
    }
    return false;
}

bool file_uses_data(Context *context, const char *path, const char *location)
{
    FileStamp stamp = {0};
    if (system_path_stamp(path, &stamp) != 0 || !stamp.is_regular) {
        return false;
    }
    /* What goes wrong with another file is no failure of this model, unless memory runs out. */
    Context own;
    context_init(&own, &context->allocator);
    InputBytes input = {0};
    Array stripped = {0};
    Status status = source_open(&own, path, &input.source);
    if (status == ONNXSURG_OK) {
        input.size = source_size(input.source);
        status = read_without_weights(&own, &input, &stripped);
    }
    if (status == ONNXSURG_ERROR_MEMORY) {
        context_out_of_memory(context);
    }
    bool uses =
        status == ONNXSURG_OK && names_location((Bytes){stripped.items, stripped.count}, location);
    array_free(&own, &stripped);
    source_release(input.source);
    return uses;
}
