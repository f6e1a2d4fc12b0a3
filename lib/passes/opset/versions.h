/* What was decided for each version of each op of the default domain, from opset 7 up. */
#pragma once

#include "passes/opset/draft.h"

/* Runs ahead of draft_fit(), on a draft that is still in the version that it leaves. */
typedef void (*DraftStep)(Draft *draft);

typedef struct VersionChange {
    int version;
    const char *ops; /* With spaces between. */
    DraftStep up;    /* From the version before to this one. Either step may be NULL. */
    DraftStep down;
} VersionChange;

/* False when that version of the op has not been reviewed. */
bool version_change(const char *op, int version, VersionChange *change);

/* steps_early.c and steps_late.c: the versions that need more than draft_fit(). NULL ops end them.
 */
extern const VersionChange early_changes[];
extern const VersionChange late_changes[];
