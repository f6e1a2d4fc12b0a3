/* Named rewrites, written in C or as rules, and ordered sets of them. */
#pragma once

#include "rewrite/edit.h"

typedef struct Rewriter Rewriter;

/*
 * A rewrite is of one of three classes. With neither class flag it is exact: it gives the same
 * results on every input on which the model ran, NaN and infinity included.
 */
typedef enum RewriteFlag {
    REWRITE_ROUNDS = 1 << 0,          /* Class: floats may round differently, within a bound. */
    REWRITE_CHANGES_RESULTS = 1 << 1, /* Class: some input gives other results or ports. */

    REWRITE_OPT_IN = 1 << 2,     /* Keeps the results, but is not wanted in every model. */
    REWRITE_CHOSEN = 1 << 3,     /* The user put it in the set by name. */
    REWRITE_ONCE = 1 << 4,       /* A pass that runs in the first round only. */
    REWRITE_STRUCTURAL = 1 << 5, /* A pass that needs neither analysis nor order. */
} RewriteFlag;

/* Has either `at_node` or `on_model`. Several may share a name: they are forms of one rewrite. */
typedef struct Rewrite {
    const char *name;    /* In snake_case. Users may write - for _. */
    const char *summary; /* One line, without a full stop. */

    /* The ops that `at_node` is tried at: "Add Sub com.microsoft.Gelu". NULL means every node. */
    const char *ops;

    /*
     * Returns at once, or fills the edit, which the driver commits. It never sees a node that is
     * dead, has an attribute of a function's caller, or lacks an operand that its schema requires.
     */
    void (*at_node)(Edit *edit, Node *node);
    Status (*on_model)(Rewriter *rewriter);
    unsigned flags;
    const void *data;

    /* What a sweep tests before it tries `at_node`: an op that must make one of the inputs, or
     * NULL. */
    const char *feeder;
    int64_t least_opset;
} Rewrite;

/* Whether it runs without being named. Ask this rather than test the flags. */
bool rewrite_is_default(const Rewrite *rewrite);

typedef struct RewriteSet {
    Context *context;
    Arena arena;   /* For parsed rules. */
    List rewrites; /* const Rewrite */

    /* Several threads may use it. Otherwise a built-in rule is read to its end only when tried. */
    bool is_shared;
} RewriteSet;

void rewrite_set_init(RewriteSet *set, Context *context);
void rewrite_set_free(RewriteSet *set);

/* The rewrites must outlive the set. At a node, earlier ones are tried first. */
Status rewrite_set_add(RewriteSet *set, const Rewrite *rewrites, size_t count);
Status rewrite_set_add_each(RewriteSet *set, const Rewrite *const *rewrites, size_t count);

/* Adds those of `source` that "a,b,c" names, in that order, and no longer as opt-in. */
Status rewrite_set_add_named(RewriteSet *set, const RewriteSet *source, const char *names);

/* Parses rules in any common encoding. `origin` names them in messages. A failure adds none. */
Status rewrite_set_add_rules(RewriteSet *set, const char *origin, const char *text, size_t size);

/* Parses `name`.rules, which some meson.build has added to `rule_files`. */
Status rewrite_set_add_builtin(RewriteSet *set, const char *name);

/* The first of that name, or NULL. */
const Rewrite *rewrite_set_find(const RewriteSet *set, const char *name);

/* ONNXSURG_ERROR_NOT_FOUND, with the nearest name, unless each of "a,b,c" is in the set. */
Status rewrite_set_check_names(const RewriteSet *set, const char *names);

/* Whether "a,b,c" has that name. Takes NULL for `names`. */
bool rewrite_is_named(const char *name, const char *names);

/* Whether the node's op is among the rewrite's. */
bool rewrite_is_for(const Rewrite *rewrite, const Node *node);
