/* Prints docs/reference/checks.md from the built-in target files. It fails on an unknown repair. */
#include <stdio.h>

#include "base/words.h"
#include "check/repair_set.h"

static const char INTRODUCTION[] =
    "<!-- Generated from targets/ by `ninja -C build checks-page`. Do not edit. -->\n"
    "# Checks and repairs\n\n"
    "Every rule of `onnxsurg check`. [Targets](../targets.md) says how to use them, and what each\n"
    "kind of evidence is worth. A repair is tried in the order listed, and only where it is\n"
    "exact; `check` says whether it is so in your model. `lower` writes the op with other ops.\n";

static const char *const OUTCOMES[] = {
    [OUTCOME_REFUSED] = "error",
    [OUTCOME_MISREAD] = "error (silent)",
    [OUTCOME_RISKY] = "warning",
    [OUTCOME_FALLBACK] = "warning (runs on the CPU)",
};

static const char *const EVIDENCE[] = {
    [EVIDENCE_NONE] = "",
    [EVIDENCE_SOURCE] = "source",
    [EVIDENCE_DOCUMENTATION] = "documentation",
    [EVIDENCE_REPORTS] = "reports",
    [EVIDENCE_SIBLING] = "sibling",
    [EVIDENCE_RAN] = "ran",
};

static void add_words(Text *text, const char *words, const char *quote)
{
    Bytes word;
    for (const char *comma = ""; words_next(&words, &word); comma = ", ") {
        text_format(text, "%s%s%.*s%s", comma, quote, (int)word.size, word.data, quote);
    }
}

static void add_release(Text *text, const char *lead, int64_t release)
{
    text_format(text, "%s %d.%d", lead, (int)(release / RELEASE(1, 0)),
                (int)(release % RELEASE(1, 0)));
}

static void add_releases(Text *text, ReleaseRange range)
{
    if (range.since > 0 && range.since != range.until) {
        add_release(text, ", from", range.since);
    }
    if (range.until > 0) {
        const char *lead = range.since == range.until ? ", in" : " to";
        add_release(text, range.since == 0 ? ", up to" : lead, range.until);
    }
}

static void add_check(Text *text, const Check *check, const char *title)
{
    text_format(text, "| `%s` | %s", check->name, OUTCOMES[check->outcome]);
    add_releases(text, check->releases);
    text_add(text, " | ");

    Text ops;
    text_init(&ops, text->context);
    add_words(&ops, check->ops, "");
    check_describe(check, title, text_string(&ops), text);
    text_free(&ops);

    text_add(text, " | ");
    add_words(text, check->repairs, "`");
    text_format(text, " | %s%s%s |\n", EVIDENCE[check->evidence],
                check->evidence_detail ? ": " : "",
                check->evidence_detail ? check->evidence_detail : "");
}

static void add_tolerated(Text *text, const Runtime *runtime)
{
    const char *lead = "These rules of the standard are only warnings here: ";
    bool any = false;
    for (size_t i = 0; i < runtime->checks.count; i++) {
        const Check *check = runtime->checks.items[i];
        if (check->tolerated) {
            text_format(text, "%s`%s`", any ? ", " : lead, check->name);
            any = true;
        }
    }
    text_add(text, any ? ".\n\n" : "");
}

static void add_log_checks(Text *text, const Runtime *runtime)
{
    static const char *const KINDS[] = {[FAULT_MODEL] = "model",
                                        [FAULT_FILE] = "file",
                                        [FAULT_SETUP] = "setup",
                                        [FAULT_GENERAL] = ""};
    for (size_t i = 0; i < runtime->checks.count; i++) {
        const Check *check = runtime->checks.items[i];
        if (check->is_standard == runtime->is_standard && check->scope == SCOPE_LOG) {
            text_format(text, "| `%s` | %s | ", check->name, KINDS[check->kind]);
            check_describe(check, runtime->is_standard ? "The program" : runtime->title, "", text);
            text_add(text, " |\n");
        }
    }
}

/* `base` is the target whose checks this one starts with, or NULL. */
static void add_runtime(Text *text, const Runtime *runtime, const Runtime *base)
{
    text_format(text, "\n## %s\n\n", runtime->is_standard ? "Every target" : runtime->title);
    if (base) {
        text_format(text, "All the checks of %s hold here too.\n\n", base->title);
    } else {
        add_tolerated(text, runtime);
    }
    text_add(text, "| Rule | Severity | What is wrong | Repairs | Evidence |\n");
    text_add(text, "|---|---|---|---|---|\n");
    for (size_t i = 0; i < runtime->checks.count; i++) {
        const Check *check = runtime->checks.items[i];
        if (check->is_standard == runtime->is_standard && check->scope != SCOPE_LOG &&
            !(base && runtime_find_check(base, check->name))) {
            add_check(text, check, runtime->is_standard ? "The target" : runtime->title);
        }
    }
}

static void add_repairs(Text *text, const RewriteSet *repairs, bool are_default)
{
    for (size_t i = 0; i < repairs->rewrites.count; i++) {
        const Rewrite *repair = repairs->rewrites.items[i];
        if (rewrite_is_default(repair) == are_default &&
            rewrite_set_find(repairs, repair->name) == repair) {
            text_format(text, "| %s | %s |\n", repair->name, repair->summary);
        }
    }
}

typedef struct Page {
    Text standard;
    Text runtimes;
    Text log_checks;
    Text repairs;
    Text opt_in_repairs;
} Page;

static Status add_target(Page *page, Runtime *runtime, const Runtime *base)
{
    RepairSet set;
    Target target = {.runtime = runtime};
    Status status = repair_set_init(&set, page->runtimes.context, &target, &(FixOptions){0});
    if (status == ONNXSURG_OK) {
        status = repair_set_check_names(&set);
    }
    add_runtime(runtime->is_standard ? &page->standard : &page->runtimes, runtime, base);
    const RewriteSet *listed = runtime->is_standard ? &set.repairs : &runtime->rules;
    add_repairs(&page->repairs, listed, true);
    add_repairs(&page->opt_in_repairs, listed, false);
    repair_set_free(&set);
    return status;
}

/* A variant of a runtime follows it in the list, and has the same source. */
static Status add_targets(Context *context, Page *page)
{
    Runtime *base = NULL;
    Runtime *runtime = NULL;
    Status status = ONNXSURG_OK;
    for (size_t i = 0; status == ONNXSURG_OK; i++) {
        status = runtime_read_builtin(context, i, READ_WHOLE, &runtime);
        if (status != ONNXSURG_OK || !runtime) {
            break;
        }
        bool is_variant = base && strcmp(base->source, runtime->source) == 0;
        if (runtime->is_target) {
            status = add_target(page, runtime, is_variant ? base : NULL);
        }
        if (is_variant) {
            runtime_free(runtime);
        } else {
            add_log_checks(&page->log_checks, runtime);
            runtime_free(base);
            base = runtime;
        }
    }
    runtime_free(base);
    return status;
}

int main(void)
{
    static const char HEADING[] = "| Repair | What it does |\n|---|---|\n";
    Context context;
    context_init(&context, NULL);
    Page page;
    Text *parts[] = {&page.standard, &page.runtimes, &page.log_checks, &page.repairs,
                     &page.opt_in_repairs};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_init(parts[i], &context);
    }
    text_add(&page.standard, INTRODUCTION);
    text_add(&page.log_checks,
             "\n## Errors that only a log shows\n\nSee [explain](../explain.md).\n\n"
             "| Rule | Fault | What is wrong |\n|---|---|---|\n");
    text_format(&page.repairs, "\n## Repairs\n\n`fix --skip NAME` leaves one out.\n\n%s", HEADING);
    text_format(&page.opt_in_repairs,
                "\n## Opt-in repairs\n\nThese run only with `fix --enable NAME`.\n\n%s", HEADING);

    Status status = context_finish(&context, add_targets(&context, &page));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        fputs(status == ONNXSURG_OK ? text_string(parts[i]) : "", stdout);
        text_free(parts[i]);
    }
    if (status != ONNXSURG_OK) {
        fprintf(stderr, "%s\n", error_message());
    }
    return status != ONNXSURG_OK;
}
