/* Matching a rule's pattern and conditions, with backtracking over orders and siblings. */
#include "base/words.h"
#include "rewrite/queries.h"
#include "rewrite/rules/matcher.h"
#include "rewrite/state.h"

static bool match_from(Matcher *matcher, size_t step);

static void unbind_to(Matcher *matcher, size_t bound)
{
    while (matcher->bound > bound) {
        matcher->attempt->slots[matcher->trail[--matcher->bound]].kind = DATUM_UNBOUND;
    }
}

static bool is_op(const Node *node, OpName name)
{
    return node->op[0] == name.op[0] && strcmp(node->op, name.op) == 0 &&
           (name.domain[0] == '\0' ? node->standard : strcmp(node->domain, name.domain) == 0);
}

static bool may_swap(const PatternNode *pattern, const Node *node)
{
    if (node->input_count != 2 || pattern_operand_count(pattern->inputs) != 2 ||
        pattern->inputs->kind == PATTERN_VARIADIC ||
        pattern->inputs->next->kind == PATTERN_VARIADIC) {
        return false;
    }
    return node_commutes(node);
}

static bool match_node(Matcher *matcher, size_t step, Node *node)
{
    Attempt *attempt = matcher->attempt;
    const PatternNode *pattern = &attempt->rule->nodes[step];
    if (!attempt_spend(attempt, 1)) {
        return false;
    }
    attempt->nodes[step] = node;
    size_t bound = matcher->bound;
    for (int swap = 0; swap == 0 || (swap == 1 && may_swap(pattern, node)); swap++) {
        matcher->step = step;
        if (matcher_bind_operands(matcher, pattern, node, swap) && match_from(matcher, step + 1)) {
            return true;
        }
        unbind_to(matcher, bound);
    }
    return false;
}

static bool is_candidate(const Attempt *attempt, const Node *node, const PatternNode *pattern)
{
    return node && is_op(node, pattern->name) && node->graph == attempt->nodes[0]->graph &&
           !edit_owns(attempt->edit, &node->object) && !node_has_references(node);
}

static bool is_matched(const Attempt *attempt, const Node *node, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (attempt->nodes[i] == node) {
            return true;
        }
    }
    return false;
}

static bool match_reader(Matcher *matcher, size_t step, const Tensor *tensor)
{
    Attempt *attempt = matcher->attempt;
    const PatternNode *pattern = &attempt->rule->nodes[step];
    for (const Use *use = tensor->first_use; use && attempt_spend(attempt, 1); use = use->next) {
        if (is_candidate(attempt, use->node, pattern) && !node_is_dead(use->node) &&
            !is_matched(attempt, use->node, step) && match_node(matcher, step, use->node)) {
            return true;
        }
    }
    matcher->step = step;
    return matcher_refuse(matcher, "no other %s reads %s", pattern->name.op, tensor->name);
}

/* The first part of `a and b and c` that fails. */
static const Expression *failing_part(Attempt *attempt, const Expression *expression)
{
    while (expression->kind == EXPRESSION_AND) {
        const Expression *left = expression->operands;
        expression =
            datum_is_true(attempt, rule_evaluate(attempt, left)) == TRUTH_YES ? left->next : left;
    }
    return expression;
}

static void explain_condition(Matcher *matcher, const Expression *expression)
{
    Attempt *attempt = matcher->attempt;
    Text *reason = &matcher->reason;
    expression = failing_part(attempt, expression);
    bool is_false = datum_is_true(attempt, rule_evaluate(attempt, expression)) == TRUTH_NO;
    text_format(reason, "the condition %.*s %s", (int)expression->source.size,
                expression->source.data, is_false ? "is false" : "cannot be proved");
    if (expression->kind == EXPRESSION_OPERATOR) {
        text_add(reason, ": the two sides are ");
        datum_print(rule_evaluate(attempt, expression->operands), reason);
        text_add(reason, " and ");
        datum_print(rule_evaluate(attempt, expression->operands->next), reason);
    }
}

static bool conditions_hold(Matcher *matcher)
{
    Attempt *attempt = matcher->attempt;
    for (const Statement *statement = attempt->rule->conditions; statement;
         statement = statement->next) {
        Datum value = rule_evaluate(attempt, statement->expression);
        matcher->step++;
        if (statement->targets && statement->targets->kind != PATTERN_ANY) {
            attempt->slots[statement->targets->slot] = value;
        } else if (!statement->targets && datum_is_true(attempt, value) != TRUTH_YES) {
            if (matcher_wants_reason(matcher)) {
                explain_condition(matcher, statement->expression);
            }
            return false;
        }
    }
    matcher->step++;
    return !attempt->rule->condition || attempt->rule->condition(attempt) ||
           matcher_refuse(matcher, "the condition's callback said no");
}

static bool match_from(Matcher *matcher, size_t step)
{
    Attempt *attempt = matcher->attempt;
    matcher->step = step;
    if (step == attempt->rule->node_count) {
        return conditions_hold(matcher);
    }
    const PatternNode *pattern = &attempt->rule->nodes[step];
    Datum via = attempt->slots[pattern->via_slot];
    if (via.kind != DATUM_TENSOR) {
        return matcher_refuse(matcher, "there is no tensor where the pattern has %s",
                              pattern->name.op);
    }
    if (pattern->via_readers) {
        return match_reader(matcher, step, via.tensor);
    }
    Node *producer = via.tensor->producer;
    if (is_candidate(attempt, producer, pattern)) {
        return match_node(matcher, step, producer);
    }
    if (!matcher->explains) {
        return false;
    }
    if (producer && is_op(producer, pattern->name)) {
        return matcher_refuse(matcher,
                              "%s is made in another graph, or with a function's attributes",
                              via.tensor->name);
    }
    return matcher_refuse(matcher, "%s is made by %s, not by %s", via.tensor->name,
                          producer ? producer->op : "no node", pattern->name.op);
}

bool rule_match(Attempt *attempt, Edit *edit, const Rule *rule, Node *node, Bindings *bindings)
{
    *attempt = (Attempt){edit, rule, bindings->slots, bindings->nodes, 0};
    for (size_t i = 0; i < rule->variable_count; i++) {
        bindings->slots[i].kind = DATUM_UNBOUND;
    }
    Matcher matcher; /* Not zeroed as a whole: this runs for each rule at each node. */
    matcher.attempt = attempt;
    matcher.bound = 0;
    matcher.step = 0;
    matcher.explains = edit->explains;
    matcher.progress = 0;
    text_init(&matcher.reason, edit->context);
    bool matched = is_op(node, rule->nodes[0].name) && match_node(&matcher, 0, node);
    if (!matched) {
        edit_refuse(edit, "%s", text_string(&matcher.reason));
    }
    text_free(&matcher.reason);
    return matched && !edit_failed(edit);
}

bool rule_test(Attempt *attempt, Rewriter *rewriter, const Rule *rule, Node *node,
               Bindings *bindings)
{
    Edit *edit = &rewriter->edit;
    edit_start(edit, node);
    edit->explains = false;
    return !node_has_references(node) && rule_match(attempt, edit, rule, node, bindings);
}

int rule_find_variable(const Rule *rule, Bytes name)
{
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (rule->variables[i].name && word_is(name, rule->variables[i].name)) {
            return (int)i;
        }
    }
    return -1;
}
