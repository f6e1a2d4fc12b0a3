/* The `match` clause. */
#include "rewrite/rules/parser.h"

static void parse_node(Parser *parser, Operand *outputs);

/* It has no schema, so it takes any attribute. */
static const OpName ANY_OP = {"", "", 1};

static Datum parse_literal_list(Parser *parser)
{
    Array items = {0};
    while (!parser->status && !parser_at(parser, "]")) {
        Datum *item = parser_push(parser, &items, sizeof *item);
        if (item && !parse_literal(parser, item)) {
            parser_expected(parser, "a number or a string (use a name and 'where' for more)");
        }
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    parser_expect(parser, "]");
    Datum *copy = parser_new(parser, items.count, sizeof *copy);
    if (copy && items.count > 0) {
        memcpy(copy, items.items, items.count * sizeof *copy);
    }
    Datum list = {.kind = DATUM_LIST, .items = copy, .count = items.count};
    array_free(parser->context, &items);
    return list;
}

static void parse_named(Parser *parser, Operand *operand)
{
    if (parser_accept(parser, "_")) {
        operand->kind = PATTERN_ANY;
        if (!parser_at(parser, "?") && !parser_at(parser, "...")) {
            return;
        }
        operand->slot = parser_add_variable(parser, false);
    } else {
        operand->slot = parse_variable(parser);
    }
    operand->kind = PATTERN_VARIABLE;
    if (parser_accept(parser, "?")) {
        operand->kind = PATTERN_OPTIONAL;
    } else if (parser_accept(parser, "...")) {
        operand->kind = PATTERN_VARIADIC;
    }
}

static void parse_value(Parser *parser, Operand *operand, const char *expected)
{
    operand->kind = PATTERN_LITERAL;
    if (parser_accept(parser, "[")) {
        operand->literal = parse_literal_list(parser);
    } else if (parser_accept(parser, "~")) {
        operand->kind = PATTERN_NEAR;
        if (!parse_literal(parser, &operand->literal)) {
            parser_expected(parser, "a number");
        }
    } else if (parser_at_name(parser)) {
        parse_named(parser, operand);
    } else if (!parse_literal(parser, &operand->literal)) {
        parser_expected(parser, expected);
    }
}

static Lexeme after(const Parser *parser, Lexeme lexeme)
{
    return lexeme_at(lexeme.start + lexeme.size, parser->end);
}

static bool is_count(Lexeme lexeme)
{
    return lexeme_is(lexeme, "?") || lexeme_is(lexeme, "*") || lexeme_is(lexeme, "+");
}

/* `[Cast, Identity](x)`, as opposed to a constant such as `[1, 2]`. */
static bool at_op_list(const Parser *parser)
{
    if (!parser_at(parser, "[")) {
        return false;
    }
    Lexeme next = parser_peek(parser);
    while (next.kind != LEXEME_END && !lexeme_is(next, "]") && !lexeme_is(next, "[")) {
        next = after(parser, next);
    }
    next = after(parser, next);
    return is_count(next) || lexeme_is(next, "(") || lexeme_is(next, "<");
}

static bool at_node(const Parser *parser)
{
    if (parser_at_op(parser) || at_op_list(parser)) {
        return true;
    }
    Lexeme next = parser_peek(parser);
    return parser_at_name(parser) && is_count(next) &&
           (lexeme_is(after(parser, next), "(") || lexeme_is(after(parser, next), "<"));
}

static Operand *new_output(Parser *parser)
{
    Operand *output = parser_new(parser, 1, sizeof *output);
    if (output) {
        *output = (Operand){.kind = PATTERN_VARIABLE, .slot = parser_add_variable(parser, false)};
    }
    return output;
}

static void add_node(Parser *parser, PatternNode node)
{
    PatternNode *stored = parser_push(parser, &parser->nodes, sizeof *stored);
    if (stored) {
        *stored = node;
    }
}

static void parse_alternative(Parser *parser, Operand *input)
{
    Lexeme word = parser->current;
    if (at_node(parser)) {
        Operand *output = new_output(parser);
        if (output) {
            *input = *output;
            parse_node(parser, output);
        }
    } else if (word.kind == LEXEME_WORD && !parser_at_name(parser) &&
               dtype_from_name(word.start, word.size)) {
        parser_fail_at(parser, parser->place.data, "%.*s is a type, so it cannot name a tensor",
                       (int)word.size, word.start);
    } else {
        parse_value(parser, input, "a name, a constant or an op");
    }
}

/* Reads `| b | c`, after the first alternative. */
static void parse_choice(Parser *parser, Operand first, Operand *output)
{
    const char *position = parser->place.data;
    Operand *choices = parser_new(parser, 1, sizeof *choices);
    if (!choices || !output) {
        return;
    }
    *choices = first;
    for (Operand *last = choices; last; last = last->next) {
        if (last->kind == PATTERN_OPTIONAL || last->kind == PATTERN_VARIADIC ||
            output->kind != PATTERN_VARIABLE || output->next) {
            parser_fail_at(parser, position, "each side of '|' must stand for one tensor");
        }
        if (parser_accept(parser, "|") && (last->next = parser_new(parser, 1, sizeof *last))) {
            parse_alternative(parser, last->next);
        }
    }
    add_node(parser, (PatternNode){.kind = PATTERN_CHOICE, .inputs = choices, .outputs = output});
}

static void parse_input(Parser *parser, Operand *input)
{
    parse_alternative(parser, input);
    Operand *output = parser_at(parser, "|") ? new_output(parser) : NULL;
    if (output) {
        parse_choice(parser, *input, output);
        *input = *output;
    }
}

/* Reads one or more with commas between. */
static Operand *parse_operands(Parser *parser, void (*parse_one)(Parser *, Operand *))
{
    Operand *first = NULL;
    Operand **link = &first;
    int variadics = 0;
    do {
        const char *position = parser->place.data;
        Operand *operand = parser_new(parser, 1, sizeof *operand);
        if (!operand) {
            break;
        }
        parse_one(parser, operand);
        variadics += operand->kind == PATTERN_VARIADIC;
        if (variadics > 1) {
            parser_fail_at(parser, position, "only one name in a list may have '...'");
        }
        *link = operand;
        link = &operand->next;
    } while (parser_accept(parser, ",") && !parser_at(parser, ")"));
    return first;
}

Operand *parse_outputs(Parser *parser)
{
    Operand *outputs = parse_operands(parser, parse_named);
    if (parser_at(parser, "(") || parser_at(parser, "<")) {
        parser_expected(parser, "'=': name the result, as in y = Op(x)");
    }
    parser_expect(parser, "=");
    return outputs;
}

static void parse_attributes(Parser *parser, PatternNode *node)
{
    Operand **link = &node->attributes;
    while (!parser->status && !parser_at(parser, ">")) {
        if (parser_accept(parser, "...")) {
            node->takes_rest = true;
            node->rest_slot = parser_at_name(parser) ? parse_variable(parser) : -1;
        } else if ((*link = parser_new(parser, 1, sizeof **link)) != NULL) {
            (*link)->attribute =
                parse_attribute_name(parser, node->name_count == 1 ? node->names[0] : ANY_OP);
            parse_value(parser, *link, "a name or a constant");
            link = &(*link)->next;
        }
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    if (!parser_accept(parser, ">")) {
        parser_expected(parser, "',' or '>'");
    }
}

static void mark_outputs(Parser *parser, const Operand *outputs, const char *position)
{
    Variable *variables = parser->variables.items;
    for (const Operand *output = outputs; output && !parser->status; output = output->next) {
        if (output->kind == PATTERN_ANY) {
            continue;
        }
        if (variables[output->slot].is_output) {
            parser_fail_at(parser, position, "%s is already the output of another node",
                           variables[output->slot].name);
        }
        variables[output->slot].is_output = true;
    }
}

static void parse_op_names(Parser *parser, PatternNode *node)
{
    if (parser_accept(parser, "_")) {
        return;
    }
    Array names = {0};
    bool is_list = parser_accept(parser, "[");
    do {
        OpName *name = parser_push(parser, &names, sizeof *name);
        if (name) {
            *name = parse_op_name(parser);
        }
    } while (is_list && parser_accept(parser, ","));
    if (is_list) {
        parser_expect(parser, "]");
    }
    OpName *copy = parser_new(parser, names.count, sizeof *copy);
    if (copy && names.count > 0) {
        node->names = memcpy(copy, names.items, names.count * sizeof *copy);
        node->name_count = names.count;
    }
    array_free(parser->context, &names);
}

static PatternKind parse_count(Parser *parser)
{
    if (parser_accept(parser, "?")) {
        return PATTERN_MAYBE;
    }
    if (parser_accept(parser, "*")) {
        return PATTERN_ANY_NUMBER;
    }
    return parser_accept(parser, "+") ? PATTERN_SOME : PATTERN_ONCE;
}

/* Where such a node is not there, its first operand takes the place of its result. */
static void check_counted(Parser *parser, const PatternNode *node, const char *position)
{
    if (!node->inputs || node->inputs->kind == PATTERN_VARIADIC ||
        node->inputs->kind == PATTERN_OPTIONAL || node->outputs->next) {
        parser_fail_at(parser, position,
                       "an op with ?, * or + needs one result and a first operand");
    } else if (node->kind != PATTERN_MAYBE && node->rest_slot >= 0) {
        parser_fail_at(parser, position, "the attributes of a repeated op take a bare '...'");
    }
}

static void parse_node(Parser *parser, Operand *outputs)
{
    const char *position = parser->place.data;
    if (!at_node(parser)) {
        parser_expected(parser, "an op, such as Relu(x)");
    }
    mark_outputs(parser, outputs, position);
    if (parser->status || !parser_descend(parser)) {
        return;
    }
    PatternNode node = {.outputs = outputs, .rest_slot = -1};
    parse_op_names(parser, &node);
    node.kind = parse_count(parser);
    if (parser_accept(parser, "<")) {
        parse_attributes(parser, &node);
    }
    parser_expect(parser, "(");
    if (!parser_at(parser, ")")) {
        node.inputs = parse_operands(parser, parse_input);
    }
    if (!parser_accept(parser, ")")) {
        parser_expected(parser, "',' or ')'");
    }
    if (node.kind != PATTERN_ONCE && !parser->status) {
        check_counted(parser, &node, position);
    }
    parser->depth--;
    add_node(parser, node);
}

static void parse_statement(Parser *parser)
{
    Operand *outputs = parse_outputs(parser);
    parse_node(parser, outputs);
    Operand *inner = parser_at(parser, "|") ? new_output(parser) : NULL;
    if (inner && !parser->status) {
        /* The node that was read last is only the first alternative. */
        ((PatternNode *)parser->nodes.items)[parser->nodes.count - 1].outputs = inner;
        parse_choice(parser, *inner, outputs);
    }
}

void parse_pattern(Parser *parser, Rule *rule)
{
    const char *position = parser->place.data;
    parser->nodes.count = 0;
    do {
        parse_statement(parser);
        if (parser->nodes.count > LIMIT_RULE_NAMES) {
            parser_fail_at(parser, position, "a pattern may have at most %d nodes",
                           LIMIT_RULE_NAMES);
        }
        parser_accept(parser, "match");
    } while (parser_at_assignment(parser));
    if (!parser->status) {
        order_pattern(parser, rule, position);
    }
}
