/* The driver: runs rewrites over a model, its subgraphs and its functions, and counts changes. */
#pragma once

#include "base/report.h"
#include "rewrite/rewrite_set.h"

/* Whether a new node may stay. Its operands' values are known. */
typedef bool (*MayEmit)(void *user, const Node *node);

/* Zero is each field's default. The strings must outlive the rewriter. */
typedef struct RewriteOptions {
    const char *skip;   /* Names with commas between, as the next two. */
    const char *only;   /* Also turns on what is opt-in. */
    const char *enable; /* Opt-in rewrites to run too. */

    bool stops; /* Make no change after number `stop_after`. */
    uint64_t stop_after;
    bool dry_run; /* Report what applies to the model as it is, and change nothing. */

    /* Unless it is enabled by name, nothing that rounds changes a tensor of analysis/fragile.h. */
    bool spares_fragile;

    /* What rules see as `opset` during a conversion. Nodes keep the form of their graph's opset. */
    int64_t goal_opset;
    MayEmit may_emit;
    void *may_emit_user;

    /* Warn where a built-in rule matched and was refused, as is always done for a user's own. */
    bool reports_refusals;

    Report *report;       /* Gets each change. */
    const void *settings; /* For the passes: see rewriter_options(). */
} RewriteOptions;

/*
 * NULL options mean the defaults. NULL when memory runs out, which is latched. While it lives,
 * analysis takes all changes to be exact: after one that is not, call model_invalidate().
 */
Rewriter *rewriter_new(Model *model, const RewriteOptions *options);
void rewriter_free(Rewriter *rewriter);

Model *rewriter_model(const Rewriter *rewriter);
const RewriteOptions *rewriter_options(const Rewriter *rewriter);

/* Whether the options let a run use the rewrite. */
bool rewriter_chooses(const Rewriter *rewriter, const Rewrite *rewrite);

/* What made the latest change. There must have been one. */
const Rewrite *rewriter_last_change(const Rewriter *rewriter);

/* Changes so far, over all runs. */
uint64_t rewriter_change_count(const Rewriter *rewriter);

/*
 * Repeats rounds until one changes nothing. A round takes the set in order: each pass runs on the
 * model, and all rewrites at nodes run together, in one sweep, where the first of them stands.
 * Rewrites that never come to rest are named in an ONNXSURG_ERROR_LIMIT.
 */
Status rewriter_run(Rewriter *rewriter, const RewriteSet *set);

/* The same for a table of rewrites. */
Status rewriter_run_table(Rewriter *rewriter, const Rewrite *rewrites, size_t count);

/* Runs one pass with a rewriter of its own. The report may be NULL. */
Status model_run_pass(Model *model, const Rewrite *pass, Report *report);

/*
 * Tries the rewrite of that name, opt-in or not, once at one node; a pass runs on the whole model.
 * In a dry run `*applied` says that it would apply. An unknown name is ONNXSURG_ERROR_NOT_FOUND.
 */
Status rewriter_apply(Rewriter *rewriter, const RewriteSet *set, const char *name, Node *node,
                      bool *applied);

/* Why the last rewriter_apply() or edit changed nothing. Valid until the next. */
const char *rewriter_refusal(const Rewriter *rewriter);

/* ---- For passes. ---- */

/* The pass that is running. */
const Rewrite *rewriter_current(const Rewriter *rewriter);

/* Names the changes that follow, for code that edits outside rewriter_run(). */
void rewriter_set_current(Rewriter *rewriter, const Rewrite *rewrite);

/*
 * Starts an edit, with analysis up to date. New nodes go ahead of `anchor`, or as soon after it as
 * their inputs allow. There is one edit at a time: end it with edit_commit(). Never NULL.
 */
Edit *rewriter_begin(Rewriter *rewriter, Node *anchor);

/*
 * For a pass that edits the IR itself: call it before each change, and make the change only if it
 * says true. It numbers and reports the change. A NULL message means the rewrite's summary.
 */
bool rewriter_record(Rewriter *rewriter, const Node *node, const char *message);

/* The same for a change to something else, such as a tensor or an import. */
bool rewriter_record_named(Rewriter *rewriter, const char *name, const char *message);

/* Stops relying on the types that custom ops inherited, which an inexact change may outdate. */
void rewriter_forget_inherited_types(Rewriter *rewriter);

/* True once no further change will be made: after a failure, a cancel or `stop_after`. */
bool rewriter_stopped(const Rewriter *rewriter);
