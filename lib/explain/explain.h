/* From a log, and perhaps its model, to findings. The wordings are data in the target files. */
#pragma once

#include "base/report.h"
#include "target/target.h"

/* No string is NULL: one that does not apply is empty. The strings live in the report's arena. */
typedef struct Explanation {
    Report *report;
    const char *source;
    const char *version;
    const char *target;
    bool target_assumed;
    const char *fault; /* Where the first error lies: "model", "file" or "setup". */
    const char *unknown_error;
    List notes; /* Strings. The list itself is in the memory of the call's context. */
} Explanation;

/*
 * Fills in an explanation that is zeroed but for its report. `model` may be NULL; else `context`
 * is the model's. Unless `target_given`, only the target's plugins count: the log says the rest.
 */
Status log_explain(Context *context, Bytes log, Model *model, const Target *target,
                   bool target_given, Explanation *explanation);
