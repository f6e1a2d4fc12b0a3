/* Whatever stops a save, the path holds the old model with its data or the new one with its data.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/file.h"
#include "ir/model.h"
#include "ir/tensor.h"
#include "support/failing_allocator.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "support/text_model.h"
#include "tensor/view.h"

enum {
    OLD = 1,
    NEW = 2,
    WEIGHT_COUNT = 40000,
    NOBODY = 65534,

    /* How the process that saves ends. */
    SAVED_UNHINDERED = 0,
    SAVED_DESPITE_FAULT = 10,
    REFUSED = 11,
    KILLED = 12
};

static const char PATH[] = "m.onnx";
static const onnxsurg_layout LAYOUTS[] = {ONNXSURG_LAYOUT_SINGLE_FILE, ONNXSURG_LAYOUT_EXTERNAL};

/* The calls that change the folder are replaced below, and the one with this number goes wrong. */
static int calls_until_fault = -1;
static bool fault_kills;

static bool fault_strikes(void)
{
    if (calls_until_fault < 0 || calls_until_fault-- > 0) {
        return false;
    }
    if (fault_kills) {
        (void)raise(SIGKILL);
    }
    errno = ENOSPC;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int rename(const char *from, const char *to)
{
    return fault_strikes() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path)
{
    return fault_strikes() ? -1 : unlinkat(AT_FDCWD, path, 0);
}

int fsync(int descriptor)
{
    (void)descriptor;
    return fault_strikes() ? -1 : 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* Both files tell which version they belong to. */
static void set_version(Model *model, int version)
{
    const int64_t count = WEIGHT_COUNT;
    Data *data = data_new(&model->context, ONNXSURG_INT32, 1, &count);
    for (size_t i = 0; i < WEIGHT_COUNT; i++) {
        element_set_int(ONNXSURG_INT32, data_fill_pointer(data), i, version);
    }
    tensor_set_initializer(tensor_named(model, "w"), data);
    data_release(data);
    model->model_version = version;
}

static void write_old_model(onnxsurg_layout layout)
{
    scratch_folder_clear();
    Model *model = text_model("g () => (y) <int32 w = {0}> { y = Neg(w) }");
    set_version(model, OLD);
    ASSERT_OK(model_save(model, PATH, &(SaveOptions){.layout = layout}));
    model_free(model);
}

static int saved_version(void)
{
    Model *model = NULL;
    ASSERT_OK(model_load(PATH, NULL, &model));
    double value = 0;
    ck_assert(data_is_uniform(&model->context, tensor_named(model, "w")->initializer.data, &value));
    ck_assert_int_eq((int)value, model->model_version);
    model_free(model);
    return (int)value;
}

/* Edits the model in place in a process of its own, which `hinder` prepares. */
static int save_hindered(void (*hinder)(int), int argument)
{
    Model *model = NULL;
    ASSERT_OK(model_load(PATH, NULL, &model));
    set_version(model, NEW);
    pid_t child = fork();
    if (child == 0) {
        hinder(argument);
        if (model_save(model, PATH, NULL) != ONNXSURG_OK) {
            _exit(REFUSED);
        }
        _exit(calls_until_fault < 0 ? SAVED_DESPITE_FAULT : SAVED_UNHINDERED);
    }
    model_free(model);
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? KILLED : WEXITSTATUS(status);
}

static void fail_call(int number)
{
    calls_until_fault = number;
}

static void die_at_call(int number)
{
    calls_until_fault = number;
    fault_kills = true;
}

static void die_after_bytes(int count)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)count, (rlim_t)count});
}

static void run_out_of_room(int count)
{
    (void)signal(SIGXFSZ, SIG_IGN);
    die_after_bytes(count);
}

static void give_up_root(int user)
{
    if (geteuid() == 0 && seteuid((uid_t)user) != 0) {
        _exit(EXIT_FAILURE);
    }
}

START_TEST(a_kill_at_any_step_leaves_a_whole_model)
{
    int step = 0;
    for (int outcome = KILLED; outcome == KILLED; step++) {
        write_old_model(LAYOUTS[_i]);
        outcome = save_hindered(die_at_call, step);
        int version = saved_version();
        ck_assert(outcome == KILLED || (outcome == SAVED_UNHINDERED && version == NEW));
    }
    ck_assert_int_gt(step, 2);
}

START_TEST(a_failure_at_any_step_is_told_truthfully)
{
    int refusals = 0;
    for (int step = 0, outcome = REFUSED; outcome != SAVED_UNHINDERED; step++) {
        write_old_model(LAYOUTS[_i]);
        size_t files = scratch_folder_count();
        outcome = save_hindered(fail_call, step);
        ck_assert_int_ne(outcome, KILLED);
        ck_assert_int_eq(saved_version(), outcome == REFUSED ? OLD : NEW);
        ck_assert(outcome != REFUSED || scratch_folder_count() == files);
        refusals += outcome == REFUSED;
    }
    ck_assert_int_gt(refusals, 1);
}

START_TEST(a_kill_while_writing_leaves_the_old_model)
{
    write_old_model(LAYOUTS[_i]);
    ck_assert_int_eq(save_hindered(die_after_bytes, WEIGHT_COUNT), KILLED);
    ck_assert_int_eq(saved_version(), OLD);
}

START_TEST(a_full_disk_leaves_the_old_model_and_no_litter)
{
    write_old_model(LAYOUTS[_i]);
    size_t files = scratch_folder_count();
    ck_assert_int_eq(save_hindered(run_out_of_room, WEIGHT_COUNT), REFUSED);
    ck_assert_int_eq(saved_version(), OLD);
    ck_assert_uint_eq(scratch_folder_count(), files);
}

START_TEST(a_read_only_folder_leaves_the_old_model)
{
    write_old_model(LAYOUTS[_i]);
    ck_assert_int_eq(chmod(".", 0555), 0);
    int outcome = save_hindered(give_up_root, NOBODY);
    ck_assert_int_eq(chmod(".", 0700), 0);
    ck_assert_int_eq(outcome, REFUSED);
    ck_assert_int_eq(saved_version(), OLD);
}

/* Returns whether an allocation failed. */
static bool edit_in_place_failing_at(size_t allocation, bool lasting, Status *status)
{
    Faults faults = {.fail_at = allocation, .lasting = lasting};
    onnxsurg_allocator allocator = {failing_reallocate, failing_release, &faults};
    Model *model = NULL;
    *status = model_load(PATH, &(LoadOptions){.allocator = &allocator}, &model);
    if (*status == ONNXSURG_OK) {
        Faults before_edit = faults;
        faults.fail_at = 0;
        set_version(model, NEW);
        faults.calls = before_edit.calls;
        faults.fail_at = before_edit.fail_at;
        *status = context_finish(&model->context, model_save(model, PATH, NULL));
    }
    model_free(model);
    ck_assert_uint_eq(faults.live_blocks, 0);
    return faults.calls >= allocation;
}

START_TEST(lack_of_memory_at_any_step_is_told_truthfully)
{
    size_t turn = 0;
    for (bool failed = true; failed; turn++) {
        write_old_model(LAYOUTS[_i]);
        size_t files = scratch_folder_count();
        Status status = ONNXSURG_OK;
        failed = edit_in_place_failing_at(turn / 2 + 1, turn % 2 == 1, &status);
        ck_assert(status == ONNXSURG_OK || (failed && status == ONNXSURG_ERROR_MEMORY));
        ck_assert_int_eq(saved_version(), status == ONNXSURG_OK ? NEW : OLD);
        ck_assert(status == ONNXSURG_OK || scratch_folder_count() == files);
    }
    ck_assert_uint_gt(turn, 2);
}

void add_tests(TCase *tests)
{
    const int layouts = COUNT_OF(LAYOUTS);
    tcase_add_checked_fixture(tests, scratch_folder_enter, scratch_folder_leave);
    tcase_add_loop_test(tests, a_kill_at_any_step_leaves_a_whole_model, 0, layouts);
    tcase_add_loop_test(tests, a_failure_at_any_step_is_told_truthfully, 0, layouts);
    tcase_add_loop_test(tests, a_kill_while_writing_leaves_the_old_model, 0, layouts);
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_model_and_no_litter, 0, layouts);
    tcase_add_loop_test(tests, lack_of_memory_at_any_step_is_told_truthfully, 0, layouts);
    tcase_add_loop_test(tests, a_read_only_folder_leaves_the_old_model, 0, layouts);
}
