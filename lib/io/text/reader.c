#include "io/text/reader.h"

#include <stdio.h>
#include <string.h>

#include "base/real_text.h"

enum {
    QUOTED_BYTES = 40
};

Status reader_expected(Reader *reader, const char *what)
{
    Bytes token = reader->lexer.token;
    if (reader->lexer.kind == TEXT_END) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "expected %s, but the text ends", what);
    }
    if (reader->lexer.kind == TEXT_UNCLOSED_STRING) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "this string has no closing quote");
    }
    return FAIL(ONNXSURG_ERROR_FORMAT, "expected %s, but found `%.*s`", what,
                token.size < QUOTED_BYTES ? (int)token.size : QUOTED_BYTES, token.data);
}

Status reader_blame(Reader *reader, const char *place, Status status)
{
    if (status != ONNXSURG_OK) {
        reader->error_place = place;
    }
    return status;
}

bool reader_at(const Reader *reader, const char *symbol)
{
    return text_lexer_at(&reader->lexer, symbol);
}

bool reader_accept(Reader *reader, const char *symbol)
{
    bool found = reader_at(reader, symbol);
    if (found) {
        text_lexer_advance(&reader->lexer);
    }
    return found;
}

Status reader_expect(Reader *reader, const char *symbol)
{
    if (reader_accept(reader, symbol)) {
        return ONNXSURG_OK;
    }
    char what[16];
    (void)snprintf(what, sizeof what, "`%s`", symbol);
    return reader_expected(reader, what);
}

Status parse_list(Reader *reader, const char *close, ItemParser parse_item, void *user)
{
    while (!reader_accept(reader, close)) {
        TRY(parse_item(reader, user));
        if (!reader_accept(reader, ",") && !reader_at(reader, close)) {
            char what[16];
            (void)snprintf(what, sizeof what, "`,` or `%s`", close);
            return reader_expected(reader, what);
        }
    }
    return ONNXSURG_OK;
}

Status reader_push(Reader *reader, Array *array, const void *item, size_t size)
{
    if (array->count == array->capacity) {
        size_t capacity = 2 * array->capacity + 4;
        void *items = arena_new(&reader->scratch, capacity, size);
        if (!items) {
            return ONNXSURG_ERROR_MEMORY;
        }
        if (array->count > 0) {
            memcpy(items, array->items, array->count * size);
        }
        *array = (Array){items, array->count, capacity};
    }
    memcpy((char *)array->items + array->count++ * size, item, size);
    return ONNXSURG_OK;
}

bool reader_at_name(const Reader *reader)
{
    return reader->lexer.kind == TEXT_WORD || reader->lexer.kind == TEXT_STRING;
}

Status parse_name(Reader *reader, const char *what, Name *name)
{
    if (!reader_at_name(reader)) {
        return reader_expected(reader, what);
    }
    Bytes text = reader->lexer.token;
    if (reader->lexer.kind == TEXT_STRING) {
        TRY(parse_string(reader, &text));
    } else {
        text_lexer_advance(&reader->lexer);
    }
    *name = names_intern(&reader->model->names, text.data, text.size);
    return *name ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

static int hex_digit(char c)
{
    char lower = (char)(c | 0x20);
    if (is_digit(c)) {
        return c - '0';
    }
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* -1 unless two hexadecimal digits start the text. */
static int hex_byte(const char *text, size_t size)
{
    bool valid = size >= 2 && hex_digit(text[0]) >= 0 && hex_digit(text[1]) >= 0;
    return valid ? hex_digit(text[0]) * 16 + hex_digit(text[1]) : -1;
}

Status parse_string(Reader *reader, Bytes *bytes)
{
    if (reader->lexer.kind != TEXT_STRING) {
        return reader_expected(reader, "a string in double quotes");
    }
    Bytes quoted = {reader->lexer.token.data + 1, reader->lexer.token.size - 2};
    char *text = arena_new(&reader->scratch, quoted.size + 1, 1);
    if (!text) {
        return ONNXSURG_ERROR_MEMORY;
    }
    size_t size = 0;
    for (size_t i = 0; i < quoted.size; i++) {
        bool escaped = quoted.data[i] == '\\';
        i += escaped;
        char c = quoted.data[i];
        int byte = escaped && c == 'x' ? hex_byte(quoted.data + i + 1, quoted.size - i - 1) : -1;
        if (byte >= 0) {
            c = (char)byte;
            i += 2;
        } else if (escaped && c == 'n') {
            c = '\n';
        }
        text[size++] = c;
    }
    *bytes = (Bytes){text, size};
    text_lexer_advance(&reader->lexer);
    return ONNXSURG_OK;
}

Status parse_hex(Reader *reader, Bytes *bytes)
{
    const char *what = "a string of hexadecimal bytes";
    if (reader->lexer.kind != TEXT_STRING) {
        return reader_expected(reader, what);
    }
    Bytes digits = {reader->lexer.token.data + 1, reader->lexer.token.size - 2};
    char *decoded = arena_new(&reader->scratch, digits.size / 2, 1);
    if (!decoded) {
        return ONNXSURG_ERROR_MEMORY;
    }
    for (size_t i = 0; i < digits.size; i += 2) {
        int byte = hex_byte(digits.data + i, digits.size - i);
        if (byte < 0) {
            return reader_expected(reader, what);
        }
        decoded[i / 2] = (char)byte;
    }
    *bytes = (Bytes){decoded, digits.size / 2};
    text_lexer_advance(&reader->lexer);
    return ONNXSURG_OK;
}

static bool read_magnitude(Bytes token, size_t start, int base, uint64_t *value)
{
    *value = 0;
    for (size_t i = start; i < token.size; i++) {
        int digit = hex_digit(token.data[i]);
        if (digit < 0 || digit >= base ||
            *value > (UINT64_MAX - (uint64_t)digit) / (uint64_t)base) {
            return false;
        }
        *value = *value * (uint64_t)base + (uint64_t)digit;
    }
    return start < token.size;
}

Status parse_integer(Reader *reader, int64_t *value)
{
    if (reader->lexer.kind != TEXT_INTEGER) {
        return reader_expected(reader, "an integer");
    }
    Bytes token = reader->lexer.token;
    bool negative = token.data[0] == '-';
    uint64_t magnitude = 0;
    if (!read_magnitude(token, !is_digit(token.data[0]), 10, &magnitude) ||
        magnitude > (uint64_t)INT64_MAX + negative) {
        return reader_expected(reader, "an integer that fits 64 bits");
    }
    *value = (int64_t)(negative ? 0 - magnitude : magnitude);
    text_lexer_advance(&reader->lexer);
    return ONNXSURG_OK;
}

Status parse_unsigned(Reader *reader, uint64_t *value)
{
    if (reader->lexer.kind != TEXT_INTEGER || !read_magnitude(reader->lexer.token, 0, 10, value)) {
        return reader_expected(reader, "an unsigned integer that fits 64 bits");
    }
    text_lexer_advance(&reader->lexer);
    return ONNXSURG_OK;
}

Status parse_real_bits(Reader *reader, bool single, void *value)
{
    Bytes token = reader->lexer.token;
    uint64_t bits = 0;
    double real = 0;
    if (reader->lexer.kind == TEXT_BITS) {
        if (!read_magnitude(token, 2, 16, &bits) || (single && bits > UINT32_MAX)) {
            return reader_expected(reader, "the bits of a number");
        }
        memcpy(value, &bits, single ? sizeof(float) : sizeof(double));
    } else if (!parse_real(token, single, &real)) {
        return reader_expected(reader, single ? "a number that fits a float" : "a number");
    } else if (single) {
        *(float *)value = (float)real;
    } else {
        *(double *)value = real;
    }
    text_lexer_advance(&reader->lexer);
    return ONNXSURG_OK;
}
