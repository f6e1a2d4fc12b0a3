#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "models.h"
#include "numbers.h"
#include "terminal.h"

enum {
    SHOWN_PER_KIND = 20
};

static const struct {
    const char *key;
    const char *title;
} KINDS[] = {
    [ONNXSURG_DIFFERENCE_MODEL] = {"model", "model"},
    [ONNXSURG_DIFFERENCE_INPUT] = {"input", "inputs"},
    [ONNXSURG_DIFFERENCE_OUTPUT] = {"output", "outputs"},
    [ONNXSURG_DIFFERENCE_OP_COUNT] = {"op_count", "op counts"},
    [ONNXSURG_DIFFERENCE_NODE] = {"node", "nodes"},
    [ONNXSURG_DIFFERENCE_WEIGHT] = {"weight", "weights"},
};

static void print_json(const onnxsurg_differences *differences)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_bool(&json, "same", onnxsurg_differences_count(differences) == 0);
    json_begin_array(&json, "differences");
    for (size_t i = 0; i < onnxsurg_differences_count(differences); i++) {
        const onnxsurg_difference *difference = onnxsurg_differences_at(differences, i);
        json_begin_object(&json, NULL);
        json_string(&json, "kind", KINDS[difference->kind].key);
        json_string(&json, "name", difference->name);
        json_string(&json, "before", difference->before);
        json_string(&json, "after", difference->after);
        json_string(&json, "detail", difference->detail);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void print_lone(const onnxsurg_difference *difference)
{
    bool added = difference->after != NULL;
    print_styled(added ? STYLE_GREEN : STYLE_RED, added ? "  + " : "  - ");
    if (difference->kind != ONNXSURG_DIFFERENCE_NODE) {
        print("%s: ", difference->name);
    }
    print_line("%s", added ? difference->after : difference->before);
}

static void print_changed(const onnxsurg_difference *difference)
{
    print_styled(STYLE_YELLOW, "  ~ ");
    if (difference->kind == ONNXSURG_DIFFERENCE_NODE) {
        print_line("%s: %s", difference->name, difference->detail);
        print_line("      was %s", difference->before);
        print_line("      now %s", difference->after);
        return;
    }
    print("%s: %s", difference->name, difference->before);
    if (strcmp(difference->before, difference->after) != 0) {
        print(" -> %s", difference->after);
    }
    if (difference->detail[0]) {
        print(" (%s)", difference->detail);
    }
    end_line();
}

/* Prints the differences from `start` on that are of one kind, and returns where they end. */
static size_t print_kind(const onnxsurg_differences *differences, size_t start, size_t most)
{
    const onnxsurg_difference *difference = onnxsurg_differences_at(differences, start);
    onnxsurg_difference_kind kind = difference->kind;
    print_styled(STYLE_BOLD, "%s", KINDS[kind].title);
    end_line();
    size_t count = 0;
    for (; difference && difference->kind == kind;
         difference = onnxsurg_differences_at(differences, start + ++count)) {
        if (count < most && difference->before && difference->after) {
            print_changed(difference);
        } else if (count < most) {
            print_lone(difference);
        }
    }
    if (count > most) {
        print_line("  and %s more; --verbose lists all", format_count(count - most).text);
    }
    return start + count;
}

static void print_text(const Invocation *call, const onnxsurg_differences *differences)
{
    size_t count = onnxsurg_differences_count(differences);
    for (size_t next = 0; next < count;) {
        next =
            print_kind(differences, next, option_given(call, "--verbose") ? count : SHOWN_PER_KIND);
    }
    print_line("%s difference%s", count ? format_count(count).text : "no", plural(count));
}

static ExitStatus compare(const Invocation *call, onnxsurg_model *first, onnxsurg_model *second)
{
    onnxsurg_diff_options options = {
        .size = sizeof options, .tolerance = strtod(option_text(call, "--tolerance", "0"), NULL)};
    onnxsurg_differences *differences = NULL;
    ExitStatus status = outcome(onnxsurg_diff(first, second, &options, &differences));
    if (status != EXIT_CLEAN) {
        return status;
    }
    if (option_given(call, "--json")) {
        print_json(differences);
    } else {
        print_text(call, differences);
    }
    status = onnxsurg_differences_count(differences) > 0 ? EXIT_FINDINGS : EXIT_CLEAN;
    onnxsurg_differences_free(differences);
    return status;
}

static ExitStatus run(const Invocation *call)
{
    return run_on_two(call, true, compare);
}

static const Option options[] = {
    {"--tolerance", OPTION_REAL, "X", "ignore differences of up to X in float weights", "--atol"},
    {"--verbose", OPTION_FLAG, NULL, "list every difference", "-v"},
    {0},
};

const Command diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = "say what changed between two models",
    .description = "Compares versions, inputs, outputs, op counts, nodes and weights. The order of "
                   "the nodes, inner names and where the weights are stored do not count. It "
                   "exits with 1 when the models differ, and runs neither of them.",
    .examples = "onnxsurg diff model.onnx fixed.onnx\n"
                "onnxsurg diff old.onnx new.onnx --tolerance 1e-6 --json\n",
    .options = options,
    .traits = READS_MODEL | PRINTS_JSON,
    .run = run,
};
