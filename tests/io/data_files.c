/* A model with one more data file than stays open. */
#include <stdio.h>
#include <string.h>

#include "io/data_files.h"
#include "ir/model.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

enum {
    LAST_OPEN = LIMIT_OPEN_DATA_FILES - 1,
    FIRST_CLOSED = LIMIT_OPEN_DATA_FILES,
    WEIGHT_COUNT = LARGE_WEIGHT_BYTES / sizeof(int64_t)
};

static Model *model;
static Data *weights[FIRST_CLOSED + 1];

static Name file_name(int index)
{
    const char *name = arena_format(&model->arena, "w%d", index);
    return names_intern(&model->names, name, strlen(name));
}

static void write_weight(const char *path, int64_t first)
{
    int64_t elements[WEIGHT_COUNT] = {first};
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(elements, sizeof elements, 1, file), 1);
    ck_assert_int_eq(fclose(file), 0);
}

static void load_weights(void)
{
    scratch_folder_enter();
    model = model_new(NULL);
    DataFiles files;
    data_files_init(&files, model, ".", NULL);
    TensorHeader head = {ONNXSURG_INT64, 1, (int64_t[]){WEIGHT_COUNT}, WEIGHT_COUNT};
    for (int i = 0; i <= FIRST_CLOSED; i++) {
        write_weight(file_name(i), i);
        Property location = {.key = "location", .value = file_name(i)};
        ASSERT_OK(data_files_read(&files, &location, 1, &head, &weights[i]));
    }
    data_files_free(&files);
}

static void free_weights(void)
{
    for (int i = 0; i <= FIRST_CLOSED; i++) {
        data_release(weights[i]);
    }
    model_free(model);
    scratch_folder_leave();
}

static Status read_first(int index, int64_t *first)
{
    return data_read_packed(&model->context, weights[index], 0, sizeof *first, first);
}

START_TEST(every_weight_stays_in_its_file)
{
    for (int i = 0; i <= FIRST_CLOSED; i++) {
        FileRange range;
        int64_t first = -1;
        ck_assert(data_file_range(weights[i], &range));
        ASSERT_OK(read_first(i, &first));
        ck_assert_int_eq(first, i);
    }
}

/* The loop's index says whether another file takes the name. */
START_TEST(only_an_open_file_may_be_removed)
{
    for (int i = LAST_OPEN; i <= FIRST_CLOSED; i++) {
        write_weight("other", -1);
        ck_assert_int_eq(_i ? system_rename("other", file_name(i)) : remove(file_name(i)), 0);
    }
    int64_t first = 0;
    ASSERT_OK(read_first(LAST_OPEN, &first));
    ck_assert_int_eq(first, LAST_OPEN);
    ck_assert_int_eq(read_first(FIRST_CLOSED, &first), ONNXSURG_ERROR_SOURCE_CHANGED);
    ck_assert_ptr_nonnull(strstr(error_message(), file_name(FIRST_CLOSED)));
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, load_weights, free_weights);
    tcase_add_test(tests, every_weight_stays_in_its_file);
    tcase_add_loop_test(tests, only_an_open_file_may_be_removed, 0, 2);
}
