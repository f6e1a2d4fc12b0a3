/* An allocator that counts its blocks and fails on demand. Its `user` is a Faults. */
#pragma once

#include <onnxsurg/base.h>

typedef struct Faults {
    size_t calls;
    size_t fail_at; /* Counted from 1; 0 for never. */
    bool lasting;
    size_t live_blocks;
} Faults;

void *failing_reallocate(void *user, void *block, size_t size);
void failing_release(void *user, void *block);

/* A sweep tries one in so many of its allocations: ALLOCATION_STRIDE, for slow builds, or 1. */
size_t allocation_stride(void);
