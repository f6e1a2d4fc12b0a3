/*
 * The limits on rounds and rehearsals. The real repairs need few of either, so this program links
 * its own in place of check/repairs/repairs.c. TensorRT 8.2 lacks Shrink, Hardmax and Det.
 */
#include <onnxsurg/onnxsurg.h>

#include "base/text.h"
#include "check/repairs/repairs.h"
#include "ir/model.h"
#include "support/suite.h"
#include "support/text_model.h"

static Context context;
static Text rules;
static Text source;

Status repairs_add(RewriteSet *set)
{
    return rewrite_set_add_rules(set, "test", text_string(&rules), rules.size);
}

Status repairs_add_tidying(RewriteSet *set)
{
    (void)set;
    return ONNXSURG_OK;
}

/* The results of each test have an Abs to show that another repair is made all the same. */
static void set_up(void)
{
    context_init(&context, NULL);
    text_init(&rules, &context);
    text_init(&source, &context);
    text_add(&rules, "rule lower_other match y = Hardmax(x) emit y = Abs(x)\n");
}

static void tear_down(void)
{
    text_free(&rules);
    text_free(&source);
}

static void assert_fixed_to(const char *ops, size_t error_count)
{
    Model *model = text_model_at(13, text_string(&source));
    onnxsurg_report *report = NULL;
    ASSERT_OK(onnxsurg_fix(model, "trt8.2", NULL, &report));
    ck_assert_str_eq(model_ops(model), ops);
    ck_assert_uint_eq(onnxsurg_report_error_count(report), error_count);
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
}

/* The loop's index says by how much the limit is passed. */
START_TEST(a_repair_may_need_so_many_rounds)
{
    text_add(&rules, "rule lower_step match y = Shrink<bias = left>(x)\n"
                     "  emit y = Shrink<bias = left - 1>(x) if left > 1 else Relu(x)\n");
    text_format(&source,
                "g (float[2] x) => (float[2] y, float[2] z) {"
                "  y = Shrink<bias = %d.0> (x)  z = Hardmax (x) }",
                LIMIT_FIX_ROUNDS + _i);
    assert_fixed_to(_i ? "Shrink Abs" : "Relu Abs", _i);
}

/* At `y`, each repair in turn makes what is refused. The last of them does help at `v`. */
START_TEST(past_the_rehearsals_a_repair_that_fails_once_is_left_out_everywhere)
{
    int count = LIMIT_FIX_REHEARSALS + _i;
    for (int i = 1; i <= count; i++) {
        text_format(&rules,
                    "rule lower_try_%d match y = Shrink<bias = b>(x) where b == 0 or b == %d\n"
                    "  emit y = Relu(x) if b > 0 else Det(Unsqueeze(x, [1, 2]))\n",
                    i, i);
    }
    text_format(&source,
                "g (float[2] x) => (float[2] y, float[2] v, float[2] z) {"
                "  y = Shrink<bias = 0.0> (x)  v = Shrink<bias = %d.0> (x)  z = Hardmax (x) }",
                count);
    assert_fixed_to(_i ? "Shrink Shrink Abs" : "Shrink Relu Abs", 1 + _i);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_repair_may_need_so_many_rounds, 0, 2);
    tcase_add_loop_test(tests, past_the_rehearsals_a_repair_that_fails_once_is_left_out_everywhere,
                        0, 2);
}
