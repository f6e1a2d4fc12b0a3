/*
 * Bounds, found when first asked for. Interval arithmetic comes first. It cannot see that the terms
 * of `x - x//2` move together, so a sum is also rewritten with one atom replaced by what bounds
 * that atom, and the bound of the result is looked up in turn.
 */
#include "sym/internal.h"

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static bool is_infinite(int64_t bound)
{
    return bound == INT64_MIN || bound == INT64_MAX;
}

/* A bound that has overflowed toward the inside is still a bound, but must not read as none. */
static Interval finite_inside(Interval range)
{
    return (Interval){smaller(range.lower, INT64_MAX - 1), larger(range.upper, INT64_MIN + 1)};
}

static int64_t multiply_bounds(int64_t a, int64_t b)
{
    int64_t product = 0;
    if (a != 0 && b != 0 &&
        (is_infinite(a) || is_infinite(b) || !checked_multiply(a, b, &product))) {
        return (a < 0) == (b < 0) ? INT64_MAX : INT64_MIN;
    }
    return product;
}

/* `none` is the value that means no bound on this side. */
static int64_t add_bounds(int64_t a, int64_t b, int64_t none)
{
    int64_t sum = 0;
    return a == none || b == none || !checked_add(a, b, &sum) ? none : sum;
}

static Interval multiply_intervals(Interval a, Interval b)
{
    int64_t corners[] = {multiply_bounds(a.lower, b.lower), multiply_bounds(a.lower, b.upper),
                         multiply_bounds(a.upper, b.lower), multiply_bounds(a.upper, b.upper)};
    Interval range = {corners[0], corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        range = (Interval){smaller(range.lower, corners[i]), larger(range.upper, corners[i])};
    }
    return finite_inside(range);
}

static Interval range_of(const Expr *expr)
{
    return finite_inside((Interval){expr_lower_bound(expr), expr_upper_bound(expr)});
}

static Interval sum_interval(const Expr *sum)
{
    Interval range = {sum->constant, sum->constant};
    for (size_t i = 0; i < sum->term_count; i++) {
        Interval coefficient = {sum->terms[i].coefficient, sum->terms[i].coefficient};
        Interval term = multiply_intervals(coefficient, range_of(sum->terms[i].expr));
        range.lower = add_bounds(range.lower, term.lower, INT64_MIN);
        range.upper = add_bounds(range.upper, term.upper, INT64_MAX);
    }
    return range;
}

static Interval product_interval(const Expr *product)
{
    Interval range = {1, 1};
    for (size_t i = 0; i < product->operand_count; i++) {
        range = multiply_intervals(range, range_of(product->operands[i]));
    }
    return range;
}

static Interval division_interval(const Expr *division)
{
    Sym *sym = division->sym;
    Interval top = range_of(division->operands[0]);
    Interval bottom = range_of(division->operands[1]);
    Interval range = {INT64_MIN, INT64_MAX};
    if (bottom.lower < 0 || bottom.upper < 1) {
        return range;
    }
    bottom.lower = larger(bottom.lower, 1);
    if (top.lower != INT64_MIN) {
        range.lower = floor_divide(top.lower, top.lower < 0 ? bottom.lower : bottom.upper);
    }
    if (top.upper != INT64_MAX) {
        range.upper = floor_divide(top.upper, top.upper < 0 ? bottom.upper : bottom.lower);
    }
    if (division->operands[1]->kind != EXPR_INT) {
        const Expr *excess = ring_add(sym, division->operands[0], -1, division->operands[1]);
        if (expr_lower_bound(excess) >= 0) {
            range.lower = larger(range.lower, 1);
        } else if (expr_upper_bound(excess) < 0) {
            range.upper = smaller(range.upper, 0);
        }
    }
    return range;
}

static Interval extreme_interval(const Expr *extreme)
{
    int64_t (*pick)(int64_t, int64_t) = extreme->kind == EXPR_MIN ? smaller : larger;
    Interval range = range_of(extreme->operands[0]);
    for (size_t i = 1; i < extreme->operand_count; i++) {
        Interval other = range_of(extreme->operands[i]);
        range = (Interval){pick(range.lower, other.lower), pick(range.upper, other.upper)};
    }
    return range;
}

static Interval interval_of(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_SUM:
        return sum_interval(expr);
    case EXPR_PRODUCT:
        return product_interval(expr);
    case EXPR_FLOOR_DIV:
        return division_interval(expr);
    case EXPR_MIN:
    case EXPR_MAX:
        return extreme_interval(expr);
    default:
        return expr->known.range;
    }
}

/* A sum seen as `slope*atom + rest`. */
typedef struct Line {
    const Expr *atom;
    const Expr *slope;
    const Expr *rest;
    bool rising;
    bool falling;
} Line;

static int64_t lower_bound_at(Sym *sym, const Line *line, const Expr *point)
{
    return expr_lower_bound(ring_add(sym, line->rest, 1, ring_multiply(sym, line->slope, point)));
}

static int64_t lower_bound_past_extreme(Sym *sym, const Line *line)
{
    /* The atom is one of its operands. Where the slope makes each a bound, the best will do. */
    bool each_bounds = line->atom->kind == EXPR_MIN ? line->falling : line->rising;
    int64_t bound = lower_bound_at(sym, line, line->atom->operands[0]);
    for (size_t i = 1; i < line->atom->operand_count; i++) {
        int64_t other = lower_bound_at(sym, line, line->atom->operands[i]);
        bound = each_bounds ? larger(bound, other) : smaller(bound, other);
    }
    return bound;
}

/* For a positive d, d*(n//d) lies in [n - d + 1, n]. That bounds d times the sum. */
static int64_t lower_bound_past_division(Sym *sym, const Line *line)
{
    const Expr *end = line->atom->operands[0];
    const Expr *divisor = line->atom->operands[1];
    if (expr_lower_bound(divisor) < 0 || (!line->rising && !line->falling)) {
        return INT64_MIN;
    }
    if (line->rising) {
        end = ring_add(sym, ring_add(sym, end, -1, divisor), 1, sym_int(sym, 1));
    }
    const Expr *scaled = ring_add(sym, ring_multiply(sym, line->rest, divisor), 1,
                                  ring_multiply(sym, line->slope, end));
    int64_t bound = expr_lower_bound(scaled);
    if (divisor->kind == EXPR_INT) {
        return bound == INT64_MIN ? bound : ceil_divide(bound, divisor->constant);
    }
    if (bound >= 0) {
        return smaller(bound, 1);
    }
    return expr_lower_bound(ring_add(sym, scaled, 1, divisor)) > 0 ? 0 : INT64_MIN;
}

static int64_t lower_bound_without(Sym *sym, const Expr *sum, const Expr *atom)
{
    Line line = {.atom = atom};
    if (!ring_split(sym, sum, atom->itself, &line.slope, &line.rest)) {
        return INT64_MIN;
    }
    line.rising = expr_lower_bound(line.slope) >= 0;
    line.falling = !line.rising && expr_upper_bound(line.slope) <= 0;

    int64_t bound = INT64_MIN;
    if (atom->kind == EXPR_FLOOR_DIV) {
        bound = lower_bound_past_division(sym, &line);
    } else if (atom->kind != EXPR_SYMBOL) {
        bound = lower_bound_past_extreme(sym, &line);
    }
    int64_t end = line.rising ? expr_lower_bound(atom) : expr_upper_bound(atom);
    if ((line.rising || line.falling) && !is_infinite(end)) {
        bound = larger(bound, lower_bound_at(sym, &line, sym_int(sym, end)));
    }
    return bound;
}

/* False when interval arithmetic already does as well as rewriting would. */
static bool terms_may_cancel(const Expr *expr)
{
    if (expr->term_count < 2) {
        return false;
    }
    bool mixed_signs = false;
    bool linear = true;
    for (size_t i = 0; i < expr->term_count; i++) {
        ExprKind kind = expr->terms[i].expr->kind;
        if (kind == EXPR_MIN || kind == EXPR_MAX) {
            return true;
        }
        mixed_signs |= (expr->terms[i].coefficient < 0) != (expr->terms[0].coefficient < 0);
        linear &= kind == EXPR_SYMBOL;
    }
    return mixed_signs && !linear;
}

static int64_t lower_bound_by_rewriting(Sym *sym, const Expr *sum)
{
    if (!sum) {
        return INT64_MIN;
    }
    if (sym->proof_depth++ == 0) {
        sym->proof_steps = 0;
    }
    int64_t bound = INT64_MIN;
    /* Later terms hold newer atoms, which are made of the older ones: they go first. */
    for (size_t i = sum->term_count; i-- > 0;) {
        size_t count = 0;
        const Expr *const *atoms = monomial_factors(&sum->terms[i].expr, &count);
        for (size_t j = count; j-- > 0 && sym->proof_steps < LIMIT_PROOF_STEPS;) {
            if (count > 1 || atoms[j]->kind != EXPR_SYMBOL) {
                sym->proof_steps++;
                bound = larger(bound, lower_bound_without(sym, sum, atoms[j]));
            }
        }
    }
    sym->proof_depth--;
    return bound;
}

static CachedBounds *known_about(const Expr *expr)
{
    return &((Expr *)expr)->known;
}

/* A bound found after the steps ran out is sound, but a search of its own may do better. */
static uint32_t epoch_to_keep(const Expr *expr)
{
    const Sym *sym = expr->sym;
    bool cut_short = sym->proof_depth > 0 && sym->proof_steps >= LIMIT_PROOF_STEPS;
    return cut_short && terms_may_cancel(expr) ? 0 : sym->epoch;
}

int64_t expr_lower_bound(const Expr *expr)
{
    if (!expr) {
        return INT64_MIN;
    }
    CachedBounds *known = known_about(expr);
    if (expr->kind != EXPR_INT && known->lower_epoch != expr->sym->epoch) {
        known->lower_epoch = expr->sym->epoch;
        known->range.lower = larger(known->range.lower, interval_of(expr).lower);
        if (terms_may_cancel(expr)) {
            int64_t bound = lower_bound_by_rewriting(expr->sym, expr);
            known->range.lower = larger(known->range.lower, bound);
        }
        known->lower_epoch = epoch_to_keep(expr);
    }
    return known->range.lower;
}

int64_t expr_upper_bound(const Expr *expr)
{
    if (!expr) {
        return INT64_MAX;
    }
    CachedBounds *known = known_about(expr);
    if (expr->kind != EXPR_INT && known->upper_epoch != expr->sym->epoch) {
        known->upper_epoch = expr->sym->epoch;
        known->range.upper = smaller(known->range.upper, interval_of(expr).upper);
        if (terms_may_cancel(expr)) {
            int64_t bound = expr_lower_bound(ring_negate(expr->sym, expr));
            known->range.upper =
                smaller(known->range.upper, bound == INT64_MIN ? INT64_MAX : -bound);
        }
        known->upper_epoch = epoch_to_keep(expr);
    }
    return known->range.upper;
}

const Expr *collapse_if_fixed(Sym *sym, const Expr *expr)
{
    if (!expr || (expr->kind != EXPR_FLOOR_DIV && !terms_may_cancel(expr))) {
        return expr;
    }
    int64_t upper = expr_upper_bound(expr);
    return !is_infinite(upper) && expr_lower_bound(expr) == upper ? sym_int(sym, upper) : expr;
}

void sym_assume_at_least(Sym *sym, const Expr *expr, int64_t least)
{
    if (!expr || expr_lower_bound(expr) >= least || expr_upper_bound(expr) < least) {
        return;
    }
    /* Said of the symbol within, it also reaches every other expression over that symbol. */
    int64_t inner = 0;
    int64_t divisor = 0;
    if (expr->kind == EXPR_SUM && expr->term_count == 1 && expr->terms[0].coefficient > 0 &&
        checked_subtract(least, expr->constant, &inner)) {
        inner = ceil_divide(inner, expr->terms[0].coefficient);
        sym_assume_at_least(sym, expr->terms[0].expr, inner);
    } else if (expr->kind == EXPR_FLOOR_DIV && expr_int(expr->operands[1], &divisor) &&
               checked_multiply(least, divisor, &inner)) {
        sym_assume_at_least(sym, expr->operands[0], inner);
    }
    known_about(expr)->range.lower = larger(expr->known.range.lower, least);
    sym->epoch++;
}
