#include "explain/clean.h"

#include <string.h>

#include "base/encoding.h"

enum {
    ESCAPE = 0x1B,
    DELETE = 0x7F,
    NO_BREAK_SPACE = 0xA0
};

typedef struct Substitution {
    const char *written;
    char meant;
} Substitution;

/* The escapes of string literals and of HTML, and the curly quotes that forums put in. */
static const Substitution SUBSTITUTIONS[] = {
    {"\\\"", '"'},         {"\\'", '\''},         {"\\n", '\n'},          {"\\r\\n", '\n'},
    {"\\u003e", '>'},      {"\\u001b", ESCAPE},   {"\\x1b", ESCAPE},      {"&quot;", '"'},
    {"&#39;", '\''},       {"&gt;", '>'},         {"&lt;", '<'},          {"&amp;", '&'},
    {"\xE2\x80\x9C", '"'}, {"\xE2\x80\x9D", '"'}, {"\xE2\x80\x98", '\''}, {"\xE2\x80\x99", '\''},
};

/* The text is followed by a NUL, so looking ahead is safe. */
static uint32_t read_character(const char **at, const char *end)
{
    bool may_be_written = **at == '\\' || **at == '&' || **at == '\xE2';
    for (size_t i = 0; may_be_written && i < COUNT_OF(SUBSTITUTIONS); i++) {
        size_t length = strlen(SUBSTITUTIONS[i].written);
        if (strncmp(*at, SUBSTITUTIONS[i].written, length) == 0) {
            *at += length;
            return (uint32_t)SUBSTITUTIONS[i].meant;
        }
    }
    uint32_t code = '?';
    size_t size = utf8_next(*at, (size_t)(end - *at), &code);
    *at += size > 0 ? size : 1;
    return code;
}

/* Steps over a colour or cursor code, or a window title. One that is cut off ends with its line. */
static const char *skip_terminal_escape(const char *at)
{
    if (*at == '[') {
        at += 1 + strspn(at + 1, "0123456789;:?");
        return *at >= '@' && *at <= '~' ? at + 1 : at;
    }
    if (*at == ']') {
        return at + strcspn(at, "\a\x1B\n");
    }
    return at;
}

static bool needs_no_care(char c)
{
    return c == '\n' || (c >= ' ' && c <= '~' && c != '\\' && c != '&');
}

static void add_visible(const char *at, const char *end, Text *lines)
{
    while (at < end && !lines->failed) {
        const char *run = at;
        while (needs_no_care(*at)) {
            at++;
        }
        text_add_bytes(lines, run, (size_t)(at - run));
        if (at == end) {
            break;
        }
        const char *start = at;
        uint32_t code = read_character(&at, end);
        if (code == ESCAPE) {
            at = skip_terminal_escape(at);
        } else if (code == '\t' || code == NO_BREAK_SPACE) {
            text_add(lines, " ");
        } else if (code == '\n' || (code >= ' ' && code < DELETE)) {
            text_add_bytes(lines, &(char){(char)code}, 1);
        } else if (code > NO_BREAK_SPACE) {
            text_add_bytes(lines, start, (size_t)(at - start));
        }
    }
}

Status log_clean(Bytes log, Text *lines)
{
    Text decoded = {.context = lines->context};
    if (text_decode(&decoded, log) == ONNXSURG_OK) {
        add_visible(text_string(&decoded), text_string(&decoded) + decoded.size, lines);
    }
    text_free(&decoded);
    return lines->context->failure;
}
