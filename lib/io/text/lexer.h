/* The tokens of the text form. A lexer is a plain value: copy it to look ahead. */
#pragma once

#include "base/error.h"

typedef enum TextTokenKind {
    TEXT_END,
    TEXT_WORD,
    TEXT_INTEGER,
    TEXT_REAL,
    TEXT_BITS,   /* 0x7fc00001: a real by its bits. */
    TEXT_STRING, /* With its quotes and escapes. */
    TEXT_SYMBOL, /* Any other character, "=>", "..." or "#@". */
    TEXT_UNCLOSED_STRING
} TextTokenKind;

typedef struct TextLexer {
    Bytes source;
    TextTokenKind kind;
    Bytes token;
} TextLexer;

/* Reads the first token. */
void text_lexer_init(TextLexer *lexer, Bytes source);
void text_lexer_advance(TextLexer *lexer);

bool text_lexer_at(const TextLexer *lexer, const char *symbol);

/* Of a place in the source, from 1. Columns count characters. */
void text_lexer_locate(const TextLexer *lexer, const char *place, size_t *line, size_t *column);
