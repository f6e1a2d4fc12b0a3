#include "base/words.h"

#include <string.h>

bool words_next(const char **list, Bytes *word)
{
    if (!*list) {
        return false;
    }
    word->data = *list + strspn(*list, " ");
    word->size = strcspn(word->data, " ");
    *list = word->data + word->size;
    return word->size > 0;
}

bool word_is(Bytes word, const char *text)
{
    return strncmp(word.data, text, word.size) == 0 && text[word.size] == '\0';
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
