/* Ops whose rule gives their whole value: Constant, Identity, Shape and Size. */
#include "ops/inference.h"
#include "ops/move/families.h"

static void infer_constant(Inference *call)
{
    infer_set_data(call, 0, constant_node_data(call->node));
    /* A sparse value is not read, so the file's word on its type is taken. */
    call->outputs[0].past_unknown_op = node_attribute(call->node, "sparse_value") != NULL;
}

static void infer_identity(Inference *call)
{
    if (infer_input(call, 0)) {
        call->outputs[0] = *infer_input(call, 0);
    }
}

static int64_t clamp_axis(int64_t axis, int rank)
{
    int64_t from_start = axis < 0 ? axis + rank : axis;
    if (from_start < 0) {
        return 0;
    }
    return from_start < rank ? from_start : rank;
}

static void infer_shape_op(Inference *call)
{
    const Expr **dims = infer_shape(call, 0, 1);
    int rank = infer_rank(call, 0);
    if (!dims || rank < 0) {
        return;
    }
    int64_t start = clamp_axis(node_int(call->node, "start", 0), rank);
    int64_t end = clamp_axis(node_int(call->node, "end", rank), rank);
    dims[0] = sym_int(call->sym, end > start ? end - start : 0);

    size_t count = 0;
    Element *elements = infer_new_elements(call, 0, &count);
    for (size_t i = 0; elements && i < count; i++) {
        elements[i].value = infer_dim(call, 0, start + (int64_t)i);
    }
}

static void infer_size(Inference *call)
{
    int rank = infer_rank(call, 0);
    if (!infer_shape(call, 0, 0) || rank < 0) {
        return;
    }
    size_t count = 0;
    Element *element = infer_new_elements(call, 0, &count);
    if (element) {
        element->value = sym_product(call->sym, infer_input(call, 0)->dims, (size_t)rank);
    }
}

static const Op ops[] = {
    {"Constant", infer_constant},
    {"Identity", infer_identity, .traits = OP_RESHAPES},
    {"Shape", infer_shape_op, .traits = OP_READS_SHAPE},
    {"Size", infer_size, .traits = OP_READS_SHAPE},
};

const OpFamily constant_family = {"", ops, COUNT_OF(ops)};
