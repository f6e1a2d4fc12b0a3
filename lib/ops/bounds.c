#include "ops/bounds.h"

#include "ir/node.h"

Range bounds_input(const Bounds *call, size_t index)
{
    return call->range_of(node_input(call->node, index), call->visits_left);
}

Range range_hull(Range a, Range b)
{
    return (Range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

Range range_product(Range a, Range b)
{
    double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    Range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        double corner = isnan(corners[i]) ? 0 : corners[i];
        range = range_hull(range, (Range){corner, corner});
    }
    return range;
}

double range_magnitude(Range range)
{
    return fmax(-range.low, range.high);
}

Range bounds_indices(const Bounds *call, size_t input)
{
    const Tensor *tensor = node_input(call->node, input);
    double most = tensor && tensor->value.has_shape ? 1 : INFINITY;
    for (int axis = 0; tensor && axis < value_rank(&tensor->value); axis++) {
        most = fmax(most, (double)expr_upper_bound(tensor->value.dims[axis]));
    }
    return (Range){0, fmin(most - 1, 0x1p53)};
}

Range range_of_indices(const Bounds *call)
{
    return bounds_indices(call, 0);
}

Range range_of_sums(const Bounds *call)
{
    const Value *input = &node_input(call->node, 0)->value;
    double count = input->has_shape ? 1 : INFINITY;
    for (int axis = 0; axis < value_rank(input); axis++) {
        count *= (double)expr_upper_bound(input->dims[axis]);
    }
    return dtype_is_integer(input->dtype) ? range_product(bounds_input(call, 0), (Range){0, count})
                                          : ANY_RANGE;
}

Range range_of_share(const Bounds *call)
{
    (void)call;
    return (Range){0, 1};
}

Range range_of_signed_share(const Bounds *call)
{
    (void)call;
    return (Range){-1, 1};
}
