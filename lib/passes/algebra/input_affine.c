/* A constant factor or addend at the input of a Conv, Gemm or MatMul, moved into its weights. */
#include "passes/algebra/channels.h"
#include "passes/algebra/rewrites.h"
#include "passes/lower/emit.h"
#include "rewrite/queries.h"

/* Runtimes recognise a decomposed norm or Gelu by its last Mul and Add, so those stay. */
static bool ends_known_form(const ChannelOperation *operation)
{
    if (operation->inverts) {
        return false;
    }
    const Node *product = tensor_made_by(operation->x, "Mul");
    if (operation->scales) {
        return product || tensor_made_by(operation->x, "Div");
    }
    return product && (tensor_made_by(node_input(product, 0), "Div") ||
                       tensor_made_by(node_input(product, 1), "Div"));
}

static bool pads_nothing(const Node *conv)
{
    const int64_t *pads = NULL;
    size_t count = 0;
    const char *mode = node_string(conv, "auto_pad", "NOTSET");
    if (node_ints(conv, "pads", &pads, &count)) {
        for (size_t i = 0; i < count; i++) {
            if (pads[i] != 0) {
                return false;
            }
        }
    }
    return strcmp(mode, "NOTSET") == 0 || strcmp(mode, "VALID") == 0;
}

/* The axis of the weights, from the end, that meets the input's `axis`. 0 when there is none. */
static int weight_axis(const Node *node, int axis)
{
    int rank = node_input(node, 1)->value.rank;
    if (node_is(node, "Conv")) {
        bool meets = axis == 0 || (axis == 1 - rank && node_int(node, "group", 1) == 1);
        return rank >= 3 && meets ? 1 - rank : 0;
    }
    if (rank != 2 || axis < -1 || node_int(node, "transA", 0) ||
        node_attribute(node, "broadcast")) {
        return 0;
    }
    return node_int(node, "transB", 0) ? -1 : -2;
}

/*
 * `x - centre` is exact where the two are close, but their products with the weights round. That
 * costs little only if the centre is small, or `x` holds whole numbers, such as pixels.
 */
static bool may_lose_digits(const ChannelOperation *shift)
{
    const Node *cast = tensor_made_by(shift->x, "Cast");
    bool is_whole = cast && dtype_is_integer(known_dtype(node_input(cast, 0)));
    return largest_element(shift->constant) > (is_whole ? 256 : 2);
}

/* The bias gains what the weights make of the addend. `terms` is their product. */
static void add_to_bias(Edit *edit, const Node *node, Node *copy, Tensor *terms, int axis)
{
    int rank = node_input(node, 1)->value.rank;
    int64_t axes[LIMIT_RANK];
    size_t count = node_is(node, "Conv") ? (size_t)rank - 1 : 1;
    for (size_t i = 0; i < count; i++) {
        axes[i] = rank + axis + (int64_t)i;
    }
    require_small_addend(edit, emit_reduction(edit, "ReduceL1", terms, axes, count),
                         known_dtype(terms));
    Tensor *bias = emit_reduction(edit, "ReduceSum", terms, axes, count);
    if (node_input(node, 2)) {
        bias = edit_binary(edit, "Add", node_input(node, 2), bias);
    }
    require_finite(edit, bias);
    edit_input(edit, copy, 2, bias);
}

static bool takes_addend(const Node *node)
{
    if (node_input(node, 2) && !is_constant(node_input(node, 2))) {
        return false;
    }
    if (node_is(node, "Gemm")) {
        return node_float(node, "alpha", 1) == 1 && node_float(node, "beta", 1) == 1;
    }
    return node_is(node, "Conv") && pads_nothing(node);
}

void input_affine_into_weights(Edit *edit, Node *node)
{
    Tensor *input = node_input(node, 0);
    Tensor *weight = node_input(node, 1);
    const Node *before = input->producer;
    ChannelOperation operation;
    if (!before || input->use_count != 1 || before->graph != node->graph ||
        !is_cheap_to_change(weight) || !read_channel_operation(before, &operation) ||
        ends_known_form(&operation)) {
        return;
    }

    /* In 16 bits, the factor may be what keeps the products in range. */
    DType dtype = weight->value.dtype;
    int axis = weight_axis(node, operation.axis);
    if (axis == 0 || dtype_bits(dtype) < 32 ||
        (!operation.scales && (!takes_addend(node) || may_lose_digits(&operation))) ||
        must_stay_whole(weight, node->outputs[0])) {
        return;
    }
    Tensor *vector = along_axis(edit, channel_vector(edit, &operation), axis);
    Tensor *terms = narrowed(edit, edit_binary(edit, "Mul", weight, vector), dtype);
    Node *copy = edit_copy(edit, node);
    edit_input(edit, copy, 0, operation.x);
    if (operation.scales) {
        require_in_range(edit, terms, dtype);
        edit_input(edit, copy, 1, terms);
    } else {
        add_to_bias(edit, node, copy, terms, axis);
    }
    edit_replace_node(edit, node, copy);
}
