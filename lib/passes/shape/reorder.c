#include "passes/shape/reorder.h"

#include "ops/move/copy.h"

static int route_cost(const Route *route, const Dims *from, const Dims *to)
{
    bool arrives = route->before.count == to->count;
    for (int i = 0; arrives && i < to->count; i++) {
        arrives = route->before.at[route->perm[i]] == to->at[i];
    }
    return !dims_equal(&route->before, from) + 1 + !arrives;
}

int reorder_cost(const Layout *layout, const Dims *from, const Dims *to)
{
    Route routes[LAYOUT_ROUTES];
    int count = layout_routes(layout, from, to, routes);
    int best = count == 0 ? !dims_equal(from, to) : 3;
    for (int i = 0; i < count; i++) {
        int cost = route_cost(&routes[i], from, to);
        best = cost < best ? cost : best;
    }
    return best;
}

void offer_reshape_target(SizeBuilder *builder, const Node *node)
{
    if (node_is(node, "Reshape")) {
        size_builder_offer_with_parts(builder, node_input(node, 1));
    }
}

static Tensor *emit_reshape(SizeBuilder *builder, Tensor *x, const Dims *to)
{
    Tensor *reshaped = reshape_by_constant(builder->edit, x, to);
    if (reshaped || !x) {
        return reshaped;
    }
    Dims choices[TARGET_CHOICES];
    size_t count = reshape_targets(edit_sym(builder->edit), &x->value, to, NULL, false, choices);
    Tensor *target = size_builder_emit(builder, 1, choices, count);
    return target ? edit_binary(builder->edit, "Reshape", x, target) : NULL;
}

static Tensor *emit_route(SizeBuilder *builder, Tensor *x, const Route *route, const Dims *to)
{
    Tensor *before = emit_reshape(builder, x, &route->before);
    if (!before) {
        return NULL;
    }
    size_t rank = (size_t)route->before.count;
    Tensor *after = edit_with_ints(builder->edit, "Transpose", before, "perm", route->perm, rank);
    return emit_reshape(builder, after, to);
}

Tensor *emit_reorder(SizeBuilder *builder, Tensor *x, const Layout *layout, const Dims *from,
                     const Dims *to, int most)
{
    Route routes[LAYOUT_ROUTES];
    int count = layout_routes(layout, from, to, routes);
    if (count == 0) {
        return most > 0 || dims_equal(from, to) ? emit_reshape(builder, x, to) : NULL;
    }
    for (int cost = 1; cost <= most && cost <= 3; cost++) {
        for (int i = 0; i < count; i++) {
            bool fits = route_cost(&routes[i], from, to) == cost;
            Tensor *result = fits ? emit_route(builder, x, &routes[i], to) : NULL;
            if (result) {
                return result;
            }
        }
    }
    return NULL;
}

/* The one axis whose factors are out of order, with those factors; else -1. */
static int shuffled_axis(Layout *cut, const Dims *dims, int *first, int *end)
{
    int starts[LIMIT_RANK + 1];
    int found = -1;
    if (!layout_align(cut, dims, starts)) {
        return -1;
    }
    for (int axis = 0; axis < dims->count; axis++) {
        for (int i = starts[axis]; i < starts[axis + 1]; i++) {
            if (cut->places[i] != i && found >= 0 && found != axis) {
                return -1;
            }
            found = cut->places[i] != i ? axis : found;
        }
    }
    if (found >= 0) {
        *first = starts[found];
        *end = starts[found + 1];
    }
    return found;
}

Tensor *emit_shuffle(Edit *edit, Tensor *x, const Layout *layout, const Dims *dims)
{
    Layout cut = *layout;
    int first = 0;
    int end = 0;
    int64_t size = 0;
    int axis = shuffled_axis(&cut, dims, &first, &end);
    /* Along the last axis, a Gather copies one element at a time. */
    if (axis < 0 || axis == dims->count - 1 || !expr_int(dims->at[axis], &size) ||
        size > LIMIT_GATHER_INDICES) {
        return NULL;
    }
    int rank = end - first;
    int64_t sizes[LIMIT_RANK];
    int64_t source_sizes[LIMIT_RANK];
    int64_t source_strides[LIMIT_RANK];
    for (int i = 0; i < rank; i++) {
        if (!expr_int(cut.sizes[first + i], &sizes[i])) {
            return NULL;
        }
        source_sizes[cut.places[first + i] - first] = sizes[i];
    }
    dims_strides(rank, source_sizes, source_strides);
    int64_t *indices = edit_scratch(edit, (size_t)size, sizeof *indices);
    int64_t position[LIMIT_RANK] = {0};
    for (int64_t at = 0; indices && at < size; at++) {
        for (int i = 0; i < rank; i++) {
            indices[at] += position[i] * source_strides[cut.places[first + i] - first];
        }
        position_next(position, sizes, rank);
    }
    return indices ? edit_gather(edit, x, edit_int64s(edit, indices, (size_t)size), axis) : NULL;
}
