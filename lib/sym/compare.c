/* What can be proved about the order of two expressions. */
#include "sym/internal.h"

/* Exporters write "to the end" as a number near INT64_MAX, which no real size comes close to. */
static int beyond_all_sizes(const Expr *expr)
{
    const int64_t far = INT64_C(1) << 62;
    if (expr->constant > -far && expr->constant < far) {
        return 0;
    }
    for (size_t i = 0; i < expr->term_count; i++) {
        int64_t coefficient = expr->terms[i].coefficient;
        if (expr->terms[i].expr->has_huge_number || coefficient > INT32_MAX ||
            coefficient < INT32_MIN) {
            return 0;
        }
    }
    return expr->constant > 0 ? 1 : -1;
}

/* True when `a + gap <= b` for sure. The gap is 0 or 1. */
static bool is_below(Sym *sym, const Expr *a, const Expr *b, int gap)
{
    if (a == b) {
        return gap == 0;
    }
    if (a->kind == EXPR_INT && b->kind == EXPR_INT) {
        return a->constant < b->constant;
    }
    if ((beyond_all_sizes(b) > 0 && !a->has_huge_number) ||
        (beyond_all_sizes(a) < 0 && !b->has_huge_number)) {
        return true;
    }
    int64_t most = expr_upper_bound(a);
    int64_t least = expr_lower_bound(b);
    if (most != INT64_MAX && least != INT64_MIN && most + gap <= least) {
        return true;
    }
    if (a->kind == EXPR_INT || b->kind == EXPR_INT) {
        return false;
    }
    return expr_lower_bound(ring_add(sym, b, -1, a)) >= gap;
}

static Truth order(Sym *sym, const Expr *a, const Expr *b, int gap)
{
    if (!a || !b) {
        return TRUTH_UNKNOWN;
    }
    if (is_below(sym, a, b, gap)) {
        return TRUTH_YES;
    }
    return is_below(sym, b, a, 1 - gap) ? TRUTH_NO : TRUTH_UNKNOWN;
}

Truth sym_less(Sym *sym, const Expr *a, const Expr *b)
{
    return order(sym, a, b, 1);
}

Truth sym_less_equal(Sym *sym, const Expr *a, const Expr *b)
{
    return order(sym, a, b, 0);
}

/* As `2*x - 1`, which is odd. */
static bool skips_zero(const Expr *expr)
{
    int64_t step = expr ? coefficients_divisor(expr, 0) : 0;
    return step > 1 && expr->constant % step != 0;
}

Truth sym_equal(Sym *sym, const Expr *a, const Expr *b)
{
    if (!a || !b) {
        return TRUTH_UNKNOWN;
    }
    if (a == b) {
        return TRUTH_YES;
    }
    if (is_below(sym, a, b, 1) || is_below(sym, b, a, 1) || skips_zero(ring_add(sym, a, -1, b))) {
        return TRUTH_NO;
    }
    return is_below(sym, a, b, 0) && is_below(sym, b, a, 0) ? TRUTH_YES : TRUTH_UNKNOWN;
}
