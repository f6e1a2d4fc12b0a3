/* A file that appears under its name whole or not at all. */
#pragma once

#include "base/system.h"
#include "io/binary/output.h"

typedef struct StagedFile {
    const char *path; /* Borrowed. */
    int descriptor;
    Path temporary; /* Empty while the file has no name. */
} StagedFile;

/*
 * Writes the output beside `path`. A durable file reaches the disk before it is committed, which
 * is needed when it takes the place of another. After a success, commit or discard it.
 */
Status staged_write(StagedFile *file, const Output *output, const char *path, bool durable);

/* Puts it in place, over any file there. After a failure nothing is left of it. */
Status staged_commit(StagedFile *file);
void staged_discard(StagedFile *file);

/* Both steps. A pipe or a device is written to directly. */
Status write_whole_file(const Output *output, const char *path);
