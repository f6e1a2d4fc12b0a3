/* "Did you mean": finds the name that a mistyped word is closest to. It never allocates. */
#pragma once

#include "base/error.h"

typedef struct Suggestion {
    const char *word;
    const char *best; /* NULL while no candidate is close enough. */
    size_t distance;
} Suggestion;

void suggestion_init(Suggestion *suggestion, const char *word);

/* Among equally close candidates the first one wins. The candidate is borrowed. */
void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* Adds "; did you mean 'best'?" to the current error message, if there is a best. */
void suggestion_add_to_error(const Suggestion *suggestion);
