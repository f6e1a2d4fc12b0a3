/* Prints docs/checks.md from the tables of lib/target. It fails on a row with a wrong name. */
#include <stdio.h>

#include "base/words.h"
#include "target/repairs/repairs.h"

static const char INTRODUCTION[] =
    "<!-- Generated from lib/target by `ninja -C build checks-page`. Do not edit. -->\n"
    "# Checks and repairs\n\n"
    "Every rule of `onnxsurg check`. [Targets](targets.md) says how to use them, and what each\n"
    "kind of evidence is worth. A repair is tried in the order listed, and only where it is\n"
    "exact; `check` says whether it is so in your model. `lower` writes the op with other ops.\n";

static const char *const RUNTIMES[] = {
    [RUNTIME_ONNX] = "ONNX",
    [RUNTIME_ORT] = "onnxruntime",
    [RUNTIME_TENSORRT] = "TensorRT",
};

static const char *const OUTCOMES[] = {
    [OUTCOME_REFUSED] = "error",
    [OUTCOME_MISREAD] = "error (silent)",
    [OUTCOME_RISKY] = "warning",
};

static const char *const EVIDENCE[] = {
    [EVIDENCE_SOURCE] = "source",
    [EVIDENCE_DOCUMENTATION] = "documentation",
    [EVIDENCE_REPORTS] = "reports",
    [EVIDENCE_OBSERVED] = "seen in onnxruntime",
};

static void add_words(Text *text, const char *words, const char *quote)
{
    Bytes word;
    for (const char *comma = ""; words_next(&words, &word); comma = ", ") {
        text_format(text, "%s%s%.*s%s", comma, quote, (int)word.size, word.data, quote);
    }
}

static void add_releases(Text *text, const Requirement *row)
{
    if (row->since > 0 && row->since != row->until) {
        text_format(text, ", from %d.%d", row->since / 100, row->since % 100);
    }
    if (row->until > 0) {
        const char *lead = row->since == 0 ? ", up to" : row->since == row->until ? ", in" : " to";
        text_format(text, "%s %d.%d", lead, row->until / 100, row->until % 100);
    }
}

static void add_row(Text *text, const Requirement *row, Runtime runtime)
{
    text_format(text, "| `%s` | %s", row->name, OUTCOMES[row->outcome]);
    add_releases(text, row);
    if (row->tolerated) {
        text_format(text, "; warning for %sTensorRT",
                    row->tolerated & BY_ORT ? "onnxruntime and " : "");
    }
    text_add(text, " | ");

    Target target = {.runtime = runtime};
    snprintf(target.title, sizeof target.title, "%s", RUNTIMES[runtime]);
    Text ops;
    text_init(&ops, text->context);
    add_words(&ops, row->ops, "");
    requirement_describe(row, &target, text_string(&ops), text);
    text_free(&ops);

    text_add(text, " | ");
    add_words(text, row->repairs, "`");
    bool in_sibling = runtime == RUNTIME_TENSORRT && row->evidence == EVIDENCE_OBSERVED;
    text_format(text, " | %s |\n", in_sibling ? "seen in RTX" : EVIDENCE[row->evidence]);
}

static void add_rules(Text *text)
{
    const RequirementTable *table;
    for (size_t t = 0; (table = requirement_table(t)) != NULL; t++) {
        if (t == 0 || table->runtime != requirement_table(t - 1)->runtime) {
            text_format(text, "\n## %s\n\n", RUNTIMES[table->runtime]);
            text_add(text, "| Rule | Severity | What is wrong | Repairs | Evidence |\n");
            text_add(text, "|---|---|---|---|---|\n");
        }
        for (size_t r = 0; r < table->count; r++) {
            add_row(text, &table->rows[r], table->runtime);
        }
    }
}

static void add_repairs(Text *text, const RewriteSet *repairs, bool by_default)
{
    text_add(text, "| Repair | What it does |\n|---|---|\n");
    for (size_t i = 0; i < repairs->rewrites.count; i++) {
        const Rewrite *repair = repairs->rewrites.items[i];
        if (rewrite_is_default(repair) == by_default &&
            rewrite_set_find(repairs, repair->name) == repair) {
            text_format(text, "| %s | %s |\n", repair->name, repair->summary);
        }
    }
}

static Status check_repair_names(const RewriteSet *repairs, const Requirement *row)
{
    const char *names = row->repairs;
    Bytes word;
    while (words_next(&names, &word)) {
        char name[MESSAGE_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)word.size, word.data);
        if (strcmp(name, "lower") != 0 && !rewrite_set_find(repairs, name)) {
            return FAIL(ONNXSURG_ERROR_NOT_FOUND, "%s names the unknown repair %s", row->name,
                        name);
        }
    }
    return ONNXSURG_OK;
}

static Status check_rows(const RewriteSet *repairs)
{
    const RequirementTable *table;
    for (size_t t = 0; (table = requirement_table(t)) != NULL; t++) {
        for (const Requirement *row = table->rows; row < table->rows + table->count; row++) {
            if (requirement_find(row->name, NULL) != row) {
                return FAIL(ONNXSURG_ERROR_ARGUMENT, "two rows are named %s", row->name);
            }
            TRY(check_repair_names(repairs, row));
        }
    }
    return ONNXSURG_OK;
}

int main(void)
{
    Context context;
    context_init(&context, NULL);
    RewriteSet repairs;
    rewrite_set_init(&repairs, &context);
    Status status = repairs_add(&repairs);
    if (status == ONNXSURG_OK) {
        status = check_rows(&repairs);
    }

    Text page;
    text_init(&page, &context);
    text_add(&page, INTRODUCTION);
    add_rules(&page);
    text_add(&page, "\n## Repairs\n\n`fix --skip NAME` leaves one out.\n\n");
    add_repairs(&page, &repairs, true);
    text_add(&page, "\n## Opt-in repairs\n\nThese run only with `fix --enable NAME`.\n\n");
    add_repairs(&page, &repairs, false);

    status = context_finish(&context, status);
    if (status == ONNXSURG_OK) {
        fputs(text_string(&page), stdout);
    } else {
        fprintf(stderr, "%s\n", error_message());
    }
    text_free(&page);
    rewrite_set_free(&repairs);
    return status != ONNXSURG_OK;
}
