/* Where a model overflows in half precision, and what to keep in float32. */
#include "ir/model.h"
#include "passes/precision/half.h"
#include "passes/verify/runnable.h"
#include "passes/verify/verify.h"
#include "tensor/formats.h"

/* From here on a number is likely to be a mask. */
static const double MASK_MAGNITUDE = 1e9;

typedef struct Diagnosis {
    Model *model; /* A copy, which ends up in float32. */
    DType dtype;
    bool was_half;
    const PrecisionOptions *options;
    Report *report;
    Measurements as_given; /* Only of a model that was half. */
    Measurements in_float;
} Diagnosis;

static bool overflows(const Diagnosis *diagnosis, const Measurement *measured)
{
    if (!diagnosis->was_half) {
        return measured->dtype == ONNXSURG_FLOAT &&
               measured->extent.peak > dtype_highest(diagnosis->dtype);
    }
    const Measurement *wide = measurement_of(&diagnosis->in_float, measured->tensor);
    Extent right = wide ? wide->extent : (Extent){0};
    return dtype_bits(measured->dtype) == 16 &&
           (measured->extent.infinities > right.infinities || measured->extent.nans > 0);
}

static void report_overflow(Diagnosis *diagnosis, const Measurement *first, size_t count,
                            const char *scope)
{
    Arena *arena = &diagnosis->in_float.arena;
    const Measurement *wide = measurement_of(&diagnosis->in_float, first->tensor);
    double highest = dtype_highest(diagnosis->dtype);
    const char *fact = first->extent.nans > 0 && diagnosis->was_half ? "has NaNs" : "is infinite";
    if (wide && wide->extent.peak > highest) {
        fact = arena_format(arena, "reaches %.3g, and %s ends at %.5g", wide->extent.peak,
                            dtype_name(diagnosis->dtype), highest);
    }
    Finding finding = {
        .rule = "half-overflow",
        .severity = SEVERITY_ERROR,
        .node = first->node ? first->node : first->tensor,
        .op = first->op,
        .message =
            count == 1
                ? arena_format(arena, "%s'%s' is the only tensor to overflow", scope, first->tensor)
                : arena_format(arena, "%s'%s' is the first of %zu tensors to overflow", scope,
                               first->tensor, count),
        .cause = arena_format(arena, "it %s", fact ? fact : ""),
        .advice =
            diagnosis->was_half
                ? "`onnxsurg convert --fp32`, and then --fp16, keeps the right nodes in float32"
                : "`onnxsurg convert --fp16` writes a model with the right nodes in float32",
    };
    report_add_finding(&diagnosis->model->context, diagnosis->report, &finding);
}

static bool is_like_a_mask(const Diagnosis *diagnosis, const Measurement *measured)
{
    const Measurement *wide = measurement_of(&diagnosis->in_float, measured->tensor);
    return wide && wide->extent.peak >= MASK_MAGNITUDE;
}

/* A mask comes early in a model, and would hide an activation that overflows too. */
static void find_overflow(Diagnosis *diagnosis, bool skips_masks)
{
    const List *tensors =
        diagnosis->was_half ? &diagnosis->as_given.in_order : &diagnosis->in_float.in_order;
    const Measurement *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < tensors->count; i++) {
        if (overflows(diagnosis, tensors->items[i]) &&
            !(skips_masks && is_like_a_mask(diagnosis, tensors->items[i]))) {
            first = first ? first : tensors->items[i];
            count++;
        }
    }
    if (first) {
        report_overflow(diagnosis, first, count, skips_masks ? "Below 1e9, " : "");
    }
    if (first && is_like_a_mask(diagnosis, first)) {
        find_overflow(diagnosis, true);
    }
}

/* Whether the model that was given has the node in half precision. */
static bool ran_in_half(const Diagnosis *diagnosis, const Node *node)
{
    const Tensor *result = node_output(node, 0);
    const Measurement *measured =
        result ? measurement_of(&diagnosis->as_given, result->name) : NULL;
    return measured && dtype_bits(measured->dtype) == 16;
}

static Status list_nodes_to_keep(Diagnosis *diagnosis)
{
    Plan plan = {.model = diagnosis->model,
                 .from = ONNXSURG_FLOAT,
                 .to = diagnosis->dtype,
                 .options = diagnosis->options};
    Status status = plan_init(&plan);
    if (status == ONNXSURG_OK) {
        keep_out_of_range(&plan, &diagnosis->in_float);
        keep_sensitive_nodes(&plan);
    }
    for (size_t i = 0; status == ONNXSURG_OK && i < plan.nodes.count; i++) {
        const Node *node = plan.nodes.items[i];
        Reason reason = plan.reasons[node->object.id];
        Finding finding = {.rule = "keep-in-float32",
                           .severity = SEVERITY_WARNING,
                           .node = node_label(node),
                           .op = node->op,
                           .message = reason_text(reason)};
        if (reason >= KEPT_FOR_OVERFLOW && reason <= KEPT_FOR_PHASE &&
            (!diagnosis->was_half || ran_in_half(diagnosis, node))) {
            status = report_add_finding(&plan.model->context, diagnosis->report, &finding);
        }
    }
    plan_free(&plan);
    return status;
}

static Status diagnose_copy(Diagnosis *diagnosis)
{
    Model *model = diagnosis->model;
    TRY(make_runnable(model));
    DType own = model_half_type(model);
    diagnosis->was_half = own != ONNXSURG_UNDEFINED;
    if (diagnosis->was_half) {
        diagnosis->dtype = own;
        TRY(measure_model(model, diagnosis->options, &diagnosis->as_given));
        TRY(convert_precision(model, ONNXSURG_FLOAT, &(PrecisionOptions){0}, NULL));
    }
    TRY(measure_model(model, diagnosis->options, &diagnosis->in_float));
    find_overflow(diagnosis, false);
    if (diagnosis->in_float.gap) {
        Finding finding = {.rule = "not-measured",
                           .severity = SEVERITY_WARNING,
                           .message = "Part of the model did not run, and may overflow unseen",
                           .cause = diagnosis->in_float.gap};
        TRY(report_add_finding(&model->context, diagnosis->report, &finding));
    }
    return list_nodes_to_keep(diagnosis);
}

Status diagnose_precision(const Model *model, DType dtype, const PrecisionOptions *options,
                          Report *report)
{
    Diagnosis diagnosis = {.dtype = dtype, .options = options, .report = report};
    TRY(copy_to_run(model, &diagnosis.model));
    diagnosis.as_given.model = diagnosis.model;
    diagnosis.in_float.model = diagnosis.model;
    Status status = context_finish(&diagnosis.model->context, diagnose_copy(&diagnosis));
    measurements_free(&diagnosis.as_given);
    measurements_free(&diagnosis.in_float);
    model_free(diagnosis.model);
    return status;
}
