#include <onnxsurg/simplify.h>

#include "api/call.h"
#include "api/rules.h"
#include "passes/simplify.h"

void onnxsurg_simplify_options_init(onnxsurg_simplify_options *options, size_t size)
{
    options_init(options, size);
}

static Status simplify(Model *model, const onnxsurg_simplify_options *options, RewriteSet *set,
                       Report *report)
{
    SimplifyOptions parts = {.fold.size_limit = options->size_limit,
                             .extra = options->rules ? &options->rules->set : NULL};
    onnxsurg_rewrite_options run = {.skip = options->skip,
                                    .only = options->only,
                                    .enable = options->enable,
                                    .target = options->target,
                                    .stop_after = options->stop_after};
    TRY(simplify_add_rewrites(set, &parts));
    if (options->freeze_initializers) {
        TRY(check_rewrite_options(set, &run));
        TRY(freeze_initializers(model, report));
    }
    TRY(run_rewrites(model, set, &run, report));
    TRY(analysis_update(model));
    return report_overridable_initializers(model, report);
}

onnxsurg_status onnxsurg_simplify(onnxsurg_model *model, const onnxsurg_simplify_options *options,
                                  onnxsurg_report **report)
{
    onnxsurg_simplify_options own;
    Report *changes = NULL;

    REQUIRE(model);
    TRY(options_read(options, &own, sizeof own));
    TRY(report_begin(model, report, &changes));
    RewriteSet set;
    rewrite_set_init(&set, &model->context);
    Status status = simplify(model, &own, &set, changes);
    rewrite_set_free(&set);
    return finish_report(model, status, changes, report);
}

onnxsurg_status onnxsurg_rules_add_simplify(onnxsurg_rules *rules)
{
    REQUIRE(rules);
    return finish_rules(rules, simplify_add_rewrites(&rules->set, NULL));
}
