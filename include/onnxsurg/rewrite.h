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

/*
 * Makes an empty list of rewrites.
 *
 * @param allocator Where the list gets its memory. NULL means malloc.
 * @param rules Receives the list, which the caller frees with onnxsurg_rules_free().
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an allocator that lacks a function.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_new(const onnxsurg_allocator *allocator,
                                                onnxsurg_rules **rules);

/*
 * Frees a list of rewrites.
 *
 * @param rules The list, or NULL.
 */
ONNXSURG_API void onnxsurg_rules_free(onnxsurg_rules *rules);

/*
 * Adds the rules of a file. After a failure none of them is added.
 *
 * @param rules The list.
 * @param path The rule file.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_IO if the file cannot be read; ONNXSURG_ERROR_FORMAT for a
 *     mistake, with its line and column; ONNXSURG_ERROR_LIMIT for a file past 4 MiB.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_file(onnxsurg_rules *rules, const char *path);

/*
 * Adds rules from text. After a failure none of them is added.
 *
 * @param rules The list.
 * @param text What a rule file would hold.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_FORMAT for a mistake, with its line and column.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_text(onnxsurg_rules *rules, const char *text);

/*
 * Adds one of the library's own rewrites.
 *
 * @param rules The list.
 * @param name The rewrite's name. It then runs even if it is opt-in. NULL adds all, as they are.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for an unknown name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_builtin(onnxsurg_rules *rules, const char *name);

/*
 * Adds a rule whose replacement a callback builds.
 *
 * @param rules The list.
 * @param name A name for the rule, without commas or spaces.
 * @param pattern A `match` clause, with or without that word, and any `where` and `let` clauses.
 * @param replace Is called at each match.
 * @param user Is passed to `replace`, and must outlive the list.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_FORMAT for a mistake in the pattern; ONNXSURG_ERROR_ARGUMENT
 *     for a bad name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_callback(onnxsurg_rules *rules, const char *name,
                                                         const char *pattern,
                                                         onnxsurg_replace_fn replace, void *user);

/*
 * Gives a rule of the list a further condition, in place of any that was set before.
 *
 * @param rules The list.
 * @param name The rule's name.
 * @param condition Is called at each match.
 * @param user Is passed to `condition`, and must outlive the list.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; ONNXSURG_ERROR_ARGUMENT for a
 *     rewrite that has no pattern.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_set_condition(onnxsurg_rules *rules, const char *name,
                                                          onnxsurg_condition_fn condition,
                                                          void *user);

/*
 * Adds a pass, which runs once in each onnxsurg_rewrite() that is not a dry run.
 *
 * @param rules The list.
 * @param name A name for the pass, without commas or spaces.
 * @param pass The function that changes the model.
 * @param user Is passed to `pass`, and must outlive the list.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for a bad name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_pass(onnxsurg_rules *rules, const char *name,
                                                     onnxsurg_pass_fn pass, void *user);

/*
 * Counts the rewrites of a list. Those that share a name count as one.
 *
 * @param rules The list, or NULL.
 * @return Their number.
 */
ONNXSURG_API size_t onnxsurg_rules_count(const onnxsurg_rules *rules);

/*
 * Describes one rewrite of a list.
 *
 * @param rules The list, or NULL.
 * @param index Its position, from 0.
 * @return The description, which lives as long as the list, or NULL past the last.
 */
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

/*
 * Fills in the default options of onnxsurg_rewrite().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_rewrite_options_init(onnxsurg_rewrite_options *options, size_t size);

/*
 * Applies a list of rewrites until nothing changes.
 *
 * Passes run in their order. All rules run together, where the first of them stands, and at a node
 * the earliest that applies wins.
 *
 * @param model The model. After a failure it is whole, with the changes so far.
 * @param rules The list.
 * @param options The options, or NULL for the defaults.
 * @param report Receives the changes, unless it is NULL. The caller frees it with
 *     onnxsurg_report_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown rewrite or target;
 *     ONNXSURG_ERROR_LIMIT, with their names, for rules that never come to rest; or the failure of
 *     a callback.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rewrite(onnxsurg_model *model, const onnxsurg_rules *rules,
                                              const onnxsurg_rewrite_options *options,
                                              onnxsurg_report **report);

/*
 * Tries each rule of a list at one node, and changes nothing.
 *
 * @param model The model.
 * @param node The node that would be the last of the pattern.
 * @param rules The list.
 * @param options The options, or NULL for the defaults.
 * @param report Receives a change for each rule that would apply, and for each other one a warning
 *     that says why not. The caller frees it with onnxsurg_report_free().
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for an unknown rewrite or target.
 */
ONNXSURG_API onnxsurg_status onnxsurg_why_not(onnxsurg_model *model, onnxsurg_node node,
                                              const onnxsurg_rules *rules,
                                              const onnxsurg_rewrite_options *options,
                                              onnxsurg_report **report);

/*
 * Finds a pattern in all graphs. Matches may overlap.
 *
 * @param model The model.
 * @param pattern As for onnxsurg_rules_add_callback().
 * @param matches Receives the matches, which may outlive the model. The caller frees them with
 *     onnxsurg_matches_free().
 * @return ONNXSURG_OK, also when nothing matches; ONNXSURG_ERROR_FORMAT for a mistake in the
 *     pattern.
 */
ONNXSURG_API onnxsurg_status onnxsurg_matches_find(onnxsurg_model *model, const char *pattern,
                                                   onnxsurg_matches **matches);

/*
 * Frees a list of matches, with each match in it.
 *
 * @param matches The list, or NULL.
 */
ONNXSURG_API void onnxsurg_matches_free(onnxsurg_matches *matches);

/*
 * Counts the matches.
 *
 * @param matches The list, or NULL.
 * @return Their number.
 */
ONNXSURG_API size_t onnxsurg_matches_count(const onnxsurg_matches *matches);

/*
 * Gives one match. They are in the order of their last nodes.
 *
 * @param matches The list, or NULL.
 * @param index Its position, from 0.
 * @return The match, which lives as long as the list, or NULL past the last.
 */
ONNXSURG_API const onnxsurg_match *onnxsurg_matches_at(const onnxsurg_matches *matches,
                                                       size_t index);

/*
 * Gives the graph that holds the matched nodes.
 *
 * @param match The match, or NULL.
 * @return The graph. Its id is 0 for a NULL match.
 */
ONNXSURG_API onnxsurg_graph onnxsurg_match_graph(const onnxsurg_match *match);

/*
 * Gives one of the names that the pattern binds.
 *
 * @param match The match, or NULL.
 * @param index Its position, from 0.
 * @return A string that lives as long as the match, or NULL past the last.
 */
ONNXSURG_API const char *onnxsurg_match_name(const onnxsurg_match *match, size_t index);

/*
 * Gives the node that makes one of the pattern's tensors.
 *
 * @param match The match.
 * @param name The tensor's name in the pattern. NULL means the pattern's last node.
 * @param node Receives the node.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for a name that the pattern lacks;
 *     ONNXSURG_ERROR_ARGUMENT if it is not the output of a node.
 */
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

/*
 * Counts the items that a name stands for.
 *
 * @param match The match.
 * @param name A name in the pattern.
 * @param count Receives 0 for `none`, the length of a list, and else 1.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND for a name that the pattern lacks.
 */
ONNXSURG_API onnxsurg_status onnxsurg_match_item_count(const onnxsurg_match *match,
                                                       const char *name, size_t *count);

/*
 * Gives the tensor that a name stands for.
 *
 * @param match The match.
 * @param name A name in the pattern.
 * @param index The position in a list, and else 0.
 * @param tensor Receives the tensor.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for a name that the pattern lacks;
 *     ONNXSURG_ERROR_ARGUMENT if there is no such item, or it is no tensor.
 */
ONNXSURG_API onnxsurg_status onnxsurg_match_tensor(const onnxsurg_match *match, const char *name,
                                                   size_t index, onnxsurg_tensor *tensor);

/*
 * Gives the integer that a name stands for. For the elements of a constant, name them first: `let v
 * = value(c)`.
 *
 * @param match The match.
 * @param name A name in the pattern.
 * @param index The position in a list, and else 0.
 * @param value Receives the integer.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for a name that the pattern lacks;
 *     ONNXSURG_ERROR_ARGUMENT if there is no such item, or it is no integer.
 */
ONNXSURG_API onnxsurg_status onnxsurg_match_int(const onnxsurg_match *match, const char *name,
                                                size_t index, int64_t *value);

/*
 * Gives the number, whole or not, that a name stands for.
 *
 * @param match The match.
 * @param name A name in the pattern.
 * @param index The position in a list, and else 0.
 * @param value Receives the number.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for a name that the pattern lacks;
 *     ONNXSURG_ERROR_ARGUMENT if there is no such item, or it is no number.
 */
ONNXSURG_API onnxsurg_status onnxsurg_match_real(const onnxsurg_match *match, const char *name,
                                                 size_t index, double *value);

/*
 * Gives the string that a name stands for.
 *
 * @param match The match.
 * @param name A name in the pattern.
 * @param index The position in a list, and else 0.
 * @param value Receives the string, which ends with a NUL and lives as long as the match.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for a name that the pattern lacks;
 *     ONNXSURG_ERROR_ARGUMENT if there is no such item, or it is no string.
 */
ONNXSURG_API onnxsurg_status onnxsurg_match_string(const onnxsurg_match *match, const char *name,
                                                   size_t index, onnxsurg_bytes *value);

/*
 * Says, within an onnxsurg_replace_fn, which tensor takes the place of a matched one.
 *
 * @param match The match that the callback was given.
 * @param original The output of a matched node.
 * @param replacement The tensor that its readers will read instead.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_ARGUMENT outside such a callback; ONNXSURG_ERROR_GRAPH if
 *     `original` is not a node's output in the graph of the match.
 */
ONNXSURG_API onnxsurg_status onnxsurg_match_replace(onnxsurg_match *match, onnxsurg_tensor original,
                                                    onnxsurg_tensor replacement);

#ifdef __cplusplus
}
#endif

#endif
