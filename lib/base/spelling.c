#include "base/spelling.h"

#include <string.h>

#include "base/characters.h"

enum {
    LONGEST_WORD = 127
};

Nearest nearest_to(const char *word, size_t size)
{
    return (Nearest){.word = word, .size = size, .distance = 2 + size / 4};
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance, with two letters that have changed places as one step. */
static size_t distance_between(const char *word, size_t size, const char *candidate)
{
    size_t rows[3][LONGEST_WORD + 1];
    for (size_t i = 0; i <= size; i++) {
        rows[0][i] = i;
    }
    size_t length = 0;
    for (; candidate[length] != '\0'; length++) {
        const size_t *older = rows[(length + 2) % 3];
        const size_t *above = rows[length % 3];
        size_t *row = rows[(length + 1) % 3];
        int letter = lower_case(candidate[length]);
        row[0] = length + 1;
        for (size_t i = 1; i <= size; i++) {
            size_t changed = above[i - 1] + (lower_case(word[i - 1]) != letter);
            row[i] = least(changed, least(above[i], row[i - 1]) + 1);
            if (length > 0 && i > 1 && lower_case(word[i - 2]) == letter &&
                lower_case(word[i - 1]) == lower_case(candidate[length - 1])) {
                row[i] = least(row[i], older[i - 2] + 1);
            }
        }
    }
    return rows[length % 3][size];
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
