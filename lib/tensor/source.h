/* A file that weights are read from when they are needed. Shared, and counted atomically. */
#pragma once

#include "base/context.h"

typedef struct Source Source;

Status source_open(Context *context, const char *path, Source **source);
Source *source_retain(Source *source);
void source_release(Source *source);

uint64_t source_size(const Source *source);
const char *source_path(const Source *source);

/* True when both were opened on one file, which did not change in between. */
bool source_same_file(const Source *a, const Source *b);

/*
 * Closes the file of a source that is not shared yet. Each read then opens it by its path, which
 * must be absolute.
 */
void source_close_between_reads(Source *source);

/*
 * Reads exactly `size` bytes. ONNXSURG_ERROR_SOURCE_CHANGED when the file is not the one that was
 * opened, with the size and time that it had then.
 */
Status source_read(const Source *source, uint64_t offset, size_t size, void *destination);

/* The same for system_copy() to a file, which may stop short without an error. */
Status source_copy(const Source *source, uint64_t offset, uint64_t size, int destination,
                   uint64_t *copied);
