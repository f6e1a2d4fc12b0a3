/* The bytes that a model is loaded from: an open file, or memory. */
#pragma once

#include "io/data_files.h"

typedef struct InputBytes {
    Source *source;    /* NULL for memory. */
    const char *bytes; /* NULL for a file. */
    uint64_t size;
    bool lent; /* The bytes outlive the model's data. */
} InputBytes;

Status input_read(const InputBytes *input, uint64_t offset, size_t size, void *destination);

/* Data whose packed elements start at `offset`. It stays unread where the input allows. */
Data *input_data(Context *context, const InputBytes *input, uint64_t offset,
                 const TensorHeader *head);
