/* Attention, on operands that are laid out as [batch, heads, length, size]. */
#include <math.h>

#include "passes/lower/internal.h"

enum {
    QUERY,
    KEY,
    VALUE,
    MASK,
    PAST_KEY,
    PAST_VALUE,
    KEY_COUNTS
};

static const int64_t swap_heads_and_length[] = {0, 2, 1, 3};

static Tensor *with_heads(Edit *edit, const Node *node, size_t input, const char *count_attribute)
{
    Tensor *x = node_input(node, input);
    if (value_rank(&x->value) == 4) {
        return x;
    }
    int64_t count = node_int(node, count_attribute, 0);
    if (count <= 0) {
        edit_refuse(edit, "it does not state %s", count_attribute);
        return NULL;
    }
    Tensor *heads = edit_int64s(edit, &count, 1);
    Tensor *sizes[] = {edit_sizes(edit, x, 0, 2), heads,
                       edit_binary(edit, "Div", edit_sizes(edit, x, 2, 3), heads)};
    Tensor *split = edit_reshape_to(edit, x, sizes, COUNT_OF(sizes));
    return emit_transpose(edit, split, swap_heads_and_length, 4);
}

static Tensor *with_past(Edit *edit, const Node *node, size_t input, size_t past)
{
    Tensor *parts[] = {node_input(node, past), with_heads(edit, node, input, "kv_num_heads")};
    return parts[0] ? edit_concat(edit, parts, 2, 2) : parts[1];
}

/* Repeats each key or value head for the query heads that share it. */
static Tensor *share_heads(Edit *edit, Tensor *x, Tensor *query)
{
    if (edit_failed(edit) || expr_is(value_dim(&x->value, 1), 1) ||
        (value_dim(&x->value, 1) && value_dim(&x->value, 1) == value_dim(&query->value, 1))) {
        return x;
    }
    Tensor *heads = emit_size(edit, query, 1);
    Tensor *bounds[] = {edit_int64(edit, 0), heads, edit_int64(edit, 1)};
    Tensor *group = edit_binary(edit, "Div", heads, emit_size(edit, x, 1));
    return edit_gather(edit, x, edit_binary(edit, "Div", edit_op(edit, "Range", bounds, 3), group),
                       1);
}

/* Both sides are scaled before the product, so that it cannot overflow in float16. */
static Tensor *scaled_scores(Edit *edit, const Node *node, Tensor *query, Tensor *key)
{
    DType dtype = node_input(node, QUERY)->value.dtype;
    Tensor *root = NULL;
    double scale = node_float(node, "scale", 0);
    if (node_attribute(node, "scale")) {
        root = edit_scalar(edit, dtype, sqrt(fabs(scale)));
    } else {
        Tensor *size = edit_cast(edit, emit_size(edit, query, 3), ONNXSURG_FLOAT);
        root = edit_cast(edit, emit_with_number(edit, "Pow", size, -0.25), dtype);
    }
    Tensor *left =
        edit_binary(edit, "Mul", query, scale < 0 ? edit_unary(edit, "Neg", root) : root);
    Tensor *right = emit_transpose(edit, key, (int64_t[]){0, 1, 3, 2}, 4);
    return edit_binary(edit, "MatMul", left, edit_binary(edit, "Mul", right, root));
}

static Tensor *either(Edit *edit, Tensor *earlier, Tensor *condition)
{
    return earlier ? edit_binary(edit, "Or", earlier, condition) : condition;
}

static Tensor *positions(Edit *edit, Tensor *count)
{
    return edit_op(edit, "Range", (Tensor *[]){edit_int64(edit, 0), count, edit_int64(edit, 1)}, 3);
}

/* True where a query may not look because of its place. NULL when there is no such limit. */
static Tensor *out_of_reach(Edit *edit, const Node *node, Tensor *query, Tensor *key)
{
    int64_t left = node_int(node, "left_window_size", -1);
    int64_t right = node_int(node, "is_causal", 0) ? 0 : node_int(node, "right_window_size", -1);
    Tensor *length = emit_size(edit, query, 2);
    Tensor *keys = positions(edit, emit_size(edit, key, 2));
    Tensor *queries = emit_unsqueeze(edit, positions(edit, length), (int64_t[]){1}, 1);
    Tensor *hidden = NULL;
    if (node_input(node, PAST_KEY)) {
        queries = edit_binary(edit, "Add", queries, emit_size(edit, node_input(node, PAST_KEY), 2));
    } else if (node_input(node, KEY_COUNTS)) {
        Tensor *counts =
            emit_unsqueeze(edit, node_input(node, KEY_COUNTS), (int64_t[]){1, 2, 3}, 3);
        queries = edit_binary(edit, "Add", queries, edit_binary(edit, "Sub", counts, length));
        hidden = edit_unary(edit, "Not", edit_binary(edit, "Less", keys, counts));
    }
    if (right >= 0) {
        Tensor *last = right ? edit_binary(edit, "Add", queries, edit_int64(edit, right)) : queries;
        hidden = either(edit, hidden, edit_binary(edit, "Greater", keys, last));
    }
    if (left >= 0) {
        Tensor *first = edit_binary(edit, "Sub", queries, edit_int64(edit, left));
        hidden = either(edit, hidden, edit_binary(edit, "Less", keys, first));
    }
    return hidden;
}

/* From opset 24, a mask may be shorter than the keys; the rest are hidden. */
static Tensor *lengthen_mask(Edit *edit, Tensor *mask, Tensor *key, Tensor *never)
{
    int rank = mask ? value_rank(&mask->value) : -1;
    if (edit_failed(edit) || edit_opset(edit) < 24 ||
        value_dim(&mask->value, -1) == value_dim(&key->value, 2)) {
        return mask;
    }
    if (rank < 1) {
        edit_refuse(edit, "the rank of its mask is unknown");
        return NULL;
    }
    Tensor *lacking = edit_binary(edit, "Sub", edit_sizes(edit, key, 2, 3),
                                  edit_sizes(edit, mask, rank - 1, rank));
    Tensor *sizes[] = {edit_sizes(edit, mask, 0, rank - 1), lacking};
    Tensor *tail = edit_binary(edit, "Expand", never, edit_concat(edit, sizes, 2, 0));
    return edit_concat(edit, (Tensor *[]){mask, tail}, 2, rank - 1);
}

/* What is added to the scores, or NULL. */
static Tensor *score_bias(Edit *edit, const Node *node, Tensor *query, Tensor *key)
{
    DType dtype = node_input(node, QUERY)->value.dtype;
    Tensor *never = edit_scalar(edit, dtype, -INFINITY);
    Tensor *zero = edit_scalar(edit, dtype, 0);
    Tensor *bias = node_input(node, MASK);
    if (bias) {
        bias = bias->value.dtype == ONNXSURG_BOOL ? emit_where(edit, bias, zero, never)
                                                  : edit_cast(edit, bias, dtype);
        bias = lengthen_mask(edit, bias, key, never);
    }
    Tensor *hidden = out_of_reach(edit, node, query, key);
    return hidden ? emit_where(edit, hidden, never, bias ? bias : zero) : bias;
}

static Tensor *probabilities(Edit *edit, const Node *node, Tensor *scores, Tensor *bias)
{
    DType dtype = node_input(node, QUERY)->value.dtype;
    Tensor *precise = edit_cast(edit, scores, (DType)node_int(node, "softmax_precision", dtype));
    Node *softmax = edit_node(edit, "Softmax", &precise, 1);
    edit_int(edit, softmax, "axis", 3);
    Tensor *weights = edit_cast(edit, edit_finish(edit, softmax), dtype);
    bool may_hide_all = node_input(node, MASK) || node_input(node, KEY_COUNTS) ||
                        node_int(node, "left_window_size", -1) >= 0;
    if (!may_hide_all) {
        return weights;
    }
    /* A query that may look nowhere gives zeros, where Softmax gives NaN. */
    return emit_where(edit, emit_with_number(edit, "Equal", bias, -INFINITY),
                      edit_scalar(edit, dtype, 0), weights);
}

static void replace_output(Edit *edit, const Node *node, size_t index, Tensor *tensor)
{
    if (node_output(node, index)) {
        edit_replace(edit, node_output(node, index), tensor);
    }
}

void lower_attention(Edit *edit, Node *node)
{
    for (size_t input = QUERY; input <= VALUE; input++) {
        int rank = value_rank(&node_input(node, input)->value);
        if (rank != 3 && rank != 4) {
            edit_refuse(edit, "Q, K and V are not known to have rank 3 or 4");
            return;
        }
    }
    Tensor *query = with_heads(edit, node, QUERY, "q_num_heads");
    Tensor *key = with_past(edit, node, KEY, PAST_KEY);
    Tensor *value = with_past(edit, node, VALUE, PAST_VALUE);

    /* The stages that qk_matmul_output_mode picks from. */
    Tensor *stages[4];
    stages[0] = scaled_scores(edit, node, query, share_heads(edit, key, query));
    stages[1] = stages[0];
    double cap = node_float(node, "softcap", 0);
    if (cap > 0) {
        Tensor *squashed = edit_unary(edit, "Tanh", emit_with_number(edit, "Div", stages[0], cap));
        stages[1] = emit_with_number(edit, "Mul", squashed, cap);
    }
    Tensor *bias = score_bias(edit, node, query, key);
    stages[2] = bias ? edit_binary(edit, "Add", stages[1], bias) : stages[1];
    stages[3] = probabilities(edit, node, stages[2], bias);

    Tensor *values =
        edit_cast(edit, share_heads(edit, value, query), node_input(node, QUERY)->value.dtype);
    Tensor *result = edit_binary(edit, "MatMul", stages[3], values);
    if (value_rank(&node_input(node, QUERY)->value) == 3) {
        result = emit_transpose(edit, result, swap_heads_and_length, 4);
        result = emit_merged_from(edit, result, 2);
    }
    uint64_t mode = (uint64_t)node_int(node, "qk_matmul_output_mode", 0);
    replace_output(edit, node, 0, result);
    replace_output(edit, node, 1, key);
    replace_output(edit, node, 2, value);
    replace_output(edit, node, 3, stages[mode < COUNT_OF(stages) ? mode : 0]);
}
