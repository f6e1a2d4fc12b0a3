/* Asking for inferred types, and teaching inference an op. */
#include "support/handles.h"

static const char *inferred(onnxsurg_model *model, const char *name)
{
    const onnxsurg_type *type = NULL;
    const char *text = NULL;
    ASSERT_OK(onnxsurg_tensor_inferred_type(model, named_tensor(model, name), &type));
    ASSERT_OK(onnxsurg_type_text(model, type, &text));
    return text;
}

START_TEST(elements_are_expressions)
{
    onnxsurg_model *model =
        text_model_at(17, "g (float[n,3] x) => (y) { s = Shape(x)  y = Add(s, s) }");
    const char *elements[2] = {NULL};
    size_t count = 0;
    ASSERT_OK(
        onnxsurg_tensor_inferred_elements(model, named_tensor(model, "y"), elements, 1, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert_str_eq(elements[0], "2*n");
    ck_assert_ptr_null(elements[1]);
    ASSERT_OK(onnxsurg_tensor_inferred_elements(model, named_tensor(model, "x"), NULL, 0, &count));
    ck_assert_uint_eq(count, 0);
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(a_size_remembers_its_node)
{
    onnxsurg_model *model =
        text_model_at(17, "g (float[n] x) => (y) { [find] t = NonZero(x)  y = Transpose(t) }");
    onnxsurg_node origin;
    ASSERT_OK(onnxsurg_tensor_dim_origin(model, named_tensor(model, "y"), 0, &origin));
    ck_assert_uint_eq(origin.id, named_node(model, "find").id);
    ASSERT_OK(onnxsurg_tensor_dim_origin(model, named_tensor(model, "y"), 1, &origin));
    ck_assert_uint_eq(origin.id, 0);
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(refused_input_shapes_change_nothing)
{
    onnxsurg_model *model =
        text_model_at(17, "g (float[n] a, float[m] b) => (y) { y = Concat<axis=0>(a, b) }");
    uint64_t before = model_digest(model);
    ASSERT_FAILS(onnxsurg_model_set_input_shapes(model, "a:2 c:3"), ONNXSURG_ERROR_NOT_FOUND,
                 "'c'");
    ck_assert_uint_eq(model_digest(model), before);
    ASSERT_OK(onnxsurg_model_set_input_shapes(model, "a:2 b:3"));
    ck_assert_str_eq(inferred(model, "y"), "float[5]");
    onnxsurg_model_free(model);
}
END_TEST

static void repeat_rule(void *user, onnxsurg_model *model, onnxsurg_node node,
                        onnxsurg_inference *call)
{
    (void)model;
    (void)node;
    if (onnxsurg_inference_rank(call, 0) != 1) {
        onnxsurg_inference_contradict(call, "it takes a vector");
        return;
    }
    const onnxsurg_expr *size = onnxsurg_inference_combine(
        call, ONNXSURG_EXPR_MULTIPLY, onnxsurg_inference_dim(call, 0, -1),
        onnxsurg_inference_number(call, *(const int64_t *)user));
    ASSERT_OK(onnxsurg_inference_set_output(call, 0, onnxsurg_inference_dtype(call, 0), 1, &size));
    ASSERT_FAILS(onnxsurg_inference_set_output(call, 1, ONNXSURG_FLOAT, 0, NULL),
                 ONNXSURG_ERROR_ARGUMENT, "output");
}

START_TEST(a_host_rule_gives_shapes_and_findings)
{
    onnxsurg_model *model = text_model_at(
        17, "g (int8[n] x, float[2,2] m) => (y, z) { t = Repeat(x)  y = Neg(t)  z = Repeat(m) }");
    int64_t times = 3;
    onnxsurg_report *report = NULL;
    ASSERT_OK(onnxsurg_model_register_shape_rule(model, NULL, "Repeat", repeat_rule, &times));
    ck_assert_str_eq(inferred(model, "y"), "int8[3*n]");
    ASSERT_OK(onnxsurg_infer(model, NULL, &report));
    ck_assert_uint_eq(onnxsurg_report_finding_count(report), 1);
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
}
END_TEST

static bool pass_through(void *user, onnxsurg_model *model, onnxsurg_node node,
                         const onnxsurg_data *const *inputs, size_t input_count,
                         onnxsurg_data **outputs, size_t output_count)
{
    (void)user;
    outputs[0] = onnxsurg_data_retain(inputs[0]);
    return onnxsurg_node_is(model, node, "Same") && input_count == 1 && output_count == 1;
}

START_TEST(a_null_domain_is_the_default_one_for_a_kernel)
{
    onnxsurg_model *model = text_model("g () => (int64 y) <int64 c = {7}> { y = Same(c) }");
    onnxsurg_tensor result;
    onnxsurg_data *data = NULL;
    int64_t value = 0;
    ASSERT_OK(onnxsurg_model_register_kernel(model, NULL, "Same", pass_through, NULL));
    ASSERT_OK(onnxsurg_model_find_tensor(model, "y", &result));
    ASSERT_OK(onnxsurg_tensor_evaluate(model, result, &data));
    ASSERT_OK(onnxsurg_data_int(data, 0, &value));
    ck_assert_int_eq(value, 7);
    onnxsurg_data_free(data);
    onnxsurg_model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_null_domain_is_the_default_one_for_a_kernel);
    tcase_add_test(tests, elements_are_expressions);
    tcase_add_test(tests, a_size_remembers_its_node);
    tcase_add_test(tests, refused_input_shapes_change_nothing);
    tcase_add_test(tests, a_host_rule_gives_shapes_and_findings);
}
