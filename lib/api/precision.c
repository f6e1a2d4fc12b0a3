#include <onnxsurg/precision.h>

#include "api/call.h"
#include "base/words.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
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
        count += name_matches(op, node->op);
    }
    return count ? ONNXSURG_OK
                 : FAIL(ONNXSURG_ERROR_NOT_FOUND,
                        "neither the standard nor the model has an operator called '%s'", op);
}

static Status check_names(Model *model, const onnxsurg_precision_options *options)
{
    for (size_t i = 0; i < options->keep_op_count; i++) {
        REQUIRE(options->keep_ops);
        TRY(check_op(model, options->keep_ops[i]));
    }
    for (size_t i = 0; i < options->keep_node_count; i++) {
        REQUIRE(options->keep_nodes && options->keep_nodes[i]);
        const Tensor *tensor = model_find_tensor(model, options->keep_nodes[i]);
        if (!tensor || !tensor->producer) {
            List nodes = {0};
            Status status = find_nodes(model, options->keep_nodes[i], &nodes);
            list_free(&model->context, &nodes);
            TRY(finish(model, status));
        }
    }
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_convert_precision(onnxsurg_model *model, onnxsurg_dtype dtype,
                                           const onnxsurg_precision_options *options,
                                           onnxsurg_report **report)
{
    onnxsurg_precision_options given;
    Report *changes = NULL;
    REQUIRE(model);
    TRY(options_read(options, &given, sizeof given));
    TRY(check_names(model, &given));
    TRY(report_begin(model, report, &changes));
    PrecisionOptions settings = {given.convert_io, given.keep_ops, given.keep_op_count,
                                 given.keep_nodes, given.keep_node_count};
    return finish_report(model, convert_precision(model, dtype, &settings, changes), changes,
                         report);
}
