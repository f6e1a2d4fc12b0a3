#include "passes/assumptions.h"

#include "analysis/analysis.h"

static Status finds_work(Model *model, const RewriteSet *set, RewriteOptions options, bool *found)
{
    options.report = NULL;
    options.dry_run = true;
    options.stops = true;
    options.stop_after = 1;
    Rewriter *rewriter = rewriter_new(model, &options);
    Status status = rewriter ? rewriter_run(rewriter, set) : ONNXSURG_ERROR_MEMORY;
    *found = rewriter && rewriter_change_count(rewriter) > 0;
    rewriter_free(rewriter);
    return status;
}

static Status write_hint(Model *model, const Assumptions *wanted, Report *report)
{
    const char *names[] = {
        wanted->nonempty ? "nonempty" : NULL,
        wanted->equal_names ? "equal-names" : NULL,
        wanted->declared_types ? "declared-types" : NULL,
    };
    Text hint;
    text_init(&hint, &model->context);
    const char *separator = "--assume ";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i]) {
            text_format(&hint, "%s%s", separator, names[i]);
            separator = ",";
        }
    }
    text_add(&hint, " would allow more rewrites, if that holds for all your inputs");
    Status status = report_set_hint(&model->context, report, text_string(&hint));
    text_free(&hint);
    return status;
}

Status hint_at_assumptions(Model *model, const RewriteSet *set, const RewriteOptions *options)
{
    Assumptions unproved = analysis_unproved(model);
    if (!options->report || options->stops ||
        !(unproved.nonempty || unproved.equal_names || unproved.declared_types)) {
        return ONNXSURG_OK;
    }
    Assumptions granted = analysis_assumptions(model);
    Assumptions more = granted;
    more.nonempty = granted.nonempty || unproved.nonempty;
    more.equal_names = granted.equal_names || unproved.equal_names;
    more.declared_types = granted.declared_types || unproved.declared_types;
    TRY(analysis_assume(model, &more));
    bool found = false;
    Status status = finds_work(model, set, *options, &found);
    TRY(analysis_assume(model, &granted));
    return status == ONNXSURG_OK && found ? write_hint(model, &unproved, options->report) : status;
}
