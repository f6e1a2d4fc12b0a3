/* Lists of words in one string, with spaces between: "Add Sub Mul". A NULL list is empty. */
#pragma once

#include "base/error.h"

/* Takes the next word off `*list`. False at the end. */
bool words_next(const char **list, Bytes *word);

bool word_is(Bytes word, const char *text);
bool words_contain(const char *list, const char *text);
