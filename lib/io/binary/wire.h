/* Protobuf's wire format, as far as it takes to step over fields and to frame messages. */
#pragma once

#include "base/error.h"
#include "io/binary/fields.h"

typedef enum WireType {
    WIRE_VARINT = 0,
    WIRE_FIXED64 = 1,
    WIRE_SIZED = 2,
    WIRE_GROUP = 3, /* Fields follow, up to an end with the same number. */
    WIRE_GROUP_END = 4,
    WIRE_FIXED32 = 5
} WireType;

enum {
    WIRE_SPAN_COUNT = 16,
    WIRE_VARINT_BYTES = 10,
    WIRE_HEAD_BYTES = 2 * WIRE_VARINT_BYTES
};

typedef struct FieldHead {
    uint32_t number;
    WireType type;
    size_t size;           /* Of the tag and the length, or of the tag and a varint's value. */
    uint64_t payload_size; /* What follows the head. */
} FieldHead;

typedef struct Field {
    uint32_t number;
    WireType type;
    Bytes payload;
    Bytes whole;
} Field;

/* Moves `position` past the number. False when there is no whole one. */
bool wire_read_varint(Bytes bytes, size_t *position, uint64_t *value);

/* False when the bytes do not start with a whole, valid head. A group's ends have no payload. */
bool wire_read_head(Bytes bytes, FieldHead *head);

/* For wire_next() alone. */
bool wire_next_of_any_form(Bytes *rest, Field *field);

/* Takes a field off the front. False at the end, and at damage, where `rest` stays non-empty. */
static inline bool wire_next(Bytes *rest, Field *field)
{
    /* Most have one byte for the tag, and one or two for a length. */
    const uint8_t *head = (const uint8_t *)rest->data;
    if (rest->size < 3 || (head[0] & 0x87) != WIRE_SIZED || head[0] >> 3 == 0 ||
        (head[1] & head[2]) >= 0x80) {
        return wire_next_of_any_form(rest, field);
    }
    size_t start = head[1] < 0x80 ? 2 : 3;
    size_t size = head[1] < 0x80 ? head[1] : (head[1] & 0x7FU) | (size_t)head[2] << 7;
    if (size > rest->size - start) {
        return false;
    }
    Bytes whole = {rest->data, start + size};
    *field = (Field){head[0] >> 3, WIRE_SIZED, {whole.data + start, size}, whole};
    *rest = (Bytes){whole.data + whole.size, rest->size - whole.size};
    return true;
}

/* True for a length-prefixed field whose number is one of those bits. */
static inline bool field_is_among(const Field *field, uint32_t numbers)
{
    return field->type == WIRE_SIZED && field->number < 32 && (numbers >> field->number & 1);
}

/* Whether the bytes are fields from end to end. */
bool wire_is_whole(Bytes message);

/* Skips on to the next length-prefixed field with that number. */
bool wire_find(Bytes *rest, uint32_t number, Bytes *payload);

/*
 * For each low field number, the part of the message from its first such field to its last.
 * Returns how many fields have the number `counted`.
 */
size_t wire_find_spans(Bytes message, Bytes spans[WIRE_SPAN_COUNT], uint32_t counted);

/* Both return how many bytes they wrote. */
static inline size_t wire_write_varint(char *destination, uint64_t value)
{
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        destination[size++] = (char)(value | 0x80);
    }
    destination[size++] = (char)value;
    return size;
}

static inline size_t wire_write_tag(char *destination, uint32_t number, WireType type)
{
    return wire_write_varint(destination, (uint64_t)number << 3 | type);
}

/* The name of an encoded SparseTensorProto, which is that of its values. */
Bytes sparse_tensor_name(Bytes sparse);
