#include "base/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/checked.h"
#include "base/system.h"

static void *default_reallocate(void *user, void *block, size_t size)
{
    (void)user;
    return block ? realloc(block, size) : system_allocate(size);
}

static void default_release(void *user, void *block)
{
    (void)user;
    free(block);
}

void context_init(Context *context, const onnxsurg_allocator *allocator)
{
    /* Field by field, for the message is long and need not be zeroed. */
    onnxsurg_allocator standard = {default_reallocate, default_release, NULL};
    context->allocator = allocator ? *allocator : standard;
    context->failure = ONNXSURG_OK;
    context->failure_message[0] = '\0';
    context->progress = NULL;
    context->progress_user = NULL;
}

Status context_latch(Context *context, Status status)
{
    if (context->failure == ONNXSURG_OK && status != ONNXSURG_OK) {
        context->failure = status;
        snprintf(context->failure_message, sizeof context->failure_message, "%s", error_message());
    }
    return context->failure;
}

Status context_finish(Context *context, Status status)
{
    Status failure = context->failure;
    context->failure = ONNXSURG_OK;
    if (failure == ONNXSURG_OK || failure == status) {
        return status;
    }
    return FAIL(failure, "%s", context->failure_message);
}

Status context_progress(Context *context, const char *stage, uint64_t done, uint64_t total)
{
    if (context->failure == ONNXSURG_OK && context->progress &&
        !context->progress(context->progress_user, stage, done, total)) {
        context_latch(context, FAIL(ONNXSURG_ERROR_CANCELLED, "cancelled during %s", stage));
    }
    return context->failure;
}

void *memory_resize(Context *context, void *block, size_t count, size_t size)
{
    size_t bytes = 0;
    void *resized = NULL;
    if (checked_bytes(count, size, &bytes)) {
        resized = context->allocator.reallocate(context->allocator.user, block, bytes ? bytes : 1);
    }
    if (!resized) {
        context_out_of_memory(context);
    }
    return resized;
}

void *memory_new(Context *context, size_t count, size_t size)
{
    void *block = memory_resize(context, NULL, count, size);
    if (block) {
        memset(block, 0, count * size);
    }
    return block;
}

void memory_free(Context *context, void *block)
{
    if (block) {
        context->allocator.release(context->allocator.user, block);
    }
}
