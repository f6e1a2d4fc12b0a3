#include "tensor/source.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#include "base/system.h"

enum {
    CLOSED = -1
};

struct Source {
    _Atomic size_t references;
    onnxsurg_allocator allocator;
    int descriptor;
    FileStamp stamp;
    char path[];
};

static Status stamp_of(int descriptor, const char *path, FileStamp *stamp)
{
    int error = system_file_stamp(descriptor, stamp);
    if (error) {
        return system_failure(error, "read", path);
    }
    if (stamp->is_directory) {
        return FAIL(ONNXSURG_ERROR_IO, "%s is a folder, not a file", path);
    }
    return ONNXSURG_OK;
}

Status source_open(Context *context, const char *path, Source **source)
{
    size_t path_size = strlen(path) + 1;
    Source *opened = memory_new(context, 1, sizeof *opened + path_size);
    if (!opened) {
        return context_out_of_memory(context);
    }
    int error = system_open_read(path, &opened->descriptor);
    if (error) {
        memory_free(context, opened);
        return system_failure(error, "open", path);
    }
    atomic_init(&opened->references, 1);
    opened->allocator = context->allocator;
    memcpy(opened->path, path, path_size);
    Status status = stamp_of(opened->descriptor, path, &opened->stamp);
    if (status != ONNXSURG_OK) {
        source_release(opened);
        return status;
    }
    *source = opened;
    return ONNXSURG_OK;
}

Source *source_retain(Source *source)
{
    if (source) {
        atomic_fetch_add(&source->references, 1);
    }
    return source;
}

void source_release(Source *source)
{
    if (source && atomic_fetch_sub(&source->references, 1) == 1) {
        source_close_between_reads(source);
        source->allocator.release(source->allocator.user, source);
    }
}

uint64_t source_size(const Source *source)
{
    return source->stamp.size;
}

const char *source_path(const Source *source)
{
    return source->path;
}

static bool stamps_equal(const FileStamp *a, const FileStamp *b)
{
    return a->inode == b->inode && a->size == b->size &&
           a->modified_seconds == b->modified_seconds &&
           a->modified_nanoseconds == b->modified_nanoseconds;
}

bool source_same_file(const Source *a, const Source *b)
{
    return strcmp(a->path, b->path) == 0 && stamps_equal(&a->stamp, &b->stamp);
}

void source_close_between_reads(Source *source)
{
    if (source->descriptor != CLOSED) {
        system_close(source->descriptor);
        source->descriptor = CLOSED;
    }
}

static Status changed_failure(const Source *source)
{
    return FAIL(ONNXSURG_ERROR_SOURCE_CHANGED,
                "%s has changed since it was loaded, and weights were still to be read from it",
                source->path);
}

static Status check_unchanged(const Source *source, const FileStamp *now)
{
    return stamps_equal(now, &source->stamp) ? ONNXSURG_OK : changed_failure(source);
}

static Status begin_read(const Source *source, int *descriptor)
{
    *descriptor = source->descriptor;
    if (*descriptor != CLOSED) {
        return ONNXSURG_OK;
    }
    /* Looks first, for opening would wait on a pipe that has taken the file's name. */
    FileStamp now;
    int error = system_path_stamp(source->path, &now);
    if (error == ENOENT) {
        return changed_failure(source);
    }
    if (!error) {
        TRY(check_unchanged(source, &now));
        error = system_open_read(source->path, descriptor);
    }
    return error ? system_failure(error, "open", source->path) : ONNXSURG_OK;
}

static Status end_read(const Source *source, int descriptor)
{
    FileStamp now;
    Status status = stamp_of(descriptor, source->path, &now);
    if (source->descriptor == CLOSED) {
        system_close(descriptor);
    }
    return status == ONNXSURG_OK ? check_unchanged(source, &now) : status;
}

Status source_read(const Source *source, uint64_t offset, size_t size, void *destination)
{
    int descriptor = CLOSED;
    TRY(begin_read(source, &descriptor));
    int error = system_read_at(descriptor, offset, size, destination);
    TRY(end_read(source, descriptor));
    return error ? system_failure(error, "read", source->path) : ONNXSURG_OK;
}

Status source_copy(const Source *source, uint64_t offset, uint64_t size, int destination,
                   uint64_t *copied)
{
    int descriptor = CLOSED;
    TRY(begin_read(source, &descriptor));
    *copied = system_copy(descriptor, offset, size, destination);
    return end_read(source, descriptor);
}
