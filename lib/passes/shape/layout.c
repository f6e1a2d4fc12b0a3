#include "passes/shape/layout.h"

bool node_reshapes(const Node *node)
{
    return node_has_trait(node, OP_RESHAPES) && !node_is(node, "Identity");
}

bool transpose_perm(const Node *node, int64_t *perm)
{
    const Tensor *input = node_input(node, 0);
    int rank = input ? value_rank(&input->value) : -1;
    const int64_t *given = NULL;
    size_t count = 0;
    bool has_perm = node_ints(node, "perm", &given, &count);
    if (rank < 0 || (has_perm && count != (size_t)rank)) {
        return false;
    }
    bool seen[LIMIT_RANK] = {false};
    for (int i = 0; i < rank; i++) {
        perm[i] = has_perm ? given[i] : rank - 1 - i;
        if (perm[i] < 0 || perm[i] >= rank || seen[perm[i]]) {
            return false;
        }
        seen[perm[i]] = true;
    }
    return true;
}

int common_input_perm(const Node *node, int64_t *perm)
{
    int rank = -1;
    for (size_t i = 0; i < node->input_count; i++) {
        const Node *transpose = tensor_made_by(node_input(node, i), "Transpose");
        int64_t other[LIMIT_RANK];
        if (!transpose || !transpose_perm(transpose, i == 0 ? perm : other)) {
            return -1;
        }
        int own = node_input(transpose, 0)->value.rank;
        if (i > 0 && (own != rank || memcmp(perm, other, (size_t)rank * sizeof *perm) != 0)) {
            return -1;
        }
        rank = own;
    }
    return rank;
}

bool reshaped_broadcast(Sym *sym, const Node *reshape, const Tensor *smaller, Dims *wanted)
{
    Dims from;
    Dims small;
    Dims to;
    if (!tensor_dims(node_input(reshape, 0), &from) || !tensor_dims(smaller, &small) ||
        !tensor_dims(reshape->outputs[0], &to)) {
        return false;
    }
    int axis = 0;
    int missing = from.count - small.count;
    wanted->count = 0;
    for (int i = 0; i < to.count; i++) {
        while (axis < from.count && expr_is(from.at[axis], 1)) {
            axis++;
        }
        const Expr *size = to.at[i];
        if (!expr_is(size, 1)) {
            if (axis == from.count || from.at[axis] != size) {
                return false;
            }
            size = axis < missing ? sym_int(sym, 1) : small.at[axis - missing];
            axis++;
        }
        wanted->at[wanted->count++] = size;
    }
    return true;
}

void layout_init(Layout *layout, Sym *sym, const Dims *source)
{
    const Expr *size = sym_product(sym, source->at, (size_t)source->count);
    layout->sym = sym;
    layout->count = expr_is(size, 1) ? 0 : 1;
    layout->sizes[0] = size;
    layout->places[0] = 0;
}

/* Cuts a factor in two, of which `outer` comes first. */
static bool cut_factor(Layout *layout, int index, const Expr *outer)
{
    const Expr *inner = sym_exact_div(layout->sym, layout->sizes[index], outer);
    if (!inner || layout->count == LIMIT_RANK) {
        return false;
    }
    int place = layout->places[index];
    for (int i = 0; i < layout->count; i++) {
        layout->places[i] += layout->places[i] > place;
    }
    for (int i = layout->count++; i > index + 1; i--) {
        layout->sizes[i] = layout->sizes[i - 1];
        layout->places[i] = layout->places[i - 1];
    }
    layout->sizes[index] = outer;
    layout->sizes[index + 1] = inner;
    layout->places[index + 1] = place + 1;
    return true;
}

/* Cuts the factors so that axis i is made of those from starts[i] up to starts[i + 1]. */
static bool layout_align(Layout *layout, const Dims *dims, int *starts)
{
    int next = 0;
    for (int axis = 0; axis < dims->count; axis++) {
        starts[axis] = next;
        for (const Expr *left = dims->at[axis]; !expr_is(left, 1); next++) {
            if (next == layout->count || expr_is(left, 0)) {
                return false;
            }
            const Expr *rest = sym_exact_div(layout->sym, left, layout->sizes[next]);
            if (!rest && !cut_factor(layout, next, left)) {
                return false;
            }
            left = rest ? rest : sym_int(layout->sym, 1);
        }
    }
    starts[dims->count] = next;
    return next == layout->count;
}

/* Joins the factors that are neighbours both here and in the source. */
static void join_factors(Layout *layout)
{
    for (int i = layout->count - 1; i > 0; i--) {
        int place = layout->places[i];
        if (place != layout->places[i - 1] + 1) {
            continue;
        }
        layout->sizes[i - 1] = sym_mul(layout->sym, layout->sizes[i - 1], layout->sizes[i]);
        layout->count--;
        for (int j = i; j < layout->count; j++) {
            layout->sizes[j] = layout->sizes[j + 1];
            layout->places[j] = layout->places[j + 1];
        }
        for (int j = 0; j < layout->count; j++) {
            layout->places[j] -= layout->places[j] > place;
        }
    }
}

bool layout_transpose(Layout *layout, const Dims *dims, const int64_t *perm)
{
    int starts[LIMIT_RANK + 1];
    if (!layout_align(layout, dims, starts)) {
        return false;
    }
    Layout old = *layout;
    int next = 0;
    for (int axis = 0; axis < dims->count; axis++) {
        for (int i = starts[perm[axis]]; i < starts[perm[axis] + 1]; i++, next++) {
            layout->sizes[next] = old.sizes[i];
            layout->places[next] = old.places[i];
        }
    }
    join_factors(layout);
    for (int i = 0; i < layout->count; i++) {
        if (!layout->sizes[i]) {
            return false;
        }
    }
    return true;
}

/* The layout that leads back to the source. */
static Layout inverse_layout(const Layout *layout)
{
    Layout inverse = *layout;
    for (int i = 0; i < layout->count; i++) {
        inverse.sizes[layout->places[i]] = layout->sizes[i];
        inverse.places[layout->places[i]] = i;
    }
    return inverse;
}

/*
 * A permutation of the axes of `dims`, a shape of the present order, that gives the source's order.
 * Axes of size 1 go where `like` has them. False when an axis spans several factors.
 */
static bool perm_to_source(const Layout *layout, const Dims *dims, const Dims *like, int64_t *perm)
{
    Layout cut = *layout;
    int starts[LIMIT_RANK + 1];
    if (!layout_align(&cut, dims, starts)) {
        return false;
    }
    int by_place[LIMIT_RANK] = {0};
    int units[LIMIT_RANK];
    int unit_count = 0;
    for (int axis = 0; axis < dims->count; axis++) {
        int factors = starts[axis + 1] - starts[axis];
        if (factors > 1) {
            return false;
        }
        if (factors == 0) {
            units[unit_count++] = axis;
        } else {
            by_place[cut.places[starts[axis]]] = axis;
        }
    }
    for (int i = 0, placed = 0; i < dims->count; i++) {
        bool wants_unit = placed == cut.count || (i < like->count && expr_is(like->at[i], 1));
        perm[i] = wants_unit && i - placed < unit_count ? units[i - placed] : by_place[placed++];
    }
    return true;
}

int layout_routes(const Layout *layout, const Dims *from, const Dims *to, Route *routes)
{
    if (layout->count <= 1) {
        return 0;
    }
    Layout inverse = inverse_layout(layout);
    Route *route = routes;
    int64_t back[LIMIT_RANK];
    if (perm_to_source(layout, to, from, back)) {
        route->before.count = to->count;
        for (int i = 0; i < to->count; i++) {
            route->before.at[i] = to->at[back[i]];
            route->perm[back[i]] = i;
        }
        route++;
    }
    if (perm_to_source(&inverse, from, to, route->perm)) {
        route->before = *from;
        route++;
    }
    route->before.count = layout->count;
    for (int i = 0; i < layout->count; i++) {
        route->before.at[i] = inverse.sizes[i];
        route->perm[i] = layout->places[i];
    }
    return (int)(route - routes) + 1;
}
