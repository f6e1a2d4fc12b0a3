#include <string.h>

#include "base/array.h"
#include "base/map.h"
#include "base/names.h"
#include "base/text.h"
#include "support/suite.h"

static Context context;

static void set_up(void)
{
    context_init(&context, NULL);
}

START_TEST(a_map_keeps_other_keys_when_some_are_removed)
{
    static int values[1000];
    Map map = {0};
    for (uint64_t key = 0; key < COUNT_OF(values); key++) {
        ck_assert(map_put(&context, &map, key, &values[key]));
    }
    for (uint64_t key = 0; key < COUNT_OF(values); key += 3) {
        ck_assert(map_put(&context, &map, key, NULL));
    }
    for (uint64_t key = 0; key < COUNT_OF(values); key++) {
        ck_assert_ptr_eq(map_get(&map, key), key % 3 == 0 ? NULL : &values[key]);
    }
    ck_assert_uint_eq(map.count, 666);
    map_free(&context, &map);
}
END_TEST

START_TEST(names_that_differ_after_a_nul_are_two)
{
    Names names;
    names_init(&names, &context);
    Name first = names_intern(&names, "a\0b", 3);
    Name second = names_intern(&names, "a\0c", 3);
    ck_assert_ptr_ne(first, second);
    ck_assert_ptr_eq(names_find(&names, "a\0b", 3), first);
    ck_assert_ptr_null(names_find(&names, "a", 1));
    ck_assert_uint_eq(name_size(second), 3);
    ck_assert_uint_eq(name_id(second), 1);
    names_free(&names);
}
END_TEST

START_TEST(text_grows_past_its_first_block)
{
    Text text;
    text_init(&text, &context);
    text_format(&text, "%300d|", 7);
    text_add(&text, "end");
    ck_assert_uint_eq(strlen(text_string(&text)), 304);
    ck_assert_str_eq(text_string(&text) + 299, "7|end");
    text_free(&text);
}
END_TEST

START_TEST(a_size_that_overflows_is_latched_as_lack_of_memory)
{
    Arena arena;
    arena_init(&arena, &context);
    ck_assert_ptr_null(arena_new(&arena, SIZE_MAX / 2, 4));
    error_set("something later");
    ck_assert_int_eq(context_finish(&context, ONNXSURG_OK), ONNXSURG_ERROR_MEMORY);
    ck_assert_str_eq(error_message(), "out of memory");
    ck_assert_int_eq(context_finish(&context, ONNXSURG_OK), ONNXSURG_OK);
}
END_TEST

START_TEST(a_message_stays_on_one_line)
{
    error_set("no tensor '%s'", "a\nb\x1b[31m");
    error_prefix("%s", "model.onnx");
    ck_assert_str_eq(error_message(), "model.onnx: no tensor 'a?b?[31m'");
}
END_TEST

START_TEST(a_message_is_cut_at_its_limit)
{
    error_set("%*s", LIMIT_ERROR_BYTES - 1, "x");
    ck_assert_int_eq(error_message()[LIMIT_ERROR_BYTES - 2], 'x');
    error_set("%*s", LIMIT_ERROR_BYTES, "x");
    ck_assert_uint_eq(strlen(error_message()), LIMIT_ERROR_BYTES - 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_map_keeps_other_keys_when_some_are_removed);
    tcase_add_test(tests, names_that_differ_after_a_nul_are_two);
    tcase_add_test(tests, text_grows_past_its_first_block);
    tcase_add_test(tests, a_size_that_overflows_is_latched_as_lack_of_memory);
    tcase_add_test(tests, a_message_stays_on_one_line);
    tcase_add_test(tests, a_message_is_cut_at_its_limit);
}
