#include "ops/cost.h"

#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"

static double count_from(const Cost *call, const Tensor *tensor, int first)
{
    int rank = tensor ? value_rank(&tensor->value) : -1;
    double count = rank >= first ? 1 : NAN;
    for (int axis = first; axis < rank; axis++) {
        count *= call->size(call->user, &tensor->value, axis);
    }
    return count;
}

double cost_dim(const Cost *call, size_t input, int axis)
{
    const Tensor *tensor = node_input(call->node, input);
    return tensor ? call->size(call->user, &tensor->value, axis) : NAN;
}

double cost_count(const Cost *call, size_t input, int first)
{
    return count_from(call, node_input(call->node, input), first);
}

double cost_results(const Cost *call)
{
    return count_from(call, node_output(call->node, 0), 0);
}

double cost_of_product(const Cost *call)
{
    AxisMap map;
    if (!op_axis_map(call->op, call->node, call->scratch, &map)) {
        return NAN;
    }
    double cost = cost_results(call);
    for (int axis = 0; axis < map.inputs[0].rank; axis++) {
        cost *= axis_map_sums(&map, 0, axis) ? cost_dim(call, 0, axis) : 1;
    }
    return cost;
}

double cost_unknown(const Cost *call)
{
    (void)call;
    return NAN;
}
