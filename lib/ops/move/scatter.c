/* Scatter, ScatterElements, ScatterND and TensorScatter. */
#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/move/copy.h"
#include "ops/move/families.h"
#include "ops/move/indexing.h"

typedef enum Combine {
    COMBINE_NONE,
    COMBINE_ADD,
    COMBINE_MUL,
    COMBINE_MAX,
    COMBINE_MIN,
    COMBINE_UNKNOWN
} Combine;

static Combine combine_of(const Node *node)
{
    static const char *const names[] = {"none", "add", "mul", "max", "min"};
    const char *name = node_string(node, "reduction", "none");
    Combine combine = COMBINE_NONE;
    while (combine < COMBINE_UNKNOWN && strcmp(name, names[combine]) != 0) {
        combine++;
    }
    return combine;
}

static bool combine_ints(Combine combine, int64_t old, int64_t update, int64_t *result)
{
    if (combine == COMBINE_ADD) {
        return checked_add(old, update, result);
    }
    if (combine == COMBINE_MUL) {
        return checked_multiply(old, update, result);
    }
    *result = (update > old) == (combine == COMBINE_MAX) ? update : old;
    return true;
}

static bool combine_reals(Combine combine, double old, double update, double *result)
{
    if (combine == COMBINE_ADD || combine == COMBINE_MUL) {
        *result = combine == COMBINE_ADD ? old + update : old * update;
        return true;
    }
    *result = (update > old) == (combine == COMBINE_MAX) ? update : old;
    /* Runtimes disagree on whether a NaN wins. */
    return !isnan(old) && !isnan(update);
}

static bool combine_element(Combine combine, const Output *output, size_t to, const View *updates,
                            size_t from)
{
    View so_far = {output->dtype, output->item_size, output->rank,
                   output->dims,  output->count,     output->elements};
    if (dtype_is_float(output->dtype)) {
        double real = 0;
        bool done = combine_reals(combine, view_real(&so_far, to), view_real(updates, from), &real);
        element_set_real(output->dtype, output->elements, to, real);
        return done;
    }
    int64_t number = 0;
    bool is_number = dtype_is_integer(output->dtype) && output->dtype != ONNXSURG_UINT64;
    if (!is_number ||
        !combine_ints(combine, view_int(&so_far, to), view_int(updates, from), &number)) {
        return false;
    }
    element_set_int(output->dtype, output->elements, to, number);
    return true;
}

/* Allocates the output as a copy of input 0. */
static bool start_from_data(Evaluation *call, const View *updates, Output *output)
{
    const View *data = eval_input(call, 0);
    if (updates->dtype != data->dtype || !eval_output(call, 0, output)) {
        return false;
    }
    copy_items(output, 0, data, 0, output->count);
    return true;
}

static bool scatter(Evaluation *call, const size_t *places, size_t count, size_t run)
{
    const View *updates = eval_input(call, 2);
    Combine combine = combine_of(call->node);
    Output output;
    if (combine == COMBINE_UNKNOWN || (combine != COMBINE_NONE && call->symbolic) ||
        updates->count != count * run || !start_from_data(call, updates, &output)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (combine == COMBINE_NONE) {
            copy_items(&output, places[i], updates, i * run, run);
            continue;
        }
        for (size_t j = 0; j < run; j++) {
            if (!combine_element(combine, &output, places[i] + j, updates, i * run + j)) {
                return false;
            }
        }
    }
    return true;
}

static bool evaluate_scatter_elements(Evaluation *call)
{
    const View *indices = eval_input(call, 1);
    const size_t *places = element_places(call, eval_input(call, 0), indices);
    return places && scatter(call, places, indices->count, 1);
}

static bool evaluate_scatter_nd(Evaluation *call)
{
    size_t count = 0;
    size_t run = 0;
    const size_t *places =
        tuple_places(call, eval_input(call, 0), eval_input(call, 1), 0, &count, &run);
    return places && scatter(call, places, count, run);
}

static bool differs_only_along(const View *a, const View *b, int axis)
{
    for (int i = 0; i < a->rank && a->rank == b->rank; i++) {
        if (i != axis && a->dims[i] != b->dims[i]) {
            return false;
        }
    }
    return a->rank == b->rank;
}

static bool evaluate_tensor_scatter(Evaluation *call)
{
    const View *cache = eval_input(call, 0);
    const View *update = eval_input(call, 1);
    const View *starts = eval_input(call, 2);
    bool circular = strcmp(node_string(call->node, "mode", "linear"), "circular") == 0;
    int axis = 0;
    Output output;
    if (!normalize_axis(node_int(call->node, "axis", -2), cache->rank, &axis) || axis == 0 ||
        !differs_only_along(cache, update, axis) || update->dims[axis] > cache->dims[axis] ||
        (starts && starts->count != (size_t)cache->dims[0]) ||
        !start_from_data(call, update, &output)) {
        return false;
    }
    size_t capacity = (size_t)cache->dims[axis];
    size_t length = (size_t)update->dims[axis];
    size_t run = dims_span(cache->dims, axis + 1, cache->rank);
    size_t per_batch = dims_span(cache->dims, 1, axis);
    for (size_t from = 0; from < update->count; from += run) {
        size_t block = from / run / length;
        int64_t start = starts ? view_int(starts, block / per_batch) : 0;
        size_t index = (size_t)start + from / run % length;
        if (start < 0 || capacity == 0 || (index >= capacity && !circular)) {
            return false;
        }
        copy_items(&output, (block * capacity + index % capacity) * run, update, from, run);
    }
    return true;
}

enum {
    DATA_AND_UPDATES = 1U << 0 | 1U << 2
};

/* The axes within the slices that are written. */
static bool map_scatter_nd(AxisMap *map)
{
    const Tensor *indices = node_input(map->node, 1);
    int64_t depth = indices ? value_static_dim(&indices->value, -1) : -1;
    int rank = map->inputs[0].rank;
    if (depth < 1 || depth > rank || map->inputs[2].rank < rank - depth) {
        return false;
    }
    for (int back = 1; back <= rank - depth; back++) {
        axes_link(map, 0, rank - back, rank - back);
        axes_link(map, 2, map->inputs[2].rank - back, rank - back);
    }
    return true;
}

static void scatter_to_elements(Draft *draft)
{
    draft_rename_op(draft, "ScatterElements");
}

static void elements_to_scatter(Draft *draft)
{
    draft_count_axes_from_front(draft);
    draft_rename_op(draft, "Scatter");
}

static void block_extreme_reductions(Draft *draft)
{
    draft_block_value(draft, "reduction", "max", "");
    draft_block_value(draft, "reduction", "min", "");
}

static void block_mean_reduction(Draft *draft)
{
    draft_block_value(draft, "reduction", "mean", "");
}

static const OpChange scatter_changes[] = {{11, .up = scatter_to_elements}, {0}};

static const OpChange scatter_elements_changes[] = {
    {11, .down = elements_to_scatter},
    {18, .down = block_extreme_reductions},
    {29, .down = block_mean_reduction},
    {0},
};

static const OpChange scatter_nd_changes[] = {
    {18, .down = block_extreme_reductions}, {29, .down = block_mean_reduction}, {0}};

static const Op ops[] = {
    {"Scatter", infer_same_shape, evaluate_scatter_elements, OP_MODULAR, .moves = DATA_AND_UPDATES,
     .map_axes = map_paired_elements, .changes = scatter_changes},
    {"ScatterElements", infer_same_shape, evaluate_scatter_elements, OP_MODULAR,
     .moves = DATA_AND_UPDATES, .map_axes = map_paired_elements,
     .changes = scatter_elements_changes},
    {"ScatterND", infer_same_shape, evaluate_scatter_nd, OP_MODULAR, .moves = DATA_AND_UPDATES,
     .map_axes = map_scatter_nd, .changes = scatter_nd_changes},
    {"TensorScatter", infer_same_shape, evaluate_tensor_scatter, .moves = 1U << 0 | 1U << 1,
     .axes = "n*,n*,n->n*"},
};

const OpFamily scatter_family = {"", ops, COUNT_OF(ops)};
