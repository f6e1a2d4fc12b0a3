/* Functions on tensors and types. */
#include <float.h>

#include "analysis/ranges.h"
#include "rewrite/queries.h"
#include "rewrite/rules/functions.h"
#include "rewrite/rules/rule.h"

enum {
    ASK_FLOAT,
    ASK_INTEGER,
    ASK_UNSIGNED,
    ASK_BITS
};

static Tensor *tensor_argument(const Call *call, size_t index)
{
    return call->arguments[index].kind == DATUM_TENSOR ? call->arguments[index].tensor : NULL;
}

static const Value *value_argument(const Call *call, size_t index)
{
    const Tensor *tensor = tensor_argument(call, index);
    return tensor ? &tensor->value : NULL;
}

/* A type, or that of a tensor. */
static DType dtype_argument(const Call *call, size_t index)
{
    Datum datum = call->arguments[index];
    if (datum.kind == DATUM_TENSOR) {
        const Value *value = &datum.tensor->value;
        return value->kind == TYPE_TENSOR ? value->dtype : ONNXSURG_UNDEFINED;
    }
    if (datum.kind == DATUM_DATA) {
        return datum.data->dtype;
    }
    bool is_type = datum.kind == DATUM_INT && datum.integer > 0 && datum.integer < DTYPE_COUNT;
    return is_type ? (DType)datum.integer : ONNXSURG_UNDEFINED;
}

static Datum call_type(const Call *call)
{
    DType dtype = dtype_argument(call, 0);
    return dtype ? datum_int(dtype) : datum_unknown();
}

static Datum call_rank(const Call *call)
{
    int rank = value_rank(value_argument(call, 0));
    return rank < 0 ? datum_unknown() : datum_int(rank);
}

static Datum call_shape(const Call *call)
{
    const Value *value = value_argument(call, 0);
    int rank = value_rank(value);
    Datum list = datum_unknown();
    Datum *items = rank < 0 ? NULL : datum_new_list(call->attempt, (size_t)rank, &list);
    for (int i = 0; items && i < rank; i++) {
        items[i] = datum_size(value_dim(value, i));
    }
    return list;
}

static Datum call_dim(const Call *call)
{
    int64_t axis = 0;
    if (!datum_as_int(call->attempt, call->arguments[1], &axis)) {
        return datum_unknown();
    }
    return datum_size(value_dim(value_argument(call, 0), axis));
}

static Datum call_size(const Call *call)
{
    Sym *sym = analysis_sym(edit_model(call->attempt->edit));
    return datum_size(value_count(sym, value_argument(call, 0)));
}

static Datum call_is_const(const Call *call)
{
    return datum_int(datum_data(call->arguments[0]) != NULL);
}

static Datum call_value(const Call *call)
{
    return datum_plain(call->attempt, call->arguments[0]);
}

static Datum call_scalar(const Call *call)
{
    const Data *data = datum_data(call->arguments[0]);
    if (!data || data->count == 1) {
        Datum single = datum_single(call->attempt, call->arguments[0]);
        return single.kind == DATUM_LIST ? datum_unknown() : single;
    }
    double value = 0;
    if (!data_is_uniform(&edit_model(call->attempt->edit)->context, data, &value)) {
        return datum_unknown();
    }
    if (dtype_is_float(data->dtype)) {
        return (Datum){.kind = DATUM_REAL, .real = value, .precision = data->dtype};
    }
    return value > -0x1p53 && value < 0x1p53 ? datum_int((int64_t)value) : datum_unknown();
}

static Datum call_uses(const Call *call)
{
    const Tensor *tensor = tensor_argument(call, 0);
    return tensor ? datum_int((int64_t)tensor->use_count) : datum_unknown();
}

static Datum call_is_output(const Call *call)
{
    const Tensor *tensor = tensor_argument(call, 0);
    return tensor ? datum_int(tensor->output_count > 0) : datum_unknown();
}

static Datum call_producer(const Call *call)
{
    const Tensor *tensor = tensor_argument(call, 0);
    if (!tensor || !tensor->producer || !tensor->producer->standard) {
        return datum_none();
    }
    return datum_string(tensor->producer->op, name_size(tensor->producer->op));
}

static Datum call_ask_type(const Call *call)
{
    DType dtype = dtype_argument(call, 0);
    if (dtype == ONNXSURG_UNDEFINED) {
        return datum_unknown();
    }
    switch (call->variant) {
    case ASK_FLOAT:
        return datum_int(dtype_is_float(dtype));
    case ASK_INTEGER:
        return datum_int(dtype_is_integer(dtype));
    case ASK_UNSIGNED:
        return datum_int(dtype_is_unsigned(dtype));
    default:
        return datum_int(dtype_bits(dtype));
    }
}

static Datum call_extreme(const Call *call)
{
    DType dtype = dtype_argument(call, 0);
    bool highest = call->variant;
    if (dtype_is_integer(dtype)) {
        int bits = dtype_bits(dtype) - !dtype_is_unsigned(dtype);
        if (!highest && dtype_is_unsigned(dtype)) {
            return datum_int(0);
        }
        int64_t most = bits < 64 ? (int64_t)((UINT64_C(1) << bits) - 1) : 0;
        return bits < 64 ? datum_int(highest ? most : -most - 1) : datum_unknown();
    }
    double sign = highest ? 1 : -1;
    switch (dtype) {
    case ONNXSURG_FLOAT16:
        return datum_real(sign * 65504);
    case ONNXSURG_BFLOAT16:
        return datum_real(sign * 0x1.fep127);
    case ONNXSURG_FLOAT:
        return datum_real(sign * FLT_MAX);
    case ONNXSURG_DOUBLE:
        return datum_real(sign * DBL_MAX);
    default:
        return datum_unknown();
    }
}

static Datum call_has_op(const Call *call)
{
    if (call->arguments[0].kind != DATUM_STRING) {
        return datum_unknown();
    }
    const Schema *schema =
        schema_find("", call->arguments[0].string, edit_goal_opset(call->attempt->edit));
    return datum_int(schema && !schema->deprecated);
}

static Datum call_own_opset(const Call *call)
{
    return datum_int(edit_opset(call->attempt->edit));
}

static Datum call_broadcasts_to(const Call *call)
{
    return datum_int(broadcasts_into(value_argument(call, 0), value_argument(call, 1)));
}

static Datum call_const(const Call *call)
{
    Datum shape = call->count > 2 ? call->arguments[2] : datum_none();
    return datum_tensor(
        rule_emit_constant(call->attempt, call->arguments[0], dtype_argument(call, 1), shape));
}

static Datum call_cast(const Call *call)
{
    if (call->arguments[0].kind == DATUM_NONE) {
        return datum_none();
    }
    if (call->arguments[0].kind != DATUM_TENSOR) {
        return call_const(call);
    }
    return datum_tensor(
        edit_cast(call->attempt->edit, tensor_argument(call, 0), dtype_argument(call, 1)));
}

static Datum call_bound(const Call *call)
{
    const Tensor *tensor = tensor_argument(call, 0);
    if (!tensor) {
        return datum_unknown();
    }
    Range range = tensor_range(tensor);
    return datum_real(call->variant ? range.high : range.low);
}

static Datum call_dims(const Call *call)
{
    Edit *edit = call->attempt->edit;
    Tensor *x = tensor_argument(call, 0);
    int64_t first = 0;
    int64_t end = INT32_MAX;
    if (!x || !datum_as_int(call->attempt, call->arguments[1], &first) ||
        (call->count > 2 && !datum_as_int(call->attempt, call->arguments[2], &end))) {
        return datum_unknown();
    }
    return datum_tensor(call->variant ? edit_volume(edit, x, first, end)
                                      : edit_sizes(edit, x, first, end));
}

/* The target is a tensor, or a list of numbers and of tensors that list sizes. */
static Datum call_reshape(const Call *call)
{
    Edit *edit = call->attempt->edit;
    Datum target = call->arguments[1];
    const Datum *items = target.kind == DATUM_LIST ? target.items : &target;
    size_t count = target.kind == DATUM_LIST ? target.count : 1;
    Tensor **sizes = edit_scratch(edit, count + 1, sizeof *sizes);
    for (size_t i = 0; sizes && i < count; i++) {
        int64_t size = 0;
        if (items[i].kind == DATUM_TENSOR) {
            sizes[i] = items[i].tensor;
        } else if (datum_as_int(call->attempt, items[i], &size)) {
            sizes[i] = edit_int64s(edit, &size, 1);
        } else {
            return datum_unknown();
        }
    }
    return sizes ? datum_tensor(edit_reshape_to(edit, tensor_argument(call, 0), sizes, count))
                 : datum_unknown();
}

/* docs/reference/rule-functions.md is generated from the comments. */
const RuleFunction rule_tensor_functions[] = {
    /* bits(t): the width of a type, or of a tensor's type */
    {"bits", call_ask_type, 1, 1, ASK_BITS},
    /* broadcasts_to(a, b): whether `a` broadcasts to the shape of `b` without widening it */
    {"broadcasts_to", call_broadcasts_to, 2, 2},
    /* cast(x, type): in `emit`, a Cast, or `x` itself when it has that type */
    {"cast", call_cast, 2, 2, .emits = true},
    /* const(v, type, shape): a constant of that type; the shape is optional */
    {"const", call_const, 2, 3},
    /* dim(x, axis): one dimension of a tensor, which may be dynamic */
    {"dim", call_dim, 2, 2},
    /* dims(x, first, end): in `emit`, the sizes of those axes as a vector; `end` is optional */
    {"dims", call_dims, 2, 3, false, .emits = true},
    /* has_op("Gelu"): whether `opset` has that operator */
    {"has_op", call_has_op, 1, 1},
    /* highest(t): the greatest finite value of a type */
    {"highest", call_extreme, 1, 1, true},
    /* is_const(x): whether a tensor is constant */
    {"is_const", call_is_const, 1, 1},
    /* is_float(t): whether a type, or a tensor's type, is a floating-point one */
    {"is_float", call_ask_type, 1, 1, ASK_FLOAT},
    /* is_integer(t): whether a type, or a tensor's type, is an integer */
    {"is_integer", call_ask_type, 1, 1, ASK_INTEGER},
    /* is_output(x): whether a tensor is the output of a graph */
    {"is_output", call_is_output, 1, 1},
    /* is_unsigned(t): whether a type, or a tensor's type, is an unsigned integer */
    {"is_unsigned", call_ask_type, 1, 1, ASK_UNSIGNED},
    /* least(x): a lower bound on a tensor's elements, from the nodes that make it */
    {"least", call_bound, 1, 1, false},
    /* lowest(t): the least finite value of a type */
    {"lowest", call_extreme, 1, 1, false},
    /* most(x): an upper bound on a tensor's elements, from the nodes that make it */
    {"most", call_bound, 1, 1, true},
    /* own_opset(): the opset that the matched nodes are written in */
    {"own_opset", call_own_opset, 0, 0},
    /* producer(x): the name of the standard operator that makes a tensor, or `none` */
    {"producer", call_producer, 1, 1},
    /* rank(x): the number of a tensor's axes */
    {"rank", call_rank, 1, 1},
    /* reshape(x, [dims(x, 0, 1), 4]): in `emit`, a Reshape in which 0 means 0, for empty tensors */
    {"reshape", call_reshape, 2, 2, .emits = true},
    /* scalar(x): the number that all elements of a constant equal */
    {"scalar", call_scalar, 1, 1},
    /* shape(x): the list of a tensor's dimensions */
    {"shape", call_shape, 1, 1},
    /* size(x): the number of a tensor's elements */
    {"size", call_size, 1, 1},
    /* type(x): a tensor's element type */
    {"type", call_type, 1, 1},
    /* uses(x): the number of a tensor's readers */
    {"uses", call_uses, 1, 1},
    /* value(x): a small tensor's elements, as a number for a scalar and else as a flat list */
    {"value", call_value, 1, 1},
    /* volume(x, first, end): in `emit`, the product of what `dims` gives, as a vector */
    {"volume", call_dims, 2, 3, true, .emits = true},
    {NULL},
};
