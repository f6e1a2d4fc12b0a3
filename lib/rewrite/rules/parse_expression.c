/* Values in `where`, `let` and `emit`, with Python's precedence. */
#include "rewrite/rules/functions.h"
#include "rewrite/rules/parser.h"

typedef struct Sign {
    const char *text;
    Operator which;
    int level;
} Sign;

enum {
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY
};

static const Sign signs[] = {
    {"==", OPERATOR_EQUAL, LEVEL_COMPARISON},
    {"!=", OPERATOR_NOT_EQUAL, LEVEL_COMPARISON},
    {"<", OPERATOR_LESS, LEVEL_COMPARISON},
    {"<=", OPERATOR_LESS_EQUAL, LEVEL_COMPARISON},
    {">", OPERATOR_GREATER, LEVEL_COMPARISON},
    {">=", OPERATOR_GREATER_EQUAL, LEVEL_COMPARISON},
    {"in", OPERATOR_IN, LEVEL_COMPARISON},
    {"not", OPERATOR_NOT_IN, LEVEL_COMPARISON},
    {"+", OPERATOR_ADD, LEVEL_SUM},
    {"-", OPERATOR_SUBTRACT, LEVEL_SUM},
    {"*", OPERATOR_MULTIPLY, LEVEL_PRODUCT},
    {"/", OPERATOR_DIVIDE, LEVEL_PRODUCT},
    {"//", OPERATOR_FLOOR_DIVIDE, LEVEL_PRODUCT},
    {"%", OPERATOR_MODULO, LEVEL_PRODUCT},
};

static Expression *parse_disjunction(Parser *parser);

/* An expression that runs from `start` to here, over the chain `operands`. */
static Expression *new_expression(Parser *parser, ExpressionKind kind, const char *start,
                                  Expression *operands)
{
    Expression *expression = parser->status ? NULL : parser_new(parser, 1, sizeof *expression);
    if (!expression) {
        return NULL;
    }
    expression->kind = kind;
    expression->source = (Bytes){start, (size_t)(parser->previous_end - start)};
    expression->operands = operands;
    for (; operands; operands = operands->next) {
        expression->depth =
            operands->depth >= expression->depth ? operands->depth + 1 : expression->depth;
    }
    if (expression->depth > LIMIT_RULE_DEPTH) {
        parser_fail_at(parser, start, "this is nested more than %d deep", LIMIT_RULE_DEPTH);
    }
    return expression;
}

static Expression *chain(Expression *first, Expression *rest)
{
    if (first) {
        first->next = rest;
    }
    return first;
}

static Expression *new_literal(Parser *parser, const char *start, Datum value)
{
    Expression *expression = new_expression(parser, EXPRESSION_LITERAL, start, NULL);
    if (expression) {
        expression->literal = value;
    }
    return expression;
}

static Expression *new_operator(Parser *parser, Operator which, const char *start, Expression *a,
                                Expression *b)
{
    Expression *expression = new_expression(parser, EXPRESSION_OPERATOR, start, chain(a, b));
    if (expression) {
        expression->which = which;
    }
    return expression;
}

/* Within brackets, `>` compares again. */
static Expression *parse_bracketed(Parser *parser)
{
    bool within_angles = parser->within_angles;
    parser->within_angles = false;
    Expression *expression = parse_expression(parser);
    parser->within_angles = within_angles;
    return expression;
}

/* Reads items up to `close`, and that too. */
static Expression *parse_items(Parser *parser, const char *close, size_t *count)
{
    Expression *first = NULL;
    Expression **link = &first;
    for (*count = 0; !parser->status && !parser_at(parser, close);) {
        const char *start = parser->place.data;
        Expression *item = parse_bracketed(parser);
        if (parser_accept(parser, "...")) {
            item = new_expression(parser, EXPRESSION_SPLICE, start, item);
        }
        if (!item) {
            break;
        }
        *link = item;
        link = &item->next;
        ++*count;
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    if (!parser_accept(parser, close)) {
        parser_expected(parser, close[0] == ')' ? "',' or ')'" : "',' or ']'");
    }
    return first;
}

/* Where the `for` of a comprehension that starts here stands, or NULL. */
static const char *find_for(const Parser *parser)
{
    int depth = 0;
    for (Lexeme lexeme = lexeme_at(parser->place.data, parser->end); lexeme.kind != LEXEME_END;
         lexeme = lexeme_at(lexeme.start + lexeme.size, parser->end)) {
        depth += lexeme_is(lexeme, "[") + lexeme_is(lexeme, "(");
        depth -= lexeme_is(lexeme, "]") + lexeme_is(lexeme, ")");
        if (depth < 0) {
            break;
        }
        if (depth == 0 && lexeme_is(lexeme, "for")) {
            return lexeme.start;
        }
    }
    return NULL;
}

/* The list is read first, since the item names a variable that is introduced after it. */
static Expression *parse_each(Parser *parser, const char *start, const char *for_position)
{
    const char *item_position = parser->place.data;
    parser_seek(parser, for_position + strlen("for"));
    const char *name_position = parser->place.data;
    parser_advance(parser);
    parser_expect(parser, "in");
    Expression *list = parse_disjunction(parser);
    const char *rest_position = parser->previous_end;

    parser_seek(parser, name_position);
    int slot = parser_add_variable(parser, true);
    parser_seek(parser, item_position);
    Expression *item = parse_bracketed(parser);
    parser_expect(parser, "for");

    parser_seek(parser, rest_position);
    Expression *condition = parser_accept(parser, "if") ? parse_bracketed(parser) : NULL;
    parser_expect(parser, "]");
    Expression *expression =
        new_expression(parser, EXPRESSION_EACH, start, chain(item, chain(list, condition)));
    if (expression) {
        expression->slot = slot;
        ((Variable *)parser->variables.items)[slot].name = NULL;
    }
    return expression;
}

static Expression *parse_list(Parser *parser, const char *start)
{
    const char *for_position = find_for(parser);
    if (for_position) {
        Expression *expression =
            parser_descend(parser) ? parse_each(parser, start, for_position) : NULL;
        parser->depth--;
        return expression;
    }
    size_t count = 0;
    Expression *items = parse_items(parser, "]", &count);
    return new_expression(parser, EXPRESSION_LIST, start, items);
}

static Expression *parse_name(Parser *parser)
{
    const char *start = parser->place.data;
    int slot = parser_find_variable(parser);
    if (slot < 0 && parser_at_name(parser)) {
        parser_fail_at(parser, start, "nothing is called %.*s here", (int)parser->current.size,
                       parser->current.start);
    } else if (slot < 0) {
        parser_expected(parser, "a value");
    }
    parser_advance(parser);
    Expression *expression = new_expression(parser, EXPRESSION_VARIABLE, start, NULL);
    if (expression) {
        expression->slot = slot;
    }
    return expression;
}

static Expression *parse_attributes(Parser *parser, OpName name)
{
    bool within_angles = parser->within_angles;
    parser->within_angles = true;
    Expression *first = NULL;
    Expression **link = &first;
    while (!parser->status && !parser_at(parser, ">")) {
        const char *attribute = NULL;
        if (parser_accept(parser, "...")) {
            *link = parse_name(parser);
        } else {
            attribute = parse_attribute_name(parser, name);
            *link = parse_expression(parser);
        }
        if (*link) {
            (*link)->attribute = attribute;
            link = &(*link)->next;
        }
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    parser->within_angles = within_angles;
    if (!parser_accept(parser, ">")) {
        parser_expected(parser, "',' or '>'");
    }
    return first;
}

static Expression *parse_op(Parser *parser, const char *start)
{
    OpName name = parse_op_name(parser);
    if (!parser->may_emit) {
        parser_fail_at(parser, start, "an op may stand only in 'match' and 'emit'");
    }
    Expression *attributes = parser_accept(parser, "<") ? parse_attributes(parser, name) : NULL;
    parser_expect(parser, "(");
    size_t count = 0;
    Expression *inputs = parse_items(parser, ")", &count);
    Expression *expression = new_expression(parser, EXPRESSION_OP, start, inputs);
    if (expression) {
        expression->name = name;
        expression->attributes = attributes;
    }
    return expression;
}

static Expression *parse_call(Parser *parser, const char *start, const RuleFunction *function)
{
    parser_advance(parser);
    parser_expect(parser, "(");
    size_t count = 0;
    Expression *arguments = parse_items(parser, ")", &count);
    if (count < function->fewest || count > function->most) {
        parser_fail_at(parser, start, "too %s arguments for %s",
                       count < function->fewest ? "few" : "many", function->name);
    }
    if (function->emits && !parser->may_emit) {
        parser_fail_at(parser, start, "%s may stand only in 'emit'", function->name);
    }
    Expression *expression = new_expression(parser, EXPRESSION_CALL, start, arguments);
    if (expression) {
        expression->function = function;
    }
    return expression;
}

static Expression *parse_primary(Parser *parser)
{
    const char *start = parser->place.data;
    Datum literal;
    if (parser_at_op(parser)) {
        return parse_op(parser, start);
    }
    if (parse_literal(parser, &literal)) {
        return new_literal(parser, start, literal);
    }
    if (parser_accept(parser, "opset")) {
        return new_expression(parser, EXPRESSION_OPSET, start, NULL);
    }
    if (parser_accept(parser, "[")) {
        return parse_list(parser, start);
    }
    if (parser_accept(parser, "(")) {
        Expression *expression = parse_bracketed(parser);
        parser_expect(parser, ")");
        return expression;
    }
    const RuleFunction *function =
        lexeme_is(parser_peek(parser), "(") ? rule_function_find(parser->current) : NULL;
    return function ? parse_call(parser, start, function) : parse_name(parser);
}

static Expression *parse_bound(Parser *parser, const char *close)
{
    if (parser_at(parser, close)) {
        return new_literal(parser, parser->previous_end, datum_none());
    }
    return parse_bracketed(parser);
}

static Expression *parse_indexed(Parser *parser)
{
    const char *start = parser->place.data;
    Expression *expression = parse_primary(parser);
    while (parser_accept(parser, "[")) {
        Expression *first = parse_bound(parser, ":");
        bool is_slice = parser_accept(parser, ":");
        Expression *second = is_slice ? parse_bound(parser, "]") : NULL;
        parser_expect(parser, "]");
        expression = new_expression(parser, is_slice ? EXPRESSION_SLICE : EXPRESSION_INDEX, start,
                                    chain(expression, chain(first, second)));
    }
    return expression;
}

static Expression *parse_unary(Parser *parser)
{
    const char *start = parser->place.data;
    LexemeKind next = parser_at(parser, "-") ? parser_peek(parser).kind : LEXEME_INT;
    if (next == LEXEME_INT || next == LEXEME_REAL) {
        return parse_indexed(parser);
    }
    parser_advance(parser);
    Expression *minus_one = new_literal(parser, start, datum_int(-1));
    return new_operator(parser, OPERATOR_MULTIPLY, start, minus_one, parse_indexed(parser));
}

static const Sign *accept_sign(Parser *parser, int level)
{
    char first = parser->current.start[0];
    if (first == ',' || first == ')' || (parser->within_angles && parser_at(parser, ">"))) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (signs[i].text[0] == first && signs[i].level == level &&
            parser_accept(parser, signs[i].text)) {
            if (signs[i].which == OPERATOR_NOT_IN) {
                parser_expect(parser, "in");
            }
            return &signs[i];
        }
    }
    return NULL;
}

static Expression *parse_level(Parser *parser, int level)
{
    if (level == LEVEL_UNARY) {
        return parse_unary(parser);
    }
    const char *start = parser->place.data;
    Expression *expression = parse_level(parser, level + 1);
    for (int count = 0; !parser->status; count++) {
        const char *position = parser->place.data;
        const Sign *sign = accept_sign(parser, level);
        if (!sign) {
            break;
        }
        if (level == LEVEL_COMPARISON && count > 0) {
            parser_fail_at(parser, position, "comparisons do not chain: join them with 'and'");
        }
        Expression *right = parse_level(parser, level + 1);
        expression = new_operator(parser, sign->which, start, expression, right);
    }
    return expression;
}

static Expression *parse_negation(Parser *parser)
{
    const char *start = parser->place.data;
    bool negated = parser_accept(parser, "not");
    Expression *expression = parse_level(parser, LEVEL_COMPARISON);
    return negated ? new_expression(parser, EXPRESSION_NOT, start, expression) : expression;
}

static Expression *parse_conjunction(Parser *parser)
{
    const char *start = parser->place.data;
    Expression *expression = parse_negation(parser);
    while (parser_accept(parser, "and")) {
        expression = new_expression(parser, EXPRESSION_AND, start,
                                    chain(expression, parse_negation(parser)));
    }
    return expression;
}

static Expression *parse_disjunction(Parser *parser)
{
    const char *start = parser->place.data;
    Expression *expression = parse_conjunction(parser);
    while (parser_accept(parser, "or")) {
        expression = new_expression(parser, EXPRESSION_OR, start,
                                    chain(expression, parse_conjunction(parser)));
    }
    return expression;
}

Expression *parse_expression(Parser *parser)
{
    if (!parser_descend(parser)) {
        return NULL;
    }
    const char *start = parser->place.data;
    Expression *expression = parse_disjunction(parser);
    if (parser_accept(parser, "if")) {
        Expression *condition = parse_disjunction(parser);
        parser_expect(parser, "else");
        Expression *otherwise = parse_expression(parser);
        expression = new_expression(parser, EXPRESSION_CHOICE, start,
                                    chain(condition, chain(expression, otherwise)));
    }
    parser->depth--;
    return parser->status ? NULL : expression;
}
