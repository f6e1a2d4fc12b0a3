/*
 * Division. In canonical form, `n//d` with a number d has: d > 1; coefficients smaller than d, the
 * first one positive, with no factor in common with d; a constant in [0, d); and no lone inner
 * division that could merge with it.
 */
#include "sym/internal.h"

static int64_t common_divisor(int64_t a, int64_t b)
{
    if (a == INT64_MIN || b == INT64_MIN) {
        return 1;
    }
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

int64_t coefficients_divisor(const Expr *expr, int64_t divisor)
{
    for (size_t i = 0; i < expr->term_count; i++) {
        divisor = common_divisor(divisor, expr->terms[i].coefficient);
    }
    return divisor;
}

/* Rounds each coefficient toward zero and the constant down. The divisor is positive. */
static const Expr *divide_coefficients(Sym *sym, const Expr *expr, int64_t divisor)
{
    Polynomial sum;
    polynomial_start(&sum, floor_divide(expr->constant, divisor));
    for (size_t i = 0; i < expr->term_count; i++) {
        polynomial_add_term(&sum, expr->terms[i].coefficient / divisor, expr->terms[i].expr);
    }
    return polynomial_finish(sym, &sum);
}

static const Expr *intern_division(Sym *sym, const Expr *dividend, const Expr *divisor)
{
    const Expr *operands[] = {dividend, divisor};
    return collapse_if_fixed(sym, intern_compound(sym, EXPR_FLOOR_DIV, operands, 2));
}

/* The term that is plus or minus a division by a number, when there is exactly one. */
static const Term *lone_inner_division(const Expr *expr)
{
    const Term *found = NULL;
    for (size_t i = 0; i < expr->term_count; i++) {
        const Term *term = &expr->terms[i];
        if (term->expr->kind == EXPR_FLOOR_DIV && term->expr->operands[1]->kind == EXPR_INT &&
            (term->coefficient == 1 || term->coefficient == -1)) {
            if (found) {
                return NULL;
            }
            found = term;
        }
    }
    return found;
}

static const Expr *divide_by_number(Sym *sym, const Expr *dividend, int64_t divisor);

/* (r + n//e)//d is (e*r + n)//(e*d), and -(n//e) is (e - 1 - n)//e. */
static const Expr *merge_divisions(Sym *sym, const Expr *dividend, Term inner, int64_t divisor)
{
    int64_t inner_divisor = inner.expr->operands[1]->constant;
    int64_t both = 0;
    if (!checked_multiply(inner_divisor, divisor, &both)) {
        return NULL;
    }
    Polynomial sum;
    polynomial_start(&sum, inner.coefficient < 0 ? inner_divisor - 1 : 0);
    polynomial_add(&sum, inner_divisor, ring_add(sym, dividend, -inner.coefficient, inner.expr));
    polynomial_add(&sum, inner.coefficient, inner.expr->operands[0]);
    return divide_by_number(sym, polynomial_finish(sym, &sum), both);
}

/* The coefficients and the constant are already smaller than the divisor. */
static const Expr *divide_reduced(Sym *sym, const Expr *dividend, int64_t divisor)
{
    if (dividend->kind == EXPR_INT) {
        return sym_int(sym, 0);
    }
    int64_t common = coefficients_divisor(dividend, divisor);
    if (common > 1) {
        return divide_by_number(sym, divide_coefficients(sym, dividend, common), divisor / common);
    }
    const Term *inner = lone_inner_division(dividend);
    if (inner) {
        return merge_divisions(sym, dividend, *inner, divisor);
    }
    if (dividend->terms[0].coefficient < 0) {
        const Expr *mirrored = ring_add(sym, sym_int(sym, divisor - 1), -1, dividend);
        return ring_negate(sym, intern_division(sym, mirrored, sym_int(sym, divisor)));
    }
    return intern_division(sym, dividend, sym_int(sym, divisor));
}

static const Expr *divide_by_number(Sym *sym, const Expr *dividend, int64_t divisor)
{
    if (!dividend || divisor == 1) {
        return dividend;
    }
    const Expr *whole = divide_coefficients(sym, dividend, divisor);
    const Expr *rest = ring_add(sym, dividend, -divisor, whole);
    return rest ? ring_add(sym, whole, 1, divide_reduced(sym, rest, divisor)) : NULL;
}

/* Long division by a polynomial that is not a number. NULL when something is left over. */
static const Expr *divide_polynomials(Sym *sym, const Expr *dividend, const Expr *divisor)
{
    const Expr *quotient = sym_int(sym, 0);
    for (int step = 0; step <= LIMIT_EXPR_TERMS && dividend; step++) {
        if (dividend->kind == EXPR_INT) {
            return dividend->constant == 0 ? quotient : NULL;
        }
        Term top = dividend->terms[0];
        Term bottom = divisor->terms[0];
        if (top.coefficient == INT64_MIN || top.coefficient % bottom.coefficient != 0) {
            return NULL;
        }
        const Expr *part = ring_multiply(sym, sym_int(sym, top.coefficient / bottom.coefficient),
                                         monomial_divide(sym, top.expr, bottom.expr));
        quotient = ring_add(sym, quotient, 1, part);
        dividend = ring_add(sym, dividend, -1, ring_multiply(sym, part, divisor));
    }
    return NULL;
}

const Expr *sym_exact_div(Sym *sym, const Expr *a, const Expr *b)
{
    if (!a || !b || expr_is(b, 0)) {
        return NULL;
    }
    if (b->kind != EXPR_INT) {
        return memoized(sym, OPERATION_EXACT_DIVIDE, divide_polynomials, a, b);
    }
    const Expr *quotient = sym_floor_div(sym, a, b);
    if (a->kind == EXPR_INT) {
        return quotient && a->constant % b->constant == 0 ? quotient : NULL;
    }
    return expr_is(sym_sub(sym, a, sym_mul(sym, quotient, b)), 0) ? quotient : NULL;
}

/* Divides both by one factor that they share, and says whether there was one. */
static bool cancel_factor(Sym *sym, const Expr **dividend, const Expr **divisor)
{
    int64_t content = coefficients_divisor(*divisor, (*divisor)->constant);
    int64_t common =
        coefficients_divisor(*dividend, common_divisor(content, (*dividend)->constant));
    if (common > 1) {
        *dividend = divide_coefficients(sym, *dividend, common);
        *divisor = divide_coefficients(sym, *divisor, common);
        return true;
    }
    size_t count = 0;
    const Expr *const *atoms = monomial_factors(&(*divisor)->terms[0].expr, &count);
    for (size_t i = 0; i <= count; i++) {
        const Expr *factor = i < count ? atoms[i] : divide_coefficients(sym, *divisor, content);
        const Expr *bottom = factor ? divide_polynomials(sym, *divisor, factor) : NULL;
        const Expr *top = bottom ? divide_polynomials(sym, *dividend, factor) : NULL;
        if (top) {
            *dividend = top;
            *divisor = bottom;
            return true;
        }
    }
    return false;
}

static const Expr *divide(Sym *sym, const Expr *dividend, const Expr *divisor)
{
    if (expr_is(divisor, 0)) {
        return NULL;
    }
    int64_t leading = divisor->term_count ? divisor->terms[0].coefficient : divisor->constant;
    if (leading < 0) {
        return sym_floor_div(sym, ring_negate(sym, dividend), ring_negate(sym, divisor));
    }
    if (divisor->kind == EXPR_INT) {
        return collapse_if_fixed(sym, divide_by_number(sym, dividend, divisor->constant));
    }
    if (cancel_factor(sym, &dividend, &divisor)) {
        return sym_floor_div(sym, dividend, divisor);
    }
    /* (q*d + r)//d is q + r//d. */
    const Expr *whole = NULL;
    const Expr *rest = NULL;
    if (divisor->term_count == 1 && divisor->constant == 0 &&
        ring_split(sym, dividend, divisor->terms[0], &whole, &rest) && rest != dividend) {
        return sym_add(sym, whole, sym_floor_div(sym, rest, divisor));
    }
    return intern_division(sym, dividend, divisor);
}

const Expr *sym_floor_div(Sym *sym, const Expr *a, const Expr *b)
{
    if (a && b && a->kind == EXPR_INT && b->kind == EXPR_INT) {
        bool defined = b->constant != 0 && (a->constant != INT64_MIN || b->constant != -1);
        return defined ? sym_int(sym, floor_divide(a->constant, b->constant)) : NULL;
    }
    return memoized(sym, OPERATION_FLOOR_DIVIDE, divide, a, b);
}

const Expr *sym_mod(Sym *sym, const Expr *a, const Expr *b)
{
    return sym_sub(sym, a, sym_mul(sym, b, sym_floor_div(sym, a, b)));
}

const Expr *sym_ceil_div(Sym *sym, const Expr *a, const Expr *b)
{
    if (expr_lower_bound(b) >= 0 && b->kind != EXPR_INT) {
        /* This form keeps a positive dividend, which is easier to read and to rebuild. */
        const Expr *exact = sym_exact_div(sym, a, b);
        return exact ? exact : sym_floor_div(sym, sym_add_int(sym, sym_add(sym, a, b), -1), b);
    }
    return sym_mul_int(sym, sym_floor_div(sym, sym_mul_int(sym, a, -1), b), -1);
}

const Expr *sym_trunc_div(Sym *sym, const Expr *a, const Expr *b)
{
    if (expr_lower_bound(b) < 0) {
        if (expr_upper_bound(b) > 0) {
            return sym_exact_div(sym, a, b);
        }
        const Expr *positive = sym_mul_int(sym, b, -1);
        bool usable = expr_lower_bound(positive) >= 0;
        return usable ? sym_mul_int(sym, sym_trunc_div(sym, a, positive), -1) : NULL;
    }
    if (expr_lower_bound(a) >= 0) {
        return sym_floor_div(sym, a, b);
    }
    const Expr *exact = sym_exact_div(sym, a, b);
    if (exact) {
        return exact;
    }
    const Expr *zero = sym_int(sym, 0);
    return sym_add(sym, sym_floor_div(sym, sym_max(sym, a, zero), b),
                   sym_ceil_div(sym, sym_min(sym, a, zero), b));
}
