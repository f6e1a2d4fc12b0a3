/* Running a list of rewrites. */
#include "api/call.h"
#include "api/rules.h"
#include "target/survey.h"

void onnxsurg_rewrite_options_init(onnxsurg_rewrite_options *options, size_t size)
{
    options_init(options, size);
}

Status check_rewrite_options(const RewriteSet *set, const onnxsurg_rewrite_options *options)
{
    Target target;
    TRY(rewrite_set_check_names(set, options->skip));
    TRY(rewrite_set_check_names(set, options->only));
    TRY(rewrite_set_check_names(set, options->enable));
    return target_parse(options->target, &target);
}

static bool target_may_emit(void *target, const Node *node)
{
    return target_runs_node(target, node);
}

/* `target` must outlive the rewriter. */
static Status start_rewriter(Model *model, const RewriteSet *set,
                             const onnxsurg_rewrite_options *given, Target *target, Report *report,
                             Rewriter **rewriter)
{
    TRY(check_rewrite_options(set, given));
    TRY(target_parse(given->target, target));
    RewriteOptions options = {
        .skip = given->skip,
        .only = given->only,
        .enable = given->enable,
        .stops = given->stop_after != 0,
        .stop_after = given->stop_after > 0 ? (uint64_t)given->stop_after : 0,
        .dry_run = given->dry_run,
        .may_emit = target->runtime == RUNTIME_ONNX ? NULL : target_may_emit,
        .may_emit_user = target,
        .report = report,
    };
    *rewriter = rewriter_new(model, &options);
    return *rewriter ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

Status run_rewrites(Model *model, const RewriteSet *set, const onnxsurg_rewrite_options *options,
                    Report *report)
{
    Target target;
    Rewriter *rewriter = NULL;
    TRY(start_rewriter(model, set, options, &target, report, &rewriter));
    Status status = rewriter_run(rewriter, set);
    rewriter_free(rewriter);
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

static Status explain_rule(Rewriter *rewriter, const RewriteSet *set, const char *name, Node *node)
{
    const Rewrite *rewrite = rewrite_set_find(set, name);
    bool applies = false;
    if (!rewrite->at_node || !rewriter_chooses(rewriter, rewrite)) {
        return ONNXSURG_OK;
    }
    TRY(rewriter_apply(rewriter, set, name, node, &applies));
    Finding finding = {.rule = name,
                       .severity = SEVERITY_WARNING,
                       .node = node_label(node),
                       .op = node->op,
                       .message = rewriter_refusal(rewriter),
                       .node_handle = node_handle(node)};
    Report *report = applies ? NULL : rewriter_options(rewriter)->report;
    return report_add_finding(&node_model(node)->context, report, &finding);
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
    own.stop_after = 0;

    Target target;
    Rewriter *rewriter = NULL;
    Status status = start_rewriter(model, &rules->set, &own, &target, reasons, &rewriter);
    for (size_t i = 0; i < rules->infos.count && status == ONNXSURG_OK; i++) {
        status = explain_rule(rewriter, &rules->set, onnxsurg_rules_info(rules, i)->name, root);
    }
    rewriter_free(rewriter);
    return finish_report(model, status, reasons, report);
}
