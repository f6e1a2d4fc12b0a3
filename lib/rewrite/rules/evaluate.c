/* Working out a phrase. */
#include "rewrite/rules/functions.h"
#include "rewrite/rules/rule.h"

Datum rule_evaluate_items(Attempt *attempt, const Phrase *first)
{
    size_t count = 0;
    for (const Phrase *phrase = first; phrase; phrase = phrase->next) {
        count++;
    }
    Datum list;
    Datum *values = datum_new_list(attempt, count, &list);
    size_t total = 0;
    bool splices = false;
    const Phrase *phrase = first;
    for (size_t i = 0; values && i < count; i++, phrase = phrase->next) {
        bool is_splice = phrase->kind == PHRASE_SPLICE;
        values[i] = rule_evaluate(attempt, phrase);
        if (is_splice && values[i].kind != DATUM_LIST) {
            return datum_unknown();
        }
        total += is_splice ? values[i].count : 1;
        splices |= is_splice;
    }
    Datum *items = splices ? datum_new_list(attempt, total, &list) : NULL;
    phrase = first;
    for (size_t i = 0; items && i < count; i++, phrase = phrase->next) {
        size_t length = phrase->kind == PHRASE_SPLICE ? values[i].count : 1;
        memcpy(items, phrase->kind == PHRASE_SPLICE ? values[i].items : &values[i],
               length * sizeof *items);
        items += length;
    }
    return list;
}

static Datum evaluate_plain(Attempt *attempt, const Phrase *phrase)
{
    return datum_plain(attempt, rule_evaluate(attempt, phrase));
}

static Truth evaluate_truth(Attempt *attempt, const Phrase *phrase)
{
    return datum_is_true(attempt, rule_evaluate(attempt, phrase));
}

static Datum evaluate_each(Attempt *attempt, const Phrase *phrase)
{
    const Phrase *item = phrase->operands;
    const Phrase *condition = item->next->next;
    Datum source = evaluate_plain(attempt, item->next);
    Datum list = datum_unknown();
    Datum *items = source.kind == DATUM_LIST ? datum_new_list(attempt, source.count, &list) : NULL;
    list.count = 0;
    for (size_t i = 0; items && i < source.count; i++) {
        attempt->slots[phrase->slot] = source.items[i];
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

static Datum evaluate_index(Attempt *attempt, const Phrase *phrase)
{
    Datum list = evaluate_plain(attempt, phrase->operands);
    return rule_list_item(attempt, list, rule_evaluate(attempt, phrase->operands->next));
}

/* Leaves `*bound` as it is for `none`. */
static bool evaluate_bound(Attempt *attempt, const Phrase *phrase, int64_t count, int64_t *bound)
{
    Datum datum = rule_evaluate(attempt, phrase);
    if (datum.kind != DATUM_NONE && !datum_as_int(attempt, datum, bound)) {
        return false;
    }
    if (*bound < 0) {
        *bound = *bound < -count ? 0 : *bound + count;
    }
    *bound = *bound > count ? count : *bound;
    return true;
}

static Datum evaluate_slice(Attempt *attempt, const Phrase *phrase)
{
    Datum list = evaluate_plain(attempt, phrase->operands);
    int64_t start = 0;
    int64_t count = (int64_t)list.count;
    int64_t end = count;
    if (list.kind != DATUM_LIST ||
        !evaluate_bound(attempt, phrase->operands->next, count, &start) ||
        !evaluate_bound(attempt, phrase->operands->next->next, count, &end)) {
        return datum_unknown();
    }
    list.items += start;
    list.count = end > start ? (size_t)(end - start) : 0;
    return list;
}

static Datum evaluate_logic(Attempt *attempt, const Phrase *phrase)
{
    Truth first = evaluate_truth(attempt, phrase->operands);
    const Phrase *second = phrase->operands->next;
    switch (phrase->kind) {
    case PHRASE_NOT:
        return datum_truth(truth_not(first));
    case PHRASE_AND:
        return datum_truth(first == TRUTH_NO ? first
                                             : truth_and(first, evaluate_truth(attempt, second)));
    case PHRASE_OR:
        return datum_truth(first == TRUTH_YES ? first
                                              : truth_or(first, evaluate_truth(attempt, second)));
    default:
        if (first == TRUTH_UNKNOWN) {
            return datum_unknown();
        }
        return rule_evaluate(attempt, first == TRUTH_YES ? second : second->next);
    }
}

static Datum evaluate_call(Attempt *attempt, const Phrase *phrase)
{
    const RuleFunction *function = phrase->function;
    Datum arguments = rule_evaluate_items(attempt, phrase->operands);
    if (arguments.kind != DATUM_LIST || arguments.count < function->fewest ||
        arguments.count > function->most) {
        return datum_unknown();
    }
    Call call = {attempt, arguments.items, arguments.count, function->variant};
    return function->run(&call);
}

static Datum evaluate_operator(Attempt *attempt, const Phrase *phrase)
{
    Datum left = rule_evaluate(attempt, phrase->operands);
    return operator_apply(attempt, phrase->which, left,
                          rule_evaluate(attempt, phrase->operands->next));
}

Datum rule_evaluate(Attempt *attempt, const Phrase *phrase)
{
    if (!attempt_spend(attempt, 1)) {
        return datum_unknown();
    }
    switch (phrase->kind) {
    case PHRASE_LITERAL:
        return phrase->literal;
    case PHRASE_VARIABLE:
        return attempt->slots[phrase->slot];
    case PHRASE_OPSET:
        return datum_int(edit_goal_opset(attempt->edit));
    case PHRASE_LIST:
        return rule_evaluate_items(attempt, phrase->operands);
    case PHRASE_SPLICE:
        return evaluate_plain(attempt, phrase->operands);
    case PHRASE_EACH:
        return evaluate_each(attempt, phrase);
    case PHRASE_INDEX:
        return evaluate_index(attempt, phrase);
    case PHRASE_SLICE:
        return evaluate_slice(attempt, phrase);
    case PHRASE_OPERATOR:
        return evaluate_operator(attempt, phrase);
    case PHRASE_CALL:
        return evaluate_call(attempt, phrase);
    case PHRASE_OP:
        return datum_tensor(edit_result(attempt->edit, rule_emit_op(attempt, phrase, 1, NULL), 0));
    default:
        return evaluate_logic(attempt, phrase);
    }
}
