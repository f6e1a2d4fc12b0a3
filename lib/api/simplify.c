#include <onnxsurg/simplify.h>

#include "api/call.h"
#include "api/rules.h"
#include "passes/assumptions.h"
#include "passes/fuse/fuse.h"
#include "passes/opset/convert.h"
#include "passes/simplify.h"

void onnxsurg_simplify_options_init(onnxsurg_simplify_options *options, size_t size)
{
    options_init(options, size);
}

/* They may have effects that a further run must not repeat. */
static bool has_own_rules(const onnxsurg_simplify_options *options)
{
    return options->rules && options->rules->set.rewrites.count > 0;
}

static Status run_simplifier(Run *run, const onnxsurg_simplify_options *options)
{
    Model *model = run->model;
    if (options->opset != 0) {
        TRY(convert_model(model, options->opset, 0, run->options.report));
    }
    if (options->freeze_initializers) {
        TRY(freeze_initializers(model, run->options.report));
    }
    run->options.spares_fragile = true;
    TRY(run_start(run, true));
    TRY(rewriter_run(run->rewriter, run->set));
    if (!has_own_rules(options)) {
        TRY(rerun_on_new_proofs(run->rewriter, run->set));
    }
    if (run->options.report && rewriter_chooses(run->rewriter, &pass_fuse_attention)) {
        TRY(report_attention_blocks(model, &run->options));
    }
    TRY(analysis_update(model));
    return report_overridable_initializers(model, run->options.report);
}

static Status simplify(Model *model, const onnxsurg_simplify_options *options, RewriteSet *set,
                       Report *report)
{
    SimplifyOptions parts = {.fold.size_limit = options->size_limit,
                             .extra = options->rules ? &options->rules->set : NULL};
    onnxsurg_rewrite_options choice = {
        .target = options->target,
        .target_file = options->target_file,
        .plugins = options->plugins,
        .plugin_count = options->plugin_count,
        .skip = options->skip,
        .skip_count = options->skip_count,
        .only = options->only,
        .only_count = options->only_count,
        .enable = options->enable,
        .enable_count = options->enable_count,
        .stop_before = options->stop_before,
    };
    TRY(simplify_add_rewrites(set, &parts));
    Run run;
    Status status = run_init(&run, model, set, &choice, report);
    if (status == ONNXSURG_OK) {
        status = run_simplifier(&run, options);
    }
    if (status == ONNXSURG_OK && !has_own_rules(options)) {
        status = hint_at_assumptions(model, set, &run.options);
    }
    run_free(&run);
    return status;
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
