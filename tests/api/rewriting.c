/* Matches, callbacks and passes through the public API. */
#include <string.h>

#include "support/handles.h"

static const char chain[] = "g (float[N,2] x) => (float[N,2] y) {"
                            "  a = LeakyRelu<alpha = 0.5>(x)  b = Sum(a, x, a)  y = LeakyRelu(b) }";

static onnxsurg_rules *new_rules(void)
{
    onnxsurg_rules *rules = NULL;
    ASSERT_OK(onnxsurg_rules_new(NULL, &rules));
    return rules;
}

START_TEST(a_match_gives_handles_and_values_and_outlives_its_model)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_matches *matches = NULL;
    ASSERT_OK(onnxsurg_matches_find(
        model, "a = LeakyRelu<alpha = slope>(x)  y = Sum(a, others...)  let n = rank(x)",
        &matches));
    ck_assert_uint_eq(onnxsurg_matches_count(matches), 1);
    const onnxsurg_match *match = onnxsurg_matches_at(matches, 0);
    onnxsurg_tensor tensor;
    onnxsurg_node node;
    ASSERT_OK(onnxsurg_match_tensor(match, "others", 1, &tensor));
    ck_assert_str_eq(name_of(model, tensor), "a");
    ASSERT_OK(onnxsurg_match_node(match, NULL, &node));
    ck_assert(onnxsurg_node_is(model, node, "Sum"));
    onnxsurg_model_free(model);

    double slope = 0;
    int64_t rank = 0;
    ASSERT_OK(onnxsurg_match_real(match, "slope", 0, &slope));
    ASSERT_OK(onnxsurg_match_int(match, "n", 0, &rank));
    ck_assert(slope == 0.5 && rank == 2);
    ASSERT_FAILS(onnxsurg_match_node(match, "x", &node), ONNXSURG_ERROR_ARGUMENT, "of a node");
    ASSERT_FAILS(onnxsurg_match_int(match, "z", 0, &rank), ONNXSURG_ERROR_NOT_FOUND, "no name z");
    ASSERT_FAILS(onnxsurg_match_replace((onnxsurg_match *)match, tensor, tensor),
                 ONNXSURG_ERROR_ARGUMENT, "only a rule's callback");
    onnxsurg_matches_free(matches);
}
END_TEST

static bool is_steep(void *user, onnxsurg_model *model, const onnxsurg_match *match)
{
    (void)model;
    double slope = 0;
    ASSERT_OK(onnxsurg_match_real(match, "slope", 0, &slope));
    return slope > *(double *)user;
}

START_TEST(a_callback_decides_where_a_rule_fires)
{
    onnxsurg_model *model = text_model(chain);
    onnxsurg_rules *rules = new_rules();
    double least = 0.1;
    ASSERT_OK(onnxsurg_rules_add_text(
        rules, "rule steep match y = LeakyRelu<alpha = slope>(x) emit y = Abs(x)"));
    ASSERT_OK(onnxsurg_rules_set_condition(rules, "steep", is_steep, &least));
    ASSERT_OK(onnxsurg_rewrite(model, rules, NULL, NULL));
    ck_assert_str_eq(model_ops(model), "Abs Sum LeakyRelu");
    onnxsurg_rules_free(rules);
    onnxsurg_model_free(model);
}
END_TEST

/* Replaces y by the op that `user` names, of x. Without an op it fails half-way. */
static onnxsurg_status put_op(void *user, onnxsurg_model *model, onnxsurg_match *match)
{
    onnxsurg_tensor x;
    onnxsurg_tensor y;
    ASSERT_OK(onnxsurg_match_tensor(match, "x", 0, &x));
    ASSERT_OK(onnxsurg_match_tensor(match, "y", 0, &y));
    add_unary(model, onnxsurg_match_graph(match), "Sin", x);
    if (!user) {
        return ONNXSURG_ERROR_CANCELLED;
    }
    onnxsurg_node node = add_unary(model, onnxsurg_match_graph(match), user, x);
    return onnxsurg_match_replace(match, y, output_of(model, node, 0));
}

static onnxsurg_status replace_with(onnxsurg_model *model, const char *op, bool dry_run)
{
    onnxsurg_rules *rules = new_rules();
    onnxsurg_rewrite_options options = {.size = sizeof options, .dry_run = dry_run};
    ASSERT_OK(
        onnxsurg_rules_add_callback(rules, "put", "y = LeakyRelu<...>(x)", put_op, (void *)op));
    onnxsurg_status status = onnxsurg_rewrite(model, rules, &options, NULL);
    onnxsurg_rules_free(rules);
    return status;
}

START_TEST(a_callbacks_nodes_are_checked_ordered_and_rolled_back)
{
    onnxsurg_model *model = text_model(chain);
    uint64_t before = model_digest(model);
    ASSERT_OK(replace_with(model, "Shape", false));
    ASSERT_OK(replace_with(model, "Swish", false));
    ASSERT_OK(replace_with(model, "Tanh", true));
    ASSERT_FAILS(replace_with(model, NULL, false), ONNXSURG_ERROR_CANCELLED, "callback of put");
    ck_assert(model_digest(model) == before);

    ASSERT_OK(replace_with(model, "Tanh", false));
    ck_assert_str_eq(model_ops(model), "Tanh Sum Tanh");
    named_tensor(model, "y");
    ASSERT_OK(onnxsurg_model_validate(model));
    onnxsurg_model_free(model);
}
END_TEST

START_TEST(a_mistake_adds_no_rule)
{
    onnxsurg_rules *rules = new_rules();
    ASSERT_FAILS(onnxsurg_rules_add_text(rules, "rule a match y = Abs(x) emit y = x\nrule b match"),
                 ONNXSURG_ERROR_FORMAT, "rules:2:13");
    ASSERT_FAILS(onnxsurg_rules_add_builtin(rules, "nothing"), ONNXSURG_ERROR_NOT_FOUND, "nothing");
    ck_assert_uint_eq(onnxsurg_rules_count(rules), 0);
    ASSERT_OK(onnxsurg_rules_add_builtin(rules, "fuse-swish"));
    ck_assert_uint_eq(onnxsurg_rules_count(rules), 1);
    ck_assert(!onnxsurg_rules_at(rules, 0)->opt_in);
    onnxsurg_rules_free(rules);
}
END_TEST

static bool cancel(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user;
    (void)done;
    (void)total;
    return strcmp(stage, "rewriting") != 0;
}

START_TEST(progress_cancels_a_run)
{
    onnxsurg_model *model = text_model("g (float x) => (float y) { a = Identity(x) y = Abs(a) }");
    onnxsurg_model_set_progress(model, cancel, NULL);
    ck_assert_int_eq(onnxsurg_simplify(model, NULL, NULL), ONNXSURG_ERROR_CANCELLED);
    onnxsurg_model_set_progress(model, NULL, NULL);
    ck_assert_str_eq(model_ops(model), "Identity Abs");
    ASSERT_OK(onnxsurg_simplify(model, NULL, NULL));
    ck_assert_str_eq(model_ops(model), "Abs");
    onnxsurg_model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_match_gives_handles_and_values_and_outlives_its_model);
    tcase_add_test(tests, a_callback_decides_where_a_rule_fires);
    tcase_add_test(tests, a_callbacks_nodes_are_checked_ordered_and_rolled_back);
    tcase_add_test(tests, a_mistake_adds_no_rule);
    tcase_add_test(tests, progress_cancels_a_run);
}
