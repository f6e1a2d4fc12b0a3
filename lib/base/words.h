/* Lists of words in one string, with spaces between: "Add Sub Mul". A NULL list is empty. */
#pragma once

#include "base/error.h"

/* Takes the next word off `*list`. False at the end. */
bool words_next(const char **list, Bytes *word);

static inline bool word_is(Bytes word, const char *text)
{
    size_t same = 0;
    while (same < word.size && text[same] != '\0' && text[same] == word.data[same]) {
        same++;
    }
    return same == word.size && text[same] == '\0';
}

bool words_contain(const char *list, const char *text);

/* Whether `word` occurs anywhere in `name`, in any case. Takes a NULL name. */
bool name_contains(const char *name, const char *word);

/* In a pattern, * stands for any text. `alike` lists characters that stand for each other. */
bool wildcard_matches(Bytes pattern, const char *name, const char *alike);
bool name_matches(const char *pattern, const char *name);
