/* Reshape, Transpose, Reshape with fewer axes in between: those that stay together become one. */
#include "base/checked.h"
#include "passes/lower/internal.h"

/* Runs of axes, in the order that they have before the Transpose. */
typedef struct Runs {
    int count;
    int64_t sizes[LIMIT_RANK]; /* -1 for the one that is dynamic. */
    int of_axis[LIMIT_RANK];   /* -1 for an axis of size 1, or one that does not start its run. */
} Runs;

/* For each axis, the one ahead of it after the Transpose, leaving out those of size 1. */
static bool find_predecessors(const Value *value, const int64_t *perm, int *predecessors)
{
    int previous = -1;
    for (int i = 0; i < value->rank; i++) {
        if (perm[i] < 0 || perm[i] >= value->rank) {
            return false;
        }
        predecessors[perm[i]] = previous;
        previous = value_static_dim(value, perm[i]) == 1 ? previous : (int)perm[i];
    }
    return true;
}

static bool find_runs(const Value *value, const int *predecessors, Runs *runs)
{
    int previous = -1;
    int dynamic_count = 0;
    runs->count = 0;
    for (int axis = 0; axis < value->rank; axis++) {
        int64_t size = value_static_dim(value, axis);
        runs->of_axis[axis] = -1;
        if (size == 1) {
            continue;
        }
        if (previous < 0 || predecessors[axis] != previous) {
            runs->of_axis[axis] = runs->count;
            runs->sizes[runs->count++] = 1;
        }
        int64_t *run = &runs->sizes[runs->count - 1];
        if (size == 0) {
            return false;
        }
        if (size < 0 || *run < 0) {
            dynamic_count += *run > 0;
            *run = -1;
        } else if (!checked_multiply(*run, size, run)) {
            return false;
        }
        previous = axis;
    }
    return runs->count > 0 && dynamic_count <= 1;
}

/* Whether each size of the target means itself. A 0 might copy one of the tensor that goes away. */
static bool copies_nothing(const Node *reshape)
{
    const Tensor *target = node_input(reshape, 1);
    const Value *result = &reshape->outputs[0]->value;
    for (int i = 0; i < value_rank(result); i++) {
        const Expr *size = tensor_element(target, (size_t)i);
        if (!size ||
            (expr_lower_bound(size) < 1 && !expr_is(size, -1) && size != result->dims[i])) {
            return false;
        }
    }
    return result->has_shape;
}

void merge_axes(Edit *edit, Node *reshape)
{
    const Value *split = &reshape->outputs[0]->value;
    const Node *transpose = tensor_sole_user(reshape->outputs[0]);
    Node *last = node_is(transpose, "Transpose") && node_output(transpose, 0)
                     ? tensor_sole_user(transpose->outputs[0])
                     : NULL;
    const int64_t *perm;
    size_t rank;
    int predecessors[LIMIT_RANK] = {0};
    Runs runs;
    if (!node_is(last, "Reshape") || last->graph != reshape->graph || !node_output(last, 0) ||
        !copies_nothing(last) || !node_ints(transpose, "perm", &perm, &rank) ||
        (int)rank != value_rank(split) || !find_predecessors(split, perm, predecessors) ||
        !find_runs(split, predecessors, &runs)) {
        return;
    }
    int64_t order[LIMIT_RANK];
    size_t count = 0;
    for (size_t i = 0; i < rank; i++) {
        if (runs.of_axis[perm[i]] >= 0) {
            order[count++] = runs.of_axis[perm[i]];
        }
    }
    Tensor *target = node_input(last, 1);
    Tensor *merged = edit_reshape(edit, node_input(reshape, 0), runs.sizes, (size_t)runs.count);
    Tensor *moved = edit_with_ints(edit, "Transpose", merged, "perm", order, count);
    edit_replace(edit, last->outputs[0], edit_reshape_to(edit, moved, &target, 1));
}
