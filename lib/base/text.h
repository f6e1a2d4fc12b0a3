/*
 * A growing string, which starts as `{.context = context}`. A failed append is latched in the
 * context, and later ones do nothing.
 */
#pragma once

#include <stdarg.h>

#include "base/arena.h"

typedef struct Text {
    Context *context;
    char *bytes;
    size_t size;
    size_t capacity;
    bool failed;
} Text;

void text_init(Text *text, Context *context);
void text_free(Text *text);
void text_clear(Text *text);

void text_add(Text *text, const char *string);
void text_add_word(Text *text, const char *word); /* After a space, unless it is the first. */
void text_add_count(Text *text, size_t count);    /* As "%zu", in a tenth of the time. */
void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Never NULL. Valid until the next change. */
const char *text_string(const Text *text);

/* Frees the text, and returns a copy of it in the arena; "" when memory has run out. */
const char *text_move_to(Text *text, Arena *arena);
