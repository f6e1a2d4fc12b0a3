#include "models.h"

#include <string.h>

#include "input_shapes.h"
#include "numbers.h"
#include "os.h"
#include "progress.h"
#include "report.h"
#include "terminal.h"
#include "verifier.h"

enum {
    LISTED_DATA_FILES = 4
};

static ExitStatus read_assumptions(const Invocation *call, onnxsurg_assumptions *assumptions)
{
    Strings facts = option_values(call, "--assume");
    for (size_t i = 0; i < facts.count; i++) {
        if (strcmp(facts.items[i], "nonempty") == 0) {
            assumptions->granted |= ONNXSURG_ASSUME_NONEMPTY;
        } else if (strcmp(facts.items[i], "equal-names") == 0) {
            assumptions->granted |= ONNXSURG_ASSUME_EQUAL_NAMES;
        } else if (strcmp(facts.items[i], "declared-types") == 0) {
            assumptions->granted |= ONNXSURG_ASSUME_DECLARED_TYPES;
        } else {
            return fail("--assume takes nonempty, equal-names or declared-types, not '%s'",
                        facts.items[i]);
        }
    }
    assumptions->distinct_dim_names = option_given(call, "--distinct-dim-names");
    return EXIT_CLEAN;
}

static onnxsurg_status describe_inputs(const Invocation *call,
                                       const onnxsurg_assumptions *assumptions,
                                       onnxsurg_model *model)
{
    onnxsurg_status status = onnxsurg_model_set_assumptions(model, assumptions);
    status = status == ONNXSURG_OK ? apply_input_shapes(call, model) : status;
    Strings names = option_values(call, "--may-be-empty");
    for (size_t i = 0; i < names.count && status == ONNXSURG_OK; i++) {
        status = onnxsurg_model_mark_may_be_empty(model, names.items[i]);
    }
    return status;
}

static ExitStatus set_dims(const Invocation *call, onnxsurg_model *model)
{
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; i < call->setting_count && status == EXIT_CLEAN; i++) {
        const Setting *setting = &call->settings[i];
        int64_t size = 0;
        if (strcmp(setting->option->name, "--dim") != 0) {
            continue;
        }
        status = setting->key && parse_count(setting->value, &size)
                     ? outcome(onnxsurg_model_set_dim(model, setting->key, size))
                     : fail("--dim takes a name and a whole number, as in batch=1");
    }
    return status;
}

ExitStatus load_model_as_is(const Invocation *call, const char *path, onnxsurg_model **model)
{
    onnxsurg_load_options options = {
        .size = sizeof options,
        .external_data_dir = option_text(call, "--external-data-dir", NULL),
    };
    return outcome(
        onnxsurg_model_load(strcmp(path, "-") == 0 ? "/dev/stdin" : path, &options, model));
}

ExitStatus load_model(const Invocation *call, const char *path, onnxsurg_model **model)
{
    onnxsurg_assumptions assumptions = {.size = sizeof assumptions};
    ExitStatus status = read_assumptions(call, &assumptions);
    if (status == EXIT_CLEAN) {
        status = load_model_as_is(call, path, model);
    }
    if (status == EXIT_CLEAN) {
        status = outcome(describe_inputs(call, &assumptions, *model));
        status = status == EXIT_CLEAN ? set_dims(call, *model) : status;
        if (status != EXIT_CLEAN) {
            onnxsurg_model_free(*model);
            *model = NULL;
        }
    }
    return status;
}

bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0;
}

ExitStatus prepare_output(const Invocation *call)
{
    if (!call->output || !is_standard_output(call->output)) {
        return EXIT_CLEAN;
    }
    if (os_is_terminal(stdout)) {
        return fail(
            "a binary model cannot be shown on a terminal; redirect it, or use `onnxsurg print`");
    }
    print_to_stderr();
    return EXIT_CLEAN;
}

onnxsurg_status save_unwatched(const Invocation *call, onnxsurg_model *model, const char *path)
{
    onnxsurg_save_options options = {.size = sizeof options};
    if (option_given(call, "--external-data")) {
        options.layout = ONNXSURG_LAYOUT_EXTERNAL;
    } else if (option_given(call, "--single-file")) {
        options.layout = ONNXSURG_LAYOUT_SINGLE_FILE;
    }
    return onnxsurg_model_save(model, is_standard_output(path) ? "/dev/stdout" : path, &options);
}

ExitStatus save_model(const Invocation *call, onnxsurg_model *model, const char *path)
{
    if (refuse_baked_sizes(call, model) != EXIT_CLEAN) {
        return EXIT_TROUBLE;
    }
    Progress progress;
    progress_begin(&progress, model, !option_given(call, "--quiet"));
    onnxsurg_status status = save_unwatched(call, model, path);
    progress_end(&progress, model);
    return outcome(status);
}

static bool wants_verifying(const Invocation *call)
{
    return option_given(call, "--verify") || option_given(call, "--verify-inputs") ||
           option_given(call, "--verify-tolerance");
}

static void json_data_files(Json *json, const char *key, const onnxsurg_model *model, bool wanted)
{
    json_begin_array(json, key);
    const char *path = NULL;
    bool used = false;
    for (size_t i = 0; onnxsurg_model_saved_file(model, i, &path, &used) == ONNXSURG_OK; i++) {
        if (used == wanted) {
            json_string(json, NULL, path);
        }
    }
    json_end_array(json);
}

void json_saved_files(Json *json, const onnxsurg_model *model)
{
    json_data_files(json, "data_files", model, true);
    json_data_files(json, "unused_data_files", model, false);
}

void print_saved_files(const onnxsurg_model *model)
{
    size_t count = onnxsurg_model_saved_file_count(model);
    size_t counts[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const char *path = NULL;
        bool used = false;
        (void)onnxsurg_model_saved_file(model, i, &path, &used);
        if (++counts[used] <= LISTED_DATA_FILES) {
            print_line(used ? "  with weights in %s"
                            : "  %s is no longer used: delete it unless another model needs it",
                       path);
        }
    }
    for (int used = 1; used >= 0; used--) {
        if (counts[used] > LISTED_DATA_FILES) {
            print_line("  and %zu more data files %s; --json lists them",
                       counts[used] - LISTED_DATA_FILES, used ? "in use" : "no longer in use");
        }
    }
}

static void print_json_result(const Invocation *call, const onnxsurg_model *saved, bool compared,
                              size_t nodes_before, size_t nodes_after,
                              const onnxsurg_report *report)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_string(&json, "output", saved ? call->output : NULL);
    json_saved_files(&json, saved);
    if (compared) {
        json_bool(&json, "verified", saved != NULL);
    } else if (wants_verifying(call)) {
        json_null(&json, "verified");
    }
    json_count(&json, "nodes_before", nodes_before);
    json_count(&json, "nodes_after", nodes_after);
    json_changes(&json, report);
    json_findings(&json, report);
    if (onnxsurg_report_hint(report)[0]) {
        json_string(&json, "hint", onnxsurg_report_hint(report));
    }
    json_end_object(&json);
}

static void print_result(const Invocation *call, size_t nodes_before, size_t nodes_after,
                         const onnxsurg_report *report)
{
    bool has_findings = onnxsurg_report_finding_count(report) > 0;

    print_changes(call, report);
    if (has_findings && onnxsurg_report_change_count(report) > 0) {
        end_line();
    }
    print_findings(call, report, NULL);
    for (const char *hint = onnxsurg_report_hint(report); *hint;) {
        size_t size = strcspn(hint, "\n");
        print_line("note: %.*s", (int)size, hint);
        hint += size + (hint[size] != '\0');
    }

    print("wrote ");
    print_styled(STYLE_BOLD, "%s", call->output);
    print(": %s node%s", format_count(nodes_after).text, plural(nodes_after));
    if (nodes_before != nodes_after) {
        print(" (from %s)", format_count(nodes_before).text);
    }
    if (has_findings) {
        print(", ");
        print_finding_counts(report);
    }
    end_line();
}

ExitStatus save_and_report(const Invocation *call, onnxsurg_model *model, size_t nodes_before,
                           const onnxsurg_report *report)
{
    bool compared = false;
    ExitStatus status = wants_verifying(call) ? verify_result(call, model, &compared) : EXIT_CLEAN;
    if (status == EXIT_FINDINGS && option_given(call, "--json")) {
        print_json_result(call, NULL, compared, nodes_before, onnxsurg_model_node_count(model),
                          report);
    } else if (status == EXIT_FINDINGS) {
        print_line("%s was not written", call->output);
    } else if (status == EXIT_CLEAN) {
        status = save_model(call, model, call->output);
    }
    if (status != EXIT_CLEAN) {
        return status;
    }

    if (option_given(call, "--json")) {
        print_json_result(call, model, compared, nodes_before, onnxsurg_model_node_count(model),
                          report);
    } else if (option_given(call, "--quiet")) {
        print_findings(call, report, NULL);
    } else {
        print_result(call, nodes_before, onnxsurg_model_node_count(model), report);
        print_saved_files(model);
    }
    return report_exit_status(call, report);
}

ExitStatus run_on_two(const Invocation *call, bool shapes_both,
                      ExitStatus (*use)(const Invocation *call, onnxsurg_model *first,
                                        onnxsurg_model *second))
{
    onnxsurg_model *first = NULL;
    onnxsurg_model *second = NULL;
    ExitStatus status = load_model(call, call->operands[0], &first);
    if (status == EXIT_CLEAN) {
        status = (shapes_both ? load_model : load_model_as_is)(call, call->operands[1], &second);
    }
    if (status == EXIT_CLEAN) {
        status = use(call, first, second);
    }
    onnxsurg_model_free(first);
    onnxsurg_model_free(second);
    return status;
}

ExitStatus run_transform(const Invocation *call, Transform transform)
{
    onnxsurg_model *model = NULL;
    onnxsurg_report *report = NULL;

    ExitStatus status = load_model(call, call->operands[0], &model);
    size_t nodes_before = onnxsurg_model_node_count(model);
    if (status == EXIT_CLEAN) {
        status = transform(call, model, &report);
    }
    if (status == EXIT_CLEAN) {
        status = save_and_report(call, model, nodes_before, report);
    }
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
    return status;
}
