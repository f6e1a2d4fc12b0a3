/* Gather, GatherElements and GatherND. */
#include <inttypes.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/move/indexing.h"
#include "ops/move/operands.h"

static void infer_gather(Inference *call)
{
    int rank = infer_rank(call, 0);
    int index_rank = infer_rank(call, 1);
    int axis = 0;
    if (!infer_axis(call, node_int(call->node, "axis", 0), rank, &axis) || index_rank < 0) {
        return;
    }
    const Expr **dims = infer_shape(call, 0, rank - 1 + index_rank);
    for (int i = 0; dims && i < rank; i++) {
        if (i != axis) {
            *dims++ = infer_dim(call, 0, i);
            continue;
        }
        for (int j = 0; j < index_rank; j++) {
            *dims++ = infer_dim(call, 1, j);
        }
    }
}

static bool evaluate_gather(Evaluation *call)
{
    const View *data = eval_input(call, 0);
    const View *indices = eval_input(call, 1);
    Output output;
    int axis = 0;
    if (!normalize_axis(node_int(call->node, "axis", 0), data->rank, &axis) ||
        !eval_output(call, 0, &output)) {
        return false;
    }
    if (output.count == 0) {
        return true;
    }
    size_t outer = dims_span(data->dims, 0, axis);
    size_t run = dims_span(data->dims, axis + 1, data->rank);
    size_t size = (size_t)data->dims[axis];
    for (size_t block = 0; block < outer; block++) {
        for (size_t i = 0; i < indices->count; i++) {
            int64_t index = 0;
            if (!read_index(indices, i, data->dims[axis], &index)) {
                return false;
            }
            copy_items(&output, (block * indices->count + i) * run, data,
                       (block * size + (size_t)index) * run, run);
        }
    }
    return true;
}

static void infer_gather_elements(Inference *call)
{
    int rank = infer_rank(call, 0);
    int index_rank = infer_rank(call, 1);
    if (rank >= 0 && index_rank >= 0 && rank != index_rank) {
        infer_contradiction(call, "the data has rank %d but the indices have rank %d", rank,
                            index_rank);
    } else if (index_rank >= 0) {
        infer_shape_like(call, 0, infer_input(call, 1));
    } else if (rank >= 0) {
        infer_shape(call, 0, rank);
    }
}

static bool evaluate_gather_elements(Evaluation *call)
{
    const View *data = eval_input(call, 0);
    const size_t *places = element_places(call, data, eval_input(call, 1));
    Output output;
    if (!places || !eval_output(call, 0, &output)) {
        return false;
    }
    for (size_t i = 0; i < output.count; i++) {
        copy_items(&output, i, data, places[i], 1);
    }
    return true;
}

static void infer_gather_nd(Inference *call)
{
    if (!infer_rank_at_least(call, 0, 1) || !infer_rank_at_least(call, 1, 1)) {
        return;
    }
    int rank = infer_rank(call, 0);
    int tuple_rank = infer_rank(call, 1) - 1;
    int64_t batch_rank = node_int(call->node, "batch_dims", 0);
    int64_t length = value_static_dim(infer_input(call, 1), -1);
    if (batch_rank < 0 || batch_rank > tuple_rank || batch_rank >= rank) {
        infer_contradiction(call,
                            "batch_dims is %" PRId64 " for data of rank %d and indices of rank %d",
                            batch_rank, rank, tuple_rank + 1);
        return;
    }
    if (length > rank - batch_rank) {
        infer_contradiction(
            call, "an index has %" PRId64 " entries but the data has %" PRId64 " axes for it",
            length, rank - batch_rank);
        return;
    }
    if (length < 0) {
        return;
    }
    int first_kept = (int)(batch_rank + length);
    const Expr **dims = infer_shape(call, 0, tuple_rank + rank - first_kept);
    for (int i = 0; dims && i < tuple_rank; i++) {
        *dims++ = infer_dim(call, 1, i);
    }
    for (int i = first_kept; dims && i < rank; i++) {
        *dims++ = infer_dim(call, 0, i);
    }
}

static bool evaluate_gather_nd(Evaluation *call)
{
    const View *data = eval_input(call, 0);
    const View *indices = eval_input(call, 1);
    int batch_rank = (int)node_int(call->node, "batch_dims", 0);
    Output output;
    if (!eval_output(call, 0, &output) ||
        memcmp(data->dims, indices->dims, (size_t)batch_rank * sizeof *data->dims) != 0) {
        return false;
    }
    size_t count = 0;
    size_t run = 0;
    const size_t *places = tuple_places(call, data, indices, batch_rank, &count, &run);
    for (size_t i = 0; places && i < count; i++) {
        copy_items(&output, i * run, data, places[i], run);
    }
    return places != NULL;
}

static bool map_gather(AxisMap *map)
{
    int picked = 0;
    int index_rank = map->inputs[1].rank;
    if (index_rank < 0 ||
        !normalize_axis(node_int(map->node, "axis", 0), map->inputs[0].rank, &picked)) {
        return false;
    }
    for (int axis = 0; axis < map->inputs[0].rank; axis++) {
        if (axis != picked) {
            axes_link(map, 0, axis, axis < picked ? axis : axis + index_rank - 1);
        }
    }
    for (int axis = 0; axis < index_rank; axis++) {
        axes_link(map, 1, axis, picked + axis);
    }
    return true;
}

static bool map_gather_elements(AxisMap *map)
{
    uint64_t picked = 0;
    if (!map_paired_elements(map) || !axes_listed(map, "axis", map->inputs[0].rank, &picked)) {
        return false;
    }
    for (int axis = 0; axis < map->inputs[1].rank; axis++) {
        if (picked >> axis & 1) {
            axes_link(map, 1, axis, axis);
        }
    }
    return true;
}

static bool map_gather_nd(AxisMap *map)
{
    int rank = map->inputs[0].rank;
    int tuple_axis = map->inputs[1].rank - 1;
    int64_t paired = node_int(map->node, "batch_dims", 0);
    int64_t depth = tuple_axis < 0 ? -1 : value_static_dim(&node_input(map->node, 1)->value, -1);
    if (depth < 1 || paired < 0 || paired > rank - depth) {
        return false;
    }
    for (int axis = 0; axis < tuple_axis; axis++) {
        axes_link(map, 1, axis, axis);
    }
    int addressed = (int)(paired + depth);
    for (int axis = 0; axis < rank; axis++) {
        if (axis < paired || axis >= addressed) {
            axes_link(map, 0, axis, axis < paired ? axis : tuple_axis + axis - addressed);
        }
    }
    return true;
}

static const Op ops[] = {
    {"Gather", infer_gather, evaluate_gather, .moves = 1, .map_axes = map_gather,
     .fails_on = 1U << 1},
    {"GatherElements", infer_gather_elements, evaluate_gather_elements, .moves = 1,
     .map_axes = map_gather_elements, .fails_on = 1U << 1},
    {"GatherND", infer_gather_nd, evaluate_gather_nd, .moves = 1, .map_axes = map_gather_nd,
     .fails_on = 1U << 1},
};

const OpFamily gather_family = {"", ops, COUNT_OF(ops)};
