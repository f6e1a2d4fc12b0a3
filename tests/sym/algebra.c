/* The identities that real models need. */
#include "support/suite.h"
#include "sym/expr.h"

static Context context;
static Sym *sym;
static Text text;
static const Expr *a;
static const Expr *b;
static const Expr *past;

static const Expr *named(const char *name, int64_t least)
{
    return sym_symbol(sym, &(Symbol){SYMBOL_NAMED, name, least, INT64_MAX, NULL});
}

static void set_up(void)
{
    context_init(&context, NULL);
    text_init(&text, &context);
    sym = sym_new(&context);
    a = named("a", 1);
    b = named("b", 1);
    past = named("past", 0);
}

static void tear_down(void)
{
    text_free(&text);
    sym_free(sym);
}

static const char *shown(const Expr *expr)
{
    text_clear(&text);
    expr_print(expr, &text);
    return text_string(&text);
}

static const Expr *number(int64_t value)
{
    return sym_int(sym, value);
}

static const Expr *over(const Expr *expr, int64_t divisor)
{
    return sym_floor_div(sym, expr, number(divisor));
}

static const Expr *convolved(const Expr *size, int kernel, int stride, int pad)
{
    return sym_add_int(sym, over(sym_add_int(sym, size, 2 * pad - kernel), stride), 1);
}

START_TEST(products_cancel)
{
    const Expr *rows = sym_mul(sym, a, sym_add(sym, past, b));
    ck_assert_str_eq(shown(sym_floor_div(sym, sym_mul_int(sym, rows, 64), rows)), "64");
    ck_assert_str_eq(shown(sym_exact_div(sym, rows, sym_add(sym, b, past))), "a");
    const Expr *quotient = sym_floor_div(sym, sym_mul_int(sym, rows, 6), sym_mul_int(sym, a, 4));
    ck_assert_ptr_eq(quotient, over(sym_mul_int(sym, sym_add(sym, b, past), 3), 2));
    ck_assert_ptr_null(sym_exact_div(sym, a, number(2)));
    ck_assert_ptr_null(sym_exact_div(sym, a, b));
}
END_TEST

START_TEST(strides_merge)
{
    const Expr *size = convolved(convolved(a, 7, 2, 3), 3, 2, 1);
    ck_assert_str_eq(shown(size), "(a + 3)//4");
    ck_assert_ptr_eq(convolved(size, 1, 2, 0), sym_ceil_div(sym, a, number(8)));
    ck_assert_str_eq(shown(sym_mul_int(sym, convolved(a, 3, 2, 1), 4)), "4*((a + 1)//2)");
    ck_assert_ptr_eq(convolved(sym_mul_int(sym, size, 2), 2, 2, 0), size);
}
END_TEST

START_TEST(remainders_recombine)
{
    const Expr *odd = sym_mod(sym, a, number(2));
    ck_assert_str_eq(shown(odd), "a%2");
    ck_assert_ptr_eq(sym_add(sym, sym_mul_int(sym, over(a, 2), 2), odd), a);
    ck_assert_int_eq(expr_lower_bound(odd), 0);
    ck_assert_int_eq(expr_upper_bound(odd), 1);

    const Expr *window = number(7);
    const Expr *pad = sym_mod(sym, sym_sub(sym, window, sym_mod(sym, a, window)), window);
    ck_assert_str_eq(shown(sym_add(sym, a, pad)), "7*((a + 6)//7)");
    ck_assert_int_eq(sym_less(sym, sym_mod(sym, a, b), b), TRUTH_YES);
}
END_TEST

START_TEST(extremes_reduce)
{
    ck_assert_ptr_eq(sym_min(sym, a, number(INT64_MAX)), a);
    ck_assert_ptr_eq(sym_max(sym, sym_add_int(sym, a, -INT64_MAX), number(-1)), number(-1));
    ck_assert_ptr_eq(sym_min(sym, sym_min(sym, a, b), a), sym_min(sym, b, a));
    ck_assert_str_eq(shown(sym_max(sym, a, sym_add_int(sym, a, 1))), "a + 1");
    ck_assert_str_eq(shown(sym_min(sym, sym_add_int(sym, a, -1), number(511))), "min(a, 512) - 1");
    ck_assert_str_eq(shown(sym_min(sym, sym_min(sym, a, number(9)), number(5))), "min(a, 5)");
}
END_TEST

START_TEST(comparisons_use_bounds)
{
    ck_assert_int_eq(sym_equal(sym, past, number(-1)), TRUTH_NO);
    ck_assert_int_eq(sym_equal(sym, sym_mul_int(sym, a, 2), number(7)), TRUTH_NO);
    ck_assert_int_eq(sym_equal(sym, a, b), TRUTH_UNKNOWN);
    ck_assert_int_eq(sym_less_equal(sym, b, sym_mul(sym, a, b)), TRUTH_YES);
    ck_assert_int_eq(sym_less_equal(sym, b, sym_mul(sym, past, b)), TRUTH_UNKNOWN);
    ck_assert_int_eq(sym_less(sym, over(a, 2), a), TRUTH_YES);
    ck_assert_int_eq(sym_less(sym, sym_max(sym, a, b), sym_min(sym, a, past)), TRUTH_NO);
    const Expr *patches = sym_mul(sym, over(a, 4), over(b, 4));
    ck_assert_int_eq(sym_less_equal(sym, patches, sym_mul(sym, a, b)), TRUTH_YES);
}
END_TEST

START_TEST(an_assumption_reaches_the_symbol)
{
    ck_assert_int_eq(expr_lower_bound(over(a, 8)), 0);
    sym_assume_at_least(sym, over(a, 16), 1);
    ck_assert_int_eq(expr_lower_bound(a), 16);
    ck_assert_int_eq(expr_lower_bound(over(a, 8)), 2);
}
END_TEST

START_TEST(odd_names_are_enclosed)
{
    const Expr *total = named("past + 1", 1);
    ck_assert_str_eq(shown(total), "past + 1");
    ck_assert_str_eq(shown(sym_mul_int(sym, total, 2)), "2*(past + 1)");
    named("count_0", 1);
    const Expr *made_up = sym_symbol(sym, &(Symbol){SYMBOL_DATA_DEPENDENT, NULL, 0, 9, NULL});
    ck_assert_str_eq(shown(made_up), "count_1");
    ck_assert_ptr_eq(expr_find_symbol(sym_add(sym, a, made_up), SYMBOL_DATA_DEPENDENT), made_up);
}
END_TEST

START_TEST(overflow_and_growth_give_unknown)
{
    ck_assert_ptr_null(sym_mul_int(sym, sym_mul_int(sym, a, INT64_MAX), 2));
    ck_assert_ptr_null(sym_floor_div(sym, number(INT64_MIN), number(-1)));
    ck_assert_ptr_null(over(a, 0));
    const Expr *grown = a;
    for (int i = 0; i < 20; i++) {
        grown = sym_floor_div(sym, sym_add(sym, grown, past), sym_add(sym, grown, b));
    }
    ck_assert_ptr_null(grown);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, products_cancel);
    tcase_add_test(tests, strides_merge);
    tcase_add_test(tests, remainders_recombine);
    tcase_add_test(tests, extremes_reduce);
    tcase_add_test(tests, comparisons_use_bounds);
    tcase_add_test(tests, an_assumption_reaches_the_symbol);
    tcase_add_test(tests, odd_names_are_enclosed);
    tcase_add_test(tests, overflow_and_growth_give_unknown);
}
