/* Looking into an expression, and replacing a symbol in it. */
#include "sym/internal.h"

/* True when the sum is `dividend` plus the term at `skipped`. */
static bool is_rest_of(const Expr *dividend, const Expr *sum, size_t skipped)
{
    if (dividend->term_count + 1 != sum->term_count || dividend->constant != sum->constant) {
        return false;
    }
    for (size_t i = 0; i < dividend->term_count; i++) {
        Term term = sum->terms[i < skipped ? i : i + 1];
        if (term.expr != dividend->terms[i].expr ||
            term.coefficient != dividend->terms[i].coefficient) {
            return false;
        }
    }
    return true;
}

bool expr_remainder(const Expr *expr, const Expr **dividend, int64_t *divisor)
{
    for (size_t i = 0; i < expr->term_count; i++) {
        const Expr *atom = expr->terms[i].expr;
        int64_t number = 0;
        if (atom->kind == EXPR_FLOOR_DIV && expr_int(atom->operands[1], &number) &&
            expr->terms[i].coefficient == -number && is_rest_of(atom->operands[0], expr, i)) {
            *dividend = atom->operands[0];
            *divisor = number;
            return true;
        }
    }
    return false;
}

static size_t part_count(const Expr *expr)
{
    return expr->kind == EXPR_SUM ? expr->term_count : expr->operand_count;
}

static const Expr *part_at(const Expr *expr, size_t index)
{
    return expr->kind == EXPR_SUM ? expr->terms[index].expr : expr->operands[index];
}

const Expr *expr_find_symbol(const Expr *expr, SymbolKind kind)
{
    if (!expr || !(expr->symbol_kinds & (1U << kind))) {
        return NULL;
    }
    for (size_t i = 0; i < part_count(expr); i++) {
        const Expr *found = expr_find_symbol(part_at(expr, i), kind);
        if (found) {
            return found;
        }
    }
    return expr;
}

bool expr_contains(const Expr *expr, const Expr *symbol)
{
    if (!expr || !symbol || !(expr->symbol_bits & symbol->symbol_bits)) {
        return false;
    }
    for (size_t i = 0; i < part_count(expr); i++) {
        if (expr_contains(part_at(expr, i), symbol)) {
            return true;
        }
    }
    return expr == symbol;
}

static BinaryFunction joining_function(ExprKind kind)
{
    switch (kind) {
    case EXPR_PRODUCT:
        return sym_mul;
    case EXPR_FLOOR_DIV:
        return sym_floor_div;
    case EXPR_MIN:
        return sym_min;
    case EXPR_MAX:
        return sym_max;
    default:
        return sym_add;
    }
}

const Expr *sym_substitute(Sym *sym, const Expr *expr, const Expr *symbol, const Expr *replacement)
{
    if (expr == symbol) {
        return expr ? replacement : NULL;
    }
    if (!expr_contains(expr, symbol)) {
        return expr;
    }
    BinaryFunction join = joining_function(expr->kind);
    const Expr *result = NULL;
    for (size_t i = 0; i < part_count(expr); i++) {
        const Expr *part = sym_substitute(sym, part_at(expr, i), symbol, replacement);
        if (expr->kind == EXPR_SUM) {
            part = sym_mul_int(sym, part, expr->terms[i].coefficient);
        }
        result = i == 0 ? part : join(sym, result, part);
    }
    return sym_add_int(sym, result, expr->constant);
}
