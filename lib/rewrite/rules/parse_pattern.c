/* The `match` clause, and the order in which its nodes are looked for. */
#include "rewrite/rules/parser.h"

static void parse_node(Parser *parser, Operand *outputs);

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

static void parse_input(Parser *parser, Operand *input)
{
    Lexeme word = parser->current;
    if (word.kind == LEXEME_WORD && !parser_at_name(parser) && !parser_at_op(parser) &&
        dtype_from_name(word.start, word.size)) {
        parser_fail_at(parser, parser->place.data, "%.*s is a type, so it cannot name a tensor",
                       (int)word.size, word.start);
        return;
    }
    if (!parser_at_op(parser)) {
        parse_value(parser, input, "a name, a constant or an op");
        return;
    }
    Operand *output = parser_new(parser, 1, sizeof *output);
    if (output) {
        *output = (Operand){.kind = PATTERN_VARIABLE, .slot = parser_add_variable(parser, false)};
        *input = *output;
        parse_node(parser, output);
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
            (*link)->attribute = parse_attribute_name(parser, node->name);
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

static void parse_node(Parser *parser, Operand *outputs)
{
    if (!parser_at_op(parser)) {
        parser_expected(parser, "an op, such as Relu(x)");
    }
    mark_outputs(parser, outputs, parser->place.data);
    if (parser->status || !parser_descend(parser)) {
        return;
    }
    PatternNode node = {.name = parse_op_name(parser), .outputs = outputs, .rest_slot = -1};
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
    parser->depth--;
    PatternNode *stored = parser_push(parser, &parser->nodes, sizeof *stored);
    if (stored) {
        *stored = node;
    }
}

static int first_bound(const Operand *operands, const bool *bound)
{
    for (; operands; operands = operands->next) {
        if (operands->kind == PATTERN_VARIABLE && bound[operands->slot]) {
            return operands->slot;
        }
    }
    return -1;
}

static void bind_all(const Operand *operands, bool *bound)
{
    for (; operands; operands = operands->next) {
        if (operands->kind == PATTERN_VARIABLE || operands->kind == PATTERN_OPTIONAL) {
            bound[operands->slot] = true;
        }
    }
}

/* Moves a node that can be reached from those before `next` there. Producers cost less to find. */
static bool schedule(PatternNode *nodes, size_t count, size_t next, const bool *bound)
{
    for (int via_readers = 0; via_readers <= 1; via_readers++) {
        for (size_t i = next; i < count; i++) {
            PatternNode node = nodes[i];
            node.via_readers = via_readers;
            node.via_slot = first_bound(via_readers ? node.inputs : node.outputs, bound);
            if (node.via_slot >= 0) {
                nodes[i] = nodes[next];
                nodes[next] = node;
                return true;
            }
        }
    }
    return false;
}

static bool has_variable(const Operand *operands, int slot)
{
    while (operands && !(operands->kind == PATTERN_VARIABLE && operands->slot == slot)) {
        operands = operands->next;
    }
    return operands != NULL;
}

static void order_nodes(Parser *parser, Rule *rule, const char *position)
{
    size_t count = parser->nodes.count;
    const PatternNode *written = parser->nodes.items;
    PatternNode *nodes = parser_new(parser, count, sizeof *nodes);
    bool bound[LIMIT_RULE_NAMES] = {0};
    for (size_t i = 0; nodes && i < count; i++) {
        nodes[i] = written[count - 1 - i];
    }
    for (size_t i = 0; nodes && i < count; i++) {
        if (i > 0 && !schedule(nodes, count, i, bound)) {
            parser_fail_at(parser, position, "this pattern's %s shares no tensor with its %s",
                           nodes[i].name.op, nodes[0].name.op);
            return;
        }
        nodes[i].feeds_root =
            i > 0 && !nodes[i].via_readers && has_variable(nodes[0].inputs, nodes[i].via_slot);
        bind_all(nodes[i].inputs, bound);
        bind_all(nodes[i].outputs, bound);
    }
    rule->nodes = nodes;
    rule->node_count = count;
}

void parse_pattern(Parser *parser, Rule *rule)
{
    const char *position = parser->place.data;
    parser->nodes.count = 0;
    do {
        parse_node(parser, parse_outputs(parser));
        if (parser->nodes.count > LIMIT_RULE_NAMES) {
            parser_fail_at(parser, position, "a pattern may have at most %d nodes",
                           LIMIT_RULE_NAMES);
        }
        parser_accept(parser, "match");
    } while (parser_at_assignment(parser));
    if (!parser->status) {
        order_nodes(parser, rule, position);
    }
}
