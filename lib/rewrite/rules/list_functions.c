/* Functions on numbers and lists. */
#include <math.h>
#include <stdlib.h>

#include "base/checked.h"
#include "rewrite/rules/functions.h"

enum {
    UNARY_ABS,
    UNARY_SQRT,
    UNARY_FLOOR,
    UNARY_CEIL
};

static Datum plain_argument(const Call *call, size_t index)
{
    return datum_plain(call->attempt, call->arguments[index]);
}

Datum rule_list_item(Attempt *attempt, Datum list, Datum index)
{
    int64_t place = 0;
    int normalized = 0;
    if (list.kind != DATUM_LIST || !datum_as_int(attempt, index, &place) ||
        !normalize_axis(place, (int)list.count, &normalized)) {
        return datum_unknown();
    }
    return list.items[normalized];
}

static Datum call_len(const Call *call)
{
    Datum list = call->arguments[0];
    if (list.kind == DATUM_TENSOR && value_rank(&list.tensor->value) == 1) {
        return datum_size(value_dim(&list.tensor->value, 0));
    }
    list = plain_argument(call, 0);
    return list.kind == DATUM_LIST ? datum_int((int64_t)list.count) : datum_unknown();
}

static Datum call_range(const Call *call)
{
    int64_t start = 0;
    int64_t end = 0;
    int64_t count = 0;
    if ((call->count > 1 && !datum_as_int(call->attempt, call->arguments[0], &start)) ||
        !datum_as_int(call->attempt, call->arguments[call->count - 1], &end) ||
        !checked_subtract(end, start, &count)) {
        return datum_unknown();
    }
    Datum list;
    Datum *items = datum_new_list(call->attempt, count > 0 ? (size_t)count : 0, &list);
    for (int64_t i = 0; items && i < count; i++) {
        items[i] = datum_int(start + i);
    }
    return list;
}

static Datum call_repeat(const Call *call)
{
    int64_t count = 0;
    if (!datum_as_int(call->attempt, call->arguments[1], &count)) {
        return datum_unknown();
    }
    Datum list;
    Datum *items = datum_new_list(call->attempt, count > 0 ? (size_t)count : 0, &list);
    for (int64_t i = 0; items && i < count; i++) {
        items[i] = call->arguments[0];
    }
    return list;
}

/* Makes `*result` a list as long as `source`, if that is one. */
static Datum *list_like(const Call *call, Datum source, Datum *result)
{
    *result = datum_unknown();
    return source.kind == DATUM_LIST ? datum_new_list(call->attempt, source.count, result) : NULL;
}

static Datum call_reverse(const Call *call)
{
    Datum source = plain_argument(call, 0);
    Datum result;
    Datum *items = list_like(call, source, &result);
    for (size_t i = 0; items && i < source.count; i++) {
        items[i] = source.items[source.count - 1 - i];
    }
    return result;
}

static int compare_ints(const void *left, const void *right)
{
    int64_t a = ((const Datum *)left)->integer;
    int64_t b = ((const Datum *)right)->integer;
    return (a > b) - (a < b);
}

static Datum call_sort(const Call *call)
{
    Datum source = plain_argument(call, 0);
    Datum result;
    Datum *items = list_like(call, source, &result);
    for (size_t i = 0; items && i < source.count; i++) {
        items[i] = source.items[i];
        if (items[i].kind != DATUM_INT) {
            return datum_unknown();
        }
    }
    if (items) {
        qsort(items, source.count, sizeof *items, compare_ints);
    }
    return result;
}

static Datum call_gather(const Call *call)
{
    Datum source = plain_argument(call, 0);
    Datum indices = plain_argument(call, 1);
    Datum result;
    Datum *items = list_like(call, indices, &result);
    for (size_t i = 0; items && i < indices.count; i++) {
        items[i] = rule_list_item(call->attempt, source, indices.items[i]);
    }
    return result;
}

static Datum call_index(const Call *call)
{
    Datum list = plain_argument(call, 0);
    for (size_t i = 0; list.kind == DATUM_LIST && i < list.count; i++) {
        Truth found = datum_equal(call->attempt, list.items[i], call->arguments[1]);
        if (found != TRUTH_NO) {
            return found == TRUTH_YES ? datum_int((int64_t)i) : datum_unknown();
        }
    }
    return datum_unknown();
}

static Datum call_inverse(const Call *call)
{
    Datum perm = plain_argument(call, 0);
    Datum result;
    Datum *items = list_like(call, perm, &result);
    for (size_t i = 0; items && i < perm.count; i++) {
        int64_t place = -1;
        if (!datum_as_int(call->attempt, perm.items[i], &place) || place < 0 ||
            (size_t)place >= perm.count || items[place].kind != DATUM_UNBOUND) {
            return datum_unknown();
        }
        items[place] = datum_int((int64_t)i);
    }
    return result;
}

static Datum one_axis(const Call *call, Datum axis, int64_t rank)
{
    int64_t value = 0;
    if (!datum_as_int(call->attempt, axis, &value)) {
        return datum_unknown();
    }
    if (value >= 0 && rank < 0) {
        return datum_int(value);
    }
    return value >= -rank && value < rank ? datum_int(value < 0 ? value + rank : value)
                                          : datum_unknown();
}

static Datum call_axis(const Call *call)
{
    int64_t rank = -1;
    if (!datum_as_int(call->attempt, call->arguments[1], &rank) || rank < 0) {
        rank = -1;
    }
    Datum axes = plain_argument(call, 0);
    if (axes.kind != DATUM_LIST) {
        return one_axis(call, axes, rank);
    }
    Datum result;
    Datum *items = list_like(call, axes, &result);
    for (size_t i = 0; items && i < axes.count; i++) {
        items[i] = one_axis(call, axes.items[i], rank);
    }
    return result;
}

static Datum call_reduce(const Call *call)
{
    Datum list = {.kind = DATUM_LIST, .items = call->arguments, .count = call->count};
    list = call->count == 1 ? plain_argument(call, 0) : list;
    if (list.kind != DATUM_LIST) {
        return list;
    }
    if (list.count == 0) {
        bool has_unit = call->variant == OPERATOR_ADD || call->variant == OPERATOR_MULTIPLY;
        return has_unit ? datum_int(call->variant == OPERATOR_MULTIPLY) : datum_unknown();
    }
    Datum result = list.items[0];
    for (size_t i = 1; i < list.count && attempt_spend(call->attempt, 1); i++) {
        result = operator_apply(call->attempt, (Operator)call->variant, result, list.items[i]);
    }
    return result;
}

static Datum call_quantify(const Call *call)
{
    Datum list = plain_argument(call, 0);
    if (list.kind != DATUM_LIST) {
        return datum_unknown();
    }
    bool wants_all = call->variant;
    Truth result = truth_of(wants_all);
    for (size_t i = 0; i < list.count && attempt_spend(call->attempt, 1); i++) {
        Truth item = datum_is_true(call->attempt, list.items[i]);
        result = wants_all ? truth_and(result, item) : truth_or(result, item);
    }
    return datum_truth(result);
}

static Datum call_unary(const Call *call)
{
    double value = 0;
    int64_t whole = 0;
    Datum number = datum_single(call->attempt, call->arguments[0]);
    if (!datum_as_real(call->attempt, number, &value)) {
        return datum_unknown();
    }
    if (call->variant == UNARY_SQRT) {
        return value >= 0 ? datum_real(sqrt(value)) : datum_unknown();
    }
    if (call->variant == UNARY_ABS) {
        return value < 0 ? operator_apply(call->attempt, OPERATOR_SUBTRACT, datum_int(0), number)
                         : number;
    }
    if (number.kind == DATUM_REAL) {
        number = datum_real(call->variant == UNARY_FLOOR ? floor(value) : ceil(value));
    }
    return datum_as_int(call->attempt, number, &whole) ? datum_int(whole) : datum_unknown();
}

static Datum call_near(const Call *call)
{
    return datum_truth(datum_near(call->attempt, call->arguments[0], call->arguments[1]));
}

static Datum call_default(const Call *call)
{
    return call->arguments[call->arguments[0].kind == DATUM_NONE];
}

static bool is_known(Attempt *attempt, Datum datum)
{
    for (size_t i = 0; datum.kind == DATUM_LIST && i < datum.count; i++) {
        if (!attempt_spend(attempt, 1) || !is_known(attempt, datum.items[i])) {
            return false;
        }
    }
    return datum.kind != DATUM_UNKNOWN && datum.kind != DATUM_SIZE;
}

static Datum call_known(const Call *call)
{
    return datum_int(is_known(call->attempt, call->arguments[0]));
}

/* docs/reference/rule-functions.md is generated from the comments. */
const RuleFunction rule_list_functions[] = {
    /* abs(v): the absolute value */
    {"abs", call_unary, 1, 1, UNARY_ABS},
    /* all(list): whether every item is true */
    {"all", call_quantify, 1, 1, true},
    /* any(list): whether some item is true */
    {"any", call_quantify, 1, 1, false},
    /* axis(a, rank): an axis or a list of axes, made non-negative */
    {"axis", call_axis, 2, 2},
    /* ceil(v): the number rounded up */
    {"ceil", call_unary, 1, 1, UNARY_CEIL},
    /* default(v, fallback): `v`, or `fallback` when `v` is `none` */
    {"default", call_default, 2, 2},
    /* floor(v): the number rounded down */
    {"floor", call_unary, 1, 1, UNARY_FLOOR},
    /* gather(list, indices): the items at those positions */
    {"gather", call_gather, 2, 2},
    /* index(list, v): the position of an item */
    {"index", call_index, 2, 2},
    /* inverse(perm): the inverse permutation */
    {"inverse", call_inverse, 1, 1},
    /* known(v): whether `v` is known, and holds no dynamic size */
    {"known", call_known, 1, 1},
    /* len(list): the number of items */
    {"len", call_len, 1, 1},
    /* max(...): the greatest of a list, or of several numbers */
    {"max", call_reduce, 1, SIZE_MAX, OPERATOR_MAX},
    /* min(...): the least of a list, or of several numbers */
    {"min", call_reduce, 1, SIZE_MAX, OPERATOR_MIN},
    /* near(a, b): whether two numbers are within 0.01% of each other */
    {"near", call_near, 2, 2},
    /* product(list): the product of the items */
    {"product", call_reduce, 1, 1, OPERATOR_MULTIPLY},
    /* range(first, end): the integers from `first` up to before `end`; `range(end)` starts at 0 */
    {"range", call_range, 1, 2},
    /* repeat(v, n): a list that holds `v` that many times */
    {"repeat", call_repeat, 2, 2},
    /* reverse(list): the list from its end */
    {"reverse", call_reverse, 1, 1},
    /* sort(list): the list in rising order */
    {"sort", call_sort, 1, 1},
    /* sqrt(v): the square root */
    {"sqrt", call_unary, 1, 1, UNARY_SQRT},
    /* sum(list): the sum of the items */
    {"sum", call_reduce, 1, 1, OPERATOR_ADD},
    {NULL},
};

static const RuleFunction *const tables[] = {rule_tensor_functions, rule_list_functions};

const RuleFunction *rule_function_find(Lexeme name)
{
    for (size_t i = 0; i < COUNT_OF(tables) && name.start[0] >= 'a'; i++) {
        for (const RuleFunction *function = tables[i]; function->name; function++) {
            if (lexeme_is(name, function->name)) {
                return function;
            }
        }
    }
    return NULL;
}

void rule_functions_offer(Nearest *nearest)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const RuleFunction *function = tables[i]; function->name; function++) {
            nearest_offer(nearest, function->name);
        }
    }
}
