/* What analysis takes sizes to be, and what it must not. */
#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "support/suite.h"
#include "support/text_model.h"

static const struct {
    const char *model;
    const char *tensor;
    const char *value;
} cases[] = {
    /* A Concat forces its other axes to be equal, also for the tensors before it. */
    {"g (float[a,2] x, float[b,2] z) => (y, w) { w = Neg(z)  y = Concat<axis = 1>(x, z) }", "w",
     "float[a,2]"},
    /* In a branch it does so only there. */
    {"g (float[a,2] x, float[b,2] z, bool c) => (y, w) {"
     "  y = If(c) <then_branch = t () => (p) { p = Concat<axis = 1>(x, z) },"
     "             else_branch = e () => (q) { q = Concat<axis = 1>(x, x) }>  w = Neg(z) }",
     "w", "float[b,2]"},
    /* A named size is never bound to a number. */
    {"g (float[n,2] x, float[3,2] z) => (y, w) { y = Concat<axis = 1>(x, z)  w = Neg(x) }", "w",
     "float[n,2]"},
    {"g (float[a] x, float[b] z) => (y) { y = Add(x, z) }", "y", "float[max(a, b)]"},
    /* A state that keeps its shape, and a counted Loop's stacked result. */
    {"g (float[n,2] x) => (last, all) <int64 k = {5}> {"
     "  last, all = Loop(k, \"\", x) <body = b (int64 i, bool c, s) => (d, t, u) {"
     "    d = Identity(c)  t = Neg(s)  u = Abs(s) }> }",
     "all", "float[5,n,2]"},
    {"g (float[n,3] x, float[3] z) => (last, all) {"
     "  last, all = Scan<num_scan_inputs = 1, scan_output_axes = [1],"
     "    body = b (s, row) => (t, u) { t = Add(s, row)  u = Neg(t) }>(z, x) }",
     "all", "float[3,n]"},
    /* Each call of a function has the shapes and attributes of its own. */
    {"g (float[a,2] x, int32[3,b] z) => (y, w) {"
     "  y = local.Turn<to = 7>(x)  w = local.Turn<to = 10>(z) }"
     "<domain: \"local\", opset_import: [\"\": 21]>"
     "Turn <to> (p) => (q) { t = Transpose(p)  q = Cast<to: int = @to>(t) }",
     "w", "float16[b,3]"},
    /* value_info counts past an unknown op, and nowhere else. */
    {"g (float[n,2] x) => (y) <float[n,7] u> { u = local.Mystery(x)  y = Neg(u) }", "y",
     "float[n,7]"},
    {"g (float[n,2] x) => (y) <float[1,2] u> { u = Abs(x)  y = Neg(u) }", "y", "float[n,2]"},
};

START_TEST(a_tensor_gets_its_shape)
{
    Model *model = text_model_at(21, cases[_i].model);
    ASSERT_OK(analysis_describe(model));
    ck_assert_str_eq(value_text(model, cases[_i].tensor), cases[_i].value);
    model_free(model);
}
END_TEST

static const Expr *dim_of(Model *model, const char *name, int axis)
{
    ASSERT_OK(analysis_update(model));
    return value_dim(&tensor_named(model, name)->value, axis);
}

START_TEST(a_state_that_grows_loses_only_that_size)
{
    Model *model = text_model(
        "g (float[n,2] x, int64 k) => (y) { y = Loop(k, \"\", x) <body = b (int64 i, bool c, s)"
        "  => (d, t) { d = Identity(c)  t = Concat<axis = 1>(s, x) }> }");
    const Expr *rows = dim_of(model, "y", 0);
    ck_assert_ptr_eq(rows, dim_of(model, "x", 0));
    ck_assert_int_eq(expr_symbol(dim_of(model, "y", 1))->kind, SYMBOL_OPAQUE);
    model_free(model);
}
END_TEST

START_TEST(two_calls_find_different_counts)
{
    Model *model = text_model_at(21, "g (float[4] x, float[4] z) => (y, w) {"
                                     "  y = local.Find(x)  w = local.Find(z) }"
                                     "<domain: \"local\", opset_import: [\"\": 21]>"
                                     "Find (p) => (q) { q = NonZero(p) }");
    const Expr *first = dim_of(model, "y", 1);
    ck_assert_ptr_ne(first, dim_of(model, "w", 1));
    ck_assert_ptr_eq(expr_symbol(first)->origin, producer_of(model, "y"));
    model_free(model);
}
END_TEST

START_TEST(a_cache_may_be_empty_and_what_extends_it_may_not)
{
    Model *model = text_model("g (float[past,2] cache, float[seq,2] x) => (y) {"
                              "  k = Neg(x)  y = Concat<axis = 0>(cache, k) }");
    ck_assert_int_eq(expr_lower_bound(dim_of(model, "x", 0)), 0);
    ASSERT_OK(analysis_assume(model, &(Assumptions){.nonempty = true}));
    ck_assert_int_eq(expr_lower_bound(dim_of(model, "cache", 0)), 0);
    ck_assert_int_eq(expr_lower_bound(dim_of(model, "x", 0)), 1);
    ASSERT_OK(analysis_may_be_empty(model, "seq"));
    ck_assert_int_eq(expr_lower_bound(dim_of(model, "x", 0)), 0);
    model_free(model);
}
END_TEST

START_TEST(an_edit_redoes_only_what_it_reaches)
{
    Model *model = text_model("g (float[n,2] x) => (y, w) {"
                              "  c = Cast<to = 7>(x)  y = Neg(c)  w = Abs(x) }");
    List changed = {0};
    ASSERT_OK(analysis_update(model));
    ASSERT_OK(node_set_int(producer_of(model, "c"), "to", ONNXSURG_INT32));
    ASSERT_OK(analysis_update_tracking(model, &changed));
    ck_assert_uint_eq(changed.count, 2);
    ck_assert_str_eq(value_text(model, "y"), "int32[n,2]");
    list_free(&model->context, &changed);
    model_free(model);
}
END_TEST

START_TEST(sizes_part_again_when_the_node_that_joined_them_goes)
{
    Model *model = text_model("g (float[a,2] x, float[b,2] z) => (w) {"
                              "  y = Concat<axis = 1>(x, z)  w = Neg(z) }");
    ASSERT_OK(analysis_update(model));
    ck_assert_str_eq(value_text(model, "w"), "float[a,2]");
    node_remove(producer_of(model, "y"));
    ASSERT_OK(analysis_update(model));
    ck_assert_str_eq(value_text(model, "w"), "float[b,2]");
    model_free(model);
}
END_TEST

START_TEST(inference_goes_on_past_a_contradiction)
{
    Model *model =
        text_model("g (float[4,2] x, float[4,3] z) => (y) { s = Add(x, z)  y = Neg(s) }");
    const Expr *rows = dim_of(model, "y", 0);
    ck_assert_ptr_eq(rows, dim_of(model, "x", 0));
    ck_assert_str_eq(analysis_contradiction(producer_of(model, "s")),
                     "float[4,2] and float[4,3] cannot be broadcast: 2 meets 3");
    ck_assert_ptr_null(analysis_contradiction(producer_of(model, "y")));
    model_free(model);
}
END_TEST

START_TEST(a_function_that_calls_itself_is_unknown)
{
    Model *model = text_model_at(21, "g (float[4] x) => (y) { y = local.Again(x) }"
                                     "<domain: \"local\", opset_import: [\"local\": 1]>"
                                     "Again (p) => (q) { q = local.Again(p) }");
    ASSERT_OK(analysis_update(model));
    ck_assert_str_eq(value_text(model, "y"), "?");
    model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_tensor_gets_its_shape, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_state_that_grows_loses_only_that_size);
    tcase_add_test(tests, two_calls_find_different_counts);
    tcase_add_test(tests, a_cache_may_be_empty_and_what_extends_it_may_not);
    tcase_add_test(tests, an_edit_redoes_only_what_it_reaches);
    tcase_add_test(tests, sizes_part_again_when_the_node_that_joined_them_goes);
    tcase_add_test(tests, inference_goes_on_past_a_contradiction);
    tcase_add_test(tests, a_function_that_calls_itself_is_unknown);
}
