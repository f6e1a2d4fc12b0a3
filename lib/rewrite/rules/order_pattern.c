/* The order in which the nodes of a pattern are looked for, and the ops that it starts from. */
#include "rewrite/rules/parser.h"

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
            if (node.via_slot >= 0 && (!via_readers || node.kind == PATTERN_ONCE)) {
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

static const char *label(const PatternNode *node)
{
    return node->name_count > 0 ? node->names[0].op : "node";
}

/* The step after `step` that is looked for as the operand's producer, or 0. */
static size_t maker_of(const Rule *rule, size_t step, const Operand *operand)
{
    while (operand->kind == PATTERN_VARIABLE && ++step < rule->node_count) {
        if (has_variable(rule->nodes[step].outputs, operand->slot)) {
            return step;
        }
    }
    return 0;
}

/* An op that must make an input of whatever node matches at that step, or NULL. */
static const char *feeder_of(const Rule *rule, size_t step)
{
    const PatternNode *node = &rule->nodes[step];
    const char *feeder = NULL;
    for (const Operand *input = node->inputs; input; input = input->next) {
        size_t maker = maker_of(rule, step, input);
        const PatternNode *made_by = maker > 0 ? &rule->nodes[maker] : NULL;
        if (node->kind == PATTERN_CHOICE) {
            const char *own = made_by ? feeder_of(rule, maker) : NULL;
            if (!own || (feeder && strcmp(own, feeder) != 0)) {
                return NULL;
            }
            feeder = own;
        } else if (node->kind == PATTERN_ONCE && made_by && made_by->kind == PATTERN_ONCE &&
                   made_by->name_count == 1) {
            feeder = made_by->names[0].op;
        }
    }
    return feeder;
}

/* Adds the ops that the pattern node may stand for. False when that is any op. */
static bool add_ops(const Rule *rule, size_t step, Text *ops)
{
    const PatternNode *node = &rule->nodes[step];
    for (size_t i = 0; i < node->name_count; i++) {
        OpName name = node->names[i];
        text_add_word(ops, name.domain);
        text_add(ops, name.domain[0] ? "." : "");
        text_add(ops, name.op);
    }
    if (node->kind != PATTERN_CHOICE) {
        return node->name_count > 0 && (node->kind == PATTERN_ONCE || node->kind == PATTERN_SOME);
    }
    for (const Operand *choice = node->inputs; choice; choice = choice->next) {
        size_t maker = maker_of(rule, step, choice);
        if (maker == 0 || !add_ops(rule, maker, ops)) {
            return false;
        }
    }
    return true;
}

static void list_root_ops(Parser *parser, Rule *rule, const char *position)
{
    PatternKind kind = rule->nodes[0].kind;
    if (kind != PATTERN_ONCE && kind != PATTERN_CHOICE) {
        parser_fail_at(parser, position,
                       "the last node of a pattern must be there once: it takes no ?, * or +");
        return;
    }
    Text ops = {.context = parser->context};
    rule->rewrite.ops =
        add_ops(rule, 0, &ops) ? parser_copy(parser, text_string(&ops), ops.size) : NULL;
    text_free(&ops);
    rule->rewrite.feeder = feeder_of(rule, 0);
}

void order_pattern(Parser *parser, Rule *rule, const char *position)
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
                           label(&nodes[i]), label(&nodes[0]));
            return;
        }
        for (size_t k = 0; k < i && !nodes[i].via_readers; k++) {
            nodes[i].is_alternative |=
                nodes[k].kind == PATTERN_CHOICE && has_variable(nodes[k].inputs, nodes[i].via_slot);
        }
        bind_all(nodes[i].inputs, bound);
        bind_all(nodes[i].outputs, bound);
    }
    rule->nodes = nodes;
    rule->node_count = count;
    rule->matched_variable_count = parser->variables.count;
    if (nodes) {
        list_root_ops(parser, rule, position);
    }
}
