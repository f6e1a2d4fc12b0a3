/* Moving through a rule file, and its smallest parts: names and literals. */
#include "rewrite/rules/parser.h"

#include <math.h>
#include <stdio.h>

#include "base/real_text.h"
#include "base/spelling.h"
#include "ir/model.h"
#include "rewrite/operands.h"
#include "rewrite/rules/functions.h"

static const char *const keywords[] = {"and",    "custom", "else", "emit",   "for",     "if",
                                       "import", "in",     "let",  "mark",   "match",   "not",
                                       "opset",  "or",     "rule", "shared", "version", "where"};

static Lexeme substitute(const Parser *parser, Lexeme lexeme)
{
    const Substitution *substitutions = parser->substitutions.items;
    for (size_t i = 0; i < parser->substitutions.count; i++) {
        Lexeme word = substitutions[i].word;
        if (word.size == lexeme.size && memcmp(word.start, lexeme.start, word.size) == 0) {
            return substitutions[i].meaning;
        }
    }
    return lexeme;
}

void parser_seek(Parser *parser, const char *position)
{
    Lexeme lexeme = lexeme_at(parser->status ? parser->end : position, parser->end);
    parser->previous_end = position;
    parser->place = (Bytes){lexeme.start, lexeme.size};
    parser->current = substitute(parser, lexeme);
}

void parser_advance(Parser *parser)
{
    parser_seek(parser, parser->place.data + parser->place.size);
}

Lexeme parser_peek(const Parser *parser)
{
    return lexeme_at(parser->place.data + parser->place.size, parser->end);
}

void parser_skip_lines(Parser *parser, const char *word)
{
    const char *line = strchr(parser->place.data, '\n');
    while (line && !is_letter(line[1]) &&
           !(word && lexeme_is(lexeme_at(line, parser->end), word))) {
        line = strchr(line + 1, '\n');
    }
    parser_seek(parser, line ? line : parser->end);
}

void parser_expect(Parser *parser, const char *text)
{
    if (!parser_accept(parser, text)) {
        char quoted[16];
        snprintf(quoted, sizeof quoted, "'%s'", text);
        parser_expected(parser, quoted);
    }
}

void parser_stop(Parser *parser, Status status)
{
    parser->status = parser->status ? parser->status : status;
    parser_seek(parser, parser->end);
}

void parser_fail_at(Parser *parser, const char *position, const char *format, ...)
{
    if (parser->status) {
        return;
    }
    char message[LIMIT_ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    parser_stop(parser, text_position_fail(parser_position(parser, position), message));
}

void parser_expected(Parser *parser, const char *what)
{
    Lexeme found = parser->current;
    const char *position = parser->place.data;
    if (found.kind == LEXEME_END) {
        parser_fail_at(parser, parser->previous_end, "expected %s, but the text ends", what);
    } else if (found.kind == LEXEME_BAD && (found.start[0] == '"' || found.start[0] == '\'')) {
        parser_fail_at(parser, position, "this string has no closing quote");
    } else if (found.kind == LEXEME_BAD && found.size == 1 &&
               (found.start[0] < ' ' || found.start[0] > '~')) {
        parser_fail_at(parser, position, "expected %s, but found the byte 0x%02x; is this text?",
                       what, (unsigned char)found.start[0]);
    } else {
        parser_fail_at(parser, position, "expected %s, but found '%.*s'", what,
                       found.size > 60 ? 60 : (int)found.size, found.start);
    }
}

static void *checked(Parser *parser, void *memory)
{
    if (!memory) {
        parser_stop(parser, ONNXSURG_ERROR_MEMORY);
    }
    return memory;
}

void *parser_new(Parser *parser, size_t count, size_t size)
{
    return checked(parser, arena_new(parser->arena, count, size));
}

const char *parser_copy(Parser *parser, const char *text, size_t size)
{
    return checked(parser, arena_string(parser->arena, text, size));
}

void *parser_push(Parser *parser, Array *array, size_t item_size)
{
    return checked(parser, array_push(parser->context, array, item_size));
}

bool parser_descend(Parser *parser)
{
    if (parser->depth >= LIMIT_RULE_DEPTH) {
        parser_fail_at(parser, parser->place.data, "this is nested more than %d deep",
                       LIMIT_RULE_DEPTH);
        return false;
    }
    parser->depth++;
    return true;
}

static bool is_constant_word(Lexeme word)
{
    return lexeme_is(word, "true") || lexeme_is(word, "false") || lexeme_is(word, "none") ||
           lexeme_is(word, "inf") ||
           (word.size > 3 && strchr("bcdfisu", word.start[0]) &&
            dtype_from_name(word.start, word.size));
}

bool parser_at_name(const Parser *parser)
{
    if (parser->current.kind != LEXEME_WORD) {
        return false;
    }
    /* Most names are one letter, or an op's, and no word of the language is. */
    if (parser->current.size == 1 || parser->current.start[0] < 'a') {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (parser_at(parser, keywords[i])) {
            return false;
        }
    }
    return !is_constant_word(parser->current);
}

bool parser_at_assignment(const Parser *parser)
{
    if (!parser_at_name(parser)) {
        return false;
    }
    Lexeme next = parser_peek(parser);
    return !parser->has_other_clauses || next.kind == LEXEME_SIGN;
}

bool parser_at_op(const Parser *parser)
{
    LexemeKind kind = parser->current.kind;
    if (kind != LEXEME_WORD && kind != LEXEME_STRING) {
        return false;
    }
    Lexeme next = parser_peek(parser);
    if (lexeme_is(next, ".")) {
        return true;
    }
    if (lexeme_is(next, "(")) {
        return parser_at_name(parser) && !rule_function_find(parser->current);
    }
    return lexeme_is(next, "<") && parser_at_name(parser) && parser_find_variable(parser) < 0;
}

int parser_find_variable(const Parser *parser)
{
    const Variable *variables = parser->variables.items;
    for (size_t i = parser->variables.count; i-- > 0;) {
        if (variables[i].name && lexeme_is(parser->current, variables[i].name)) {
            return (int)i;
        }
    }
    return -1;
}

int parser_add_variable(Parser *parser, bool named)
{
    if (named && !parser_at_name(parser)) {
        parser_expected(parser, "a name");
    } else if (parser->variables.count >= LIMIT_RULE_NAMES) {
        parser_fail_at(parser, parser->place.data, "a rule may have at most %d names and nodes",
                       LIMIT_RULE_NAMES);
    }
    Variable *variable = parser_push(parser, &parser->variables, sizeof *variable);
    if (variable && named) {
        variable->name = parser_copy(parser, parser->current.start, parser->current.size);
        parser_advance(parser);
    }
    return variable ? (int)parser->variables.count - 1 : 0;
}

int parse_variable(Parser *parser)
{
    int slot = parser_find_variable(parser);
    if (slot < 0) {
        return parser_add_variable(parser, true);
    }
    parser_advance(parser);
    return slot;
}

static Datum string_literal(Parser *parser)
{
    Lexeme quoted = parser->current;
    if (!memchr(quoted.start, '\\', quoted.size)) {
        const char *plain = parser_copy(parser, quoted.start + 1, quoted.size - 2);
        return plain ? datum_string(plain, quoted.size - 2) : datum_string("", 0);
    }
    char *text = parser_new(parser, quoted.size, 1);
    size_t size = 0;
    for (size_t i = 1; text && i + 1 < quoted.size; i++) {
        bool escaped = quoted.start[i] == '\\';
        i += escaped;
        text[size++] = (char)(escaped && quoted.start[i] == 'n' ? '\n' : quoted.start[i]);
    }
    return datum_string(text ? text : "", size);
}

static Datum number_literal(Parser *parser, bool negative)
{
    Datum number = datum_int(0);
    if (parser->current.kind == LEXEME_INT &&
        lexeme_int(parser->current, negative, &number.integer)) {
        return number;
    }
    double value = INFINITY;
    if (parser->current.kind == LEXEME_INT ||
        (parser->current.kind == LEXEME_REAL &&
         !parse_real((Bytes){parser->current.start, parser->current.size}, false, &value))) {
        parser_fail_at(parser, parser->place.data, "this number is too large");
    }
    return datum_real(negative ? -value : value);
}

static bool is_number(Lexeme lexeme)
{
    return lexeme.kind == LEXEME_INT || lexeme.kind == LEXEME_REAL || lexeme_is(lexeme, "inf");
}

bool parse_literal(Parser *parser, Datum *literal)
{
    bool negative = parser_at(parser, "-") && is_number(substitute(parser, parser_peek(parser)));
    if (negative) {
        parser_advance(parser);
    }
    Lexeme lexeme = parser->current;
    if (is_number(lexeme)) {
        *literal = number_literal(parser, negative);
    } else if (lexeme.kind == LEXEME_STRING) {
        *literal = string_literal(parser);
    } else if (lexeme.kind != LEXEME_WORD || !is_constant_word(lexeme)) {
        return false;
    } else if (lexeme_is(lexeme, "none")) {
        *literal = datum_none();
    } else if (lexeme_is(lexeme, "true") || lexeme_is(lexeme, "false")) {
        *literal = datum_int(lexeme_is(lexeme, "true"));
    } else {
        *literal = datum_int(dtype_from_name(lexeme.start, lexeme.size));
    }
    parser_advance(parser);
    return true;
}

/* Reads words and strings with dots between. `*last` is where the last of them starts. */
static char *parse_dotted(Parser *parser, size_t *last)
{
    Text text = {.context = parser->context};
    do {
        text_add(&text, text.size > 0 ? "." : "");
        *last = text.size;
        if (parser->current.kind == LEXEME_STRING) {
            text_add(&text, string_literal(parser).string);
        } else if (parser->current.kind == LEXEME_WORD) {
            text_add_bytes(&text, parser->current.start, parser->current.size);
        } else {
            parser_expected(parser, "a name");
        }
        parser_advance(parser);
    } while (parser_accept(parser, "."));
    char *dotted = text.failed ? NULL : arena_string(parser->arena, text_string(&text), text.size);
    text_free(&text);
    return checked(parser, dotted);
}

char *parse_domain(Parser *parser)
{
    size_t last = 0;
    return parse_dotted(parser, &last);
}

static int64_t declared_version(const Parser *parser, OpName name, int64_t fallback)
{
    const OpName *imports = parser->imports.items;
    for (size_t i = parser->imports.count; i-- > 0;) {
        if (strcmp(imports[i].domain, name.domain) == 0 &&
            (!imports[i].op || strcmp(imports[i].op, name.op) == 0)) {
            return imports[i].import_version;
        }
    }
    return fallback;
}

void standard_ops_offer(Nearest *nearest)
{
    size_t count = 0;
    const Schema *table = schema_table(&count);
    for (size_t i = 0; i < count; i++) {
        if (table[i].domain[0] == '\0') {
            nearest_offer(nearest, table[i].name);
        }
    }
}

static void refuse_op(Parser *parser, const char *position, const char *op)
{
    Nearest nearest = nearest_to(op, strlen(op));
    standard_ops_offer(&nearest);
    rule_functions_offer(&nearest);
    if (nearest.best) {
        parser_fail_at(parser, position, "no op or function is called %s; did you mean %s?", op,
                       nearest.best);
    }
    parser_fail_at(parser, position,
                   "no op or function is called %s; for an op of your own, write my.domain.%s, or "
                   "put 'custom %s' before the rule",
                   op, op, op);
}

OpName parse_op_name(Parser *parser)
{
    const char *position = parser->place.data;
    size_t last = 0;
    char *dotted = parse_dotted(parser, &last);
    if (!dotted || parser->status) {
        return (OpName){"", "", 1};
    }
    OpName name = {.domain = "", .op = dotted + last};
    if (last > 0) {
        dotted[last - 1] = '\0';
        name.domain = domain_is_default(dotted) ? "" : dotted;
    }
    name.import_version = declared_version(parser, name, name.domain[0] != '\0');
    /* A test reads all built-in rules with nothing deferred, and so checks their names. */
    if (name.import_version == 0 && !parser->defers &&
        !schema_find(name.domain, name.op, INT64_MAX)) {
        refuse_op(parser, position, name.op);
    }
    return name;
}

static void check_attribute_name(Parser *parser, OpName op, const char *name)
{
    size_t count = 0;
    const Schema *versions = schema_versions(op.domain, op.op, &count);
    for (size_t i = count; i-- > 0;) {
        if (schema_attribute(&versions[i], name) || operand_input_index(&versions[i], name) >= 0) {
            return;
        }
    }
    if (count == 0) {
        return;
    }
    const Schema *latest = &versions[count - 1];
    Text known = {.context = parser->context};
    for (size_t i = 0; i < latest->attribute_count; i++) {
        text_format(&known, "%s%s", i > 0 ? ", " : "; it has ", latest->attributes[i].name);
    }
    parser_fail_at(parser, parser->place.data, "%s has no attribute %s%s", op.op, name,
                   text_string(&known));
    text_free(&known);
}

const char *parse_attribute_name(Parser *parser, OpName op)
{
    const char *name = NULL;
    if (parser->current.kind == LEXEME_STRING) {
        name = string_literal(parser).string;
    } else if (parser->current.kind == LEXEME_WORD) {
        name = parser_copy(parser, parser->current.start, parser->current.size);
    } else {
        parser_expected(parser, "an attribute's name or '...'");
    }
    if (name && op.import_version == 0 && !parser->defers) {
        check_attribute_name(parser, op, name);
    }
    parser_advance(parser);
    parser_expect(parser, "=");
    return name;
}
