/* Writing an output to a file, with little memory whatever the size of its data. */
#include <string.h>

#include "base/system.h"
#include "io/binary/output.h"

enum {
    BUFFER_BYTES = 256 << 10,

    /* From this size on, a copy within the kernel beats one through the buffer. */
    KERNEL_COPY_BYTES = 64 << 10,

    /* Between two reports of progress. */
    STEP_BYTES = 32 << 20
};

typedef struct Writer {
    Context *context;
    int descriptor;
    const char *path;
    OutputSink take; /* In place of the descriptor. */
    void *user;
    char *buffer;
    size_t buffered;
    uint64_t written;
    uint64_t total;
} Writer;

static Status advance(Writer *writer, uint64_t size)
{
    writer->written += size;
    return context_progress(writer->context, "saving", writer->written, writer->total);
}

static Status write_now(Writer *writer, const char *bytes, size_t size)
{
    if (writer->take) {
        TRY(writer->take(writer->user, (Bytes){bytes, size}));
        return advance(writer, size);
    }
    int error = system_write(writer->descriptor, bytes, size);
    return error ? system_failure(error, "write", writer->path) : advance(writer, size);
}

static Status flush(Writer *writer)
{
    size_t size = writer->buffered;
    writer->buffered = 0;
    return size > 0 ? write_now(writer, writer->buffer, size) : ONNXSURG_OK;
}

static Status write_part(Writer *writer, Bytes bytes, size_t start, size_t end)
{
    size_t size = end - start;
    if (size > BUFFER_BYTES - writer->buffered) {
        TRY(flush(writer));
    }
    if (size > BUFFER_BYTES) {
        return write_now(writer, bytes.data + start, size);
    }
    if (size > 0) {
        memcpy(writer->buffer + writer->buffered, bytes.data + start, size);
        writer->buffered += size;
    }
    return ONNXSURG_OK;
}

/* Stops at the first short copy, and leaves the rest and any error to the plain way. */
static Status copy_in_kernel(Writer *writer, const FileRange *range, uint64_t *done)
{
    TRY(flush(writer));
    for (bool whole = true; whole && *done < range->size;) {
        uint64_t step = range->size - *done < STEP_BYTES ? range->size - *done : STEP_BYTES;
        uint64_t copied = 0;
        TRY(source_copy(range->source, range->offset + *done, step, writer->descriptor, &copied));
        whole = copied == step;
        *done += copied;
        TRY(advance(writer, copied));
    }
    return ONNXSURG_OK;
}

static Status write_data(Writer *writer, const Data *data)
{
    uint64_t size = data_file_size(data);
    uint64_t done = 0;
    FileRange range;
    if (!writer->take && size >= KERNEL_COPY_BYTES && data_file_range(data, &range)) {
        TRY(copy_in_kernel(writer, &range, &done));
    }
    while (done < size) {
        size_t step = size - done < BUFFER_BYTES ? (size_t)(size - done) : BUFFER_BYTES;
        if (step > BUFFER_BYTES - writer->buffered) {
            TRY(flush(writer));
        }
        TRY(data_read_packed(writer->context, data, done, step, writer->buffer + writer->buffered));
        writer->buffered += step;
        done += step;
    }
    return ONNXSURG_OK;
}

static Status write_all(Writer *writer, const Output *output)
{
    const DeferredData *deferred = output->deferred.items;
    Bytes bytes = output_bytes(output);
    size_t position = 0;
    for (size_t i = 0; i < output->deferred.count; i++) {
        TRY(write_part(writer, bytes, position, deferred[i].position));
        TRY(write_data(writer, deferred[i].data));
        position = deferred[i].position;
    }
    TRY(write_part(writer, bytes, position, bytes.size));
    return flush(writer);
}

static Status run_writer(Writer *writer, const Output *output)
{
    writer->total = output_size(output);
    writer->buffer = memory_resize(writer->context, NULL, BUFFER_BYTES, 1);
    if (!writer->buffer) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Status status = write_all(writer, output);
    memory_free(writer->context, writer->buffer);
    return status;
}

Status output_write(const Output *output, int descriptor, const char *path)
{
    return run_writer(&(Writer){output->context, descriptor, path}, output);
}

Status output_scan(const Output *output, OutputSink take, void *user)
{
    return run_writer(&(Writer){output->context, .take = take, .user = user}, output);
}
