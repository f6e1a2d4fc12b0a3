/*
 * The bytes of a file in the making. Large data is not copied in: the output notes its place,
 * and reads it as the file is written. A failure is latched, and later calls do nothing.
 */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "base/array.h"
#include "tensor/data.h"

typedef struct DeferredData {
    size_t position; /* In the bytes. */
    const Data *data;
} DeferredData;

typedef struct Output {
    Context *context;
    Array bytes;    /* char */
    Array deferred; /* DeferredData. The data is borrowed. */
    uint64_t deferred_bytes;
} Output;

/* An open length-prefixed field. */
typedef struct Frame {
    size_t start;
    size_t deferred_count;
    uint64_t deferred_bytes;
} Frame;

void output_init(Output *output, Context *context);
void output_free(Output *output);

static inline uint64_t output_size(const Output *output)
{
    return output->bytes.count + output->deferred_bytes;
}

/* Without the deferred data. */
static inline Bytes output_bytes(const Output *output)
{
    return (Bytes){output->bytes.items, output->bytes.count};
}

void output_add(Output *output, Bytes bytes);
void output_add_zeros(Output *output, size_t count);

/* Its elements, packed as raw_data. */
void output_add_data(Output *output, const Data *data);

/* Its fields, without a frame. Protobuf reads the parts of a message as one. */
void output_add_message(Output *output, const ProtobufCMessage *message);

Frame output_open(Output *output, uint32_t field);
void output_close(Output *output, Frame frame);

/* Single fields, for the messages that a model has by the ten thousand. */
void output_add_field(Output *output, uint32_t field, Bytes payload);
void output_add_integer(Output *output, uint32_t field, int64_t value);
void output_add_float(Output *output, uint32_t field, const float *value);

/* `destination` has room for output_size() bytes. */
Status output_copy(const Output *output, char *destination);

/* `path` is for messages. */
Status output_write(const Output *output, int descriptor, const char *path);

/* Hands over the bytes piece by piece, until `take` fails. */
typedef Status (*OutputSink)(void *user, Bytes bytes);
Status output_scan(const Output *output, OutputSink take, void *user);
