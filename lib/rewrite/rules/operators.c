#include "rewrite/rules/operators.h"

#include <math.h>

Truth truth_of(bool holds)
{
    return holds ? TRUTH_YES : TRUTH_NO;
}

Truth truth_not(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? truth : truth_of(truth == TRUTH_NO);
}

Truth truth_and(Truth a, Truth b)
{
    if (a == TRUTH_NO || b == TRUTH_NO) {
        return TRUTH_NO;
    }
    return a == TRUTH_YES ? b : TRUTH_UNKNOWN;
}

Truth truth_or(Truth a, Truth b)
{
    return truth_not(truth_and(truth_not(a), truth_not(b)));
}

static Sym *sym_of(const Attempt *attempt)
{
    return analysis_sym(edit_model(attempt->edit));
}

static bool is_number(Datum datum)
{
    return datum.kind == DATUM_INT || datum.kind == DATUM_REAL;
}

static double real_of(Datum number)
{
    return number.kind == DATUM_INT ? (double)number.integer : number.real;
}

Truth datum_is_true(Attempt *attempt, Datum datum)
{
    if (datum.kind == DATUM_NONE || datum.kind == DATUM_INT) {
        return truth_of(datum.kind == DATUM_INT && datum.integer != 0);
    }
    double value = 0;
    return datum_as_real(attempt, datum, &value) ? truth_of(value != 0) : TRUTH_UNKNOWN;
}

/* A literal such as 0.1, as the type of what it is compared with would store it. */
static double as_stored(Datum number, Datum other)
{
    double value = real_of(number);
    if (number.kind == DATUM_INT || number.precision || !other.precision) {
        return value;
    }
    double element = 0;
    element_set_real(other.precision, &element, 0, value);
    View view = {other.precision, dtype_size(other.precision), 0, NULL, 1, &element};
    double stored = view_real(&view, 0);
    return stored == 0 || isinf(stored) ? value : stored;
}

static Truth lists_equal(Attempt *attempt, Datum a, Datum b)
{
    Truth equal = truth_of(a.count == b.count);
    for (size_t i = 0; i < a.count && equal != TRUTH_NO; i++) {
        equal = truth_and(equal, datum_equal(attempt, a.items[i], b.items[i]));
    }
    return equal;
}

static Truth plain_equal(Attempt *attempt, Datum a, Datum b)
{
    if (a.kind == DATUM_UNKNOWN || b.kind == DATUM_UNKNOWN) {
        return TRUTH_UNKNOWN;
    }
    if (a.kind == DATUM_INT && b.kind == DATUM_INT) {
        return truth_of(a.integer == b.integer);
    }
    if (is_number(a) && is_number(b)) {
        return truth_of(as_stored(a, b) == as_stored(b, a));
    }
    if (a.kind == DATUM_SIZE || b.kind == DATUM_SIZE) {
        return sym_equal(sym_of(attempt), datum_expr(attempt, a), datum_expr(attempt, b));
    }
    if (a.kind != b.kind) {
        return TRUTH_NO;
    }
    if (a.kind == DATUM_STRING) {
        return truth_of(a.count == b.count && memcmp(a.string, b.string, a.count) == 0);
    }
    return a.kind == DATUM_LIST ? lists_equal(attempt, a, b) : TRUTH_UNKNOWN;
}

Truth datum_equal(Attempt *attempt, Datum a, Datum b)
{
    if (a.kind == DATUM_UNKNOWN || b.kind == DATUM_UNKNOWN || !attempt_spend(attempt, 1)) {
        return TRUTH_UNKNOWN;
    }
    if (a.kind == DATUM_INT && b.kind == DATUM_INT) {
        return truth_of(a.integer == b.integer);
    }
    if (a.kind == DATUM_NONE || b.kind == DATUM_NONE) {
        return truth_of(a.kind == b.kind);
    }
    if (a.kind == DATUM_TENSOR && b.kind == DATUM_TENSOR && a.tensor == b.tensor) {
        return TRUTH_YES;
    }
    if (datum_data(a) && datum_data(b)) {
        Context *context = &edit_model(attempt->edit)->context;
        return truth_of(data_equal(context, datum_data(a), datum_data(b)));
    }
    if (a.kind == DATUM_TENSOR && b.kind == DATUM_TENSOR) {
        return TRUTH_NO;
    }
    return plain_equal(attempt, datum_plain(attempt, a), datum_plain(attempt, b));
}

static double tolerance_of(DType precision)
{
    if (precision == ONNXSURG_BFLOAT16) {
        return 0x1p-8;
    }
    return precision == ONNXSURG_FLOAT16 ? 0x1p-10 : 1e-4;
}

Truth datum_near(Attempt *attempt, Datum a, Datum b)
{
    a = datum_single(attempt, a);
    b = datum_single(attempt, b);
    if (!is_number(a) || !is_number(b)) {
        return TRUTH_UNKNOWN;
    }
    double tolerance = fmax(tolerance_of(a.precision), tolerance_of(b.precision));
    double x = real_of(a);
    double y = real_of(b);
    return truth_of(x == y || fabs(x - y) <= tolerance * fmin(fabs(x), fabs(y)));
}

static Truth is_less(Attempt *attempt, Datum a, Datum b, bool or_equal)
{
    if (a.kind == DATUM_INT && b.kind == DATUM_INT) {
        return truth_of(or_equal ? a.integer <= b.integer : a.integer < b.integer);
    }
    if (is_number(a) && is_number(b)) {
        double x = as_stored(a, b);
        double y = as_stored(b, a);
        return truth_of(or_equal ? x <= y : x < y);
    }
    const Expr *x = datum_expr(attempt, a);
    const Expr *y = datum_expr(attempt, b);
    return or_equal ? sym_less_equal(sym_of(attempt), x, y) : sym_less(sym_of(attempt), x, y);
}

static Truth is_within(Attempt *attempt, Datum item, Datum list)
{
    list = datum_plain(attempt, list);
    if (list.kind != DATUM_LIST) {
        return TRUTH_UNKNOWN;
    }
    Truth found = TRUTH_NO;
    for (size_t i = 0; i < list.count && found != TRUTH_YES; i++) {
        found = truth_or(found, datum_equal(attempt, item, list.items[i]));
    }
    return found;
}

static Truth compare(Attempt *attempt, Operator which, Datum a, Datum b)
{
    switch (which) {
    case OPERATOR_EQUAL:
        return datum_equal(attempt, a, b);
    case OPERATOR_NOT_EQUAL:
        return truth_not(datum_equal(attempt, a, b));
    case OPERATOR_IN:
        return is_within(attempt, a, b);
    case OPERATOR_NOT_IN:
        return truth_not(is_within(attempt, a, b));
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
        return is_less(attempt, datum_single(attempt, a), datum_single(attempt, b),
                       which == OPERATOR_LESS_EQUAL);
    default:
        return is_less(attempt, datum_single(attempt, b), datum_single(attempt, a),
                       which == OPERATOR_GREATER_EQUAL);
    }
}

static Datum on_reals(Operator which, double a, double b)
{
    switch (which) {
    case OPERATOR_ADD:
        return datum_real(a + b);
    case OPERATOR_SUBTRACT:
        return datum_real(a - b);
    case OPERATOR_MULTIPLY:
        return datum_real(a * b);
    case OPERATOR_MIN:
    case OPERATOR_MAX:
        if (isnan(a) || isnan(b)) {
            return datum_unknown();
        }
        return datum_real(which == OPERATOR_MIN ? fmin(a, b) : fmax(a, b));
    default:
        break;
    }
    if (b == 0) {
        return datum_unknown();
    }
    if (which == OPERATOR_DIVIDE) {
        return datum_real(a / b);
    }
    return datum_real(which == OPERATOR_MODULO ? a - floor(a / b) * b : floor(a / b));
}

static const Expr *on_sizes(Sym *sym, Operator which, const Expr *a, const Expr *b)
{
    switch (which) {
    case OPERATOR_ADD:
        return sym_add(sym, a, b);
    case OPERATOR_SUBTRACT:
        return sym_sub(sym, a, b);
    case OPERATOR_MULTIPLY:
        return sym_mul(sym, a, b);
    case OPERATOR_FLOOR_DIVIDE:
        return expr_is(b, 0) ? NULL : sym_floor_div(sym, a, b);
    case OPERATOR_MODULO:
        return expr_is(b, 0) ? NULL : sym_mod(sym, a, b);
    case OPERATOR_MIN:
        return sym_min(sym, a, b);
    case OPERATOR_MAX:
        return sym_max(sym, a, b);
    default:
        return NULL;
    }
}

static Datum on_lists(Attempt *attempt, Operator which, Datum a, Datum b)
{
    if (a.kind == DATUM_LIST && b.kind == DATUM_LIST && a.count != b.count) {
        return datum_unknown();
    }
    Datum list;
    Datum *items = datum_new_list(attempt, a.kind == DATUM_LIST ? a.count : b.count, &list);
    for (size_t i = 0; items && i < list.count; i++) {
        items[i] = operator_apply(attempt, which, a.kind == DATUM_LIST ? a.items[i] : a,
                                  b.kind == DATUM_LIST ? b.items[i] : b);
    }
    return list;
}

Datum operator_apply(Attempt *attempt, Operator which, Datum a, Datum b)
{
    if (which >= OPERATOR_EQUAL) {
        return datum_truth(compare(attempt, which, a, b));
    }
    a = datum_plain(attempt, a);
    b = datum_plain(attempt, b);
    if (a.kind == DATUM_LIST || b.kind == DATUM_LIST) {
        return on_lists(attempt, which, a, b);
    }
    if (is_number(a) && is_number(b) &&
        (a.kind == DATUM_REAL || b.kind == DATUM_REAL || which == OPERATOR_DIVIDE)) {
        return on_reals(which, real_of(a), real_of(b));
    }
    return datum_size(
        on_sizes(sym_of(attempt), which, datum_expr(attempt, a), datum_expr(attempt, b)));
}
