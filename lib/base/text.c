#include "base/text.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"

void text_init(Text *text, Context *context)
{
    *text = (Text){.context = context};
}

void text_free(Text *text)
{
    memory_free(text->context, text->bytes);
    text_init(text, text->context);
}

void text_clear(Text *text)
{
    text->size = 0;
}

/* Room for `extra` more bytes and the NUL. */
static bool reserve(Text *text, size_t extra)
{
    enum {
        LEAST_ROOM = 64
    };
    if (text->failed || text->capacity - text->size > extra) {
        return !text->failed;
    }
    Array array = {text->bytes, text->size, text->capacity};
    text->failed = !array_reserve(text->context, &array, extra + LEAST_ROOM, 1);
    text->bytes = array.items;
    text->capacity = array.capacity;
    return !text->failed;
}

void text_add_bytes(Text *text, const char *bytes, size_t size)
{
    if (size > 0 && reserve(text, size)) {
        memcpy(text->bytes + text->size, bytes, size);
        text->size += size;
        text->bytes[text->size] = '\0';
    }
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_word(Text *text, const char *word)
{
    text_add_bytes(text, " ", text->size > 0);
    text_add(text, word);
}

void text_add_count(Text *text, size_t count)
{
    if (count >= 10) {
        text_add_count(text, count / 10);
    }
    text_add_bytes(text, &"0123456789"[count % 10], 1);
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    if (!reserve(text, 0)) {
        return;
    }
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->size;
    int length = vsnprintf(text->bytes + text->size, room, format, arguments);
    if (length > 0 && (size_t)length < room) {
        text->size += (size_t)length;
    } else if (length > 0 && reserve(text, (size_t)length)) {
        vsnprintf(text->bytes + text->size, (size_t)length + 1, format, again);
        text->size += (size_t)length;
    }
    text->bytes[text->size] = '\0';
    va_end(again);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->size > 0 ? text->bytes : "";
}

const char *text_move_to(Text *text, Arena *arena)
{
    const char *kept = arena_string(arena, text_string(text), text->size);
    text_free(text);
    return kept ? kept : "";
}
