#include "passes/shape/size_builder.h"

#include "passes/shape/size_table.h"

static Context *builder_context(const SizeBuilder *builder)
{
    return &edit_model(builder->edit)->context;
}

void size_builder_init(SizeBuilder *builder, Edit *edit)
{
    *builder = (SizeBuilder){.edit = edit};
}

void size_builder_free(SizeBuilder *builder)
{
    map_free(builder_context(builder), &builder->entries);
}

SizeEntry *size_entry(SizeBuilder *builder, int rank, const Expr *const *sizes, int count)
{
    size_t bytes = (size_t)count * sizeof *sizes;
    uint64_t hash = hash_bytes(sizes, bytes, (uint64_t)rank);
    SizeEntry *first = map_get(&builder->entries, hash);
    for (SizeEntry *entry = first; entry; entry = entry->next_with_hash) {
        if (entry->rank == rank && entry->count == count && !memcmp(entry->sizes, sizes, bytes)) {
            return entry;
        }
    }
    SizeEntry *entry = edit_scratch(builder->edit, 1, sizeof *entry);
    const Expr **copy = edit_scratch(builder->edit, (size_t)count, sizeof *copy);
    if (!entry || !copy || !map_put(builder_context(builder), &builder->entries, hash, entry)) {
        return NULL;
    }
    memcpy(copy, sizes, bytes);
    *entry = (SizeEntry){rank, count, copy, first};
    return entry;
}

void size_builder_offer_sizes(SizeBuilder *builder, Tensor *tensor)
{
    Dims sizes;
    if (tensor_sizes(tensor, &sizes)) {
        SizeEntry *entry = size_entry(builder, tensor->value.rank, sizes.at, sizes.count);
        if (entry && !entry->tensor) {
            entry->tensor = tensor;
        }
    }
}

void size_builder_offer_with_parts(SizeBuilder *builder, Tensor *tensor)
{
    const Node *concat = tensor_made_by(tensor, "Concat");
    size_builder_offer_sizes(builder, tensor);
    for (size_t i = 0; concat && i < concat->input_count && i < LIMIT_RANK; i++) {
        size_builder_offer_sizes(builder, node_input(concat, i));
    }
}

static bool offer_source(SizeEntry *entry, Tensor *tensor, int cost)
{
    bool is_better = entry && (!entry->source || cost < entry->source_cost);
    if (is_better) {
        entry->source = tensor;
        entry->source_cost = cost;
    }
    return is_better;
}

void size_builder_offer_shape(SizeBuilder *builder, Tensor *tensor, int cost)
{
    Dims dims;
    if (!tensor_dims(tensor, &dims) || value_static_shape(&tensor->value, NULL, NULL)) {
        return;
    }
    /* Most tensors have the shape of an earlier one, whose offer of each size then stands too. */
    if (!offer_source(size_entry(builder, 1, dims.at, dims.count), tensor, cost)) {
        return;
    }
    for (int i = 0; i < dims.count; i++) {
        if (!size_is_number(dims.at[i])) {
            offer_source(size_entry(builder, 0, &dims.at[i], 1), tensor, cost);
        }
    }
}

void size_builder_offer_formula(SizeBuilder *builder, const Node *node)
{
    static const char *const ops[] = {"Add", "Sub", "Mul", "Div", "Mod", "Min", "Max"};
    bool is_arithmetic = false;
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        is_arithmetic |= node_is(node, ops[i]);
    }
    Dims sizes;
    if (!is_arithmetic || node->input_count != 2 || node_int(node, "fmod", 0) != 0 ||
        !tensor_sizes(node_output(node, 0), &sizes)) {
        return;
    }
    SizeEntry *entry = size_entry(builder, 1, sizes.at, sizes.count);
    if (entry && !entry->formula) {
        entry->formula = node;
    }
}

static Tensor *emit_constant(Edit *edit, const SizeEntry *entry)
{
    int64_t numbers[LIMIT_RANK] = {0};
    for (int i = 0; i < entry->count; i++) {
        numbers[i] = expr_constant(entry->sizes[i]);
    }
    return entry->rank == 0 ? edit_int64(edit, numbers[0])
                            : edit_int64s(edit, numbers, (size_t)entry->count);
}

static Tensor *emit_read(SizeBuilder *builder, const SizePlan *plan)
{
    Node *node = edit_node(builder->edit, plan->op, &plan->source, 1);
    int end = plan->start + plan->entry->count;
    if (plan->start > 0) {
        edit_int(builder->edit, node, "start", plan->start);
    }
    if (plan->entry->rank == 1 && end < plan->source->value.rank) {
        edit_int(builder->edit, node, "end", end);
    }
    if (plan->cost - SIZE_NODE_COST > builder->dearest_read) {
        builder->dearest_read = plan->cost - SIZE_NODE_COST;
    }
    builder->inner_reads += plan->source->producer != NULL;
    return edit_finish(builder->edit, node);
}

static Tensor *emit_node(Edit *edit, const char *op, Tensor **inputs, size_t count)
{
    if (strcmp(op, "Concat") == 0) {
        return edit_concat(edit, inputs, count, 0);
    }
    if (strcmp(op, "Squeeze") == 0 || strcmp(op, "Unsqueeze") == 0) {
        return edit_with_ints(edit, op, inputs[0], "axes", (const int64_t[]){0}, 1);
    }
    if (strcmp(op, "Gather") == 0) {
        return edit_gather(edit, inputs[0], inputs[1], 0);
    }
    return edit_op(edit, op, inputs, count);
}

/* Plans are no deeper than LIMIT_SIZE_PLAN_DEPTH times the few levels that one step adds. */
static Tensor *emit_plan(SizeBuilder *builder, const SizePlan *plan)
{
    SizeEntry *entry = plan->entry;
    if (entry->tensor) {
        return entry->tensor;
    }
    if (!plan->op) {
        entry->tensor = emit_constant(builder->edit, entry);
    } else if (plan->source) {
        entry->tensor = emit_read(builder, plan);
    } else {
        Tensor *inputs[LIMIT_RANK] = {NULL};
        for (size_t i = 0; i < plan->input_count; i++) {
            inputs[i] = emit_plan(builder, plan->inputs[i]);
        }
        entry->tensor = emit_node(builder->edit, plan->op, inputs, plan->input_count);
    }
    return entry->tensor;
}

Tensor *size_builder_emit(SizeBuilder *builder, int rank, const Dims *choices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const SizeEntry *entry = size_entry(builder, rank, choices[i].at, choices[i].count);
        if (entry && entry->tensor) {
            return entry->tensor;
        }
    }
    builder->request++;
    const SizePlan *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const SizePlan *plan = size_plan(builder, rank, choices[i].at, choices[i].count);
        if (plan && (!best || plan->cost < best->cost)) {
            best = plan;
        }
    }
    return best ? emit_plan(builder, best) : NULL;
}

/* Adds the target, and the same with -1 in place of each size that allows it. */
static size_t add_with_wildcards(Sym *sym, const Dims *target, const Dims *to, Dims *choices,
                                 size_t room)
{
    size_t count = 0;
    choices[count++] = *target;
    for (int i = 0; i < target->count; i++) {
        if (target->at[i] != to->at[i] && !expr_is(target->at[i], 0)) {
            return count;
        }
    }
    for (int i = 0; i < target->count && count < room; i++) {
        if (!size_is_number(target->at[i]) && dims_can_infer(to, i)) {
            choices[count] = *target;
            choices[count++].at[i] = sym_int(sym, -1);
        }
    }
    return count;
}

size_t reshape_targets(Sym *sym, const Value *from, const Dims *to, const Dims *given,
                       bool allow_zero, Dims *choices)
{
    Dims spelt = *to;
    Dims copying = *to;
    for (int i = 0; i < to->count; i++) {
        bool copies = !allow_zero && value_dim(from, i) == to->at[i];
        if (!allow_zero && !copies && !size_is_positive(to->at[i])) {
            /* Spelt out, a size of 0 would copy a dimension. */
            if (!given && !dims_can_infer(to, i)) {
                return 0;
            }
            spelt.at[i] = given ? given->at[i] : sym_int(sym, -1);
        }
        copying.at[i] = copies && !size_is_number(to->at[i]) ? sym_int(sym, 0) : spelt.at[i];
    }
    size_t count = add_with_wildcards(sym, &spelt, to, choices, TARGET_CHOICES / 2);
    if (!dims_equal(&copying, &spelt)) {
        count += add_with_wildcards(sym, &copying, to, choices + count, TARGET_CHOICES / 2 - 1);
    }
    if (given) {
        choices[count++] = *given;
    }
    return count;
}

size_t expand_targets(Sym *sym, const Dims *from, const Dims *to, Dims *choices)
{
    choices[0] = *to;
    Dims *least = &choices[1];
    least->count = 0;
    for (int i = 0; i < to->count; i++) {
        int axis = i - (to->count - from->count);
        bool has_it = axis >= 0 && from->at[axis] == to->at[i];
        if (!has_it || least->count > 0 || i == to->count - 1) {
            least->at[least->count++] = has_it ? sym_int(sym, 1) : to->at[i];
        }
    }
    return EXPAND_CHOICES;
}
