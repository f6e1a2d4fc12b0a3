/* Sums and products. */
#include <string.h>

#include "sym/internal.h"

const Expr *const *monomial_factors(const Expr *const *monomial, size_t *count)
{
    if ((*monomial)->kind == EXPR_PRODUCT) {
        *count = (*monomial)->operand_count;
        return (*monomial)->operands;
    }
    *count = (*monomial)->kind == EXPR_INT ? 0 : 1;
    return monomial;
}

int monomial_compare(const Expr *a, const Expr *b)
{
    if (a == b) {
        return 0;
    }
    size_t a_count = 0;
    size_t b_count = 0;
    const Expr *const *a_factors = monomial_factors(&a, &a_count);
    const Expr *const *b_factors = monomial_factors(&b, &b_count);
    if (a_count != b_count) {
        return a_count > b_count ? -1 : 1;
    }
    for (size_t i = 0; i < a_count; i++) {
        if (a_factors[i] != b_factors[i]) {
            return a_factors[i]->id < b_factors[i]->id ? -1 : 1;
        }
    }
    return 0;
}

static const Expr *monomial_of(Sym *sym, const Expr *const *factors, size_t count)
{
    if (count <= 1) {
        return count ? factors[0] : sym_int(sym, 1);
    }
    return intern_compound(sym, EXPR_PRODUCT, factors, count);
}

static const Expr *monomial_multiply(Sym *sym, const Expr *a, const Expr *b)
{
    size_t a_count = 0;
    size_t b_count = 0;
    const Expr *const *a_factors = monomial_factors(&a, &a_count);
    const Expr *const *b_factors = monomial_factors(&b, &b_count);
    if (a_count + b_count > LIMIT_EXPR_FACTORS) {
        return NULL;
    }
    const Expr *merged[LIMIT_EXPR_FACTORS];
    size_t count = 0;
    for (size_t i = 0, j = 0; i < a_count || j < b_count;) {
        bool from_a = j == b_count || (i < a_count && a_factors[i]->id <= b_factors[j]->id);
        merged[count++] = from_a ? a_factors[i++] : b_factors[j++];
    }
    return monomial_of(sym, merged, count);
}

const Expr *monomial_divide(Sym *sym, const Expr *a, const Expr *b)
{
    size_t a_count = 0;
    size_t b_count = 0;
    const Expr *const *a_factors = monomial_factors(&a, &a_count);
    const Expr *const *b_factors = monomial_factors(&b, &b_count);
    const Expr *left[LIMIT_EXPR_FACTORS];
    size_t count = 0;
    size_t cancelled = 0;
    for (size_t i = 0; i < a_count; i++) {
        if (cancelled < b_count && a_factors[i] == b_factors[cancelled]) {
            cancelled++;
        } else {
            left[count++] = a_factors[i];
        }
    }
    return cancelled == b_count ? monomial_of(sym, left, count) : NULL;
}

void polynomial_start(Polynomial *sum, int64_t constant)
{
    sum->constant = constant;
    sum->count = 0;
    sum->failed = false;
}

void polynomial_add_term(Polynomial *sum, int64_t coefficient, const Expr *monomial)
{
    if (!monomial) {
        sum->failed = true;
        return;
    }
    if (coefficient == 0 || monomial->kind == EXPR_INT) {
        sum->failed |= !checked_add(sum->constant, coefficient, &sum->constant);
        return;
    }
    size_t place = sum->count;
    while (place > 0 && monomial_compare(sum->terms[place - 1].expr, monomial) >= 0) {
        place--;
    }
    Term *term = sum->terms + place;
    if (place < sum->count && term->expr == monomial) {
        sum->failed |= !checked_add(term->coefficient, coefficient, &term->coefficient);
        if (term->coefficient == 0) {
            sum->count--;
            memmove(term, term + 1, (sum->count - place) * sizeof *term);
        }
    } else if (sum->count < LIMIT_EXPR_TERMS) {
        memmove(term + 1, term, (sum->count - place) * sizeof *term);
        *term = (Term){coefficient, monomial};
        sum->count++;
    } else {
        sum->failed = true;
    }
}

void polynomial_add(Polynomial *sum, int64_t scale, const Expr *expr)
{
    int64_t scaled = 0;
    if (!expr || !checked_multiply(scale, expr->constant, &scaled) ||
        !checked_add(sum->constant, scaled, &sum->constant)) {
        sum->failed = true;
        return;
    }
    for (size_t i = 0; i < expr->term_count; i++) {
        sum->failed |= !checked_multiply(scale, expr->terms[i].coefficient, &scaled);
        polynomial_add_term(sum, scaled, expr->terms[i].expr);
    }
}

const Expr *polynomial_finish(Sym *sym, const Polynomial *sum)
{
    if (sum->failed) {
        return NULL;
    }
    return sum->count ? intern_sum(sym, sum->constant, sum->terms, sum->count)
                      : sym_int(sym, sum->constant);
}

const Expr *ring_add(Sym *sym, const Expr *a, int64_t scale, const Expr *b)
{
    Polynomial sum;
    polynomial_start(&sum, 0);
    polynomial_add(&sum, 1, a);
    polynomial_add(&sum, scale, b);
    return polynomial_finish(sym, &sum);
}

const Expr *ring_negate(Sym *sym, const Expr *a)
{
    return ring_add(sym, sym_int(sym, 0), -1, a);
}

const Expr *ring_multiply(Sym *sym, const Expr *a, const Expr *b)
{
    if (!a || !b) {
        return NULL;
    }
    Polynomial sum;
    polynomial_start(&sum, 0);
    polynomial_add(&sum, a->constant, b);
    for (size_t i = 0; i < a->term_count && !sum.failed; i++) {
        Term left = a->terms[i];
        int64_t coefficient = 0;
        sum.failed |= !checked_multiply(left.coefficient, b->constant, &coefficient);
        polynomial_add_term(&sum, coefficient, left.expr);
        for (size_t j = 0; j < b->term_count; j++) {
            Term right = b->terms[j];
            sum.failed |= !checked_multiply(left.coefficient, right.coefficient, &coefficient);
            polynomial_add_term(&sum, coefficient, monomial_multiply(sym, left.expr, right.expr));
        }
    }
    return polynomial_finish(sym, &sum);
}

bool ring_split(Sym *sym, const Expr *expr, Term divisor, const Expr **quotient, const Expr **rest)
{
    Polynomial divided;
    Polynomial left;
    polynomial_start(&divided, 0);
    polynomial_start(&left, expr->constant);
    for (size_t i = 0; i < expr->term_count; i++) {
        Term term = expr->terms[i];
        bool divides = term.coefficient != INT64_MIN && term.coefficient % divisor.coefficient == 0;
        const Expr *monomial = divides ? monomial_divide(sym, term.expr, divisor.expr) : NULL;
        if (monomial) {
            polynomial_add_term(&divided, term.coefficient / divisor.coefficient, monomial);
        } else {
            polynomial_add_term(&left, term.coefficient, term.expr);
        }
    }
    *quotient = polynomial_finish(sym, &divided);
    *rest = polynomial_finish(sym, &left);
    return *quotient && *rest;
}

static const Expr *add(Sym *sym, const Expr *a, const Expr *b)
{
    return collapse_if_fixed(sym, ring_add(sym, a, 1, b));
}

static const Expr *subtract(Sym *sym, const Expr *a, const Expr *b)
{
    return collapse_if_fixed(sym, ring_add(sym, a, -1, b));
}

static bool are_numbers(const Expr *a, const Expr *b)
{
    return a && b && a->kind == EXPR_INT && b->kind == EXPR_INT;
}

const Expr *sym_add(Sym *sym, const Expr *a, const Expr *b)
{
    int64_t sum = 0;
    if (are_numbers(a, b)) {
        return checked_add(a->constant, b->constant, &sum) ? sym_int(sym, sum) : NULL;
    }
    return memoized(sym, OPERATION_ADD, add, a, b);
}

const Expr *sym_sub(Sym *sym, const Expr *a, const Expr *b)
{
    int64_t difference = 0;
    if (are_numbers(a, b)) {
        bool fits = checked_subtract(a->constant, b->constant, &difference);
        return fits ? sym_int(sym, difference) : NULL;
    }
    return memoized(sym, OPERATION_SUBTRACT, subtract, a, b);
}

const Expr *sym_mul(Sym *sym, const Expr *a, const Expr *b)
{
    int64_t product = 0;
    if (are_numbers(a, b)) {
        return checked_multiply(a->constant, b->constant, &product) ? sym_int(sym, product) : NULL;
    }
    return memoized(sym, OPERATION_MULTIPLY, ring_multiply, a, b);
}

const Expr *sym_add_int(Sym *sym, const Expr *a, int64_t b)
{
    return b == 0 ? a : sym_add(sym, a, sym_int(sym, b));
}

const Expr *sym_mul_int(Sym *sym, const Expr *a, int64_t b)
{
    return b == 1 ? a : sym_mul(sym, a, sym_int(sym, b));
}

const Expr *sym_product(Sym *sym, const Expr *const *factors, size_t count)
{
    const Expr *product = count ? factors[0] : sym_int(sym, 1);
    for (size_t i = 1; i < count; i++) {
        product = sym_mul(sym, product, factors[i]);
    }
    return product;
}
