/* Scatter, ScatterElements, ScatterND and TensorScatter. */
#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/binary.h"
#include "ops/move/copy.h"
#include "ops/move/indexing.h"
#include "ops/operands.h"

static const char *const REDUCTION_NAMES[] = {"none", "add", "mul", "max", "min"};
static const Binary REDUCTIONS[] = {{0},
                                    {real_add, checked_add},
                                    {real_multiply, checked_multiply},
                                    {real_max, int_max},
                                    {real_min, int_min}};

static bool combine_element(const Binary *reduction, const Output *output, size_t to,
                            const View *updates, size_t from)
{
    View so_far = output_view(output);
    if (dtype_is_float(output->dtype)) {
        double real = reduction->real(view_real(&so_far, to), view_real(updates, from));
        element_set_real(output->dtype, output->elements, to, real);

        /* Runtimes disagree on whether a NaN wins a comparison. */
        return !isnan(real) || reduction->real == real_add || reduction->real == real_multiply;
    }
    int64_t number = 0;
    bool is_number = dtype_is_integer(output->dtype) && output->dtype != ONNXSURG_UINT64;
    if (!is_number ||
        !reduction->integer(view_int(&so_far, to), view_int(updates, from), &number)) {
        return false;
    }
    element_set_int(output->dtype, output->elements, to, number);
    return true;
}

static bool scatter(Evaluation *call, const size_t *places, size_t count, size_t run)
{
    const View *updates = eval_input(call, 2);
    size_t choice =
        node_choice(call->node, "reduction", "none", REDUCTION_NAMES, COUNT_OF(REDUCTIONS));
    Output output;
    if (choice == COUNT_OF(REDUCTIONS) || (choice > 0 && call->symbolic) ||
        updates->count != count * run || updates->dtype != eval_input(call, 0)->dtype ||
        !eval_copy(call, &output)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (choice == 0) {
            copy_items(&output, places[i], updates, i * run, run);
            continue;
        }
        for (size_t j = 0; j < run; j++) {
            if (!combine_element(&REDUCTIONS[choice], &output, places[i] + j, updates,
                                 i * run + j)) {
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
        (starts && starts->count != (size_t)cache->dims[0]) || update->dtype != cache->dtype ||
        !eval_copy(call, &output)) {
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
     .map_axes = map_paired_elements, .changes = scatter_changes, .fails_on = 1U << 1},
    {"ScatterElements", infer_same_shape, evaluate_scatter_elements, OP_MODULAR,
     .moves = DATA_AND_UPDATES, .map_axes = map_paired_elements,
     .changes = scatter_elements_changes, .fails_on = 1U << 1},
    {"ScatterND", infer_same_shape, evaluate_scatter_nd, OP_MODULAR, .moves = DATA_AND_UPDATES,
     .map_axes = map_scatter_nd, .changes = scatter_nd_changes, .fails_on = 1U << 1},
    {"TensorScatter", infer_same_shape, evaluate_tensor_scatter, .moves = 1U << 0 | 1U << 1,
     .axes = "n*,n*,n->n*", .fails_on = 1U << 2},
};

const OpFamily scatter_family = {"", ops, COUNT_OF(ops)};
