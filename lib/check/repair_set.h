/* The repairs that one call may use. Their rules are parsed only when one is asked for. */
#pragma once

#include "check/fix.h"
#include "rewrite/rewrite_set.h"

typedef struct RepairSet {
    const Target *target;
    const FixOptions *options;
    RewriteSet repairs;
    bool loaded;
} RepairSet;

/* Refuses options, or a user's target file, that name an unknown repair. Free it whatever the
 * result. */
Status repair_set_init(RepairSet *repair_set, Context *context, const Target *target,
                       const FixOptions *options);
void repair_set_free(RepairSet *repair_set);

/* That each repair which a check of the target names exists. */
Status repair_set_check_names(RepairSet *repair_set);

/*
 * Goes through the chosen repairs that a word of a check's `repairs` stands for; `*place` starts at
 * 0. Gives NULL after the last. `node` may be NULL.
 */
const Rewrite *repair_set_next(RepairSet *repair_set, Bytes word, const Node *node, size_t *place);

/* Whether some chosen repair would be tried. */
bool repair_set_covers(RepairSet *repair_set, const Violation *violation);

/* The words to go through for a violation. */
const char *violation_repairs(const Violation *violation);
