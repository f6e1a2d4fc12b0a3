#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"

enum {
    MOST_EDITS = 3,
    SHORTEST_PREFIX = 3
};

/* Case, and the choice between '_' and '-', do not count as mistakes. */
static int folded(char letter)
{
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A' + 'a';
    }
    return letter == '_' ? '-' : letter;
}

static size_t common_prefix(const char *a, const char *b)
{
    size_t size = 0;
    while (a[size] && folded(a[size]) == folded(b[size])) {
        size++;
    }
    return size;
}

/* An edit inserts, drops or replaces a letter, or swaps two. The recursion is `edits` deep. */
static bool within_edits(const char *a, const char *b, size_t edits)
{
    size_t common = common_prefix(a, b);
    a += common;
    b += common;
    if (!*a || !*b) {
        return strnlen(*a ? a : b, edits + 1) <= edits;
    }
    if (edits == 0) {
        return false;
    }
    bool swapped = folded(a[0]) == folded(b[1]) && folded(a[1]) == folded(b[0]);
    return (swapped && within_edits(a + 2, b + 2, edits - 1)) ||
           within_edits(a + 1, b + 1, edits - 1) || within_edits(a + 1, b, edits - 1) ||
           within_edits(a, b + 1, edits - 1);
}

void suggestion_init(Suggestion *suggestion, const char *word)
{
    *suggestion = (Suggestion){.word = word, .distance = SIZE_MAX};
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    const char *word = suggestion->word;
    size_t size = strlen(word);
    size_t allowed = size / 3 < MOST_EDITS ? size / 3 : MOST_EDITS;

    for (size_t edits = 0; edits <= allowed && edits < suggestion->distance; edits++) {
        if (within_edits(word, candidate, edits)) {
            suggestion->best = candidate;
            suggestion->distance = edits;
        }
    }
    if (!suggestion->best && size >= SHORTEST_PREFIX && common_prefix(word, candidate) == size) {
        suggestion->best = candidate;
        suggestion->distance = MOST_EDITS + 1;
    }
}

void suggestion_add_to_error(const Suggestion *suggestion)
{
    if (suggestion->best) {
        char message[LIMIT_ERROR_BYTES];
        snprintf(message, sizeof message, "%s", error_message());
        error_set("%s; did you mean '%s'?", message, suggestion->best);
    }
}
