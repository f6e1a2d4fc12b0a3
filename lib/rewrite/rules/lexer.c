#include "rewrite/rules/lexer.h"

#include <string.h>

#include "base/characters.h"
#include "base/checked.h"
#include "base/encoding.h"

static const char *skip_digits(const char *text)
{
    while (is_digit(*text)) {
        text++;
    }
    return text;
}

static const char *skip_blanks(const char *text, const char *end)
{
    while (text < end) {
        if (*text == ' ' || *text == '\n' || *text == '\t' || *text == '\r') {
            text++;
        } else if (*text == '#') {
            const char *line_end = memchr(text, '\n', (size_t)(end - text));
            text = line_end ? line_end : end;
        } else if (text[0] == '\xc2' && text[1] == '\xa0') {
            /* Text copied from a web page is indented with no-break spaces. */
            text += 2;
        } else if (text[0] == '\xef' && text[1] == '\xbb' && text[2] == '\xbf') {
            /* Files joined with cat keep their byte order marks. */
            text += 3;
        } else {
            break;
        }
    }
    return text;
}

static Lexeme number_at(const char *start)
{
    const char *text = skip_digits(start);
    LexemeKind kind = LEXEME_INT;
    if (text[0] == '.' && text[1] != '.') {
        kind = LEXEME_REAL;
        text = skip_digits(text + 1);
    }
    if (*text == 'e' || *text == 'E') {
        const char *exponent = text + 1 + (text[1] == '-' || text[1] == '+');
        if (is_digit(*exponent)) {
            kind = LEXEME_REAL;
            text = skip_digits(exponent);
        }
    }
    return (Lexeme){kind, start, (size_t)(text - start)};
}

static Lexeme string_at(const char *start)
{
    const char stops[] = {*start, '\n', '\\', '\0'};
    const char *text = start + 1 + strcspn(start + 1, stops);
    while (text[0] == '\\' && text[1] != '\0') {
        text += 2 + strcspn(text + 2, stops);
    }
    if (*text != *start) {
        return (Lexeme){LEXEME_BAD, start, 1};
    }
    return (Lexeme){LEXEME_STRING, start, (size_t)(text + 1 - start)};
}

static Lexeme sign_at(const char *text, const char *end)
{
    if (text[0] == '.' && text[1] == '.' && text[2] == '.') {
        return (Lexeme){LEXEME_SIGN, text, 3};
    }
    if (text[0] != '\0') {
        if ((text[1] == '=' && strchr("=!<>", text[0])) || (text[0] == '/' && text[1] == '/')) {
            return (Lexeme){LEXEME_SIGN, text, 2};
        }
        if (strchr("()[]<>,=?~+-*/%:.|", text[0])) {
            return (Lexeme){LEXEME_SIGN, text, 1};
        }
    }
    size_t size = utf8_next(text, (size_t)(end - text), NULL);
    return (Lexeme){LEXEME_BAD, text, size > 0 ? size : 1};
}

Lexeme lexeme_at(const char *text, const char *end)
{
    text = skip_blanks(text, end);
    if (text == end) {
        return (Lexeme){LEXEME_END, text, 0};
    }
    if (is_letter(*text) || *text == '_') {
        size_t size = 1;
        while (is_identifier_character(text[size])) {
            size++;
        }
        return (Lexeme){LEXEME_WORD, text, size};
    }
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        return number_at(text);
    }
    return *text == '"' || *text == '\'' ? string_at(text) : sign_at(text, end);
}

bool lexeme_int(Lexeme lexeme, bool negative, int64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < lexeme.size; i++) {
        int digit = lexeme.start[i] - '0';
        if (!checked_multiply(*value, 10, value) ||
            !checked_add(*value, negative ? -digit : digit, value)) {
            return false;
        }
    }
    return true;
}

Status text_position_fail(TextPosition position, const char *message)
{
    size_t line = 1;
    size_t column = 1;
    for (const char *letter = position.text; letter < position.at; letter++) {
        line += *letter == '\n';
        column = *letter == '\n' ? 1 : column + ((*letter & 0xc0) != 0x80);
    }
    return FAIL(ONNXSURG_ERROR_FORMAT, "%s:%zu:%zu: %s", position.origin, line, column, message);
}
