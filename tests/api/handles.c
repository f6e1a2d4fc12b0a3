/* No misuse of a handle or an argument gets past the API. */
#include "support/handles.h"

static const char chain[] = "g (float[2] x) => (float[2] y) { dead = Abs(x)  y = Relu(x) }";

START_TEST(a_removed_node_and_its_output_are_stale)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_node node = named_node(model, "dead");
    onnxsurg_tensor output = output_of(model, node, 0);
    const char *name = "untouched";

    ASSERT_OK(onnxsurg_node_remove(model, node));
    add_unary(model, onnxsurg_model_graph(model), "Neg", named_tensor(model, "x"));
    ASSERT_FAILS(onnxsurg_node_name(model, node, &name), ONNXSURG_ERROR_HANDLE, "removed");
    ASSERT_FAILS(onnxsurg_node_remove(model, node), ONNXSURG_ERROR_HANDLE, "removed");
    ASSERT_FAILS(onnxsurg_attribute_set_int(model, node, "a", 1), ONNXSURG_ERROR_HANDLE, "removed");
    ASSERT_FAILS(onnxsurg_tensor_name(model, output, &name), ONNXSURG_ERROR_HANDLE, "removed");
    ASSERT_FAILS(onnxsurg_metadata_doc(model, node.id, &name), ONNXSURG_ERROR_HANDLE, "removed");
    ck_assert(!onnxsurg_node_is(model, node, "Abs"));
    ck_assert_str_eq(name, "untouched");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(handles_of_a_clone_are_foreign)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_model *copy = NULL;
    ASSERT_OK(onnxsurg_model_clone(model, &copy));
    ck_assert_uint_eq(model_digest(copy), model_digest(model));

    ASSERT_FAILS(onnxsurg_node_set_input(copy, named_node(copy, "y"), 0, named_tensor(model, "x")),
                 ONNXSURG_ERROR_HANDLE, "another model");
    ASSERT_OK(onnxsurg_model_prune(copy, NULL));
    ck_assert_str_eq(model_ops(model), "Abs Relu");
    onnxsurg_model_free(model);
    ck_assert_str_eq(model_ops(copy), "Relu");
    onnxsurg_model_free(copy);
}
END_TEST

START_TEST(a_handle_of_another_kind_or_a_made_up_one_is_refused)
{
    onnxsurg_model *model = text_model(chain);
    uint64_t tensor = named_tensor(model, "x").id;
    const uint64_t ids[] = {0, 1, tensor, tensor + 1000, UINT64_MAX, onnxsurg_model_id(model)};
    size_t count = 0;

    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        ck_assert_int_eq(onnxsurg_node_remove(model, (onnxsurg_node){ids[i]}),
                         ONNXSURG_ERROR_HANDLE);
        ck_assert_int_eq(onnxsurg_attribute_count(model, (onnxsurg_node){ids[i]}, &count),
                         ONNXSURG_ERROR_HANDLE);
        ck_assert_int_eq(onnxsurg_graph_node_count(model, (onnxsurg_graph){ids[i]}, &count),
                         ONNXSURG_ERROR_HANDLE);
    }
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(null_arguments_are_errors_and_frees_take_null)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_node node = named_node(model, "y");

    ASSERT_FAILS(onnxsurg_node_remove(NULL, node), ONNXSURG_ERROR_ARGUMENT, "NULL");
    ASSERT_FAILS(onnxsurg_model_save(model, NULL, NULL), ONNXSURG_ERROR_ARGUMENT, "path");
    ASSERT_FAILS(onnxsurg_node_op(model, node, NULL), ONNXSURG_ERROR_ARGUMENT, "onnxsurg_node_op");
    onnxsurg_model_free(NULL);
    onnxsurg_data_free(NULL);
    onnxsurg_report_free(NULL);
    onnxsurg_buffer_free(NULL);
    onnxsurg_model_free(model);
    assert_error_holds("onnxsurg_node_op");
}
END_TEST

START_TEST(option_structs_may_be_older_or_newer)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_buffer *file = NULL;
    struct {
        onnxsurg_save_options known;
        uint64_t added_later;
    } newer;

    onnxsurg_save_options_init(&newer.known, sizeof newer);
    ASSERT_OK(onnxsurg_model_save_memory(model, &newer.known, &file));
    onnxsurg_buffer_free(file);
    newer.added_later = 1;
    ASSERT_FAILS(onnxsurg_model_save_memory(model, &newer.known, &file), ONNXSURG_ERROR_UNSUPPORTED,
                 "does not know");

    /* What lies past an older caller's size is never read. */
    onnxsurg_save_options older = {.size = sizeof(size_t), .layout = (onnxsurg_layout)99};
    ASSERT_OK(onnxsurg_model_save_memory(model, &older, &file));
    onnxsurg_buffer_free(file);
    older.size = sizeof older;
    ASSERT_FAILS(onnxsurg_model_save_memory(model, &older, &file), ONNXSURG_ERROR_ARGUMENT,
                 "layout");
    older.size = 0;
    ASSERT_FAILS(onnxsurg_model_save_memory(model, &older, &file), ONNXSURG_ERROR_ARGUMENT, "size");
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(a_mistyped_name_gets_a_suggestion)
{
    const char *const names[] = {"simplify", "input_ids", "fix", "trt8.4", "trt8.6"};
    ck_assert_str_eq(onnxsurg_suggest("simplfiy", names, COUNT_OF(names)), "simplify");
    ck_assert_str_eq(onnxsurg_suggest("Input-IDs", names, COUNT_OF(names)), "input_ids");
    ck_assert_str_eq(onnxsurg_suggest("trt86", names, COUNT_OF(names)), "trt8.6");
    ck_assert_ptr_null(onnxsurg_suggest("quantize", names, COUNT_OF(names)));
    ck_assert_ptr_null(onnxsurg_suggest("", names, COUNT_OF(names)));

    onnxsurg_model *model = text_model(chain);
    onnxsurg_tensor tensor;
    ASSERT_FAILS(onnxsurg_model_find_tensor(model, "daed", &tensor), ONNXSURG_ERROR_NOT_FOUND,
                 "did you mean 'dead'?");
    onnxsurg_model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_removed_node_and_its_output_are_stale);
    tcase_add_test(tests, handles_of_a_clone_are_foreign);
    tcase_add_test(tests, a_handle_of_another_kind_or_a_made_up_one_is_refused);
    tcase_add_test(tests, null_arguments_are_errors_and_frees_take_null);
    tcase_add_test(tests, option_structs_may_be_older_or_newer);
    tcase_add_test(tests, a_mistyped_name_gets_a_suggestion);
}
