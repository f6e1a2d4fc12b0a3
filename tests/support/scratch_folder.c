#include "support/scratch_folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/path.h"
#include "support/suite.h"

static Path folder;

void scratch_folder_enter(void)
{
#ifdef _WIN32
    ASSERT_OK(path_format(&folder, "%s/onnxsurg-%d", getenv("TEMP"), getpid()));
    ck_assert(mkdir(folder.text) == 0);
#else
    const char *parent = getenv("TMPDIR");
    ASSERT_OK(path_format(&folder, "%s/onnxsurg-XXXXXX", parent ? parent : "/tmp"));
    ck_assert(mkdtemp(folder.text));
#endif
    ck_assert(chdir(folder.text) == 0);
}

void scratch_folder_leave(void)
{
    scratch_folder_clear();
    ck_assert(chdir("..") == 0 && rmdir(path_base_name(folder.text)) == 0);
}

static bool remove_entry(void *user, const char *name)
{
    (void)user;
    system_remove(name);
    return true;
}

void scratch_folder_clear(void)
{
    ck_assert_int_eq(system_list_folder(".", remove_entry, NULL), 0);
}

static bool count_entry(void *count, const char *name)
{
    *(size_t *)count += strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    return true;
}

size_t scratch_folder_count(void)
{
    size_t count = 0;
    ck_assert_int_eq(system_list_folder(".", count_entry, &count), 0);
    return count;
}
