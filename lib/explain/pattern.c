#include "explain/pattern.h"

#include <string.h>

#include "base/limits.h"

/* Patterns are chained by their first two characters. */
enum {
    BUCKET_COUNT = 128 * 128
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\n';
}

static const char *skip_blanks(const char *text)
{
    while (is_blank(*text)) {
        text++;
    }
    return text;
}

static size_t bucket_of(const char *text)
{
    size_t first = (unsigned char)text[0] % 128;
    size_t second = (unsigned char)*skip_blanks(text + 1) % 128;
    return first * 128 + second;
}

/* The third character that is not blank. It rules out most patterns of a bucket at little cost. */
static size_t third_of(const char *text)
{
    for (int i = 0; i < 2 && *text != '\0'; i++) {
        text = skip_blanks(text + 1);
    }
    return (unsigned char)*text;
}

/* Matches the plain part at `*pattern` and steps past it. Returns where it ends, or NULL. */
static const char *match_plain(const char *text, const char **pattern)
{
    const char *expected = skip_blanks(*pattern);
    for (; *expected != '\0' && *expected != '%'; expected = skip_blanks(expected + 1)) {
        text = skip_blanks(text);
        if (*text++ != *expected) {
            return NULL;
        }
    }
    *pattern = expected;
    return text;
}

static const char *free_field_end(const char *text, const char *rest)
{
    for (const char *end = text; end - text <= LIMIT_LOG_FIELD_BYTES; end++) {
        const char *plain = rest;
        if (*rest == '\0' ? *end == '\n' || *end == '\0'
                          : !is_blank(*end) && match_plain(end, &plain) != NULL) {
            return end;
        }
        if (*end == '\0') {
            break;
        }
    }
    return NULL;
}

/* It stops past the limit, so that a log of one long word takes linear time. */
static const char *word_end(const char *text, const char *alphabet)
{
    const char *end = text;
    while (*end != '\0' && strchr(alphabet, *end) && end - text <= LIMIT_LOG_FIELD_BYTES) {
        end++;
    }
    return end;
}

static const char *word_field_end(const char *text, const char *rest, const char *alphabet)
{
    const char *end = word_end(text, alphabet);
    const char *plain = rest;
    /* A terminal wraps in the middle of a word. */
    if (*end == '\n' && match_plain(end, &plain) == NULL) {
        end = word_end(end + 1, alphabet);
    }
    return end > text && end - text <= LIMIT_LOG_FIELD_BYTES ? end : NULL;
}

static const char *match_field(const char *text, char kind, const char *rest, LogFields *fields)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    if (kind == 'q') {
        fields->reason_follows = true;
        return text;
    }
    text = skip_blanks(text);
    const char *end = NULL;
    if (kind == 'o' || kind == 'd') {
        end = word_field_end(text, rest, kind == 'o' ? letters : "0123456789.");
    } else {
        end = free_field_end(text, rest);
    }
    if (end == NULL) {
        return NULL;
    }
    Bytes value = {text, (size_t)(end - text)};
    while (value.size > 0 && is_blank(value.data[value.size - 1])) {
        value.size--;
    }
    switch (kind) {
    case 'n':
        fields->node = value;
        break;
    case 'l':
    case 'o':
        fields->op = value;
        break;
    case 't':
        fields->tensor = value;
        break;
    case 'd':
        fields->number = value;
        break;
    default:
        break;
    }
    return end;
}

static bool match_pattern(const char *text, const char *pattern, LogFields *fields)
{
    while ((text = match_plain(text, &pattern)) != NULL && *pattern == '%') {
        char kind = pattern[1];
        if (kind == '\0') {
            break;
        }
        pattern = skip_blanks(pattern + 2);
        text = match_field(text, kind, pattern, fields);
        if (text == NULL) {
            return false;
        }
    }
    return text != NULL;
}

/* `links` holds the buckets' heads, then each pattern's successor; 0 ends a chain. */
static void chain_patterns(const List *patterns, size_t *links)
{
    for (size_t i = patterns->count; i > 0; i--) {
        size_t *head = &links[bucket_of(skip_blanks(patterns->items[i - 1]))];
        links[BUCKET_COUNT + i - 1] = *head;
        *head = i;
    }
}

Status log_find_patterns(Context *context, const char *log, const List *patterns, Array *matches)
{
    size_t *links = memory_new(context, BUCKET_COUNT + 2 * patterns->count, sizeof *links);
    if (links == NULL) {
        return context->failure;
    }
    chain_patterns(patterns, links);
    size_t *thirds = links + BUCKET_COUNT + patterns->count;
    for (size_t i = 0; i < patterns->count; i++) {
        thirds[i] = third_of(skip_blanks(patterns->items[i]));
    }

    const char *line = log;
    for (const char *at = log; *at != '\0' && context->failure == ONNXSURG_OK; at++) {
        if (is_blank(*at)) {
            line = *at == '\n' ? at + 1 : line;
            continue;
        }
        size_t i = links[bucket_of(at)];
        size_t third = i != 0 ? third_of(at) : 0;
        for (; i != 0; i = links[BUCKET_COUNT + i - 1]) {
            if (thirds[i - 1] != third && thirds[i - 1] != '%' && thirds[i - 1] != '\0') {
                continue;
            }
            LogMatch match = {.pattern = i - 1, .line = line, .start = at};
            if (!match_pattern(at, patterns->items[i - 1], &match.fields)) {
                continue;
            }
            array_append(context, matches, &match, sizeof match);
        }
    }
    memory_free(context, links);
    return context->failure;
}
