/* Constants that the new type cannot hold. */
#include <math.h>

#include "ir/attribute.h"
#include "passes/precision/plan.h"
#include "tensor/cast.h"

static const double SENTINEL = -1e9;
static const double SMALLEST_FLOAT16 = 0x1p-24;

typedef struct Survey {
    DType dtype;
    double lowest; /* Of the new type, as is the highest. */
    double highest;
    bool any_large_enough;
    Overflow range;
} Survey;

/* Weights are nearly always well within range, which one fast loop shows. */
static bool floats_are_ordinary(const float *values, size_t count)
{
    int too_large = 0;
    int large_enough = 0;
    for (size_t i = 0; i < count; i++) {
        too_large |= fabsf(values[i]) > 65504.0F;
        large_enough |= fabsf(values[i]) >= (float)SMALLEST_FLOAT16;
    }
    return large_enough && !too_large;
}

static bool survey_piece(void *user, const void *elements, size_t first, size_t count)
{
    Survey *survey = user;
    View view = {.dtype = survey->dtype, .elements = elements};
    (void)first;
    if (survey->dtype == ONNXSURG_FLOAT && floats_are_ordinary(elements, count)) {
        survey->any_large_enough = true;
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        double value = view_real(&view, i);
        bool overflows = isfinite(value) && (value < survey->lowest || value > survey->highest);
        survey->range.overflows |= overflows;
        survey->range.only_sentinels &= !overflows || value <= SENTINEL;
        survey->range.vanishes |= value != 0;
        survey->any_large_enough |= !(fabs(value) < SMALLEST_FLOAT16);
    }
    return true;
}

Overflow plan_range(Plan *plan, const Tensor *tensor)
{
    if (!plan_has(plan, tensor, MARK_OLD_TYPE) || dtype_bits(plan->to) > dtype_bits(plan->from)) {
        return (Overflow){0};
    }
    Overflow *range = &plan->ranges[tensor->object.id];
    const Node *filler = tensor_made_by(tensor, "ConstantOfShape");
    const Data *data = filler ? node_data(filler, "value") : tensor->value.data;
    if (data && !range->measured) {
        Survey survey = {data->dtype, dtype_lowest(plan->to), dtype_highest(plan->to),
                         .range = {.measured = true, .only_sentinels = true}};
        data_visit(&plan->model->context, data, survey_piece, &survey);
        *range = survey.range;
        range->vanishes &= !survey.any_large_enough;
    }
    return *range;
}

static double clamp(const Plan *plan, Overflow range, double value)
{
    if (range.vanishes) {
        return value == 0 ? value : copysign(SMALLEST_FLOAT16, value);
    }
    return isfinite(value) ? fmin(fmax(value, dtype_lowest(plan->to)), dtype_highest(plan->to))
                           : value;
}

Data *plan_convert_data(Plan *plan, const Tensor *tensor, const Data *data)
{
    Context *context = &plan->model->context;
    Overflow range = plan_range(plan, tensor);
    if (!range.overflows && !range.vanishes) {
        return data_cast(context, data, plan->to);
    }
    View view;
    Data *result =
        view_of(context, data, &view) ? data_new(context, plan->to, data->rank, data->dims) : NULL;
    for (size_t i = 0; result && i < view.count; i++) {
        element_set_real(plan->to, data_fill_pointer(result), i,
                         clamp(plan, range, view_real(&view, i)));
    }
    if (plan->to == ONNXSURG_FLOAT16) {
        plan_warn(
            plan, NULL, "constant-clamped",
            range.vanishes ? "A constant too small for float16 became 6e-8, so as not to be zero"
                           : "A mask or bound too large for float16 became 65504 or -65504",
            tensor, "if its exact value matters, name the nodes that read it in --keep-nodes");
    }
    return result;
}
