/*
 * Minima and maxima. In canonical form they are flat and sorted, hold no operand that another one
 * makes needless, and have the first operand's constant moved out: `max(x - 1, 0)` is
 * `max(x, 1) - 1`.
 */
#include "sym/internal.h"

typedef struct Candidates {
    ExprKind kind;
    const Expr *items[LIMIT_EXPR_FACTORS];
    size_t count;
    bool failed;
} Candidates;

static ExprKind opposite(ExprKind kind)
{
    return kind == EXPR_MIN ? EXPR_MAX : EXPR_MIN;
}

static bool always_wins(Sym *sym, ExprKind kind, const Expr *winner, const Expr *loser)
{
    const Expr *smaller = kind == EXPR_MIN ? winner : loser;
    const Expr *larger = kind == EXPR_MIN ? loser : winner;
    return sym_less_equal(sym, smaller, larger) == TRUTH_YES;
}

/* An order that ignores constants, and puts a number last. */
static bool comes_before(const Expr *a, const Expr *b)
{
    for (size_t i = 0; i < a->term_count && i < b->term_count; i++) {
        int order = monomial_compare(a->terms[i].expr, b->terms[i].expr);
        if (order != 0) {
            return order < 0;
        }
        if (a->terms[i].coefficient != b->terms[i].coefficient) {
            return a->terms[i].coefficient > b->terms[i].coefficient;
        }
    }
    return a->term_count > b->term_count;
}

static void add_candidate(Sym *sym, Candidates *all, const Expr *candidate)
{
    if (!candidate) {
        all->failed = true;
        return;
    }
    for (size_t i = 0; i < all->count; i++) {
        if (always_wins(sym, all->kind, all->items[i], candidate)) {
            return;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (!always_wins(sym, all->kind, candidate, all->items[i])) {
            all->items[kept++] = all->items[i];
        }
    }
    if (kept == LIMIT_EXPR_FACTORS) {
        all->failed = true;
        return;
    }
    all->count = kept + 1;
    for (; kept > 0 && comes_before(candidate, all->items[kept - 1]); kept--) {
        all->items[kept] = all->items[kept - 1];
    }
    all->items[kept] = candidate;
}

/* Opens `k*min(a, b) + c` into `k*a + c` and `k*b + c`. */
static void add_flattened(Sym *sym, Candidates *all, const Expr *expr)
{
    const Term *term = expr->term_count == 1 ? &expr->terms[0] : NULL;
    if (!term || term->expr->kind != (term->coefficient > 0 ? all->kind : opposite(all->kind))) {
        add_candidate(sym, all, expr);
        return;
    }
    const Expr *offset = sym_int(sym, expr->constant);
    for (size_t i = 0; i < term->expr->operand_count; i++) {
        add_candidate(sym, all, ring_add(sym, offset, term->coefficient, term->expr->operands[i]));
    }
}

static bool all_fall(const Candidates *all)
{
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i]->term_count > 0 && all->items[i]->terms[0].coefficient > 0) {
            return false;
        }
    }
    return true;
}

static const Expr *intern_candidates(Sym *sym, Candidates *all)
{
    if (all->failed || all->count <= 1) {
        return all->failed || all->count == 0 ? NULL : all->items[0];
    }
    int64_t sign = all_fall(all) ? -1 : 1;
    const Expr *offset = sym_int(sym, all->items[0]->constant);
    for (size_t i = 0; i < all->count; i++) {
        const Expr *item = all->items[i];
        all->items[i] =
            sign > 0 ? ring_add(sym, item, -1, offset) : ring_add(sym, offset, -1, item);
    }
    ExprKind kind = sign > 0 ? all->kind : opposite(all->kind);
    return ring_add(sym, offset, sign, intern_compound(sym, kind, all->items, all->count));
}

static const Expr *extreme(Sym *sym, ExprKind kind, const Expr *a, const Expr *b)
{
    if (always_wins(sym, kind, a, b)) {
        return a;
    }
    if (always_wins(sym, kind, b, a)) {
        return b;
    }
    Candidates all = {.kind = kind};
    add_flattened(sym, &all, a);
    add_flattened(sym, &all, b);
    return intern_candidates(sym, &all);
}

static const Expr *minimum(Sym *sym, const Expr *a, const Expr *b)
{
    return extreme(sym, EXPR_MIN, a, b);
}

static const Expr *maximum(Sym *sym, const Expr *a, const Expr *b)
{
    return extreme(sym, EXPR_MAX, a, b);
}

const Expr *sym_min(Sym *sym, const Expr *a, const Expr *b)
{
    return memoized(sym, OPERATION_MIN, minimum, a, b);
}

const Expr *sym_max(Sym *sym, const Expr *a, const Expr *b)
{
    return memoized(sym, OPERATION_MAX, maximum, a, b);
}
