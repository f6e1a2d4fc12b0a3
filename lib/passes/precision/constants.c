/* Constants that the new type cannot hold. */
#include <math.h>

#include "ir/attribute.h"
#include "passes/precision/plan.h"
#include "tensor/cast.h"

static const double SMALLEST_FLOAT16 = 0x1p-24;

Extent plan_extent(Plan *plan, const Tensor *tensor)
{
    if (!plan_has(plan, tensor, MARK_OLD_TYPE) || dtype_bits(plan->to) > dtype_bits(plan->from)) {
        return (Extent){0};
    }
    const Node *filler = tensor_made_by(tensor, "ConstantOfShape");
    const Data *data = filler ? node_data(filler, "value") : tensor->value.data;
    if (data && !plan_has(plan, tensor, MARK_SURVEYED)) {
        plan->extents[tensor->object.id] = data_extent(&plan->model->context, data);
        plan_set(plan, tensor, MARK_SURVEYED, true);
    }
    return plan->extents[tensor->object.id];
}

bool plan_overflows(const Plan *plan, Extent extent)
{
    return extent.lowest < dtype_lowest(plan->to) || extent.highest > dtype_highest(plan->to);
}

Data *plan_convert_data(Plan *plan, const Tensor *tensor, const Data *data)
{
    Context *context = &plan->model->context;
    Extent extent = plan_extent(plan, tensor);
    bool vanishes = plan->to == ONNXSURG_FLOAT16 && extent.peak > 0 &&
                    extent.peak < SMALLEST_FLOAT16 && extent.lowest == extent.highest;
    if (!plan_overflows(plan, extent) && !vanishes) {
        return data_cast(context, data, plan->to);
    }
    View view;
    Data *result =
        view_of(context, data, &view) ? data_new(context, plan->to, data->rank, data->dims) : NULL;
    for (size_t i = 0; result && i < view.count; i++) {
        double value = view_real(&view, i);
        if (isfinite(value)) {
            value = vanishes ? copysign(SMALLEST_FLOAT16, value)
                             : fmin(fmax(value, dtype_lowest(plan->to)), dtype_highest(plan->to));
        }
        element_set_real(plan->to, data_fill_pointer(result), i, value);
    }
    if (dtype_is_float(plan->to)) {
        plan_warn(plan, NULL, "constant-clamped",
                  vanishes ? "A bound too small for float16 became 6e-8, so as not to be zero"
                           : "A bound too large for the new type became its largest number",
                  tensor,
                  "if its exact value matters, name the nodes that read it in --keep-nodes");
    }
    return result;
}
