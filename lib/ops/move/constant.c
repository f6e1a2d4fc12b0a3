/* Ops whose rule gives their whole value: Constant, Identity, Shape and Size. */
#include <string.h>

#include "io/binary/decode.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/inference.h"
#include "ops/move/copy.h"
#include "ops/operands.h"

static bool read_sparse_value(const Node *node, Sparse *sparse)
{
    const Attribute *value = node_attribute(node, "sparse_value");
    return value && value->kind == ATTRIBUTE_SPARSE_TENSOR && value->count == 1 &&
           decode_lone_sparse(node->graph->model, value->strings[0], sparse);
}

/* The dense form of a sparse value may be far larger, so it is left to the kernel. */
static void infer_constant(Inference *call)
{
    Sparse sparse;
    if (!read_sparse_value(call->node, &sparse)) {
        infer_set_data(call, 0, constant_node_data(call->node));
        return;
    }
    infer_set_dtype(call, 0, sparse.values->dtype);
    const Expr **dims = infer_shape(call, 0, sparse.rank);
    for (int axis = 0; dims && axis < sparse.rank; axis++) {
        dims[axis] = sym_int(call->sym, sparse.dims[axis]);
    }
    sparse_release(&sparse);
}

/* Each value has either its place in the flat tensor or a row with an index for each axis. */
static bool find_place(const View *indices, size_t value, const Output *dense, size_t *place)
{
    int width = indices->rank == 1 ? 1 : dense->rank;
    *place = 0;
    for (int axis = 0; axis < width; axis++) {
        size_t size = indices->rank == 1 ? dense->count : (size_t)dense->dims[axis];
        int64_t index = view_int(indices, value * (size_t)width + (size_t)axis);
        if (index < 0 || (uint64_t)index >= size) {
            return false;
        }
        *place = *place * size + (size_t)index;
    }
    return true;
}

static bool spread_values(Context *context, const Sparse *sparse, const Output *dense)
{
    View values;
    View indices;
    if (!view_of(context, sparse->values, &values) ||
        !view_of(context, sparse->indices, &indices) || !dtype_is_integer(indices.dtype)) {
        return false;
    }
    bool by_axis = indices.rank == 2 && indices.dims[1] == dense->rank;
    if ((indices.rank != 1 && !by_axis) || (size_t)indices.dims[0] != values.count) {
        return false;
    }
    for (size_t i = 0; i < values.count; i++) {
        size_t place = 0;
        if (!find_place(&indices, i, dense, &place)) {
            return false;
        }
        copy_items(dense, place, &values, i, 1);
    }
    return true;
}

static bool evaluate_constant(Evaluation *call)
{
    Sparse sparse;
    Output dense;
    if (!read_sparse_value(call->node, &sparse)) {
        return false;
    }
    /* Strings would point into the values, which do not outlive this call. */
    bool done = sparse.values->dtype != ONNXSURG_STRING && eval_output(call, 0, &dense);
    if (done) {
        memset(dense.elements, 0, dense.count * dense.item_size);
        done = sparse.values->count == 0 || spread_values(call->context, &sparse, &dense);
    }
    sparse_release(&sparse);
    return done;
}

static void infer_identity(Inference *call)
{
    if (infer_input(call, 0)) {
        call->outputs[0] = *infer_input(call, 0);
    }
}

static int64_t clamp_axis(int64_t axis, int rank)
{
    return clamp(axis < 0 ? axis + rank : axis, 0, rank);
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
    size_t count = 0;
    bool is_known = infer_shape(call, 0, 0) && infer_rank(call, 0) >= 0;
    Element *element = is_known ? infer_new_elements(call, 0, &count) : NULL;
    if (element) {
        element->value = value_count(call->sym, infer_input(call, 0));
    }
}

static void require_dense_value(Draft *draft)
{
    if (draft->attribute_count != 1 || !draft_attribute(draft, draft->attributes[0].name) ||
        draft->attributes[0].kind == ATTRIBUTE_TENSOR ||
        draft->attributes[0].kind == ATTRIBUTE_SPARSE_TENSOR) {
        return;
    }
    Stored *stored = arena_new(&draft->arena, 1, sizeof *stored);
    Data *data = stored ? constant_node_data(draft->node) : NULL;
    if (!data || !list_push(draft->context, &draft->made, data)) {
        data_release(data);
        return;
    }
    stored->data = data;
    draft_drop(draft, draft->attributes[0].name);
    draft_set(draft, (Attribute){"value", ATTRIBUTE_TENSOR, 1, .tensors = stored});
}

static const OpChange constant_changes[] = {{12, .down = require_dense_value}, {0}};

static const Op ops[] = {
    {"Constant", infer_constant, evaluate_constant, .changes = constant_changes},
    {"Identity", infer_identity, .traits = OP_RESHAPES, .axes = "...->..."},
    {"Shape", infer_shape_op, .traits = OP_READS_SHAPE | OP_INDEXES},
    {"Size", infer_size, .traits = OP_READS_SHAPE | OP_INDEXES},
};

const OpFamily constant_family = {"", ops, COUNT_OF(ops)};
