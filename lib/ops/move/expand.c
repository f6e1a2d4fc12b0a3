/* Ops that repeat elements: Expand, Tile and ConstantOfShape. */
#include "ops/axes.h"
#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/move/operands.h"
#include "ops/operands.h"

static void infer_expand(Inference *call)
{
    Sizes target = infer_input_sizes(call, 1);
    int input_rank = infer_rank(call, 0);
    if (target.state != OPERAND_KNOWN || input_rank < 0) {
        return;
    }
    int64_t length = (int64_t)target.count;
    int64_t rank = length > input_rank ? length : input_rank;
    const Expr **dims = infer_shape(call, 0, rank);
    for (int64_t back = 1; dims && back <= rank; back++) {
        const Expr *one = sym_int(call->sym, 1);
        const Expr *own = back <= input_rank ? infer_dim(call, 0, -back) : one;
        const Expr *asked = back <= length ? target.values[length - back] : one;
        dims[rank - back] = infer_broadcast_dim(call, own, infer_requested_size(call, asked));
    }
}

static bool evaluate_expand(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    Output output;
    if (!eval_output(call, 0, &output)) {
        return false;
    }
    int64_t strides[LIMIT_RANK];
    dims_strides(input->rank, input->dims, strides);
    Strided walk = {0};
    for (int i = 0; i < output.rank; i++) {
        int axis = i - (output.rank - input->rank);
        bool repeats = axis < 0 || input->dims[axis] == 1;
        strided_add(&walk, output.dims[i], repeats ? 0 : strides[axis]);
    }
    return strided_copy(&walk, input, &output);
}

static void infer_tile(Inference *call)
{
    Sizes repeats = infer_sizes(call, "repeats");
    int rank = infer_rank(call, 0);
    if (repeats.state != OPERAND_KNOWN) {
        if (rank >= 0) {
            infer_shape(call, 0, rank);
        }
        return;
    }
    if (rank >= 0 && repeats.count != (size_t)rank) {
        infer_contradiction(call, "repeats has %zu entries but the input has rank %d",
                            repeats.count, rank);
        return;
    }
    const Expr **dims = infer_shape(call, 0, (int64_t)repeats.count);
    for (int i = 0; dims && i < rank; i++) {
        const Expr *times = infer_requested_size(call, repeats.values[i]);
        dims[i] = sym_mul(call->sym, infer_dim(call, 0, i), times);
    }
}

static bool evaluate_tile(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    Output output;
    if (!eval_output(call, 0, &output)) {
        return false;
    }
    if (input->count == 0) {
        return output.count == 0;
    }
    int64_t strides[LIMIT_RANK];
    dims_strides(input->rank, input->dims, strides);
    Strided walk = {0};
    for (int i = 0; i < input->rank; i++) {
        strided_add(&walk, output.dims[i] / input->dims[i], 0);
        strided_add(&walk, input->dims[i], strides[i]);
    }
    return strided_copy(&walk, input, &output);
}

static void infer_constant_of_shape(Inference *call)
{
    const Data *value = node_data(call->node, "value");
    if (value) {
        infer_set_dtype(call, 0, value->dtype);
    } else if (!node_attribute(call->node, "value")) {
        infer_set_dtype(call, 0, ONNXSURG_FLOAT);
    }
    if (value && value->count != 1) {
        infer_contradiction(call, "value has %zu elements but needs 1", value->count);
    }
    infer_requested_shape(call, infer_input_sizes(call, 0));
}

static bool evaluate_constant_of_shape(Evaluation *call)
{
    static const float zero = 0;
    const Data *value = node_data(call->node, "value");
    const void *item = value ? data_elements(call->context, value) : &zero;
    Output output;
    if (!item || !eval_output(call, 0, &output)) {
        return false;
    }
    fill_items(output.elements, output.count, item, output.item_size);
    return true;
}

/* An axis that the target leaves at 1 takes its size from the input alone. */
static bool map_expand(AxisMap *map)
{
    int64_t length = node_operand_length(map->node, "shape");
    int rank = map->inputs[0].rank;
    for (int back = 1; length >= 0 && back <= rank; back++) {
        if (back > length || node_operand_entry_is(map->node, "shape", length - back, 1)) {
            axes_link(map, 0, rank - back, map->outputs[0].rank - back);
        }
    }
    return length >= 0;
}

static bool map_tile(AxisMap *map)
{
    uint64_t mixed = 0;
    for (int axis = 0; axis < map->inputs[0].rank; axis++) {
        mixed |= (uint64_t)!node_operand_entry_is(map->node, "repeats", axis, 1) << axis;
    }
    return axes_keep(map, 0, mixed);
}

static const Op ops[] = {
    {"ConstantOfShape", infer_constant_of_shape, evaluate_constant_of_shape,
     .traits = OP_GENERATES},
    {"Expand", infer_expand, evaluate_expand, .moves = 1, .map_axes = map_expand},
    {"Tile", infer_tile, evaluate_tile, .moves = 1, .map_axes = map_tile},
};

const OpFamily expand_family = {"", ops, COUNT_OF(ops)};
