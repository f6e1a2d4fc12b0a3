/*
 * Sequences. A run holds one as a vector of places in its list of items, so that If, Loop and
 * Identity pass it on like any tensor. The items live until the run ends.
 */
#include "base/words.h"
#include "ops/move/copy.h"
#include "run/state.h"

typedef struct SequenceCall {
    Runner *runner;
    const Node *node;
    View first;
    View second;  /* Its count is 0 when the node has no such operand, or has an empty one. */
    Array places; /* int64_t: the result, where that is a sequence. */
} SequenceCall;

static const Data *operand(const SequenceCall *call, size_t index)
{
    return runner_operand(call->runner, call->node, index);
}

static const Data *item_at(const SequenceCall *call, size_t index)
{
    return call->runner->items.items[view_int(&call->first, index)];
}

static void append_place(SequenceCall *call, int64_t place)
{
    array_append(call->runner->context, &call->places, &place, sizeof place);
}

/* Takes over the reference, which may be NULL. */
static bool append_item(SequenceCall *call, Data *item)
{
    if (!item || !list_push(call->runner->context, &call->runner->items, item)) {
        data_release(item);
        return false;
    }
    append_place(call, (int64_t)call->runner->items.count - 1);
    return true;
}

/* The position that an operand gives, or else the last of `count`. */
static bool read_position(const SequenceCall *call, size_t input, size_t count, size_t *position)
{
    View view;
    int64_t given = (int64_t)count - 1;
    if (operand(call, input)) {
        if (!view_of(call->runner->context, operand(call, input), &view) || view.count != 1 ||
            !dtype_is_integer(view.dtype)) {
            return false;
        }
        given = view_int(&view, 0) + (view_int(&view, 0) < 0 ? (int64_t)call->first.count : 0);
    }
    *position = (size_t)given;
    return given >= 0 && *position < count;
}

static bool insert_or_erase(SequenceCall *call)
{
    bool inserts = node_is(call->node, "SequenceInsert");
    size_t position = 0;
    bool done = read_position(call, inserts ? 2 : 1, call->first.count + inserts, &position);
    for (size_t i = 0; done && i <= call->first.count; i++) {
        if (inserts && i == position) {
            done = append_item(call, data_retain(operand(call, 1)));
        }
        if (i < call->first.count && (inserts || i != position)) {
            append_place(call, view_int(&call->first, i));
        }
    }
    return done;
}

static Output output_of(Data *data)
{
    return (Output){data->dtype, dtype_size(data->dtype), data->rank, data->dims,
                    data->count, data_fill_pointer(data)};
}

static Data *cut_part(SequenceCall *call, int axis, int64_t start, int64_t size, bool keeps_axis)
{
    Context *context = call->runner->context;
    const View *whole = &call->first;
    int64_t dims[LIMIT_RANK];
    memcpy(dims, whole->dims, (size_t)whole->rank * sizeof *dims);
    dims[axis] = size;
    Data *part = data_new(context, whole->dtype, whole->rank, dims);
    if (part && part->count > 0) {
        Output output = output_of(part);
        copy_part(whole, axis, start, &output);
    }
    if (!part || keeps_axis) {
        return part;
    }
    memmove(dims + axis, dims + axis + 1, (size_t)(whole->rank - axis - 1) * sizeof *dims);
    Data *squeezed = data_reshape(context, part, whole->rank - 1, dims);
    data_release(part);
    return squeezed;
}

static bool split(SequenceCall *call)
{
    const Data *sizes = operand(call, 1);
    bool is_listed = sizes && sizes->rank > 0;
    int axis = 0;
    if (call->first.rank > LIMIT_RANK || call->first.dtype == ONNXSURG_STRING ||
        (sizes && !dtype_is_integer(sizes->dtype)) ||
        !normalize_axis(node_int(call->node, "axis", 0), call->first.rank, &axis)) {
        return false;
    }
    int64_t left = call->first.dims[axis];
    for (size_t i = 0; is_listed ? i < sizes->count : left > 0; i++) {
        int64_t size = sizes ? view_int(&call->second, is_listed ? i : 0) : 1;
        size = size > left && !is_listed ? left : size;
        if (size < !is_listed || size > left ||
            !append_item(call, cut_part(call, axis, call->first.dims[axis] - left, size,
                                        sizes || node_int(call->node, "keepdims", 1)))) {
            return false;
        }
        left -= size;
    }
    return left == 0;
}

/* An item's shape as a part of the whole: with the new axis, if there is one. */
static void part_shape(const Data *item, int axis, bool is_new, int64_t *dims)
{
    for (int i = 0; i < item->rank + is_new; i++) {
        dims[i] = is_new && i == axis ? 1 : item->dims[i - (is_new && i > axis)];
    }
}

static Data *join(SequenceCall *call)
{
    const Data *first = call->first.count > 0 ? item_at(call, 0) : NULL;
    bool is_new = node_int(call->node, "new_axis", 0) != 0;
    int rank = first ? first->rank + is_new : 0;
    int axis = 0;
    int64_t dims[LIMIT_RANK];
    int64_t part[LIMIT_RANK] = {0};
    if (!first || first->dtype == ONNXSURG_STRING || rank > LIMIT_RANK ||
        !normalize_axis(node_int(call->node, "axis", 0), rank, &axis)) {
        return NULL;
    }
    part_shape(first, axis, is_new, dims);
    for (size_t i = 1; i < call->first.count; i++) {
        if (item_at(call, i)->rank != first->rank || item_at(call, i)->dtype != first->dtype) {
            return NULL;
        }
        part_shape(item_at(call, i), axis, is_new, part);
        dims[axis] += part[axis];
        part[axis] = dims[axis];
        if (memcmp(part, dims, (size_t)rank * sizeof *dims) != 0) {
            return NULL;
        }
    }
    Data *whole = data_new(call->runner->context, first->dtype, rank, dims);
    int64_t start = 0;
    for (size_t i = 0; whole && whole->count > 0 && i < call->first.count; i++) {
        Output output = output_of(whole);
        View view;
        part_shape(item_at(call, i), axis, is_new, part);
        if (part[axis] > 0 && view_of(call->runner->context, item_at(call, i), &view)) {
            view.rank = rank;
            view.dims = part;
            place_part(&view, axis, start, part[axis], &output);
        }
        start += part[axis];
    }
    return whole;
}

static bool build_sequence(SequenceCall *call)
{
    if (node_is(call->node, "SplitToSequence")) {
        return split(call);
    }
    if (node_is(call->node, "SequenceInsert") || node_is(call->node, "SequenceErase")) {
        return insert_or_erase(call);
    }
    bool done = true;
    for (size_t i = 0; done && i < call->node->input_count; i++) {
        done = append_item(call, data_retain(operand(call, i)));
    }
    return done;
}

static Data *compute(SequenceCall *call)
{
    Context *context = call->runner->context;
    int64_t length = (int64_t)call->first.count;
    size_t position = 0;
    if (node_is(call->node, "SequenceLength")) {
        return data_from_ints(context, ONNXSURG_INT64, 0, NULL, &length);
    }
    if (node_is(call->node, "SequenceAt")) {
        bool exists = read_position(call, 1, call->first.count, &position);
        return exists ? data_retain(item_at(call, position)) : NULL;
    }
    if (node_is(call->node, "ConcatFromSequence")) {
        return join(call);
    }
    if (!build_sequence(call)) {
        return NULL;
    }
    length = (int64_t)call->places.count;
    return data_from_ints(context, ONNXSURG_INT64, 1, &length, call->places.items);
}

/* In a broken model, any tensor may stand where a sequence should. */
static bool holds_places(const SequenceCall *call)
{
    bool holds = call->first.dtype == ONNXSURG_INT64;
    for (size_t i = 0; holds && i < call->first.count; i++) {
        holds = (uint64_t)view_int(&call->first, i) < call->runner->items.count;
    }
    return holds;
}

Status run_sequence_op(Runner *runner, const Node *node)
{
    SequenceCall call = {runner, node};
    bool reads_sequence =
        !words_contain("SequenceConstruct SequenceEmpty SplitToSequence", node->op);
    bool is_ready =
        (!operand(&call, 0) || view_of(runner->context, operand(&call, 0), &call.first)) &&
        (!operand(&call, 1) || view_of(runner->context, operand(&call, 1), &call.second));
    Data *result = is_ready && (!reads_sequence || holds_places(&call)) ? compute(&call) : NULL;
    array_free(runner->context, &call.places);
    runner_store(runner, node_output(node, 0), result);
    return result ? ONNXSURG_OK
                  : fail_at(node, ONNXSURG_ERROR_GRAPH, "its operands do not fit together");
}
