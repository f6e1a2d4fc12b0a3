/* What a call found and what it changed. A report copies its strings, and may outlive its model. */
#pragma once

#include <onnxsurg/report.h>

#include "base/arena.h"
#include "base/array.h"

typedef onnxsurg_severity Severity;
typedef onnxsurg_finding Finding;
typedef onnxsurg_change Change;

#define SEVERITY_ERROR ONNXSURG_SEVERITY_ERROR
#define SEVERITY_WARNING ONNXSURG_SEVERITY_WARNING

typedef struct onnxsurg_report {
    Context context; /* Its own, with the owner's allocator. */
    Arena strings;
    Array findings;   /* Finding */
    Array changes;    /* Change */
    const char *hint; /* A line for each, or NULL. */
} Report;

Report *report_new(Context *owner);
void report_free(Report *report);

/* A NULL string is stored as "". These take a NULL report and do nothing. A failure is latched in
 * `owner`. */
Status report_add_finding(Context *owner, Report *report, const Finding *finding);
Status report_add_change(Context *owner, Report *report, const Change *change);
Status report_add_hint(Context *owner, Report *report, const char *format, ...) PRINTF_LIKE(3, 4);
