/* What a call found and what it changed. A report copies its strings, and may outlive its model. */
#pragma once

#include "base/arena.h"
#include "base/array.h"

typedef enum Severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING
} Severity;

/* In a stored finding or change no string is NULL; one that does not apply is empty. */
typedef struct Finding {
    const char *rule;
    Severity severity;
    const char *node; /* The node's label, or the tensor's name for a finding on a tensor. */
    const char *op;
    const char *message; /* What is refused; the same for all nodes with one cause. */
    const char *cause;   /* Why it is so at this node. */
    const char *advice;  /* What the user can do. */
    bool fixable;
    uint64_t node_handle; /* 0 when there is no node. */
} Finding;

typedef struct Change {
    uint64_t number; /* Rewrites are numbered from 1, so that a user can bisect. */
    const char *rule;
    const char *node;
    const char *op;
    const char *message;
} Change;

typedef struct onnxsurg_report {
    Context context; /* Its own, with the owner's allocator. */
    Arena strings;
    Array findings; /* Finding */
    Array changes;  /* Change */
} Report;

Report *report_new(Context *owner);
void report_free(Report *report);

/* Both take a NULL report and do nothing. A failure is latched in `owner`. */
Status report_add_finding(Context *owner, Report *report, const Finding *finding);
Status report_add_change(Context *owner, Report *report, const Change *change);
