#include <onnxsurg/fold.h>

#include "api/call.h"
#include "passes/assumptions.h"
#include "passes/fold/fold.h"

void onnxsurg_fold_options_init(onnxsurg_fold_options *options, size_t size)
{
    options_init(options, size);
}

static Status fold(Model *model, const onnxsurg_fold_options *options, Report *report)
{
    if (options->freeze_initializers) {
        TRY(freeze_initializers(model, report));
    }
    FoldOptions folding = {options->size_limit, options->all};
    TRY(fold_model(model, &folding, report));
    TRY(analysis_update(model));
    TRY(report_overridable_initializers(model, report));

    RewriteSet set;
    rewrite_set_init(&set, &model->context);
    Status status = fold_add_rewrites(&set, &folding);
    if (status == ONNXSURG_OK) {
        status = hint_at_assumptions(model, &set, &(RewriteOptions){.report = report});
    }
    rewrite_set_free(&set);
    return status;
}

onnxsurg_status onnxsurg_fold(onnxsurg_model *model, const onnxsurg_fold_options *options,
                              onnxsurg_report **report)
{
    onnxsurg_fold_options settings;
    Report *changes = NULL;
    REQUIRE(model);
    TRY(options_read(options, &settings, sizeof settings));
    TRY(report_begin(model, report, &changes));
    return finish_report(model, fold(model, &settings, changes), changes, report);
}

onnxsurg_status onnxsurg_tensor_evaluate(onnxsurg_model *model, onnxsurg_tensor tensor,
                                         onnxsurg_data **data)
{
    Tensor *wanted;
    REQUIRE(data);
    TRY(resolve_tensor(model, tensor, &wanted));
    TRY(finish(model, analysis_update(model)));
    Data *result = fold_evaluate(wanted);
    if (!result) {
        TRY(finish(model, ONNXSURG_OK));
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "%s cannot be computed beforehand: it depends on an input, on chance, or on a "
                    "node that no kernel computes",
                    wanted->name);
    }
    Status status = finish_data(model, result, data);
    data_release(result);
    return status;
}
