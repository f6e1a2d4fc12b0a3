#include "passes/assumptions.h"

#include "analysis/analysis.h"
#include "ir/model.h"

/* A trial costs a fifth of a run, so a graph with fewer Shape nodes than this goes without. */
enum {
    NODES_PER_SIZE_READ = 500
};

typedef struct Sweep {
    const RewriteSet *set;
    const RewriteOptions *options;
} Sweep;

static Status finds_work(Model *model, void *user, bool *found)
{
    const Sweep *sweep = user;
    RewriteOptions options = *sweep->options;
    options.report = NULL;
    options.dry_run = true;
    options.stops = true;
    options.stop_after = 1;
    Rewriter *rewriter = rewriter_new(model, &options);
    Status status = rewriter ? rewriter_run(rewriter, sweep->set) : ONNXSURG_ERROR_MEMORY;
    *found = rewriter && rewriter_change_count(rewriter) > 0;
    rewriter_free(rewriter);
    return status;
}

static Status write_hint(Model *model, const Assumptions *wanted, const char *gain, Report *report)
{
    const char *names[] = {
        wanted->nonempty ? "nonempty" : NULL,
        wanted->equal_names ? "equal-names" : NULL,
        wanted->declared_types ? "declared-types" : NULL,
    };
    Text hint = {.context = &model->context};
    const char *separator = "--assume ";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i]) {
            text_format(&hint, "%s%s", separator, names[i]);
            separator = ",";
        }
    }
    text_format(&hint, " would allow %s, if that holds for all your inputs", gain);
    Status status = report_add_hint(&model->context, report, "%s", text_string(&hint));
    text_free(&hint);
    return status;
}

Status hint_if_assumptions_help(Model *model, AssumptionTrial helps, void *user, const char *gain,
                                Report *report)
{
    Assumptions unproved = analysis_unproved(model);
    if (!report || !(unproved.nonempty || unproved.equal_names || unproved.declared_types)) {
        return ONNXSURG_OK;
    }
    Assumptions granted = analysis_assumptions(model);
    Assumptions more = granted;
    more.nonempty = granted.nonempty || unproved.nonempty;
    more.equal_names = granted.equal_names || unproved.equal_names;
    more.declared_types = granted.declared_types || unproved.declared_types;
    TRY(analysis_assume(model, &more));
    bool found = false;
    Status status = helps(model, user, &found);
    TRY(analysis_assume(model, &granted));
    return status == ONNXSURG_OK && found ? write_hint(model, &unproved, gain, report) : status;
}

static bool is_worth_a_trial(const Model *model)
{
    size_t nodes = 0;
    size_t reads = 1;
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        nodes++;
        reads += node_has_trait(node, OP_READS_SHAPE);
    }
    return reads * NODES_PER_SIZE_READ >= nodes || analysis_unproved(model).declared_types;
}

Status rerun_on_new_proofs(Rewriter *rewriter, const RewriteSet *set)
{
    Model *model = rewriter_model(rewriter);
    for (uint64_t before = 0; before != rewriter_change_count(rewriter);) {
        Assumptions unproved = analysis_unproved(model);
        if (!(unproved.nonempty || unproved.equal_names) || !is_worth_a_trial(model)) {
            break;
        }
        before = rewriter_change_count(rewriter);
        model_invalidate(model);
        TRY(rewriter_run(rewriter, set));
    }
    return ONNXSURG_OK;
}

Status hint_at_assumptions(Model *model, const RewriteSet *set, const RewriteOptions *options)
{
    Report *report = options->stops || !is_worth_a_trial(model) ? NULL : options->report;
    return hint_if_assumptions_help(model, finds_work, &(Sweep){set, options}, "more rewrites",
                                    report);
}
