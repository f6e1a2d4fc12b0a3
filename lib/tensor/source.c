#include "tensor/source.h"

#include <stdatomic.h>
#include <string.h>

#include "base/system.h"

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
        system_close(source->descriptor);
        source->allocator.release(source->allocator.user, source);
    }
}

const char *source_path(const Source *source)
{
    return source->path;
}

uint64_t source_size(const Source *source)
{
    return source->stamp.size;
}

int source_descriptor(const Source *source)
{
    return source->descriptor;
}

Status source_check_unchanged(const Source *source)
{
    FileStamp now;
    TRY(stamp_of(source->descriptor, source->path, &now));
    if (now.size != source->stamp.size || now.modified_seconds != source->stamp.modified_seconds ||
        now.modified_nanoseconds != source->stamp.modified_nanoseconds) {
        return FAIL(ONNXSURG_ERROR_SOURCE_CHANGED,
                    "%s has changed since it was loaded, and weights were still to be read from it",
                    source->path);
    }
    return ONNXSURG_OK;
}

Status source_read(const Source *source, uint64_t offset, size_t size, void *destination)
{
    int error = system_read_at(source->descriptor, offset, size, destination);
    TRY(source_check_unchanged(source));
    return error ? system_failure(error, "read", source->path) : ONNXSURG_OK;
}
