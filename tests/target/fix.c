/* check and fix through the public API. tests/python/targets covers each rule. */
#include <onnxsurg/onnxsurg.h>

#include "support/suite.h"
#include "support/text_model.h"

static const char COUNTS_BOOLS[] =
    "g (bool[4] x) => (int64[4] y) <int64 axis = {0}> { [count] y = CumSum (x, axis) }";

START_TEST(check_leaves_the_model_and_points_at_the_node)
{
    Model *model = text_model(COUNTS_BOOLS);
    onnxsurg_report *report = NULL;
    ASSERT_OK(onnxsurg_check(model, "ort", NULL, &report));
    ck_assert_str_eq(model_ops(model), "CumSum");

    const onnxsurg_finding *finding = onnxsurg_report_finding(report, 0);
    ck_assert_str_eq(finding->rule, "type-not-allowed");
    ck_assert(finding->fixable);
    ck_assert_uint_eq((uint32_t)finding->node_handle.id, producer_of(model, "y")->object.id);

    onnxsurg_model_free(model);
    ck_assert_str_eq(finding->node, "count");
    onnxsurg_report_free(report);
}

START_TEST(fix_needs_no_report)
{
    Model *model = text_model(COUNTS_BOOLS);
    ASSERT_OK(onnxsurg_fix(model, NULL, NULL, NULL));
    ck_assert_str_eq(model_ops(model), "Cast CumSum");
    onnxsurg_model_free(model);
}

START_TEST(a_skipped_repair_leaves_its_finding)
{
    Model *model = text_model(COUNTS_BOOLS);
    const char *skip = "count_bools";
    onnxsurg_fix_options options = {sizeof options, .skip = &skip, .skip_count = 1};
    onnxsurg_report *report = NULL;
    ASSERT_OK(onnxsurg_fix(model, "ort", &options, &report));
    ck_assert_uint_eq(onnxsurg_report_error_count(report), 1);
    ck_assert_str_eq(model_ops(model), "CumSum");
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
}

START_TEST(wrong_options_change_nothing)
{
    Model *model = text_model(COUNTS_BOOLS);
    const char *unknown = "magic";
    onnxsurg_fix_options options = {sizeof options, .enable = &unknown, .enable_count = 1};
    ck_assert_int_eq(onnxsurg_fix(model, "ort", &options, NULL), ONNXSURG_ERROR_NOT_FOUND);
    options = (onnxsurg_fix_options){sizeof options, .plugin_count = 1};
    ck_assert_int_eq(onnxsurg_fix(model, "ort", &options, NULL), ONNXSURG_ERROR_ARGUMENT);
    ck_assert_str_eq(model_ops(model), "CumSum");
    onnxsurg_model_free(model);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, check_leaves_the_model_and_points_at_the_node);
    tcase_add_test(tests, fix_needs_no_report);
    tcase_add_test(tests, a_skipped_repair_leaves_its_finding);
    tcase_add_test(tests, wrong_options_change_nothing);
}
