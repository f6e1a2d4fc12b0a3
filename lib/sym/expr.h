/*
 * Integer expressions over dimension names, in canonical form and interned: two expressions that
 * the algebra can prove equal are the same pointer. They live as long as their Sym.
 *
 * NULL means unknown. Every function takes NULL operands, and gives NULL when an operand is
 * unknown, a coefficient overflows, the result passes the size limit or memory runs out.
 */
#pragma once

#include "base/context.h"
#include "base/text.h"

typedef struct Expr Expr;
typedef struct Sym Sym;

typedef enum SymbolKind {
    SYMBOL_NAMED,          /* A named dimension of an input. */
    SYMBOL_UNNAMED,        /* An input's dimension called "?", "-1" or nothing. */
    SYMBOL_DATA_DEPENDENT, /* A size that depends on the elements of a tensor. */
    SYMBOL_OPAQUE          /* A size that inference could not express. */
} SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    const char *name; /* Copied. NULL gets a made-up name that no other symbol has. */
    int64_t min;      /* INT64_MIN and INT64_MAX mean unbounded. */
    int64_t max;
    const void *origin; /* The node that a data-dependent or opaque size comes from. */
} Symbol;

typedef enum Truth {
    TRUTH_UNKNOWN,
    TRUTH_NO,
    TRUTH_YES
} Truth;

/* How an expression is built. There is no remainder: `a % b` is `a - b*(a//b)`. */
typedef enum ExprKind {
    EXPR_INT,
    EXPR_SYMBOL,
    EXPR_SUM,       /* Of terms and a constant; `2*x` is a sum with one term. */
    EXPR_PRODUCT,   /* Of two or more operands, none a number, sum or product. They may repeat. */
    EXPR_FLOOR_DIV, /* Operand 0 by operand 1. A divisor that is a number is at least 2. */
    EXPR_MIN,       /* Of two or more operands; a number comes last. */
    EXPR_MAX
} ExprKind;

typedef struct Term {
    int64_t coefficient; /* Never 0. */
    const Expr *expr;    /* Neither a number nor a sum. */
} Term;

/* INT64_MIN and INT64_MAX stand for no bound. */
typedef struct Interval {
    int64_t lower;
    int64_t upper;
} Interval;

/* What is known of an expression's range. It is the only part that changes after interning. */
typedef struct CachedBounds {
    Interval range;
    uint32_t lower_epoch; /* A bound is up to date while this is the Sym's epoch. */
    uint32_t upper_epoch;
} CachedBounds;

/* Only lib/sym reads the fields. They stand here so that the accessors below can be inlined. */
struct Expr {
    ExprKind kind;
    uint32_t id;
    uint32_t size;        /* Parts, when written out as a tree. */
    uint8_t symbol_kinds; /* A bit for each SymbolKind within. */
    bool has_huge_number; /* Somewhere within is a number that no real size reaches. */
    uint64_t symbol_bits; /* Bit `id % 64` for each symbol within. */
    Sym *sym;
    const Symbol *symbol;

    int64_t constant;
    const Term *terms; /* In the order of monomial_compare(). */
    size_t term_count;
    const Expr *const *operands; /* A product's are sorted by id. */
    size_t operand_count;

    Term itself; /* The one term of an atom or a product. */
    CachedBounds known;
    const Expr *next_with_hash;
};

Sym *sym_new(Context *context);
void sym_free(Sym *sym);

/* A new symbol, equal to no other, whatever its name. */
const Expr *sym_symbol(Sym *sym, const Symbol *symbol);
const Expr *sym_int(Sym *sym, int64_t value);

const Expr *sym_add(Sym *sym, const Expr *a, const Expr *b);
const Expr *sym_sub(Sym *sym, const Expr *a, const Expr *b);
const Expr *sym_mul(Sym *sym, const Expr *a, const Expr *b);
const Expr *sym_min(Sym *sym, const Expr *a, const Expr *b);
const Expr *sym_max(Sym *sym, const Expr *a, const Expr *b);

/* As Python's // and %. A valid run never divides by 0, so `(a*b)//b` is `a`. */
const Expr *sym_floor_div(Sym *sym, const Expr *a, const Expr *b);
const Expr *sym_mod(Sym *sym, const Expr *a, const Expr *b);
const Expr *sym_ceil_div(Sym *sym, const Expr *a, const Expr *b);

/* As ONNX's integer Div, which rounds toward zero. */
const Expr *sym_trunc_div(Sym *sym, const Expr *a, const Expr *b);

/* `a / b` when b divides a for all values of the symbols, else NULL. */
const Expr *sym_exact_div(Sym *sym, const Expr *a, const Expr *b);

const Expr *sym_add_int(Sym *sym, const Expr *a, int64_t b);
const Expr *sym_mul_int(Sym *sym, const Expr *a, int64_t b);
const Expr *sym_product(Sym *sym, const Expr *const *factors, size_t count);

/* What holds for all values of the symbols within their bounds. */
Truth sym_equal(Sym *sym, const Expr *a, const Expr *b);
Truth sym_less(Sym *sym, const Expr *a, const Expr *b);
Truth sym_less_equal(Sym *sym, const Expr *a, const Expr *b);

/*
 * Learns that `expr >= least` in every valid run of the whole model. It cannot be unlearnt, so it
 * is not for what holds only in a subgraph. A claim that is known to be false is ignored.
 */
void sym_assume_at_least(Sym *sym, const Expr *expr, int64_t least);

/* Grows whenever that learns something. */
uint32_t sym_epoch(const Sym *sym);

/* `expr` with `replacement` in place of the symbol `symbol`. */
const Expr *sym_substitute(Sym *sym, const Expr *expr, const Expr *symbol, const Expr *replacement);

/* False when the expression is unknown or not a number. */
static inline bool expr_int(const Expr *expr, int64_t *value)
{
    if (!expr || expr->kind != EXPR_INT) {
        return false;
    }
    *value = expr->constant;
    return true;
}

static inline bool expr_is(const Expr *expr, int64_t value)
{
    return expr && expr->kind == EXPR_INT && expr->constant == value;
}

/* Bounds that always hold; INT64_MIN and INT64_MAX when there are none. */
int64_t expr_lower_bound(const Expr *expr);
int64_t expr_upper_bound(const Expr *expr);

/* NULL unless the expression is one bare symbol. */
static inline const Symbol *expr_symbol(const Expr *expr)
{
    return expr ? expr->symbol : NULL;
}

/* Some symbol of that kind within the expression, or NULL. */
const Expr *expr_find_symbol(const Expr *expr, SymbolKind kind);
bool expr_contains(const Expr *expr, const Expr *symbol);

/* Numbers the expressions of a Sym in the order they were made: a key that is the same each run. */
static inline uint32_t expr_id(const Expr *expr)
{
    return expr ? expr->id : UINT32_MAX;
}

/* The next five do not take NULL. */
static inline ExprKind expr_kind(const Expr *expr)
{
    return expr->kind;
}

/* Any expression is its constant plus its terms: none for a number, itself unless it is a sum. */
static inline int64_t expr_constant(const Expr *expr)
{
    return expr->constant;
}

static inline const Term *expr_terms(const Expr *expr, size_t *count)
{
    *count = expr->term_count;
    return expr->terms;
}

/* Of a product, a division, a minimum or a maximum; the others have none. */
static inline const Expr *const *expr_operands(const Expr *expr, size_t *count)
{
    *count = expr->operand_count;
    return expr->operands;
}

/* True when the expression is just `dividend % divisor`, with a number as the divisor. */
bool expr_remainder(const Expr *expr, const Expr **dividend, int64_t *divisor);

/* In Python's syntax: `4*((height + 1)//2)`. Unknown is "?". Within a larger expression, a
 * name that is no identifier stands in parentheses. */
void expr_print(const Expr *expr, Text *text);
