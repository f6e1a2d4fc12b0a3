#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "numbers.h"
#include "terminal.h"

enum {
    NODES_SHOWN = 3,
    RECENT_ENTRIES = 32
};

/* A finding or a change, to be shown together with those of the same kind. */
typedef struct Entry {
    const char *rule;
    const char *message;
    int severity;
    size_t index;
    size_t first_of_kind;
    size_t repeats; /* Later changes that it stands for too. */
} Entry;

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_kinds(const Entry *a, const Entry *b)
{
    int order = a->severity - b->severity;
    order = order ? order : strcmp(a->rule, b->rule);
    return order ? order : strcmp(a->message, b->message);
}

static int by_kind(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    int order = compare_kinds(a, b);
    return order ? order : compare_sizes(a->index, b->index);
}

static int by_first_appearance(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    int order = a->severity - b->severity;
    order = order ? order : compare_sizes(a->first_of_kind, b->first_of_kind);
    return order ? order : compare_sizes(a->index, b->index);
}

static void group_entries(Entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, by_kind);
    for (size_t i = 0; i < count; i++) {
        bool continues = i > 0 && compare_kinds(&entries[i - 1], &entries[i]) == 0;
        entries[i].first_of_kind = continues ? entries[i - 1].first_of_kind : entries[i].index;
    }
    qsort(entries, count, sizeof *entries, by_first_appearance);
}

static size_t group_size(const Entry *entries, size_t count)
{
    size_t size = 1;
    while (size < count && entries[size].first_of_kind == entries[0].first_of_kind) {
        size++;
    }
    return size;
}

static void print_label(const char *label)
{
    print_styled(STYLE_CYAN, "  %-7s", label);
}

static void print_field(const char *label, const char *text)
{
    if (*text) {
        print_label(label);
        print_line("%s", text);
    }
}

static void print_fix_command(const Invocation *call, const FixHint *hint)
{
    print_label("fix");
    print("onnxsurg fix ");
    print_shell_word(hint->model);
    print(" fixed.onnx");
    if (hint->target) {
        print(" --target ");
        print_shell_word(hint->target);
    }
    if (option_given(call, "--target-file")) {
        print(" --target-file ");
        print_shell_word(option_text(call, "--target-file", NULL));
    }
    end_line();
}

static void print_finding_group(const Invocation *call, const onnxsurg_report *report,
                                const Entry *group, size_t size, size_t shown, const FixHint *hint)
{
    const onnxsurg_finding *first = onnxsurg_report_finding(report, group[0].index);
    print_styled(first->severity == ONNXSURG_SEVERITY_ERROR ? STYLE_RED : STYLE_YELLOW, "%s[%s]",
                 severity_name(first->severity), first->rule);
    print_styled(STYLE_BOLD, ": %s", first->message);
    end_line();

    size_t fixable_count = 0;
    const onnxsurg_finding *advised = first;
    for (size_t i = 0; i < size; i++) {
        const onnxsurg_finding *finding = onnxsurg_report_finding(report, group[i].index);
        fixable_count += finding->fixable;
        advised = advised->fixable && !finding->fixable ? finding : advised;
        if (i < shown) {
            print_field("node", finding->node);
            print_field("cause", finding->cause);
        }
    }
    if (size > shown) {
        print_label("");
        print_line("and %zu more (--verbose lists them)", size - shown);
    }
    if (hint && fixable_count > 0) {
        print_fix_command(call, hint);
    }
    print_field("help", advised->advice);
    end_line();
}

void print_findings(const Invocation *call, const onnxsurg_report *report, const FixHint *hint)
{
    size_t count = onnxsurg_report_finding_count(report);
    Entry *entries = calloc(count + 1, sizeof *entries);
    if (!entries) {
        fail("out of memory: the findings cannot be listed");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const onnxsurg_finding *finding = onnxsurg_report_finding(report, i);
        entries[i] = (Entry){finding->rule, finding->message, (int)finding->severity, i};
    }
    group_entries(entries, count);

    size_t shown = option_given(call, "--verbose") ? count : NODES_SHOWN;
    for (size_t i = 0, size = 0; i < count; i += size) {
        size = group_size(entries + i, count - i);
        print_finding_group(call, report, entries + i, size, shown, hint);
    }
    free(entries);
}

void print_finding_counts(const onnxsurg_report *report)
{
    size_t errors = onnxsurg_report_error_count(report);
    size_t warnings = onnxsurg_report_finding_count(report) - errors;

    if (errors > 0) {
        print_styled(STYLE_RED, "%zu error%s", errors, plural(errors));
    } else {
        print_styled(STYLE_GREEN, "no errors");
    }
    if (warnings > 0) {
        print(", ");
        print_styled(STYLE_YELLOW, "%zu warning%s", warnings, plural(warnings));
    }
}

static void print_change(const onnxsurg_change *change)
{
    print_styled(STYLE_GREEN, "%s", change->rule);
    if (*change->node) {
        print(" at %s", change->node);
    }
    print_line("%s%s", *change->message ? ": " : "", change->message);
}

void print_each_change(const onnxsurg_report *report)
{
    const onnxsurg_change *change = NULL;
    for (size_t i = 0; (change = onnxsurg_report_change(report, i)); i++) {
        if (change->number > 0) {
            print_styled(STYLE_DIM, "#%" PRIu64 " ", change->number);
        }
        print_change(change);
    }
}

/* Thousands of changes are of a few kinds, so most need not be sorted. */
static void add_entry(Entry *entries, size_t *count, Entry entry)
{
    for (size_t i = *count; i-- > 0 && *count - i <= RECENT_ENTRIES;) {
        if (compare_kinds(&entries[i], &entry) == 0) {
            /* It goes last, where the next search starts. */
            Entry found = entries[i];
            found.repeats++;
            entries[i] = entries[*count - 1];
            entries[*count - 1] = found;
            return;
        }
    }
    entries[(*count)++] = entry;
}

void print_changes(const Invocation *call, const onnxsurg_report *report)
{
    size_t changes = onnxsurg_report_change_count(report);
    Entry *entries = option_given(call, "--verbose") ? NULL : calloc(changes + 1, sizeof *entries);
    if (!entries) {
        print_each_change(report);
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < changes; i++) {
        /* What is not a rewrite changes a stamp or the interface, so each one is told. */
        const onnxsurg_change *change = onnxsurg_report_change(report, i);
        const char *message = change->number > 0 ? "" : change->message;
        add_entry(entries, &count, (Entry){change->rule, message, 0, i});
    }
    group_entries(entries, count);

    for (size_t i = 0, size = 0; i < count; i += size) {
        size = group_size(entries + i, count - i);
        size_t total = size;
        for (size_t k = i; k < i + size; k++) {
            total += entries[k].repeats;
        }
        print("%6zu  ", total);
        if (total == 1) {
            print_change(onnxsurg_report_change(report, entries[i].index));
        } else {
            print_change(&(onnxsurg_change){
                .rule = entries[i].rule, .node = "", .message = entries[i].message});
        }
    }
    free(entries);
}

void json_findings(Json *json, const onnxsurg_report *report)
{
    const onnxsurg_finding *finding = NULL;
    json_begin_array(json, "findings");
    for (size_t i = 0; (finding = onnxsurg_report_finding(report, i)); i++) {
        json_begin_object(json, NULL);
        json_finding(json, finding);
        json_end_object(json);
    }
    json_end_array(json);
}

void json_changes(Json *json, const onnxsurg_report *report)
{
    const onnxsurg_change *change = NULL;
    json_begin_array(json, "changes");
    for (size_t i = 0; (change = onnxsurg_report_change(report, i)); i++) {
        json_begin_object(json, NULL);
        json_count(json, "number", change->number);
        json_string(json, "rule", change->rule);
        json_string(json, "node", change->node);
        json_string(json, "op", change->op);
        json_string(json, "message", change->message);
        json_end_object(json);
    }
    json_end_array(json);
}

ExitStatus report_exit_status(const Invocation *call, const onnxsurg_report *report)
{
    size_t count = option_given(call, "--strict") ? onnxsurg_report_finding_count(report)
                                                  : onnxsurg_report_error_count(report);
    return count > 0 ? EXIT_FINDINGS : EXIT_CLEAN;
}

ExitStatus gather_report(onnxsurg_report **all, onnxsurg_report *step)
{
    if (!*all) {
        *all = step;
        return EXIT_CLEAN;
    }
    ExitStatus status = outcome(onnxsurg_report_append(*all, step));
    onnxsurg_report_free(step);
    return status;
}
