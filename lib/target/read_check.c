/* A `check` of a target file, with its clauses. */
#include <math.h>

#include "base/words.h"
#include "rewrite/rules/rule.h"
#include "target/predicates.h"
#include "target/reader.h"

/* In the order of their enums. */
static const char *const SEVERITIES[] = {"error", "silent", "warning", "fallback", NULL};
static const char *const EVIDENCE[] = {"source",  "documentation", "reports",
                                       "sibling", "ran",           NULL};
static const char *const KINDS[] = {"model", "file", "setup", "general", NULL};
static const char *const SCOPES[] = {"a node", "a tensor", "an input or output", "the model"};

static void read_number(Parser *parser, Condition *condition, Datum literal, bool is_first)
{
    if (literal.kind == DATUM_REAL && isinf(literal.real)) {
        literal = datum_int(literal.real > 0 ? INT64_MAX : INT64_MIN);
    }
    if (literal.kind != DATUM_INT) {
        parser_fail_at(parser, parser->previous_end - 1, "a bound must be a whole number or inf");
    }
    condition->low = is_first ? literal.integer : condition->low;
    condition->high = literal.integer;
}

static void read_arguments(Parser *parser, Condition *condition)
{
    Text names = {.context = parser->context};
    Text words = {.context = parser->context};
    size_t numbers = 0;
    do {
        Lexeme next = parser->current;
        DType dtype = dtype_from_name(next.start, next.size);
        Datum literal;
        if (dtype != ONNXSURG_UNDEFINED) {
            condition->types |= DTYPE_BIT(dtype);
            parser_advance(parser);
        } else if (next.kind == LEXEME_STRING) {
            text_add_word(&words, read_string(parser, ""));
        } else if (parse_literal(parser, &literal)) {
            read_number(parser, condition, literal, numbers++ == 0);
        } else {
            text_add_word(&names, read_word(parser, "a name, a type, a string or a number"));
        }
    } while (parser_accept(parser, ","));
    parser_expect(parser, ")");
    condition->subject = names.size > 0 ? text_move_to(&names, parser->arena) : NULL;
    condition->words = words.size > 0 ? text_move_to(&words, parser->arena) : NULL;
    text_free(&names);
    text_free(&words);
}

static void check_needs(Reader *reader, const Predicate *predicate, const Condition *condition,
                        const char *position)
{
    Parser *parser = &reader->parser;
    if ((predicate->needs & NEEDS_NAME) && !condition->subject) {
        parser_fail_at(parser, position, "%s needs the name of an input or an attribute",
                       predicate->name);
    }
    if ((predicate->needs & NEEDS_STRING) && !condition->words) {
        parser_fail_at(parser, position, "%s needs a string", predicate->name);
    }
    if ((predicate->needs & NEEDS_WEIGHTS) && !(reader->runtime->traits & TRAIT_TRACKS_WEIGHTS)) {
        parser_fail_at(parser, position, "%s needs 'trait tracks_weights' ahead of it",
                       predicate->name);
    }
}

/* A check's scope is that of its clauses, which must agree. */
static void require_scope(Parser *parser, Check *check, Scope scope, const char *position)
{
    if (scope != SCOPE_ANY && check->scope != SCOPE_ANY && check->scope != scope) {
        parser_fail_at(parser, position, "this is about %s, but the check is about %s",
                       SCOPES[scope], SCOPES[check->scope]);
    }
    check->scope = scope == SCOPE_ANY ? check->scope : scope;
}

static Condition *read_condition(Reader *reader, Check *check)
{
    Parser *parser = &reader->parser;
    bool negated = parser_accept(parser, "not");
    Lexeme name = parser->current;
    const Predicate *predicate = predicate_find((Bytes){name.start, name.size});
    if (!predicate) {
        Nearest nearest = nearest_to(name.start, name.size);
        predicates_offer(&nearest);
        refuse_word(parser, "the name of a condition", nearest.best);
        return NULL;
    }
    Condition *condition = parser_new(parser, 1, sizeof *condition);
    if (!condition) {
        return NULL;
    }
    *condition = (Condition){.holds = predicate->holds, .negated = negated};
    parser_advance(parser);
    if (parser_accept(parser, "(")) {
        read_arguments(parser, condition);
    }
    check_needs(reader, predicate, condition, name.start);
    require_scope(parser, check, predicate->scope, name.start);
    return condition;
}

static void read_conditions(Reader *reader, Check *check, bool replaces)
{
    check->conditions = replaces ? NULL : check->conditions;
    Condition **link = &check->conditions;
    do {
        while (*link) {
            link = &(*link)->next;
        }
        *link = read_condition(reader, check);
    } while (parser_accept(&reader->parser, "and"));
}

static void read_check_ops(Parser *parser, Check *check)
{
    Text ops = {.context = parser->context};
    for (const char *op; (op = accept_op(parser)) != NULL;) {
        text_add_word(&ops, op);
    }
    if (ops.size == 0) {
        parser_expected(parser, "an op");
    }
    check->ops = text_move_to(&ops, parser->arena);
}

static void read_pattern(Reader *reader, Check *check)
{
    Parser *parser = &reader->parser;
    RewriteSet *set = &reader->runtime->rules;
    size_t first = set->rewrites.count;
    parse_pattern_forms(parser, set);
    check->form_count = set->rewrites.count - first;
    const Rewrite **forms = parser_new(parser, check->form_count, sizeof *forms);
    Text ops = {.context = parser->context};
    for (size_t i = 0; forms && i < check->form_count; i++) {
        forms[i] = set->rewrites.items[first + i];
        if (!words_contain(text_string(&ops), forms[i]->ops)) {
            text_format(&ops, "%s%s", i > 0 ? " " : "", forms[i]->ops);
        }
    }
    check->forms = forms;
    check->ops = text_move_to(&ops, parser->arena);
    set->rewrites.count = first;
    reader->runtime->has_patterns = true;
}

static void read_cause(Parser *parser, Check *check)
{
    const char *position = parser->place.data;
    check->cause = read_text(parser, "the cause, as a string");
    const char *rest = check->cause;
    Bytes before;
    Bytes name;
    while (!parser->status && template_next(&rest, &before, &name)) {
        if (name.size > 0 &&
            (check->form_count == 0 || rule_find_variable(check->forms[0]->data, name) < 0)) {
            parser_fail_at(parser, position, "no pattern above has the name %.*s", (int)name.size,
                           name.data);
        }
    }
}

static void read_message(Reader *reader, Check *check)
{
    LogMessage **link = &check->messages;
    while (*link) {
        link = &(*link)->next;
    }
    *link = parser_new(&reader->parser, 1, sizeof **link);
    if (*link) {
        (*link)->pattern = read_text(&reader->parser, "a part of the runtime's message");
        (*link)->is_standard = reader->is_standard;
    }
}

static void read_evidence(Parser *parser, Check *check)
{
    check->evidence = (Evidence)(EVIDENCE_SOURCE + read_choice(parser, EVIDENCE));
    check->evidence_detail = parser->current.kind == LEXEME_STRING ? read_text(parser, "") : NULL;
}

/* The clauses that say where the check is broken. */
static bool accept_test(Reader *reader, Check *check, size_t *when_count)
{
    Parser *parser = &reader->parser;
    const char *position = parser->place.data;
    if (parser_accept(parser, "when")) {
        read_conditions(reader, check, (*when_count)++ == 0);
        return true;
    }
    if (parser_accept(parser, "ops")) {
        read_check_ops(parser, check);
    } else if (parser_at(parser, "for") || parser_at(parser, "match")) {
        read_pattern(reader, check);
    } else {
        return false;
    }
    require_scope(parser, check, SCOPE_NODE, position);
    return true;
}

static bool accept_description(Reader *reader, Check *check)
{
    Parser *parser = &reader->parser;
    if (parser_accept(parser, "log")) {
        read_message(reader, check);
    } else if (parser_accept(parser, "advice")) {
        check->advice = read_text(parser, "the advice, as a string");
    } else if (parser_accept(parser, "evidence")) {
        read_evidence(parser, check);
    } else if (parser_accept(parser, "repair")) {
        check->repairs_place = parser_position(parser, parser->place.data);
        check->repairs = read_words(parser, "the name of a repair");
    } else if (parser_accept(parser, "severity")) {
        check->outcome = (Outcome)read_choice(parser, SEVERITIES);
        check->tolerated = false;
    } else if (parser_accept(parser, "cause")) {
        read_cause(parser, check);
    } else if (parser_accept(parser, "kind")) {
        check->kind = (FaultKind)read_choice(parser, KINDS);
    } else if (parser_accept(parser, "hides")) {
        check->hides = read_word(parser, "the name of a check");
    } else {
        return accept_release_bound(parser, &check->releases);
    }
    return true;
}

/* With a sentence it is a new check, which takes the place of any earlier one of its name. */
static Check *read_heading(Reader *reader)
{
    Parser *parser = &reader->parser;
    Runtime *runtime = reader->runtime;
    const char *name = read_word(parser, "the check's name");
    Check *check = runtime_find_check(runtime, name);
    if (check && parser->current.kind != LEXEME_STRING) {
        return check;
    }
    runtime_remove_check(runtime, check);
    if (runtime->checks.count >= LIMIT_TARGET_ENTRIES) {
        parser_fail_at(parser, parser->previous_end, "a target may have at most %d checks",
                       LIMIT_TARGET_ENTRIES);
    }
    const char *demand = read_text(parser, "a string that says what the runtime needs");
    check = parser_new(parser, 1, sizeof *check);
    if (check) {
        *check = (Check){name, demand, SCOPE_LOG, .is_standard = reader->is_standard};
        list_push(parser->context, &runtime->checks, check);
    }
    return check;
}

void read_check(Reader *reader)
{
    Check *check = read_heading(reader);
    size_t when_count = 0;
    while (check &&
           (accept_description(reader, check) || accept_test(reader, check, &when_count))) {
    }
    if (check && check->conditions && check->scope == SCOPE_ANY) {
        check->scope = SCOPE_MODEL;
    }
}
