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
    array_free(output->context, &output->holes);
    output->hole_bytes = 0;
}

/* Where `size` more bytes go, or NULL. They count at once. */
static char *extend(Output *output, size_t size)
{
    Array *bytes = &output->bytes;
    if (output->context->failure || size == 0 || !array_reserve(output->context, bytes, size, 1)) {
        return NULL;
    }
    bytes->count += size;
    return (char *)bytes->items + bytes->count - size;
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
    Hole *hole = array_push(context, &output->holes, sizeof *hole);
    if (hole) {
        *hole = (Hole){output->bytes.count, data};
        output->hole_bytes += size;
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
    /* Most lengths take one byte. */
    char head[WIRE_HEAD_BYTES] = {0};
    output_add(output, (Bytes){head, wire_write_tag(head, field, WIRE_SIZED) + 1});
    return (Frame){output->bytes.count, output->holes.count, output->hole_bytes};
}

void output_close(Output *output, Frame frame)
{
    size_t content = output->bytes.count - frame.start;
    char length[WIRE_VARINT_BYTES];
    size_t extra = wire_write_varint(length, content + output->hole_bytes - frame.hole_bytes) - 1;
    extend(output, extra);
    if (output->context->failure) {
        return;
    }
    char *start = (char *)output->bytes.items + frame.start;
    if (extra > 0) {
        memmove(start + extra, start, content);
        Hole *holes = output->holes.items;
        for (size_t i = frame.hole_count; i < output->holes.count; i++) {
            holes[i].position += extra;
        }
    }
    memcpy(start - 1, length, extra + 1);
}

void output_add_field(Output *output, uint32_t field, Bytes payload)
{
    Frame frame = output_open(output, field);
    output_add(output, payload);
    output_close(output, frame);
}

Status output_copy(const Output *output, char *destination)
{
    const Hole *holes = output->holes.items;
    size_t position = 0;
    for (size_t i = 0; position < output->bytes.count || i < output->holes.count; i++) {
        size_t end = i < output->holes.count ? holes[i].position : output->bytes.count;
        if (end > position) {
            memcpy(destination, (const char *)output->bytes.items + position, end - position);
        }
        destination += end - position;
        position = end;
        if (i < output->holes.count) {
            size_t size = (size_t)data_file_size(holes[i].data);
            TRY(data_read_packed(output->context, holes[i].data, 0, size, destination));
            destination += size;
        }
    }
    return ONNXSURG_OK;
}
