/* Concats of tensors that are all reshaped, transposed or sampled alike. */
#include "ops/move/copy.h"
#include "passes/shape/part.h"
#include "passes/shape/reorder.h"
#include "passes/shape/rewrites.h"

static Tensor *concat_then_transpose(Edit *edit, const Node *concat, int axis, Tensor **sources)
{
    int64_t first[LIMIT_RANK];
    int rank = common_input_perm(concat, first);
    if (rank < 0) {
        return NULL;
    }
    Tensor *joined = edit_concat(edit, sources, concat->input_count, first[axis]);
    return edit_with_ints(edit, "Transpose", joined, "perm", first, (size_t)rank);
}

static bool differ_only_along(const Value *a, const Value *b, int axis)
{
    for (int i = 0; i < a->rank; i++) {
        if (i != axis && value_dim(b, i) != a->dims[i]) {
            return false;
        }
    }
    return value_rank(b) == a->rank;
}

/* A Concat takes one run from each input in turn, so only the number of turns matters. */
static Tensor *concat_then_reshape(Edit *edit, const Node *concat, int axis, Tensor **sources)
{
    Sym *sym = edit_sym(edit);
    Dims from;
    Dims to;
    if (!tensor_dims(sources[0], &from) || !tensor_dims(concat->outputs[0], &to)) {
        return NULL;
    }
    const Expr *turns = sym_product(sym, to.at, (size_t)axis);
    for (int joined = 0; turns && joined < from.count; joined++) {
        bool fits = sym_product(sym, from.at, (size_t)joined) == turns;
        for (size_t i = 0; fits && i < concat->input_count; i++) {
            fits = node_reshapes(node_input(concat, i)->producer) &&
                   differ_only_along(&sources[0]->value, &sources[i]->value, joined);
        }
        if (fits) {
            return reshape_by_constant(
                edit, edit_concat(edit, sources, concat->input_count, joined), &to);
        }
    }
    return NULL;
}

void concat_before_layout(Edit *edit, Node *node)
{
    int axis = 0;
    const Node *first = node_input(node, 0)->producer;
    if (!(node_reshapes(first) || node_is(first, "Transpose")) || !node_axis(node, &axis) ||
        node->outputs[0]->value.elements || analysis_contradiction(node)) {
        return;
    }
    Tensor **sources = edit_scratch(edit, node->input_count, sizeof *sources);
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (!sources || !input || !input->producer || !node_input(input->producer, 0)) {
            return;
        }
        sources[i] = node_input(input->producer, 0);
    }
    Tensor *result = node_reshapes(first) ? concat_then_reshape(edit, node, axis, sources)
                                          : concat_then_transpose(edit, node, axis, sources);
    if (result) {
        edit_replace(edit, node->outputs[0], result);
        require_gain(edit);
    }
}

/* The phases of a grid with these steps: the one that each input takes, by axis. */
typedef struct Grid {
    Tensor *source;
    Dims dims;
    int64_t steps[LIMIT_RANK];
    int order[LIMIT_RANK];      /* The sampled axes, from the one whose phase changes slowest. */
    int64_t phases[LIMIT_RANK]; /* Their steps, in that order. */
    int count;
} Grid;

/* False unless the input takes every step-th place of the source, from `starts` to the end. */
static bool read_sample(const Tensor *input, Grid *grid, bool is_first, int64_t *starts)
{
    const Node *slice = tensor_made_by(input, "Slice");
    SliceBounds bounds;
    if (!slice || !slice_bounds(slice, &bounds) ||
        (is_first && !tensor_dims(node_input(slice, 0), &grid->dims))) {
        return false;
    }
    grid->source = is_first ? node_input(slice, 0) : grid->source;
    for (int i = 0; i < bounds.rank && node_input(slice, 0) == grid->source; i++) {
        int64_t step = bounds.cut[i] ? bounds.steps[i] : 1;
        int64_t size = value_static_dim(&grid->source->value, i);
        starts[i] = bounds.cut[i] ? bounds.starts[i] : 0;
        grid->steps[i] = is_first ? step : grid->steps[i];
        if (step != grid->steps[i] ||
            (bounds.cut[i] &&
             (step < 2 || size <= 0 || size % step != 0 || bounds.ends[i] < size))) {
            return false;
        }
    }
    return node_input(slice, 0) == grid->source;
}

/* Finds the order of the phases from where each first changes, then checks every input. */
static bool read_grid(const Node *concat, Grid *grid)
{
    int64_t starts[LIMIT_RANK] = {0};
    int64_t span = 1;
    if (!read_sample(node_input(concat, 0), grid, true, starts)) {
        return false;
    }
    for (grid->count = 0; (size_t)span < concat->input_count; grid->count++) {
        int axis = 0;
        if (!read_sample(node_input(concat, (size_t)span), grid, false, starts)) {
            return false;
        }
        while (axis < grid->dims.count && starts[axis] == 0) {
            axis++;
        }
        if (axis == grid->dims.count || !checked_multiply(span, grid->steps[axis], &span)) {
            return false;
        }
        memmove(grid->order + 1, grid->order, (size_t)grid->count * sizeof *grid->order);
        memmove(grid->phases + 1, grid->phases, (size_t)grid->count * sizeof *grid->phases);
        grid->order[0] = axis;
        grid->phases[0] = grid->steps[axis];
    }
    int64_t position[LIMIT_RANK] = {0};
    for (size_t i = 0; i < concat->input_count; i++) {
        int64_t expected[LIMIT_RANK] = {0};
        for (int j = 0; j < grid->count; j++) {
            expected[grid->order[j]] = position[j];
        }
        if (!read_sample(node_input(concat, i), grid, false, starts) ||
            memcmp(starts, expected, (size_t)grid->dims.count * sizeof *starts) != 0) {
            return false;
        }
        position_next(position, grid->phases, grid->count);
    }
    int64_t all = 1;
    for (int i = 0; i < grid->dims.count; i++) {
        if (!checked_multiply(all, grid->steps[i], &all)) {
            return false;
        }
    }
    return (size_t)span == concat->input_count && all == span;
}

void concat_of_samples(Edit *edit, Node *node)
{
    Sym *sym = edit_sym(edit);
    Grid grid;
    Dims to;
    int axis = 0;
    if (node->input_count < 3 || node->input_count > LIMIT_SIBLINGS || !read_grid(node, &grid) ||
        2 * grid.dims.count > LIMIT_RANK || !node_axis(node, &axis) ||
        !tensor_dims(node->outputs[0], &to)) {
        return;
    }
    /* Each axis is cut into its samples and its phase. The phases then go ahead of `axis`. */
    Dims cut = {.count = 2 * grid.dims.count};
    int64_t perm[LIMIT_RANK];
    int placed = 0;
    for (int i = 0; i < grid.dims.count; i++) {
        int samples = 2 * i;
        cut.at[samples + 1] = sym_int(sym, grid.steps[i]);
        cut.at[samples] = sym_floor_div(sym, grid.dims.at[i], cut.at[samples + 1]);
        for (int j = 0; i == axis && j < grid.count; j++) {
            perm[placed++] = 2 * (int64_t)grid.order[j] + 1;
        }
        perm[placed++] = samples;
        if (grid.steps[i] == 1) {
            perm[placed++] = samples + 1;
        }
    }
    Layout layout;
    layout_init(&layout, sym, &grid.dims);
    if (placed != cut.count || !layout_transpose(&layout, &cut, perm)) {
        return;
    }
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    Tensor *result = emit_reorder(&builder, grid.source, &layout, &grid.dims, &to, 3);
    size_builder_free(&builder);
    if (result) {
        edit_replace(edit, node->outputs[0], result);
        require_gain(edit);
    }
}
