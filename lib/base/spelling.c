#include "base/spelling.h"

#include <string.h>

enum {
    LONGEST_WORD = 127
};

Nearest nearest_to(const char *word, size_t size)
{
    return (Nearest){.word = word, .size = size, .distance = 2 + size / 4};
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance, one row at a time. */
static size_t distance_between(const char *word, size_t size, const char *candidate)
{
    size_t row[LONGEST_WORD + 1];
    for (size_t i = 0; i <= size; i++) {
        row[i] = i;
    }
    for (; *candidate != '\0'; candidate++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= size; i++) {
            size_t changed = diagonal + (lower(word[i - 1]) != lower(*candidate));
            diagonal = row[i];
            row[i] = least(changed, least(row[i], row[i - 1]) + 1);
        }
    }
    return row[size];
}

void nearest_offer(Nearest *nearest, const char *candidate)
{
    if (nearest->size > LONGEST_WORD || strlen(candidate) > nearest->size + nearest->distance) {
        return;
    }
    size_t distance = distance_between(nearest->word, nearest->size, candidate);
    if (distance < nearest->distance) {
        nearest->distance = distance;
        nearest->best = candidate;
    }
}
