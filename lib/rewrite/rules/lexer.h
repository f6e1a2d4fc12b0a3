/* The words and signs of a rule file. */
#pragma once

#include "base/error.h"

typedef enum LexemeKind {
    LEXEME_END,
    LEXEME_WORD,
    LEXEME_INT,
    LEXEME_REAL,
    LEXEME_STRING, /* With its quotes. */
    LEXEME_SIGN,
    LEXEME_BAD
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    const char *start;
    size_t size;
} Lexeme;

/* A place in a file's text, for a message about it. */
typedef struct TextPosition {
    const char *origin;
    const char *text;
    const char *at;
} TextPosition;

/* Sets "ORIGIN:LINE:COLUMN: message", and gives ONNXSURG_ERROR_FORMAT. */
Status text_position_fail(TextPosition position, const char *message);

/* The first at or after `text`, which ends with a NUL at `end`. */
Lexeme lexeme_at(const char *text, const char *end);

/* Whether it is that word or sign. */
static inline bool lexeme_is(Lexeme lexeme, const char *text)
{
    size_t same = 0;
    while (text[same] != '\0' && text[same] == lexeme.start[same]) {
        same++;
    }
    return same == lexeme.size && text[same] == '\0';
}

/* False when it is out of range. */
bool lexeme_int(Lexeme lexeme, bool negative, int64_t *value);
