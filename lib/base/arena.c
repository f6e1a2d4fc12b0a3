#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_BLOCK_BYTES = 4 << 10,

    /* Blocks between these grow slowly: in a heap of huge pages, unused room costs memory too. */
    QUICK_GROWTH_BYTES = 64 << 10,
    SLOW_GROWTH_BYTES = 384 << 10,

    LARGEST_BLOCK_BYTES = 4 << 20 /* Enough for huge pages, which speed up walks of large graphs. */
};

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t capacity;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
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
    arena_init(arena, arena->context);
}

/* With its header, so that a large block is a whole number of huge pages. */
static size_t next_block_bytes(const ArenaBlock *last)
{
    size_t bytes = last ? sizeof *last + last->capacity : FIRST_BLOCK_BYTES / 2;
    bytes += bytes < QUICK_GROWTH_BYTES ? bytes : bytes / 8;
    return bytes < SLOW_GROWTH_BYTES ? bytes : LARGEST_BLOCK_BYTES;
}

void *arena_take_from_new_block(Arena *arena, size_t bytes)
{
    size_t capacity = next_block_bytes(arena->block) - sizeof(ArenaBlock);
    if (capacity < bytes || CHECK_INVARIANTS) {
        /* Test builds give each allocation a block, so that sanitizers and faults reach each. */
        capacity = bytes;
    }
    ArenaBlock *block = memory_resize(arena->context, NULL, 1, sizeof *block + capacity);
    if (!block) {
        return NULL;
    }
    block->previous = arena->block;
    block->capacity = capacity;
    arena->block = block;
    arena->next = block->bytes + bytes;
    arena->left = capacity - bytes;
    return block->bytes;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_take(arena, count, size);
    if (copy && count > 0) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

char *arena_string(Arena *arena, const char *text, size_t size)
{
    char *copy = arena_take(arena, size + 1, 1);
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

static bool is_first_block(const ArenaBlock *block)
{
    return !block->previous && sizeof *block + block->capacity == FIRST_BLOCK_BYTES;
}

void arena_rewind_blocks(Arena *arena, ArenaMark mark)
{
    /* The first block stays, or a scratch arena would call the allocator for each use. */
    while (arena->block && arena->block != mark.block && !is_first_block(arena->block)) {
        drop_block(arena);
    }
    ArenaBlock *block = arena->block;
    if (!block) {
        arena_init(arena, arena->context);
        return;
    }
    arena->left = block == mark.block ? mark.left : block->capacity;
    arena->next = block->bytes + (block->capacity - arena->left);
}
