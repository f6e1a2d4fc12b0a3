#include "base/words.h"

#include <string.h>

#include "base/characters.h"

bool words_next(const char **list, Bytes *word)
{
    if (!*list) {
        return false;
    }
    /* The words are too short for strspn() to pay. */
    const char *end = *list;
    while (*end == ' ') {
        end++;
    }
    word->data = end;
    while (*end != ' ' && *end != '\0') {
        end++;
    }
    word->size = (size_t)(end - word->data);
    *list = end;
    return word->size > 0;
}

bool words_contain(const char *list, const char *text)
{
    Bytes word;
    while (words_next(&list, &word)) {
        if (word_is(word, text)) {
            return true;
        }
    }
    return false;
}

bool name_contains(const char *name, const char *word)
{
    for (; name && *name; name++) {
        if (same_in_any_case(name, word, strlen(word))) {
            return true;
        }
    }
    return false;
}

/* On a mismatch only the last star needs to take one more character. */
bool wildcard_matches(Bytes pattern, const char *name, const char *alike)
{
    const char *end = pattern.data + pattern.size;
    const char *at = pattern.data;
    const char *after_star = NULL;
    const char *taken_to = NULL;
    while (*name) {
        if (at < end && *at == '*') {
            after_star = ++at;
            taken_to = name;
        } else if (at < end && (*at == *name || (strchr(alike, *at) && strchr(alike, *name)))) {
            at++;
            name++;
        } else if (after_star) {
            at = after_star;
            name = ++taken_to;
        } else {
            return false;
        }
    }
    while (at < end && *at == '*') {
        at++;
    }
    return at == end;
}

bool name_matches(const char *pattern, const char *name)
{
    return wildcard_matches((Bytes){pattern, strlen(pattern)}, name, "");
}
