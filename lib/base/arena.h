/* Memory that is released all at once. */
#pragma once

#include <string.h>

#include "base/checked.h"
#include "base/context.h"

typedef struct Arena {
    Context *context;
    struct ArenaBlock *block;
    char *next; /* The free part of that block. */
    size_t left;
} Arena;

typedef struct ArenaMark {
    struct ArenaBlock *block;
    size_t left;
} ArenaMark;

enum {
    ARENA_ALIGNMENT = 8 /* Nothing in an arena needs more than a pointer or a double does. */
};

void arena_init(Arena *arena, Context *context);
void arena_free(Arena *arena);

/* For arena_take() alone. */
void *arena_take_from_new_block(Arena *arena, size_t bytes);

/* `count * size` undefined bytes. A count of 0 still gives a pointer: NULL always means failure. */
static inline void *arena_take(Arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (!checked_bytes(count, size, &bytes)) {
        context_out_of_memory(arena->context);
        return NULL;
    }
    bytes = (bytes + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (bytes >= arena->left) {
        return arena_take_from_new_block(arena, bytes);
    }
    void *start = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return start;
}

/* The same, zeroed. */
static inline void *arena_new(Arena *arena, size_t count, size_t size)
{
    void *items = arena_take(arena, count, size);
    return items ? memset(items, 0, count * size) : NULL;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

/* A NUL-terminated copy of `size` bytes. */
char *arena_string(Arena *arena, const char *text, size_t size);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Scratch use: a rewind releases everything allocated since the mark. */
static inline ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){arena->block, arena->left};
}

/* For arena_rewind() alone. */
void arena_rewind_blocks(Arena *arena, ArenaMark mark);

static inline void arena_rewind(Arena *arena, ArenaMark mark)
{
    if (arena->block != mark.block) {
        arena_rewind_blocks(arena, mark);
    } else if (arena->block) {
        arena->next -= mark.left - arena->left;
        arena->left = mark.left;
    }
}
