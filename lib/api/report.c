#include <onnxsurg/report.h>

#include "base/report.h"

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

void onnxsurg_report_free(onnxsurg_report *report)
{
    report_free(report);
}
