/* An open file that weights are read from when they are needed. Shared, and counted atomically. */
#pragma once

#include "base/context.h"

typedef struct Source Source;

Status source_open(Context *context, const char *path, Source **source);
Source *source_retain(Source *source);
void source_release(Source *source);

const char *source_path(const Source *source);
uint64_t source_size(const Source *source);
int source_descriptor(const Source *source);

/* ONNXSURG_ERROR_SOURCE_CHANGED when the file's size or time is not what it was when opened. */
Status source_check_unchanged(const Source *source);

/* Reads exactly `size` bytes, then checks that the file has not changed. */
Status source_read(const Source *source, uint64_t offset, size_t size, void *destination);
