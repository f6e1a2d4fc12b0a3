/* Which target a log is about. */
#pragma once

#include "target/log/scan.h"

typedef enum ReleaseBasis {
    RELEASE_STATED,  /* The log states it, or the runtime has no releases. */
    RELEASE_NEAREST, /* The log states one that has no table. */
    RELEASE_INFERRED /* The newest that fits the log's wording, its error and the model. */
} ReleaseBasis;

/* `source` is not SOURCE_TORCH or SOURCE_NONE. Sets `target`, but for its plugins. `model` may be
 * NULL. A failure is latched in it. */
ReleaseBasis log_choose_target(const LogFacts *facts, LogSource source, Model *model,
                               Target *target);
