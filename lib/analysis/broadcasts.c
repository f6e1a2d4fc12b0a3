/*
 * The size that several sizes of the inputs broadcast to, when any of them may be the 1.
 *
 * Without `equal_names` that is the common case: every mask meets its tokens. The exact expression
 * would then be part of each later size, and too large to reason about. So each set of operands
 * gets one symbol, and meeting one of its operands again changes nothing.
 */
#include "analysis/state.h"

typedef struct Broadcast {
    const Expr *symbol;
    size_t count;
    const Expr *operands[LIMIT_EXPR_FACTORS]; /* Ordered by id. */
} Broadcast;

size_t broadcast_operands(const Analysis *analysis, const Expr *size, const Expr *const **operands)
{
    const Broadcast *known = map_get(&analysis->broadcasts, pointer_key(size));
    *operands = known ? known->operands : NULL;
    return known ? known->count : 0;
}

static bool add_operand(Broadcast *set, const Expr *size)
{
    size_t place = 0;
    while (place < set->count && expr_id(set->operands[place]) < expr_id(size)) {
        place++;
    }
    if (place < set->count && set->operands[place] == size) {
        return true;
    }
    if (set->count == COUNT_OF(set->operands)) {
        return false;
    }
    for (size_t i = set->count++; i > place; i--) {
        set->operands[i] = set->operands[i - 1];
    }
    set->operands[place] = size;
    return true;
}

static bool add_operands(const Analysis *analysis, Broadcast *set, const Expr *size)
{
    const Expr *const *operands = NULL;
    size_t count = broadcast_operands(analysis, size, &operands);
    bool fits = count > 0 || add_operand(set, size);
    for (size_t i = 0; i < count && fits; i++) {
        fits = add_operand(set, operands[i]);
    }
    return fits;
}

/* It goes by the name that all its operands have, which is what a message should call it. */
static const Expr *new_symbol(Analysis *analysis, const Broadcast *set)
{
    const Symbol *first = expr_symbol(set->operands[0]);
    Symbol symbol = {.kind = SYMBOL_UNNAMED, .max = INT64_MAX};
    bool are_namesakes = first && first->kind == SYMBOL_NAMED;
    for (size_t i = 1; i < set->count && are_namesakes; i++) {
        const Symbol *other = expr_symbol(set->operands[i]);
        are_namesakes = other && strcmp(other->name, first->name) == 0;
    }
    if (are_namesakes) {
        symbol.kind = SYMBOL_NAMED;
        symbol.name = first->name;
    }
    return sym_symbol(analysis->sym, &symbol);
}

static const Broadcast *intern(Analysis *analysis, const Broadcast *set)
{
    uint64_t key = 0;
    for (size_t i = 0; i < set->count; i++) {
        key = hash_combine(key, expr_id(set->operands[i]));
    }
    Broadcast *known = map_get(&analysis->broadcasts, key);
    if (known) {
        bool same = known->count == set->count &&
                    memcmp(known->operands, set->operands, set->count * sizeof *set->operands) == 0;
        return same ? known : NULL;
    }
    known = arena_copy(&analysis->values, set, 1, sizeof *set);
    if (!known) {
        return NULL;
    }
    known->symbol = new_symbol(analysis, set);
    bool stored =
        known->symbol && map_put(analysis->context, &analysis->broadcasts, key, known) &&
        map_put(analysis->context, &analysis->broadcasts, pointer_key(known->symbol), known);
    return stored ? known : NULL;
}

const Expr *broadcast_size(Inference *call, const Expr *a, const Expr *b)
{
    Analysis *analysis = visit_of(call)->analysis;
    Broadcast set = {0};
    if (analysis->describing || assumptions_in_force(analysis).equal_names || !a || !b ||
        !is_over_inputs(a) || !is_over_inputs(b) || !add_operands(analysis, &set, a) ||
        !add_operands(analysis, &set, b)) {
        return NULL;
    }
    const Broadcast *known = intern(analysis, &set);
    bool is_positive = true;
    for (size_t i = 0; i < set.count; i++) {
        is_positive = is_positive && expr_lower_bound(set.operands[i]) > 0;
    }
    if (known && is_positive) {
        sym_assume_at_least(analysis->sym, known->symbol, 1);
    }
    return known ? known->symbol : NULL;
}
