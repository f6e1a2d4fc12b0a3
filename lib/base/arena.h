/* Memory that is released all at once. */
#pragma once

#include "base/context.h"

typedef struct Arena {
    Context *context;
    struct ArenaBlock *block;
    size_t used;
} Arena;

typedef struct ArenaMark {
    struct ArenaBlock *block;
    size_t used;
} ArenaMark;

void arena_init(Arena *arena, Context *context);
void arena_free(Arena *arena);

/* `count * size` zeroed bytes. A count of 0 still gives a pointer, so NULL always means failure. */
void *arena_new(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

/* A NUL-terminated copy of `size` bytes. */
char *arena_string(Arena *arena, const char *text, size_t size);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Scratch use: a rewind releases everything allocated since the mark. */
ArenaMark arena_mark(const Arena *arena);
void arena_rewind(Arena *arena, ArenaMark mark);
