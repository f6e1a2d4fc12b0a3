#include <stdio.h>
#include <string.h>

#include "io/file.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "support/text_model.h"
#include "tensor/view.h"

enum {
    WEIGHT_COUNT = 50000
};

static Model *model_with_weight(void)
{
    Model *model = text_model("g () => (y) <int64 w = {0}> { y = Neg(w) }");
    Data *data = data_new(&model->context, ONNXSURG_INT64, 1, (int64_t[]){WEIGHT_COUNT});
    for (int64_t i = 0; i < WEIGHT_COUNT; i++) {
        ((int64_t *)data_fill_pointer(data))[i] = i;
    }
    tensor_set_initializer(tensor_named(model, "w"), data);
    data_release(data);
    return model;
}

static int64_t last_element(Model *model)
{
    View view;
    ck_assert(view_of(&model->context, tensor_named(model, "w")->initializer.data, &view));
    return view_int(&view, view.count - 1);
}

static Model *saved_and_loaded(Model *model, onnxsurg_layout layout)
{
    Model *again = NULL;
    ASSERT_OK(model_save(model, "m.onnx", &(SaveOptions){.layout = layout}));
    ASSERT_OK(model_load("m.onnx", NULL, &again));
    model_free(model);
    return again;
}

START_TEST(a_large_weight_stays_in_its_file_even_when_that_is_replaced)
{
    Model *model = saved_and_loaded(model_with_weight(), (onnxsurg_layout)_i);
    FileRange range;
    ck_assert(data_file_range(tensor_named(model, "w")->initializer.data, &range));
    ASSERT_OK(model_save(model, "m.onnx", NULL));
    ASSERT_OK(model_save(model, "m.onnx", NULL));
    ck_assert_int_eq(last_element(model), WEIGHT_COUNT - 1);
    model_free(model);
}

START_TEST(a_file_that_was_overwritten_is_noticed)
{
    Model *model = saved_and_loaded(model_with_weight(), ONNXSURG_LAYOUT_SINGLE_FILE);
    FILE *file = fopen("m.onnx", "a");
    ck_assert(file && fputs("more", file) >= 0 && fclose(file) == 0);
    ck_assert_int_eq(model_save(model, "copy.onnx", NULL), ONNXSURG_ERROR_SOURCE_CHANGED);
    ck_assert_uint_eq(scratch_folder_count(), 1);
    model_free(model);
}

START_TEST(memory_is_copied_unless_it_is_lent)
{
    Model *original = model_with_weight();
    Model *copied = NULL;
    Model *lent = NULL;
    Data *file = NULL;
    ASSERT_OK(model_save_memory(original, NULL, &file));
    char *bytes = data_fill_pointer(file);
    ASSERT_OK(model_load_memory(bytes, file->count, NULL, &copied));
    ASSERT_OK(model_load_memory(bytes, file->count, &(LoadOptions){.lend = true}, &lent));
    memset(bytes, 0, file->count);
    ck_assert_int_eq(last_element(copied), WEIGHT_COUNT - 1);
    ck_assert_int_eq(last_element(lent), 0);
    model_free(lent);
    model_free(copied);
    model_free(original);
    data_release(file);
}

START_TEST(external_data_of_a_model_in_memory_needs_a_folder)
{
    model_free(saved_and_loaded(model_with_weight(), ONNXSURG_LAYOUT_EXTERNAL));
    const char *text =
        "<ir_version: 8> g () => (w) <int64[3] w = [\"location\": \"m.onnx.data\"]> {}";
    Model *model = NULL;
    ck_assert_int_eq(model_load_memory(text, strlen(text), NULL, &model), ONNXSURG_ERROR_NOT_FOUND);
    ASSERT_OK(
        model_load_memory(text, strlen(text), &(LoadOptions){.external_data_dir = "."}, &model));
    ck_assert_int_eq(last_element(model), 2);
    model_free(model);
}

static bool cancel(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

START_TEST(a_cancelled_save_leaves_nothing)
{
    Model *model = model_with_weight();
    model->context.progress = cancel;
    ck_assert_int_eq(model_save(model, "m.onnx", &(SaveOptions){.layout = (onnxsurg_layout)_i}),
                     ONNXSURG_ERROR_CANCELLED);
    ck_assert_uint_eq(scratch_folder_count(), 0);
    model_free(model);
}

START_TEST(loading_keeps_the_order_of_the_file)
{
    Model *model = text_model("g (float x) => (y) { y = Neg(t) t = Abs(x) }");
    ck_assert_str_eq(model_ops(model), "Neg Abs");
    ck_assert_ptr_eq(node_input(producer_of(model, "y"), 0), tensor_named(model, "t"));
    model_free(model);
}

static const char LOOP[] = "g (float x, int64 n) => (y) {"
                           "  outer = Abs(x)"
                           "  y = Loop(n, \"\", x) <body = b (i, go, v) => (go, sum) {"
                           "    inner = Neg(v)"
                           "    sum = Sum(x, outer, v, inner, missing) }> }";

/* Each gives the first tensor the name of the second. */
static const char *const CLASHES[][2] = {
    {"v", "x"},     {"v", "outer"},       {"inner", "x"},       {"inner", "outer"}, {"inner", "v"},
    {"outer", "x"}, {"outer", "missing"}, {"inner", "missing"}, {"outer", "y"},     {"outer", ""},
};

START_TEST(a_clash_of_names_does_not_change_what_is_read)
{
    Model *model = text_model(LOOP);
    ASSERT_OK(
        tensor_rename(tensor_named(model, CLASHES[_i][0]), model_name(model, CLASHES[_i][1])));
    model = saved_and_loaded(model, ONNXSURG_LAYOUT_AUTOMATIC);
    const Node *sum = producer_of(model, "sum");
    ck_assert_ptr_eq(node_input(sum, 0), graph_input(model->graph, 0));
    ck_assert_ptr_nonnull(tensor_made_by(node_input(sum, 1), "Abs"));
    ck_assert_ptr_eq(node_input(sum, 2), graph_input(sum->graph, 2));
    ck_assert_ptr_nonnull(tensor_made_by(node_input(sum, 3), "Neg"));
    ck_assert(!tensor_is_defined(node_input(sum, 4)));
    ck_assert_str_eq(graph_input(model->graph, 0)->name, "x");
    ck_assert_str_eq(graph_output(model->graph, 0)->name, "y");
    model_free(model);
}

START_TEST(a_read_out_of_scope_is_refused)
{
    Model *model = text_model(LOOP);
    ck_assert_ptr_nonnull(graph_add_output(model->graph, tensor_named(model, "inner"), NULL));
    ck_assert_int_eq(model_save(model, "m.onnx", NULL), ONNXSURG_ERROR_GRAPH);
    model_free(model);
}

START_TEST(a_weight_in_a_function_becomes_a_node)
{
    Model *model = text_model_at(17, "g (float x) => (y) { y = local.F(x) }"
                                     "<domain: \"local\", opset_import: [\"\": 17]>"
                                     "F (a) => (b) <float w = {2}> { b = Add(a, w) }");
    model = saved_and_loaded(model, ONNXSURG_LAYOUT_AUTOMATIC);
    ck_assert_ptr_nonnull(tensor_made_by(tensor_named(model, "w"), "Constant"));
    model_free(model);
}

void add_tests(TCase *tests)
{
    const int layouts = ONNXSURG_LAYOUT_EXTERNAL + 1;
    tcase_add_checked_fixture(tests, scratch_folder_enter, scratch_folder_leave);
    tcase_add_loop_test(tests, a_large_weight_stays_in_its_file_even_when_that_is_replaced, 0,
                        layouts);
    tcase_add_test(tests, a_file_that_was_overwritten_is_noticed);
    tcase_add_test(tests, memory_is_copied_unless_it_is_lent);
    tcase_add_test(tests, external_data_of_a_model_in_memory_needs_a_folder);
    tcase_add_loop_test(tests, a_cancelled_save_leaves_nothing, 0, layouts);
    tcase_add_test(tests, loading_keeps_the_order_of_the_file);
    tcase_add_loop_test(tests, a_clash_of_names_does_not_change_what_is_read, 0, COUNT_OF(CLASHES));
    tcase_add_test(tests, a_read_out_of_scope_is_refused);
    tcase_add_test(tests, a_weight_in_a_function_becomes_a_node);
}
