/* The `where` and `let` clauses of a rule whose pattern has matched. */
#include "rewrite/rules/matcher.h"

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

bool matcher_conditions_hold(Matcher *matcher)
{
    Attempt *attempt = matcher->attempt;
    for (const Statement *statement = attempt->rule->conditions; statement;
         statement = statement->next) {
        Datum value = rule_evaluate(attempt, statement->expression);
        matcher->depth++;
        if (statement->targets && statement->targets->kind != PATTERN_ANY) {
            attempt->slots[statement->targets->slot] = value;
        } else if (!statement->targets && datum_is_true(attempt, value) != TRUTH_YES) {
            if (matcher_wants_reason(matcher)) {
                explain_condition(matcher, statement->expression);
            }
            return false;
        }
    }
    matcher->depth++;
    return !attempt->rule->condition || attempt->rule->condition(attempt) ||
           matcher_refuse(matcher, "the condition's callback said no");
}
