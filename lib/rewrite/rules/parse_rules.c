/* A rule file: its declarations, and each rule's clauses and forms. */
#include "base/encoding.h"
#include "rewrite/rules/embedded.h"
#include "rewrite/rules/parser.h"
#include "rewrite/rules/rule.h"

enum {
    FORMAT_VERSION = 1
};

static void parse_shared(Parser *parser)
{
    do {
        int slot = parser_find_variable(parser);
        Variable *variables = parser->variables.items;
        if (slot < 0 || !variables[slot].is_output) {
            parser_expected(parser, "the name of a matched node's output");
            return;
        }
        variables[slot].is_shared = true;
        parser_advance(parser);
    } while (parser_accept(parser, ","));
}

static Statement **add_statement(Parser *parser, Statement **link, Operand *targets,
                                 Expression *expression)
{
    *link = parser_new(parser, 1, sizeof **link);
    if (!*link) {
        return link;
    }
    **link = (Statement){.targets = targets, .expression = expression};
    return &(*link)->next;
}

/* Reads `names = value`. New names are hidden from the value. */
static Statement **parse_assignment(Parser *parser, Statement **link)
{
    const char *start = parser->place.data;
    size_t first_new = parser->variables.count;
    Operand *targets = parse_outputs(parser);
    size_t last_new = parser->status ? first_new : parser->variables.count;
    const char *names[LIMIT_RULE_NAMES];
    for (size_t i = first_new; i < last_new; i++) {
        Variable *variable = (Variable *)parser->variables.items + i;
        names[i] = variable->name;
        variable->name = NULL;
    }
    Expression *expression = parse_expression(parser);
    for (size_t i = first_new; i < last_new; i++) {
        ((Variable *)parser->variables.items)[i].name = names[i];
    }
    if (!targets || !expression) {
        return link;
    }
    if (targets->next && expression->kind != EXPRESSION_OP) {
        parser_fail_at(parser, start, "only an op can give several results");
    }
    if (!parser->may_emit && targets->kind != PATTERN_ANY && (size_t)targets->slot < first_new) {
        parser_fail_at(parser, start, "'let' needs a name that is not in use");
    }
    return add_statement(parser, link, targets, expression);
}

static void note_least_opset(Rule *rule, const Expression *condition)
{
    while (condition && condition->kind == EXPRESSION_AND) {
        condition = condition->operands;
    }
    if (condition && condition->kind == EXPRESSION_OPERATOR &&
        condition->which == OPERATOR_GREATER_EQUAL &&
        condition->operands->kind == EXPRESSION_OPSET) {
        const Expression *bound = condition->operands->next;
        if (bound->kind == EXPRESSION_LITERAL && bound->literal.kind == DATUM_INT) {
            rule->rewrite.least_opset = bound->literal.integer;
        }
    }
}

static void parse_conditions(Parser *parser, Rule *rule)
{
    Statement **link = &rule->conditions;
    parser->may_emit = false;
    while (!parser->status) {
        if (parser_accept(parser, "shared")) {
            parse_shared(parser);
        } else if (parser_accept(parser, "where")) {
            Expression *condition = parse_expression(parser);
            note_least_opset(rule, condition);
            link = add_statement(parser, link, NULL, condition);
            if (parser_at(parser, "=")) {
                parser_expected(parser, "'==' to compare");
            }
        } else if (parser_accept(parser, "let")) {
            do {
                link = parse_assignment(parser, link);
            } while (parser_at_assignment(parser));
        } else {
            break;
        }
    }
}

static bool replaces_something(const Parser *parser, const Rule *rule)
{
    const Variable *variables = parser->variables.items;
    for (const Statement *emit = rule->emits; emit; emit = emit->next) {
        for (const Operand *target = emit->targets; target; target = target->next) {
            if (target->kind != PATTERN_ANY && variables[target->slot].is_output) {
                return true;
            }
        }
    }
    return false;
}

static void parse_emits(Parser *parser, Rule *rule)
{
    const char *start = parser->place.data;
    if (!parser_accept(parser, "emit")) {
        parser_expected(parser, "'where', 'let', 'shared' or 'emit'");
    }
    Statement **link = &rule->emits;
    parser->may_emit = true;
    do {
        link = parse_assignment(parser, link);
        parser_accept(parser, "emit");
    } while (parser_at_assignment(parser));
    if (!parser->status && !replaces_something(parser, rule)) {
        parser_fail_at(parser, start, "this replaces nothing: assign to a matched node's output");
    }
}

static void parse_marks(Parser *parser, Rule *rule)
{
    while (parser_accept(parser, "mark")) {
        do {
            if (parser_accept(parser, "retypes")) {
                rule->retypes = true;
            } else if (parser_accept(parser, "rounds")) {
                rule->rewrite.flags |= REWRITE_ROUNDS;
            } else if (parser_accept(parser, "changes_results")) {
                rule->rewrite.flags |= REWRITE_CHANGES_RESULTS;
            } else if (parser_accept(parser, "opt_in")) {
                rule->rewrite.flags |= REWRITE_OPT_IN;
            } else {
                parser_expected(parser, "'retypes', 'rounds', 'changes_results' or 'opt_in'");
            }
        } while (parser_accept(parser, ","));
    }
}

static void finish_rule(Parser *parser, Rule *rule)
{
    if (parser->status) {
        return;
    }
    rule->variable_count = parser->variables.count;
    rule->variables =
        arena_copy(parser->arena, parser->variables.items, rule->variable_count, sizeof(Variable));
    rule->is_users = parser->is_users;
    rule->rewrite.at_node = rule_apply;
    rule->rewrite.data = rule;
    parser->status = parser->context->failure;
}

static Array copy_to_arena(Parser *parser, Array array, size_t item_size)
{
    return (Array){arena_copy(parser->arena, array.items, array.count, item_size), array.count};
}

static void defer_rest(Parser *parser, Rule *rule)
{
    Parser later = *parser;
    later.imports = copy_to_arena(parser, parser->imports, sizeof(OpName));
    later.substitutions = copy_to_arena(parser, parser->substitutions, sizeof(Substitution));
    later.variables = later.nodes = (Array){0};
    rule->unread = arena_copy(parser->arena, &later, 1, sizeof later);
    parser_skip_lines(parser, "mark");
}

bool rule_read_rest(Rule *rule, Context *context)
{
    Parser parser = *rule->unread;
    Rule whole = *rule;
    for (size_t i = 0; i < rule->variable_count; i++) {
        Variable *variable = parser_push(&parser, &parser.variables, sizeof *variable);
        if (variable) {
            *variable = rule->variables[i];
        }
    }
    parse_conditions(&parser, &whole);
    parse_emits(&parser, &whole);
    finish_rule(&parser, &whole);
    array_free(parser.context, &parser.variables);
    if (context_latch(context, parser.status) != ONNXSURG_OK) {
        return false;
    }
    whole.rewrite.data = rule;
    whole.unread = NULL;
    *rule = whole;
    return true;
}

static void parse_form(Parser *parser, RewriteSet *set, const Rewrite *heading)
{
    Rule *rule = parser_new(parser, 1, sizeof *rule);
    if (!rule) {
        return;
    }
    rule->rewrite = *heading;
    parser->variables.count = 0;
    parse_marks(parser, rule);
    parser_expect(parser, "match");
    parse_pattern(parser, rule);
    if (parser->pattern_only) {
        parse_conditions(parser, rule);
    } else if (parser->defers) {
        defer_rest(parser, rule);
        parse_marks(parser, rule);
    } else {
        parse_conditions(parser, rule);
        parse_emits(parser, rule);
        parse_marks(parser, rule);
    }
    finish_rule(parser, rule);
    if (!parser->status) {
        parser->status = rewrite_set_add(set, &rule->rewrite, 1);
    }
}

/* Reads one choice for the last `count` substitutions. */
static void parse_choice(Parser *parser, Lexeme *meanings, size_t count)
{
    if (count > 1) {
        parser_expect(parser, "(");
    }
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            parser_expect(parser, ",");
        }
        if (parser->current.kind == LEXEME_SIGN || parser->current.kind == LEXEME_END) {
            parser_expected(parser, "a word, a number or a string");
        }
        meanings[i] = parser->current;
        parser_advance(parser);
    }
    if (count > 1) {
        parser_expect(parser, ")");
    }
}

/* Reads `A, B in (a, b), (c, d)` into the words, and then the meanings choice by choice. */
static size_t parse_for(Parser *parser, Array *lexemes)
{
    do {
        Lexeme *word = parser_push(parser, lexemes, sizeof *word);
        if (word && parser_at_name(parser)) {
            *word = parser->current;
            parser_advance(parser);
        } else {
            parser_expected(parser, "a name");
        }
    } while (parser_accept(parser, ","));
    parser_expect(parser, "in");
    size_t width = lexemes->count;
    do {
        if (!array_reserve(parser->context, lexemes, width, sizeof(Lexeme))) {
            parser->status = ONNXSURG_ERROR_MEMORY;
        }
        if (parser->status) {
            return 0;
        }
        parse_choice(parser, (Lexeme *)lexemes->items + lexemes->count, width);
        lexemes->count += width;
    } while (parser_accept(parser, ","));
    return width;
}

static void parse_forms(Parser *parser, RewriteSet *set, const Rewrite *heading, size_t forms)
{
    const char *start = parser->place.data;
    if (!parser_accept(parser, "for")) {
        parse_form(parser, set, heading);
        return;
    }
    Array array = {0};
    size_t width = parse_for(parser, &array);
    const Lexeme *lexemes = array.items;
    const char *rest = parser->previous_end;
    size_t choices = width > 0 ? array.count / width - 1 : 0;
    size_t outer = parser->substitutions.count;
    if (forms * choices > LIMIT_RULE_FORMS || outer + width > LIMIT_RULE_DEPTH) {
        parser_fail_at(parser, start, "a rule may have at most %d forms", LIMIT_RULE_FORMS);
    }
    for (size_t choice = 1; choice <= choices && !parser->status; choice++) {
        for (size_t i = 0; i < width; i++) {
            Substitution *entry = parser_push(parser, &parser->substitutions, sizeof *entry);
            if (entry) {
                *entry = (Substitution){lexemes[i], lexemes[choice * width + i]};
            }
        }
        parser_seek(parser, rest);
        parse_forms(parser, set, heading, forms * choices);
        parser->substitutions.count = outer;
    }
    array_free(parser->context, &array);
}

static void parse_rule(Parser *parser, RewriteSet *set)
{
    if (!parser_at_name(parser)) {
        parser_expected(parser, "the rule's name");
    }
    const char *start = parser->place.data;
    size_t size = strspn(start, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    Rewrite heading = {.name = parser_copy(parser, start, size), .summary = ""};
    parser_seek(parser, start + size);
    Datum summary;
    if (parser->current.kind == LEXEME_STRING && parse_literal(parser, &summary)) {
        heading.summary = summary.string;
    }
    const List *earlier = &set->rewrites;
    const Rewrite *previous = earlier->count > 0 ? earlier->items[earlier->count - 1] : NULL;
    if (previous && heading.name && strcmp(previous->name, heading.name) == 0) {
        heading.flags = previous->flags & (REWRITE_ROUNDS | REWRITE_CHANGES_RESULTS);
    }
    parser_accept(parser, ":");
    parse_forms(parser, set, &heading, 1);
}

void parse_pattern_forms(Parser *parser, RewriteSet *set)
{
    parser->pattern_only = true;
    parse_forms(parser, set, &(Rewrite){.name = "pattern", .summary = ""}, 1);
    parser->pattern_only = false;
}

int64_t parse_version(Parser *parser)
{
    int64_t version = 0;
    if (parser->current.kind != LEXEME_INT || !lexeme_int(parser->current, false, &version) ||
        version < 1) {
        parser_expected(parser, "a version, from 1");
    }
    parser_advance(parser);
    return version;
}

static void parse_import(Parser *parser, bool is_op)
{
    const char *name = parse_domain(parser);
    OpName entry = {is_op ? "" : name, is_op ? name : NULL, is_op ? 1 : parse_version(parser)};
    OpName *stored = parser->status ? NULL : parser_push(parser, &parser->imports, sizeof *stored);
    if (stored) {
        *stored = entry;
    }
}

bool accept_rule_statement(Parser *parser, RewriteSet *set)
{
    if (parser_accept(parser, "rule")) {
        parse_rule(parser, set);
    } else if (parser_accept(parser, "import")) {
        parse_import(parser, false);
    } else if (parser_accept(parser, "custom")) {
        parse_import(parser, true);
    } else {
        return false;
    }
    return true;
}

static void parse_file(Parser *parser, RewriteSet *set)
{
    while (parser->current.kind != LEXEME_END && !parser->status) {
        const char *start = parser->place.data;
        if (accept_rule_statement(parser, set)) {
            continue;
        }
        if (!parser_accept(parser, "version")) {
            parser_expected(parser, "'rule'");
        } else if (parse_version(parser) > FORMAT_VERSION) {
            parser_fail_at(parser, start, "this release reads rules of version %d only",
                           FORMAT_VERSION);
        }
    }
}

Parser parser_start(RewriteSet *set, const char *origin, const char *text, size_t size)
{
    Parser parser = {.context = set->context,
                     .arena = &set->arena,
                     .origin = origin,
                     .text = text,
                     .end = text + size};
    parser_seek(&parser, text);
    return parser;
}

Status parser_finish(Parser *parser)
{
    array_free(parser->context, &parser->imports);
    array_free(parser->context, &parser->substitutions);
    array_free(parser->context, &parser->variables);
    array_free(parser->context, &parser->nodes);
    return parser->status;
}

static Status add_decoded(RewriteSet *set, const char *origin, const char *text, size_t size,
                          bool is_users)
{
    size_t count = set->rewrites.count;
    Parser parser = parser_start(set, origin, text, size);
    parser.is_users = is_users;
    parser.defers = !is_users && !set->is_shared;
    parse_file(&parser, set);
    if (parser.status) {
        set->rewrites.count = count;
    }
    return parser_finish(&parser);
}

Status rewrite_set_add_rules(RewriteSet *set, const char *origin, const char *text, size_t size)
{
    if (size > LIMIT_RULE_FILE_BYTES) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "%s: a rule file may have at most %d bytes", origin,
                    LIMIT_RULE_FILE_BYTES);
    }
    Text decoded = {.context = set->context};
    Status status = text_decode(&decoded, (Bytes){text, size});
    if (status == ONNXSURG_OK) {
        const char *copy = arena_string(&set->arena, text_string(&decoded), decoded.size);
        status = copy ? add_decoded(set, origin, copy, decoded.size, true) : ONNXSURG_ERROR_MEMORY;
    }
    text_free(&decoded);
    return status;
}

Status rewrite_set_add_builtin(RewriteSet *set, const char *name)
{
    for (const EmbeddedFile *file = embedded_rules; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            return add_decoded(set, name, file->text, file->size, false);
        }
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND, "no built-in rule file is called %s", name);
}

Status rule_parse_pattern(RewriteSet *set, const char *origin, const char *text, Rule **rule)
{
    size_t size = strlen(text);
    const char *copy = arena_string(&set->arena, text, size);
    *rule = arena_new(&set->arena, 1, sizeof **rule);
    if (!copy || !*rule) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Parser parser = parser_start(set, origin, copy, size);
    while (parser_at(&parser, "custom") && !lexeme_is(parser_peek(&parser), ".")) {
        parser_advance(&parser);
        parse_import(&parser, true);
    }
    parser_accept(&parser, "match");
    parse_pattern(&parser, *rule);
    parse_conditions(&parser, *rule);
    if (parser.current.kind != LEXEME_END) {
        parser_expected(&parser, "'where', 'let' or the end");
    }
    finish_rule(&parser, *rule);
    return parser_finish(&parser);
}
