/*
 * One job of the page: `job ACTION MODEL LOG TARGET SHAPES OUTPUT [NODE=N...]`, with "" for what is
 * not given. It prints its progress to stderr, and one JSON object to stdout.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "neighbours.h"

typedef struct Job {
    const char *action; /* "targets", "check", "fix" or "simplify" */
    const char *model_path;
    const char *log_path;
    const char *target;
    const char *shapes;
    const char *output_path;
    onnxsurg_node_count *counts;
    size_t count_count;

    onnxsurg_model *model;
    onnxsurg_explanation *explanation;
    onnxsurg_report *report;
    size_t nodes_before;
} Job;

static bool print_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user;
    fprintf(stderr, "%" PRIu64 " %" PRIu64 " %s\n", done, total, stage);
    return true;
}

static onnxsurg_status load(Job *job)
{
    onnxsurg_load_options options = {.size = sizeof options, .progress = print_progress};
    onnxsurg_status status = onnxsurg_model_load(job->model_path, &options, &job->model);
    if (status == ONNXSURG_OK && *job->shapes) {
        status = onnxsurg_model_set_input_shapes(job->model, job->shapes);
    }
    job->nodes_before = onnxsurg_model_node_count(job->model);
    return status;
}

static onnxsurg_status explain(Job *job)
{
    onnxsurg_explain_options options = {.size = sizeof options, .target = job->target};
    onnxsurg_status status =
        onnxsurg_explain_file(job->model, job->log_path, &options, &job->explanation);
    if (status == ONNXSURG_OK && !job->target && *job->explanation->target) {
        job->target = job->explanation->target;
    }
    return status;
}

static onnxsurg_status act(Job *job)
{
    if (strcmp(job->action, "check") == 0) {
        return onnxsurg_check(job->model, job->target, NULL, &job->report);
    }
    onnxsurg_fix_options repairs = {
        .size = sizeof repairs, .counts = job->counts, .count_count = job->count_count};
    onnxsurg_simplify_options options = {.size = sizeof options, .target = job->target};
    onnxsurg_status status = strcmp(job->action, "fix") == 0
                                 ? onnxsurg_fix(job->model, job->target, &repairs, &job->report)
                                 : onnxsurg_simplify(job->model, &options, &job->report);
    return status == ONNXSURG_OK ? onnxsurg_model_save(job->model, job->output_path, NULL) : status;
}

static onnxsurg_status run(Job *job)
{
    onnxsurg_status status = *job->model_path ? load(job) : ONNXSURG_OK;
    if (status == ONNXSURG_OK && *job->log_path) {
        status = explain(job);
    }
    return status == ONNXSURG_OK && job->model ? act(job) : status;
}

static void print_findings(Json *json, const char *key, const onnxsurg_report *report,
                           onnxsurg_model *model)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < onnxsurg_report_finding_count(report); i++) {
        const onnxsurg_finding *finding = onnxsurg_report_finding(report, i);
        json_begin_object(json, NULL);
        json_finding(json, finding);
        if (model && finding->node_handle.id != 0) {
            json_neighbours(json, model, finding->node_handle);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void print_explanation(Json *json, const Job *job)
{
    print_findings(json, "log_findings", job->explanation->report, job->model);
    json_string(json, "unknown_error", job->explanation->unknown_error);
    json_begin_array(json, "notes");
    for (size_t i = 0; i < job->explanation->note_count; i++) {
        json_string(json, NULL, job->explanation->notes[i]);
    }
    json_end_array(json);
}

static void print_result(Json *json, const Job *job)
{
    json_string(json, "target", job->target);
    json_count(json, "nodes_before", job->nodes_before);
    json_count(json, "nodes_after", onnxsurg_model_node_count(job->model));
    json_count(json, "changes", onnxsurg_report_change_count(job->report));
    print_findings(json, "findings", job->report, job->model);
    if (job->explanation && !*job->output_path) {
        print_explanation(json, job);
    }
}

static onnxsurg_status print_targets(Json *json)
{
    onnxsurg_targets *targets = NULL;
    onnxsurg_status status = onnxsurg_targets_list(NULL, &targets);
    json_begin_array(json, "targets");
    for (size_t i = 0; i < onnxsurg_targets_count(targets); i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", onnxsurg_targets_at(targets, i)->name);
        json_string(json, "title", onnxsurg_targets_at(targets, i)->title);
        json_end_object(json);
    }
    json_end_array(json);
    onnxsurg_targets_free(targets);
    return status;
}

/* The page has checked their form. A node's name may hold a "=" too. */
static bool read_counts(Job *job, char **words)
{
    for (; *words; words++) {
        char *equals = strrchr(*words, '=');
        if (!equals) {
            return false;
        }
        *equals = '\0';
        job->counts[job->count_count++] =
            (onnxsurg_node_count){*words, strtoll(equals + 1, NULL, 10)};
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 7) {
        return 2;
    }
    Job job = {argv[1], argv[2], argv[3], *argv[4] ? argv[4] : NULL, argv[5], argv[6]};
    job.counts = calloc((size_t)argc, sizeof *job.counts);
    if (!job.counts || !read_counts(&job, argv + 7)) {
        free(job.counts);
        return 2;
    }
    Json json = {0};
    json_begin_object(&json, NULL);
    onnxsurg_status status = strcmp(job.action, "targets") == 0 ? print_targets(&json) : run(&job);
    if (status == ONNXSURG_OK) {
        print_result(&json, &job);
    } else {
        json_string(&json, "error", onnxsurg_last_error());
        json_bool(&json, "out_of_memory", status == ONNXSURG_ERROR_MEMORY);
    }
    json_end_object(&json);

    onnxsurg_report_free(job.report);
    onnxsurg_explanation_free(job.explanation);
    onnxsurg_model_free(job.model);
    free(job.counts);
    return 0;
}
