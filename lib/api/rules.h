/* What the exported functions on rules and matches share. */
#pragma once

#include <onnxsurg/rewrite.h>

#include "check/guard.h"
#include "rewrite/rewriter.h"
#include "rewrite/rules/rule.h"

struct onnxsurg_rules {
    Context context;
    RewriteSet set;
    List infos;        /* onnxsurg_rule_info, one for each name. */
    Map infos_by_name; /* By a hash of the name. */
    size_t described;  /* How many of the set's rewrites the infos cover. */
};

/* Ends a call that adds to the list. A failure takes out what the call added. */
Status finish_rules(onnxsurg_rules *rules, Status status);

/* The rewrites that are listed for users. */
Status add_builtin_rewrites(RewriteSet *set);

/* With them, the repairs that need no target: `reduce` may name one as a cure. */
Status add_nameable_rewrites(RewriteSet *set);

/* A rewriter with what its options point to. */
typedef struct Run {
    Model *model;
    const RewriteSet *set;
    RewriteOptions options;
    Text skip;
    Text only;
    Text enable;
    Target target;
    Guard guard;
    Rewriter *rewriter;
} Run;

/* Checks the options. The run must not move afterwards. Free it whatever the result. */
Status run_init(Run *run, Model *model, const RewriteSet *set,
                const onnxsurg_rewrite_options *given, Report *report);

/* Makes the rewriter. See guard_rehearse() for `rehearses`. */
Status run_start(Run *run, bool rehearses);
void run_free(Run *run);

/* Runs a set as the options say. The report may be NULL. */
Status run_rewrites(Model *model, const RewriteSet *set, const onnxsurg_rewrite_options *options,
                    Report *report);

/* A copy of an attempt's bindings in `arena`, or NULL. With an edit, it may be replaced. */
onnxsurg_match *match_snapshot(Attempt *attempt, Arena *arena, Edit *edit);
