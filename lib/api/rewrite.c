/* Running a list of rewrites. */
#include "api/call.h"
#include "api/check.h"
#include "api/rules.h"

void onnxsurg_rewrite_options_init(onnxsurg_rewrite_options *options, size_t size)
{
    options_init(options, size);
}

static Status read_names(const RewriteSet *set, const char *const *names, size_t count, Text *text,
                         const char **joined)
{
    TRY(require_names(names, count));
    *joined = join_names(text, names, count);
    TRY(text->context->failure);
    return rewrite_set_check_names(set, *joined);
}

/* "rounding" stands for every rewrite that may change how floats round. */
static Status read_skipped(const RewriteSet *set, const char *const *names, size_t count,
                           Text *text, const char **joined)
{
    TRY(require_names(names, count));
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], "rounding") != 0) {
            text_format(text, "%s,", names[i]);
            continue;
        }
        for (size_t j = 0; j < set->rewrites.count; j++) {
            const Rewrite *rewrite = set->rewrites.items[j];
            if (rewrite->flags & REWRITE_ROUNDS) {
                text_format(text, "%s,", rewrite->name);
            }
        }
    }
    TRY(text->context->failure);
    *joined = text_string(text);
    return rewrite_set_check_names(set, *joined);
}

Status run_init(Run *run, Model *model, const RewriteSet *set,
                const onnxsurg_rewrite_options *given, Report *report)
{
    *run = (Run){.model = model, .set = set};
    RewriteOptions *options = &run->options;
    text_init(&run->skip, &model->context);
    text_init(&run->only, &model->context);
    text_init(&run->enable, &model->context);
    TRY(read_skipped(set, given->skip, given->skip_count, &run->skip, &options->skip));
    TRY(read_names(set, given->only, given->only_count, &run->only, &options->only));
    TRY(read_names(set, given->enable, given->enable_count, &run->enable, &options->enable));
    options->stops = given->stop_before > 0;
    options->stop_after = options->stops ? given->stop_before - 1 : 0;
    options->dry_run = given->dry_run;
    options->report = report;
    if (!given->target && !given->target_file) {
        return ONNXSURG_OK;
    }
    return open_target(&model->context, given->target, given->target_file, given->plugins,
                       given->plugin_count, &run->target);
}

Status run_start(Run *run, bool rehearses)
{
    if (run->target.runtime && !run->target.runtime->is_standard) {
        run->options.may_emit = guard_may_emit;
        run->options.may_emit_user = &run->guard;
        TRY(guard_init(&run->guard, run->model, &run->target));
        if (rehearses) {
            TRY(guard_rehearse(&run->guard, run->set, &run->options, &run->skip));
            run->options.skip = text_string(&run->skip);
        }
    }
    run->rewriter = rewriter_new(run->model, &run->options);
    return run->rewriter ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

void run_free(Run *run)
{
    rewriter_free(run->rewriter);
    if (run->options.may_emit) {
        guard_free(&run->guard);
    }
    target_close(&run->target);
    text_free(&run->skip);
    text_free(&run->only);
    text_free(&run->enable);
}

Status run_rewrites(Model *model, const RewriteSet *set, const onnxsurg_rewrite_options *options,
                    Report *report)
{
    Run run;
    Status status = run_init(&run, model, set, options, report);
    run.options.reports_refusals = true;
    status = status != ONNXSURG_OK ? status : run_start(&run, false);
    status = status != ONNXSURG_OK ? status : rewriter_run(run.rewriter, set);
    run_free(&run);
    return status;
}

onnxsurg_status onnxsurg_rewrite(onnxsurg_model *model, const onnxsurg_rules *rules,
                                 const onnxsurg_rewrite_options *options, onnxsurg_report **report)
{
    onnxsurg_rewrite_options own;
    Report *changes = NULL;

    REQUIRE(model);
    REQUIRE(rules);
    TRY(options_read(options, &own, sizeof own));
    TRY(report_begin(model, report, &changes));
    return finish_report(model, run_rewrites(model, &rules->set, &own, changes), changes, report);
}

static Status explain_rule(const Run *run, const char *name, Node *node)
{
    const Rewrite *rewrite = rewrite_set_find(run->set, name);
    bool applies = false;
    if (!rewrite->at_node || !rewriter_chooses(run->rewriter, rewrite)) {
        return ONNXSURG_OK;
    }
    TRY(rewriter_apply(run->rewriter, run->set, name, node, &applies));
    Finding finding = {.rule = name,
                       .severity = SEVERITY_WARNING,
                       .node = node_label(node),
                       .op = node->op,
                       .message = rewriter_refusal(run->rewriter),
                       .node_handle = node_handle(node)};
    return report_add_finding(&run->model->context, applies ? NULL : run->options.report, &finding);
}

onnxsurg_status onnxsurg_why_not(onnxsurg_model *model, onnxsurg_node node,
                                 const onnxsurg_rules *rules,
                                 const onnxsurg_rewrite_options *options, onnxsurg_report **report)
{
    onnxsurg_rewrite_options own;
    Node *root = NULL;
    Report *reasons = NULL;

    TRY(resolve_node(model, node, &root));
    REQUIRE(rules);
    REQUIRE(report);
    TRY(options_read(options, &own, sizeof own));
    TRY(report_begin(model, report, &reasons));
    own.dry_run = true;
    own.stop_before = 0;

    Run run;
    Status status = run_init(&run, model, &rules->set, &own, reasons);
    status = status != ONNXSURG_OK ? status : run_start(&run, false);
    for (size_t i = 0; i < rules->infos.count && status == ONNXSURG_OK; i++) {
        status = explain_rule(&run, onnxsurg_rules_at(rules, i)->name, root);
    }
    run_free(&run);
    return finish_report(model, status, reasons, report);
}
