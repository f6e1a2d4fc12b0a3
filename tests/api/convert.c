/* A conversion happens whole or not at all. */
#include "support/handles.h"

static onnxsurg_status convert_to(onnxsurg_model *model, int64_t opset)
{
    onnxsurg_convert_options options = {.size = sizeof options, .opset = opset};
    return onnxsurg_convert(model, &options, NULL);
}

START_TEST(a_refusal_undoes_the_lowerings_before_it)
{
    onnxsurg_model *model =
        text_model_at(17, "g (float[n] x, int64 size) => (float[n] y, float[?] w) {"
                          "  [swish] y = HardSwish(x)  [window] w = HannWindow(size) }");
    onnxsurg_node swish = named_node(model, "swish");
    uint64_t before = model_digest(model);
    ASSERT_FAILS(convert_to(model, 11), ONNXSURG_ERROR_UNSUPPORTED, "'window' (HannWindow)");
    ck_assert_uint_eq(model_digest(model), before);
    ck_assert_str_eq(name_of(model, output_of(model, swish, 0)), "y");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(tensors_keep_their_handles)
{
    onnxsurg_model *model = text_model_at(
        17, "g (float[n,3] x) => (float[n,1] y) { [mean] y = ReduceMean<axes=[1]>(x) }");
    onnxsurg_tensor y = named_tensor(model, "y");
    ASSERT_OK(convert_to(model, 18));
    onnxsurg_node mean = named_node(model, "mean");
    ck_assert_uint_eq(output_of(model, mean, 0).id, y.id);
    ck_assert_str_eq(name_of(model, input_of(model, mean, 1)), "mean_axes");
    onnxsurg_model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_refusal_undoes_the_lowerings_before_it);
    tcase_add_test(tests, tensors_keep_their_handles);
}
