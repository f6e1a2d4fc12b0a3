/* A model as it was, to go back to after a change that failed or was only a trial. */
#pragma once

#include "ir/ir.h"

typedef struct Snapshot Snapshot;

/* Shares the weights. NULL when memory runs out, which is latched. */
Snapshot *snapshot_take(Model *model);

/*
 * Ends the snapshot, and cannot fail. It undoes every edit since the snapshot was taken: earlier
 * handles are good again, later ones are stale, and analysis starts afresh.
 */
void snapshot_restore(Snapshot *snapshot);

/* Restores if `status`, or the model's latch, tells of a failure, and else discards. */
Status snapshot_end(Snapshot *snapshot, Status status);
