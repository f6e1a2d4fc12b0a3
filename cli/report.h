/* Showing findings and changes, as text or as members of a JSON object. */
#pragma once

#include "command.h"
#include "json.h"

/* What the `fix` line of a fixable finding proposes to run. */
typedef struct FixHint {
    const char *model;
    const char *target; /* NULL for the default. */
} FixHint;

/* Findings with the same rule and message are shown together. `hint` may be NULL. */
void print_findings(const Invocation *call, const onnxsurg_report *report, const FixHint *hint);

/* "2 errors, 1 warning", without the end of the line. */
void print_finding_counts(const onnxsurg_report *report);

/* A numbered line for each change. */
void print_each_change(const onnxsurg_report *report);

/* A line for each rule, or under --verbose for each change. */
void print_changes(const Invocation *call, const onnxsurg_report *report);

/* The members "findings" and "changes". */
void json_findings(Json *json, const onnxsurg_report *report);
void json_changes(Json *json, const onnxsurg_report *report);

/* EXIT_FINDINGS when there is an error, or under --strict a warning. */
ExitStatus report_exit_status(const Invocation *call, const onnxsurg_report *report);

/* Adds the report of one step to that of all, and frees it. */
ExitStatus gather_report(onnxsurg_report **all, onnxsurg_report *step);
