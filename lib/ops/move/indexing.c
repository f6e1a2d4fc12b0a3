#include "ops/move/indexing.h"

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/move/copy.h"

const size_t *element_places(Evaluation *call, const View *data, const View *indices)
{
    int axis = 0;
    if (indices->rank != data->rank ||
        !normalize_axis(node_int(call->node, "axis", 0), data->rank, &axis)) {
        return NULL;
    }
    size_t *places = eval_scratch(call, indices->count, sizeof *places);
    int64_t position[LIMIT_RANK] = {0};
    for (size_t at = 0; places && at < indices->count; at++) {
        for (int i = 0; i < data->rank; i++) {
            int64_t index = position[i];
            if (i == axis ? !read_index(indices, at, data->dims[i], &index)
                          : index >= data->dims[i]) {
                return NULL;
            }
            places[at] = places[at] * (size_t)data->dims[i] + (size_t)index;
        }
        position_next(position, indices->dims, indices->rank);
    }
    return places;
}

const size_t *tuple_places(Evaluation *call, const View *data, const View *indices, int batch_rank,
                           size_t *count, size_t *run)
{
    if (indices->rank <= batch_rank || indices->dims[indices->rank - 1] > data->rank - batch_rank) {
        return NULL;
    }
    int length = (int)indices->dims[indices->rank - 1];
    if (length == 0) {
        return NULL;
    }
    size_t per_batch = dims_span(indices->dims, batch_rank, indices->rank - 1);
    *count = indices->count / (size_t)length;
    *run = dims_span(data->dims, batch_rank + length, data->rank);
    size_t *places = eval_scratch(call, *count, sizeof *places);
    for (size_t tuple = 0; places && tuple < *count; tuple++) {
        size_t place = tuple / per_batch;
        for (int i = 0; i < length; i++) {
            int64_t size = data->dims[batch_rank + i];
            int64_t index = 0;
            if (!read_index(indices, tuple * (size_t)length + (size_t)i, size, &index)) {
                return NULL;
            }
            place = place * (size_t)size + (size_t)index;
        }
        places[tuple] = place * *run;
    }
    return places;
}

/* The indices may cover only the start of an axis, which then does not line up. */
bool map_paired_elements(AxisMap *map)
{
    const Tensor *indices = node_input(map->node, 1);
    int rank = map->inputs[0].rank;
    uint64_t mixed = 0;
    bool known = indices && axes_listed(map, "axis", rank, &mixed);
    for (int axis = 0; known && axis < rank; axis++) {
        const Expr *size = value_dim(&node_input(map->node, 0)->value, axis);
        mixed |= (uint64_t)(!size || size != value_dim(&indices->value, axis)) << axis;
    }
    for (size_t i = 0; known && i < map->node->input_count; i++) {
        known = map->inputs[i].rank == rank && axes_keep(map, i, mixed);
    }
    return known;
}
