#include "io/binary/wire.h"

#include <string.h>

enum {
    /* Protobuf's own readers stop there. */
    MOST_NESTED_GROUPS = 100,

    /* They keep the low 32 bits of a tag that long, and refuse a longer one. */
    MOST_TAG_BYTES = 5
};

bool wire_read_varint(Bytes bytes, size_t *position, uint64_t *value)
{
    *value = 0;
    for (int i = 0; i < WIRE_VARINT_BYTES && *position < bytes.size; i++) {
        uint8_t byte = (uint8_t)bytes.data[(*position)++];
        *value |= (uint64_t)(byte & 0x7F) << (7 * i);
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

bool wire_read_head(Bytes bytes, FieldHead *head)
{
    uint64_t tag = 0;
    uint64_t value = 0;
    *head = (FieldHead){0};
    if (!wire_read_varint(bytes, &head->size, &tag) || head->size > MOST_TAG_BYTES) {
        return false;
    }
    head->number = (uint32_t)tag >> 3;
    if (head->number == 0) {
        return false;
    }
    head->type = (WireType)(tag & 7);
    switch (head->type) {
    case WIRE_VARINT:
        return wire_read_varint(bytes, &head->size, &value);
    case WIRE_SIZED:
        return wire_read_varint(bytes, &head->size, &head->payload_size);
    case WIRE_FIXED64:
        head->payload_size = 8;
        return true;
    case WIRE_FIXED32:
        head->payload_size = 4;
        return true;
    case WIRE_GROUP:
    case WIRE_GROUP_END:
        return true;
    default:
        return false;
    }
}

/* Finds the size of a group's fields and its end, which `content` starts with. */
static bool measure_group(Bytes content, uint32_t number, uint64_t *size)
{
    uint32_t open[MOST_NESTED_GROUPS] = {number};
    size_t position = 0;
    for (size_t depth = 1; depth > 0;) {
        Bytes rest = {content.data + position, content.size - position};
        FieldHead head;
        if (!wire_read_head(rest, &head) || head.payload_size > rest.size - head.size ||
            (head.type == WIRE_GROUP && depth == MOST_NESTED_GROUPS) ||
            (head.type == WIRE_GROUP_END && head.number != open[depth - 1])) {
            return false;
        }
        if (head.type == WIRE_GROUP) {
            open[depth++] = head.number;
        } else if (head.type == WIRE_GROUP_END) {
            depth--;
        }
        position += head.size + (size_t)head.payload_size;
    }
    *size = position;
    return true;
}

bool wire_next_of_any_form(Bytes *rest, Field *field)
{
    FieldHead head;
    if (!wire_read_head(*rest, &head) || head.payload_size > rest->size - head.size ||
        head.type == WIRE_GROUP_END) {
        return false;
    }
    if (head.type == WIRE_GROUP &&
        !measure_group((Bytes){rest->data + head.size, rest->size - head.size}, head.number,
                       &head.payload_size)) {
        return false;
    }
    Bytes payload = {rest->data + head.size, (size_t)head.payload_size};
    Bytes whole = {rest->data, head.size + payload.size};
    *field = (Field){head.number, head.type, payload, whole};
    *rest = (Bytes){rest->data + whole.size, rest->size - whole.size};
    return true;
}

bool wire_is_whole(Bytes message)
{
    for (Field field; message.size > 0;) {
        if (!wire_next(&message, &field)) {
            return false;
        }
    }
    return true;
}

bool wire_find(Bytes *rest, uint32_t number, Bytes *payload)
{
    Field field;
    while (wire_next(rest, &field)) {
        if (field.number == number && field.type == WIRE_SIZED) {
            *payload = field.payload;
            return true;
        }
    }
    return false;
}

size_t wire_find_spans(Bytes message, Bytes spans[WIRE_SPAN_COUNT], uint32_t counted)
{
    size_t count = 0;
    memset(spans, 0, WIRE_SPAN_COUNT * sizeof *spans);
    for (Field field; wire_next(&message, &field);) {
        count += field.number == counted;
        if (field.number < WIRE_SPAN_COUNT) {
            Bytes *span = &spans[field.number];
            span->data = span->data ? span->data : field.whole.data;
            span->size = (size_t)(message.data - span->data);
        }
    }
    return count;
}

Bytes sparse_tensor_name(Bytes sparse)
{
    Bytes name = {"", 0};
    for (Bytes values; wire_find(&sparse, FIELD_SPARSE_TENSOR_VALUES, &values);) {
        for (Bytes found; wire_find(&values, FIELD_TENSOR_NAME, &found);) {
            name = found;
        }
    }
    return name;
}
