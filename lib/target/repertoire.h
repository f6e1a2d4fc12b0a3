/* The repairs that one call may use. Their rules are parsed only when one is asked for. */
#pragma once

#include "rewrite/rewrite_set.h"
#include "target/fix.h"

typedef struct Repertoire {
    const FixOptions *options;
    RewriteSet repairs;
    bool loaded;
} Repertoire;

/* Refuses options that name an unknown repair. Free it whatever the result. */
Status repertoire_init(Repertoire *repertoire, Context *context, const FixOptions *options);
void repertoire_free(Repertoire *repertoire);

/*
 * Goes through the chosen repairs that a word of a row's `repairs` stands for; `*place` starts at
 * 0. Gives NULL after the last. `node` may be NULL.
 */
const Rewrite *repertoire_next(Repertoire *repertoire, Bytes word, const Node *node, size_t *place);

/* Whether some chosen repair would be tried. */
bool repertoire_covers(Repertoire *repertoire, const Violation *violation);

/* The words to go through for a violation. */
const char *violation_repairs(const Violation *violation);
