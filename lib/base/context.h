/*
 * What all work on one model shares: its allocator, its progress callback and its failure latch.
 *
 * A function that returns a pointer, a bool or nothing reports lack of memory (or a weight that
 * cannot be read) by latching the failure here and answering "unknown" or "no". Callers need
 * only handle that answer. No rewrite commits while a failure is latched, and every public call
 * ends with context_finish().
 */
#pragma once

#include "base/error.h"
#include "base/limits.h"

typedef struct Context {
    onnxsurg_allocator allocator;
    Status failure;
    char failure_message[LIMIT_ERROR_BYTES];
    onnxsurg_progress_fn progress;
    void *progress_user;
} Context;

/* A NULL allocator means malloc. */
void context_init(Context *context, const onnxsurg_allocator *allocator);

/* Latches `status` unless it is OK or an earlier one is latched. Returns the latched status. */
Status context_latch(Context *context, Status status);

/* Latches and returns ONNXSURG_ERROR_MEMORY. */
static inline Status context_out_of_memory(Context *context)
{
    error_set("out of memory");
    context_latch(context, ONNXSURG_ERROR_MEMORY);
    return ONNXSURG_ERROR_MEMORY;
}

/* Clears the latch. Returns the latched failure if there was one, else `status`. */
Status context_finish(Context *context, Status status);

/* Reports progress. Returns the latched failure, which a cancel becomes. */
Status context_progress(Context *context, const char *stage, uint64_t done, uint64_t total);

/* `count * size` zeroed bytes; the product is checked, and may be 0. */
void *memory_new(Context *context, size_t count, size_t size);

/* Like realloc: the new part is not zeroed, and on failure `block` is still valid. */
void *memory_resize(Context *context, void *block, size_t count, size_t size);

void memory_free(Context *context, void *block);
