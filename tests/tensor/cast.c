#include <math.h>

#include "support/suite.h"
#include "tensor/broadcast.h"
#include "tensor/cast.h"

static bool cast_one(DType from, const void *source, DType to, void *destination)
{
    return cast_elements(from, source, to, destination, 1, (Rounding){0});
}

START_TEST(integers_wrap_and_keep_their_sign)
{
    int8_t byte;
    int64_t wide;
    ck_assert(cast_one(ONNXSURG_INT16, &(int16_t){200}, ONNXSURG_INT8, &byte));
    ck_assert_int_eq(byte, -56);
    ck_assert(cast_one(ONNXSURG_INT32, &(int32_t){-3}, ONNXSURG_INT4, &byte));
    ck_assert_int_eq(byte, 13);
    ck_assert(cast_one(ONNXSURG_INT4, &byte, ONNXSURG_INT64, &wide));
    ck_assert_int_eq(wide, -3);
    ck_assert(cast_one(ONNXSURG_INT32, &(int32_t){256}, ONNXSURG_BOOL, &byte));
    ck_assert_int_eq(byte, 1);
}
END_TEST

START_TEST(large_integers_are_rounded_once)
{
    float value;
    int64_t just_past_a_tie = ((int64_t)1 << 60) + ((int64_t)1 << 36) + 1;
    ck_assert(cast_one(ONNXSURG_INT64, &just_past_a_tie, ONNXSURG_FLOAT, &value));
    ck_assert_float_eq(value, 0x1.000002p60F);
    ck_assert(cast_one(ONNXSURG_UINT64, &(uint64_t){UINT64_MAX}, ONNXSURG_FLOAT, &value));
    ck_assert_float_eq(value, 0x1p64F);
}
END_TEST

START_TEST(a_float_that_does_not_fit_has_no_cast)
{
    int64_t wide;
    uint8_t byte;
    ck_assert(cast_one(ONNXSURG_DOUBLE, &(double){-0x1p63}, ONNXSURG_INT64, &wide));
    ck_assert_int_eq(wide, INT64_MIN);
    ck_assert(!cast_one(ONNXSURG_DOUBLE, &(double){0x1p63}, ONNXSURG_INT64, &wide));
    ck_assert(!cast_one(ONNXSURG_FLOAT, &(float){NAN}, ONNXSURG_INT64, &wide));
    ck_assert(cast_one(ONNXSURG_FLOAT, &(float){255.9F}, ONNXSURG_UINT8, &byte));
    ck_assert_int_eq(byte, 255);
    ck_assert(!cast_one(ONNXSURG_FLOAT, &(float){256}, ONNXSURG_UINT8, &byte));
    ck_assert(cast_one(ONNXSURG_FLOAT, &(float){NAN}, ONNXSURG_BOOL, &byte));
    ck_assert_int_eq(byte, 1);
}
END_TEST

START_TEST(views_saturate)
{
    const float values[] = {-2.7F, INFINITY, NAN};
    View view = {ONNXSURG_FLOAT, sizeof(float), 1, &(int64_t){3}, 3, values};
    ck_assert_int_eq(view_int(&view, 0), -2);
    ck_assert_int_eq(view_int(&view, 1), INT64_MAX);
    ck_assert_int_eq(view_int(&view, 2), 0);
}
END_TEST

START_TEST(uniform_means_the_same_bits)
{
    Context context;
    context_init(&context, NULL);
    double value = 0;
    Data *sevens = data_from_reals(&context, ONNXSURG_FLOAT16, 1, &(int64_t){2}, (double[]){7, 7});
    Data *zeros = data_from_reals(&context, ONNXSURG_FLOAT, 1, &(int64_t){2}, (double[]){0, -0.0});
    ck_assert(data_is_uniform(&context, sevens, &value));
    ck_assert_double_eq(value, 7);
    ck_assert(!data_is_uniform(&context, zeros, &value));
    data_release(sevens);
    data_release(zeros);
}
END_TEST

START_TEST(broadcasting_visits_every_place_in_order)
{
    const int64_t dims[] = {2, 3, 1, 4, 5};
    const View a = {.rank = 5, .dims = (int64_t[]){2, 1, 1, 4, 5}};
    const View b = {.rank = 4, .dims = (int64_t[]){3, 1, 1, 1}};
    const View *operands[] = {&a, &b};
    size_t place = 0;
    Broadcast walk;
    for (bool more = broadcast_start(&walk, 5, dims, operands, 2); more;
         more = broadcast_next(&walk)) {
        ck_assert_uint_eq(walk.position, place);
        ck_assert_uint_eq(walk.length, 20);
        for (size_t i = 0; i < walk.length; i++, place++) {
            ck_assert_uint_eq(walk.offsets[0] + i * walk.steps[0], place / 60 * 20 + place % 20);
            ck_assert_uint_eq(walk.offsets[1] + i * walk.steps[1], place / 20 % 3);
        }
    }
    ck_assert_uint_eq(place, 120);
    ck_assert(!broadcast_start(&walk, 2, (int64_t[]){0, 3}, operands, 0));
    ck_assert(!view_broadcasts_to(&b, 4, (int64_t[]){2, 1, 4, 5}));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, integers_wrap_and_keep_their_sign);
    tcase_add_test(tests, large_integers_are_rounded_once);
    tcase_add_test(tests, a_float_that_does_not_fit_has_no_cast);
    tcase_add_test(tests, views_saturate);
    tcase_add_test(tests, uniform_means_the_same_bits);
    tcase_add_test(tests, broadcasting_visits_every_place_in_order);
}
