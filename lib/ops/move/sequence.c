/* Ops that build sequences of tensors and take them apart. */
#include "ops/move/sequence.h"

#include <inttypes.h>

#include "ops/control/join.h"
#include "ops/dtype_attribute.h"
#include "ops/families.h"

/* The type and the sizes that two tensors share. */
static Value in_common(Inference *call, const Value *a, const Value *b)
{
    Value common = a && b ? join_values(call, a, b) : (Value){0};
    common.kind = TYPE_TENSOR;
    return common;
}

void infer_sequence_like(Inference *call, const Value *item)
{
    Value inner = in_common(call, item, item);
    call->outputs[0].kind = TYPE_SEQUENCE;
    call->outputs[0].inner = arena_copy(call->scratch, &inner, 1, sizeof inner);
}

void infer_sequence_of(Inference *call, DType dtype, const Value *items, size_t count)
{
    Value inner = count ? items[0] : (Value){0};
    for (size_t i = 1; i < count; i++) {
        inner = in_common(call, &inner, &items[i]);
    }
    inner.dtype = inner.dtype ? inner.dtype : dtype;
    infer_sequence_like(call, &inner);
    if (count <= LIMIT_SEQUENCE_ITEMS) {
        call->outputs[0].has_items = true;
        call->outputs[0].item_count = count;
        call->outputs[0].items = items;
    }
}

static DType item_dtype(const Value *sequence)
{
    return sequence->inner ? sequence->inner->dtype : ONNXSURG_UNDEFINED;
}

/* The place that an input names, or the last of `places` without it. False when unknown. */
static bool find_position(Inference *call, size_t input, size_t places, size_t *position)
{
    const Value *sequence = infer_input(call, 0);
    int64_t given = (int64_t)places - 1;
    if (!sequence->has_items ||
        (infer_input(call, input) && !expr_int(infer_scalar(call, input), &given))) {
        return false;
    }
    int64_t from_start = given < 0 ? given + (int64_t)sequence->item_count : given;
    if (from_start < 0 || from_start >= (int64_t)places) {
        infer_contradiction(call, "position %" PRId64 " lies outside a sequence of %zu items",
                            given, sequence->item_count);
        return false;
    }
    *position = (size_t)from_start;
    return true;
}

static void infer_sequence_empty(Inference *call)
{
    infer_sequence_of(call, node_dtype(call->node, "dtype", ONNXSURG_FLOAT), NULL, 0);
}

static void infer_sequence_construct(Inference *call)
{
    Value *items = arena_new(call->scratch, call->input_count, sizeof *items);
    if (!items) {
        return;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        if (infer_input(call, i)) {
            items[i] = *infer_input(call, i);
        }
    }
    infer_sequence_of(call, ONNXSURG_UNDEFINED, items, call->input_count);
}

static void infer_sequence_insert(Inference *call)
{
    const Value *sequence = infer_input(call, 0);
    const Value *tensor = infer_input(call, 1);
    size_t count = sequence->item_count;
    size_t position = 0;
    if (!find_position(call, 2, count + 1, &position)) {
        bool was_empty = sequence->has_items && count == 0;
        Value inner = in_common(call, was_empty ? tensor : sequence->inner, tensor);
        inner.dtype = inner.dtype ? inner.dtype : tensor->dtype;
        infer_sequence_like(call, &inner);
        return;
    }
    Value *items = arena_new(call->scratch, count + 1, sizeof *items);
    if (!items) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        items[i + (i >= position)] = sequence->items[i];
    }
    items[position] = *tensor;
    infer_sequence_of(call, item_dtype(sequence), items, count + 1);
}

static void infer_sequence_erase(Inference *call)
{
    const Value *sequence = infer_input(call, 0);
    size_t position = 0;
    if (!find_position(call, 1, sequence->item_count, &position)) {
        infer_sequence_like(call, sequence->inner);
        return;
    }
    size_t count = sequence->item_count - 1;
    Value *items = arena_new(call->scratch, count, sizeof *items);
    if (!items) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        items[i] = sequence->items[i + (i >= position)];
    }
    infer_sequence_of(call, item_dtype(sequence), items, count);
}

static void infer_sequence_at(Inference *call)
{
    const Value *sequence = infer_input(call, 0);
    size_t position = 0;
    if (find_position(call, 1, sequence->item_count, &position)) {
        call->outputs[0] = sequence->items[position];
    } else if (sequence->inner) {
        infer_set_dtype(call, 0, sequence->inner->dtype);
        infer_shape_like(call, 0, sequence->inner);
    }
}

static void infer_sequence_length(Inference *call)
{
    const Value *sequence = infer_input(call, 0);
    size_t count = 0;
    Element *length = infer_shape(call, 0, 0) ? infer_new_elements(call, 0, &count) : NULL;
    if (length) {
        length->value = sequence->has_items ? sym_int(call->sym, (int64_t)sequence->item_count)
                                            : sequence->length;
    }
}

static const Op ops[] = {
    {"SequenceAt", infer_sequence_at, .traits = OP_ON_SEQUENCES},
    {"SequenceConstruct", infer_sequence_construct, .traits = OP_ON_SEQUENCES},
    {"SequenceEmpty", infer_sequence_empty, .traits = OP_ON_SEQUENCES},
    {"SequenceErase", infer_sequence_erase, .traits = OP_ON_SEQUENCES},
    {"SequenceInsert", infer_sequence_insert, .traits = OP_ON_SEQUENCES},
    {"SequenceLength", infer_sequence_length, .traits = OP_ON_SEQUENCES},
};

const OpFamily sequence_family = {"", ops, COUNT_OF(ops)};
