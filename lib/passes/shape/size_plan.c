/* The search for the cheapest way to compute a list of sizes. Every function takes NULL plans. */
#include "passes/shape/size_table.h"

static Sym *builder_sym(const SizeBuilder *builder)
{
    return edit_sym(builder->edit);
}

static const SizePlan *cheaper(const SizePlan *a, const SizePlan *b)
{
    return !a || (b && b->cost < a->cost) ? b : a;
}

static const SizePlan *keep_plan(SizeBuilder *builder, SizePlan plan)
{
    SizePlan *copy = edit_scratch(builder->edit, 1, sizeof *copy);
    if (copy) {
        *copy = plan;
    }
    return copy;
}

static const SizePlan *plan_op(SizeBuilder *builder, SizeEntry *entry, const char *op,
                               const SizePlan *const *inputs, size_t count)
{
    int cost = SIZE_NODE_COST;
    for (size_t i = 0; i < count; i++) {
        if (!inputs[i] || inputs[i]->cost > LIMIT_SIZE_PLAN_NODES * SIZE_NODE_COST) {
            return NULL;
        }
        cost += inputs[i]->cost;
    }
    const SizePlan **copy = edit_scratch(builder->edit, count, sizeof *copy);
    if (!copy) {
        return NULL;
    }
    memcpy(copy, inputs, count * sizeof *copy);
    return keep_plan(builder, (SizePlan){entry, cost, op, copy, count});
}

/* `a op b`, on operands of the entry's rank. */
static const SizePlan *plan_binary(SizeBuilder *builder, SizeEntry *entry, const char *op,
                                   const Expr *a, const Expr *b)
{
    if (!a || !b) {
        return NULL;
    }
    const SizePlan *inputs[2];
    inputs[0] = size_plan(builder, entry->rank, &a, 1);
    inputs[1] = inputs[0] ? size_plan(builder, entry->rank, &b, 1) : NULL;
    return plan_op(builder, entry, op, inputs, 2);
}

/* For each of the entry's sizes, an axis that has it; neighbours where that is possible. */
static bool find_axes(const SizeEntry *entry, const Dims *dims, int *axes, bool *contiguous)
{
    *contiguous = true;
    for (int i = 0; i < entry->count; i++) {
        int axis = i > 0 ? axes[i - 1] + 1 : dims->count;
        if (axis == dims->count || dims->at[axis] != entry->sizes[i]) {
            *contiguous &= i == 0;
            axis = 0;
            while (axis < dims->count && dims->at[axis] != entry->sizes[i]) {
                axis++;
            }
        }
        if (axis == dims->count) {
            return false;
        }
        axes[i] = axis;
    }
    return true;
}

/* Takes all of the entry's sizes from the shape of the tensor that `holder` was offered. */
static const SizePlan *plan_read(SizeBuilder *builder, SizeEntry *entry, const SizeEntry *holder)
{
    Dims dims;
    int axes[LIMIT_RANK] = {0};
    bool contiguous = false;
    if (!holder || !tensor_dims(holder->source, &dims) ||
        !find_axes(entry, &dims, axes, &contiguous)) {
        return NULL;
    }
    SizePlan read = {entry, SIZE_NODE_COST + holder->source_cost, "Shape",
                     .source = holder->source};
    if (entry->rank == 1 && contiguous && entry->count == dims.count) {
        return keep_plan(builder, read);
    }
    const Expr *indices[LIMIT_RANK];
    for (int i = 0; i < entry->count; i++) {
        indices[i] = sym_int(builder_sym(builder), axes[i]);
    }
    const SizePlan *inputs[2];
    inputs[0] = size_plan(builder, 1, dims.at, dims.count);
    inputs[1] = size_plan(builder, entry->rank, indices, entry->count);
    const SizePlan *gather = plan_op(builder, entry, "Gather", inputs, 2);
    if (entry->rank == 1 && contiguous && builder->slices_shape) {
        read.start = axes[0];
        return cheaper(gather, keep_plan(builder, read));
    }
    return gather;
}

static const SizePlan *plan_sum(SizeBuilder *builder, SizeEntry *entry, const Expr *sum)
{
    Sym *sym = builder_sym(builder);
    size_t count = 0;
    const Term *terms = expr_terms(sum, &count);
    const Expr *factor = sym_int(sym, terms[0].coefficient);
    const SizePlan *best = NULL;
    if (terms[0].coefficient != 1) {
        best = plan_binary(builder, entry, "Mul", sym_exact_div(sym, sum, factor), factor);
    }
    if (expr_constant(sum) != 0) {
        const Expr *constant = sym_int(sym, expr_constant(sum));
        const Expr *rest = sym_sub(sym, sum, constant);
        best = cheaper(best, plan_binary(builder, entry, "Add", rest, constant));
        if (terms[0].coefficient < 0) {
            const Expr *negated = sym_mul_int(sym, rest, -1);
            best = cheaper(best, plan_binary(builder, entry, "Sub", constant, negated));
        }
    }
    for (size_t i = 0; count > 1 && i < count && i < 2; i++) {
        const Expr *term = sym_mul_int(sym, terms[i].expr, terms[i].coefficient);
        bool adds = terms[i].coefficient > 0;
        best =
            cheaper(best, plan_binary(builder, entry, adds ? "Add" : "Sub", sym_sub(sym, sum, term),
                                      adds ? term : sym_mul_int(sym, term, -1)));
    }
    return best;
}

/* From the way the expression is built. */
static const SizePlan *plan_expression(SizeBuilder *builder, SizeEntry *entry)
{
    Sym *sym = builder_sym(builder);
    const Expr *size = entry->sizes[0];
    size_t count = 0;
    const Expr *const *operands = expr_operands(size, &count);
    switch (expr_kind(size)) {
    case EXPR_SUM:
        return plan_sum(builder, entry, size);
    case EXPR_PRODUCT:
        return plan_binary(builder, entry, "Mul", operands[0],
                           sym_product(sym, operands + 1, count - 1));
    case EXPR_FLOOR_DIV:
        /* Div rounds toward zero. */
        if (expr_lower_bound(operands[0]) < 0 || !size_is_positive(operands[1])) {
            return NULL;
        }
        return plan_binary(builder, entry, "Div", operands[0], operands[1]);
    default:
        return NULL;
    }
}

/* As the graph did. This covers Mod, Min and Max, which not every runtime has for integers. */
static const SizePlan *plan_formula(SizeBuilder *builder, SizeEntry *entry)
{
    const SizeEntry *vector = size_entry(builder, 1, entry->sizes, entry->count);
    if (!vector || !vector->formula) {
        return NULL;
    }
    const SizePlan *inputs[2] = {NULL, NULL};
    for (size_t i = 0; i < 2; i++) {
        Dims operand;
        if (tensor_sizes(node_input(vector->formula, i), &operand)) {
            inputs[i] = size_plan(builder, entry->rank, operand.at, operand.count);
        }
    }
    return plan_op(builder, entry, vector->formula->op, inputs, 2);
}

static const SizePlan *plan_single(SizeBuilder *builder, SizeEntry *entry)
{
    const SizePlan *best = plan_read(builder, entry, size_entry(builder, 0, entry->sizes, 1));
    const SizeEntry *vector = size_entry(builder, 1, entry->sizes, 1);
    if (vector && vector->source) {
        SizePlan read = {entry, SIZE_NODE_COST + vector->source_cost,
                         entry->rank ? "Shape" : "Size", .source = vector->source};
        best = cheaper(best, keep_plan(builder, read));
    }
    if (best && best->cost <= SIZE_NODE_COST) {
        return best;
    }
    best = cheaper(best, plan_formula(builder, entry));
    best = cheaper(best, plan_expression(builder, entry));
    const SizePlan *other = size_plan(builder, 1 - entry->rank, entry->sizes, 1);
    return cheaper(best, plan_op(builder, entry, entry->rank ? "Unsqueeze" : "Squeeze", &other, 1));
}

/* Appends the parts for a run of sizes: the run in one piece, or else each size alone. */
static size_t plan_run(SizeBuilder *builder, const Expr *const *sizes, int count, bool may_be_whole,
                       const SizePlan **parts)
{
    const SizePlan *whole = may_be_whole ? size_plan(builder, 1, sizes, count) : NULL;
    if (whole && whole->cost == 0) {
        parts[0] = whole;
        return 1;
    }
    int cost = 0;
    bool complete = true;
    for (int i = 0; i < count; i++) {
        parts[i] = size_plan(builder, 1, &sizes[i], 1);
        complete &= parts[i] != NULL;
        cost += parts[i] ? parts[i]->cost : 0;
    }
    if (whole && (!complete || whole->cost < cost)) {
        parts[0] = whole;
        return 1;
    }
    return (size_t)count;
}

static const SizePlan *plan_concat(SizeBuilder *builder, SizeEntry *entry)
{
    const SizePlan *parts[LIMIT_RANK];
    size_t count = 0;
    for (int start = 0, end = 0; start < entry->count; start = end) {
        bool numbers = size_is_number(entry->sizes[start]);
        while (end < entry->count && size_is_number(entry->sizes[end]) == numbers) {
            end++;
        }
        int length = end - start;
        count +=
            plan_run(builder, entry->sizes + start, length, length < entry->count, parts + count);
    }
    return plan_op(builder, entry, "Concat", parts, count);
}

static const SizePlan *plan_vector(SizeBuilder *builder, SizeEntry *entry)
{
    const SizePlan *best = plan_read(builder, entry, entry);
    best = cheaper(best, plan_concat(builder, entry));
    for (int i = 0; i < entry->count; i++) {
        if (!size_is_number(entry->sizes[i])) {
            const SizeEntry *holder = size_entry(builder, 0, &entry->sizes[i], 1);
            best = cheaper(best, plan_read(builder, entry, holder));
        }
    }
    return cheaper(best, plan_formula(builder, entry));
}

const SizePlan *size_plan(SizeBuilder *builder, int rank, const Expr *const *sizes, int count)
{
    bool constant = true;
    for (int i = 0; i < count; i++) {
        if (!sizes[i]) {
            return NULL;
        }
        constant &= size_is_number(sizes[i]);
    }
    SizeEntry *entry = size_entry(builder, rank, sizes, count);
    if (!entry || entry->request == builder->request) {
        return entry ? entry->plan : NULL;
    }
    bool ready = entry->tensor || constant;
    if (!ready && builder->depth == LIMIT_SIZE_PLAN_DEPTH) {
        return NULL;
    }
    entry->request = builder->request;
    entry->plan = NULL;
    if (ready) {
        entry->plan = keep_plan(builder, (SizePlan){.entry = entry});
        return entry->plan;
    }
    builder->depth++;
    entry->plan = count == 1 ? plan_single(builder, entry) : plan_vector(builder, entry);
    builder->depth--;
    return entry->plan;
}
