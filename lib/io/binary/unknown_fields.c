#include "io/binary/unknown_fields.h"

#include "io/binary/output.h"
#include "io/binary/wire.h"

enum {
    FIELD_WRAPPER = FIELD_TENSOR_HELD_FIELD - 1
};

static WireType wire_type_of(ProtobufCType type)
{
    switch (type) {
    case PROTOBUF_C_TYPE_FLOAT:
        return WIRE_FIXED32;
    case PROTOBUF_C_TYPE_DOUBLE:
        return WIRE_FIXED64;
    case PROTOBUF_C_TYPE_BYTES:
    case PROTOBUF_C_TYPE_MESSAGE:
        return WIRE_SIZED;
    default:
        return WIRE_VARINT;
    }
}

/* `known` may be NULL. A field of the file's that looks like a wrapper needs one too. */
static bool needs_wrapper(const Field *field, const ProtobufCFieldDescriptor *known)
{
    if (!known) {
        return field->type == WIRE_GROUP || field->number == FIELD_WRAPPER;
    }
    bool packed = known->label == PROTOBUF_C_LABEL_REPEATED && field->type == WIRE_SIZED;
    return !packed && field->type != wire_type_of(known->type);
}

/* No message of our onnx.proto holds itself, so the recursion is shallow. False at damage. */
static bool wrap_unknown(const ProtobufCMessageDescriptor *descriptor, Bytes bytes, Output *output)
{
    bool whole = true;
    for (Field field; whole && wire_next(&bytes, &field);) {
        const ProtobufCFieldDescriptor *known =
            protobuf_c_message_descriptor_get_field(descriptor, field.number);
        if (needs_wrapper(&field, known)) {
            output_add_field(output, FIELD_WRAPPER, field.whole);
        } else if (known && known->type == PROTOBUF_C_TYPE_MESSAGE) {
            Frame frame = output_open(output, field.number);
            whole = wrap_unknown(known->descriptor, field.payload, output);
            output_close(output, frame);
        } else {
            output_add(output, field.whole);
        }
    }
    return whole && bytes.size == 0;
}

/* An unknown field holds all that follows its tag: here a length, the wrapped tag and the rest. */
static void unwrap(ProtobufCMessageUnknownField *field)
{
    Bytes bytes = {(const char *)field->data, field->len};
    size_t position = 0;
    uint64_t length = 0;
    uint64_t tag = 0;
    if (wire_read_varint(bytes, &position, &length) && wire_read_varint(bytes, &position, &tag)) {
        field->tag = (uint32_t)(tag >> 3);
        field->wire_type = (ProtobufCWireType)(tag & 7);
        field->data += position;
        field->len -= position;
    }
}

static void unwrap_unknown(ProtobufCMessage *message);

static void unwrap_in_members(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    void *member = (char *)message + field->offset;
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        const size_t *count = (void *)((char *)message + field->quantifier_offset);
        ProtobufCMessage **items = *(ProtobufCMessage ***)member;
        for (size_t i = 0; i < *count; i++) {
            unwrap_unknown(items[i]);
        }
    } else if (*(ProtobufCMessage **)member) {
        unwrap_unknown(*(ProtobufCMessage **)member);
    }
}

static void unwrap_unknown(ProtobufCMessage *message)
{
    for (unsigned i = 0; i < message->n_unknown_fields; i++) {
        if (message->unknown_fields[i].tag == FIELD_WRAPPER) {
            unwrap(&message->unknown_fields[i]);
        }
    }
    const ProtobufCMessageDescriptor *descriptor = message->descriptor;
    for (unsigned i = 0; i < descriptor->n_fields; i++) {
        if (descriptor->fields[i].type == PROTOBUF_C_TYPE_MESSAGE) {
            unwrap_in_members(message, &descriptor->fields[i]);
        }
    }
}

ProtobufCMessage *unpack_keeping_unknown(Context *context,
                                         const ProtobufCMessageDescriptor *descriptor,
                                         ProtobufCAllocator *allocator, Bytes bytes)
{
    Output wrapped;
    output_init(&wrapped, context);
    ProtobufCMessage *message = NULL;
    if (wrap_unknown(descriptor, bytes, &wrapped) && context->failure == ONNXSURG_OK) {
        message = protobuf_c_message_unpack(descriptor, allocator, wrapped.bytes.count,
                                            wrapped.bytes.items);
    }
    output_free(&wrapped);
    if (message) {
        unwrap_unknown(message);
    }
    return message;
}
