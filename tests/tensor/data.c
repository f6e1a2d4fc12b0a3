#include "tensor/data.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/suite.h"
#include "tensor/scaled.h"

static Context context;

static void set_up(void)
{
    context_init(&context, NULL);
}

/* The bytes are as onnx.proto lays out each width: the first element in the lowest bits. */
static const struct {
    DType dtype;
    uint8_t elements[5];
    uint8_t packed[4];
    size_t size;
} narrow[] = {
    {ONNXSURG_UINT4, {1, 2, 3, 4, 15}, {0x21, 0x43, 0x0f}, 3},
    {ONNXSURG_UINT2, {0, 1, 2, 3, 2}, {0xe4, 0x02}, 2},
    {ONNXSURG_FLOAT6E2M3, {1, 2, 3, 63, 33}, {0x81, 0x30, 0xfc, 0x21}, 4},
};

START_TEST(narrow_types_unpack_and_pack_again)
{
    int64_t length = 5;
    Data *data = data_from_lent(&context, narrow[_i].dtype, 1, &length, narrow[_i].packed);
    ck_assert_uint_eq(data_file_size(data), narrow[_i].size);
    ck_assert_mem_eq(data_elements(&context, data), narrow[_i].elements, 5);
    for (size_t offset = 0; offset < narrow[_i].size; offset++) {
        uint8_t packed[4];
        size_t rest = narrow[_i].size - offset;
        ASSERT_OK(data_read_packed(&context, data, offset, rest, packed));
        ck_assert_mem_eq(packed, narrow[_i].packed + offset, rest);
    }
    data_release(data);
}
END_TEST

START_TEST(a_reshaped_copy_shares_elements_and_outlives_the_original)
{
    int64_t flat = 4;
    int64_t square[] = {2, 2};
    float values[] = {1, 2, 3, 4};
    Data *original = data_from_elements(&context, ONNXSURG_FLOAT, 1, &flat, values);
    Data *copy = data_reshape(&context, original, 2, square);
    ck_assert_ptr_eq(data_elements(&context, copy), data_elements(&context, original));
    ck_assert(!data_equal(&context, original, copy));
    data_release(original);
    ck_assert_mem_eq(data_elements(&context, copy), values, sizeof values);
    data_release(copy);
}
END_TEST

START_TEST(data_that_differs_only_at_its_end_is_unequal)
{
    static int32_t values[20000];
    int64_t length = COUNT_OF(values);
    Data *first = data_from_elements(&context, ONNXSURG_INT32, 1, &length, values);
    Data *same = data_from_elements(&context, ONNXSURG_INT32, 1, &length, values);
    values[length - 1] = 1;
    Data *other = data_from_elements(&context, ONNXSURG_INT32, 1, &length, values);
    ck_assert(data_equal(&context, first, same));
    ck_assert_uint_eq(data_fingerprint(&context, first), data_fingerprint(&context, same));
    ck_assert(!data_equal(&context, first, other));
    data_release(first);
    data_release(same);
    data_release(other);
}
END_TEST

START_TEST(dimensions_that_overflow_are_refused_even_beside_a_zero)
{
    int64_t huge[] = {(int64_t)1 << 40, (int64_t)1 << 40, 0};
    int64_t negative[] = {2, -1};
    size_t count = 1;
    ck_assert(!dims_count(3, huge, &count));
    ck_assert(!dims_count(2, negative, &count));
    ck_assert(dims_count(2, huge + 1, &count));
    ck_assert_uint_eq(count, 0);
}
END_TEST

/* 1 to 9 as three rows, in a file that has no name any more. */
static Data *weight_in_file(void)
{
    const float values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    char path[] = "weight-XXXXXX";
    int descriptor = mkstemp(path);
    ck_assert_int_eq(write(descriptor, values, sizeof values), sizeof values);
    close(descriptor);
    Source *source = NULL;
    ASSERT_OK(source_open(&context, path, &source));
    unlink(path);
    Data *weight = data_from_file(&context, ONNXSURG_FLOAT, 2, (int64_t[]){3, 3}, source, 0);
    source_release(source);
    return weight;
}

static Data *scaled_weight(int rank, const int64_t *dims)
{
    const float values[] = {2, -1, 10, 1, 1, 1, 1, 1, 1};
    Data *weight = weight_in_file();
    Data *factors = data_from_elements(&context, ONNXSURG_FLOAT, rank, dims, values);
    Data *scaled = data_scaled(&context, weight, factors);
    data_release(weight);
    data_release(factors);
    return scaled;
}

static const struct {
    int64_t dims[2];
    float product[9];
} scalings[] = {
    {{1, 1}, {2, 4, 6, 8, 10, 12, 14, 16, 18}},
    {{3, 1}, {2, 4, 6, -4, -5, -6, 70, 80, 90}},
    {{1, 3}, {2, -2, 30, 8, -5, 60, 14, -8, 90}},
};

START_TEST(every_part_of_a_scaled_weight_reads_as_the_product)
{
    char product[sizeof scalings[_i].product];
    memcpy(product, scalings[_i].product, sizeof product);
    for (size_t offset = 0; offset < sizeof product; offset += 2) {
        for (size_t size = 2; offset + size <= sizeof product; size += 2) {
            Data *scaled = scaled_weight(2, scalings[_i].dims);
            char part[sizeof product];
            FileRange range;
            ck_assert(!data_file_range(scaled, &range));
            ASSERT_OK(data_read_packed(&context, scaled, offset, size, part));
            ck_assert_int_eq(memcmp(part, product + offset, size), 0);
            data_release(scaled);
        }
    }
}
END_TEST

START_TEST(factors_that_are_not_along_one_axis_are_left_to_the_kernel)
{
    ck_assert_ptr_null(scaled_weight(1, (int64_t[]){2}));
    ck_assert_ptr_null(scaled_weight(2, (int64_t[]){3, 3}));
    ck_assert_ptr_null(scaled_weight(3, (int64_t[]){1, 1, 1}));
    ASSERT_OK(context.failure);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, narrow_types_unpack_and_pack_again, 0, COUNT_OF(narrow));
    tcase_add_test(tests, a_reshaped_copy_shares_elements_and_outlives_the_original);
    tcase_add_test(tests, data_that_differs_only_at_its_end_is_unequal);
    tcase_add_test(tests, dimensions_that_overflow_are_refused_even_beside_a_zero);
    tcase_add_loop_test(tests, every_part_of_a_scaled_weight_reads_as_the_product, 0,
                        COUNT_OF(scalings));
    tcase_add_test(tests, factors_that_are_not_along_one_axis_are_left_to_the_kernel);
}
