/* Symbols for sizes that are not known, and what valid runs force them to equal. */
#include <inttypes.h>

#include "analysis/state.h"

const Expr *symbol_at(Analysis *analysis, const Object *where, size_t output, int axis,
                      const Symbol *symbol)
{
    /* Two calls of one function have sizes of their own. */
    uint64_t place[] = {
        analysis->frame ? analysis->frame->path : 0,
        where->id,
        output,
        (uint64_t)axis,
        symbol->kind,
        (uint64_t)symbol->min,
        (uint64_t)symbol->max,
    };
    uint64_t key = hash_bytes(place, sizeof place, 0);
    const Expr *size = map_get(&analysis->symbols, key);
    if (!size) {
        /* Seen from outside, a size that a function makes arises at the outermost call. */
        Symbol own = *symbol;
        for (const Frame *frame = analysis->frame; frame; frame = frame->caller) {
            own.origin = frame->site;
        }
        size = sym_symbol(analysis->sym, &own);
        map_put(analysis->context, &analysis->symbols, key, (void *)size);
    }
    return size;
}

static const Expr *apply_bindings(const Analysis *analysis, const Graph *graph, const Expr *size)
{
    const Binding *bindings = analysis->bindings.items;
    for (size_t i = 0; i < analysis->bindings.count; i++) {
        const Binding *binding = &bindings[i];
        if (!size || expr_kind(size) == EXPR_INT) {
            break;
        }
        bool is_whole = size == binding->size;
        if ((is_whole || (expr_symbol(binding->size) && expr_contains(size, binding->size))) &&
            graph_encloses(binding->graph, graph)) {
            size = is_whole ? binding->better
                            : sym_substitute(analysis->sym, size, binding->size, binding->better);
        }
    }
    return size;
}

static void settle_elements(Analysis *analysis, const Graph *graph, Value *value)
{
    size_t count = 0;
    if (analysis->bindings.count == 0 || !value->elements ||
        !value_static_shape(value, NULL, &count)) {
        return;
    }
    Element *elements = arena_copy(&analysis->scratch, value->elements, count, sizeof *elements);
    for (size_t i = 0; elements && i < count; i++) {
        elements[i].value = apply_bindings(analysis, graph, elements[i].value);
    }
    value->elements = elements;
}

void settle_sizes(Analysis *analysis, const Graph *graph, const Object *where, size_t output,
                  const Symbol *unknown, Value *value)
{
    const Expr **dims = NULL;
    for (int i = 0; i < value_rank(value); i++) {
        const Expr *size = value->dims[i];
        if (size && expr_kind(size) == EXPR_INT && expr_constant(size) >= 0) {
            continue;
        }
        if (!size || expr_upper_bound(size) < 0) {
            size = symbol_at(analysis, where, output, i, unknown);
        }
        size = apply_bindings(analysis, graph, size);
        if (size != value->dims[i] && !dims) {
            dims = arena_copy(&analysis->scratch, value->dims, (size_t)value->rank, sizeof *dims);
            if (!dims) {
                *value = (Value){0};
                return;
            }
            value->dims = dims;
        }
        if (dims) {
            dims[i] = size;
        }
    }
    settle_elements(analysis, graph, value);
}

void forget_bindings(Analysis *analysis, const Graph *graph)
{
    Binding *bindings = analysis->bindings.items;
    size_t kept = 0;
    for (size_t i = 0; i < analysis->bindings.count; i++) {
        if (!graph_encloses(graph, bindings[i].graph)) {
            bindings[kept++] = bindings[i];
        }
    }
    analysis->bindings.count = kept;
}

/* Lower is better known. */
static int obscurity(const Expr *size)
{
    static const SymbolKind worst_first[] = {SYMBOL_OPAQUE, SYMBOL_DATA_DEPENDENT, SYMBOL_UNNAMED,
                                             SYMBOL_NAMED};
    for (size_t i = 0; i < COUNT_OF(worst_first); i++) {
        if (expr_find_symbol(size, worst_first[i])) {
            return (int)(COUNT_OF(worst_first) - i);
        }
    }
    return 0;
}

bool is_over_inputs(const Expr *size)
{
    return !expr_find_symbol(size, SYMBOL_OPAQUE) && !expr_find_symbol(size, SYMBOL_DATA_DEPENDENT);
}

static bool is_better(const Expr *a, const Expr *b)
{
    /* A broadcast gives a maximum, which the size that it turns out to be explains. */
    if ((expr_kind(a) == EXPR_MAX) != (expr_kind(b) == EXPR_MAX)) {
        return expr_kind(b) == EXPR_MAX;
    }
    if (obscurity(a) != obscurity(b)) {
        return obscurity(a) < obscurity(b);
    }
    /* `past + new` says more than `total`. */
    if (is_over_inputs(a) && (expr_symbol(a) != NULL) != (expr_symbol(b) != NULL)) {
        return expr_symbol(b) != NULL;
    }
    if (expr_lower_bound(a) != expr_lower_bound(b)) {
        return expr_lower_bound(a) < expr_lower_bound(b);
    }
    return expr_id(a) < expr_id(b);
}

/* `better` must be known wherever `size` is, so it may not name a size that arises later. */
static bool may_bind(const Expr *size, const Expr *better)
{
    const Symbol *symbol = expr_symbol(size);
    if (!symbol) {
        return expr_kind(size) == EXPR_MAX && is_over_inputs(better);
    }
    if (expr_contains(better, size)) {
        return false;
    }
    if (symbol->kind == SYMBOL_NAMED || symbol->kind == SYMBOL_UNNAMED) {
        return is_over_inputs(better);
    }
    if (is_over_inputs(better)) {
        /* A runtime still sees a size that depends on data, whatever it must come to. */
        return symbol->kind == SYMBOL_OPAQUE;
    }
    return expr_symbol(better) && expr_id(better) < expr_id(size);
}

/* Solves a size that is linear in one name. */
static ForcedSize solve_for_name(Sym *sym, const Expr *size, int64_t number)
{
    const Expr *name = expr_find_symbol(size, SYMBOL_NAMED);
    int64_t at_one = 0;
    int64_t at_two = 0;
    if (!expr_int(sym_substitute(sym, size, name, sym_int(sym, 1)), &at_one) ||
        !expr_int(sym_substitute(sym, size, name, sym_int(sym, 2)), &at_two) || at_one < 0 ||
        at_two <= at_one || number < at_one || number == INT64_MAX) {
        return (ForcedSize){0};
    }
    int64_t value = (number - at_one) / (at_two - at_one) + 1;
    bool solves = expr_is(sym_substitute(sym, size, name, sym_int(sym, value)), number);
    return (ForcedSize){solves ? expr_symbol(name)->name : NULL, value};
}

/*
 * Exporters leave out the names of sizes that are fixed in truth, such as the channels. So a size
 * without a name counts as dynamic only where it is the batch, and a Reshape alone pins it.
 */
static bool is_reshaped_batch(Inference *call, const Expr *size)
{
    const Graph *graph = call->node->graph;
    const Tensor *first = graph->inputs.count > 0 ? graph_input(graph, 0) : NULL;
    const Expr *batch = first ? value_dim(&first->value, 0) : NULL;
    int64_t per_sample = 0;
    return node_is(call->node, "Reshape") && expr_symbol(batch) && value_rank(&first->value) > 1 &&
           expr_int(sym_substitute(call->sym, size, batch, sym_int(call->sym, 1)), &per_sample);
}

/* A branch may be chosen for the very size that it forces. */
static bool is_in_branch(const Node *node)
{
    for (const Node *owner = node->graph->owner; owner; owner = owner->graph->owner) {
        if (node_is(owner, "If")) {
            return true;
        }
    }
    return false;
}

/* The size when each dimension of the inputs is `value`. */
static const Expr *size_at(Sym *sym, const Expr *size, int64_t value)
{
    for (SymbolKind kind = SYMBOL_NAMED; kind <= SYMBOL_UNNAMED; kind++) {
        for (const Expr *symbol; (symbol = expr_find_symbol(size, kind));) {
            size = sym_substitute(sym, size, symbol, sym_int(sym, value));
        }
    }
    return size;
}

static void note_forced_size(Inference *call, const Expr *size, const Expr *number)
{
    Visit *visit = visit_of(call);
    bool is_named = expr_find_symbol(size, SYMBOL_NAMED) != NULL;
    bool is_forced = visit->node->graph->owner ? is_named && !is_in_branch(visit->node)
                                               : is_named || is_reshaped_batch(call, size);
    /* `2*batch//batch`, over two namesakes, asks only that they agree. */
    if (is_forced &&
        (size_at(call->sym, size, 120) != number || size_at(call->sym, size, 840) != number)) {
        add_remark(visit, REMARK_FORCED_SIZE,
                   arena_format(call->scratch, "it runs only when %s is %" PRId64,
                                infer_expr_text(call, size), expr_constant(number)));
        if (is_named && visit->remark.kind == REMARK_FORCED_SIZE && !visit->remark.forced.name) {
            visit->remark.forced = solve_for_name(call->sym, size, expr_constant(number));
        }
    }
}

/* `past + new == other + new` says that two symbols are equal. */
static bool differ_by_symbols(Sym *sym, const Expr *a, const Expr *b, const Expr **symbols)
{
    const Expr *difference = sym_sub(sym, a, b);
    size_t count = 0;
    const Term *terms = difference ? expr_terms(difference, &count) : NULL;
    if (count != 2 || expr_constant(difference) != 0 ||
        terms[0].coefficient != -terms[1].coefficient) {
        return false;
    }
    symbols[0] = terms[0].expr;
    symbols[1] = terms[1].expr;
    return expr_symbol(symbols[0]) && expr_symbol(symbols[1]);
}

static bool always_runs(const Analysis *analysis, const Node *node)
{
    return !analysis->frame && node->graph == analysis->model->graph;
}

static void assume_positive(Analysis *analysis, const Expr *size)
{
    size_t count = 0;
    const Term *terms = expr_terms(size, &count);
    if (count == 1 && expr_constant(size) == 0 && terms[0].coefficient > 0 &&
        expr_kind(terms[0].expr) == EXPR_PRODUCT) {
        const Expr *const *factors = expr_operands(terms[0].expr, &count);
        for (size_t i = 0; i < count; i++) {
            if (expr_lower_bound(factors[i]) == 0) {
                assume_positive(analysis, factors[i]);
            }
        }
    }
    const Expr *const *operands = NULL;
    count = broadcast_operands(analysis, count == 1 && !expr_constant(size) ? terms[0].expr : size,
                               &operands);
    for (size_t i = 0; i < count; i++) {
        assume_positive(analysis, operands[i]);
    }
    sym_assume_at_least(analysis->sym, size, 1);
}

void require_positive(Inference *call, const Expr *size)
{
    Analysis *analysis = visit_of(call)->analysis;
    Node *node = visit_of(call)->node;

    /* Only a whole run learns: a node that an edit tries out may never become part of the graph. */
    if (!size || expr_lower_bound(size) > 0 || !analysis->whole_run ||
        !always_runs(analysis, node)) {
        return;
    }
    size_t before = count_possibly_empty(analysis);
    assume_positive(analysis, size);
    node->binds_sizes = true;
    analysis->learnt_positive |= count_possibly_empty(analysis) < before;
}

const Expr *unify_sizes(Inference *call, const Expr *a, const Expr *b)
{
    Visit *visit = visit_of(call);
    Analysis *analysis = visit->analysis;
    a = apply_bindings(analysis, visit->node->graph, a);
    b = apply_bindings(analysis, visit->node->graph, b);
    if (!a || !b || a == b) {
        return a ? a : b;
    }
    const Expr *symbols[2];
    if (!expr_symbol(a) && differ_by_symbols(call->sym, a, b, symbols)) {
        unify_sizes(call, symbols[0], symbols[1]);
        return apply_bindings(analysis, visit->node->graph, a);
    }
    if (expr_lower_bound(a) > 0 || expr_lower_bound(b) > 0) {
        require_positive(call, a);
        require_positive(call, b);
    }
    const Expr *better = is_better(a, b) ? a : b;
    const Expr *size = better == a ? b : a;
    if (expr_kind(better) == EXPR_INT && is_over_inputs(size)) {
        /* The model is meant to be dynamic there, and stays so. */
        note_forced_size(call, size, better);
        return size;
    }
    if (analysis->whole_run && !analysis->frame && may_bind(size, better) &&
        analysis->bindings.count < LIMIT_SIZE_BINDINGS) {
        Binding *binding = array_push(call->context, &analysis->bindings, sizeof *binding);
        if (binding) {
            *binding = (Binding){visit->node->graph, size, better};
            visit->node->binds_sizes = true;
            analysis->rebindings += visit->node->graph == analysis->model->graph;
        }
    }
    return better;
}

static bool arises_within(const Expr *size, const Node *node)
{
    const Symbol *symbol = expr_symbol(size);
    if (symbol) {
        return symbol->origin && node_within(symbol->origin, node->graph) == node;
    }
    size_t count = 0;
    if (expr_kind(size) == EXPR_SUM) {
        const Term *terms = expr_terms(size, &count);
        for (size_t i = 0; i < count; i++) {
            if (arises_within(terms[i].expr, node)) {
                return true;
            }
        }
        return false;
    }
    const Expr *const *operands = expr_operands(size, &count);
    for (size_t i = 0; i < count; i++) {
        if (arises_within(operands[i], node)) {
            return true;
        }
    }
    return false;
}

bool size_is_visible(Inference *call, const Expr *size)
{
    const Visit *visit = visit_of(call);
    if (size && visit->analysis->frame) {
        /* Within a call, origins do not tell one node's sizes from another's. */
        return is_over_inputs(size);
    }
    return size && !arises_within(size, visit->node);
}
