#include <onnxsurg/onnxsurg.h>
#include <stdlib.h>
#include <string.h>

#include "support/failing_allocator.h"
#include "support/suite.h"

static const char MODEL[] =
    "<ir_version: 8, opset_import: [\"\": 13]>\n"
    "g (float[1,1,2,2] x) => (float[1,1,2,2] y) <float[1,1,1,1] w = {2}, float[1] b = {1}> {\n"
    "    c = Identity (b)\n"
    "    [conv] y = Conv (x, w, c)\n"
    "}";

static const char LOG[] = "[W] [TRT] Your ONNX model has been generated with INT64 weights\n"
                          "[E] [TRT] While parsing node number 1 [Conv -> \"y\"]:\n"
                          "[6] Invalid Node - conv\n"
                          "The bias tensor is required to be an initializer for the Conv operator.";

static void assert_understood(const onnxsurg_explanation *explanation)
{
    ck_assert_str_eq(explanation->target, "trt8.4");
    ck_assert_uint_eq(explanation->note_count, 2);
    ck_assert_ptr_nonnull(strstr(explanation->notes[1], "harmless"));
    ck_assert_uint_eq(onnxsurg_report_finding_count(explanation->report), 1);
    const onnxsurg_finding *finding = onnxsurg_report_finding(explanation->report, 0);
    ck_assert_str_eq(finding->rule, "conv-bias-not-constant");
    ck_assert_str_eq(finding->node, "conv");
    ck_assert(finding->fixable);
}

/* The loop's index says whether there is a model. The explanation is read after it is freed. */
START_TEST(any_allocation_may_fail)
{
    Faults faults = {0};
    onnxsurg_allocator allocator = {failing_reallocate, failing_release, &faults};
    onnxsurg_load_options loading = {.size = sizeof loading, .allocator = &allocator};
    onnxsurg_explain_options options = {.size = sizeof options, .allocator = &allocator};
    bool met_fault = true;
    /* Each call reads every target file, so the whole sweep takes minutes. */
    size_t stride = getenv("EVERY_ALLOCATION") ? 1 : 29 * allocation_stride();
    for (size_t at = 1; met_fault; at += stride) {
        onnxsurg_model *model = NULL;
        onnxsurg_explanation *explanation = NULL;
        faults = (Faults){0};
        if (_i) {
            ASSERT_OK(onnxsurg_model_load_memory(MODEL, strlen(MODEL), &loading, &model));
        }
        faults.fail_at = faults.calls + at;
        Status status = onnxsurg_explain(model, LOG, strlen(LOG), &options, &explanation);
        met_fault = faults.calls >= faults.fail_at;
        onnxsurg_model_free(model);

        if (status == ONNXSURG_OK) {
            assert_understood(explanation);
        } else {
            ck_assert(met_fault && status == ONNXSURG_ERROR_MEMORY && !explanation);
        }
        onnxsurg_explanation_free(explanation);
        ck_assert_uint_eq(faults.live_blocks, 0);
    }
}
END_TEST

START_TEST(a_log_may_end_anywhere)
{
    for (size_t size = 0; size < strlen(LOG); size += 3) {
        onnxsurg_explanation *explanation = NULL;
        ASSERT_OK(onnxsurg_explain(NULL, size > 0 ? LOG : NULL, size, NULL, &explanation));
        ck_assert_uint_le(onnxsurg_report_finding_count(explanation->report), 1);
        onnxsurg_explanation_free(explanation);
    }
}
END_TEST

START_TEST(wrong_calls_are_refused)
{
    onnxsurg_explanation *explanation = NULL;
    onnxsurg_explain_options options;
    onnxsurg_explain_options_init(&options, sizeof options);
    options.target = "no-such-runtime";
    ck_assert_int_eq(onnxsurg_explain(NULL, "", 0, &options, &explanation),
                     ONNXSURG_ERROR_NOT_FOUND);
    ck_assert_int_eq(onnxsurg_explain(NULL, NULL, 1, NULL, &explanation), ONNXSURG_ERROR_ARGUMENT);
    ck_assert_int_eq(onnxsurg_explain(NULL, "", 0, NULL, NULL), ONNXSURG_ERROR_ARGUMENT);
    ck_assert_int_eq(onnxsurg_explain_file(NULL, "no.log", NULL, &explanation), ONNXSURG_ERROR_IO);
    ck_assert_ptr_null(explanation);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
    tcase_add_test(tests, a_log_may_end_anywhere);
    tcase_add_test(tests, wrong_calls_are_refused);
}
