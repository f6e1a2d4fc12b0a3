/* Predicates on what single kernels cannot do. */
#include <inttypes.h>

#include "target/conditions.h"
#include "target/predicates.h"

static bool pads_reach_kernel(Site *site, const Condition *condition)
{
    (void)condition;
    const int64_t *kernel;
    const int64_t *pads;
    size_t axis_count;
    size_t pad_count;
    if (!node_ints(site->node, "kernel_shape", &kernel, &axis_count) ||
        !node_ints(site->node, "pads", &pads, &pad_count) || pad_count != 2 * axis_count) {
        return false;
    }
    for (size_t i = 0; i < pad_count; i++) {
        if (pads[i] >= kernel[i % axis_count]) {
            return site_blame(site, "it pads by %" PRId64 " for a kernel of %" PRId64, pads[i],
                              kernel[i % axis_count]);
        }
    }
    return false;
}

static bool pads_computed_row(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *pads = node_is(site->node, "Pad") ? node_input(site->node, 1) : NULL;
    return pads && value_rank(&pads->value) == 2 && value_static_dim(&pads->value, 0) == 1 &&
           !pads->is_initializer && !tensor_made_by(pads, "Constant");
}

static bool is_resized(const Site *site, int axis)
{
    const Expr *before = value_dim(&node_input(site->node, 0)->value, axis);
    const Expr *after = value_dim(&site->node->outputs[0]->value, axis);
    return sym_equal(analysis_sym(site->model), before, after) == TRUTH_NO;
}

/* It interpolates matrices and volumes, and images with their channels first or last. */
static bool resizes_other_axes(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    int rank = input && node_output(site->node, 0) ? value_rank(&input->value) : -1;
    bool cubic = strcmp(node_string(site->node, "mode", ""), "cubic") == 0;
    bool refused = false;
    if (rank == 4) {
        refused = is_resized(site, 0) || (is_resized(site, 1) && is_resized(site, 3));
    } else if (rank == 5 && !cubic) {
        refused = is_resized(site, 0) || is_resized(site, 1);
    } else if (rank != 2 && (rank != 3 || cubic)) {
        for (int axis = 0; axis < rank; axis++) {
            refused |= is_resized(site, axis);
        }
    }
    return refused && site_blame(site, "%s becomes %s", site_value_text(site, &input->value),
                                 site_value_text(site, &site->node->outputs[0]->value));
}

const Predicate KERNEL_LIMIT_PREDICATES[] = {
    {"pads_computed_row", pads_computed_row},
    {"pads_reach_kernel", pads_reach_kernel},
    {"resizes_other_axes", resizes_other_axes},
    {NULL},
};
