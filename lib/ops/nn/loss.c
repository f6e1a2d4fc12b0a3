/* Losses over scores [N, C, ...] and labels [N, ...]. */
#include "ops/axes.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"

static void infer_loss(Inference *call)
{
    int rank = infer_rank(call, 0);
    if (rank >= 2 && !require_rank(call, 1, rank - 1, "the target")) {
        return;
    }
    if (attribute_is(call, "reduction", "mean", "none")) {
        infer_shape_like(call, 0, infer_input(call, 1));
    } else {
        infer_shape(call, 0, 0);
    }
    set_like_input(call, 1, 0);
}

static bool map_loss(AxisMap *map)
{
    return strcmp(node_string(map->node, "reduction", "mean"), "none") == 0 &&
           axes_by_formula(map, "n*,n*->n*,n*");
}

static const Op ops[] = {
    {"NegativeLogLikelihoodLoss", infer_loss, .map_axes = map_loss, .fails_on = 1U << 1},
    {"SoftmaxCrossEntropyLoss", infer_loss, .map_axes = map_loss, .fails_on = 1U << 1},
};

const OpFamily loss_family = {"", ops, COUNT_OF(ops)};
