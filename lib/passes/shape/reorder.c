#include "passes/shape/reorder.h"

enum {
    /* QNN and ncnn take no tensor of more axes, so a route brings in none. */
    PORTABLE_RANK = 5,
    NO_ROUTE = 4 * LIMIT_RANK
};

static int route_cost(const Route *route, const Dims *from, const Dims *to)
{
    int rank = route->before.count;
    if (rank > PORTABLE_RANK && rank > from->count && rank > to->count) {
        return NO_ROUTE;
    }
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
    int best = count == 0 ? !dims_equal(from, to) : NO_ROUTE;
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
