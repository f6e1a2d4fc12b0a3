/* "Did you mean": the candidate that is spelt most like a word. */
#pragma once

#include <stddef.h>

typedef struct Nearest {
    const char *word;
    size_t size;
    const char *best; /* NULL while no candidate is near enough. */
    size_t distance;
} Nearest;

Nearest nearest_to(const char *word, size_t size);

/* Case does not count. The candidate must outlive the search. */
void nearest_offer(Nearest *nearest, const char *candidate);
