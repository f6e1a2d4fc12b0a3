#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ALIGNMENT = 8, /* Nothing in an arena needs more than a pointer or a double does. */
    FIRST_BLOCK_BYTES = 4 << 10,
    LARGEST_BLOCK_BYTES = 4 << 20 /* Enough for huge pages, which speed up walks of large graphs. */
};

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t capacity;
    _Alignas(ALIGNMENT) char bytes[];
} ArenaBlock;

void arena_init(Arena *arena, Context *context)
{
    *arena = (Arena){.context = context};
}

static void drop_block(Arena *arena)
{
    ArenaBlock *block = arena->block;
    arena->block = block->previous;
    memory_free(arena->context, block);
}

void arena_free(Arena *arena)
{
    while (arena->block) {
        drop_block(arena);
    }
    arena->used = 0;
}

static bool add_block(Arena *arena, size_t needed)
{
    size_t capacity = FIRST_BLOCK_BYTES;
    if (arena->block) {
        size_t last = arena->block->capacity;
        capacity = last < LARGEST_BLOCK_BYTES / 2 ? 2 * last : LARGEST_BLOCK_BYTES;
    }
    if (capacity < needed || CHECK_INVARIANTS) {
        /* Test builds give each allocation a block, so that sanitizers and faults reach each. */
        capacity = needed;
    }
    ArenaBlock *block = memory_resize(arena->context, NULL, 1, sizeof *block + capacity);
    if (!block) {
        return false;
    }
    block->previous = arena->block;
    block->capacity = capacity;
    arena->block = block;
    arena->used = 0;
    return true;
}

static void *allocate(Arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX) {
        context_out_of_memory(arena->context);
        return NULL;
    }
    bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if ((!arena->block || arena->block->capacity - arena->used < bytes) &&
        !add_block(arena, bytes)) {
        return NULL;
    }
    void *start = arena->block->bytes + arena->used;
    arena->used += bytes;
    return start;
}

void *arena_new(Arena *arena, size_t count, size_t size)
{
    void *items = allocate(arena, count, size);
    if (items) {
        memset(items, 0, count * size);
    }
    return items;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = allocate(arena, count, size);
    if (copy && count > 0) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

char *arena_string(Arena *arena, const char *text, size_t size)
{
    char *copy = allocate(arena, size + 1, 1);
    if (!copy) {
        return NULL;
    }
    if (size > 0) {
        memcpy(copy, text, size);
    }
    copy[size] = '\0';
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_new(arena, size, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){arena->block, arena->used};
}

void arena_rewind(Arena *arena, ArenaMark mark)
{
    while (arena->block && arena->block != mark.block) {
        /* The first block stays, or a scratch arena would call the allocator for each use. */
        if (!arena->block->previous && arena->block->capacity == FIRST_BLOCK_BYTES) {
            break;
        }
        drop_block(arena);
    }
    arena->used = mark.used;
}
