#include <math.h>
#include <string.h>

#include "support/suite.h"
#include "tensor/formats.h"

static const DType SIGNED_FORMATS[] = {
    ONNXSURG_FLOAT16,        ONNXSURG_BFLOAT16,   ONNXSURG_FLOAT8E4M3FN,
    ONNXSURG_FLOAT8E4M3FNUZ, ONNXSURG_FLOAT8E5M2, ONNXSURG_FLOAT8E5M2FNUZ,
    ONNXSURG_FLOAT6E2M3,     ONNXSURG_FLOAT6E3M2, ONNXSURG_FLOAT4E2M1,
};
static const double HIGHEST[] = {65504, 0x1.FEp127, 448, 240, 57344, 57344, 7.5, 28, 6};
static const Rounding OVERFLOWING = {.overflow = true};

static double rounded(DType dtype, double value, Rounding rounding)
{
    return narrow_float_decode(dtype, narrow_float_encode(dtype, value, rounding));
}

START_TEST(every_number_survives_a_round_trip)
{
    DType dtype = SIGNED_FORMATS[_i];
    size_t wrong = 0;
    for (unsigned bits = 0; bits < 1U << dtype_bits(dtype); bits++) {
        double value = narrow_float_decode(dtype, (uint16_t)bits);
        wrong += !isnan(value) && narrow_float_encode(dtype, value, OVERFLOWING) != bits;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_double_eq(dtype_highest(dtype), HIGHEST[_i]);
}
END_TEST

START_TEST(midpoints_round_to_even_and_their_neighbours_to_nearest)
{
    DType dtype = SIGNED_FORMATS[_i];
    size_t wrong = 0;
    for (uint16_t bits = 0; narrow_float_decode(dtype, bits) < HIGHEST[_i]; bits++) {
        double middle =
            (narrow_float_decode(dtype, bits) + narrow_float_decode(dtype, bits + 1)) / 2;
        wrong += narrow_float_encode(dtype, middle, OVERFLOWING) != bits + bits % 2;
        wrong += narrow_float_encode(dtype, nextafter(middle, 0), OVERFLOWING) != bits;
        wrong += narrow_float_encode(dtype, nextafter(middle, INFINITY), OVERFLOWING) != bits + 1;
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(only_narrow_formats_saturate)
{
    ck_assert(isinf(rounded(ONNXSURG_FLOAT16, 65520, (Rounding){0})));
    ck_assert_double_eq(rounded(ONNXSURG_FLOAT16, 65519, (Rounding){0}), 65504);
    ck_assert_double_eq(rounded(ONNXSURG_FLOAT8E4M3FN, -INFINITY, (Rounding){0}), -448);
    ck_assert(isnan(rounded(ONNXSURG_FLOAT8E4M3FN, 465, OVERFLOWING)));
    ck_assert(isinf(rounded(ONNXSURG_FLOAT8E5M2, 1e300, OVERFLOWING)));
    ck_assert_double_eq(rounded(ONNXSURG_FLOAT4E2M1, 100, OVERFLOWING), 6);
    ck_assert_uint_eq(narrow_float_encode(ONNXSURG_FLOAT8E5M2FNUZ, -0.0, OVERFLOWING), 0);
}
END_TEST

START_TEST(powers_of_two_round_as_asked)
{
    DType dtype = ONNXSURG_FLOAT8E8M0;
    ck_assert_double_eq(rounded(dtype, 4.1, (Rounding){.power = POWER_UP}), 8);
    ck_assert_double_eq(rounded(dtype, 7.9, (Rounding){.power = POWER_DOWN}), 4);
    ck_assert_double_eq(rounded(dtype, 5.9, (Rounding){.power = POWER_NEAREST}), 4);
    ck_assert_double_eq(rounded(dtype, 6, (Rounding){.power = POWER_NEAREST}), 8);
    ck_assert_double_eq(rounded(dtype, INFINITY, (Rounding){0}), 0x1p127);
    ck_assert(isnan(rounded(dtype, 0, OVERFLOWING)));
}
END_TEST

START_TEST(bulk_conversions_agree_with_single_ones)
{
    enum {
        COUNT = 19 /* Not a multiple of any vector's length. */
    };
    size_t wrong = 0;
    for (uint64_t start = 0; start < UINT32_MAX; start += 0x10000 * COUNT + 0x1000) {
        float values[COUNT];
        float back[COUNT];
        uint16_t halves[COUNT];
        uint16_t brains[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            uint32_t bits = (uint32_t)start + i * 0x7000;
            memcpy(&values[i], &bits, sizeof bits);
        }
        floats_to_float16(values, halves, COUNT);
        floats_to_bfloat16(values, brains, COUNT);
        floats_from_float16(halves, back, COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            wrong += brains[i] != narrow_float_encode(ONNXSURG_BFLOAT16, values[i], OVERFLOWING);
            wrong += isnan(values[i])
                         ? !isnan(back[i])
                         : back[i] != rounded(ONNXSURG_FLOAT16, values[i], OVERFLOWING);
        }
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_number_survives_a_round_trip, 0, COUNT_OF(SIGNED_FORMATS));
    tcase_add_loop_test(tests, midpoints_round_to_even_and_their_neighbours_to_nearest, 0,
                        COUNT_OF(SIGNED_FORMATS));
    tcase_add_test(tests, only_narrow_formats_saturate);
    tcase_add_test(tests, powers_of_two_round_as_asked);
    tcase_add_test(tests, bulk_conversions_agree_with_single_ones);
}
