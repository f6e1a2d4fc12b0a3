/* The small parts of a target file: names, strings, releases. */
#include "base/characters.h"
#include "target/reader.h"
#include "target/target.h"

const char *read_word(Parser *parser, const char *what)
{
    const char *start = parser->place.data;
    size_t size = 0;
    while (is_identifier_character(start[size]) || start[size] == '-' || start[size] == '.') {
        size++;
    }
    if (size == 0 || parser->current.kind == LEXEME_SIGN) {
        parser_expected(parser, what);
    }
    const char *word = parser->status ? NULL : parser_copy(parser, start, size);
    parser_seek(parser, start + size);
    return word ? word : "";
}

const char *read_words(Parser *parser, const char *what)
{
    Text words = {.context = parser->context};
    do {
        text_add_word(&words, read_word(parser, what));
    } while (parser_accept(parser, ","));
    return text_move_to(&words, parser->arena);
}

const char *read_string(Parser *parser, const char *what)
{
    Datum string;
    if (parser->current.kind != LEXEME_STRING || !parse_literal(parser, &string)) {
        parser_expected(parser, what);
        return "";
    }
    return string.string;
}

const char *read_text(Parser *parser, const char *what)
{
    const char *first = read_string(parser, what);
    if (parser->current.kind != LEXEME_STRING) {
        return first;
    }
    Text text = {.context = parser->context};
    text_add(&text, first);
    while (parser->current.kind == LEXEME_STRING) {
        text_add(&text, " ");
        text_add(&text, read_string(parser, what));
    }
    return text_move_to(&text, parser->arena);
}

int64_t read_release_number(Parser *parser, const char **text)
{
    static const char EXPECTED[] = "a release, such as 8.6";
    const char *start = parser->place.data;
    *text = read_word(parser, EXPECTED);
    Version version;
    bool is_release = is_digit(**text) && version_parse(*text, &version) && version.patch < 0;
    int64_t number = is_release ? RELEASE(version.major, version.minor < 0 ? 0 : version.minor) : 0;
    if (number == 0) {
        parser_fail_at(parser, start, "expected %s, but found '%.60s'", EXPECTED, *text);
    }
    return number;
}

bool accept_release_bound(Parser *parser, ReleaseRange *range)
{
    bool is_since = parser_accept(parser, "since");
    if (!is_since && !parser_accept(parser, "until")) {
        return false;
    }
    const char *text = NULL;
    *(is_since ? &range->since : &range->until) = read_release_number(parser, &text);
    return true;
}

static void refuse_op(Parser *parser, const char *position, const char *op)
{
    Nearest nearest = nearest_to(op, strlen(op));
    standard_ops_offer(&nearest);
    if (nearest.best) {
        parser_fail_at(parser, position, "no standard op is called %s; did you mean %s?", op,
                       nearest.best);
    }
    parser_fail_at(parser, position,
                   "no standard op is called %s; for an op of your own, write my.domain.%s or "
                   "\"%s\"",
                   op, op, op);
}

char *accept_op(Parser *parser)
{
    Lexeme first = parser->current;
    bool is_word = first.kind == LEXEME_WORD;
    bool has_domain = is_word && first.start[first.size] == '.';
    bool is_capital = is_word && first.start[0] >= 'A' && first.start[0] <= 'Z';
    if (first.kind != LEXEME_STRING && !has_domain && !is_capital) {
        return NULL;
    }
    char *op = parse_domain(parser);
    if (op && is_word && !has_domain && !schema_find("", op, INT64_MAX)) {
        refuse_op(parser, first.start, op);
    }
    parser_accept(parser, ",");
    return parser->status ? NULL : op;
}

void refuse_word(Parser *parser, const char *what, const char *nearest)
{
    Lexeme found = parser->current;
    if (nearest && found.kind == LEXEME_WORD) {
        parser_fail_at(parser, found.start, "expected %s, but found '%.*s'; did you mean %s?", what,
                       (int)found.size, found.start, nearest);
    }
    parser_expected(parser, what);
}

int read_choice(Parser *parser, const char *const *choices)
{
    for (int i = 0; choices[i]; i++) {
        if (parser_accept(parser, choices[i])) {
            return i;
        }
    }
    Text expected = {.context = parser->context};
    for (int i = 0; choices[i]; i++) {
        text_format(&expected, "%s'%s'", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    parser_expected(parser, text_string(&expected));
    text_free(&expected);
    return 0;
}
