/* Attention in the default domain. */
#include "ir/node.h"
#include "ops/axes.h"
#include "ops/cost.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"

typedef struct Heads {
    const Expr *count;
    const Expr *length;
    const Expr *size;
} Heads;

/* Of an input that is [batch, heads, length, size] or [batch, length, heads*size]. */
static Heads read_heads(Inference *call, size_t input, const char *count_attribute)
{
    if (infer_rank(call, input) == 4) {
        return (Heads){infer_dim(call, input, 1), infer_dim(call, input, 2),
                       infer_dim(call, input, 3)};
    }
    if (infer_rank(call, input) != 3) {
        return (Heads){0};
    }
    const Expr *count = attribute_size(call, count_attribute);
    return (Heads){count, infer_dim(call, input, 1),
                   sym_floor_div(call->sym, infer_dim(call, input, 2), count)};
}

static void infer_attention(Inference *call)
{
    const Expr *batch = infer_dim(call, 0, 0);
    Heads query = read_heads(call, 0, "q_num_heads");
    Heads key = read_heads(call, 1, "kv_num_heads");
    Heads value = read_heads(call, 2, "kv_num_heads");
    infer_equal(call, query.size, key.size, "the head sizes of Q and K");
    const Expr *added = infer_equal(call, key.length, value.length, "the lengths of K and V");
    const Expr *total = cached_length(call, 4, 2, added);

    if (infer_rank(call, 0) == 4) {
        set_dims(call, 0, 4, (const Expr *[]){batch, query.count, query.length, value.size});
    } else if (infer_rank(call, 0) == 3) {
        const Expr *hidden = sym_mul(call->sym, query.count, value.size);
        set_dims(call, 0, 3, (const Expr *[]){batch, query.length, hidden});
    }
    set_dims(call, 1, 4, (const Expr *[]){batch, key.count, total, key.size});
    set_dims(call, 2, 4, (const Expr *[]){batch, value.count, total, value.size});
    set_dims(call, 3, 4, (const Expr *[]){batch, query.count, query.length, total});
    if (call->output_count > 2 && infer_dtype(call, 2) != ONNXSURG_UNDEFINED) {
        infer_set_dtype(call, 2, infer_dtype(call, 2));
    }
}

static void infer_linear_attention(Inference *call)
{
    bool own_value_heads = attribute_size(call, "v_num_heads") != NULL;
    const Expr *batch = infer_dim(call, 0, 0);
    Heads query = read_heads(call, 0, "q_num_heads");
    Heads value = read_heads(call, 2, own_value_heads ? "v_num_heads" : "kv_num_heads");
    const Expr *hidden =
        sym_mul(call->sym, own_value_heads ? value.count : query.count, value.size);
    set_dims(call, 0, 3, (const Expr *[]){batch, query.length, hidden});
    set_dims(call, 1, 4, (const Expr *[]){batch, value.count, query.size, value.size});
    set_dims(call, 2, 5,
             (const Expr *[]){batch, query.length, value.count, query.size, value.size});
    for (size_t state = 1; state < call->output_count; state++) {
        infer_set_dtype(call, state, infer_dtype(call, infer_input(call, 3) ? 3 : 0));
    }
}

/* The mask broadcasts to (batch, heads, queries, keys). */
static bool map_attention(AxisMap *map)
{
    enum {
        MASK = 3
    };
    bool known = axes_by_formula(map, "n*,n*,n*,*,n*,n*,n->n*,n*,n*,n*");
    Subscripts *mask = node_input(map->node, MASK) ? &map->inputs[MASK] : NULL;
    if (mask && mask->rank == 4) {
        mask->labels[0] = 'n';
        mask->broadcasts = true;
    }
    return known && (!mask || mask->rank >= 0);
}

/* Each query meets each key, and each result sums over as many values. */
static double cost_of_attention(const Cost *call)
{
    double past = node_input(call->node, 4) ? cost_dim(call, 4, -2) : 0;
    return (cost_count(call, 0, 0) + cost_results(call)) * (cost_dim(call, 1, -2) + past);
}

static void require_whole_mask(Draft *draft)
{
    Sym *sym = draft->sym;
    const Expr *keys = value_dim(draft_value(draft, 1), -2);
    if (draft_has_input(draft, 4)) {
        keys = sym_add(sym, keys, value_dim(draft_value(draft, 4), 2));
    }
    if (draft_has_input(draft, 3) &&
        sym_equal(sym, keys, value_dim(draft_value(draft, 3), -1)) != TRUTH_YES) {
        draft_block(draft, NULL, "its mask may be shorter than its keys, which needs opset 24");
    }
}

/* A mask with one column holds for all keys in opset 23, and hides all but the first in 24. */
static void block_broadcast_mask(Draft *draft)
{
    bool one_key = value_static_dim(draft_value(draft, 1), -2) == 1 && !draft_has_input(draft, 4);
    if (value_static_dim(draft_value(draft, 3), -1) == 1 && !one_key) {
        draft_block(draft, NULL, "its mask is broadcast along the keys, but padded from opset 24");
    }
}

static const OpChange attention_changes[] = {{24, block_broadcast_mask, require_whole_mask}, {0}};

static const Op ops[] = {
    {"Attention", infer_attention, .map_axes = map_attention, .cost = cost_of_attention,
     .changes = attention_changes, .fails_on = 1U << 6},
    {"LinearAttention", infer_linear_attention},
};

const OpFamily attention_family = {"", ops, COUNT_OF(ops)};
