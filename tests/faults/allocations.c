/*
 * Fails each allocation of each job in turn, once or from there on. Every run gives the right
 * result or ONNXSURG_ERROR_MEMORY, leaks nothing, and leaves a graph that can be worked on.
 */
#include <onnxsurg/onnxsurg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/map.h"
#include "ir/invariants.h"
#include "support/forking_allocator.h"
#include "support/samples.h"
#include "support/suite.h"
#include "support/tools.h"

static Status load(Bytes bytes, Model **model)
{
    onnxsurg_load_options options = {.size = sizeof options, .allocator = &FORKING_ALLOCATOR};
    return onnxsurg_model_load_memory(bytes.data, bytes.size, &options, model);
}

static Status save_and_load(Model *model, onnxsurg_format format)
{
    onnxsurg_save_options options = {.size = sizeof options, .format = format};
    onnxsurg_buffer *saved = NULL;
    Model *again = NULL;
    TRY(onnxsurg_model_save_memory(model, &options, &saved));
    Status status = load((Bytes){onnxsurg_buffer_data(saved), onnxsurg_buffer_size(saved)}, &again);
    onnxsurg_buffer_free(saved);
    onnxsurg_model_free(again);
    return status;
}

static Status clone(Model *model)
{
    Model *copy = NULL;
    Status status = onnxsurg_model_clone(model, &copy);
    onnxsurg_model_free(copy);
    return status;
}

static Status fails_with_two_nodes(void *user, Model *candidate, const onnxsurg_arrays *inputs,
                                   onnxsurg_outcome *outcome)
{
    (void)user;
    (void)inputs;
    bool fails = onnxsurg_model_node_count(candidate) >= 2;
    *outcome = fails ? ONNXSURG_OUTCOME_FAILS : ONNXSURG_OUTCOME_PASSES;
    return ONNXSURG_OK;
}

static Status reduce(Model *model)
{
    onnxsurg_reduce_options options = {.size = sizeof options, .skips_cure = true};
    onnxsurg_reduction result = {.size = sizeof result};
    Status status = onnxsurg_reduce(model, fails_with_two_nodes, NULL, &options, &result);
    onnxsurg_model_free(result.model);
    onnxsurg_arrays_free(result.inputs);
    return status;
}

static Status verify(const Model *model)
{
    onnxsurg_verify_options options = {.size = sizeof options, .dynamic_batch = true};
    onnxsurg_verification *verification = NULL;
    Status status = onnxsurg_verify(model, model, &options, &verification);
    onnxsurg_verification_free(verification);
    return status;
}

typedef enum Job {
    JOB_BINARY,
    JOB_TEXT,
    JOB_CLONE,
    JOB_EDIT,
    JOB_INFER,
    JOB_FOLD,
    JOB_SIMPLIFY,
    JOB_CHECK,
    JOB_FIX_TENSORRT,
    JOB_FIX_ORT,
    JOB_CONVERT,
    JOB_FLOAT16,
    JOB_DIAGNOSE,
    JOB_VERIFY,
    JOB_INSPECT,
    JOB_PARTS,
    JOB_REDUCE,
    JOB_BATCH,
    JOB_COUNT
} Job;

static Status do_job(Model *model, Job job, onnxsurg_report **report)
{
    onnxsurg_convert_options older = {.size = sizeof older, .opset = 12};
    switch (job) {
    case JOB_BINARY:
        return save_and_load(model, ONNXSURG_FORMAT_BINARY);
    case JOB_TEXT:
        return save_and_load(model, ONNXSURG_FORMAT_TEXT);
    case JOB_CLONE:
        return clone(model);
    case JOB_EDIT:
        return build_and_fuse(model);
    case JOB_INSPECT:
        return inspect_model(model);
    case JOB_PARTS:
        return cut_and_join(model);
    case JOB_REDUCE:
        return reduce(model);
    case JOB_INFER:
        return onnxsurg_infer(model, NULL, report);
    case JOB_FOLD:
        return onnxsurg_fold(model, NULL, report);
    case JOB_SIMPLIFY:
        return onnxsurg_simplify(model, NULL, report);
    case JOB_CHECK:
        return onnxsurg_check(model, "trt8.4", NULL, report);
    case JOB_FIX_TENSORRT:
        return onnxsurg_fix(model, "trt8.2", NULL, report);
    case JOB_FIX_ORT:
        return onnxsurg_fix(model, "ort", NULL, report);
    case JOB_CONVERT:
        return onnxsurg_convert(model, &older, report);
    case JOB_FLOAT16:
        return onnxsurg_convert_precision(model, ONNXSURG_FLOAT16, NULL, report);
    case JOB_DIAGNOSE:
        return onnxsurg_diagnose(model, ONNXSURG_FLOAT16, NULL, report);
    case JOB_VERIFY:
        return verify(model);
    default:
        return onnxsurg_dynamic_batch(model, NULL, report);
    }
}

typedef struct Result {
    Status status;
    size_t findings;
    uint64_t hash; /* Of the saved model. */
    bool is_valid;
    const char *complaint;
} Result;

static bool is_valid(Model *model)
{
    if (onnxsurg_model_validate(model) != ONNXSURG_OK) {
        return false;
    }
    onnxsurg_report *report = NULL;
    bool is_clean = onnxsurg_check(model, "onnx", NULL, &report) == ONNXSURG_OK &&
                    onnxsurg_report_error_count(report) == 0;
    onnxsurg_report_free(report);
    return is_clean;
}

/* Of the saved model; 0 when it cannot be saved. */
static uint64_t hash_of(Model *model)
{
    onnxsurg_buffer *saved = NULL;
    if (onnxsurg_model_save_memory(model, NULL, &saved) != ONNXSURG_OK) {
        return 0;
    }
    uint64_t hash = hash_bytes(onnxsurg_buffer_data(saved), onnxsurg_buffer_size(saved), 0);
    onnxsurg_buffer_free(saved);
    return hash;
}

static const char *examine(Model *model, Job job, uint64_t hash_before, Result *result)
{
    if (model_check_invariants(model) != ONNXSURG_OK) {
        return "an invariant is broken";
    }
    result->hash = hash_of(model);
    if (result->hash == 0) {
        return "the model cannot be saved";
    }
    bool is_atomic = job == JOB_CONVERT || job == JOB_FLOAT16;
    if (is_atomic && result->status != ONNXSURG_OK && result->hash != hash_before) {
        return "a conversion that failed has changed the model";
    }
    result->is_valid = is_valid(model);
    return onnxsurg_infer(model, NULL, NULL) == ONNXSURG_OK ? NULL : "inference fails";
}

static const char *compare(const Result *got, const Result *right)
{
    bool is_right = got->status == right->status && got->hash == right->hash &&
                    got->findings == right->findings;
    if (got->complaint) {
        return got->complaint;
    }
    if (got->status != ONNXSURG_ERROR_MEMORY && !is_right) {
        return "the result is another, and no lack of memory is reported";
    }
    return right->is_valid && !got->is_valid ? "the model is no longer valid" : NULL;
}

/* With the right result to compare with, allocations fail. */
static Result run(const char *name, Bytes sample, Job job, const Result *right)
{
    Model *model = NULL;
    onnxsurg_report *report = NULL;
    ASSERT_OK(load(sample, &model));

    uint64_t hash_before = hash_of(model);
    forks_start(right ? name : NULL);
    Result result = {.status = do_job(model, job, &report)};
    bool is_copy = forks_stop();

    result.findings = onnxsurg_report_finding_count(report);
    result.complaint = examine(model, job, hash_before, &result);
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
    if (forks_live_blocks() > 0) {
        result.complaint = "a block has leaked";
    }
    if (is_copy && right) {
        forks_end_copy(compare(&result, right));
    }
    ck_assert_msg(!result.complaint, "%s: %s", name, result.complaint);
    return result;
}

static void sweep(const char *name, Bytes sample, int job)
{
    Result right = run(name, sample, (Job)job, NULL);
    right.is_valid = right.is_valid && run(name, sample, JOB_CLONE, NULL).is_valid;
    run(name, sample, (Job)job, &right);
}

START_TEST(any_allocation_may_fail)
{
    const char *samples = getenv("SAMPLES");
    for_each_sample(samples ? samples : "fuzz/inputs/model/*.onnxtxt", sweep, _i);
    fprintf(stderr, "job %d: %zu allocations were made to fail\n", _i, forks_tally().tried);
    ck_assert_uint_gt(forks_tally().tried, 0);
    ck_assert_uint_eq(forks_tally().failed, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, JOB_COUNT);
}
