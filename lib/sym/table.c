/* Interning: each expression exists once. */
#include <string.h>

#include "sym/internal.h"

static const int64_t huge_number = INT64_C(1) << 40;

Sym *sym_new(Context *context)
{
    Sym *sym = memory_new(context, 1, sizeof *sym);
    if (sym) {
        sym->context = context;
        sym->epoch = 1;
        arena_init(&sym->arena, context);
    }
    return sym;
}

void sym_free(Sym *sym)
{
    if (!sym) {
        return;
    }
    map_free(sym->context, &sym->by_hash);
    map_free(sym->context, &sym->symbol_names);
    arena_free(&sym->arena);
    memory_free(sym->context, sym);
}

uint32_t sym_epoch(const Sym *sym)
{
    return sym->epoch;
}

static Expr *new_expr(Sym *sym, ExprKind kind)
{
    Expr *expr = arena_new(&sym->arena, 1, sizeof *expr);
    if (!expr) {
        return NULL;
    }
    expr->kind = kind;
    expr->id = sym->expr_count++;
    expr->size = 1;
    expr->sym = sym;
    expr->itself = (Term){1, expr};
    expr->terms = &expr->itself;
    expr->term_count = 1;
    expr->known.range = (Interval){INT64_MIN, INT64_MAX};
    return expr;
}

static void inherit(Expr *whole, const Expr *part)
{
    whole->size += part->size;
    whole->symbol_kinds |= part->symbol_kinds;
    whole->symbol_bits |= part->symbol_bits;
    whole->has_huge_number |= part->has_huge_number;
}

static const Expr *publish(Sym *sym, Expr *expr, uint64_t hash)
{
    expr->next_with_hash = map_get(&sym->by_hash, hash);
    return map_put(sym->context, &sym->by_hash, hash, expr) ? expr : NULL;
}

static bool is_huge(int64_t number)
{
    return number >= huge_number || number <= -huge_number;
}

static bool is_sum_of(const Expr *expr, int64_t constant, const Term *terms, size_t count)
{
    if (expr->constant != constant || expr->term_count != count) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (expr->terms[i].expr != terms[i].expr ||
            expr->terms[i].coefficient != terms[i].coefficient) {
            return false;
        }
    }
    return true;
}

const Expr *intern_sum(Sym *sym, int64_t constant, const Term *terms, size_t count)
{
    if (count == 1 && constant == 0 && terms[0].coefficient == 1) {
        return terms[0].expr;
    }
    uint64_t hash = hash_combine(EXPR_SUM, (uint64_t)constant);
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        hash = hash_combine(hash_combine(hash, terms[i].expr->id), (uint64_t)terms[i].coefficient);
        size += terms[i].expr->size;
    }
    for (const Expr *old = map_get(&sym->by_hash, hash); old; old = old->next_with_hash) {
        if (is_sum_of(old, constant, terms, count)) {
            return old;
        }
    }
    Expr *expr = size <= LIMIT_EXPR_SIZE ? new_expr(sym, count ? EXPR_SUM : EXPR_INT) : NULL;
    if (!expr) {
        return NULL;
    }
    expr->constant = constant;
    expr->has_huge_number = is_huge(constant);
    expr->term_count = count;
    if (count == 0) {
        expr->known.range = (Interval){constant, constant};
        return publish(sym, expr, hash);
    }
    expr->terms = arena_copy(&sym->arena, terms, count, sizeof *terms);
    for (size_t i = 0; i < count; i++) {
        inherit(expr, terms[i].expr);
        expr->has_huge_number |= is_huge(terms[i].coefficient);
    }
    return expr->terms ? publish(sym, expr, hash) : NULL;
}

const Expr *intern_compound(Sym *sym, ExprKind kind, const Expr *const *operands, size_t count)
{
    uint64_t hash = kind;
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        if (!operands[i]) {
            return NULL;
        }
        hash = hash_combine(hash, operands[i]->id);
        size += operands[i]->size;
    }
    for (const Expr *old = map_get(&sym->by_hash, hash); old; old = old->next_with_hash) {
        if (old->kind == kind && old->operand_count == count &&
            memcmp(old->operands, operands, count * sizeof *operands) == 0) {
            return old;
        }
    }
    Expr *expr = size <= LIMIT_EXPR_SIZE ? new_expr(sym, kind) : NULL;
    if (!expr) {
        return NULL;
    }
    expr->operands = arena_copy(&sym->arena, operands, count, sizeof *operands);
    expr->operand_count = count;
    for (size_t i = 0; i < count; i++) {
        inherit(expr, operands[i]);
    }
    return expr->operands ? publish(sym, expr, hash) : NULL;
}

const Expr *sym_int(Sym *sym, int64_t value)
{
    if (value < SMALL_INT_FIRST || value >= SMALL_INT_FIRST + SMALL_INT_COUNT) {
        return intern_sum(sym, value, NULL, 0);
    }
    const Expr **slot = &sym->small_ints[value - SMALL_INT_FIRST];
    if (!*slot) {
        *slot = intern_sum(sym, value, NULL, 0);
    }
    return *slot;
}

static char *make_up_name(Sym *sym, SymbolKind kind)
{
    const char *stem = kind == SYMBOL_DATA_DEPENDENT ? "count" : "unknown";
    char *name = NULL;
    do {
        name = arena_format(&sym->arena, "%s_%u", stem, (unsigned)sym->made_up_count++);
    } while (name && map_get(&sym->symbol_names, hash_string(name, 0)));
    return name;
}

const Expr *sym_symbol(Sym *sym, const Symbol *symbol)
{
    char *name = symbol->name ? arena_string(&sym->arena, symbol->name, strlen(symbol->name))
                              : make_up_name(sym, symbol->kind);
    Symbol *copy = arena_copy(&sym->arena, symbol, 1, sizeof *symbol);
    Expr *expr = new_expr(sym, EXPR_SYMBOL);
    if (!name || !copy || !expr ||
        !map_put(sym->context, &sym->symbol_names, hash_string(name, 0), name)) {
        return NULL;
    }
    copy->name = name;
    expr->symbol = copy;
    expr->symbol_kinds = (uint8_t)(1U << symbol->kind);
    expr->symbol_bits = UINT64_C(1) << (expr->id % 64);
    expr->known.range = (Interval){symbol->min, symbol->max};
    return expr;
}

const Expr *memoized(Sym *sym, Operation operation, BinaryFunction compute, const Expr *a,
                     const Expr *b)
{
    if (!a || !b) {
        return NULL;
    }
    Memo *memo = &sym->memos[(a->id * 61U + b->id * 7U + operation * 131U) % MEMO_COUNT];
    if (memo->a == a && memo->b == b && memo->operation == operation && memo->epoch == sym->epoch) {
        return memo->result;
    }
    const Expr *result = compute(sym, a, b);
    /* A division that leaves a rest is an answer too. */
    if (result || (operation == OPERATION_EXACT_DIVIDE && !sym->context->failure)) {
        *memo = (Memo){operation, sym->epoch, a, b, result};
    }
    return result;
}
