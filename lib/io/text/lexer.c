#include "io/text/lexer.h"

#include <string.h>

#include "base/encoding.h"
#include "base/words.h"
#include "io/text/vocabulary.h"

static bool starts_with(const char *here, const char *end, const char *text)
{
    size_t size = strlen(text);
    return (size_t)(end - here) >= size && memcmp(here, text, size) == 0;
}

static const char *skip_blanks(const char *here, const char *end)
{
    static const char no_break_space[] = "\xC2\xA0";
    while (here < end) {
        if (*here == ' ' || (*here >= '\t' && *here <= '\r')) {
            here++;
        } else if (starts_with(here, end, no_break_space)) {
            here += strlen(no_break_space);
        } else if (*here == '#' && !starts_with(here, end, "#@ <")) {
            const char *line_end = memchr(here, '\n', (size_t)(end - here));
            here = line_end ? line_end : end;
        } else {
            break;
        }
    }
    return here;
}

static const char *skip_word(const char *here, const char *end)
{
    while (here < end && is_identifier_character(*here)) {
        here++;
    }
    return here;
}

static const char *scan_string(const char *here, const char *end, TextTokenKind *kind)
{
    for (const char *next = here + 1; next < end; next++) {
        if (*next == '"') {
            *kind = TEXT_STRING;
            return next + 1;
        }
        next += *next == '\\' && next + 1 < end;
    }
    *kind = TEXT_UNCLOSED_STRING;
    return here + 1;
}

/* Takes all that could belong to a number; its reader refuses what is not one. */
static const char *scan_number(const char *here, const char *end, TextTokenKind *kind)
{
    if (starts_with(here, end, "0x")) {
        *kind = TEXT_BITS;
        return skip_word(here, end);
    }
    *kind = *here == '.' ? TEXT_REAL : TEXT_INTEGER;
    for (here++; here < end; here++) {
        bool exponent_sign = (*here == '-' || *here == '+') && (here[-1] | 0x20) == 'e';
        if (!is_identifier_character(*here) && *here != '.' && !exponent_sign) {
            break;
        }
        *kind = is_digit(*here) ? *kind : TEXT_REAL;
    }
    return here;
}

static const char *scan(const char *here, const char *end, TextTokenKind *kind)
{
    char next = (char)(here + 1 < end ? here[1] : '\0');
    bool has_sign =
        (*here == '-' || *here == '+') && (is_identifier_character(next) || next == '.');
    if (is_digit(*here) || has_sign || (*here == '.' && is_digit(next))) {
        return scan_number(here, end, kind);
    }
    if (*here == '"') {
        return scan_string(here, end, kind);
    }
    if (is_identifier_character(*here)) {
        *kind = TEXT_WORD;
        return skip_word(here, end);
    }
    *kind = TEXT_SYMBOL;
    if (*here == '#' || (*here == '=' && next == '>')) {
        return here + 2;
    }
    size_t size = starts_with(here, end, "...") ? 3 : utf8_next(here, (size_t)(end - here), NULL);
    return here + (size ? size : 1);
}

void text_lexer_init(TextLexer *lexer, Bytes source)
{
    *lexer = (TextLexer){.source = source, .token = {source.data, 0}};
    text_lexer_advance(lexer);
}

void text_lexer_advance(TextLexer *lexer)
{
    const char *end = lexer->source.data + lexer->source.size;
    const char *start = skip_blanks(lexer->token.data + lexer->token.size, end);
    lexer->kind = TEXT_END;
    const char *stop = start < end ? scan(start, end, &lexer->kind) : end;
    lexer->token = (Bytes){start, (size_t)(stop - start)};
}

bool text_lexer_at(const TextLexer *lexer, const char *symbol)
{
    return lexer->kind == TEXT_SYMBOL && word_is(lexer->token, symbol);
}

void text_lexer_locate(const TextLexer *lexer, const char *place, size_t *line, size_t *column)
{
    *line = 1;
    *column = 1;
    for (const char *here = lexer->source.data; here < place; here++) {
        *line += *here == '\n';
        *column = *here == '\n' ? 1 : *column + ((*here & 0xC0) != 0x80);
    }
}
