/* Finding patterns and replacing them: with rules (docs/rules.md), callbacks and passes. */
#ifndef ONNXSURG_REWRITE_H
#define ONNXSURG_REWRITE_H

#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * An ordered list of named rewrites. It belongs to no model, and threads may share one that
 * nothing is added to. Names and text that go in are copied; each `user` must outlive the list.
 */
typedef struct onnxsurg_rules onnxsurg_rules;

/* One place where a pattern matches, with what each of its names stands for. */
typedef struct onnxsurg_match onnxsurg_match;

/* All the places where a pattern matches. */
typedef struct onnxsurg_matches onnxsurg_matches;

/* What a list says about one of its rewrites. Only the library makes one, so it may gain fields. */
typedef struct onnxsurg_rule_info {
    const char *name;
    const char *summary; /* May be empty. */
    bool opt_in;         /* It runs only when it is named. */
    bool rounds;         /* It may change how floats round, within a bound. */

    /* Some input gives other results. Such a rewrite is opt-in. With neither this nor `rounds`, it
     * is exact. */
    bool changes_results;
} onnxsurg_rule_info;

/* Whether a rule may fire at a match, which lives until the call returns. It changes nothing. */
typedef bool (*onnxsurg_condition_fn)(void *user, onnxsurg_model *model,
                                      const onnxsurg_match *match);

/*
 * Adds nodes and initializers to the graph of the match, and hands their results to
 * onnxsurg_match_replace(). It changes nothing that was there. What it adds is checked as a rule's
 * `emit` is, and removed again if it is refused or unused. A failure ends the run.
 */
typedef onnxsurg_status (*onnxsurg_replace_fn)(void *user, onnxsurg_model *model,
                                               onnxsurg_match *match);

/* Changes the model in any way. A failure ends the run. */
typedef onnxsurg_status (*onnxsurg_pass_fn)(void *user, onnxsurg_model *model);

/* Makes an empty list, which the caller frees. A NULL allocator means malloc. */
ONNXSURG_API onnxsurg_status onnxsurg_rules_new(const onnxsurg_allocator *allocator,
                                                onnxsurg_rules **rules);

/* Takes NULL. */
ONNXSURG_API void onnxsurg_rules_free(onnxsurg_rules *rules);

/* Adds the rules of a file. A mistake adds none, and the message has its line and column. */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_file(onnxsurg_rules *rules, const char *path);

/* The same for text, which is copied. */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_text(onnxsurg_rules *rules, const char *text);

/* Adds one of the library's own rewrites, which is then not opt-in. NULL adds all, as they are. */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_builtin(onnxsurg_rules *rules, const char *name);

/*
 * Adds a rule whose replacement a callback builds. `pattern` is a `match` clause, with or without
 * that word, and any `where` and `let` clauses.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_callback(onnxsurg_rules *rules, const char *name,
                                                         const char *pattern,
                                                         onnxsurg_replace_fn replace, void *user);

/* Gives a rule of the list a further condition, in place of any that was set before. */
ONNXSURG_API onnxsurg_status onnxsurg_rules_set_condition(onnxsurg_rules *rules, const char *name,
                                                          onnxsurg_condition_fn condition,
                                                          void *user);

/* Adds a pass, which runs once in each onnxsurg_rewrite() that is not a dry run. */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_pass(onnxsurg_rules *rules, const char *name,
                                                     onnxsurg_pass_fn pass, void *user);

/* The number of rewrites. Those that share a name count as one. */
ONNXSURG_API size_t onnxsurg_rules_count(const onnxsurg_rules *rules);

/* NULL past the last. It lives as long as the list. */
ONNXSURG_API const onnxsurg_rule_info *onnxsurg_rules_at(const onnxsurg_rules *rules, size_t index);

/* A name that the list lacks is ONNXSURG_ERROR_NOT_FOUND. */
typedef struct onnxsurg_rewrite_options {
    size_t size;
    const char *target;         /* Emit no node that this runtime refuses. */
    const char *const *plugins; /* Ops that the user supplies to the target. */
    size_t plugin_count;
    const char *const *skip;
    size_t skip_count;
    const char *const *only; /* Also turns on those that are opt-in. */
    size_t only_count;
    const char *const *enable; /* Opt-in rewrites to run too. */
    size_t enable_count;

    /* Stop short of the change with this number: 1 allows none. 0 means no limit. */
    uint64_t stop_before;

    /* Report what applies to the model as it is, and leave it so. */
    bool dry_run;

    /* As for onnxsurg_check(). */
    const char *target_file;
} onnxsurg_rewrite_options;

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_rewrite_options_init(onnxsurg_rewrite_options *options, size_t size);

/*
 * Applies the list until nothing changes. Passes run in their order; all rules run together, where
 * the first of them stands, and at a node the earliest that applies wins. Rules that never come to
 * rest are named in an ONNXSURG_ERROR_LIMIT. After a failure the model is whole, with the changes
 * so far. The caller frees `*report`, which lists the changes; `report` may be NULL.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rewrite(onnxsurg_model *model, const onnxsurg_rules *rules,
                                              const onnxsurg_rewrite_options *options,
                                              onnxsurg_report **report);

/*
 * Tries each rule at one node, and changes nothing. `*report`, which the caller frees, has a change
 * for each rule that would apply, and for each other one a warning whose message says why not.
 */
ONNXSURG_API onnxsurg_status onnxsurg_why_not(onnxsurg_model *model, onnxsurg_node node,
                                              const onnxsurg_rules *rules,
                                              const onnxsurg_rewrite_options *options,
                                              onnxsurg_report **report);

/*
 * Finds a pattern, as onnxsurg_rules_add_callback() takes it, in all graphs. Matches may overlap.
 * The caller frees `*matches`, which may outlive the model.
 */
ONNXSURG_API onnxsurg_status onnxsurg_matches_find(onnxsurg_model *model, const char *pattern,
                                                   onnxsurg_matches **matches);

/* Takes NULL. */
ONNXSURG_API void onnxsurg_matches_free(onnxsurg_matches *matches);

/* They are in the order of their last nodes. */
ONNXSURG_API size_t onnxsurg_matches_count(const onnxsurg_matches *matches);

/* NULL past the last. It lives as long as `matches`. */
ONNXSURG_API const onnxsurg_match *onnxsurg_matches_at(const onnxsurg_matches *matches,
                                                       size_t index);

/* The graph that holds the matched nodes. */
ONNXSURG_API onnxsurg_graph onnxsurg_match_graph(const onnxsurg_match *match);

/* The pattern's names in turn; NULL past the last. The string lives as long as the match. */
ONNXSURG_API const char *onnxsurg_match_name(const onnxsurg_match *match, size_t index);

/* The node that makes the tensor of that name. A NULL name means the pattern's last node. */
ONNXSURG_API onnxsurg_status onnxsurg_match_node(const onnxsurg_match *match, const char *name,
                                                 onnxsurg_node *node);

/*
 * Lists the nodes that the pattern matched, its last one first.
 *
 * @param match The match.
 * @param nodes Receives the nodes, which live as long as the match.
 * @param count Receives their number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for a NULL pointer.
 */
ONNXSURG_API onnxsurg_status onnxsurg_match_nodes(const onnxsurg_match *match,
                                                  const onnxsurg_node **nodes, size_t *count);

/* How many items a name stands for: 0 for `none`, the length of a list, else 1. */
ONNXSURG_API onnxsurg_status onnxsurg_match_item_count(const onnxsurg_match *match,
                                                       const char *name, size_t *count);

/* Item `index` of a name. ONNXSURG_ERROR_ARGUMENT when it is no tensor. */
ONNXSURG_API onnxsurg_status onnxsurg_match_tensor(const onnxsurg_match *match, const char *name,
                                                   size_t index, onnxsurg_tensor *tensor);

/* The same for an integer. For a constant's elements, name them first: `let v = value(c)`. */
ONNXSURG_API onnxsurg_status onnxsurg_match_int(const onnxsurg_match *match, const char *name,
                                                size_t index, int64_t *value);

/* The same for any number. */
ONNXSURG_API onnxsurg_status onnxsurg_match_real(const onnxsurg_match *match, const char *name,
                                                 size_t index, double *value);

/* The same for a string, which ends with a NUL and lives as long as the match. */
ONNXSURG_API onnxsurg_status onnxsurg_match_string(const onnxsurg_match *match, const char *name,
                                                   size_t index, onnxsurg_bytes *value);

/* Within an onnxsurg_replace_fn: what reads `original`, a matched node's output, will read this. */
ONNXSURG_API onnxsurg_status onnxsurg_match_replace(onnxsurg_match *match, onnxsurg_tensor original,
                                                    onnxsurg_tensor replacement);

#ifdef __cplusplus
}
#endif

#endif
