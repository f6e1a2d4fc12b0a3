/* Predicates on Resize and Upsample. */
#include "ops/nn/resize.h"
#include "base/checked.h"
#include "target/conditions.h"
#include "target/predicates.h"
#include "target/weights.h"
#include "tensor/cast.h"

static int input_rank(const Site *site)
{
    const Tensor *input = node_input(site->node, 0);
    return input ? value_rank(&input->value) : -1;
}

static bool axes_partial(Site *site, const Condition *condition)
{
    (void)condition;
    int rank = input_rank(site);
    const int64_t *axes;
    size_t count;
    if (rank <= 0 || !node_ints(site->node, "axes", &axes, &count) || count == 0) {
        return false;
    }
    bool all_in_order = count == (size_t)rank;
    for (int i = 0; all_in_order && i < rank; i++) {
        all_in_order = axes[i] == i || axes[i] == i - rank;
    }
    return !all_in_order && site_blame(site, "axes lists %zu of %d", count, rank);
}

/* An axis ahead of the last `high` ones is scaled. */
static bool outer_axis_scaled(Site *site, const Condition *condition)
{
    View scales;
    if (!resize_scales(site->node, &scales) || scales.count > LIMIT_RANK) {
        return false;
    }
    int rank = input_rank(site) > 0 ? input_rank(site) : (int)scales.count;
    const int64_t *axes;
    size_t axis_count;
    bool has_axes = node_ints(site->node, "axes", &axes, &axis_count) && axis_count == scales.count;
    for (size_t i = 0; i < scales.count; i++) {
        int axis;
        if (normalize_axis(has_axes ? axes[i] : (int64_t)i, rank, &axis) &&
            axis < rank - condition->high && view_real(&scales, i) != 1) {
            return site_blame(site, "axis %d of %d is scaled", axis, rank);
        }
    }
    return false;
}

const Predicate RESIZE_PREDICATES[] = {
    {"axes_partial", axes_partial},
    {"outer_axis_scaled", outer_axis_scaled},
    {NULL},
};
