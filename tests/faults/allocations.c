/*
 * Fails each allocation of each job in turn, once or from there on. Every run gives the right
 * result or ONNXSURG_ERROR_MEMORY, leaks nothing, and leaves a graph that can be worked on.
 *
 * A job with more allocations than FAULT_POINTS (from the environment) fails an even spread of
 * them.
 */
#include <onnxsurg/onnxsurg.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "ir/invariants.h"
#include "support/failing_allocator.h"
#include "support/samples.h"
#include "support/suite.h"
#include "support/tools.h"

enum {
    DEFAULT_POINTS = 24
};

static Faults faults;

static const onnxsurg_allocator ALLOCATOR = {failing_reallocate, failing_release, &faults};

static Status load(Bytes bytes, Model **model)
{
    onnxsurg_load_options options = {.size = sizeof options, .allocator = &ALLOCATOR};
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

typedef enum Job {
    JOB_BINARY,
    JOB_TEXT,
    JOB_CLONE,
    JOB_INFER,
    JOB_FOLD,
    JOB_SIMPLIFY,
    JOB_CHECK,
    JOB_FIX_TENSORRT,
    JOB_FIX_ORT,
    JOB_CONVERT,
    JOB_FLOAT16,
    JOB_INSPECT,
    JOB_PARTS,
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
    case JOB_INSPECT:
        return inspect_model(model);
    case JOB_PARTS:
        return cut_and_join(model);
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
    default:
        return onnxsurg_dynamic_batch(model, NULL, report);
    }
}

typedef struct Result {
    Status status;
    size_t allocations;
    size_t findings;
    uint64_t hash; /* Of the saved model. */
    bool is_valid;
} Result;

static Result run(const char *name, Bytes sample, Job job, size_t fail_at, bool lasting)
{
    Model *model = NULL;
    onnxsurg_report *report = NULL;
    onnxsurg_buffer *saved = NULL;
    faults = (Faults){0};
    ASSERT_OK(load(sample, &model));

    faults = (Faults){0, fail_at, lasting, faults.live_blocks};
    Result result = {.status = do_job(model, job, &report)};
    result.allocations = faults.calls;
    result.findings = onnxsurg_report_finding_count(report);
    faults.fail_at = 0;

    ck_assert_msg(model_check_invariants(model) == ONNXSURG_OK, "%s, job %d, allocation %zu: %s",
                  name, job, fail_at, error_message());
    result.is_valid = onnxsurg_model_validate(model) == ONNXSURG_OK;
    ASSERT_OK(onnxsurg_model_save_memory(model, NULL, &saved));
    result.hash = hash_bytes(onnxsurg_buffer_data(saved), onnxsurg_buffer_size(saved), 0);
    ASSERT_OK(onnxsurg_infer(model, NULL, NULL));

    onnxsurg_buffer_free(saved);
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
    ck_assert_msg(faults.live_blocks == 0, "%s, job %d, allocation %zu: a leak", name, job,
                  fail_at);
    return result;
}

static void sweep(const char *name, Bytes sample, int job)
{
    const char *asked = getenv("FAULT_POINTS");
    size_t points = asked ? strtoul(asked, NULL, 10) : DEFAULT_POINTS;
    Result right = run(name, sample, (Job)job, 0, false);
    size_t stride = right.allocations / (points ? points : 1) + 1;
    for (size_t at = 1; at <= right.allocations; at += stride) {
        for (int lasting = 0; lasting <= 1; lasting++) {
            Result got = run(name, sample, (Job)job, at, lasting);
            bool is_right = got.status == right.status && got.hash == right.hash &&
                            got.findings == right.findings;
            ck_assert_msg(got.status == ONNXSURG_ERROR_MEMORY || is_right,
                          "%s, job %d, allocation %zu: status %d, and another result", name, job,
                          at, got.status);
            ck_assert_msg(got.is_valid || !right.is_valid, "%s, job %d, allocation %zu: %s", name,
                          job, at, error_message());
        }
    }
}

START_TEST(any_allocation_may_fail)
{
    for_each_sample("model", ".onnxtxt", sweep, _i);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, JOB_COUNT);
}
