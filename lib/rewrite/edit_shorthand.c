/* Common nodes and constants in one call. */
#include "rewrite/state.h"

Tensor *edit_op(Edit *edit, const char *op, Tensor *const *inputs, size_t input_count)
{
    return edit_finish(edit, edit_node(edit, op, inputs, input_count));
}

Tensor *edit_unary(Edit *edit, const char *op, Tensor *x)
{
    return edit_op(edit, op, &x, 1);
}

Tensor *edit_binary(Edit *edit, const char *op, Tensor *a, Tensor *b)
{
    return edit_op(edit, op, (Tensor *[]){a, b}, 2);
}

Tensor *edit_with_ints(Edit *edit, const char *op, Tensor *x, const char *name,
                       const int64_t *values, size_t count)
{
    Node *node = edit_node(edit, op, &x, 1);
    edit_ints(edit, node, name, values, count);
    return edit_finish(edit, node);
}

Tensor *edit_cast(Edit *edit, Tensor *x, DType dtype)
{
    if (!edit_require(edit, x && dtype_is_known(dtype))) {
        return NULL;
    }
    if (x->value.dtype == dtype) {
        return x;
    }
    Node *node = edit_node(edit, "Cast", &x, 1);
    edit_int(edit, node, "to", dtype);
    return edit_finish(edit, node);
}

Tensor *edit_reshape(Edit *edit, Tensor *x, const int64_t *target, size_t count)
{
    return edit_binary(edit, "Reshape", x, edit_int64s(edit, target, count));
}

Tensor *edit_concat(Edit *edit, Tensor *const *parts, size_t count, int64_t axis)
{
    Node *node = edit_node(edit, "Concat", parts, count);
    edit_int(edit, node, "axis", axis);
    return edit_finish(edit, node);
}

Tensor *edit_gather(Edit *edit, Tensor *x, Tensor *indices, int64_t axis)
{
    Node *node = edit_node(edit, "Gather", (Tensor *[]){x, indices}, 2);
    edit_int(edit, node, "axis", axis);
    return edit_finish(edit, node);
}

Tensor *edit_slice(Edit *edit, Tensor *x, int64_t axis, int64_t start, int64_t end)
{
    Node *node = edit_node(edit, "Slice", &x, 1);
    edit_ints(edit, node, "starts", &start, 1);
    edit_ints(edit, node, "ends", &end, 1);
    edit_ints(edit, node, "axes", &axis, 1);
    return edit_finish(edit, node);
}

Tensor *edit_constant_owned(Edit *edit, Data *data)
{
    Tensor *tensor = edit_constant(edit, data);
    data_release(data);
    return tensor;
}

Tensor *edit_scalar(Edit *edit, DType dtype, double value)
{
    bool is_real = dtype_is_float(dtype) || dtype_is_integer(dtype) || dtype == ONNXSURG_BOOL;
    if (!is_real) {
        edit_refuse(edit, "the type of the constant %g is unknown, or is not a number's", value);
        return NULL;
    }
    return edit_constant_owned(edit, data_from_reals(edit->context, dtype, 0, NULL, &value));
}

Tensor *edit_int64(Edit *edit, int64_t value)
{
    return edit_constant_owned(edit,
                               data_from_elements(edit->context, ONNXSURG_INT64, 0, NULL, &value));
}

Tensor *edit_int64s(Edit *edit, const int64_t *values, size_t count)
{
    int64_t length = (int64_t)count;
    return edit_constant_owned(
        edit, data_from_elements(edit->context, ONNXSURG_INT64, 1, &length, values));
}
