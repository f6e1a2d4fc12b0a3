#include "base/report.h"

#include <string.h>

#include "base/text.h"

Report *report_new(Context *owner)
{
    Report *report = memory_new(owner, 1, sizeof *report);
    if (report) {
        context_init(&report->context, &owner->allocator);
        arena_init(&report->strings, &report->context);
    }
    return report;
}

void report_free(Report *report)
{
    if (!report) {
        return;
    }
    arena_free(&report->strings);
    array_free(&report->context, &report->findings);
    array_free(&report->context, &report->changes);
    memory_free(&report->context, report);
}

static const char *keep(Report *report, const char *text)
{
    return text && text[0] ? arena_string(&report->strings, text, strlen(text)) : "";
}

/* Appends an item whose strings were just kept, unless keeping one of them failed. */
static Status append(Context *owner, Report *report, Array *array, const void *item, size_t size)
{
    if (report->context.failure || !array_append(&report->context, array, item, size)) {
        report->context.failure = ONNXSURG_OK;
        return context_out_of_memory(owner);
    }
    return ONNXSURG_OK;
}

Status report_add_finding(Context *owner, Report *report, const Finding *finding)
{
    if (!report) {
        return ONNXSURG_OK;
    }
    Finding copy = *finding;
    copy.rule = keep(report, finding->rule);
    copy.node = keep(report, finding->node);
    copy.op = keep(report, finding->op);
    copy.message = keep(report, finding->message);
    copy.cause = keep(report, finding->cause);
    copy.advice = keep(report, finding->advice);
    return append(owner, report, &report->findings, &copy, sizeof copy);
}

Status report_add_change(Context *owner, Report *report, const Change *change)
{
    if (!report) {
        return ONNXSURG_OK;
    }
    Change copy = *change;
    copy.rule = keep(report, change->rule);
    copy.node = keep(report, change->node);
    copy.op = keep(report, change->op);
    copy.message = keep(report, change->message);
    return append(owner, report, &report->changes, &copy, sizeof copy);
}

Status report_add_hint(Context *owner, Report *report, const char *format, ...)
{
    if (!report) {
        return ONNXSURG_OK;
    }
    Text lines = {.context = owner};
    text_format(&lines, "%s%s", report->hint ? report->hint : "", report->hint ? "\n" : "");
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&lines, format, arguments);
    va_end(arguments);
    const char *copy = lines.failed ? NULL : keep(report, text_string(&lines));
    text_free(&lines);
    if (!copy) {
        report->context.failure = ONNXSURG_OK;
        return context_out_of_memory(owner);
    }
    report->hint = copy;
    return ONNXSURG_OK;
}
