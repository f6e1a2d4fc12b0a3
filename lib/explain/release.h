/* Which release of a runtime wrote a log. */
#pragma once

#include "explain/scan.h"

/* As the log states it, or "". Of several, the one beside the program's first error counts. */
const char *log_stated_version(const LogFacts *facts, const Program *program);

/*
 * Chooses the newest release that fits the log's wording, has its first error, and would refuse
 * the model with that error. `model` may be NULL.
 */
Status log_infer_release(const LogFacts *facts, const Program *program, Model *model,
                         Target *target);
