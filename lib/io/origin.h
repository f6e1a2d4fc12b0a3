/* The bytes that a model is loaded from: an open file, or memory. */
#pragma once

#include "io/data_files.h"

typedef struct Origin {
    Source *source;    /* NULL for memory. */
    const char *bytes; /* NULL for a file. */
    uint64_t size;
    bool lent; /* The bytes outlive the model's data. */
} Origin;

Status origin_read(const Origin *origin, uint64_t offset, size_t size, void *destination);

/* Data whose packed elements start at `offset`. It stays unread where the origin allows. */
Data *origin_data(Context *context, const Origin *origin, uint64_t offset, const TensorHead *head);
