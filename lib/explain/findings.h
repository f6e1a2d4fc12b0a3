/* From one program's messages to findings: the model's where it has them, else the log's own. */
#pragma once

#include "explain/explain.h"
#include "explain/scan.h"

/* Call it before any check, which may sort the nodes that the log has numbered. */
void locate_mentions(Model *model, LogFacts *facts);

/*
 * `title` is what findings from the log alone call the program. `model` may be NULL, and `target`
 * too, for a program that only writes logs.
 */
Status add_log_findings(LogFacts *facts, const Program *program, const char *title, Model *model,
                        const Target *target, Explanation *explanation);

/* A copy that lives as long as the explanation. Never NULL. */
const char *explanation_keep(Context *context, Explanation *explanation, const char *text);

/* Does nothing when the note is there already. */
void explanation_add_note(Context *context, Explanation *explanation, const char *format, ...)
    PRINTF_LIKE(3, 4);
