#include <onnxsurg/precision.h>

#include "api/call.h"
#include "ir/graph.h"
#include "passes/precision/precision.h"

void onnxsurg_precision_options_init(onnxsurg_precision_options *options, size_t size)
{
    options_init(options, size);
}

/* An operator that the model lacks is fine, so that one list serves many models; a typo is not. */
static Status check_op(const Model *model, const char *op)
{
    size_t count = 0;
    REQUIRE(op);
    schema_versions("", op, &count);
    for (const Node *node = model_first_node(model); node && !count; node = model_next_node(node)) {
        count += is_on_keep_list(op, node, true);
    }
    return count ? ONNXSURG_OK
                 : FAIL(ONNXSURG_ERROR_NOT_FOUND,
                        "neither the standard nor the model has an operator called '%s'", op);
}

static Status check_node(const Model *model, const char *pattern)
{
    Node *node = model_first_node(model);
    REQUIRE(pattern);
    while (node && !is_on_keep_list(pattern, node, false)) {
        node = model_next_node(node);
    }
    if (!node && strchr(pattern, '*')) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "no node's name fits '%s'", pattern);
    }
    return node ? ONNXSURG_OK : find_node(model, pattern, &node);
}

static Status read_settings(const Model *model, const onnxsurg_precision_options *options,
                            PrecisionOptions *settings)
{
    REQUIRE(model);
    TRY(options_read(options, settings, sizeof *settings));
    REQUIRE_ARRAY(settings->keep_ops, settings->keep_op_count);
    REQUIRE_ARRAY(settings->keep_nodes, settings->keep_node_count);
    REQUIRE_ARRAY(settings->calibration, settings->calibration_count);
    for (size_t i = 0; i < settings->keep_op_count; i++) {
        TRY(check_op(model, settings->keep_ops[i]));
    }
    for (size_t i = 0; i < settings->keep_node_count; i++) {
        TRY(check_node(model, settings->keep_nodes[i]));
    }
    if (!(settings->max_error >= 0)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the largest error must be a number from 0 up");
    }
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_convert_precision(onnxsurg_model *model, onnxsurg_dtype dtype,
                                           const onnxsurg_precision_options *options,
                                           onnxsurg_report **report)
{
    PrecisionOptions settings = {0};
    Report *changes = NULL;
    TRY(read_settings(model, options, &settings));
    if (dtype_bits(dtype) != 16 && (settings.calibration_count > 0 || settings.max_error > 0)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "calibration and a largest error go with float16 or bfloat16");
    }
    TRY(report_begin(model, report, &changes));
    return finish_report(model, convert_precision(model, dtype, &settings, changes), changes,
                         report);
}

onnxsurg_status onnxsurg_diagnose(onnxsurg_model *model, onnxsurg_dtype dtype,
                                  const onnxsurg_precision_options *options,
                                  onnxsurg_report **report)
{
    PrecisionOptions settings = {0};
    Report *findings = NULL;
    REQUIRE(report);
    TRY(read_settings(model, options, &settings));
    if (!dtype_is_half(dtype)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the type is float16 or bfloat16, not %s",
                    dtype_name(dtype));
    }
    TRY(report_begin(model, report, &findings));
    return finish_report(model, diagnose_precision(model, dtype, &settings, findings), findings,
                         report);
}
