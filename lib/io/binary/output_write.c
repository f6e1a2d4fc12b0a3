/* Writing an output to a file, with little memory whatever the size of its data. */
#include <string.h>

#include "base/system.h"
#include "io/binary/output.h"

enum {
    /* Writes end on multiples of this, so that the system can cache the file in large pieces. */
    BUFFER_BYTES = 256 << 10,

    /* Data is read in multiples of this, since a scaled weight cannot be cut within an element. */
    ELEMENT_BYTES = 8,

    /* File systems share only whole blocks between files, and for a few that does not pay. */
    BLOCK_BYTES = 4 << 10,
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
    bool kernel_declined;
} Writer;

static Status advance(Writer *writer, uint64_t size)
{
    writer->written += size;
    return context_progress(writer->context, "saving", writer->written, writer->total);
}

/* Writes the first `size` bytes of the buffer, and keeps the rest. */
static Status flush(Writer *writer, size_t size)
{
    if (size == 0) {
        return ONNXSURG_OK;
    }
    if (writer->take) {
        TRY(writer->take(writer->user, (Bytes){writer->buffer, size}));
    } else {
        int error = system_write(writer->descriptor, writer->buffer, size);
        TRY(error ? system_failure(error, "write", writer->path) : ONNXSURG_OK);
    }
    writer->buffered -= size;
    memmove(writer->buffer, writer->buffer + size, writer->buffered);
    return advance(writer, size);
}

static size_t next_write_size(const Writer *writer)
{
    return BUFFER_BYTES - (size_t)(writer->written % BUFFER_BYTES);
}

/* How much of `left` bytes to add to the buffer now. */
static size_t next_step(const Writer *writer, uint64_t left)
{
    size_t room = next_write_size(writer) - writer->buffered;
    room += (ELEMENT_BYTES - room % ELEMENT_BYTES) % ELEMENT_BYTES;
    return left < room ? (size_t)left : room;
}

static Status note_buffered(Writer *writer, size_t size)
{
    writer->buffered += size;
    bool is_full = writer->buffered >= next_write_size(writer);
    return is_full ? flush(writer, next_write_size(writer)) : ONNXSURG_OK;
}

static Status write_part(Writer *writer, Bytes bytes, size_t start, size_t end)
{
    for (size_t step = 0; start < end; start += step) {
        step = next_step(writer, end - start);
        memcpy(writer->buffer + writer->buffered, bytes.data + start, step);
        TRY(note_buffered(writer, step));
    }
    return ONNXSURG_OK;
}

static bool may_share_blocks(const Writer *writer, const FileRange *range)
{
    return !writer->take && !writer->kernel_declined && range->size >= KERNEL_COPY_BYTES &&
           range->offset % BLOCK_BYTES == 0 &&
           (writer->written + writer->buffered) % BLOCK_BYTES == 0;
}

/* Stops at the first short copy, and leaves the rest and any error to the plain way. */
static Status copy_in_kernel(Writer *writer, const FileRange *range, uint64_t *done)
{
    TRY(flush(writer, writer->buffered));
    while (!writer->kernel_declined && *done < range->size) {
        uint64_t step = range->size - *done < STEP_BYTES ? range->size - *done : STEP_BYTES;
        uint64_t copied = 0;
        TRY(source_copy(range->source, range->offset + *done, step, writer->descriptor, &copied));
        writer->kernel_declined = copied < step;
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
    if (data_file_range(data, &range) && may_share_blocks(writer, &range)) {
        TRY(copy_in_kernel(writer, &range, &done));
    }
    for (size_t step = 0; done < size; done += step) {
        step = next_step(writer, size - done);
        TRY(data_read_packed(writer->context, data, done, step, writer->buffer + writer->buffered));
        TRY(note_buffered(writer, step));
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
    return flush(writer, writer->buffered);
}

static Status run_writer(Writer *writer, const Output *output)
{
    writer->total = output_size(output);
    writer->buffer = memory_resize(writer->context, NULL, BUFFER_BYTES + ELEMENT_BYTES, 1);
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
