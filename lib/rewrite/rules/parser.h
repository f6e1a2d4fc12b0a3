/* What the parts of the rule parser share. After the first mistake, all input reads as its end. */
#pragma once

#include "base/spelling.h"
#include "rewrite/rules/lexer.h"
#include "rewrite/rules/syntax.h"

/* In one form of a rule, `word` stands for `meaning`. */
typedef struct Substitution {
    Lexeme word;
    Lexeme meaning;
} Substitution;

typedef struct Parser {
    Context *context;
    Arena *arena;
    const char *origin;
    const char *text;
    const char *end;
    Status status;

    Lexeme current;
    Bytes place;              /* Where `current` stands: elsewhere than it, after a substitution. */
    const char *previous_end; /* Of the lexeme before. */
    int depth;
    bool within_angles;
    bool may_emit;
    bool is_users;          /* The rules are not built in. */
    bool defers;            /* Leave the conditions and emits of a rule for rule_read_rest(). */
    bool pattern_only;      /* A form has no `emit`. */
    bool has_other_clauses; /* In a target file, where a clause need not start with a keyword. */

    Array imports;       /* OpName: a domain without an op, or a custom op. */
    Array substitutions; /* Substitution */
    Array variables;     /* Variable, of the rule being read. */
    Array nodes;         /* PatternNode */
} Parser;

/* `text` ends with a NUL, and lives as long as the set. */
Parser parser_start(RewriteSet *set, const char *origin, const char *text, size_t size);
Status parser_finish(Parser *parser);

void parser_seek(Parser *parser, const char *position);
void parser_advance(Parser *parser);
Lexeme parser_peek(const Parser *parser);

/*
 * For built-in files, where a statement starts at the margin and its further lines are indented:
 * moves on to the next statement, or to a line of this one that starts with `word`, if given.
 */
void parser_skip_lines(Parser *parser, const char *word);

static inline bool parser_at(const Parser *parser, const char *text)
{
    return lexeme_is(parser->current, text);
}

static inline bool parser_accept(Parser *parser, const char *text)
{
    bool found = parser_at(parser, text);
    if (found) {
        parser_advance(parser);
    }
    return found;
}

void parser_expect(Parser *parser, const char *text);

/* Keeps the first failure, whose message is set already. */
void parser_stop(Parser *parser, Status status);

static inline TextPosition parser_position(const Parser *parser, const char *position)
{
    return (TextPosition){parser->origin, parser->text, position};
}

/* Keeps the first mistake, with its line and column. */
void parser_fail_at(Parser *parser, const char *position, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* "expected `what`, but found ...". */
void parser_expected(Parser *parser, const char *what);

/* These fail the parser and give NULL when memory runs out. */
void *parser_new(Parser *parser, size_t count, size_t size);
const char *parser_copy(Parser *parser, const char *text, size_t size);
void *parser_push(Parser *parser, Array *array, size_t item_size);

/* False, with a mistake, when nesting gets too deep. Else the caller lowers `depth` afterwards. */
bool parser_descend(Parser *parser);

/* A word that is no keyword, nor the start of a domain. */
bool parser_at_name(const Parser *parser);

/* Whether a further `names = ...` starts here. */
bool parser_at_assignment(const Parser *parser);

/* Whether an op's name starts here. */
bool parser_at_op(const Parser *parser);

/* The slot of the variable that the current word names, or -1. */
int parser_find_variable(const Parser *parser);

/* A new slot: for the current word, which it passes, or else without a name. */
int parser_add_variable(Parser *parser, bool named);

/* The slot for the current word, new if need be. */
int parse_variable(Parser *parser);

/* Reads a number, a string, `true`, `none`, a type and the like, if one starts here. */
bool parse_literal(Parser *parser, Datum *literal);

/* Reads `a.b.c` or a string. */
char *parse_domain(Parser *parser);
OpName parse_op_name(Parser *parser);

/* Reads `name =`, and checks that a standard op has such an operand in some version. */
const char *parse_attribute_name(Parser *parser, OpName op);

/* Reads `a, b?, c... =`. */
Operand *parse_outputs(Parser *parser);

/* Reads the statements of a `match`, and gives the rule its nodes in the order of matching. */
void parse_pattern(Parser *parser, Rule *rule);

/* Gives the rule the nodes that were read from `position` on. */
void order_pattern(Parser *parser, Rule *rule, const char *position);

/* NULL after a mistake. */
Expression *parse_expression(Parser *parser);

int64_t parse_version(Parser *parser);

/* Reads a `rule`, an `import` or a `custom`, if one starts here. */
bool accept_rule_statement(Parser *parser, RewriteSet *set);

/* Reads `for`, `match`, `where` and `let`, and adds each form to the set as a bare pattern. */
void parse_pattern_forms(Parser *parser, RewriteSet *set);

void standard_ops_offer(Nearest *nearest);
