#include "io/binary/output.h"

#include <string.h>

#include "io/binary/wire.h"
#include "io/data_files.h"

void output_init(Output *output, Context *context)
{
    *output = (Output){.context = context};
}

void output_free(Output *output)
{
    array_free(output->context, &output->bytes);
    array_free(output->context, &output->deferred);
    output->deferred_bytes = 0;
}

/* Where up to `size` more bytes can go, or NULL. */
static char *room_for(Output *output, size_t size)
{
    Array *bytes = &output->bytes;
    bool fits = bytes->capacity - bytes->count >= size;
    if (output->context->failure || size == 0 ||
        (!fits && !array_reserve(output->context, bytes, size, 1))) {
        return NULL;
    }
    return (char *)bytes->items + bytes->count;
}

/* The same, and they count at once. */
static char *extend(Output *output, size_t size)
{
    char *room = room_for(output, size);
    output->bytes.count += room ? size : 0;
    return room;
}

void output_add(Output *output, Bytes bytes)
{
    char *room = extend(output, bytes.size);
    if (room) {
        memcpy(room, bytes.data, bytes.size);
    }
}

void output_add_zeros(Output *output, size_t count)
{
    char *room = extend(output, count);
    if (room) {
        memset(room, 0, count);
    }
}

void output_add_data(Output *output, const Data *data)
{
    Context *context = output->context;
    uint64_t size = data_file_size(data);
    if (size < LARGE_WEIGHT_BYTES) {
        char *room = extend(output, (size_t)size);
        if (room) {
            context_latch(context, data_read_packed(context, data, 0, (size_t)size, room));
        }
        return;
    }
    DeferredData *entry = array_push(context, &output->deferred, sizeof *entry);
    if (entry) {
        *entry = (DeferredData){output->bytes.count, data};
        output->deferred_bytes += size;
    }
}

void output_add_message(Output *output, const ProtobufCMessage *message)
{
    if (output->context->failure) {
        return;
    }
    char *room = extend(output, protobuf_c_message_get_packed_size(message));
    if (room) {
        protobuf_c_message_pack(message, (uint8_t *)room);
    }
}

Frame output_open(Output *output, uint32_t field)
{
    char *room = room_for(output, WIRE_HEAD_BYTES);
    if (room) {
        /* Most lengths take one byte. */
        output->bytes.count += wire_write_tag(room, field, WIRE_SIZED) + 1;
    }
    return (Frame){output->bytes.count, output->deferred.count, output->deferred_bytes};
}

void output_close(Output *output, Frame frame)
{
    size_t content = output->bytes.count - frame.start;
    char length[WIRE_VARINT_BYTES];
    size_t extra =
        wire_write_varint(length, content + output->deferred_bytes - frame.deferred_bytes) - 1;
    extend(output, extra);
    if (output->context->failure) {
        return;
    }
    char *start = (char *)output->bytes.items + frame.start;
    if (extra > 0) {
        memmove(start + extra, start, content);
        DeferredData *deferred = output->deferred.items;
        for (size_t i = frame.deferred_count; i < output->deferred.count; i++) {
            deferred[i].position += extra;
        }
    }
    memcpy(start - 1, length, extra + 1);
}

void output_add_field(Output *output, uint32_t field, Bytes payload)
{
    char *room = room_for(output, WIRE_HEAD_BYTES + payload.size);
    if (room) {
        size_t head = wire_write_tag(room, field, WIRE_SIZED);
        head += wire_write_varint(room + head, payload.size);
        memcpy(room + head, payload.size > 0 ? payload.data : "", payload.size);
        output->bytes.count += head + payload.size;
    }
}

void output_add_integer(Output *output, uint32_t field, int64_t value)
{
    char *room = room_for(output, WIRE_HEAD_BYTES);
    if (room) {
        size_t tag = wire_write_tag(room, field, WIRE_VARINT);
        output->bytes.count += tag + wire_write_varint(room + tag, (uint64_t)value);
    }
}

void output_add_float(Output *output, uint32_t field, const float *value)
{
    char *room = room_for(output, WIRE_HEAD_BYTES);
    if (room) {
        size_t tag = wire_write_tag(room, field, WIRE_FIXED32);
        memcpy(room + tag, value, sizeof *value);
        output->bytes.count += tag + sizeof *value;
    }
}

Status output_copy(const Output *output, char *destination)
{
    const DeferredData *deferred = output->deferred.items;
    size_t position = 0;
    for (size_t i = 0; position < output->bytes.count || i < output->deferred.count; i++) {
        size_t end = i < output->deferred.count ? deferred[i].position : output->bytes.count;
        if (end > position) {
            memcpy(destination, (const char *)output->bytes.items + position, end - position);
        }
        destination += end - position;
        position = end;
        if (i < output->deferred.count) {
            size_t size = (size_t)data_file_size(deferred[i].data);
            TRY(data_read_packed(output->context, deferred[i].data, 0, size, destination));
            destination += size;
        }
    }
    return ONNXSURG_OK;
}
