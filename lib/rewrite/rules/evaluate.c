/* Working out an expression. */
#include "rewrite/rules/functions.h"
#include "rewrite/rules/rule.h"

Datum rule_evaluate_items(Attempt *attempt, const Expression *first)
{
    size_t count = 0;
    for (const Expression *expression = first; expression; expression = expression->next) {
        count++;
    }
    Datum list;
    Datum *values = datum_new_list(attempt, count, &list);
    size_t total = 0;
    bool splices = false;
    const Expression *expression = first;
    for (size_t i = 0; values && i < count; i++, expression = expression->next) {
        bool is_splice = expression->kind == EXPRESSION_SPLICE;
        values[i] = rule_evaluate(attempt, expression);
        if (is_splice && values[i].kind != DATUM_LIST) {
            return datum_unknown();
        }
        total += is_splice ? values[i].count : 1;
        splices |= is_splice;
    }
    Datum *items = splices ? datum_new_list(attempt, total, &list) : NULL;
    expression = first;
    for (size_t i = 0; items && i < count; i++, expression = expression->next) {
        size_t length = expression->kind == EXPRESSION_SPLICE ? values[i].count : 1;
        memcpy(items, expression->kind == EXPRESSION_SPLICE ? values[i].items : &values[i],
               length * sizeof *items);
        items += length;
    }
    return list;
}

static Datum evaluate_plain(Attempt *attempt, const Expression *expression)
{
    return datum_plain(attempt, rule_evaluate(attempt, expression));
}

static Truth evaluate_truth(Attempt *attempt, const Expression *expression)
{
    return datum_is_true(attempt, rule_evaluate(attempt, expression));
}

static Datum evaluate_each(Attempt *attempt, const Expression *expression)
{
    const Expression *item = expression->operands;
    const Expression *condition = item->next->next;
    Datum source = evaluate_plain(attempt, item->next);
    Datum list = datum_unknown();
    Datum *items = source.kind == DATUM_LIST ? datum_new_list(attempt, source.count, &list) : NULL;
    list.count = 0;
    for (size_t i = 0; items && i < source.count; i++) {
        attempt->slots[expression->slot] = source.items[i];
        Truth wanted = condition ? evaluate_truth(attempt, condition) : TRUTH_YES;
        if (wanted == TRUTH_UNKNOWN) {
            return datum_unknown();
        }
        if (wanted == TRUTH_YES) {
            items[list.count++] = rule_evaluate(attempt, item);
        }
    }
    return list;
}

static Datum evaluate_index(Attempt *attempt, const Expression *expression)
{
    Datum list = evaluate_plain(attempt, expression->operands);
    return rule_list_item(attempt, list, rule_evaluate(attempt, expression->operands->next));
}

/* Leaves `*bound` as it is for `none`. */
static bool evaluate_bound(Attempt *attempt, const Expression *expression, int64_t count,
                           int64_t *bound)
{
    Datum datum = rule_evaluate(attempt, expression);
    if (datum.kind != DATUM_NONE && !datum_as_int(attempt, datum, bound)) {
        return false;
    }
    if (*bound < 0) {
        *bound = *bound < -count ? 0 : *bound + count;
    }
    *bound = *bound > count ? count : *bound;
    return true;
}

static Datum evaluate_slice(Attempt *attempt, const Expression *expression)
{
    Datum list = evaluate_plain(attempt, expression->operands);
    int64_t start = 0;
    int64_t count = (int64_t)list.count;
    int64_t end = count;
    if (list.kind != DATUM_LIST ||
        !evaluate_bound(attempt, expression->operands->next, count, &start) ||
        !evaluate_bound(attempt, expression->operands->next->next, count, &end)) {
        return datum_unknown();
    }
    list.items += start;
    list.count = end > start ? (size_t)(end - start) : 0;
    return list;
}

static Datum evaluate_logic(Attempt *attempt, const Expression *expression)
{
    Truth first = evaluate_truth(attempt, expression->operands);
    const Expression *second = expression->operands->next;
    switch (expression->kind) {
    case EXPRESSION_NOT:
        return datum_truth(truth_not(first));
    case EXPRESSION_AND:
        return datum_truth(first == TRUTH_NO ? first
                                             : truth_and(first, evaluate_truth(attempt, second)));
    case EXPRESSION_OR:
        return datum_truth(first == TRUTH_YES ? first
                                              : truth_or(first, evaluate_truth(attempt, second)));
    default:
        if (first == TRUTH_UNKNOWN) {
            return datum_unknown();
        }
        return rule_evaluate(attempt, first == TRUTH_YES ? second : second->next);
    }
}

static Datum evaluate_call(Attempt *attempt, const Expression *expression)
{
    const RuleFunction *function = expression->function;
    Datum arguments = rule_evaluate_items(attempt, expression->operands);
    if (arguments.kind != DATUM_LIST || arguments.count < function->fewest ||
        arguments.count > function->most) {
        return datum_unknown();
    }
    Call call = {attempt, arguments.items, arguments.count, function->variant};
    return function->run(&call);
}

static Datum evaluate_operator(Attempt *attempt, const Expression *expression)
{
    Datum left = rule_evaluate(attempt, expression->operands);
    return operator_apply(attempt, expression->which, left,
                          rule_evaluate(attempt, expression->operands->next));
}

Datum rule_evaluate(Attempt *attempt, const Expression *expression)
{
    if (!attempt_spend(attempt, 1)) {
        return datum_unknown();
    }
    switch (expression->kind) {
    case EXPRESSION_LITERAL:
        return expression->literal;
    case EXPRESSION_VARIABLE:
        return attempt->slots[expression->slot];
    case EXPRESSION_OPSET:
        return datum_int(edit_goal_opset(attempt->edit));
    case EXPRESSION_LIST:
        return rule_evaluate_items(attempt, expression->operands);
    case EXPRESSION_SPLICE:
        return evaluate_plain(attempt, expression->operands);
    case EXPRESSION_EACH:
        return evaluate_each(attempt, expression);
    case EXPRESSION_INDEX:
        return evaluate_index(attempt, expression);
    case EXPRESSION_SLICE:
        return evaluate_slice(attempt, expression);
    case EXPRESSION_OPERATOR:
        return evaluate_operator(attempt, expression);
    case EXPRESSION_CALL:
        return evaluate_call(attempt, expression);
    case EXPRESSION_OP:
        return datum_tensor(
            edit_result(attempt->edit, rule_emit_op(attempt, expression, 1, NULL), 0));
    default:
        return evaluate_logic(attempt, expression);
    }
}
