#include "target/target.h"

#include "support/suite.h"
#include "tensor/formats.h"

static Status open_named(const char *name, Target *target)
{
    static Context context;
    context_init(&context, NULL);
    return target_open(&context, name, NULL, target);
}

static const char *const SPELLINGS[][2] = {
    {NULL, "onnx"},
    {"ONNX", "onnx"},
    {"ort", "ort1.32"},
    {"ort1.19.2", "ort1.16"},
    {"onnxruntime==1.24.2", "ort1.24"},
    {"trt8", "trt8.6"},
    {"TensorRT v8.4.3.1", "trt8.4"},
    {"trt10", "trt10.16"},
    {"trt10.3", "trt10.3"},
    {"trt9", "trt8.6"},
    {"trt7.2", "trt8.2"},
    {"trt10.99", "trt10.16"},
    {"ort2.0", "ort1.32"},
    {"JetPack 5.1.2", "trt8.5"},
    {"jetpack6", "trt10.3"},
};

START_TEST(picks_the_release_that_a_name_means)
{
    Target target;
    ASSERT_OK(open_named(SPELLINGS[_i][0], &target));
    ck_assert_str_eq(target.name, SPELLINGS[_i][1]);
    target_close(&target);
}

static const char *const UNKNOWN[] = {"", "tvm", "onnx1", "trt8.", "trt8.4x", "jetpack3"};

START_TEST(refuses_an_unknown_name)
{
    Target target;
    ck_assert_int_eq(open_named(UNKNOWN[_i], &target), ONNXSURG_ERROR_NOT_FOUND);
}

START_TEST(knows_the_highest_stamps)
{
    Target target;
    ASSERT_OK(open_named("ort1.16", &target));
    ck_assert_int_eq(target_max_opset(&target, "ai.onnx"), 19);
    ck_assert_int_eq(target_max_opset(&target, "ai.onnx.ml"), 3);
    ck_assert_int_eq(target_max_opset(&target, "com.example"), 0);
    ck_assert_int_eq(target_max_ir_version(&target), 9);
    target_close(&target);
}

START_TEST(a_wider_type_holds_every_value)
{
    ck_assert(dtype_holds(ONNXSURG_FLOAT, ONNXSURG_INT16));
    ck_assert(dtype_holds(ONNXSURG_DOUBLE, ONNXSURG_UINT32));
    ck_assert(dtype_holds(ONNXSURG_FLOAT, ONNXSURG_BFLOAT16));
    ck_assert(!dtype_holds(ONNXSURG_FLOAT, ONNXSURG_INT32));
    ck_assert(!dtype_holds(ONNXSURG_UINT32, ONNXSURG_INT8));
    ck_assert(!dtype_holds(ONNXSURG_BFLOAT16, ONNXSURG_FLOAT16));
    ck_assert(!dtype_holds(ONNXSURG_INT64, ONNXSURG_FLOAT16));
    ck_assert(!dtype_holds(ONNXSURG_STRING, ONNXSURG_BOOL));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, picks_the_release_that_a_name_means, 0, COUNT_OF(SPELLINGS));
    tcase_add_loop_test(tests, refuses_an_unknown_name, 0, COUNT_OF(UNKNOWN));
    tcase_add_test(tests, knows_the_highest_stamps);
    tcase_add_test(tests, a_wider_type_holds_every_value);
}
