/* Edits: what a commit keeps, and what it refuses. */
#include "ir/invariants.h"
#include "ir/model.h"
#include "rewrite/rewriter.h"
#include "support/suite.h"
#include "support/text_model.h"

static Model *model;
static Rewriter *rewriter;

static Edit *begin(int opset, const char *text, const char *anchor)
{
    model = text_model_at(opset, text);
    rewriter = rewriter_new(model, NULL);
    return rewriter_begin(rewriter, producer_of(model, anchor));
}

static Tensor *named(const char *name)
{
    return tensor_named(model, name);
}

static void end(const char *ops)
{
    ck_assert_str_eq(model_ops(model), ops);
    ck_assert(!model->order_stale);
    ASSERT_OK(model_check_invariants(model));
    rewriter_free(rewriter);
    model_free(model);
}

static const char chain[] = "g (float[n,3] x) => (y) { a = Sin(x)  b = Cos(a)  y = Neg(b) }";

START_TEST(new_nodes_are_inferred_and_folded_at_once)
{
    Edit *edit = begin(13, chain, "b");
    Tensor *wide = edit_with_ints(edit, "Unsqueeze", named("a"), "axes", (int64_t[]){0}, 1);
    ck_assert_int_eq(wide->value.rank, 3);
    ck_assert_uint_eq(wide->producer->input_count, 2);
    Tensor *sum = edit_binary(edit, "Add", edit_int64(edit, 2), edit_int64(edit, 3));
    ck_assert(sum->is_initializer && expr_is(tensor_element(sum, 0), 5));
    ck_assert(!edit_commit(edit));
    end("Sin Cos Neg");
}
END_TEST

START_TEST(a_refused_edit_leaves_no_trace)
{
    Edit *edit = begin(13, chain, "b");
    const char *before = model_text(model);
    edit_replace(edit, named("b"), edit_binary(edit, "Add", named("a"), edit_int64(edit, 1)));
    ck_assert(!edit_commit(edit));
    ck_assert_str_eq(rewriter_refusal(rewriter), "Add would mix float and int64");
    ck_assert_str_eq(model_text(model), before);
    ck_assert_uint_eq(rewriter_change_count(rewriter), 0);
    end("Sin Cos Neg");
}
END_TEST

START_TEST(gain_counts_what_would_die)
{
    Edit *edit = begin(13, chain, "y");
    edit_unary(edit, "Exp", named("x"));
    edit_replace(edit, named("y"), edit_unary(edit, "Abs", named("x")));
    ck_assert_int_eq(edit_gain(edit), 2);
    ck_assert(edit_commit(edit));
    ck_assert(node_is(producer_of(model, "y"), "Abs"));
    end("Abs");
}
END_TEST

START_TEST(new_nodes_may_read_what_they_replace)
{
    Edit *edit = begin(13, chain, "y");
    edit_replace(edit, named("y"), edit_unary(edit, "Exp", edit_unary(edit, "Abs", named("y"))));
    ck_assert(edit_commit(edit));
    ck_assert(node_is(producer_of(model, "y"), "Exp"));
    ck_assert(node_is(producer_of(model, "y_before"), "Neg"));
    end("Sin Cos Neg Abs Exp");
}
END_TEST

START_TEST(a_later_replacement_moves_ahead_of_its_readers)
{
    Edit *edit = begin(
        13, "g (float[3] x) => (y, z) { a = Sin(x)  y = Neg(a)  b = Cos(x)  z = Exp(b) }", "a");
    edit_replace(edit, named("a"), edit_unary(edit, "Abs", named("b")));
    ck_assert(edit_commit(edit));
    end("Cos Abs Neg Exp");
}
END_TEST

START_TEST(only_an_edit_that_says_so_may_retype)
{
    Edit *edit = begin(13, chain, "a");
    edit_replace(edit, named("a"), edit_cast(edit, named("x"), ONNXSURG_DOUBLE));
    ck_assert(!edit_commit(edit));
    edit = rewriter_begin(rewriter, producer_of(model, "a"));
    edit_retypes(edit);
    edit_replace(edit, named("a"), edit_cast(edit, named("x"), ONNXSURG_DOUBLE));
    ck_assert(edit_commit(edit));
    ck_assert_str_eq(value_text(model, "y"), "double[n,3]");
    end("Cast Cos Neg");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, new_nodes_are_inferred_and_folded_at_once);
    tcase_add_test(tests, a_refused_edit_leaves_no_trace);
    tcase_add_test(tests, gain_counts_what_would_die);
    tcase_add_test(tests, new_nodes_may_read_what_they_replace);
    tcase_add_test(tests, a_later_replacement_moves_ahead_of_its_readers);
    tcase_add_test(tests, only_an_edit_that_says_so_may_retype);
}
