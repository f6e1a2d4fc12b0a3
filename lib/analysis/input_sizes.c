/*
 * The symbols of the inputs' dimensions. Each has its own, and may be 0, unless that is granted
 * otherwise.
 *
 * `nonempty` does not cover a size that the user excepts, nor one that reaches the axis of a Concat
 * or a cache of an attention op: a key-value cache starts empty. It covers what is appended to one.
 */
#include "analysis/state.h"
#include "base/checked.h"
#include "ir/declared.h"

typedef struct InputSize {
    const Expr *symbol; /* NULL when it is to be made anew. */
    const Tensor *input;
    int axis;
    Name name;
    bool may_be_empty;
    bool reached;
    bool is_cache;
    bool extends_cache;
} InputSize;

static bool is_listed(const List *names, Name name)
{
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i] == name) {
            return true;
        }
    }
    return false;
}

Status analysis_copy_may_be_empty(Model *model, Name old_name, Name new_name)
{
    const Analysis *analysis = model->analysis;
    bool is_marked = analysis && is_listed(&analysis->empty_names, old_name);
    return is_marked ? analysis_may_be_empty(model, new_name) : ONNXSURG_OK;
}

/* The top bit keeps names apart from places. */
static uint64_t name_key(Name name)
{
    return (uint64_t)1 << 63 | name_id(name);
}

const Expr *named_input_size(const Analysis *analysis, Name name)
{
    const InputSize *size = map_get(&analysis->input_sizes, name_key(name));
    return size ? size->symbol : NULL;
}

static InputSize *find_or_add(Analysis *analysis, const Tensor *input, int axis, Name name)
{
    Assumptions in_force = assumptions_in_force(analysis);
    uint64_t place = (uint64_t)input->object.id << 16 | (uint64_t)axis;
    uint64_t key = name && in_force.equal_names ? name_key(name) : place;
    InputSize *size = map_get(&analysis->input_sizes, key);
    if (size) {
        return size;
    }
    size = arena_new(&analysis->values, 1, sizeof *size);
    if (!size || !map_put(analysis->context, &analysis->input_sizes, key, size) ||
        !list_push(analysis->context, &analysis->dynamic_sizes, size)) {
        return NULL;
    }
    *size = (InputSize){.input = input, .axis = axis, .name = name};
    size->may_be_empty = !in_force.nonempty || is_listed(&analysis->empty_names, name);
    return size;
}

const Expr *input_size(Analysis *analysis, const Tensor *input, int axis, Name name)
{
    InputSize *size = find_or_add(analysis, input, axis, name);
    if (!size || size->symbol) {
        return size ? size->symbol : NULL;
    }
    /* A description must not show two sizes under one name when it takes them to differ. */
    InputSize *bearer = name ? map_get(&analysis->input_sizes, name_key(name)) : NULL;
    bool is_first = !bearer || bearer == size;
    bool is_named = name && (is_first || !analysis->assumptions.distinct_names);
    Symbol symbol = {
        .kind = is_named ? SYMBOL_NAMED : SYMBOL_UNNAMED,
        .name = is_named ? name : NULL,
        .min = size->may_be_empty ? 0 : 1,
        .max = INT64_MAX,
    };
    size->symbol = sym_symbol(analysis->sym, &symbol);
    map_put(analysis->context, &analysis->input_keys, pointer_key(size->symbol), size);
    if (name && is_first) {
        map_put(analysis->context, &analysis->input_sizes, name_key(name), size);
    }
    return size->symbol;
}

static InputSize *reach(Analysis *analysis, const Expr *dim)
{
    InputSize *size = dim ? map_get(&analysis->input_keys, pointer_key(dim)) : NULL;
    if (size) {
        size->reached = true;
    }
    return size;
}

static bool is_rearranged_input(const Tensor *tensor)
{
    for (int i = 0; tensor && tensor->producer && i < LIMIT_CACHE_NODES; i++) {
        const Node *producer = tensor->producer;
        const Op *op = analysis_op(producer);
        bool rearranges = op_moves_input(op, 0);
        tensor = rearranges || op_has(op, OP_CONVERTS) ? node_input(producer, 0) : NULL;
    }
    return tensor && tensor->input;
}

static void note_concat(Analysis *analysis, const Node *node, Inference *call)
{
    int64_t axis = node_int(node, "axis", 0);
    InputSize *first = reach(analysis, infer_dim(call, 0, axis));
    bool is_cache = first && is_rearranged_input(node_input(node, 0));
    if (is_cache) {
        first->is_cache = true;
    }
    for (size_t i = 1; i < node->input_count; i++) {
        InputSize *size = reach(analysis, infer_dim(call, i, axis));
        if (size && is_cache && !is_rearranged_input(node_input(node, i))) {
            size->extends_cache = true;
        }
    }
}

static void note_node(Analysis *analysis, const Node *node, Inference *call)
{
    static const struct {
        const char *op;
        size_t past_input;
    } caches[] = {
        {"Attention", 4},
        {"MultiHeadAttention", 6},
        {"GroupQueryAttention", 3},
    };
    if (node_is(node, "Concat")) {
        note_concat(analysis, node, call);
    }
    for (size_t i = 0; node->input_count > 3 && i < COUNT_OF(caches); i++) {
        if (strcmp(node->op, caches[i].op) == 0) {
            InputSize *size = reach(analysis, infer_dim(call, caches[i].past_input, -2));
            if (size) {
                size->is_cache = true;
            }
        }
    }
}

void note_empty_sizes(Inference *call)
{
    Analysis *analysis = visit_of(call)->analysis;
    if (analysis->whole_run && analysis->input_keys.count > 0 &&
        assumptions_in_force(analysis).nonempty) {
        note_node(analysis, call->node, call);
    }
}

bool found_empty_sizes(Analysis *analysis)
{
    bool found = false;
    for (size_t i = 0; i < analysis->dynamic_sizes.count; i++) {
        InputSize *size = analysis->dynamic_sizes.items[i];
        if (!size->may_be_empty && size->reached && (size->is_cache || !size->extends_cache)) {
            size->may_be_empty = true;
            size->symbol = NULL;
            found = true;
        }
    }
    return found;
}

/* What the size has turned out to be. */
static const Expr *settled(const InputSize *size)
{
    const Expr *dim = value_dim(&size->input->value, size->axis);
    return dim ? dim : size->symbol;
}

size_t count_possibly_empty(const Analysis *analysis)
{
    size_t count = 0;
    for (size_t i = 0; i < analysis->dynamic_sizes.count; i++) {
        count += expr_lower_bound(settled(analysis->dynamic_sizes.items[i])) < 1;
    }
    return count;
}

Assumptions analysis_unproved(const Model *model)
{
    const Analysis *analysis = model->analysis;
    Assumptions unproved = {0};
    if (!analysis) {
        return unproved;
    }
    const Assumptions *granted = &analysis->assumptions;
    unproved.nonempty = !granted->nonempty && count_possibly_empty(analysis) > 0;
    unproved.declared_types = !granted->declared_types && analysis->met_unknown_op;
    for (size_t i = 0; i < analysis->dynamic_sizes.count && !granted->distinct_names; i++) {
        const InputSize *size = analysis->dynamic_sizes.items[i];
        if (size->name) {
            const InputSize *bearer = map_get(&analysis->input_sizes, name_key(size->name));
            unproved.equal_names |= bearer && settled(bearer) != settled(size);
        }
    }
    return unproved;
}

void forget_input_sizes(Analysis *analysis)
{
    map_free(analysis->context, &analysis->input_sizes);
    map_free(analysis->context, &analysis->input_keys);
    list_free(analysis->context, &analysis->dynamic_sizes);
}
