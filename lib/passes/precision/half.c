#include "passes/precision/half.h"

#include "tensor/formats.h"

SafeRange safe_range(DType dtype)
{
    if (dtype == ONNXSURG_BFLOAT16) {
        return (SafeRange){0, dtype_highest(dtype)};
    }
    /* Other inputs may reach much further than those of a few runs. */
    return (SafeRange){0x1p-12, dtype_highest(dtype) / 16};
}

static void add_warning(const Plan *plan, const char *rule, const char *message, const char *cause,
                        const char *advice)
{
    Finding finding = {.rule = rule,
                       .severity = SEVERITY_WARNING,
                       .message = message,
                       .cause = cause,
                       .advice = advice};
    report_add_finding(&plan->model->context, plan->report, &finding);
}

static void report_accuracy(const Plan *plan, Measurements *measurements, Accuracy accuracy)
{
    const char *figure = arena_format(
        &measurements->arena, "On %s inputs, the outputs are off by %.2g of their scale",
        measurements->is_calibrated ? "the given" : "made-up", accuracy.error);
    if (measurements->gap) {
        add_warning(
            plan, "not-measured",
            "Part of the model did not run, so the ranges after it are estimates or unknown",
            measurements->gap, "check the result on the hardware that will run it");
    }
    if (accuracy.is_short_of_goal) {
        add_warning(plan, "precision-lost",
                    "The error is large, and no small set of nodes causes it", figure,
                    "--max-error keeps as much in float32 as a bound on the error takes");
    } else if (accuracy.is_measured && !measurements->gap) {
        report_add_change(&plan->model->context, plan->report,
                          &(Change){.rule = "measure_error", .message = figure});
    }
}

static Status plan_from_measurements(Plan *plan, Measurements *measurements)
{
    if (measurements->gap && plan->options->max_error > 0) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "the error cannot be measured: %s",
                    measurements->gap);
    }
    TRY(scale_layers(plan, measurements));
    TRY(plan_renew(plan));
    keep_out_of_range(plan, measurements);
    keep_sensitive_nodes(plan);
    Accuracy accuracy = {0};
    TRY(keep_for_accuracy(plan, measurements, &accuracy));
    report_accuracy(plan, measurements, accuracy);
    return plan->model->context.failure;
}

Status plan_for_half(Plan *plan)
{
    Measurements measurements;
    Status status = measure_model(plan->model, plan->options, &measurements);
    status = status == ONNXSURG_OK ? plan_from_measurements(plan, &measurements) : status;
    measurements_free(&measurements);
    return status;
}
