/*
 * What a call found in a model, and what it changed. No string is NULL: one that does not apply is
 * empty.
 */
#ifndef ONNXSURG_REPORT_H
#define ONNXSURG_REPORT_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It belongs to the caller, and may outlive its model. A NULL report reads as an empty one. */
typedef struct onnxsurg_report onnxsurg_report;

typedef enum onnxsurg_severity {
    ONNXSURG_SEVERITY_ERROR = 0,  /* The model is refused, or computes something else. */
    ONNXSURG_SEVERITY_WARNING = 1 /* It works, but not everywhere or not as well as it could. */
} onnxsurg_severity;

/* One problem at one node. Only the library makes one, so it may gain fields. */
typedef struct onnxsurg_finding {
    const char *rule; /* A stable name, such as "conv-bias-not-constant". */
    onnxsurg_severity severity;
    const char *node; /* The node's label, or the tensor's name for a finding on a tensor. */
    const char *op;
    const char *message;       /* What is refused; the same for all nodes with one cause. */
    const char *cause;         /* Why it is so at this node. */
    const char *advice;        /* What the user can do. */
    bool fixable;              /* onnxsurg_fix() can repair it. */
    onnxsurg_node node_handle; /* Its id is 0 when there is no node. */
} onnxsurg_finding;

/* One thing that was done to a model. Only the library makes one, so it may gain fields. */
typedef struct onnxsurg_change {
    uint64_t number; /* Rewrites are numbered from 1, for bisection; other changes have 0. */
    const char *rule;
    const char *node;
    const char *op;
    const char *message;
} onnxsurg_change;

/*
 * Counts the findings, errors and warnings together.
 *
 * @param report The report, or NULL.
 * @return Their number.
 */
ONNXSURG_API size_t onnxsurg_report_finding_count(const onnxsurg_report *report);

/*
 * Gives one finding.
 *
 * @param report The report, or NULL.
 * @param index Its position, from 0.
 * @return The finding, which lives until the report is appended to or freed, or NULL past the last.
 */
ONNXSURG_API const onnxsurg_finding *onnxsurg_report_finding(const onnxsurg_report *report,
                                                             size_t index);

/*
 * Counts the findings that are errors.
 *
 * @param report The report, or NULL.
 * @return Their number.
 */
ONNXSURG_API size_t onnxsurg_report_error_count(const onnxsurg_report *report);

/*
 * Counts the changes.
 *
 * @param report The report, or NULL.
 * @return Their number.
 */
ONNXSURG_API size_t onnxsurg_report_change_count(const onnxsurg_report *report);

/*
 * Gives one change. They are listed in the order in which they were made.
 *
 * @param report The report, or NULL.
 * @param index Its position, from 0.
 * @return The change, which lives until the report is appended to or freed, or NULL past the last.
 */
ONNXSURG_API const onnxsurg_change *onnxsurg_report_change(const onnxsurg_report *report,
                                                           size_t index);

/*
 * Tells how far the call got, and which option would have let it do more.
 *
 * @param report The report, or NULL.
 * @return Sentences, one a line, that live as long as the report. It is empty when there is nothing
 * to tell.
 */
ONNXSURG_API const char *onnxsurg_report_hint(const onnxsurg_report *report);

/*
 * Copies the findings and changes of one report to the end of another.
 *
 * @param report The report to add to.
 * @param other The report to copy from, or NULL. It stays the caller's.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT if the two are the same.
 */
ONNXSURG_API onnxsurg_status onnxsurg_report_append(onnxsurg_report *report,
                                                    const onnxsurg_report *other);

/*
 * Frees a report, with its findings, changes and strings.
 *
 * @param report The report, or NULL.
 */
ONNXSURG_API void onnxsurg_report_free(onnxsurg_report *report);

#ifdef __cplusplus
}
#endif

#endif
