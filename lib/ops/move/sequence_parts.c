/*
 * SplitToSequence and ConcatFromSequence. Kernels take only tensors, so these rules copy small
 * constants themselves.
 */
#include "ops/families.h"
#include "ops/move/concat.h"
#include "ops/move/copy.h"
#include "ops/move/sequence.h"

static bool small_constant(Inference *call, const Value *value, View *view)
{
    return value->data && value->data->count <= LIMIT_SEQUENCE_ELEMENTS &&
           view_of(call->context, value->data, view);
}

/* Scratch memory for a small tensor of that type and shape. */
static bool scratch_output(Inference *call, const Value *like, Output *output)
{
    int64_t *dims = arena_new(call->scratch, LIMIT_RANK, sizeof *dims);
    size_t count = 0;
    if (!dims || !value_static_shape(like, dims, &count) || count > LIMIT_SEQUENCE_ELEMENTS) {
        return false;
    }
    size_t item_size = dtype_size(like->dtype);
    void *elements = arena_new(call->scratch, count, item_size);
    *output = (Output){like->dtype, item_size, like->rank, dims, count, elements};
    return elements != NULL;
}

static Data *output_data(Inference *call, const Output *output)
{
    return data_from_elements(call->context, output->dtype, output->rank, output->dims,
                              output->elements);
}

static void copy_constant_parts(Inference *call, int axis, Sizes sizes, Value *items)
{
    View input;
    if (!small_constant(call, infer_input(call, 0), &input) ||
        !list_reserve(call->context, &call->made, sizes.count)) {
        return;
    }
    int64_t start = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        int64_t size = 0;
        Output part;
        if (!expr_int(sizes.values[i], &size) || size > input.dims[axis] - start ||
            !scratch_output(call, &items[i], &part) || !copy_part(&input, axis, start, &part)) {
            return;
        }
        items[i].data = output_data(call, &part);
        if (items[i].data) {
            list_push(call->context, &call->made, items[i].data);
        }
        start += size;
    }
}

/* A part of input 0 with that size along `axis`, or without the axis. */
static Value part_value(Inference *call, int axis, const Expr *size, bool keep_axis)
{
    const Value *input = infer_input(call, 0);
    Value part = {.kind = TYPE_TENSOR, .dtype = input->dtype, .from_data = input->from_data};
    const Expr **dims = arena_new(call->scratch, (size_t)input->rank, sizeof *dims);
    for (int i = 0; dims && i < input->rank; i++) {
        if (i != axis || keep_axis) {
            dims[part.rank++] = i == axis ? size : input->dims[i];
        }
    }
    part.has_shape = dims != NULL;
    part.dims = dims;
    return part;
}

/* Parts of `chunk` each, but for a smaller last one. Unknown unless both are numbers. */
static Sizes chunk_sizes(Inference *call, const Expr *whole, const Expr *chunk)
{
    Sizes sizes = {.state = OPERAND_UNKNOWN};
    int64_t count = 0;
    if (expr_upper_bound(chunk) <= 0) {
        infer_contradiction(call, "split is %s but must be positive", infer_expr_text(call, chunk));
        return sizes;
    }
    if (!expr_int(sym_ceil_div(call->sym, whole, chunk), &count) || count < 0 ||
        count > LIMIT_SEQUENCE_ITEMS) {
        return sizes;
    }
    const Expr **values = arena_new(call->scratch, (size_t)count, sizeof *values);
    if (!values) {
        return sizes;
    }
    for (int64_t i = 0; i < count; i++) {
        values[i] =
            i + 1 < count ? chunk : sym_sub(call->sym, whole, sym_mul_int(call->sym, chunk, i));
    }
    return (Sizes){OPERAND_KNOWN, values, (size_t)count};
}

static void infer_split_to_sequence(Inference *call)
{
    const Value *input = infer_input(call, 0);
    const Value *split = infer_input(call, 1);
    bool keepdims = node_int(call->node, "keepdims", 1) != 0;
    /* The standard ignores keepdims beside a split; onnxruntime heeds it if that is a scalar. */
    bool disputed = split && value_rank(split) < 1 && !keepdims;
    int axis = 0;
    if (!infer_axis(call, node_int(call->node, "axis", 0), value_rank(input), &axis) || disputed) {
        infer_sequence_like(call, &(Value){.dtype = input->dtype});
        return;
    }
    bool keep_axis = split || keepdims;
    const Expr *whole = input->dims[axis];
    const Expr *common_size = NULL;
    const Expr *length = NULL;
    Sizes sizes = {.state = OPERAND_UNKNOWN};
    if (!split || value_rank(split) == 0) {
        const Expr *chunk = split ? infer_scalar(call, 1) : sym_int(call->sym, 1);
        sizes = chunk_sizes(call, whole, chunk);
        length = sym_ceil_div(call->sym, whole, chunk);
        common_size = sym_exact_div(call->sym, whole, chunk) ? chunk : NULL;
    } else if (value_rank(split) == 1) {
        sizes = infer_input_sizes(call, 1);
        if (sizes.state == OPERAND_KNOWN) {
            infer_split_sizes(call, sizes, whole);
        }
    }
    if (sizes.state != OPERAND_KNOWN || sizes.count > LIMIT_SEQUENCE_ITEMS) {
        Value item = part_value(call, axis, common_size, keep_axis);
        infer_sequence_like(call, &item);
        call->outputs[0].length = length;
        return;
    }
    Value *items = arena_new(call->scratch, sizes.count, sizeof *items);
    if (!items) {
        return;
    }
    for (size_t i = 0; i < sizes.count; i++) {
        items[i] = part_value(call, axis, sizes.values[i], keep_axis);
    }
    copy_constant_parts(call, axis, sizes, items);
    infer_sequence_of(call, input->dtype, items, sizes.count);
}

/* The item as Concat sees it: with an axis of size 1 put in, if the node asks for a new axis. */
static const Value *joined_part(Inference *call, const Value *item)
{
    if (node_int(call->node, "new_axis", 0) == 0) {
        return item;
    }
    int rank = value_rank(item);
    int axis = 0;
    if (!item || rank < 0 || rank == LIMIT_RANK ||
        !infer_axis(call, node_int(call->node, "axis", 0), rank + 1, &axis)) {
        return NULL;
    }
    const Expr **dims = arena_new(call->scratch, (size_t)rank + 1, sizeof *dims);
    if (!dims) {
        return NULL;
    }
    for (int i = 0; i <= rank; i++) {
        dims[i] = i == axis ? sym_int(call->sym, 1) : item->dims[i - (i > axis)];
    }
    Value part = *item;
    part.rank = rank + 1;
    part.dims = dims;
    return arena_copy(call->scratch, &part, 1, sizeof part);
}

static bool part_fits(const Value *part, const Output *output, int axis)
{
    for (int i = 0; i < output->rank; i++) {
        if (i != axis && value_static_dim(part, i) != output->dims[i]) {
            return false;
        }
    }
    return part->dtype == output->dtype;
}

static void join_constant_parts(Inference *call, const Value *const *parts, size_t count)
{
    Output output;
    int axis = 0;
    if (!parts[0] || !parts[0]->data || !scratch_output(call, &call->outputs[0], &output) ||
        !normalize_axis(node_int(call->node, "axis", 0), output.rank, &axis)) {
        return;
    }
    int64_t start = 0;
    for (size_t i = 0; i < count; i++) {
        View part;
        if (!parts[i] || !part_fits(parts[i], &output, axis) ||
            !small_constant(call, parts[i], &part)) {
            return;
        }
        int64_t size = value_static_dim(parts[i], axis);
        place_part(&part, axis, start, size, &output);
        start += size;
    }
    infer_set_data(call, 0, output_data(call, &output));
}

/* What the rest of `length` parts like that one come to. NULL when that is unknown. */
static const Value *other_parts(Inference *call, const Value *part, const Expr *length)
{
    int axis = 0;
    if (!length || !normalize_axis(node_int(call->node, "axis", 0), value_rank(part), &axis)) {
        return NULL;
    }
    const Expr **dims = arena_copy(call->scratch, part->dims, (size_t)part->rank, sizeof *dims);
    if (!dims) {
        return NULL;
    }
    dims[axis] = sym_mul(call->sym, dims[axis], sym_add_int(call->sym, length, -1));
    Value rest = {.kind = TYPE_TENSOR,
                  .dtype = part->dtype,
                  .has_shape = true,
                  .rank = part->rank,
                  .dims = dims};
    return arena_copy(call->scratch, &rest, 1, sizeof rest);
}

static void infer_concat_from_sequence(Inference *call)
{
    const Value *sequence = infer_input(call, 0);
    if (sequence->inner) {
        infer_set_dtype(call, 0, sequence->inner->dtype);
    }
    if (!sequence->has_items || sequence->item_count == 0) {
        /* One typical item, and one that stands for all the others. */
        const Value *typical = joined_part(call, sequence->inner);
        const Value *parts[] = {typical, other_parts(call, typical, sequence->length)};
        infer_joined_shape(call, parts, COUNT_OF(parts));
        return;
    }
    const Value **parts = arena_new(call->scratch, sequence->item_count, sizeof *parts);
    if (!parts) {
        return;
    }
    for (size_t i = 0; i < sequence->item_count; i++) {
        parts[i] = joined_part(call, &sequence->items[i]);
    }
    infer_joined_shape(call, parts, sequence->item_count);
    join_constant_parts(call, parts, sequence->item_count);
}

static const Op ops[] = {
    {"ConcatFromSequence", infer_concat_from_sequence, .traits = OP_ON_SEQUENCES},
    {"SplitToSequence", infer_split_to_sequence, .traits = OP_ON_SEQUENCES},
};

const OpFamily sequence_parts_family = {"", ops, COUNT_OF(ops)};
