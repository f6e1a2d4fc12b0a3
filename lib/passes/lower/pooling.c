/* A pooling as strided slices of its padded input. A maximum and a sum take one axis at a time. */
#include <math.h>

#include "passes/lower/internal.h"

typedef struct Pooling {
    int count; /* Of spatial axes. */
    int64_t kernel[LIMIT_RANK];
    int64_t strides[LIMIT_RANK];
    int64_t dilations[LIMIT_RANK];
    int64_t pads[2 * LIMIT_RANK];     /* As Pad takes them. */
    int64_t overhang[2 * LIMIT_RANK]; /* What ceil_mode adds to them. */
} Pooling;

static bool read_list(const Node *node, const char *name, int count, int64_t least, int64_t *values)
{
    const int64_t *given = NULL;
    size_t given_count = 0;
    if (node_ints(node, name, &given, &given_count) && given_count != (size_t)count) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        values[i] = given ? given[i] : least;
        if (values[i] < least || values[i] > LIMIT_LOWERED_STEP) {
            return false;
        }
    }
    return true;
}

/* With ceil_mode the last window may pass the padding, by an amount that depends on the size. */
static bool read_overhang(const Node *node, Pooling *pooling, int i)
{
    int rank = pooling->count + 2;
    int64_t size = value_static_dim(&node_input(node, 0)->value, i + 2);
    int64_t places = value_static_dim(&node->outputs[0]->value, i + 2);
    if (node_int(node, "ceil_mode", 0) == 0 || pooling->strides[i] == 1) {
        return true;
    }
    if (size < 0 || size > INT32_MAX || places <= 0) {
        return false;
    }
    int64_t covered =
        (places - 1) * pooling->strides[i] + (pooling->kernel[i] - 1) * pooling->dilations[i] + 1;
    pooling->overhang[rank + i + 2] =
        covered - size - pooling->pads[i + 2] - pooling->pads[rank + i + 2];
    if (pooling->overhang[rank + i + 2] < 0) {
        /* Runtimes drop a last window that starts in the padding; slices would keep it. */
        return pooling->overhang[rank + i + 2] > -pooling->strides[i];
    }
    return true;
}

static bool read_pooling(const Node *node, Pooling *pooling)
{
    int rank = value_rank(&node_input(node, 0)->value);
    const char *padding = node_string(node, "auto_pad", "NOTSET");
    int64_t pads[2 * LIMIT_RANK];
    *pooling = (Pooling){.count = rank - 2};
    if (rank < 3 || (strcmp(padding, "NOTSET") != 0 && strcmp(padding, "VALID") != 0) ||
        !read_list(node, "kernel_shape", rank - 2, 1, pooling->kernel) ||
        !read_list(node, "strides", rank - 2, 1, pooling->strides) ||
        !read_list(node, "dilations", rank - 2, 1, pooling->dilations) ||
        !read_list(node, "pads", 2 * (rank - 2), 0, pads)) {
        return false;
    }
    for (int i = 0; i < pooling->count; i++) {
        pooling->pads[i + 2] = pads[i];
        pooling->pads[rank + i + 2] = pads[pooling->count + i];
        if (pooling->kernel[i] > LIMIT_LOWERED_KERNEL || !read_overhang(node, pooling, i)) {
            return false;
        }
        if (pooling->overhang[rank + i + 2] < 0) {
            pooling->overhang[rank + i + 2] = 0;
        }
    }
    return true;
}

static Tensor *pad(Edit *edit, Tensor *x, const int64_t *amounts, int rank, double fill)
{
    bool any = false;
    for (int i = 0; i < 2 * rank; i++) {
        any |= amounts[i] != 0;
    }
    if (!any || !x) {
        return x;
    }
    Tensor *inputs[] = {x, edit_int64s(edit, amounts, 2 * (size_t)rank),
                        edit_scalar(edit, x->value.dtype, fill)};
    return edit_op(edit, "Pad", inputs, COUNT_OF(inputs));
}

/* The element at that place of each window along axis `i`. */
static Tensor *tap(Edit *edit, Tensor *x, const Pooling *pooling, int i, int64_t place)
{
    int64_t start = place * pooling->dilations[i];
    int64_t after = (pooling->kernel[i] - 1 - place) * pooling->dilations[i];
    Tensor *inputs[] = {
        x,
        edit_int64s(edit, &start, 1),
        edit_int64s(edit, (int64_t[]){after > 0 ? -after : INT32_MAX}, 1),
        edit_int64s(edit, (int64_t[]){i + 2}, 1),
        edit_int64s(edit, &pooling->strides[i], 1),
    };
    return edit_op(edit, "Slice", inputs, COUNT_OF(inputs));
}

static Tensor *slide(Edit *edit, Tensor *x, const Pooling *pooling, int i, const char *combine)
{
    Tensor *result = tap(edit, x, pooling, i, 0);
    for (int64_t place = 1; place < pooling->kernel[i]; place++) {
        result = edit_binary(edit, combine, result, tap(edit, x, pooling, i, place));
    }
    return result;
}

static Tensor *pool(Edit *edit, Tensor *x, const Pooling *pooling, const char *combine,
                    double padding, double neutral)
{
    x = pad(edit, x, pooling->pads, pooling->count + 2, padding);
    x = pad(edit, x, pooling->overhang, pooling->count + 2, neutral);
    for (int i = 0; i < pooling->count; i++) {
        if (pooling->kernel[i] > 1 || pooling->strides[i] > 1) {
            x = slide(edit, x, pooling, i, combine);
        }
    }
    return x;
}

/* The divisor is the same pooling of ones. */
static Tensor *average(Edit *edit, const Node *node, Tensor *x, const Pooling *pooling)
{
    Tensor *shape[] = {edit_int64s(edit, (int64_t[]){1, 1}, 2),
                       edit_sizes(edit, x, 2, x->value.rank)};
    Tensor *one = edit_scalar(edit, x->value.dtype, 1);
    Tensor *ones = edit_binary(edit, "Expand", one, edit_concat(edit, shape, COUNT_OF(shape), 0));
    double padding = node_int(node, "count_include_pad", 0) != 0;
    Tensor *counts = pool(edit, ones, pooling, "Add", padding, 0);
    return edit_binary(edit, "Div", pool(edit, x, pooling, "Add", 0, 0), counts);
}

/* The last axis goes first, so that of equal elements the one that comes first in `x` wins. */
static void pool_with_indices(Edit *edit, const Node *node, Tensor *x, const Pooling *pooling)
{
    int rank = pooling->count + 2;
    Tensor *bounds[] = {edit_int64(edit, 0), edit_unary(edit, "Size", x), edit_int64(edit, 1)};
    Tensor *shape = edit_unary(edit, "Shape", x);
    Tensor *places = edit_reshape_to(edit, edit_op(edit, "Range", bounds, 3), &shape, 1);
    places = pad(edit, pad(edit, places, pooling->pads, rank, -1), pooling->overhang, rank, -1);
    x = pad(edit, pad(edit, x, pooling->pads, rank, -INFINITY), pooling->overhang, rank, -INFINITY);
    for (int i = pooling->count - 1; i >= 0; i--) {
        Tensor *best = tap(edit, x, pooling, i, 0);
        Tensor *found = tap(edit, places, pooling, i, 0);
        for (int64_t place = 1; place < pooling->kernel[i]; place++) {
            Tensor *next = tap(edit, x, pooling, i, place);
            Tensor *wins = edit_binary(edit, "Greater", next, best);
            best = emit_where(edit, wins, next, best);
            found = emit_where(edit, wins, tap(edit, places, pooling, i, place), found);
        }
        x = best;
        places = found;
    }
    edit_replace(edit, node->outputs[0], x);
    edit_replace(edit, node->outputs[1], places);
}

void pool_with_slices(Edit *edit, Node *node)
{
    Tensor *x = node_input(node, 0);
    const Tensor *indices = node_output(node, 1);
    Pooling pooling;
    if (!dtype_is_float(x->value.dtype) || !read_pooling(node, &pooling)) {
        return;
    }
    if (indices && indices->use_count > 0) {
        if (node_int(node, "storage_order", 0) == 0) {
            pool_with_indices(edit, node, x, &pooling);
        }
        return;
    }
    DType dtype = x->value.dtype;
    /* Sums and powers would overflow 16 bits long before the result does. */
    if (dtype_bits(dtype) < 32 && !node_has_trait(node, OP_SELECTS)) {
        x = edit_cast(edit, x, ONNXSURG_FLOAT);
    }
    if (!x) {
        return;
    }
    Tensor *result = NULL;
    if (node_is(node, "MaxPool")) {
        result = pool(edit, x, &pooling, "Max", -INFINITY, -INFINITY);
    } else if (node_is(node, "AveragePool")) {
        result = average(edit, node, x, &pooling);
    } else if (node_int(node, "p", 0) > 0) {
        double p = (double)node_int(node, "p", 0);
        Tensor *powers = emit_with_number(edit, "Pow", edit_unary(edit, "Abs", x), p);
        result = emit_with_number(edit, "Pow", pool(edit, powers, &pooling, "Add", 0, 0), 1 / p);
    }
    edit_replace(edit, node->outputs[0], edit_cast(edit, result, dtype));
}
