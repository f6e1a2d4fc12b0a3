#include "verifier.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "feeds.h"
#include "json.h"
#include "models.h"
#include "terminal.h"
#include "verifier_python.h"

enum {
    REASON_BYTES = 2048
};

typedef struct Job {
    const Invocation *call;
    bool is_command; /* `onnxsurg verify`, and not another command's --verify. */
    onnxsurg_model *original;
    onnxsurg_model *changed;
    Comparison comparison;
    char obstacle[REASON_BYTES]; /* What the evaluator lacks. */
} Job;

static void print_shapes(const onnxsurg_arrays *inputs)
{
    print("with %s", onnxsurg_arrays_count(inputs) > 0 ? "" : "no inputs");
    for (size_t i = 0; i < onnxsurg_arrays_count(inputs); i++) {
        const onnxsurg_data *data = onnxsurg_arrays_data(inputs, i);
        print("%s%s[", i > 0 ? ", " : "", onnxsurg_arrays_name(inputs, i));
        for (int axis = 0; axis < onnxsurg_data_rank(data); axis++) {
            print("%s%" PRId64, axis > 0 ? ", " : "", onnxsurg_data_dims(data)[axis]);
        }
        print("]");
    }
    end_line();
}

static void print_output(const onnxsurg_output_error *output)
{
    if (output->problem[0] != '\0') {
        print_line("  %s: %s", output->name, output->problem);
    } else if (output->absolute == 0) {
        print_line("  %s: identical", output->name);
    } else {
        print_line("  %s: off by %.2g at most, %.2g of its scale", output->name, output->absolute,
                   output->relative);
    }
}

static void print_if_any(const char *label, const char *text)
{
    if (text[0] != '\0') {
        print_line("%s%s", label, text);
    }
}

static void print_verification(const onnxsurg_verification *result)
{
    for (size_t i = 0; i < result->run_count; i++) {
        print_shapes(result->runs[i].inputs);
        for (size_t j = 0; j < result->runs[i].output_count; j++) {
            print_output(&result->runs[i].outputs[j]);
        }
    }
    print_if_any("", result->problem);
    print_if_any("the first tensor that differs is ", result->first_difference);
    print_if_any("note: ", result->note);
    print_line("the results %s in the built-in evaluator",
               result->same ? "are the same" : "differ");
}

static void json_run(Json *json, const onnxsurg_verified_run *run)
{
    json_begin_object(json, NULL);
    json_begin_object(json, "shapes");
    for (size_t i = 0; i < onnxsurg_arrays_count(run->inputs); i++) {
        const onnxsurg_data *data = onnxsurg_arrays_data(run->inputs, i);
        json_begin_array(json, onnxsurg_arrays_name(run->inputs, i));
        for (int axis = 0; axis < onnxsurg_data_rank(data); axis++) {
            json_int(json, NULL, onnxsurg_data_dims(data)[axis]);
        }
        json_end_array(json);
    }
    json_end_object(json);
    json_begin_array(json, "outputs");
    for (size_t i = 0; i < run->output_count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", run->outputs[i].name);
        json_real(json, "absolute", run->outputs[i].absolute);
        json_real(json, "relative", run->outputs[i].relative);
        json_string(json, "problem", run->outputs[i].problem);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void json_list_if_any(Json *json, const char *key, const char *text)
{
    json_begin_array(json, key);
    if (text[0] != '\0') {
        json_string(json, NULL, text);
    }
    json_end_array(json);
}

/* With the keys of Python's Verification. */
static void print_verification_as_json(const onnxsurg_verification *result)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_bool(&json, "same", result->same);
    json_begin_array(&json, "runs");
    for (size_t i = 0; i < result->run_count; i++) {
        json_run(&json, &result->runs[i]);
    }
    json_end_array(&json);
    json_list_if_any(&json, "problems", result->problem);
    json_list_if_any(&json, "notes", result->note);
    json_null(&json, "culprit");
    json_string(&json, "engine", "builtin");
    json_string(&json, "first_difference", result->first_difference);
    json_end_object(&json);
}

static ExitStatus tell_result(const Job *job, const onnxsurg_verification *result)
{
    bool wants_json = option_given(job->call, "--json");
    if (wants_json && job->is_command) {
        print_verification_as_json(result);
    } else if (wants_json && !result->same) {
        fail("the results differ; `onnxsurg verify` shows how");
    } else if (!wants_json && !(result->same && option_given(job->call, "--quiet"))) {
        print_verification(result);
    }
    return result->same ? EXIT_CLEAN : EXIT_FINDINGS;
}

/* True when the original breaks the standard, and so has no results, while its repair runs. */
static bool is_working_repair(const Job *job, const onnxsurg_verify_options *options)
{
    onnxsurg_report *report = NULL;
    onnxsurg_verification *alone = NULL;
    bool works = strcmp(job->call->command->name, "fix") == 0 &&
                 onnxsurg_check(job->original, "onnx", NULL, &report) == ONNXSURG_OK &&
                 onnxsurg_report_error_count(report) > 0 &&
                 onnxsurg_verify(job->changed, job->changed, options, &alone) == ONNXSURG_OK;
    onnxsurg_verification_free(alone);
    onnxsurg_report_free(report);
    return works;
}

static ExitStatus compare_on(Job *job, const Feeds *feeds)
{
    const Invocation *call = job->call;
    const char *tolerance =
        option_text(call, job->is_command ? "--tolerance" : "--verify-tolerance", NULL);
    onnxsurg_verify_options options = {
        .size = sizeof options,
        .inputs = (const onnxsurg_arrays *const *)feeds->runs,
        .input_count = feeds->count,
        .seed = (uint64_t)option_number(call, "--seed", 0),
        .tolerance = tolerance ? strtod(tolerance, NULL) : 0,
        .exact = tolerance != NULL,
        .any_interface = !job->is_command || option_given(call, "--any-interface"),
        .dynamic_batch = option_given(call, "--dynamic-batch"),
    };
    onnxsurg_verification *result = NULL;
    onnxsurg_status status = onnxsurg_verify(job->original, job->changed, &options, &result);
    snprintf(job->obstacle, sizeof job->obstacle, "%s", onnxsurg_last_error());
    job->comparison = status == ONNXSURG_ERROR_UNSUPPORTED ? COMPARISON_NOT_TRIED : COMPARISON_MADE;
    if (status == ONNXSURG_ERROR_GRAPH && is_working_repair(job, &options)) {
        job->comparison = COMPARISON_IMPOSSIBLE;
        if (!option_given(call, "--json")) {
            print_line("not verified: the original breaks the standard, so it has no results to "
                       "compare with; the changed model runs in the built-in evaluator");
        }
    }
    if (status != ONNXSURG_OK) {
        return job->comparison == COMPARISON_MADE ? fail("%s", job->obstacle) : EXIT_CLEAN;
    }
    ExitStatus verdict = tell_result(job, result);
    onnxsurg_verification_free(result);
    return verdict;
}

static ExitStatus compare_natively(Job *job)
{
    Feeds feeds;
    Strings sources = option_values(job->call, job->is_command ? "--inputs" : "--verify-inputs");
    ExitStatus status = read_feeds(sources, job->original, &feeds);
    status = status == EXIT_CLEAN ? compare_on(job, &feeds) : status;
    free_feeds(&feeds);
    return status;
}

static ExitStatus compare_in_python(Job *job)
{
    return job->is_command ? python_verify_files(job->call, &job->comparison)
                           : python_verify_result(job->call, job->changed, &job->comparison);
}

static bool has_half(onnxsurg_model *model)
{
    onnxsurg_dtype dtype = ONNXSURG_UNDEFINED;
    return onnxsurg_model_half_type(model, &dtype) == ONNXSURG_OK && dtype != ONNXSURG_UNDEFINED;
}

/* onnxruntime is the independent judge, but on a CPU it hides what half precision does. */
static ExitStatus compare(Job *job)
{
    const char *engine = option_text(job->call, "--engine", "auto");
    bool may_use_builtin = strcmp(engine, "onnxruntime") != 0;
    bool may_use_python = strcmp(engine, "builtin") != 0;
    if (may_use_builtin && may_use_python && strcmp(engine, "auto") != 0) {
        return fail("--engine is auto, builtin or onnxruntime, not %s", engine);
    }
    bool builtin_first = may_use_builtin && (option_given(job->call, "--dynamic-batch") ||
                                             has_half(job->original) || has_half(job->changed));
    job->comparison = COMPARISON_NOT_TRIED;
    ExitStatus status = builtin_first ? compare_natively(job) : EXIT_CLEAN;
    if (status == EXIT_CLEAN && job->comparison == COMPARISON_NOT_TRIED && may_use_python) {
        status = compare_in_python(job);
    }
    if (status == EXIT_CLEAN && job->comparison == COMPARISON_NOT_TRIED && may_use_builtin &&
        !builtin_first) {
        status = compare_natively(job);
    }
    if (status != EXIT_CLEAN || job->comparison != COMPARISON_NOT_TRIED) {
        return status;
    }
    if (!may_use_python) {
        return fail("%s", job->obstacle);
    }
    return fail("%s%sonnxruntime is used through the Python package: run `pip install '.[verify]'` "
                "in onnxsurg's source folder, and try again",
                job->obstacle, may_use_builtin ? "; " : "");
}

static ExitStatus compare_files(const Invocation *call, onnxsurg_model *original,
                                onnxsurg_model *changed)
{
    return compare(&(Job){call, .is_command = true, .original = original, .changed = changed});
}

ExitStatus verify_files(const Invocation *call)
{
    return run_on_two(call, false, compare_files);
}

ExitStatus verify_result(const Invocation *call, onnxsurg_model *model, bool *compared)
{
    Job job = {call, .changed = model};
    ExitStatus status = load_model(call, call->operands[0], &job.original);
    status = status == EXIT_CLEAN ? compare(&job) : status;
    *compared = job.comparison == COMPARISON_MADE;
    onnxsurg_model_free(job.original);
    return status;
}
