#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/system.h"

static _Thread_local char message[LIMIT_ERROR_BYTES];

/* Through a buffer of its own, because an argument may be the current message. */
static void set_message(const char *format, va_list arguments)
{
    char text[LIMIT_ERROR_BYTES];
    if (vsnprintf(text, sizeof text, format, arguments) < 0) {
        text[0] = '\0';
    }
    size_t size = strlen(text);
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)text[i] < ' ' || text[i] == '\x7f') {
            text[i] = '?';
        }
    }
    memcpy(message, text, size + 1);
}

void error_set(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_message(format, arguments);
    va_end(arguments);
}

void error_prefix(const char *format, ...)
{
    char rest[LIMIT_ERROR_BYTES];
    memcpy(rest, message, sizeof rest);

    va_list arguments;
    va_start(arguments, format);
    set_message(format, arguments);
    va_end(arguments);
    error_set("%s: %s", message, rest);
}

const char *error_message(void)
{
    return message;
}

Status system_failure(int error, const char *action, const char *path)
{
    char reason[128] = "unknown error";
    system_describe(error, reason, sizeof reason);

    /* A very long path would push the reason out of the message. */
    int shown = LIMIT_ERROR_BYTES / 2;
    return FAIL(ONNXSURG_ERROR_IO, "cannot %s %.*s%s: %s", action, shown, path,
                strlen(path) > (size_t)shown ? "..." : "", reason);
}
