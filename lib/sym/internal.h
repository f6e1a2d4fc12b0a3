/*
 * The inside of lib/sym. An expression is a polynomial with integer coefficients over atoms:
 * symbols, floor divisions, minima and maxima. Recursion over one is bounded by LIMIT_EXPR_SIZE.
 */
#pragma once

#include "base/arena.h"
#include "base/checked.h"
#include "base/limits.h"
#include "base/map.h"
#include "sym/expr.h"

typedef enum Operation {
    OPERATION_ADD = 1,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_FLOOR_DIVIDE,
    OPERATION_EXACT_DIVIDE,
    OPERATION_MIN,
    OPERATION_MAX
} Operation;

typedef struct Memo {
    Operation operation;
    uint32_t epoch;
    const Expr *a;
    const Expr *b;
    const Expr *result;
} Memo;

enum {
    SMALL_INT_FIRST = -8,
    SMALL_INT_COUNT = 528,
    MEMO_COUNT = 512
};

struct Sym {
    Context *context;
    Arena arena;
    Map by_hash;
    Map symbol_names; /* By the hash of the name. */
    uint32_t expr_count;
    uint32_t made_up_count;
    uint32_t epoch; /* Grows with each assumption. */
    int proof_depth;
    int proof_steps;
    const Expr *small_ints[SMALL_INT_COUNT];
    Memo memos[MEMO_COUNT];
};

/* table.c: these take parts that are already in canonical form. */
const Expr *intern_sum(Sym *sym, int64_t constant, const Term *terms, size_t count);
const Expr *intern_compound(Sym *sym, ExprKind kind, const Expr *const *operands, size_t count);

/* `compute(sym, a, b)`, or what it gave last time. */
typedef const Expr *(*BinaryFunction)(Sym *sym, const Expr *a, const Expr *b);
const Expr *memoized(Sym *sym, Operation operation, BinaryFunction compute, const Expr *a,
                     const Expr *b);

/* polynomial.c: plain ring arithmetic, which never looks at bounds. A monomial may be 1. */
typedef struct Polynomial {
    int64_t constant;
    Term terms[LIMIT_EXPR_TERMS];
    size_t count;
    bool failed;
} Polynomial;

void polynomial_start(Polynomial *sum, int64_t constant);
void polynomial_add_term(Polynomial *sum, int64_t coefficient, const Expr *monomial);
void polynomial_add(Polynomial *sum, int64_t scale, const Expr *expr);
const Expr *polynomial_finish(Sym *sym, const Polynomial *sum);

/* `a + scale*b` */
const Expr *ring_add(Sym *sym, const Expr *a, int64_t scale, const Expr *b);
const Expr *ring_multiply(Sym *sym, const Expr *a, const Expr *b);
const Expr *ring_negate(Sym *sym, const Expr *a);

/* `*monomial` must outlive the result. */
const Expr *const *monomial_factors(const Expr *const *monomial, size_t *count);

/* Higher degrees first, then older atoms first. Multiplication keeps this order. */
int monomial_compare(const Expr *a, const Expr *b);

/* NULL unless b divides a. */
const Expr *monomial_divide(Sym *sym, const Expr *a, const Expr *b);

/* Writes `expr` as `quotient*divisor + rest`, moving each term that the divisor's one divides. */
bool ring_split(Sym *sym, const Expr *expr, Term divisor, const Expr **quotient, const Expr **rest);

/* division.c: the greatest common divisor of `divisor` and the coefficients of the terms. */
int64_t coefficients_divisor(const Expr *expr, int64_t divisor);

/* bounds.c: the number that the expression always is, if its bounds meet; else the expression. */
const Expr *collapse_if_fixed(Sym *sym, const Expr *expr);

/* The divisor is not 0, and the quotient fits. */
static inline int64_t floor_divide(int64_t dividend, int64_t divisor)
{
    int64_t quotient = dividend / divisor;
    bool inexact = dividend % divisor != 0;
    return inexact && (dividend < 0) != (divisor < 0) ? quotient - 1 : quotient;
}

/* The divisor is positive. */
static inline int64_t ceil_divide(int64_t dividend, int64_t divisor)
{
    return dividend / divisor + (dividend % divisor > 0);
}
