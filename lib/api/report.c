#include <onnxsurg/report.h>

#include "api/call.h"

size_t onnxsurg_report_finding_count(const onnxsurg_report *report)
{
    return report ? report->findings.count : 0;
}

const onnxsurg_finding *onnxsurg_report_finding(const onnxsurg_report *report, size_t index)
{
    if (index >= onnxsurg_report_finding_count(report)) {
        return NULL;
    }
    const Finding *findings = report->findings.items;
    return &findings[index];
}

size_t onnxsurg_report_error_count(const onnxsurg_report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < onnxsurg_report_finding_count(report); i++) {
        count += onnxsurg_report_finding(report, i)->severity == ONNXSURG_SEVERITY_ERROR;
    }
    return count;
}

size_t onnxsurg_report_change_count(const onnxsurg_report *report)
{
    return report ? report->changes.count : 0;
}

const onnxsurg_change *onnxsurg_report_change(const onnxsurg_report *report, size_t index)
{
    if (index >= onnxsurg_report_change_count(report)) {
        return NULL;
    }
    const Change *changes = report->changes.items;
    return &changes[index];
}

const char *onnxsurg_report_hint(const onnxsurg_report *report)
{
    return report && report->hint ? report->hint : "";
}

onnxsurg_status onnxsurg_report_append(onnxsurg_report *report, const onnxsurg_report *other)
{
    REQUIRE(report);
    if (report == other) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "a report cannot be appended to itself");
    }
    Context *context = &report->context;
    for (size_t i = 0; !context->failure && i < onnxsurg_report_finding_count(other); i++) {
        report_add_finding(context, report, onnxsurg_report_finding(other, i));
    }
    for (size_t i = 0; !context->failure && i < onnxsurg_report_change_count(other); i++) {
        report_add_change(context, report, onnxsurg_report_change(other, i));
    }
    if (!context->failure && other && other->hint) {
        report_add_hint(context, report, "%s", other->hint);
    }
    return context_finish(context, ONNXSURG_OK);
}

void onnxsurg_report_free(onnxsurg_report *report)
{
    report_free(report);
}
