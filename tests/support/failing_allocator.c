#include "support/failing_allocator.h"

#include <stdlib.h>

void *failing_reallocate(void *user, void *block, size_t size)
{
    Faults *faults = user;
    faults->calls++;
    if (faults->fail_at > 0 &&
        (faults->lasting ? faults->calls >= faults->fail_at : faults->calls == faults->fail_at)) {
        return NULL;
    }
    faults->live_blocks += block == NULL;
    return realloc(block, size);
}

void failing_release(void *user, void *block)
{
    Faults *faults = user;
    faults->live_blocks--;
    free(block);
}

size_t allocation_stride(void)
{
    const char *text = getenv("ALLOCATION_STRIDE");
    size_t stride = text ? strtoul(text, NULL, 10) : 0;
    return stride > 0 ? stride : 1;
}
