/* onnxruntime's attention ops. They have no schema here, so the rules set types too. */
#include "ops/cost.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"

static void set_output_types(Inference *call, DType dtype)
{
    for (size_t i = 0; i < call->output_count; i++) {
        infer_set_dtype(call, i, dtype);
    }
}

/* A row's variant is the place of the cache, which holds keys and values together. */
static void infer_packed_attention(Inference *call)
{
    Sym *sym = call->sym;
    size_t cache = (size_t)call->op->variant;
    bool quantized = !dtype_is_float(infer_dtype(call, 0));
    set_output_types(call, infer_dtype(call, quantized ? 2 : 0));

    const Expr *hidden = sym_floor_div(sym, infer_dim(call, 1, 1), sym_int(sym, 3));
    Ints sizes = infer_ints(call, "qkv_hidden_sizes");
    if (sizes.count == 3) {
        hidden = sym_int(sym, sizes.values[2]);
    }
    const Expr *batch = infer_dim(call, 0, 0);
    const Expr *length = infer_dim(call, 0, 1);
    set_dims(call, 0, 3, (const Expr *[]){batch, length, hidden});

    const Expr *heads = attribute_size(call, "num_heads");
    bool in_place = node_int(call->node, "past_present_share_buffer", 0) != 0;
    const Expr *total =
        in_place ? infer_dim(call, cache, 3) : cached_length(call, cache, 3, length);
    const Expr *head_size = sym_floor_div(sym, hidden, heads);
    set_dims(call, 1, 5, (const Expr *[]){sym_int(sym, 2), batch, heads, total, head_size});
}

/* Of a key or a value, in any of the layouts of MultiHeadAttention. */
static const Expr *head_size_of(Inference *call, size_t input)
{
    const Expr *last = infer_dim(call, input, -1);
    return infer_rank(call, input) == 3
               ? sym_floor_div(call->sym, last, attribute_size(call, "num_heads"))
               : last;
}

static void infer_multi_head_attention(Inference *call)
{
    enum {
        PAST_KEY = 6,
        PAST_LENGTH = 8
    };
    set_output_types(call, infer_dtype(call, 0));
    size_t key = infer_input(call, 1) ? 1 : 0;
    size_t value = infer_input(call, 2) ? 2 : key;
    const Expr *batch = infer_dim(call, 0, 0);
    const Expr *length = infer_dim(call, 0, 1);
    const Expr *heads = attribute_size(call, "num_heads");
    const Expr *value_size = head_size_of(call, value);
    set_dims(call, 0, 3, (const Expr *[]){batch, length, sym_mul(call->sym, heads, value_size)});

    const Expr *added = infer_dim(call, key, infer_rank(call, key) == 4 ? 2 : 1);
    const Expr *total =
        infer_input(call, PAST_LENGTH) ? NULL : cached_length(call, PAST_KEY, 2, added);
    set_dims(call, 1, 4, (const Expr *[]){batch, heads, total, head_size_of(call, key)});
    set_dims(call, 2, 4, (const Expr *[]){batch, heads, total, value_size});
    set_dims(call, 3, 4, (const Expr *[]){batch, heads, length, total});
}

static void infer_group_query_attention(Inference *call)
{
    enum {
        PAST_KEY = 3,
        TOTAL_LENGTH = 6
    };
    Sym *sym = call->sym;
    set_output_types(call, infer_dtype(call, 0));
    const Expr *heads = attribute_size(call, "num_heads");
    const Expr *shared_heads = attribute_size(call, "kv_num_heads");
    const Expr *hidden = infer_dim(call, 0, 2);
    const Expr *head_size = sym_floor_div(sym, hidden, heads);
    if (!infer_input(call, 1)) {
        const Expr *all_heads = sym_add(sym, heads, sym_mul_int(sym, shared_heads, 2));
        head_size = sym_floor_div(sym, hidden, all_heads);
        hidden = sym_mul(sym, heads, head_size);
    }
    const Expr *batch = infer_dim(call, 0, 0);
    const Expr *length = infer_dim(call, 0, 1);
    const Expr *total = infer_element(call, TOTAL_LENGTH, 0);
    set_dims(call, 0, 3, (const Expr *[]){batch, length, hidden});
    set_dims(call, 3, 4, (const Expr *[]){batch, heads, length, total});

    /* A cache is either a buffer with room to spare, or grows to the total length. */
    for (size_t present = 1; present <= 2 && present < call->output_count; present++) {
        size_t past = PAST_KEY + present - 1;
        const Expr *dims[] = {batch, shared_heads, total, head_size};
        if (infer_input(call, past)) {
            bool slides = node_int(call->node, "sliding_window_cache", 0) != 0;
            dims[2] = slides ? NULL : sym_max(sym, infer_dim(call, past, 2), total);
            dims[3] = infer_dim(call, past, 3);
            infer_set_dtype(call, present, infer_dtype(call, past));
        }
        set_dims(call, present, COUNT_OF(dims), dims);
    }
}

static const Op ops[] = {
    {"Attention", infer_packed_attention, .traits = OP_ONE_FLOAT_TYPE, .cost = cost_unknown,
     .variant = 4},
    {"GroupQueryAttention", infer_group_query_attention, .traits = OP_ONE_FLOAT_TYPE,
     .cost = cost_unknown},
    {"MultiHeadAttention", infer_multi_head_attention, .traits = OP_ONE_FLOAT_TYPE,
     .cost = cost_unknown},
    {"QAttention", infer_packed_attention, .cost = cost_unknown, .variant = 8},
};

const OpFamily microsoft_attention_family = {"com.microsoft", ops, COUNT_OF(ops)};
